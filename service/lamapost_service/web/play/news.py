"""A game's events as the lines of a page: all of them, or those since one's last own turn."""

from typing import NamedTuple

from lamapost_engine.json_types import MoveJson
from lamapost_service.games import event_log
from lamapost_service.games.model.events import Event, seat_in
from lamapost_service.games.model.table import Board
from lamapost_service.games.model.view_types import View
from lamapost_service.notifications.narration import NOT_IN_A_STORY
from lamapost_service.notifications.story_news import had_to_quit
from lamapost_service.web.visits import Visit
from lamapost_service.web.wording import gettext, narrator

_MOST_MOVES = 60


class Line(NamedTuple):
    id: str
    type: str
    at: str
    seat: int | None
    round: int
    text: str
    # Who made the move, on a line that is about one.
    by: str | None


class Recent(NamedTuple):
    # Newest first. Only moves are ever left out, so that each round's end is told.
    lines: list[Line]
    left_out: int
    has_answered: bool


def events_of(visit: Visit, *boards: Board) -> dict[str, list[Event]]:
    return event_log.what_happened(visit.site, visit.reader, boards)


def history(events: list[Event], view: View, start: int = 0) -> list[Line]:
    """Oldest first, from the event at `start`. With a spectator's view, no drawn card is named."""
    words, lines = narrator(view), []
    number, moves = 1, list[MoveJson]()
    first_card = ""
    for place, event in enumerate(events):
        if event["type"] == "round_started":
            number, first_card, moves = event["round"], event["top_card"], []
        move = event["action"] if event["type"] == "action" else None
        if place < start or event["type"] in NOT_IN_A_STORY:
            pass
        elif move and _was_forced(view, number, first_card, moves, move):
            lines.append(_line(event, number, forced_quit(view, move["seat"]), "force"))
        else:
            lines.append(_line(event, number, words.event(event), move["by"] if move else None))
        if move:
            moves.append(move)
    return lines


def recent_on(visit: Visit, board: Board, view: View) -> Recent:
    return recent(visit, events_of(visit, board)[board.id], view, _MOST_MOVES)


def recent(visit: Visit, events: list[Event], view: View, most_moves: int) -> Recent:
    """From the last turn that the reader answered in person."""
    seat = next((s["seat"] for s in view["seats"] if s["player_id"] == visit.reader), None)
    moves = ((n, each["action"]) for n, each in enumerate(events) if each["type"] == "action")
    answered = [n for n, move in moves if (move["seat"], move["by"]) == (seat, "player")]
    since = history(events, view, max(answered, default=0))
    left_out = {line.id for line in [line for line in since if line.by][:-most_moves]}
    shown = [line for line in reversed(since) if line.id not in left_out]
    return Recent(shown, len(left_out), bool(answered))


def forced_quit(view: View, seat: int) -> str:
    if view["you"] and view["you"]["seat"] == seat:
        return gettext("You had to quit: no card fitted, and you could not draw.")
    name = narrator(view).name(seat)
    return gettext("%(name)s had to quit: no card fitted, and they could not draw.", name=name)


def _line(event: Event, number: int, text: str, by: str | None) -> Line:
    return Line(event["id"], event["type"], event["at"], seat_in(event), number, text, by)


def _was_forced(
    view: View, number: int, first_card: str, before: list[MoveJson], move: MoveJson
) -> bool:
    """A quit that was the only legal action is stored as if orders had chosen it."""
    if (move["type"], move["by"]) != ("quit", "orders"):
        return False
    if number <= len(view["rounds"]):
        hand = view["rounds"][number - 1]["seats"][move["seat"]]["hand"]
    elif view["you"] and view["you"]["seat"] == move["seat"]:
        hand = view["you"]["hand"]
    else:
        return False
    return had_to_quit(len(view["seats"]), first_card, before, hand)

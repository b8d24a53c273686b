"""What a reader has missed at a table: what was said, what was played for them, who is away."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from babel.dates import format_skeleton

from lamapost_engine import Game
from lamapost_engine.cards import DECK, NEXT
from lamapost_engine.game import HAND_SIZE
from lamapost_engine.json_types import MoveJson
from lamapost_service.games import event_log, views
from lamapost_service.games.model.events import MessageEvent
from lamapost_service.games.model.seat import Seat
from lamapost_service.games.model.table import Board, Table
from lamapost_service.i18n.languages import N_
from lamapost_service.notifications.narration import (
    card_names,
    joined,
    listed,
    player_name,
    round_name,
    say,
)
from lamapost_service.notifications.story import Told, all_told
from lamapost_service.site import Site

WHAT_ROUTINE_IS = N_("Routine takes your obvious turns, and asks you when there is a real choice.")
_DID = {
    "orders": N_("Routine %(deeds)s for you."),
    "stand_in": N_("The stand-in %(deeds)s for you."),
}
# More cards than this are counted, and not named.
_MOST_NAMED = 2


class Said(NamedTuple):
    name: str
    text: str
    event: MessageEvent


class News(NamedTuple):
    # By others, oldest first.
    said: list[Said]
    # What routine and the stand-in did for the reader: in all, and by the board's number.
    for_you: str
    for_you_on: dict[int, str]
    names_routine: bool
    # For `Story.endings`.
    told: Told


def mark(table: Table) -> dict[int, int]:
    """The `since` of someone who knows of everything so far."""
    return {board.number: board.last_event for board in table.boards}


def read(
    site: Site,
    locale: str,
    table: Table,
    reader: Seat,
    told: Told | None = None,
    since: Mapping[int, int] | None = None,
) -> News:
    """In one query, and for the reader's eyes alone.

    `since` has an event's number for each board, by default the last that the reader has answered
    or marked as seen. Moves in a round whose ending is `told` are old news. By default the endings
    before `since` are told.
    """
    if since is None:
        since = event_log.known_to(table, reader)
    messages, moves, endings = event_log.missed(site, table, reader, since)
    if told is None:
        told = {number: count - endings[number] for number, count in all_told(table).items()}
    said = [Said(player_name(locale, str(each["name"])), each["text"], each) for each in messages]
    made = [
        _Made(board, move, _is_forced(board.started, move))
        for board in table.boards
        for move in moves[board.number]
        if _is_news(board.started, move, told.get(board.number, 0))
    ]
    by_board = {
        board.number: _sentences(locale, its, name_rounds=False)
        for board in table.boards
        if (its := [each for each in made if each.board is board])
    }
    names_routine = any(each.move["by"] == "orders" and not each.forced for each in made)
    in_all = _sentences(locale, made, name_rounds=bool(table.match_id))
    return News(said, in_all, by_board, names_routine, told)


def holidays(locale: str, table: Table, reader: Seat | None) -> list[str]:
    """A sentence for each of the others who is away."""
    zone = ZoneInfo(reader.person.timezone if reader and reader.person else "UTC")
    sentences = []
    for seat in table.people if table.status == "active" else ():
        if seat is reader or not seat.holiday or seat.holiday["until"] <= table.as_of:
            continue
        back = datetime.fromtimestamp(seat.holiday["until"], zone)
        words = N_("%(name)s is on holiday until %(day)s.")
        if seat.stand_in:
            words = N_("%(name)s is on holiday until %(day)s, and the stand-in plays.")
        name = player_name(locale, str(views.seat_name(table, seat)))
        day = format_skeleton("MMMMd", back, zone, locale=locale)
        sentences.append(say(locale, words, name=name, day=day))
    return sentences


def had_to_quit(
    seats: int, first_card: str, before: Sequence[MoveJson], hand: Sequence[str]
) -> bool:
    """After these moves of a round. Such a quit is stored as if routine had chosen it."""
    kinds = [each["type"] for each in before]
    pile = len(DECK) - seats * HAND_SIZE - 1 - kinds.count("draw")
    top = [first_card, *(each["card"] for each in before if each["type"] == "play")][-1]
    could_draw = pile > 0 and kinds.count("quit") < seats - 1
    return not could_draw and top not in hand and NEXT[top] not in hand


class _Made(NamedTuple):
    board: Board
    move: MoveJson
    forced: bool


def _is_news(game: Game, move: MoveJson, told: int) -> bool:
    if move["turn"] >= game.turn - len(game.history):
        return told < game.round
    # Of a classic game's earlier rounds, the ending says who quit.
    return told < game.round - 1 and move["type"] != "quit"


def _is_forced(game: Game, move: MoveJson) -> bool:
    if (move["type"], move["by"]) != ("quit", "orders"):
        return False
    before = [each.to_json() for each in game.history if each.turn < move["turn"]]
    return had_to_quit(len(game.hands), game.first_card, before, game.hands[move["seat"]])


def _sentences(locale: str, made: list[_Made], name_rounds: bool) -> str:
    def where(quits: list[_Made]) -> str:
        if not name_rounds:
            return say(locale, N_("the round"))
        return listed(locale, (round_name(locale, each.board.label) for each in quits))

    sentences = []
    for by, did in _DID.items():
        its = [each for each in made if each.move["by"] == by and not each.forced]
        deeds = _deeds(locale, [each.move for each in its])
        if quits := [each for each in its if each.move["type"] == "quit"]:
            deeds.append(say(locale, N_("quit %(rounds)s"), rounds=where(quits)))
        if deeds:
            sentences.append(say(locale, did, deeds=listed(locale, deeds)))
    if forced := [each for each in made if each.forced]:
        had_to = N_("You had to quit %(rounds)s: no card fitted, and you could not draw.")
        sentences.append(say(locale, had_to, rounds=where(forced)))
    return joined(locale, sentences)


def _deeds(locale: str, moves: list[MoveJson]) -> list[str]:
    deeds = []
    for kind, did in ("play", N_("played %(cards)s")), ("draw", N_("drew %(cards)s")):
        if cards := [move["card"] for move in moves if move["type"] == kind]:
            counted = say(locale, N_("%(n)d cards"), n=len(cards))
            named = card_names(locale, cards) if len(cards) <= _MOST_NAMED else counted
            deeds.append(say(locale, did, cards=named))
    return deeds

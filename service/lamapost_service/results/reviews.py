"""The expert's review of a player's decisions. A worker makes it when it is first wanted."""

import time
from collections.abc import Callable, Iterable, Sequence
from typing import TypedDict

import sqlalchemy as sa

from lamapost_engine.cards import hand_points
from lamapost_engine.json_types import RemarkJson
from lamapost_engine.match import Standing, match_points
from lamapost_engine.record import replay
from lamapost_engine.view import View, view
from lamapost_service.errors import ServiceError
from lamapost_service.games import storage, tables
from lamapost_service.games.model.table import Board, Table
from lamapost_service.i18n.languages import N_
from lamapost_service.jobs import queue
from lamapost_service.jobs.job import Job
from lamapost_service.jobs.payloads import ReviewPayload
from lamapost_service.results import reasons, records
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.models import EventRow, JobRow, ReviewRow

# Of the chance to win. Nobody would notice less in play.
_NOTICEABLE = 0.03
_MOST_LESSONS = 3


class SeatThen(TypedDict):
    seat: int
    cards: int
    quit: bool
    points: int


class Decision(RemarkJson):
    """A remark with its position. That follows from the record, so only the remark is stored."""

    by: str
    hand_points: int
    draw_pile: int
    seats: list[SeatThen]
    why: str


class Review(TypedDict):
    items: list[Decision]
    # How many of the seat's moves the player made themselves.
    own_moves: int


class RoundDecision(Decision):
    """A decision, and the round of the match in which it was taken."""

    game: str
    match_label: str


class MatchReview(TypedDict):
    items: list[RoundDecision]
    own_moves: int


def get(site: Site, player_id: str, game_id: str, now: float, wait: float = 0) -> Review | None:
    """The review in the player's language, or None if no worker has made it in `wait` seconds."""
    board = tables.look_at_board(site, game_id)
    seat = _own_seat(board.table, player_id)
    records.require_finished(board)
    is_made = _wait_for(site, [board], seat, now, wait)
    return _review(site, board, seat, people.get(site.db, player_id).locale) if is_made else None


def of_table(
    site: Site, player_id: str, game_id: str, now: float, wait: float = 0
) -> MatchReview | None:
    """As `get`, for all boards of that game's table."""
    table = tables.look_at(site, game_id)
    seat = _own_seat(table, player_id)
    records.require_finished(table)
    if not _wait_for(site, table.boards, seat, now, wait):
        return None
    locale = people.get(site.db, player_id).locale
    whole: MatchReview = {"items": [], "own_moves": 0}
    for board in table.boards:
        its = _review(site, board, seat, locale)
        whole["own_moves"] += its["own_moves"]
        for each in its["items"]:
            whole["items"].append({**each, "game": board.id, "match_label": board.label})
    return whole


def lessons(decisions: Iterable[Decision]) -> list[Decision]:
    """The few of the player's own that cost something noticeable, the costliest first.

    The expert sometimes draws though a card fits, for reasons that nobody could learn from.
    """
    real = [
        each
        for each in decisions
        if each["by"] == "player" and each["cost"] >= _NOTICEABLE
        if (each["played"]["type"], each["expert"]["type"]) != ("play", "draw")
    ]
    # The same slip on several turns is one lesson.
    costliest: dict[tuple[str, str], Decision] = {}
    for each in sorted(real, key=lambda each: -each["cost"]):
        costliest.setdefault((each["played"]["type"], each["expert"]["type"]), each)
    return list(costliest.values())[:_MOST_LESSONS]


def make(site: Site, game_id: str, seat: int) -> list[RemarkJson]:
    """For workers only: this thinks for a while."""
    # Imported here, so that a process which never reviews does not load NumPy.
    from lamapost_engine.coach import review

    if (decisions := _stored(site, game_id, seat)) is None:
        board = tables.look_at_board(site, game_id)
        decisions = review(records.of_board(site, board), seat, _standings(site, board))
        insert = site.db.upsert(ReviewRow).values(game_id=game_id, seat=seat, decisions=decisions)
        site.db.execute(insert.on_conflict_do_nothing())
    return decisions


def run_job(site: Site, job: Job[ReviewPayload], now: float) -> None:
    assert job.game_id is not None
    make(site, job.game_id, job.data["seat"])


def _own_seat(table: Table, player_id: str) -> int:
    if (seat := tables.reader(table, player_id)) is None:
        raise ServiceError("forbidden", N_("You have no seat in this game."))
    return seat.seat


def _wait_for(site: Site, boards: list[Board], seat: int, now: float, wait: float) -> bool:
    data: ReviewPayload = {"seat": seat}
    give_up = time.monotonic() + wait
    while boards := [each for each in boards if _stored(site, each.id, seat) is None]:
        for board in boards:
            job = Job("review", now, board.id, data=data, id=f"review.{board.id}.{seat}")
            if not site.db.first(sa.select(JobRow.id).where(JobRow.id == job.id)):
                queue.add(site, [job], now)
        if time.monotonic() >= give_up:
            return False
        time.sleep(0.05)
    return True


def _review(site: Site, board: Board, seat: int, locale: str) -> Review:
    found = _stored(site, board.id, seat) or []
    moves = {move.turn: move for move in storage.moves(site.db, board.id) if move.seat == seat}
    views = _views(site, board, seat, [remark["turn"] for remark in found])
    return {
        "items": [
            _explained(remark, seen, moves[seen.turn].by, locale)
            for remark, seen in zip(found, views, strict=True)
        ],
        "own_moves": sum(move.by == "player" for move in moves.values()),
    }


def _views(site: Site, board: Board, seat: int, turns: list[int]) -> list[View]:
    """What the seat saw on each of these turns."""
    if not turns:
        return []
    games, standing_at = replay(records.of_board(site, board)), _standings(site, board)
    return [view(games[turn - 1], seat, standing_at(turn)) for turn in turns]


def _explained(remark: RemarkJson, seen: View, by: str, locale: str) -> Decision:
    points: Sequence[int] = [each.points for each in seen.seats]
    if seen.standing:
        points = match_points(seen.standing.results, len(seen.seats))
    return {
        **remark,
        "by": by,
        "hand_points": hand_points(seen.hand),
        "draw_pile": seen.draw_pile,
        "seats": [
            {"seat": seat, "cards": each.cards, "quit": each.quit, "points": points[seat]}
            for seat, each in enumerate(seen.seats)
        ],
        "why": reasons.why(locale, seen, remark["played"], remark["expert"]),
    }


def _standings(site: Site, board: Board) -> Callable[[int], Standing | None]:
    """How the other boards stood at each turn, since a decision is judged as it was met."""
    moved = sa.select(EventRow.at).filter_by(game_id=board.id, type="action")
    times = site.db.all(moved.order_by(EventRow.seq))
    return lambda turn: board.table.standing(before=times[turn - 1])


def _stored(site: Site, game_id: str, seat: int) -> list[RemarkJson] | None:
    return site.db.first(sa.select(ReviewRow.decisions).filter_by(game_id=game_id, seat=seat))

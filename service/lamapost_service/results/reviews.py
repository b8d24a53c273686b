"""The expert's review of a player's decisions. A worker makes it when it is first wanted."""

import time
from collections.abc import Callable, Sequence
from typing import TypedDict

import sqlalchemy as sa

from lamapost_engine.cards import hand_points
from lamapost_engine.json_types import RemarkJson
from lamapost_engine.match import Standing, match_points
from lamapost_engine.record import replay
from lamapost_engine.view import View, view
from lamapost_service.games import storage, tables
from lamapost_service.games.table import Board
from lamapost_service.jobs import queue
from lamapost_service.jobs.job import Job
from lamapost_service.jobs.payloads import ReviewPayload
from lamapost_service.languages import N_
from lamapost_service.refusals import Refusal
from lamapost_service.results import reasons, records
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.models import EventRow, JobRow, ReviewRow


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


def get(site: Site, player_id: str, game_id: str, now: float, wait: float = 0) -> Review | None:
    """The review in the player's language, or None if no worker has made it in `wait` seconds."""
    table = tables.look_at(site, game_id)
    if (seat := tables.reader(table, player_id)) is None:
        raise Refusal("forbidden", N_("You have no seat in this game."))
    records.require_finished(table.board(game_id))
    data: ReviewPayload = {"seat": seat.seat}
    job = Job("review", now, game_id, data=data, id=f"review.{game_id}.{seat.seat}")
    give_up = time.monotonic() + wait
    while (found := _stored(site, game_id, seat.seat)) is None:
        if not site.db.first(sa.select(JobRow.id).where(JobRow.id == job.id)):
            queue.add(site, [job], now)
        if time.monotonic() >= give_up:
            return None
        time.sleep(0.05)
    moves = {move.turn: move for move in storage.moves(site.db, game_id) if move.seat == seat.seat}
    locale = people.get(site.db, player_id).locale
    views = _views(site, game_id, seat.seat, [remark["turn"] for remark in found])
    return {
        "items": [
            _explained(remark, seen, moves[seen.turn].by, locale)
            for remark, seen in zip(found, views, strict=True)
        ],
        "own_moves": sum(move.by == "player" for move in moves.values()),
    }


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


def _views(site: Site, game_id: str, seat: int, turns: list[int]) -> list[View]:
    """What the seat saw on each of these turns."""
    if not turns:
        return []
    board = tables.look_at_board(site, game_id)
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

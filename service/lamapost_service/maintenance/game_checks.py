"""Whether each game is what its actions give, and each unfinished one has something due."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import sqlalchemy as sa

from lamapost_engine import Game, Move, act, new_game
from lamapost_engine.errors import IllegalAction
from lamapost_engine.snapshot import freeze
from lamapost_service.common.times import HOUR, rfc3339
from lamapost_service.games import due_times, storage, tables
from lamapost_service.games.model.table import Board, Table
from lamapost_service.site import Site
from lamapost_service.store.database import AWAY
from lamapost_service.store.models import BoardRow, GameRow, JobRow

_BATCH = 500


class Fault(NamedTuple):
    game_id: str
    cause: str

    def __str__(self) -> str:
        return f"game {self.game_id}: {self.cause}"


class _Wrong(Exception):
    pass


def count(site: Site) -> int:
    return site.db.all(sa.select(sa.func.count()).select_from(GameRow))[0]


def count_among(site: Site, found: Iterable[Fault]) -> int:
    """A match is one game, however many of its rounds have a fault."""
    table_of = sa.select(BoardRow.table_id)
    return len({site.db.first(table_of.filter_by(id=each.game_id)) for each in found})


def faults(site: Site, now: float | None) -> Iterator[Fault]:
    """The first fault of each game that has one. Without `now`, what is due is not looked at."""
    last = ""
    while ids := site.db.all(
        sa.select(BoardRow.id).where(BoardRow.id > last).order_by(BoardRow.id).limit(_BATCH)
    ):
        last = ids[-1]
        for game_id in ids:
            if _first_fault(site, game_id, now) is None:
                continue
            # A move between two of the reads looks like a fault, so it must hold under the lock.
            with site.db.write():
                cause = _first_fault(site, game_id, now, lock=True)
            if cause:
                yield Fault(game_id, cause)


def _first_fault(site: Site, game_id: str, now: float | None, lock: bool = False) -> str | None:
    try:
        if lock:
            storage.load_locked(site, game_id)
        board = tables.look_at_board(site, game_id)
        _require_replay(site, board)
        if board is (table := board.table).first:
            _require_all_boards(table)
            if now is not None and table.status in ("waiting", "active"):
                _require_tick(site, table, now)
    except _Wrong as fault:
        return str(fault)
    except AWAY:
        raise
    except Exception as fault:
        # Only the kind of fault is shown, since its text may hold a hand.
        return f"what is stored of it cannot be read ({type(fault).__name__})"
    return None


def _require_replay(site: Site, board: Board) -> None:
    moves = storage.moves(site.db, board.id)
    if board.game is None:
        if moves or board.status not in ("waiting", "cancelled"):
            raise _Wrong("it has no stored state")
        return
    game = new_game(board.deal, board.table.rules)
    for move in moves:
        game = _take(game, move)
    if game.turn != board.game.turn:
        raise _Wrong(f"its actions lead to turn {game.turn}, and it is at turn {board.game.turn}")
    replayed, stored = freeze(game), dict(freeze(board.game))
    if differing := [name for name, value in replayed.items() if value != stored[name]]:
        raise _Wrong(f"its stored state differs from its replay in {', '.join(differing)}")
    if board.status not in (["finished"] if game.finished else ["active", "cancelled"]):
        where = "at its end" if game.finished else "under way"
        raise _Wrong(f"its status is {board.status}, and its replay is {where}")
    if site.db.first(sa.select(BoardRow.to_move).filter_by(id=board.id)) != game.to_move:
        raise _Wrong("it is listed as waiting for the wrong seat")


def _take(game: Game, move: Move) -> Game:
    if move.turn != game.turn:
        raise _Wrong(f"the action of turn {game.turn} is missing")
    try:
        after = act(game, move.action, move.by)
    except IllegalAction:
        raise _Wrong(f"the action of turn {move.turn} is not legal") from None
    if move.seat != game.to_move or (move.type == "draw" and move.card != game.draw_pile[0]):
        raise _Wrong(f"the action of turn {move.turn} has the wrong seat or card")
    return after


def _require_all_boards(table: Table) -> None:
    if table.first.game and len(table.boards) != len(table.secrets):
        raise _Wrong(f"its match has {len(table.boards)} of its {len(table.secrets)} rounds")
    if (table.status == "finished") != all(board.finished_at for board in table.boards):
        raise _Wrong(f"its status is {table.status}, and not all its rounds agree")


def _require_tick(site: Site, table: Table, now: float) -> None:
    tick = site.db.first(sa.select(JobRow).filter_by(id=f"tick.{table.id}"))
    if tick is None:
        raise _Wrong(f"it is {table.status} with nothing due, so its bots and clock stand still")
    if tick.wake_at is None:
        raise _Wrong(f"nothing is due, as its job is set aside: `lamapost jobs retry {tick.id}`")
    needed = due_times.next_tick(site, table, now) or now
    # A tick that failed, or that waits for the mailbox, is put off by minutes.
    if tick.due_at > max(now, needed) + HOUR:
        raise _Wrong(f"nothing is due until {rfc3339(tick.due_at)}, long after {rfc3339(needed)}")

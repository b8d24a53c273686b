"""Whether each game is what its actions give, and each unfinished one has something due."""

from collections.abc import Iterator
from typing import NamedTuple

import sqlalchemy as sa

from lamapost_engine import Game, Move, act, new_game
from lamapost_engine.errors import IllegalAction
from lamapost_engine.match import LABELS
from lamapost_engine.snapshot import freeze
from lamapost_service.games import due_times, storage, tables
from lamapost_service.games.table import Table
from lamapost_service.site import Site
from lamapost_service.store.database import AWAY
from lamapost_service.store.models import GameRow, JobRow
from lamapost_service.times import HOUR, rfc3339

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


def faults(site: Site, now: float | None) -> Iterator[Fault]:
    """The first fault of each game that has one. Without `now`, what is due is not looked at."""
    last = ""
    while ids := site.db.all(
        sa.select(GameRow.id).where(GameRow.id > last).order_by(GameRow.id).limit(_BATCH)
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
        table = tables.look_at(site, game_id)
        _require_replay(site, table)
        _require_all_rounds(site, table)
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


def _require_replay(site: Site, table: Table) -> None:
    moves = storage.moves(site.db, table.id)
    if table.game is None:
        if moves or table.status not in ("waiting", "cancelled"):
            raise _Wrong("it has no stored state")
        return
    game = new_game(table.deal, table.rules)
    for move in moves:
        game = _take(game, move)
    if game.turn != table.game.turn:
        raise _Wrong(f"its actions lead to turn {game.turn}, and it is at turn {table.game.turn}")
    replayed, stored = freeze(game), dict(freeze(table.game))
    if differing := [name for name, value in replayed.items() if value != stored[name]]:
        raise _Wrong(f"its stored state differs from its replay in {', '.join(differing)}")
    if table.status not in (["finished"] if game.finished else ["active", "cancelled"]):
        where = "at its end" if game.finished else "under way"
        raise _Wrong(f"its status is {table.status}, and its replay is {where}")
    if site.db.first(sa.select(GameRow.to_move).filter_by(id=table.id)) != game.to_move:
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


def _require_all_rounds(site: Site, table: Table) -> None:
    if table.match_label == LABELS[0] and table.game:
        rounds = site.db.all(sa.select(GameRow.id).filter_by(match_id=table.match_id))
        if len(rounds) != table.match_size:
            raise _Wrong(f"its match has {len(rounds)} of its {table.match_size} rounds")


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

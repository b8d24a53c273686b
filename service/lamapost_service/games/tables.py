"""Opening a table for a change: lock it, let the caller change it, save all that follows.

A `game_id` here is the id of any of the table's boards.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from lamapost_service.common.values import GameStatus
from lamapost_service.errors import ServiceError
from lamapost_service.games import due_times, holds, storage, turns
from lamapost_service.games.model.seat import Seat
from lamapost_service.games.model.table import Board, Table
from lamapost_service.i18n.languages import N_
from lamapost_service.jobs import queue
from lamapost_service.jobs.job import Job
from lamapost_service.jobs.payloads import FeedSpan
from lamapost_service.site import Site
from lamapost_service.store import feeds, invitations, people
from lamapost_service.store.models import BoardRow
from lamapost_service.store.prepared import Writes

_STATUS_WORDS = {
    "waiting": N_("The game has not started yet."),
    "active": N_("The game has already started."),
    "finished": N_("The game is over."),
    "cancelled": N_("The game was cancelled."),
}


def no_such_game() -> ServiceError:
    return ServiceError("not_found", N_("There is no such game, or it is private."))


def look_at(site: Site, game_id: str) -> Table:
    if (table := storage.load(site, game_id)) is None:
        raise no_such_game()
    return table


def look_at_board(site: Site, game_id: str) -> Board:
    return look_at(site, game_id).board(game_id)


@contextmanager
def change(site: Site, game_id: str, now: float, bots: bool = False) -> Iterator[Table]:
    """Nothing is written until the block ends, so a refusal inside it changes nothing."""
    # Bots may think for a whole game.
    with site.db.write(short=not bots):
        if (table := storage.load_locked(site, game_id)) is None:
            raise no_such_game()
        yield table
        save(site, table, now, bots)


def lock_all(site: Site, game_ids: Collection[str]) -> None:
    """For a transaction that will change several tables: all of them in order, then their feeds."""
    query = sa.select(BoardRow.table_id).where(BoardRow.id.in_(game_ids)).distinct()
    readers: set[str] = set()
    for table_id in site.db.all(query.order_by(BoardRow.table_id)):
        if table := storage.load_locked(site, table_id):
            readers |= table.followers.keys()
    if readers:
        feeds.lock(site.db, readers)


def reader(table: Table, player_id: str) -> Seat | None:
    """The player's seat, or None if they may only watch."""
    seat = table.seat_of(player_id)
    if seat is None and not table.is_open_to(player_id):
        raise no_such_game()
    return seat


def own_seat(table: Table, player_id: str) -> Seat:
    if (seat := reader(table, player_id)) is None:
        raise ServiceError("forbidden", N_("You have no seat in this game."))
    if seat.state == "left":
        raise ServiceError("forbidden", N_("You have left this game."))
    return seat


def require_status(of: Table | Board, *allowed: GameStatus) -> None:
    if of.status not in allowed:
        raise ServiceError("game_not_active", _STATUS_WORDS[of.status])


def require_not_daily(table: Table) -> None:
    if table.daily:
        raise ServiceError("forbidden", N_("In the daily deal you make every move yourself."))


def save(site: Site, table: Table, now: float, bots: bool = False) -> None:
    """Work out all that follows from a change, and write it. Only a worker passes `bots`."""
    turns.limit_rating_if_just_started(site, table, now)
    holds.update(table, now)
    for board in table.boards:
        turns.play_on(site, board, now, bots)
        board.deadline = due_times.deadline(board)
    turns.conclude_if_just_over(table, now)
    with site.db.write() as connection:
        _set_tick(site, table, now)
        writes = Writes()
        site.store_notices(site, table, _add_to_feeds(site, table, writes), now)
        storage.save(connection, table, writes)
        invitations.save(site.db, table.stored_invitations, table.invitations)
        # Asked once the seats are written: a deletion that is not seen by then will see them.
        seated = [seat.player_id or seat.shown_player_id for seat in table.seats]
        if table.has_just("invited") and people.any_deleted(site.db, seated):
            table.new_jobs.append(Job("tick", now, table.id))
        queue.add(site, table.new_jobs, now)


def _set_tick(site: Site, table: Table, now: float) -> None:
    # A table that is not over always has a tick to come, so it cannot stall. One that is set too
    # early only sets the next, which saves most moves a write.
    due = due_times.next_tick(site, table, now)
    if due is None:
        return
    # An early tick would cut a bot's pause short.
    is_exact = table.live and any(b.new_moves and not b.deadline for b in table.running)
    if is_exact or not (table.tick_at and now < table.tick_at <= due):
        table.tick_at = due
        job_id = f"tick.{table.id}"
        table.new_jobs.append(Job("tick", due, table.id, id=job_id))
        if table.live and table.running and not table.hold:
            site.db.after_commit(lambda: site.send_when_due("tick", job_id, due - site.now()))


def _add_to_feeds(site: Site, table: Table, writes: Writes) -> dict[str, FeedSpan]:
    readers: dict[str, int | None] = dict.fromkeys([*table.unseated, *table.followers])
    readers |= {seat.player_id: seat.seat for seat in table.seats if seat.player_id}
    news: dict[str, list[feeds.Entry]] = {}
    for board in table.boards:
        for event in board.new_events:
            for player_id, seat in readers.items():
                if event.in_feeds and event.only_seat in (None, seat):
                    news.setdefault(player_id, []).append(feeds.Entry(board.id, event.seq, seat))
    if not news:
        return {}
    ends = feeds.append(site.db, news, writes)
    site.db.after_commit(lambda: site.feed_watcher.wake(ends))
    return {each: {"after": ends[each] - len(news[each]), "until": ends[each]} for each in news}

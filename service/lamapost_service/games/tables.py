"""Opening a game for a change: lock it, let the caller change it, save all that follows."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from lamapost_service.games import due_times, holds, storage, turns
from lamapost_service.games.table import Seat, Table
from lamapost_service.jobs import queue
from lamapost_service.jobs.job import Job
from lamapost_service.jobs.payloads import FeedSpan
from lamapost_service.languages import N_
from lamapost_service.refusals import Refusal
from lamapost_service.site import Site
from lamapost_service.store import feeds, people
from lamapost_service.store.columns import GameStatus
from lamapost_service.store.models import GameRow


def no_such_game() -> Refusal:
    return Refusal("not_found", N_("There is no such game, or it is private."))


def look_at(site: Site, game_id: str, whole: bool = False) -> Table:
    """With `whole`, a round comes with the rest of its match."""
    if (table := storage.load(site, game_id)) is None:
        raise no_such_game()
    if whole and table.match_id and (match := storage.load_match(site, table.match_id)):
        return match.round(game_id)
    return table


@contextmanager
def change(site: Site, game_id: str, now: float, bots: bool = False) -> Iterator[Table]:
    """Nothing is written until the block ends, so a refusal inside it changes nothing."""
    with site.db.write():
        if (table := storage.load_locked(site, game_id)) is None:
            raise no_such_game()
        yield table
        save(site, table, now, bots)


def lock_all(site: Site, game_ids: Collection[str]) -> None:
    """For a transaction that will change several games: all of them in order, then their feeds."""
    query = sa.select(GameRow.id).where(GameRow.id.in_(game_ids))
    readers: set[str] = set()
    for game_id in site.db.all(query.order_by(sa.func.coalesce(GameRow.match_id, GameRow.id))):
        if table := storage.load_locked(site, game_id):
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
        raise Refusal("forbidden", N_("You have no seat in this game."))
    if seat.state == "left":
        raise Refusal("forbidden", N_("You have left this game."))
    return seat


def require_status(table: Table, *allowed: GameStatus) -> None:
    if table.status not in allowed:
        raise Refusal("game_not_active", _STATUS_WORDS[table.status])


_STATUS_WORDS = {
    "waiting": N_("The game has not started yet."),
    "active": N_("The game has already started."),
    "finished": N_("The game is over."),
    "cancelled": N_("The game was cancelled."),
}


def save(site: Site, table: Table, now: float, bots: bool = False) -> None:
    """Work out all that follows from a change, and write it. Only a worker passes `bots`."""
    turns.limit_rating_if_just_started(site, table, now)
    rounds = table.all_rounds
    for each in rounds:
        holds.settle(each, now)
        turns.play_on(site, each, now, bots)
        each.deadline = due_times.deadline(each)
        _set_tick(site, each, now)
    turns.conclude_if_just_over(table, now)
    with site.db.write() as connection:
        jobs = site.notification_jobs(site, table, _add_to_feeds(site, table), now)
        for each in rounds:
            storage.save(connection, each)
            jobs += each.new_jobs
        if _has_just_invited_the_deleted(site, table):
            jobs.append(Job("tick", now, table.id))
        queue.add(site, jobs, now)


def _has_just_invited_the_deleted(site: Site, table: Table) -> bool:
    """Ask once the seats are written: a deletion that is not seen by then will see them."""
    has_invited = any(each.event["type"] == "invited" for each in table.new_events)
    return has_invited and people.any_deleted(site.db, [seat.player_id for seat in table.seats])


def _set_tick(site: Site, table: Table, now: float) -> None:
    # A game that is not over always has a tick to come, so it cannot stall. One that is set too
    # early only sets the next, which saves most moves a write.
    due = due_times.next_tick(site, table, now)
    if due is not None and not (table.tick_at and now < table.tick_at <= due):
        table.tick_at = due
        table.new_jobs.append(Job("tick", due, table.id, id=f"tick.{table.id}"))


def _add_to_feeds(site: Site, table: Table) -> dict[str, FeedSpan]:
    readers: dict[str, int | None] = dict.fromkeys([*table.unseated, *table.followers])
    readers |= {seat.player_id: seat.seat for seat in table.seats if seat.player_id}
    news: dict[str, list[feeds.Entry]] = {}
    for each in table.all_rounds:
        for event in each.new_events:
            for player_id, seat in readers.items():
                if event.in_feeds and event.only_seat in (None, seat):
                    news.setdefault(player_id, []).append(feeds.Entry(each.id, event.seq, seat))
    if not news:
        return {}
    ends = feeds.append(site.db, news)
    site.db.after_commit(lambda: site.feed_watcher.wake(ends))
    return {each: {"after": ends[each] - len(news[each]), "until": ends[each]} for each in news}

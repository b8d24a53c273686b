"""Making one change happen at a chosen point of another, and watching the order of locks."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import Context

import sqlalchemy as sa

from lamapost_service.games import storage as games
from lamapost_service.leagues import storage as leagues
from lamapost_service.store import feeds, people

_WAITS = sa.text(
    "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
)


def just_before(monkeypatch, module, name, other):
    """Do `other`, as another request would, before the next call of this function."""
    real = getattr(module, name)

    def overtaken(*given, **more):
        monkeypatch.setattr(module, name, real)
        Context().run(other)
        return real(*given, **more)

    monkeypatch.setattr(module, name, overtaken)


@contextmanager
def in_the_middle(world, monkeypatch, module, name, other):
    """Start `other` at the next call of this function, and go on when it waits for a lock."""
    db, asked, started = world.site.db, threading.Event(), []

    def start():
        if db.is_sqlite:
            monkeypatch.setattr(db._writers, "_turn", _Watched(db._writers._turn, asked))
        started.append(pool.submit(other))
        while not (asked.is_set() if db.is_sqlite else world.rows(_WAITS)):
            assert not started[0].done(), f"it did not wait: {started[0].result()}"

    with ThreadPoolExecutor(1) as pool:
        just_before(monkeypatch, module, name, start)
        yield
        started[0].result()


class _Watched:
    def __init__(self, lock, asked):
        self.locked = lock.locked
        self._lock, self._asked = lock, asked

    def __enter__(self):
        self._asked.set()
        self._lock.acquire()

    def __exit__(self, *_):
        self._lock.release()


def locks_out_of_order(world, monkeypatch):
    """A list that gains each lock which is taken after one that belongs behind it."""
    faults, held, db = [], {}, world.site.db

    def watch(module, name, rank, keys):
        real = getattr(module, name)

        def watched(*given, **more):
            result, transaction = real(*given, **more), db._open.get()
            _, mine = held.setdefault(id(transaction), (transaction, []))
            for key in keys(result, *given[1:], **more) if transaction else ():
                if (rank, key) not in mine:
                    if mine and (rank, key) < max(mine):
                        faults.append(((rank, key), max(mine)))
                    mine.append((rank, key))
            return result

        monkeypatch.setattr(module, name, watched)

    watch(people, "get", "1 player", lambda _, key, lock=False: [key] * lock)
    watch(people, "update", "1 player", lambda _, key, **values: [key])
    watch(leagues, "find", "2 league", lambda _, key, lock=False: [key] * lock)
    watch(games, "load_locked", "3 game", lambda table, key: [table.id if table else key])
    watch(feeds, "append", "4 feed", lambda _, news, writes: sorted(news))
    return faults

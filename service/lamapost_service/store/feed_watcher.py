"""Wakes requests that wait on a feed, whichever process added to it. They hold no connection."""

import logging
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from typing import Any

from lamapost_service.errors import ServiceError
from lamapost_service.i18n.languages import N_
from lamapost_service.store.database import Database
from lamapost_service.store.feeds import CHANNEL

log = logging.getLogger(__name__)

MAX_WAIT_SECONDS = 60
_SQLITE_LOOK_SECONDS = 0.025


class FeedWatcher:
    def __init__(self, db: Database, max_waiters: int) -> None:
        self._db = db
        self._places = threading.Semaphore(max_waiters)
        self._lock = threading.Lock()
        self._waiting: dict[str, dict[threading.Event, int]] = {}
        self._watching = False
        self.closed = False

    def allow_only(self, waiters: int) -> None:
        """Call this before anyone waits."""
        self._places = threading.Semaphore(waiters)

    def changes(self, player_id: str, after: int, seconds: float) -> Iterator[None]:
        """Yields at once, and then whenever this feed may have grown, until the time is up."""
        give_up = time.monotonic() + min(seconds, MAX_WAIT_SECONDS)
        with self._listen(player_id, after) as woken:
            yield
            while not self.closed and woken.wait(give_up - time.monotonic()):
                woken.clear()
                yield

    @contextmanager
    def _listen(self, player_id: str, after: int) -> Iterator[threading.Event]:
        if not self._places.acquire(blocking=False):
            message = N_("Too many clients are waiting. Try again in %(retry_after)d seconds.")
            raise ServiceError("rate_limited", message, retry_after=5)
        woken = threading.Event()
        with self._lock:
            self._waiting.setdefault(player_id, {})[woken] = after
            if not self._watching:
                self._watching = True
                threading.Thread(target=self._watch, name="feed watcher", daemon=True).start()
        try:
            yield woken
        finally:
            with self._lock:
                del self._waiting[player_id][woken]
                if not self._waiting[player_id]:
                    del self._waiting[player_id]
            self._places.release()

    def wake(self, ends: Mapping[str, float]) -> None:
        with self._lock:
            for player_id, end in ends.items():
                for woken, after in self._waiting.get(player_id, {}).items():
                    if end > after:
                        woken.set()

    def close(self) -> None:
        self.closed = True
        self._wake_all()

    def _wake_all(self) -> None:
        with self._lock:
            everyone = dict.fromkeys(self._waiting, float("inf"))
        self.wake(everyone)

    def _watch(self) -> None:
        """Hear other processes' commits, on a connection of its own, while anyone waits."""
        while self._wanted():
            try:
                with closing(self._db.engine.raw_connection()) as held:
                    connection = held.driver_connection
                    held.detach()
                    news = _poll(connection) if self._db.is_sqlite else _listen(connection)
                    next(news)
                    # Whatever was committed before the watch began is found by looking again.
                    self._wake_all()
                    quiet_since = time.monotonic()
                    while not self.closed and time.monotonic() - quiet_since < 5:
                        self.wake(next(news))
                        if self._waiting:
                            quiet_since = time.monotonic()
            except Exception as fault:
                log.warning("cannot watch the feeds: %s", fault)
                time.sleep(1)

    def _wanted(self) -> bool:
        with self._lock:
            self._watching = bool(self._waiting) and not self.closed
            return self._watching


def _poll(connection: Any) -> Iterator[dict[str, int]]:
    # SQLite has one writer at a time, so row ids grow in commit order.
    last = connection.execute("SELECT max(rowid) FROM feed_entries").fetchall()[0][0] or 0
    query = "SELECT rowid, player_id, position FROM feed_entries WHERE rowid > ? ORDER BY rowid"
    while True:
        rows = connection.execute(query, (last,)).fetchall()
        last = rows[-1][0] if rows else last
        yield {player_id: position for _, player_id, position in rows}
        time.sleep(_SQLITE_LOOK_SECONDS)


def _listen(connection: Any) -> Iterator[dict[str, int]]:
    connection.execute(f"LISTEN {CHANNEL}")
    while True:
        yield {}
        for notice in connection.notifies(timeout=1):
            player_id, position = notice.payload.split()
            yield {player_id: int(position)}

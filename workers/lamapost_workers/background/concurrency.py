"""How many threads of Celery's pool each kind of job may hold.

The pool has room for every kind's limit at once, so slow mail or webhooks never hold up a bot.
"""

import threading
from collections.abc import Callable

from lamapost_service.jobs.queue import POLICIES

_THREADS_BY_QUEUE = {"moves": 2, "mail": 4, "webhooks": 32, "reviews": 1}
QUEUES = tuple(_THREADS_BY_QUEUE)
# Beat sends to this queue. Every `lamapost worker` takes from it, whichever others it is given.
PERIODIC_QUEUE = "periodic"
THREADS = {kind: _THREADS_BY_QUEUE[policy.queue] for kind, policy in POLICIES.items()}
THREADS["invitation_mail"] = 1
# The rest are for the four tasks that beat sends, and tasks that find their kind at its limit.
POOL_SIZE = sum(THREADS.values()) + 6
MOST_WAITING = 1000


class ConcurrencyLimit:
    """Has at most `threads` callers run jobs at once. It has no threads, and blocks no caller."""

    def __init__(self, threads: int, run: Callable[[str], None]) -> None:
        self.idle = threading.Event()
        self.idle.set()
        self._threads, self._run = threads, run
        self._lock = threading.Lock()
        self._busy, self._closed = 0, False
        self._waiting: dict[str, None] = {}

    def run(self, job_id: str) -> None:
        """Run the job now or, at the limit, leave it to the next caller that finishes one."""
        with self._lock:
            # A job that finds no room is still in the database, and the sweep sends it again.
            if len(self._waiting) < MOST_WAITING:
                self._waiting[job_id] = None
            if self._busy == self._threads:
                return
            self._busy += 1
            self.idle.clear()
        for each in iter(self._next, None):
            self._run(each)

    def close(self) -> None:
        """Begin no more jobs."""
        self._closed = True

    def _next(self) -> str | None:
        with self._lock:
            if self._waiting and not self._closed:
                job_id = next(iter(self._waiting))
                del self._waiting[job_id]
                return job_id
            self._busy -= 1
            if not self._busy:
                self.idle.set()
            return None

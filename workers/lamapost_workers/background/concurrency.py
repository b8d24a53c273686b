"""How many threads of Celery's pool each kind of job may hold.

The pool has room for every kind's limit at once, so slow mail or webhooks never hold up a bot.
"""

import threading
from collections.abc import Callable, Sequence
from itertools import islice

from lamapost_service.common.values import JobKind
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
# Few enough that a backlog is spread over several workers.
_MOST_IN_A_TASK = 50


def in_tasks(kind: JobKind, job_ids: Sequence[str]) -> list[Sequence[str]]:
    """A message costs more than a tick, so jobs share them. Each thread still gets one."""
    count = max(min(len(job_ids), THREADS[kind]), -(-len(job_ids) // _MOST_IN_A_TASK))
    return [job_ids[start::count] for start in range(count)]


class ConcurrencyLimit:
    """Has at most `threads` callers run jobs at once. It has no threads, and blocks no caller."""

    def __init__(self, threads: int, run: Callable[..., None], batch: int = 1) -> None:
        """`run` is given the ids of up to `batch` jobs."""
        self.idle = threading.Event()
        self.idle.set()
        self._threads, self._run, self._batch = threads, run, batch
        self._lock = threading.Lock()
        self._busy, self._closed = 0, False
        self._waiting: dict[str, None] = {}

    def run(self, *job_ids: str) -> None:
        """Run the jobs now or, at the limit, leave them to the next caller that finishes one."""
        with self._lock:
            # A job that finds no room is still in the database, and the sweep sends it again.
            self._waiting |= dict.fromkeys(job_ids[: MOST_WAITING - len(self._waiting)])
            if self._busy == self._threads:
                return
            self._busy += 1
            self.idle.clear()
        for each in iter(self._next, None):
            self._run(*each)

    def close(self) -> None:
        """Begin no more jobs."""
        self._closed = True

    def _next(self) -> list[str] | None:
        with self._lock:
            if self._waiting and not self._closed:
                job_ids = list(islice(self._waiting, self._batch))
                for job_id in job_ids:
                    del self._waiting[job_id]
                return job_ids
            self._busy -= 1
            if not self._busy:
                self.idle.set()
            return None

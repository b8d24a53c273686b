"""What the tasks do in one worker: run jobs from the database, and sweep for those that are due."""

import logging
import threading
from collections.abc import Callable, Collection, Mapping
from functools import partial

from lamapost_service.common.values import JobKind
from lamapost_service.games.clocks import uptime
from lamapost_service.jobs import queue
from lamapost_service.maintenance import clock_steps
from lamapost_service.site import Site
from lamapost_workers.background.concurrency import THREADS, ConcurrencyLimit, in_tasks

log = logging.getLogger(__name__)

# Writing a mail costs as much as several moves, and nobody is waiting for an invitation.
_GIVES_WAY_TO: dict[JobKind, JobKind] = {"mail": "tick", "invitation_mail": "mail"}
_GIVES_WAY_SECONDS = 1
_MEND_SECONDS = 60
_BATCHES: dict[JobKind, int] = {"tick": 20}


class Runner:
    def __init__(self, site: Site, handlers: Mapping[JobKind, queue.Handler]) -> None:
        self.closed = threading.Event()
        self._site, self._handlers = site, handlers
        self._running: list[str] = []
        self._mended_at = 0.0
        self._limits = {
            kind: ConcurrencyLimit(
                THREADS[kind], partial(self._run_now, kind), _BATCHES.get(kind, 1)
            )
            for kind in handlers
        }

    def run(self, kind: JobKind, *job_ids: str) -> None:
        self._limits[kind].run(*job_ids)

    def sweep(self, send: Callable[..., object], queues: Collection[str] = ()) -> bool:
        """Note that the site is up, and send what is due. Says whether more is waiting.

        `send` is given a kind, and the ids for one task.
        """

        def send_all(kind: JobKind, job_ids: list[str]) -> None:
            for some in in_tasks(kind, job_ids):
                send(kind, *some)

        now = self._site.now()
        clock_steps.notice(self._site, now)
        uptime.note_sweep(self._site, now)
        if abs(now - self._mended_at) >= _MEND_SECONDS:
            self._mended_at = now
            clock_steps.mend_misdated(self._site, now)
        return queue.resend(self._site, send_all, self._site.now(), queues)

    def renew_leases(self) -> None:
        if running := list(self._running):
            queue.renew(self._site, running, self._site.now())

    def close(self) -> None:
        """Begin no more jobs."""
        self.closed.set()
        for limit in self._limits.values():
            limit.close()

    def wait_until_idle(self) -> None:
        for limit in self._limits.values():
            limit.idle.wait()

    def _run_now(self, kind: JobKind, *job_ids: str) -> None:
        if first := _GIVES_WAY_TO.get(kind):
            self._limits[first].idle.wait(_GIVES_WAY_SECONDS)
        self._running.extend(job_ids)
        try:
            now = self._site.now()
            clock_steps.notice(self._site, now)
            queue.run_all(self._site, job_ids, self._handlers, now)
            for job_id in job_ids:
                clock_steps.after_job(self._site, job_id, now, self._site.now())
        except Exception as fault:
            cause = str(fault).partition("\n")[0]
            log.warning("job %s waits for the sweep: %s", ", ".join(job_ids), cause)
        finally:
            for job_id in job_ids:
                self._running.remove(job_id)

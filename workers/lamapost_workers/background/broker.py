"""Celery's settings, and sending it job ids. A lost message only delays a job until a sweep."""

import logging
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from celery import Celery, signals
from kombu import Connection
from kombu.transport import memory

from lamapost_service.common.values import JobKind
from lamapost_service.config.settings import Settings
from lamapost_service.jobs.queue import POLICIES
from lamapost_service.site import Site
from lamapost_workers.background.concurrency import in_tasks

log = logging.getLogger(__name__)

_REDIS = {
    "socket_connect_timeout": 2,
    "socket_timeout": 10,
    "max_retries": 0,
    # The sweep stands in for it. With it, an acknowledgement after a reconnection kills the worker.
    "ack_emulation": False,
}
_PAUSE_AFTER_FAILURE_SECONDS = 2
# After a message, jobs that nobody is watching for wait this long, and share the next one.
_BATCHING_SECONDS = 0.1
# A job that is sent a moment before it is due is not taken.
_TIMER_SLACK_SECONDS = 0.02
_LONGEST_TIMER_SECONDS = 3600
_published = threading.Event()


def connect(site: Site) -> Celery:
    """A Celery app with no tasks yet, which from now on is sent this process's new jobs."""
    app = _configured(site.settings)
    sender = _BackgroundSender(app)
    site.send_to_workers, site.send_when_due = sender.send, sender.send_after
    return app


def task_name(name: str) -> str:
    return f"lamapost.{name}"


def send(app: Celery, kind: JobKind, *job_ids: str) -> None:
    """Raises if the broker is away."""
    app.send_task(task_name(kind), list(job_ids), queue=POLICIES[kind].queue, ignore_result=True)


def _configured(settings: Settings) -> Celery:
    app = Celery("lamapost", fixups=[])
    # Pool threads look the app up, and would not find one that is only this thread's.
    app.set_default()
    app.conf.update(
        broker_connection_max_retries=None,
        broker_connection_retry_on_startup=True,
        task_ignore_result=True,
        task_publish_retry=False,
        result_expires=None,
        worker_redirect_stdouts=False,
    )
    if settings.broker_url:
        app.conf.update(broker_url=settings.broker_url, broker_transport_options=dict(_REDIS))
    else:
        app.conf.update(
            broker_url="memory://localhost",
            broker_transport=f"{__name__}:MemoryTransport",
            worker_enable_remote_control=False,
            # The messages are in this process either way, and a limit would only add a wait.
            worker_prefetch_multiplier=0,
        )
    return app


@signals.after_task_publish.connect
def wake_worker(**_: object) -> None:
    """Have a worker on the memory transport look for messages, and whether it should stop."""
    _published.set()


class MemoryTransport(memory.Transport):
    """Waits for a message where kombu would poll.

    Measured with a poll every 15 ms, a bot's answer took half as long again, and an idle site took
    1% of a core. pyproject.toml holds kombu to the major version that this is for.
    """

    def drain_events(
        self, connection: Connection, timeout: float | None = None, **_: object
    ) -> None:
        _published.clear()
        try:
            super().drain_events(connection, timeout=0)
        except TimeoutError:
            _published.wait(timeout)
            # To Celery this is a turn of its loop with no message, and it asks again at once.
            raise


class _BackgroundSender:
    """Sends from threads of its own, so that a broker that is away never holds up a move."""

    def __init__(self, app: Celery) -> None:
        self._app = app
        self._at_once, self._batching = (ThreadPoolExecutor(1, "sender") for _ in range(2))
        self._unsent: dict[JobKind, list[str]] = {}
        self._unsent_lock = threading.Lock()
        self._paused_until = 0.0
        self._timers: dict[str, threading.Timer] = {}
        self._timers_lock = threading.Lock()

    def send(self, kind: JobKind, job_id: str) -> None:
        with self._unsent_lock:
            unsent = self._unsent.setdefault(kind, [])
            unsent.append(job_id)
            if len(unsent) > 1:
                return
        # While the process exits the threads take no more, and the sweep finds the job.
        with suppress(RuntimeError):
            if kind in ("mail", "invitation_mail", "push"):
                self._batching.submit(self._try, kind)
                self._batching.submit(time.sleep, _BATCHING_SECONDS)
            else:
                self._at_once.submit(self._try, kind)

    def send_after(self, kind: JobKind, job_id: str, seconds: float) -> None:
        """A job has one timer, the latest. If the process ends first, the sweep finds the job."""
        timer = threading.Timer(seconds + _TIMER_SLACK_SECONDS, self.send, (kind, job_id))
        timer.daemon = True
        with self._timers_lock:
            if earlier := self._timers.pop(job_id, None):
                earlier.cancel()
            self._timers = {key: each for key, each in self._timers.items() if each.is_alive()}
            if seconds <= _LONGEST_TIMER_SECONDS:
                self._timers[job_id] = timer
                timer.start()

    def _try(self, kind: JobKind) -> None:
        with self._unsent_lock:
            job_ids = self._unsent.pop(kind)
        if time.monotonic() < self._paused_until:
            return
        try:
            for some in in_tasks(kind, job_ids):
                send(self._app, kind, *some)
        except Exception as fault:
            self._paused_until = time.monotonic() + _PAUSE_AFTER_FAILURE_SECONDS
            log.warning("the broker is away, so jobs wait for the sweep: %s", fault)

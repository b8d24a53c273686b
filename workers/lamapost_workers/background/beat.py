"""Celery's beat: it sends the sweep, pruning, the backup and the watch to the workers, on time."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from celery import Celery
from celery.beat import Scheduler
from celery.schedules import schedule

from lamapost_service.common.times import HOUR
from lamapost_service.config.settings import Settings
from lamapost_workers.background import broker
from lamapost_workers.background.concurrency import PERIODIC_QUEUE
from lamapost_workers.process import logs

SWEEP, PRUNE, BACK_UP, WATCH = map(broker.task_name, ("sweep", "prune", "back_up", "watch"))

_IMPORTED_AT, _MONOTONIC_AT_IMPORT = datetime.now(UTC), time.monotonic()


def configure(app: Celery, settings: Settings) -> None:
    every = {SWEEP: settings.sweep_seconds, PRUNE: HOUR, BACK_UP: HOUR, WATCH: 60}
    # This scheduler keeps no file, so every entry is due at the start.
    app.conf.beat_scheduler = "celery.beat:Scheduler"
    app.conf.beat_schedule = {
        task: {
            "task": task,
            "schedule": schedule(timedelta(seconds=seconds), nowfun=_steady_now),
            "last_run_at": _IMPORTED_AT - timedelta(seconds=seconds),
            "options": {"queue": PERIODIC_QUEUE},
        }
        for task, seconds in every.items()
    }
    # With the broker away, beat would log a stack for every sweep.
    logging.getLogger("celery.beat").addFilter(logs.OneErrorAMinute())


def run(app: Celery, stop: threading.Event | None = None) -> None:
    """Until `stop` is set, or KeyboardInterrupt."""
    # Celery's own loop waits with time.sleep, which cannot be ended and raises under libfaketime.
    stop, scheduler = stop or threading.Event(), Scheduler(app)
    while not stop.wait(scheduler.tick() or 0):
        pass


@contextmanager
def in_background(app: Celery) -> Iterator[None]:
    stop = threading.Event()
    threading.Thread(target=run, args=(app, stop), name="beat", daemon=True).start()
    try:
        yield
    finally:
        stop.set()


def _steady_now() -> datetime:
    """By the system's clock, a step back of an hour would stop the sweep for an hour."""
    return _IMPORTED_AT + timedelta(seconds=time.monotonic() - _MONOTONIC_AT_IMPORT)

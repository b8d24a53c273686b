"""Celery's worker: its pool, what runs beside the pool, and starting and stopping it."""

import os
import signal
import threading
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, cast

from celery import Celery
from celery.bootsteps import StartStopStep
from celery.concurrency.base import BasePool
from celery.worker import WorkController, state

from lamapost_service.common.values import JobKind
from lamapost_service.config.settings import Settings
from lamapost_service.jobs.queue import LEASE_SECONDS
from lamapost_workers.background import broker
from lamapost_workers.background.concurrency import PERIODIC_QUEUE, POOL_SIZE, QUEUES
from lamapost_workers.background.runner import Runner
from lamapost_workers.process.repeating import repeating


def configure(app: Celery, runner: Runner, settings: Settings) -> None:
    app.conf.update(
        worker_pool="threads",
        worker_concurrency=POOL_SIZE,
        worker_enable_prefetch_count_reduction=False,
        worker_cancel_long_running_tasks_on_connection_loss=False,
    )
    connected = threading.Event()

    class ForgetUnacknowledged(StartStopStep):
        """Keeps kombu from putting unacknowledged ids back as it closes the channel.

        That kills the worker if Redis is gone, and the sweep sends their jobs again anyway.
        """

        requires = ("celery.worker.consumer.tasks:Tasks",)

        def start(self, parent: Any) -> None:
            parent.connection.default_channel.do_restore = False

    class NoteConnection(StartStopStep):
        requires = (ForgetUnacknowledged,)

        def start(self, parent: object) -> None:
            connected.set()

        def stop(self, parent: object) -> None:
            connected.clear()

    class KeepJobsGoing(StartStopStep):
        """Renews the leases of running jobs, and sweeps by itself while the broker is away."""

        requires = ("celery.worker.components:Pool",)

        def __init__(self, parent: WorkController, **options: object) -> None:
            super().__init__(parent, **options)
            self._threads = ExitStack()

        def start(self, parent: WorkController) -> None:
            queues = [name for name in app.amqp.queues.consume_from if name in QUEUES]
            pool = cast(BasePool, parent.pool)

            def run_in_pool(kind: JobKind, *job_ids: str) -> None:
                pool.apply_async(runner.run, (kind, *job_ids), callback=lambda _: None)

            def sweep_if_cut_off() -> bool:
                cut_off = not connected.is_set() and not runner.closed.is_set()
                return cut_off and bool(queues) and runner.sweep(run_in_pool, queues)

            for thread in (
                repeating("renewing leases", LEASE_SECONDS / 4, runner.renew_leases),
                repeating("fetching jobs", min(1, settings.sweep_seconds), sweep_if_cut_off),
            ):
                self._threads.enter_context(thread)

        def close(self, parent: WorkController) -> None:
            runner.close()

        def stop(self, parent: WorkController) -> None:
            runner.wait_until_idle()
            self._threads.close()

    app.steps["consumer"].update({ForgetUnacknowledged, NoteConnection})
    app.steps["worker"].add(KeepJobsGoing)


def create(app: Celery, queues: Collection[str] = QUEUES) -> WorkController:
    """A worker whose `start` returns once `stop` was called and its running jobs are done."""
    controller: WorkController = app.WorkController(
        # `celery inspect` tells workers apart by name, and one machine may run several.
        hostname=f"lamapost-{os.getpid()}@",
        queues=[*queues, PERIODIC_QUEUE],
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    return controller


def stop() -> None:
    """Safe in a signal handler. The value is the worker's exit status."""
    state.should_stop = 0  # type: ignore[assignment]


@contextmanager
def in_background(app: Celery) -> Iterator[None]:
    controller, leaving = create(app), threading.Event()

    def work() -> None:
        controller.start()
        # A site with no worker would look well and stall, so the whole process stops.
        if not leaving.is_set():
            os.kill(os.getpid(), signal.SIGTERM)

    thread = threading.Thread(target=work, name="celery", daemon=True)
    thread.start()
    try:
        yield
    finally:
        leaving.set()
        stop()
        while thread.is_alive():
            broker.wake_worker()
            thread.join(0.05)
    if controller.exitcode:
        raise SystemExit(controller.exitcode)

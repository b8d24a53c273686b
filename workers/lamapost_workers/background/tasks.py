"""The whole Celery app: a task for each kind of job, and those that beat sends."""

import threading
from collections.abc import Callable
from functools import partial

from celery import Celery
from kombu import Exchange, Queue

from lamapost_service.backups import kept
from lamapost_service.common.values import JobKind
from lamapost_service.jobs.queue import POLICIES
from lamapost_service.maintenance import pruning
from lamapost_service.site import Site
from lamapost_workers.background import beat, broker, worker
from lamapost_workers.background.concurrency import PERIODIC_QUEUE, QUEUES
from lamapost_workers.background.handlers import HANDLERS
from lamapost_workers.background.runner import Runner
from lamapost_workers.doctor import watching
from lamapost_workers.process.repeating import SOON_SECONDS, logging_faults


def create_app(site: Site) -> Celery:
    app, runner = broker.connect(site), Runner(site, HANDLERS)
    app.conf.task_queues = [Queue(name, Exchange(name), name) for name in (*QUEUES, PERIODIC_QUEUE)]
    app.conf.task_default_queue = PERIODIC_QUEUE
    for kind in HANDLERS:
        _add_job_task(app, runner, kind)
    _add_sweep(app, runner)
    _add_chore(app, beat.PRUNE, "pruning", lambda: pruning.prune(site, site.now()))
    _add_chore(app, beat.BACK_UP, "the backup", lambda: kept.make_nightly(site, site.now()))
    _add_chore(app, beat.WATCH, "the health check", lambda: watching.watch(site))
    worker.configure(app, runner, site.settings)
    beat.configure(app, site.settings)
    return app


def _add_job_task(app: Celery, runner: Runner, kind: JobKind) -> None:
    @app.task(name=broker.task_name(kind), queue=POLICIES[kind].queue, shared=False)
    def run_job(*job_ids: str) -> None:
        runner.run(kind, *job_ids)


def _add_sweep(app: Celery, runner: Runner) -> None:
    sweep_once = logging_faults("the sweep", partial(runner.sweep, partial(broker.send, app)))
    sweeping = threading.Lock()

    @app.task(name=beat.SWEEP, shared=False)
    def sweep() -> None:
        """A backlog is sent a part at a time, and one sweep goes on until all of it is."""
        if sweeping.acquire(blocking=False):
            while not runner.closed.is_set() and sweep_once():
                runner.closed.wait(SOON_SECONDS)
            sweeping.release()


def _add_chore(app: Celery, task: str, name: str, step: Callable[[], object]) -> None:
    attempt, running = logging_faults(name, step), threading.Lock()

    @app.task(name=task, shared=False)
    def chore() -> None:
        if running.acquire(blocking=False):
            attempt()
            running.release()

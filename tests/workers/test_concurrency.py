import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import chain

import pytest

from lamapost_service.jobs import queue
from lamapost_workers.background import runner as running
from lamapost_workers.background.concurrency import MOST_WAITING, ConcurrencyLimit, in_tasks
from lamapost_workers.background.handlers import HANDLERS
from tests.servers import eventually


class Jobs:
    """Stands for running a job. One named `busy` takes until `go` is set."""

    def __init__(self, pool):
        self.pool, self.go, self.begun = pool, threading.Event(), []

    def run(self, job_id):
        self.begun.append(job_id)
        if job_id == "busy":
            self.go.wait(30)

    def begin_busy(self, run):
        task = self.pool.submit(run, "busy")
        eventually(lambda: "busy" in self.begun, about="the busy job")
        return task


@pytest.fixture
def jobs():
    with ThreadPoolExecutor() as pool:
        yield (made := Jobs(pool))
        made.go.set()


def test_a_backlog_in_memory_is_bounded_and_holds_each_job_once(jobs):
    limit = ConcurrencyLimit(1, jobs.run)
    busy = jobs.begin_busy(limit.run)
    for number in range(MOST_WAITING + 50):
        limit.run(str(number))
        limit.run(str(number))
    assert jobs.begun == ["busy"]
    jobs.go.set()
    busy.result()
    limit.run("last")
    assert jobs.begun == ["busy", *map(str, range(MOST_WAITING)), "last"]


def test_a_job_that_has_begun_can_be_queued_again(jobs):
    limit = ConcurrencyLimit(1, jobs.run)
    busy = jobs.begin_busy(limit.run)
    limit.run("busy")
    jobs.go.set()
    busy.result()
    assert jobs.begun == ["busy", "busy"]


def test_a_closed_limit_finishes_its_running_job_and_begins_no_other(jobs):
    limit = ConcurrencyLimit(1, jobs.run)
    jobs.begin_busy(limit.run)
    limit.run("waiting")
    limit.close()
    assert not limit.idle.is_set()
    jobs.go.set()
    assert limit.idle.wait(30) and jobs.begun == ["busy"]


def test_mail_waits_for_the_moves_before_it_and_webhooks_do_not(jobs, world, monkeypatch):
    monkeypatch.setattr(queue, "run_all", lambda site, job_ids, *_: jobs.run(*job_ids))
    monkeypatch.setattr(running, "_GIVES_WAY_SECONDS", 30)
    runner = running.Runner(world.site, HANDLERS)
    jobs.begin_busy(lambda job_id: runner.run("tick", job_id))
    mail = jobs.pool.submit(runner.run, "mail", "letter")
    jobs.pool.submit(runner.run, "webhook", "delivery").result()
    assert jobs.begun == ["busy", "delivery"]
    jobs.go.set()
    mail.result()
    assert jobs.begun[-1] == "letter"


def test_waiting_jobs_are_taken_a_batch_at_a_time():
    batches = []
    ConcurrencyLimit(1, lambda *ids: batches.append(ids), batch=2).run(*"abcde")
    assert batches == [("a", "b"), ("c", "d"), ("e",)]


@pytest.mark.parametrize(
    ("kind", "count", "tasks"),
    [("tick", 0, 0), ("tick", 1, 1), ("tick", 40, 2), ("tick", 600, 12), ("webhook", 30, 30)],
)
def test_jobs_share_tasks_but_leave_no_thread_without_one(kind, count, tasks):
    ids = list(map(str, range(count)))
    shared = in_tasks(kind, ids)
    assert len(shared) == tasks and sorted(chain(*shared)) == sorted(ids)

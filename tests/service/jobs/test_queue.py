import time

import pytest
import sqlalchemy as sa

from lamapost_service.jobs import queue, set_aside
from lamapost_service.jobs.job import Job
from lamapost_service.jobs.queue import LEASE_SECONDS, POLICIES
from lamapost_service.store import facts
from lamapost_service.store.models import JobRow
from tests.workers.running import lamapost


class Killed(BaseException):
    """Like the death of a process, this leaves no chance to note a failure."""


def fail(site, job, now):
    raise ValueError("it broke\nDETAIL: the whole row")


def die(site, job, now):
    raise Killed


def queued(world, kind="rating", **more):
    queue.add(world.site, [job := Job(kind, world.now, **more)], world.now)
    return job.id


def run(world, job_id, handler):
    queue.run(world.site, job_id, dict.fromkeys(POLICIES, handler), world.now)


def swept(world, **options):
    sent = []
    queue.resend(world.site, lambda _, job_ids: sent.extend(job_ids), world.now, **options)
    return sent


def wear_out(world, job_id):
    tries = 0
    while job_id in swept(world):
        run(world, job_id, fail)
        world.now, tries = world.now + 600, tries + 1
    return tries


def test_a_job_sent_twice_by_two_beats_is_done_once(world):
    job_id, done = queued(world), []

    def meanwhile_again(site, job, now):
        done.append(job.id)
        run(world, job_id, meanwhile_again)

    run(world, job_id, meanwhile_again)
    run(world, job_id, meanwhile_again)
    assert done == [job_id]
    assert world.rows(sa.select(JobRow)) == []


def test_a_dead_workers_job_is_sent_again_once_its_lease_is_not_renewed(world):
    job_id = queued(world)
    with pytest.raises(Killed):
        run(world, job_id, die)
    world.now += LEASE_SECONDS - 1
    queue.renew(world.site, [job_id], world.now)
    world.now += LEASE_SECONDS - 1
    assert swept(world) == []
    world.now += 1
    assert swept(world) == [job_id]


def test_a_worker_that_fetches_for_itself_takes_only_its_queues(world):
    mail, other = queued(world, "mail"), queued(world)
    assert swept(world, queues=["mail"]) == [mail]
    assert swept(world) == [other]


def test_a_job_that_always_fails_is_set_aside_and_reported(world, caplog):
    job_id = queued(world)
    assert wear_out(world, job_id) == POLICIES["rating"].attempts
    assert f"rating job {job_id} is set aside" in caplog.text
    (_, row) = lamapost(world, "jobs", "list").stdout.splitlines()
    assert row.startswith(job_id) and row.endswith("ValueError: it broke")


def test_a_job_that_always_kills_its_worker_is_set_aside(world):
    job_id = queued(world)
    for _ in range(POLICIES["rating"].attempts):
        with pytest.raises(Killed):
            run(world, job_id, die)
        world.now += LEASE_SECONDS
    run(world, job_id, die)
    assert ["worker died" in job.error for job in set_aside.listing(world.site)] == [True]


def test_a_job_that_is_retried_has_all_its_tries_again(world):
    world.now = time.time()
    wear_out(world, job_id := queued(world))
    assert lamapost(world, "jobs", "retry", job_id).stdout == "Queued again: 1.\n"
    assert lamapost(world, "jobs", "list").stdout == "No job is set aside.\n"
    assert wear_out(world, job_id) == POLICIES["rating"].attempts


def test_jobs_can_be_dropped_but_for_a_games_tick_and_those_still_tried(world):
    wear_out(world, queued(world))
    wear_out(world, tick := queued(world, "tick"))
    waiting = queued(world)
    assert "retry it" in lamapost(world, "jobs", "drop", tick, status=1).stderr
    assert lamapost(world, "jobs", "drop", "--all").stdout == "Dropped: 1.\n"
    assert {job.id for job in world.rows(sa.select(JobRow))} == {tick, waiting}


def test_a_backlog_waits_in_the_database_and_holds_up_no_other_queue(world):
    queue.add(
        world.site, [Job("rating", world.now - 1) for _ in range(queue.WINDOW + 5)], world.now
    )
    mail = queued(world, "mail")
    first = swept(world)
    assert (len(first), mail in first, swept(world)) == (queue.WINDOW + 1, True, [])
    for job_id in set(first[:4]) - {mail}:
        run(world, job_id, lambda *_: None)
    assert len(swept(world)) == len(set(first[:4]) - {mail})


def note(site, job, now):
    facts.put(site.db, "done", (facts.get(site.db, "done") or 0) + 1)
    if job.data.get("fault"):
        (die if job.data["fault"] == "dies" else fail)(site, job, now)


def note_in_a_transaction(site, job, now):
    with site.db.write():
        note(site, job, now)


def run_all(world, job_ids):
    queue.run_all(world.site, job_ids, {"rating": note_in_a_transaction}, world.now)


def left(world):
    return {job.id: job.error for job in world.rows(sa.select(JobRow))}


def test_a_fault_in_a_batch_costs_only_its_own_job_and_repeats_no_other(world):
    ids = [queued(world), queued(world, data={"fault": "fails"}), queued(world), "gone"]
    run_all(world, ids)
    assert left(world) == {ids[1]: "ValueError: it broke"}
    assert facts.get(world.site.db, "done") == 2


def test_a_job_that_kills_its_worker_takes_no_other_of_its_batch_with_it(world):
    ids = [queued(world), queued(world, data={"fault": "dies"})]
    for _ in range(2):
        with pytest.raises(Killed):
            run_all(world, ids)
        world.now += LEASE_SECONDS
    assert list(left(world)) == ids[1:]
    assert facts.get(world.site.db, "done") == 1


def test_jobs_behind_one_that_kills_its_worker_lose_no_further_tries(world):
    ids = [queued(world, data={"fault": "dies"}), queued(world)]
    for _ in range(POLICIES["rating"].attempts):
        with pytest.raises(Killed):
            run_all(world, ids)
        world.now += LEASE_SECONDS
    run_all(world, ids)
    assert list(left(world)) == ids[:1]
    assert facts.get(world.site.db, "done") == 1

import pytest
from flask import request
from prometheus_client.parser import text_string_to_metric_families

from lamapost_service.accounts import addresses
from lamapost_service.games.clocks import uptime
from lamapost_service.jobs import queue
from lamapost_service.jobs.job import Job
from tests.servers import free_port


@pytest.fixture
def world(make_world):
    return make_world(metrics_token="the token")


def metric(world, name, **labels):
    text = world.http.get("/metrics", headers={"Authorization": "Bearer the token"}).text
    samples = [s for family in text_string_to_metric_families(text) for s in family.samples]
    (value,) = (s.value for s in samples if (s.name, s.labels) == (f"lamapost_{name}", labels))
    return value


def test_readiness_notices_a_stopped_sweep_and_health_does_not(world):
    uptime.note_sweep(world.site, world.now)
    assert world.http.get("/readyz").status_code == 200
    world.now += 61
    stopped = world.http.get("/readyz")
    assert stopped.status_code == 503 and "sweep has stopped" in stopped.text
    assert world.http.get("/healthz").status_code == 200
    assert metric(world, "sweep_age_seconds") == 61


def test_there_are_no_metrics_without_a_token_set(make_world):
    assert make_world().http.get("/metrics").status_code == 404


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer other", "Basic the token", "Bearer é"])
def test_metrics_need_their_token(world, header):
    assert (
        world.app.test_client().get("/metrics", headers={"Authorization": header}).status_code
        == 401
    )


def test_a_process_counts_the_moves_and_failures_of_all(world, make_world):
    other = make_world(database_url=world.site.settings.database_url)
    anna = other.player("anna")
    game = other.game(anna, "easy")
    assert anna.move(game)["turn"] - 1 == metric(world, "moves_total")

    def refused(site, job, now):
        raise queue.Retry("the mail server is away")

    for process in (world, other):
        queue.add(process.site, [job := Job("mail", world.now)], world.now)
        queue.run(process.site, job.id, {"mail": refused}, world.now)
    addresses.mute(other.site, "gone@example.org", "bounced", world.now)
    assert metric(world, "mail_failures_total") == 2
    assert metric(world, "job_failures_total", kind="tick") == 0
    assert metric(world, "bounced_addresses") == 1


def test_the_metrics_show_how_long_the_mail_server_has_failed(make_world):
    world = make_world(metrics_token="the token", smtp_url=f"smtp://127.0.0.1:{free_port()}")
    assert metric(world, "mail_trouble_seconds") == metric(world, "unfetched_messages") == 0
    world.player("anna", email="anna@example.org")
    world.wait(20)
    assert metric(world, "mail_trouble_seconds") == 20


def test_the_oldest_due_job_ages_however_often_it_is_sent(world):
    queue.add(world.site, [Job("mail", world.now + wait) for wait in (0, 30, 999)], world.now)
    world.now += 90
    queue.resend(world.site, lambda *_: None, world.now)
    assert metric(world, "oldest_due_job_seconds", kind="mail") == 90
    assert metric(world, "jobs_due", kind="mail") == 2
    assert metric(world, "oldest_due_job_seconds", kind="tick") == 0


def test_a_job_that_is_set_aside_is_counted_as_that_and_not_as_due(world):
    queue.add(world.site, [job := Job("rating", world.now, attempts=99)], world.now)
    queue.run(world.site, job.id, {}, world.now)
    assert metric(world, "jobs_set_aside", kind="rating") == 1
    assert metric(world, "jobs_due", kind="rating") == 0


def test_latency_is_kept_by_route_so_that_strangers_cannot_add_series(world, anna):
    for number in range(3):
        anna.get(f"/games/{number}", 404)
        world.http.request(f"VERB{number}", f"/no/such/page/{number}")
    count, game = "request_seconds_count", "/api/v1/games/<id>"
    assert metric(world, count, method="GET", route=game, status="404") == 3
    assert metric(world, count, method="other", route="other", status="404") == 3


def test_every_answer_has_an_id_of_its_own(world):
    paths = ("/healthz", "/api/v1/me", "/nothing", "/nothing")
    answers = [world.http.get(path, headers={"X-Request-Id": "mine"}) for path in paths]
    assert len({answer.headers["X-Request-Id"] for answer in answers}) == len(paths)


@pytest.mark.parametrize(
    ("proxies", "seen"),
    [(0, "127.0.0.1 http"), (1, "192.0.2.2 https"), (2, "192.0.2.1 https")],
)
def test_forwarded_headers_are_believed_only_as_far_as_configured(make_world, proxies, seen):
    world = make_world(proxies=proxies)
    world.app.add_url_rule("/seen", "seen", lambda: f"{request.remote_addr} {request.scheme}")
    headers = {"X-Forwarded-For": "192.0.2.9, 192.0.2.1, 192.0.2.2", "X-Forwarded-Proto": "https"}
    assert world.http.get("/seen", headers=headers).text == seen

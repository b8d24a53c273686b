"""One fault at a time, with real processes."""

import asyncio
import signal
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from redis import Redis

from lamapost_service.invitations.site import Newcomer, invite
from lamapost_service.notifications.webhooks.jobs import THREADS_AN_OWNER
from lamapost_workers.background.concurrency import POOL_SIZE, THREADS
from tests.clients import Client
from tests.end_to_end.cluster import Cluster, play_against_a_bot, scalar
from tests.processes import end
from tests.receivers import LOOPBACK, Receiver, hang
from tests.servers import Postgres, Smtp, accepts, eventually
from tests.world import World

_WATCHING = "SELECT count(*) FROM pg_stat_activity WHERE query LIKE 'LISTEN%'"


@pytest.fixture
def own_postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def make_cluster(make_host, postgres, redis):
    def make(*parts, **settings):
        host = make_host(database_url=postgres.new_database(), broker_url=redis.url, **settings)
        return Cluster(host, *parts)

    return make


def test_the_api_answers_503_while_the_database_is_away_and_then_recovers(make_host, own_postgres):
    host = make_host(database_url=own_postgres.new_database(), metrics_token="secret")
    host.serve()
    anna = host.player("anna")
    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(anna.get, "/events", wait=60)
        eventually(lambda: scalar(host, _WATCHING), about="the wait")
        own_postgres.stop()
        refused = anna.send("GET", "/me")
        assert (refused.status_code, refused.json()["code"]) == (503, "unavailable")
        assert int(refused.headers["Retry-After"]) > 0
        assert host.http.get("/readyz").status_code == 503
        assert host.http.get("/healthz").status_code == 200
        metrics = host.http.get("/metrics", headers={"Authorization": "Bearer secret"})
        assert "lamapost_database_up 0" in metrics.text
        own_postgres.start()
        # Another process commits, so only a watch that has come back can wake the waiter.
        other = make_host(**host.settings)
        other.serve()
        game = Client(other.http, anna.token).create("steady")
        assert waiting.result()["items"][0]["game"] == game
    assert host.http.get("/readyz").status_code == 200
    play_against_a_bot(anna)


def test_bots_and_mail_go_on_while_redis_is_away_and_workers_come_back_to_it(make_cluster, redis):
    cluster = make_cluster("web", "worker", "beat", rate_limits="on")
    anna = Client(cluster.http()).sign_up("anna")
    redis.stop()
    cut_off_at = time.time()
    play_against_a_bot(anna)
    Client(cluster.http()).sign_up("hide", email="hide@example.org")
    eventually(cluster.host.mails, about="the confirmation mail")
    swept = "SELECT value::text::float FROM facts WHERE name = 'swept_at'"
    eventually(lambda: scalar(cluster.host, swept) > cut_off_at + 1, about="a sweep with no beat")
    redis.start()
    with Redis.from_url(redis.url) as connection:
        eventually(lambda: connection.info("clients")["blocked_clients"], about="its return")
        back_at = time.time()
    eventually(lambda: scalar(cluster.host, swept) > back_at + 1, about="beat's return")
    play_against_a_bot(anna)


def test_rate_limits_are_shared_through_redis_and_hold_without_it(make_cluster, redis):
    cluster = make_cluster("web", "web", rate_limits="on")
    anna = Client(cluster.http()).sign_up("anna")

    def left():
        """What each of the two processes says is left."""
        return [int(anna.send("GET", "/me").headers["RateLimit-Remaining"]) for _ in range(2)]

    def shared():
        return [n - 2 for n in left()] == left()

    eventually(shared, about="counting together")
    redis.stop()
    # Each now counts alone: it sees its own request, and not the other's.
    eventually(lambda: [n - 1 for n in left()] == left(), about="counting apart")
    redis.start()
    eventually(shared, about="counting together again")


def test_every_part_exits_cleanly_on_sigterm_even_with_redis_away(make_cluster, redis):
    cluster = make_cluster("web", "worker", "beat", "worker")
    assert end(cluster.processes.pop(), signal.SIGTERM) == 0
    redis.stop()
    assert [end(each, signal.SIGTERM) for each in cluster.processes] == [0, 0, 0]


def test_sigterm_answers_waiters_and_finishes_a_request_in_hand(host):
    process = host.serve()
    anna = host.player("anna")
    head = f"HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {anna.token}\r\n"
    body = b'{"locale": "ca"}'
    silent, waiter, slow = (socket.create_connection(("127.0.0.1", host.port), 30) for _ in "123")
    with silent, waiter, slow:
        waiter.sendall(f"GET /api/v1/events?wait=60 {head}\r\n".encode())
        slow.sendall(f"PATCH /api/v1/me {head}Content-Length: {len(body)}\r\n\r\n".encode())
        anna.get("/me")
        process.terminate()
        assert waiter.recv(100).startswith(b"HTTP/1.1 200")
        assert silent.recv(100) == b""
        slow.sendall(body)
        assert slow.recv(100).startswith(b"HTTP/1.1 200")
        assert process.wait(60) == 0


class SlowSmtp(Smtp):
    """Keeps each mail at once, and says so only when it is let go."""

    def __init__(self):
        super().__init__()
        self.let_go = threading.Event()

    async def handle_DATA(self, *arguments):
        answer = await super().handle_DATA(*arguments)
        while not self.let_go.is_set():
            await asyncio.sleep(0.02)
        return answer


@pytest.mark.parametrize(("how", "copies"), [(signal.SIGTERM, 1), (signal.SIGKILL, 2)])
def test_a_mail_in_hand_is_finished_on_sigterm_and_repeated_after_a_kill(make_host, how, copies):
    with SlowSmtp() as smtp:
        host = make_host(smtp_url=smtp.url)
        process = host.serve()
        host.player("anna", email="anna@example.org")
        eventually(lambda: smtp.mails, about="the mail")
        process.send_signal(how)
        eventually(lambda: not accepts(host.port), about="the end of serving")
        smtp.let_go.set()
        assert process.wait(60) == (0 if how == signal.SIGTERM else -how)
        host.serve()
        eventually(lambda: not scalar(host, "SELECT count(*) FROM jobs"), about="the job's end")
    assert len(smtp.mails) == copies
    assert len({mail["Message-ID"] for mail in smtp.mails}) == 1


def test_more_hanging_mail_and_webhooks_than_the_pool_has_threads_hold_up_no_bot(make_host):
    with SlowSmtp() as smtp, Receiver(hang) as receiver:
        host = make_host(smtp_url=smtp.url, webhook_allow=LOOPBACK)
        with closing(World(host.settings["data_dir"], **host.settings)) as world:
            world.now = time.time()
            for number in range(POOL_SIZE // THREADS_AN_OWNER + 1):
                owner = world.player(f"p{number}")
                for _ in range(THREADS_AN_OWNER):
                    hook = owner.post("/webhooks", {"url": receiver.url})["id"]
                    owner.post(f"/webhooks/{hook}/test")
            guests = [f"guest{number}@example.org" for number in range(POOL_SIZE + 1)]
            invite(world.site, map(Newcomer, guests), False, world.now)
            anna = Client(host.http, world.player("anna").token)
        host.serve()

        def held():
            return len(smtp.mails), len(receiver.got)

        limits = THREADS["invitation_mail"], THREADS["webhook"]
        eventually(lambda: held() == limits, about="the wait of every such thread")
        game = anna.create("steady")
        eventually(lambda: anna.move(game))
        eventually(lambda: anna.view(game)["you"]["legal_actions"], about="the bot's answer")
        assert held() == limits
        smtp.let_go.set()
        eventually(lambda: len(smtp.mails) == len(guests), about="the rest of the mail")

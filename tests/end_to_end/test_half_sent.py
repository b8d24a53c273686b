"""What a real `serve` does with requests that are half-sent or malformed."""

import http.client
import json
import socket
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing

import psutil
import pytest

from tests.clients import PASSWORD
from tests.half_sent import CHUNKED, HALVES, MALFORMED, POST, allow_open_files, with_open_files
from tests.processes import Host
from tests.servers import eventually

pytestmark = pytest.mark.slow

SITE = b"GET /api/v1/site HTTP/1.1\r\nHost: x\r\n\r\n"
FILES = 256


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """With so few open files, a thousand clients are a flood."""
    with Host(tmp_path_factory.mktemp("site")) as host:
        host.command = with_open_files(FILES, host.command)
        host.process = host.serve()
        yield host
        assert "Traceback" not in host.log()


@pytest.fixture
def connect(site):
    allow_open_files()
    with ExitStack() as stack:

        def send(start):
            client = stack.enter_context(socket.create_connection(("127.0.0.1", site.port), 60))
            client.sendall(start)
            return client

        yield send


def answer(client):
    with closing(http.client.HTTPResponse(client)) as response:
        response.begin()
        return response.status, response.headers, response.read()


def chunks(body):
    pieces = [body[at : at + 4000] for at in range(0, len(body), 4000)]
    return b"".join(b"%x\r\n%s\r\n" % (len(piece), piece) for piece in [*pieces, b""])


def test_half_sent_requests_take_no_thread_and_displace_only_each_other(site, connect):
    anna = site.player("anna")
    game = anna.create("easy")
    eventually(lambda: anna.view(game)["you"]["legal_actions"], about="anna's turn")
    kept_alive = connect(SITE)
    assert answer(kept_alive)[0] == 200
    for half in [*HALVES.values()] * 200:
        connect(half)
    assert answer(connect(SITE))[0] == 200
    assert anna.move(game)
    assert psutil.Process(site.process.pid).num_threads() < 100
    kept_alive.sendall(SITE)
    assert answer(kept_alive)[0] == 200


def test_waiters_leave_open_files_for_a_move(site, connect):
    assert f"with a limit of {FILES} open files, only 144 clients may wait" in site.log()
    hide, ben = site.player("hide"), site.player("ben")
    wait = f"GET /api/v1/events?wait=60 HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {hide.token}"
    waiters = [connect(f"{wait}\r\n\r\n".encode()) for _ in range(145)]
    with ThreadPoolExecutor(len(waiters)) as threads:
        answers = as_completed([threads.submit(answer, each) for each in waiters])
        assert next(answers).result()[0] == 429
        ben.create(hide)
        assert {each.result()[0] for each in answers} == {200}


@pytest.mark.parametrize("sent", MALFORMED, ids=lambda sent: ascii(sent[-24:]))
def test_a_malformed_request_is_refused_and_nothing_after_it_is_read(connect, sent):
    client = connect(sent + SITE)
    status, _, body = answer(client)
    assert (status, json.loads(body)["code"]) == (400, "malformed_request")
    assert client.recv(1) == b""


@pytest.mark.parametrize("half", HALVES)
def test_a_request_that_ends_too_soon_is_refused(connect, half):
    client = connect(HALVES[half])
    client.shutdown(socket.SHUT_WR)
    assert answer(client)[0] == 400


def test_a_request_may_come_in_pieces_and_with_the_next_behind_it(connect):
    body = json.dumps({"name": "slow", "password": PASSWORD}).encode()
    client = connect(POST + b"Expect: 100-continue\r\nTransfer-Encoding: chunked\r\n\r\n")
    assert client.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
    for byte in chunks(body)[:-1]:
        client.sendall(bytes([byte]))
    client.sendall(b"\n" + SITE + b"GET /healthz HTTP/1.1\r\nConnection: close\r\n\r\n")
    with client.makefile("rb") as answers:
        statuses = [each[:3] for each in answers.read().split(b"HTTP/1.1 ")[1:]]
    assert statuses == [b"201", b"200", b"200"]


def test_the_rest_of_a_chunked_body_that_is_too_large_is_not_read_as_a_request(connect):
    client = connect(CHUNKED + chunks(b" " * 70_000 + SITE * 50))
    status, headers, _ = answer(client)
    assert (status, headers["Connection"]) == (413, "close")
    assert client.recv(1) == b""


def test_a_large_form_that_goes_unread_leaves_its_connection_usable(connect):
    form = b"POST /login HTTP/1.1\r\nHost: x\r\nContent-Type: application/x-www-form-urlencoded\r\n"
    client = connect(form + b"Transfer-Encoding: chunked\r\n\r\n" + chunks(b"a" * 200_000))
    assert answer(client)[0] == 413
    client.sendall(SITE)
    assert answer(client)[0] == 200


def test_a_body_that_is_too_large_does_not_cost_the_next_request(site):
    for size in (70_000, 2_000_000):
        refused = site.http.post("/api/v1/players", json={"name": "x" * size})
        assert (refused.status_code, refused.headers["Connection"]) == (413, "close")
        assert site.http.get("/api/v1/site").headers["Connection"] == "keep-alive"


def test_a_client_that_keeps_its_end_open_holds_up_no_other(site):
    with socket.create_connection(("127.0.0.1", site.port), 30) as lingering:
        lingering.sendall(b"GET /healthz HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n")
        while lingering.recv(1000):
            pass
        assert site.http.get("/healthz").is_success
        # Had the server given up on this client before answering, the first would bring a reset.
        lingering.sendall(b"a")
        assert site.http.get("/healthz").is_success
        lingering.sendall(b"b")

import json
import logging
import socket

import pytest

from lamapost_workers.process import logs
from tests.clients import PASSWORD

LINK_TOKEN = "k5xw4zlsmfwgs3tfmqqgk6dbnu"


@pytest.fixture(params=["text", "json"])
def logging_world(request, make_world, caplog, monkeypatch):
    world = make_world(log_format=request.param)
    caplog.set_level(logging.INFO, "lamapost_service")
    monkeypatch.setattr(caplog.handler, "formatter", logs.FORMATS[request.param])
    return world


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("Bearer lama_0123456789-abcdefghij_ABCDEFGHIJ0123456789a", "abcdefghij"),
        (f"GET /reset/{LINK_TOKEN}", LINK_TOKEN),
        (f"<llama+{LINK_TOKEN.upper()}@example.org> refused", LINK_TOKEN.upper()),
        ("GET /games/1?x=1&invite_code=sesame", "sesame"),
        ("cannot reach redis://:sesame@redis:6379/0", "sesame"),
        ("not in ('1', '2', 'llama')", "'2'"),
        ('{"hand":["1","llama"]}', "llama"),
        ("a row was refused\nDETAIL: sesame", "sesame"),
    ],
)
def test_an_error_is_logged_with_its_request_and_without_secrets(
    logging_world, caplog, text, secret
):
    def fail():
        raise ValueError(text)

    logging_world.app.add_url_rule("/api/fail", "fail", fail)
    answer = logging_world.http.get("/api/fail")
    assert answer.status_code == 500
    assert answer.headers["X-Request-Id"] in caplog.text.splitlines()[0]
    assert "ValueError" in caplog.text and "in fail" in caplog.text
    assert secret not in caplog.text


@pytest.mark.parametrize("log_format", logs.FORMATS)
def test_nobody_can_write_a_line_of_their_own(log_format):
    # Not through a logger: pytest would keep the raw text, which xdist cannot send.
    sent = "a\r\nERROR forged\u2028\x1b[2J\udcff"
    record = logging.LogRecord("any.library", logging.WARNING, "", 0, "from %s", (sent,), None)
    (line,) = logs.FORMATS[log_format].format(record).splitlines()
    assert line.isprintable() and "forged" in line


def test_a_running_server_logs_json_with_no_token(make_host):
    host = make_host(log_format="json")
    host.serve()
    anna = host.player("anna")
    answer = anna.send("GET", "/games/private-id?invite_code=sesame")
    host.http.get(f"/confirm/{LINK_TOKEN}")
    for broken in ("GET /reset/sesame x y\r\n\r\n", "GET / HTTP/1.1\r\nCookie sesame\r\n\r\n"):
        with socket.create_connection(("127.0.0.1", host.port)) as connection:
            connection.sendall(broken.encode())
            assert connection.recv(100).startswith(b"HTTP/1.1 400")
    for secret in (anna.token, PASSWORD, LINK_TOKEN, "sesame", "private-id"):
        assert secret not in host.log()
    lines = [json.loads(line) for line in host.log().splitlines() if line.startswith("{")]
    (line,) = (each for each in lines if each.get("request_id") == answer.headers["X-Request-Id"])
    assert (line["route"], line["status"]) == ("/api/v1/games/<id>", answer.status_code)
    assert sum(each["logger"] == "gunicorn" for each in lines) == 2

"""Malformed requests as any WSGI server might hand them over, to each kind of route."""

from io import BytesIO

import pytest
from gunicorn.http.errors import InvalidChunkSize
from werkzeug import Response
from werkzeug.test import create_environ

FORM, MULTIPART = "application/x-www-form-urlencoded", "multipart/form-data"
FORM_ROUTES = ("/login", "/sign-up", "/oauth/token", "/oauth/device", "/oauth/revoke")
ROUTES = (*FORM_ROUTES, "/api/v1/players", "/oauth/register")
REFUSALS = {
    400: ("malformed_request", "The request could not be read."),
    413: ("too_large", "The request is over 64 KiB."),
}


class BrokenChunks:
    def read(self, size):
        raise InvalidChunkSize(b"zz")


def send(world, path, changes, body=b"", method="POST"):
    environ = create_environ(path, method=method, data=body, content_type=FORM)
    environ |= {"wsgi.input_terminated": True, **changes}
    return Response.from_app(world.app, environ, buffered=True)


def assert_refused(answer, path, status=400):
    """The API gives a code, OAuth a code of its own and the reason, and a page the reason."""
    code, reason = REFUSALS[status]
    assert answer.status_code == status, path
    if path.startswith("/api/"):
        assert answer.json["code"] == code
    elif path.startswith("/oauth/"):
        error = "invalid_client_metadata" if path == "/oauth/register" else "invalid_request"
        assert answer.json == {"error": error, "error_description": reason}
    else:
        assert f"<p>{reason}</p>" in answer.get_data(as_text=True)


@pytest.fixture
def untouched(world):
    """The world, which the test must leave as it was."""
    before = world.dump()
    yield world
    assert world.dump() == before


def chunked(stream):
    return {"HTTP_TRANSFER_ENCODING": "chunked", "CONTENT_LENGTH": "", "wsgi.input": stream}


def test_a_bad_host_or_query_is_refused(untouched):
    hosts = ("a..b", "a b", "[", "x:y", "\xff", "x" * 300, "a@b")
    for changes in [{"QUERY_STRING": "a=\xff"}, *({"HTTP_HOST": host} for host in hosts)]:
        for path in (*ROUTES, "/", "/nothing", "/healthz", "/docs/", "/manifest.webmanifest"):
            answer = send(untouched, path, changes, method="GET")
            assert answer.status_code == 400, (path, changes)
            assert answer.json["code"] == "malformed_request"


@pytest.mark.parametrize("name", ["lamapost_web", "[::1]:8000", "example.org."])
def test_an_unusual_host_is_served(world, name):
    assert send(world, "/login", {"HTTP_HOST": name}, method="GET").status_code == 200


def test_a_body_that_is_cut_off_broken_or_too_large_changes_nothing(world):
    whole = b'{"name": "anna", "password": "a long password"}'
    before = world.dump()
    for path in ROUTES:
        assert_refused(send(world, path, {"CONTENT_LENGTH": "99"}, whole), path)
        assert_refused(send(world, path, chunked(BrokenChunks())), path)
        assert_refused(send(world, path, chunked(BytesIO(whole + b" " * 70_000))), path, 413)
    assert world.dump() == before
    assert send(world, "/api/v1/players", chunked(BytesIO(whole))).status_code == 201


def test_a_broken_form_is_refused_as_such(untouched):
    for kind, body in [
        (FORM, b"a=\xff"),
        (MULTIPART, b"no boundary"),
        (f"{MULTIPART}; boundary=b", b"--b\r\nContent-Disp"),
        (f"{MULTIPART}; boundary=b", b"--b\r\nA: b\r\n\r\nx\r\n--b--"),
    ]:
        for path in FORM_ROUTES:
            assert_refused(send(untouched, path, {"CONTENT_TYPE": kind}, body), path)


def test_credentials_that_are_not_ascii_are_refused(untouched):
    path = "/oauth/token"
    assert_refused(send(untouched, path, {"HTTP_AUTHORIZATION": "Basic \xff"}), path)

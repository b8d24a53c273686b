"""Every address here but 127.0.0.1 is only judged: the `network` fixture connects to no other."""

import ssl
import threading

import pytest
import trustme

from lamapost_service.notifications.webhooks import sending, targets
from tests.receivers import Receiver, hang

PUBLIC, PUBLIC_V6 = "93.184.215.14", "2606:2800:21f::1"
NOT_PUBLIC = [
    "127.0.0.2", "0.0.0.0", "10.0.0.1", "172.16.0.1", "192.168.1.1", "169.254.0.1", "100.64.0.1",
    "192.0.0.8", "198.18.0.1", "224.0.0.1", "255.255.255.255", "::1", "::", "fe80::1", "fc00::1",
    "fec0::1", "ff0e::1", "::ffff:10.0.0.1", "::10.0.0.1", "64:ff9b::10.0.0.1", "2002:a00:1::",
    "2001::a00:1", "2001:db8::1",
]  # fmt: skip


def refusal(player, url):
    return player.post("/webhooks", {"url": url}, 422)["errors"]["url"][0]


def try_once(world, player, url):
    hook = "/webhooks/" + player.post("/webhooks", {"url": url}, 201)["id"]
    player.post(f"{hook}/test")
    world.work()
    return player.get(f"{hook}/deliveries")["items"][0]


def test_address_that_is_not_public_is_refused_bare_or_behind_a_name(anna, network):
    for address in NOT_PUBLIC:
        network.names["mixed.example.org"] = [PUBLIC, address]
        for host in (f"[{address}]" if ":" in address else address, "mixed.example.org"):
            assert "not on the public internet" in refusal(anna, f"https://{host}/"), address
    assert (anna.get("/webhooks")["items"], network.dialled) == ([], [])


def test_loopback_is_refused_in_any_spelling_unless_it_is_allowed(make_world, network):
    anna = make_world().player("anna")
    network.names["localhost"] = ["127.0.0.1"]
    for host in (
        "127.0.0.1", "127.1", "2130706433", "0x7f.0.0.1", "0177.0.0.1", "１２７。０。０。１",
        "[::ffff:7f00:1]", "127.0.0.1.", "LOCALHOST", "localhost.", "app.localhost", "intranet",
        "printer.local", "db.internal",
    ):  # fmt: skip
        assert "not on the public internet" in refusal(anna, f"https://{host}/"), host
    assert "https://" in refusal(anna, "http://127.0.0.1/")


def test_plain_http_is_only_for_allowed_networks(anna, network):
    network.names["example.org"] = [PUBLIC, PUBLIC_V6]
    assert "https://" in refusal(anna, "http://example.org/")
    assert "https://" in refusal(anna, "http://unknown.example.org/")
    anna.post("/webhooks", {"url": " HTTPS://Example.org/hook "}, 201)


def test_url_that_is_malformed_is_refused(anna):
    for url in (
        "", "example.org/hook", "ftp://example.org:21/", "file:///hook", "https://", "https://[::1",
        "https://example.org:0/", "https://example.org:99999/", "https://exa mple.org/",
        "https://a..b/", f"https://{'a' * 64}.org/", "https://example.org/\r\nHost: x",
        "https://example.org\\.127.0.0.1/", "https://[fe80::1%25lo]/", "https://%31.example.org/",
        "https://anna:secret@example.org/", "https://example.org/" + "a" * 2000,
    ):  # fmt: skip
        assert "public internet" not in refusal(anna, url), url


def test_name_that_turns_private_is_refused_when_sending(world, anna, network):
    answers = iter([[PUBLIC], ["10.0.0.1"]])
    network.names["example.org"] = lambda: next(answers)
    assert "not on the public internet" in try_once(world, anna, "https://example.org/")["error"]
    assert network.dialled == []


def test_connection_goes_to_the_very_address_that_was_checked(world, anna, network, receiver):
    answers = iter([["127.0.0.1"], ["127.0.0.1"], ["10.0.0.1"]])
    network.names["xn--bcher-kva.example.org"] = lambda: next(answers)
    try_once(world, anna, f"http://bücher.example.org:{receiver.server_port}/a b/é?k=%2F#part")
    [(path, headers, _)] = receiver.got
    assert network.dialled == ["127.0.0.1"]
    assert path == "/a%20b/%C3%A9?k=%2F"
    assert headers["Host"] == f"xn--bcher-kva.example.org:{receiver.server_port}"


def test_name_that_does_not_resolve_is_reported_and_retried(world, anna):
    delivery = try_once(world, anna, "https://soon.example.org/")
    assert delivery["error"] == "The name soon.example.org does not resolve."
    assert delivery["status"] == "pending"


def test_resolver_that_hangs_is_given_up_on(world, anna, network, monkeypatch):
    monkeypatch.setattr(targets, "LOOKUP_SECONDS", 0.05)
    over = threading.Event()
    network.names["slow.example.org"] = lambda: over.wait() and []
    assert "does not resolve" in try_once(world, anna, "https://slow.example.org/")["error"]
    over.set()


def test_certificate_must_be_for_the_name(world, anna, network, monkeypatch):
    authority = trustme.CA()
    served, trusting = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), sending._tls.__wrapped__()
    authority.issue_cert("right.example.org").configure_cert(served)
    network.names |= {
        "right.example.org": [PUBLIC, "127.0.0.1"],
        "wrong.example.org": ["127.0.0.1"],
    }
    with Receiver(tls=served) as secure:
        right, wrong = (f"https://{name}:{secure.server_port}/" for name in network.names)
        assert "certificate" in try_once(world, anna, right)["error"]
        authority.configure_trust(trusting)
        monkeypatch.setattr(sending, "_tls", lambda: trusting)
        assert "certificate" in try_once(world, anna, wrong)["error"]
        assert try_once(world, anna, right)["status"] == "delivered"
        assert len(secure.got) == 1


def test_redirect_is_not_followed(world, anna, receiver):
    def redirect(handler):
        handler.send_response(307)
        handler.send_header("Location", receiver.url)
        handler.end_headers()

    with Receiver(redirect) as first:
        assert "Redirects are not followed" in try_once(world, anna, first.url)["error"]
    assert receiver.got == []


def test_proxy_in_the_environment_is_not_used(world, anna, receiver, monkeypatch):
    with Receiver() as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.setenv("no_proxy", "")
        try_once(world, anna, receiver.url)
    assert (len(receiver.got), proxy.got) == (1, [])


def without_end(start, piece, pause=0):
    def answer(handler):
        handler.wfile.write(start)
        while not handler.server.closing.wait(pause):
            handler.wfile.write(piece)

    return answer


@pytest.mark.parametrize(
    "answer",
    [
        hang,
        without_end(b"HTTP/1.1 200 OK\r\nX-Slow: ", b"a", 0.02),
        without_end(b"", b"HTTP/1.1 100 Continue\r\n\r\n", 0.02),
    ],
    ids=["silent", "dripping", "continuing"],
)
def test_whole_try_is_capped_in_time(world, anna, receiver, monkeypatch, answer):
    monkeypatch.setattr(sending, "TRY_SECONDS", 0.5)
    receiver.answer = answer
    assert "no answer within" in try_once(world, anna, receiver.url)["error"]


def test_body_of_a_reply_is_not_read(world, anna, receiver):
    receiver.answer = without_end(b"HTTP/1.1 200 OK\r\n\r\n", b"a" * 65536)
    assert try_once(world, anna, receiver.url)["status"] == "delivered"


@pytest.mark.parametrize("start", [b"HTTP/1.1 200 OK\r\n", b"private words\r\n"])
def test_endless_headers_or_another_protocol_fail_unquoted(world, anna, receiver, start):
    receiver.answer = without_end(start, b"X-More: private words\r\n")
    error = try_once(world, anna, receiver.url)["error"]
    assert error == "The answer was not HTTP, or its headers were too large."


def test_a_public_address_is_public_through_nat64_too(anna, network):
    network.names["example.org"] = [f"64:ff9b::{PUBLIC}"]
    assert anna.post("/webhooks", {"url": "https://example.org/"}, 201)["active"]

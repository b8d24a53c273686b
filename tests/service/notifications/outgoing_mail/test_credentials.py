"""Signing in to an SMTP server with a password or a token."""

from pathlib import Path

import pytest

from lamapost_service.config.settings import Settings
from lamapost_service.notifications.outgoing_mail import credentials, delivery
from tests.servers import eventually
from tests.smtp_servers import Guarded

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data")


def send(url, token_command=None):
    settings = Settings(Path(), "", "", smtp_url=url, mail_token_command=token_command)
    delivery.deliver(settings, "a@example.org", "b@example.org", b"Subject: Hello\r\n\r\n")


@pytest.mark.parametrize("mechanism", ["PLAIN", "LOGIN"])
def test_a_password_need_not_be_ascii(mechanism):
    with Guarded("contrasenyà鍵", [mechanism]) as server:
        send(server.url_for("núria:contrasenyà%E9%8D%B5"))
    assert (server.sign_ins, len(server.mails)) == ([(mechanism, "núria")], 1)


@pytest.mark.parametrize("token", ["ya29.a-b_c", "Ew!*$" + "x" * 600])
def test_a_token_of_any_length_signs_in(token):
    with Guarded(token, ["PLAIN", "XOAUTH2"]) as server:
        send(server.url_for("me%40example.org"), f"echo '{token}'")
    assert (server.sign_ins, len(server.mails)) == ([("XOAUTH2", "me@example.org")], 1)


def test_a_server_without_xoauth2_is_given_the_password_and_never_the_token():
    with Guarded("password") as server:
        send(server.url_for("me:password"), "echo token")
        with pytest.raises(delivery.ServerTrouble, match="does not offer XOAUTH2"):
            send(server.url_for("me"), "echo token")
    assert (server.sign_ins, len(server.mails)) == ([("PLAIN", "me")], 1)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("echo SECRET", "535 5.7.8 Not accepted"),
        ("echo SECRET; echo SECRET >&2; exit 3", "COMMAND exited with status 3"),
        ("/no/such/program SECRET", "COMMAND names a program that was not found"),
        ("true SECRET", "COMMAND printed nothing"),
        ("""echo '{"access_token":"SECRET"}'""", "must print the access token alone"),
        ("echo Refreshing; echo SECRET", "must print the access token alone"),
    ],
)
def test_a_failure_names_its_cause_and_never_the_token(command, cause, capfd):
    server = Guarded("another", ["XOAUTH2"])
    with server, pytest.raises(delivery.ServerTrouble, match=cause) as raised:
        send(server.url_for("me"), command)
    assert "SECRET" not in f"{raised.value} {raised.value.__cause__} {capfd.readouterr()}"


def test_a_command_that_hangs_is_ended_with_its_children(monkeypatch, tmp_path):
    def ended():
        try:
            return ") Z " in Path(f"/proc/{int(child.read_text())}/stat").read_text()
        except OSError:
            return True

    monkeypatch.setattr(credentials, "TOKEN_SECONDS", 0.5)
    child = tmp_path / "child"
    with pytest.raises(credentials.NoToken, match=r"did not finish in 0\.5 seconds"):
        credentials.for_server("smtp://me@host", f"sleep 99 & echo $! > {child}; wait", bool)
    assert child.exists()
    eventually(ended, about="the end of the command's child")

"""`lamapost setup` against an SMTP server and Dovecot on loopback, with TLS."""

import re
import ssl
from functools import partial

import pytest
import trustme

from tests.dovecot import USER, Dovecot, Provider
from tests.servers import Smtp, free_port
from tests.workers.setup.test_questions import CLUB, setup

AWKWARD = "p$HOME%41'\"#@/?\\é"
AUTHORITY = trustme.CA()
CERTIFICATE = AUTHORITY.issue_cert("127.0.0.1")


@pytest.fixture(scope="module")
def dovecot():
    with Dovecot(CERTIFICATE, AWKWARD) as server:
        yield server


@pytest.fixture
def trusted(monkeypatch):
    """A server's context, whose authority is trusted."""
    CERTIFICATE.configure_cert(context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER))
    with AUTHORITY.cert_pem.tempfile() as file:
        monkeypatch.setenv("SSL_CERT_FILE", file)
        yield context


def test_each_wrong_answer_gets_its_cause_and_another_try(quick_host, dovecot, trusted):
    with Provider(dovecot, AWKWARD, tls_context=trusted) as smtp:
        out, back = f"127.0.0.1:{smtp.port}", f"127.0.0.1:{dovecot.port}"
        answers = [USER, "", f"127.0.0.1:{free_port()}", back, "", "not the password"]
        answers += ["", "", "", "", "", AWKWARD]
        answers += ["", "", out, "", "", ""]
        done = setup(quick_host, *CLUB, answers=answers)
        password, server = done.stderr.splitlines()
        assert re.match(f"The mailbox at {back} cannot be read: .AUTH.* app password", password)
        assert re.match("No mail can be sent through .* Check the host and the port", server)
        assert done.returncode == 0 and "It arrived" in done.stdout

        # Every command now finds the settings, with the password as it was typed.
        done = quick_host.call("mail", "test", "anna@example.org")
        assert "reached the mailbox" in done.stdout, done.stderr
        assert smtp.mails[0]["From"].addresses[0].display_name == "Club (lamapost)"


def test_a_server_of_the_other_kind_is_named_as_the_cause(quick_host, dovecot):
    with Smtp() as smtp:
        for port in (smtp.port, dovecot.port):
            flags = ["--mailbox", USER, "--password", AWKWARD]
            flags += ["--smtp", f"smtp://127.0.0.1:{port}", "--imap", f"imap://127.0.0.1:{port}"]
            assert "swapped?" in setup(quick_host, *CLUB, *flags).stderr


def test_a_mailbox_that_replies_would_not_reach_is_not_saved(quick_host, dovecot, trusted):
    with Smtp(auth_require_tls=False, auth_callback=lambda *_: True) as nowhere:
        flags = ["--mailbox", USER, "--password", AWKWARD, "--wait", 0]
        flags += ["--smtp", nowhere.url, "--imap", f"imaps://127.0.0.1:{dovecot.tls_port}"]
        done = setup(quick_host, *CLUB, *flags)
    assert done.returncode == 1 and len(nowhere.mails) == 1
    assert "plus addressing" in done.stderr and "nothing was saved" in done.stderr
    assert [file.name for file in (quick_host.folder / "data").iterdir()] == ["secret_key"]


def test_a_test_mail_in_the_spam_folder_counts_since_replies_are_read_there(
    quick_host, dovecot, monkeypatch
):
    with dovecot.client() as client:
        client.create_folder("Junk")
    monkeypatch.setattr(dovecot, "put", partial(dovecot.put, folder="Junk"))
    with Provider(dovecot, AWKWARD) as smtp:
        flags = ["--mailbox", USER, "--password", AWKWARD, "--wait", 0]
        flags += ["--smtp", smtp.url, "--imap", f"imap://127.0.0.1:{dovecot.port}"]
        done = setup(quick_host, *CLUB, *flags)
    assert done.returncode == 0, done.stderr

"""`lamapost mail`, as an operator runs it."""

import time

import pytest

from tests.dovecot import USER, Dovecot, Provider
from tests.servers import free_port
from tests.service.incoming_mail.post import moves_of, reply_to
from tests.smtp_servers import NoPlus
from tests.workers.running import lamapost


@pytest.fixture(scope="module")
def dovecot():
    with Dovecot() as server:
        yield server


def test_show_prints_the_newest_mail(quick_host):
    assert "no mail" in quick_host.call("mail", "show").stdout
    for name in ("anna", "hide"):
        assert quick_host.call("mail", "test", f"{name}@example.org").returncode == 0
    assert quick_host.call("mail", "show").stdout.startswith("To: hide@example.org\n")
    older = quick_host.call("mail", "show", "--to", "Anna@example.org").stdout
    assert "anna@example.org" in older and "mail goes out" in older


def test_receive_plays_a_reply_that_is_piped_in_behind_its_envelope(make_world):
    world = make_world()
    world.now = time.time()
    anna = world.player("anna", mail=True)
    game = world.game(anna, "easy")
    (mail,) = world.mails("turn")
    turn, envelope = anna.view(game)["turn"], b"From anna@example.org Mon Jan  4 12:00:00 2027\n"
    lamapost(world, "mail", "receive", stdin=envelope + reply_to(mail, "quit"))
    assert moves_of(anna, game) == [turn]


def test_receive_exits_0_for_rubbish_and_75_while_the_database_is_away(quick_host):
    quick_host.call("migrate")
    assert quick_host.call("mail", "receive", stdin=b"\xff" * 11_000_000).returncode == 0
    away = f"postgresql://lamapost@127.0.0.1:{free_port()}/lamapost"
    done = quick_host.call("mail", "receive", stdin=b"draw", database_url=away)
    assert (done.returncode, done.stderr.count("\n")) == (75, 1)


def test_test_sends_one_mail_and_sees_another_come_back(quick_host, dovecot):
    with Provider(dovecot) as provider:
        settings = {"smtp_url": provider.url, "imap_url": dovecot.url(), "mail_from": USER}
        done = quick_host.call("mail", "test", "anna@example.org", **settings)
    assert done.returncode == 0 and "reached the mailbox" in done.stdout
    assert [mail["To"] for mail in provider.mails] == ["anna@example.org"]


def test_test_sends_as_real_mail_does_and_says_when_the_plain_sender_was_needed(quick_host):
    with NoPlus(RCPT="553 5.7.1 <{}>: Sender address rejected") as server:
        done = quick_host.call("mail", "test", "anna@example.org", smtp_url=server.url)
    assert done.returncode == 0 and "refuses a sender with a +" in done.stdout
    assert server.taken == [("lamapost@localhost", "anna@example.org")]


@pytest.mark.parametrize(
    "fault", ["Check the host and the port", "app password", "with a +", "exited with status 3"]
)
def test_test_explains_a_failure_in_one_line(quick_host, dovecot, smtp, fault):
    settings = {"smtp_url": smtp.url, "imap_url": dovecot.url()} | {
        "Check the host and the port": {"smtp_url": f"smtp://127.0.0.1:{free_port()}"},
        "app password": {"imap_url": dovecot.url(password="wröng")},
        "exited with status 3": {
            "imap_url": dovecot.url(password=""),
            "mail_token_command": "exit 3",
        },
    }.get(fault, {})
    done = quick_host.call("mail", "test", "anna@example.org", "--wait", 0, **settings)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert fault in done.stderr

"""Polling a real IMAP server."""

import logging
import ssl
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa
import trustme

from lamapost_service.common.times import DAY, HOUR
from lamapost_service.games.clocks import uptime
from lamapost_service.maintenance import statistics
from lamapost_service.notifications.outgoing_mail import health
from lamapost_workers.mail import inbox
from tests.dovecot import Dovecot
from tests.service.incoming_mail.post import reply_to
from tests.service.incoming_mail.test_providers import with_photos

AUTHORITY = trustme.CA()
PRIVATE = b"From: aunt@example.org\r\nTo: family@example.net\r\nSubject: Lunch\r\n\r\ndraw\r\n"


@pytest.fixture
def dovecot():
    with Dovecot(AUTHORITY.issue_cert("127.0.0.1")) as server:
        yield server


class Family:
    def __init__(self, make_world, url, **settings):
        self.world = make_world(imap_url=url, **settings)
        self.anna = self.world.player("anna", mail=True)
        self.game = self.world.game(self.anna, "easy", turn_seconds=HOUR, bank_seconds=0)
        (self.mail,) = self.world.mails("turn")

    def poll(self):
        """Gives all that has been said at the table."""
        inbox.poll(self.world.site)
        return [event["text"] for event in self.anna.events(self.game, "message")]


@pytest.fixture
def family(make_world, dovecot):
    return Family(make_world, dovecot.url())


def test_replies_are_found_by_uid_and_the_mailbox_is_left_as_it_was(family, dovecot):
    assert family.poll() == []
    dovecot.put(PRIVATE)
    dovecot.put(reply_to(family.mail, "say already read"), [b"\\Seen"])
    assert family.poll() == ["already read"]
    dovecot.put(reply_to(family.mail, "say unread"))
    assert family.poll() == family.poll() == ["already read", "unread"]
    assert dovecot.flags() == [set(), {b"\\Seen"}, set()]


def test_the_spam_folder_is_read_too_and_a_reply_moved_from_it_acts_once(family, dovecot):
    with dovecot.client() as client:
        client.create_folder("Junk")
    dovecot.put(reply_to(family.mail, "say inbox"))
    dovecot.put(misfiled := reply_to(family.mail, "say spam"), folder="Junk")
    assert family.poll() == ["inbox", "spam"]
    dovecot.put(misfiled)
    dovecot.put(reply_to(family.mail, "say more"), folder="Junk")
    assert family.poll() == ["inbox", "spam", "more"]


@pytest.mark.slow
def test_a_reply_with_photos_is_fetched_in_pieces(family, dovecot):
    dovecot.put(with_photos(family.mail, "say look"))
    assert family.poll() == ["look"]


def test_a_mailbox_that_cannot_be_read_shows_to_the_operator(make_world, dovecot):
    world = make_world(imap_url=f"{dovecot.url()}/Games")
    poller = inbox.Poller(world.site)
    with pytest.raises(inbox.IMAP4.error):
        poller.step()
    assert health.overall(world.site, world.now).back is None
    assert "Games" in health.overall(world.site, world.now + HOUR).back.said
    with dovecot.client() as client:
        client.create_folder("Games")
    poller.step()
    assert health.overall(world.site, world.now + HOUR).back is None


def test_two_pollers_at_once_take_each_message_once(family, dovecot):
    for number in range(4):
        dovecot.put(reply_to(family.mail, f"say number {number}"))
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(inbox.poll, [family.world.site] * 2))
    assert family.poll() == [f"number {number}" for number in range(4)]


def test_a_folder_that_was_made_anew_is_read_again_and_nothing_acts_twice(make_world, dovecot):
    family = Family(make_world, f"{dovecot.url()}/Games")
    old, new = (reply_to(family.mail, f"say {word}") for word in ("old", "new"))
    for contents in ([PRIVATE, PRIVATE, old], [old, new]):
        with dovecot.client() as client:
            if client.folder_exists("Games"):
                client.delete_folder("Games")
            client.create_folder("Games")
        for raw in contents:
            dovecot.put(raw, folder="Games")
        said = family.poll()
    assert said == ["old", "new"]


def test_a_message_waits_while_the_database_is_away(family, dovecot, monkeypatch):
    def away(*_):
        raise sa.exc.OperationalError("", None, OSError())

    dovecot.put(reply_to(family.mail, "say hello"))
    with monkeypatch.context() as broken, pytest.raises(sa.exc.OperationalError):
        broken.setattr(inbox, "receive", away)
        family.poll()
    assert not uptime.mailbox_read_since(family.world.site, family.world.now)
    assert family.poll() == ["hello"]


def test_a_message_that_always_fails_holds_up_no_other(family, dovecot, monkeypatch):
    receive = inbox.receive
    monkeypatch.setattr(inbox, "receive", lambda *a: 1 / 0 if a[1] == PRIVATE else receive(*a))
    dovecot.put(PRIVATE)
    dovecot.put(reply_to(family.mail, "say hello"))
    assert family.poll() == ["hello"]


def unfetched(family):
    return statistics.read(family.world.site, family.world.now).unfetched_messages


@pytest.mark.slow
@pytest.mark.parametrize("hangs_up", [True, False])
def test_a_message_that_cannot_be_fetched_holds_up_no_other_and_is_not_lost(make_world, hangs_up):
    with Dovecot(hangs_up=hangs_up) as dovecot:
        family = Family(make_world, dovecot.url())
        for word in ("first", "second"):
            dovecot.put(reply_to(family.mail, f"say {word}"))
        (broken := dovecot.file_with(b"say first")).chmod(0)
        assert family.poll() == family.poll() == ["second"]
        assert uptime.mailbox_read_since(family.world.site, family.world.now)
        assert unfetched(family) == 1
        next(broken.parent.parent.glob(f"*/{broken.name}*")).chmod(0o600)
        assert family.poll() == ["second", "first"]
        assert unfetched(family) == 0


def test_a_message_that_can_never_be_fetched_is_given_up_after_a_day(family, dovecot, caplog):
    dovecot.put(PRIVATE)
    dovecot.file_with(b"Lunch").chmod(0)
    family.poll()
    family.world.now += DAY
    family.poll()
    assert unfetched(family) == 0 and "is given up" in caplog.text


@pytest.mark.slow
def test_a_password_need_not_be_ascii(make_world):
    with Dovecot(password="contrasenyà鍵") as dovecot:
        family = Family(make_world, dovecot.url(password="contrasenyà%E9%8D%B5"))
        dovecot.put(reply_to(family.mail, "say hello"))
        assert family.poll() == ["hello"]


@pytest.mark.slow
def test_a_token_signs_in_and_is_never_logged(make_world, tmp_path, caplog):
    with Dovecot(password="right-token", mechanisms="plain xoauth2") as dovecot:
        url = dovecot.url(password="")
        family = Family(make_world, url, mail_token_command=f"cat {tmp_path}/token")
        dovecot.put(reply_to(family.mail, "say hello"))
        caplog.set_level(logging.DEBUG)
        (tmp_path / "token").write_text("stale-token\n")
        with pytest.raises(inbox.SignInRefused, match="Authentication failed"):
            family.poll()
        (tmp_path / "token").write_text("right-token\n")
        assert family.poll() == ["hello"]
    assert not [each for each in caplog.records if each.name.startswith("imapclient")]
    assert "-token" not in caplog.text


def test_a_refused_sign_in_is_tried_less_and_less_often(make_world, dovecot, monkeypatch):
    poller = inbox.Poller(make_world(imap_url=dovecot.url(password="wrong")).site)
    tries = []
    for second in range(20):
        monkeypatch.setattr(inbox, "monotonic", lambda second=second: second)
        try:
            poller.step()
        except inbox.SignInRefused:
            tries.append(second)
    assert tries == [0, 2, 6, 14]


def test_a_reply_that_waits_in_the_mailbox_is_read_before_the_stand_in_acts(family, dovecot):
    dovecot.put(reply_to(family.mail, "quit"))
    family.world.wait(HOUR + 30)
    family.poll()
    family.world.wait(30)
    mine = [e["action"] for e in family.anna.events(family.game, "action")]
    assert next(action["by"] for action in mine if action["seat"] == 0) == "player"


@pytest.mark.parametrize("scheme", ["imaps", "imap+starttls"])
def test_tls_verifies_the_server(make_world, dovecot, scheme, tmp_path, monkeypatch):
    family = Family(make_world, dovecot.url(scheme))
    dovecot.put(reply_to(family.mail, "say hello"))
    with pytest.raises(ssl.SSLCertVerificationError):
        family.poll()
    AUTHORITY.cert_pem.write_to_path(tmp_path / "roots")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "roots"))
    assert family.poll() == ["hello"]

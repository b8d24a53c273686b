import smtplib
import socket
from types import SimpleNamespace

import pytest

from lamapost_service.incoming_mail.reading import MAX_BYTES
from lamapost_service.incoming_mail.reading.trimming import LARGEST_MAIL
from lamapost_workers.mail import smtp_listener
from tests.service.incoming_mail.post import reply_to
from tests.service.incoming_mail.test_providers import with_photos


@pytest.fixture
def desk(world, anna):
    game = world.game(anna, "easy")
    (mail,), listener = world.mails("turn"), socket.create_server(("127.0.0.1", 0))
    with (
        smtp_listener.listening(world.site, listener),
        smtplib.SMTP(*listener.getsockname(), "localhost") as client,
    ):

        def send(sender=anna.email, to=mail["Reply-To"], more=b""):
            raw = reply_to(mail, "say hello", To="hidden@example.org").replace(b"\n", b"\r\n")
            client.sendmail(sender, [str(to)], raw + more)
            return len(anna.events(game, "message"))

        yield SimpleNamespace(send=send, client=client)


def test_a_message_has_acted_by_the_time_it_is_accepted_however_long_its_lines(desk):
    assert desk.send(more=b"x" * 100_000) == 1


def test_a_message_with_no_envelope_sender_is_automatic(desk):
    assert desk.send(sender="") == 0


@pytest.mark.parametrize("to", ["someone@localhost", "lamapost+abc@example.com"])
def test_mail_for_anyone_else_is_refused(desk, to):
    with pytest.raises(smtplib.SMTPRecipientsRefused, match="550"):
        desk.send(to=to)


@pytest.mark.slow
def test_a_reply_with_photos_is_taken(world, anna, desk):
    (mail,) = world.mails("turn")
    desk.client.sendmail(anna.email, [str(mail["Reply-To"])], with_photos(mail, "say look"))
    assert desk.send() == 2


def test_an_oversized_message_is_refused(desk):
    with pytest.raises(smtplib.SMTPResponseException, match="552"):
        desk.send(more=b"x" * LARGEST_MAIL)
    assert desk.send() == 1


@pytest.mark.parametrize(
    "raw",
    [b"", b".\r\n", b".a\r\n..\r\n\r\n.\r\nb.\r\n", b"a\r\n" * (MAX_BYTES // 3)],
    ids=["empty", "a dot", "dots", "the most lines"],
)
def test_a_message_arrives_as_it_was_written_in_whatever_pieces(desk, monkeypatch, raw):
    taken, client = [], desk.client
    monkeypatch.setattr(smtp_listener, "receive", lambda site, raw, *_: taken.append(raw))
    sent = (b"\r\n" + raw).replace(b"\n.", b"\n..")[2:] + b".\r\nNOOP\r\n"
    client.helo()
    client.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    for cut in range(-11, -5):
        client.mail("anna@example.org")
        client.rcpt("lamapost@localhost")
        assert client.docmd("DATA")[0] == 354
        client.send(sent[:cut])
        client.send(sent[cut:])
        assert [client.getreply()[0], client.getreply()[0]] == [250, 250]
        assert taken.pop() == raw and not taken


def test_a_dot_between_bare_line_feeds_does_not_end_a_message(desk):
    desk.client.helo()
    desk.client.mail("anna@example.org")
    assert desk.client.docmd("DATA")[0] == 503
    desk.client.rcpt("lamapost@localhost")
    assert desk.client.docmd("DATA")[0] == 354
    desk.client.send(b"a\n.\nQUIT\r\n.\r\n")
    assert [desk.client.getreply()[0], desk.client.noop()[0]] == [250, 250]


def test_when_too_much_is_arriving_the_largest_is_put_off_and_a_reply_gets_in(desk, monkeypatch):
    monkeypatch.setattr(smtp_listener, "MOST_HELD_BYTES", 20_000)
    with smtplib.SMTP(*desk.client.sock.getpeername(), "localhost") as slow:
        slow.helo()
        slow.mail("anna@example.org")
        slow.rcpt("lamapost@localhost")
        assert slow.docmd("DATA")[0] == 354
        slow.send(b"x" * 19_990)
        assert desk.send() == 1
        slow.send(b"\r\n.\r\n")
        assert slow.getreply()[0] == 452
        assert slow.sendmail("anna@example.org", ["lamapost@localhost"], b"x" * 19_000) == {}


def test_a_fault_of_ours_asks_the_sender_to_try_again(desk, monkeypatch):
    monkeypatch.setattr(smtp_listener, "receive", lambda *_: 1 / 0)
    with pytest.raises(smtplib.SMTPDataError, match="451"):
        desk.send()

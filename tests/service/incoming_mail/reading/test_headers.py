import pytest

from lamapost_service.incoming_mail.reading import read
from tests.service.incoming_mail.reading.mails import mail


@pytest.mark.parametrize(
    ("field", "sender"),
    [
        ("Anna <Anna@Example.org>", "anna@example.org"),
        ("anna@example.org (Anna (at home), hide@example.org)", "anna@example.org"),
        ('"Puig, Anna"\n <anna@example.org>', "anna@example.org"),
        ("Puig, Anna <anna@example.org>", "anna@example.org"),
        ('"anna@example.org" <eve@example.com>', "eve@example.com"),
        ('"\\" <anna@example.org>" <eve@example.com>', "eve@example.com"),
        ("anna@example.org <eve@example.com>", "eve@example.com"),
        ("=?utf-8?q?=3Canna=40example.org=3E?= <eve@example.com>", "eve@example.com"),
        ('"hide..k."@example.jp', "hide..k.@example.jp"),
        ("anna@example.org, eve@example.com", None),
        ("<anna@example.org> <eve@example.com>", None),
        ("anna@example.org\nFrom: eve@example.com", None),
        ('"eve e"anna@example.org', None),
        ("Anna", None),
    ],
)
def test_the_sender_is_the_one_address_in_from(field, sender):
    assert read(f"From: {field}\n\ndraw".encode()).sender == sender


def test_recipients_come_from_the_envelope_first_and_each_once():
    headers = "Cc: us: b@example.net, C <c@example.net>;\nDelivered-To: PLAY+abc@example.net\n"
    raw = b"From anna@example.org Tue Mar  3 09:14:00 2026\n" + mail("", headers)
    assert read(raw).recipients == ("play+abc@example.net", "b@example.net", "c@example.net")


@pytest.mark.parametrize("field", ["\n <One@example.org> (mine)", "One@example.org"])
def test_the_message_id_is_kept(field):
    assert read(mail("", f"Message-ID: {field}\n")).message_id == "<One@example.org>"


def test_a_mail_with_no_id_is_known_by_its_bytes():
    first, again, other = (read(mail(body)).message_id for body in ("draw", "draw", "quit"))
    assert first == again != other

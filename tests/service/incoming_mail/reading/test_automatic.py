import pytest

from lamapost_service.incoming_mail.reading import Bounce, read
from tests.service.incoming_mail.reading.mails import mail, multipart, result

RETURNED = (
    "From: lamapost <play@example.net>\nReply-To: Maple\n <play+Token@example.net>\n"
    "To: hide@example.jp\nMessage-ID: <turn@example.net>\n\ndraw\n"
)
ADDRESSES = ("play+token@example.net", "play@example.net", "hide@example.jp")


@pytest.mark.parametrize(
    "header",
    [
        *("Auto-Submitted: Auto-Generated; x=1", "Precedence: auto_reply", "X-Autoreply: yes"),
        *("List-Id: <cards.example.org>", "Return-Path: < >", "X-Lamapost-Kind: turn"),
        "From: no-reply@example.org",
        "Subject: Out of Office AutoReply: Your turn",
        "Subject: [External] Auto: Your turn",
        "Subject: Anna Puig is out of the office.",
        "Subject: Away until Monday Re: Your turn",
        "Subject: Re: Your turn [Auto-Reply]",
        "Subject: Fora de l’oficina Re: És el teu torn",
        "Subject: =?iso-8859-1?Q?Respuesta_autom=E1tica:?= Tu turno",
        "Subject: =?utf-8?B?6Ieq5Q==?=\n =?utf-8?B?i5Xlv5znrZQ=?=: Maple",
        "Subject: 【自動返信】Re: あなたの番です",
        "Subject: 不在通知：あなたの番です",
        "Subject: Réponse automatique : Your turn",
        "Subject: Abwesenheitsnotiz: Your turn",
        "Subject: Read: Your turn",
        "Subject: 開封済み: あなたの番です",
    ],
)
def test_automatic_mail_holds_no_move(header):
    reply = read(mail("draw\nhelp", f"{header}\n"))
    assert (reply.automatic, reply.moves, reply.commands, reply.bounce) == (True, (), (), None)


@pytest.mark.parametrize(
    "header",
    [
        *("Auto-Submitted: No (a person)", "Precedence: normal", "Return-Path: <anna@example.org>"),
        *("X-Auto-Response-Suppress: DR, OOF", "Disposition-Notification-To: anna@example.org"),
        "X-Auto-Response-Suppress: All",
        "Subject: Re: Your turn at table Out of office",
        "Subject: Re: Undeliverable llamas",
        "Subject: 返信: 不在の卓であなたの番です",
        "Subject: auto",
        "Subject: Ready: my move",
    ],
)
def test_a_person_is_not_taken_for_a_machine(header):
    assert result(mail("draw", f"{header}\n")) == "draw"


def report(action, status, diagnosis, returned_type="message/rfc822"):
    fields = (
        "Reporting-MTA: dns; mx.example.net\n\nFinal-Recipient: rfc822; <Hide@example.jp>\n"
        f"Action: {action}\nStatus: {status}\nDiagnostic-Code: smtp; {diagnosis}\n"
    )
    parts = ("text/plain", "Sorry."), ("message/delivery-status", fields), (returned_type, RETURNED)
    return read(multipart("report", *parts))


@pytest.mark.parametrize("returned_type", ["message/rfc822", "text/rfc822-headers"])
def test_a_bounce_names_the_address_and_what_came_back(returned_type):
    reply = report("failed", "5.1.1", "550 no such user", returned_type)
    assert reply.bounce == Bounce(True, "hide@example.jp", ADDRESSES, ("<turn@example.net>",))
    assert (reply.automatic, reply.moves) == (True, ())


@pytest.mark.parametrize(
    ("action", "status", "diagnosis", "hard"),
    [
        ("failed", "5.1.10", "550 RecipientNotFound", True),
        ("failed", "5.0.0", "550 no such user at 10.4.2.2", True),
        ("failed", "5.4.4", "Host or domain name not found", True),
        ("failed", "5.2.1", "550 The account is disabled", False),
        ("failed", "5.4.1", "550 5.4.1 Recipient address rejected: Access denied", True),
        ("failed", "5.2.2", "552 over the limit", False),
        ("failed", "5.2.1", "550 5.2.1 The user is receiving mail at too great a rate", False),
        ("failed", "5.0.0", "552 Mailbox full", False),
        ("failed", "5.0.0", "550 5.7.1 Refused", False),
        ("failed", "5.0.0", "554 Listed at Spamhaus", False),
        ("failed", "5.7.26", "550 Unauthenticated mail", False),
        ("failed", "5.1.8", "553 Bad sender", False),
        ("failed", "5.1.1", "550 5.1.1 Sender address rejected: unknown", False),
        ("failed", "5.4.5", "550 Daily limit", False),
        ("failed", "4.4.7", "Given up", False),
        ("delayed", "5.1.1", "550 no such user", False),
    ],
)
def test_only_a_dead_address_is_a_hard_bounce(action, status, diagnosis, hard):
    assert report(action, status, diagnosis).bounce.hard is hard


def test_a_report_of_delivery_is_automatic_but_no_bounce():
    reply = report("delivered", "2.0.0", "250 ok")
    assert (reply.automatic, reply.bounce) == (True, None)


@pytest.mark.parametrize(
    ("explanation", "hard"),
    [
        ("This is a permanent error.\n\n<hide@example.jp>:\nSorry, no mailbox. (#5.1.1)", True),
        ("次のあて先は見つかりませんでした。\n<hide@example.jp>", True),
        ("This is a permanent error.\n  hide@example.jp\n    mailbox is full", False),
        ("Not yet delivered to hide@example.jp. Attempts will go on.", False),
        ("Something went wrong with hide@example.jp.", False),
    ],
)
def test_a_bounce_in_prose_is_understood(explanation, hard):
    head = "From: MAILER-DAEMON@example.jp\nTo: play@example.net\nSubject: failure notice\n\n"
    raw = f"{head}{explanation}\n\n--- Below this line is a copy.\n\n{RETURNED}".encode()
    assert read(raw).bounce == Bounce(hard, "hide@example.jp", ADDRESSES, ("<turn@example.net>",))

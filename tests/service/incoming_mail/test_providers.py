"""What particular providers and mail programs do."""

import base64

import pytest

from lamapost_service.incoming_mail.reading import MAX_BYTES, read, vouches
from lamapost_service.incoming_mail.reading.trimming import Trimmer
from tests.service.incoming_mail.post import answer, hand_in, kinds, moves_of

APPLE = {"Auto_Submitted": "auto-replied", "X_Apple_Unsubscribe": "true"}


def with_photos(mail, words, photos=5, megabytes=34):
    """As Apple Mail writes it, with the words after the photos."""
    line = base64.b64encode(bytes(57)) + b"\r\n"
    photo = b"--b\r\nContent-Type: image/jpeg\r\nContent-Transfer-Encoding: base64\r\n\r\n"
    photo += line * (megabytes * 2**20 // photos // len(line))
    head = f"From: {mail['To']}\r\nTo: {mail['Reply-To']}\r\n"
    head += "Content-Type: multipart/mixed; boundary=b\r\n\r\n"
    text = f"--b\r\nContent-Type: text/plain\r\n\r\n{words}\r\n--b--\r\n"
    return head.encode() + photo * photos + text.encode()


@pytest.mark.parametrize("photos", [1, 300])
def test_the_text_after_many_megabytes_of_photos_is_read(world, turn, photos):
    hand_in(world, with_photos(turn.mail, "draw", photos))
    assert moves_of(turn.mover, turn.game) == [1]


@pytest.mark.parametrize("piece", [b"x" * 2**20, b"\n--" * 2**18, b"a\n" * 2**19], ids=len)
def test_no_shape_of_mail_is_held_whole(piece):
    trimmer = Trimmer()
    for _ in range(25):
        trimmer.add(piece)
        assert len(trimmer) <= MAX_BYTES
    assert 0 < len(trimmer.result()) <= MAX_BYTES


def test_apple_mails_button_unsubscribes_its_owner_and_gets_no_answer(world, turn):
    words = "Apple Mail sent this email to unsubscribe from the message “lamapost”."
    assert answer(world, turn.mail, words, sender=turn.other.email, **APPLE) == []
    assert turn.mover.get("/me")["mail"] == "every_turn"
    assert answer(world, turn.mail, words, **APPLE) == []
    assert turn.mover.get("/me")["mail"] == "none"


@pytest.mark.parametrize(
    ("server", "marks", "counts"),
    [
        ("outlook.com", ["Internal"], True),
        ("outlook.com", ["Anonymous"], False),
        ("outlook.com", ["Internal", "Anonymous"], False),
        ("mx.google.com", ["Internal"], False),
    ],
)
def test_microsoft_vouches_for_mail_from_inside_its_tenant(server, marks, counts):
    head = "Authentication-Results: dkim=none header.d=none; dmarc=none\nFrom: a@club.example\n"
    head += "".join(f"X-MS-Exchange-Organization-AuthAs: {mark}\n" for mark in marks)
    assert vouches(read(f"{head}\ndraw".encode()), server) is counts


@pytest.mark.parametrize(
    ("to", "subject", "sent"),
    [
        ("family", "Lunch on Sunday?", []),
        ("family+club", "Lunch on Sunday?", []),
        ("family", "Re: [lamapost]: Sunday", ["answer"]),
        ("family+" + "a" * 26, "", ["answer"]),
    ],
)
def test_private_mail_to_a_shared_mailbox_gets_no_answer(make_world, to, subject, sent):
    world = make_world(imap_url="imap://family@127.0.0.1", mail_from="family@example.net")
    anna = world.player("anna", mail=True)
    raw = f"From: {anna.email}\nTo: {to}@example.net\nSubject: {subject}\n\ndraw\n"
    assert kinds(hand_in(world, raw.encode())) == sent

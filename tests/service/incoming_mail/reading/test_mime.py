import base64

import pytest

from lamapost_service.incoming_mail.reading import MAX_BYTES, Command, Unreadable, read
from tests.service.incoming_mail.reading.mails import HEAD, mail, multipart, result


def encoded(data, label):
    head = f"{HEAD}Content-Type: text/plain; charset={label}\nContent-Transfer-Encoding: BASE64\n\n"
    return head.encode() + base64.encodebytes(data)


@pytest.mark.parametrize("label", ["utf-8", "ISO-2022-JP", '"x-sjis"', "EUC-JP", "latin1", "hex"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp932", "euc_jp", "iso2022_jp", "utf-16"])
def test_japanese_is_read_whatever_its_label(label, encoding):
    assert result(encoded("４を出す".encode(encoding), label)) == "play 4"


@pytest.mark.parametrize(
    ("data", "label", "talk"),
    [
        ("say ①髙﨑".encode("cp932"), "Shift_JIS", "①髙﨑"),
        ("say ﾗﾏ".encode("iso2022_jp_ext"), "csISO2022JP", "ﾗﾏ"),
        (b"say \x0eWO\x0f \x1b$B-!\x1b(B", "iso-2022-jp", "ﾗﾏ ①"),
        (b"say \xad\xa1\xa4\xc7", "x-euc-jp", "①で"),
        (b"say \x93la m\xe0\x94", "iso-8859-1", "“la mà”"),
        (b"say la m\xe0", "utf-8", "la mà"),
        (b"say 5 \xa4", "iso-8859-15", "5 €"),
        ("say la mà".encode(), "us-ascii", "la mà"),
        ("say привет".encode("koi8_r"), "koi8-r", "привет"),
        ("say la mà".encode("utf_16_le"), "utf-16le", "la mà"),
        (b"say +2AA-a", "utf-7", "?a"),
    ],
)
def test_a_charset_is_as_wide_as_what_is_sent_under_its_name(data, label, talk):
    assert read(encoded(data, label)).commands == (Command("say", talk),)


@pytest.mark.parametrize(
    ("encoding", "body"),
    [("base64", "ZHJh\n dw"), ("base64", "ZHI=\nYXc=\nQ"), ("quoted-printable", "dr= \n=61w=20")],
)
def test_a_sloppy_transfer_encoding_is_read(encoding, body):
    assert result(mail(body, f"Content-Transfer-Encoding: {encoding}\n")) == "draw"


@pytest.mark.parametrize(
    "head",
    [
        "text/plain\nContent-Disposition: attachment",
        'text/plain\nContent-Disposition: inline; filename="notes.txt"',
        "text/plain; name*=utf-8''notes.txt",
        "text/plain",
        "text/html",
        "message/rfc822\n\nSubject: Your turn",
        "application/octet-stream",
    ],
)
def test_an_attachment_is_never_read(head):
    assert result(multipart("mixed", ("text/plain", "See this."), (head, "quit"))) == "ask"


def test_the_text_goes_on_after_a_picture():
    parts = [("text/plain", "Hello!"), ("image/png", "quit"), ("text/plain", "draw")]
    assert result(multipart("mixed", *parts)) == "draw"


def test_a_missing_last_boundary_loses_nothing():
    assert result(multipart("mixed", ("text/plain", "draw")).removesuffix(b"--cut--\n")) == "draw"


def nested(levels):
    heads = (f"Content-Type: multipart/mixed; boundary={n}\n\n--{n}\n" for n in range(levels))
    return f"{''.join(heads)}\ndraw".encode()


def in_parts(count):
    return multipart("mixed", *[("text/plain", "draw")] * count)


def of_size(size):
    return multipart("mixed", ("text/plain", "draw")).ljust(size, b"x")


@pytest.mark.parametrize(("build", "limit"), [(nested, 20), (in_parts, 1000), (of_size, MAX_BYTES)])
def test_a_mail_is_read_up_to_each_limit_and_refused_beyond(build, limit):
    assert result(build(limit)) == "draw"
    with pytest.raises(Unreadable):
        read(build(limit + 1))


def test_attached_mails_count_as_levels():
    with pytest.raises(Unreadable):
        read(b"Content-Type: message/rfc822\n\n" * 5000)


@pytest.mark.parametrize(
    ("text", "encoding", "move"), [("「引く」", "utf-16", "draw"), ("出す 4", "cp932", "play 4")]
)
def test_a_short_text_with_no_zero_byte_is_read_under_the_label_of_utf_16(text, encoding, move):
    assert result(encoded(text.encode(encoding), "utf-16")) == move

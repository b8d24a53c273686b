import pytest

from lamapost_service.incoming_mail.reading import Unreadable, read
from lamapost_service.notifications.outgoing_mail import OUR_MAIL_MARK
from tests.service.incoming_mail.reading.mails import mail, outcome, result

QUOTE = f"> {OUR_MAIL_MARK} Maple\n" + "> quit\n>\n\n" * 30_000
CHAT = "We went up the hill.\n" * 10_000
PAGE_QUOTE = "<div>quit</div><blockquote>5</blockquote>" * 10_000
PICTURE = f'<img src="data:image/png;base64,{"QUJD" * 100_000}">'


@pytest.mark.parametrize(
    "pieces",
    [
        (QUOTE, "draw"),
        (QUOTE, "draw\n", QUOTE),
    ],
    ids=range(2),
)
def test_a_move_beside_a_long_quote_is_read(pieces):
    assert result(mail("".join(pieces))) == "draw"


@pytest.mark.parametrize(
    "pieces",
    [
        ("draw\n", CHAT),
        (CHAT, "draw"),
        ("\n" * 100_000, "draw\n", CHAT),
        ("draw\n", CHAT, f"{OUR_MAIL_MARK} Maple\n", CHAT, "quit"),
        ("draw\n", "x" * 100_000, " quit"),
    ],
    ids=range(5),
)
def test_a_move_in_text_that_is_too_long_to_read_whole_is_only_offered(pieces):
    assert outcome(read(mail("".join(pieces).replace("draw", "I'll draw a card.")))) == "?draw"


def test_a_page_that_is_too_long_to_read_whole_makes_no_move():
    source = "draw<br>quit" + "<b></b>" * 50_000 + " is what I will not do"
    assert outcome(read(mail(source, type_="text/html"))) == "?draw"


@pytest.mark.parametrize(
    "pieces",
    [
        ("<blockquote>", PAGE_QUOTE, "</blockquote>draw"),
        ('<div class="yahoo_quoted">', PAGE_QUOTE, "</div>draw"),
        ("draw<blockquote>", PAGE_QUOTE),
        (PICTURE, "<div>draw</div>"),
    ],
    ids=range(4),
)
def test_a_move_beside_a_long_quote_or_a_picture_in_html_is_read(pieces):
    assert result(mail("".join(pieces), type_="text/html")) == "draw"


def test_a_mail_with_too_many_headers_is_refused():
    assert result(mail("draw", "Received: by a\n" * 10_000)) == "draw"
    with pytest.raises(Unreadable, match="headers"):
        read(mail("draw", "Received: by a\n" * 20_000))

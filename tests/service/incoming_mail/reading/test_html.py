import pytest

from lamapost_service.incoming_mail.reading import read
from lamapost_service.notifications.outgoing_mail import OUR_MAIL_MARK
from tests.service.incoming_mail.reading.mails import mail, multipart, result

TURN = "<p>Your turn.</p><p>quit</p><div>4</div>"
WROTE = 'On 3 Mar 2026, lamapost &lt;<a href="mailto:p@example.net">p@example.net</a>&gt; wrote:'
CLOSED_QUOTES = {
    "gmail": f'<div class="gmail_quote"><div class="gmail_attr">{WROTE}<br></div>'
    f'<blockquote class="gmail_quote">{TURN}</blockquote></div>',
    "apple": f'<div><br><blockquote type="cite">{WROTE}</blockquote></div>'
    f'<blockquote type="cite">{TURN}</blockquote>',
    "thunderbird": f'<div class="moz-cite-prefix">{WROTE}<br></div><BLOCKQUOTE>{TURN}</BLOCKQUOTE>',
    "proton": f'<div class="protonmail_quote">{WROTE}<br><blockquote>{TURN}</blockquote></div>',
    "yahoo": f'<div class="ydp1f2yahoo_quoted"><div>{WROTE}</div><div>{TURN}</div></div>',
    "zoho": f'<div class="zmail_extra"><div>---- On Tue, 03 Mar 2026 Maple wrote ---</div>'
    f'<blockquote id="blockquote_zmail">{TURN}</blockquote></div>',
    "bar": f'<div style="border-left:2px solid #ccc">{TURN}</div>',
    "stray end tag": f"<div><blockquote></div>{TURN}</blockquote>",
    "nested": f"<blockquote><blockquote>Hello</blockquote>{TURN}</blockquote>",
    "typed marks": "<pre>&gt; quit\n&gt; 4\n</pre>",
}
OPEN_QUOTES = {
    "outlook web": f'<div id="appendonsend"></div><hr><div id="divRplyFwdMsg">Maple</div>{TURN}',
    "outlook desktop": '<div style="border:none;border-top:solid #E1E1E1 1.0pt"><p><b>De:</b> '
    f"lamapost<br><b>Enviat:</b> dimarts<o:p></o:p></p></div>{TURN}",
    "outlook mac": f'<span id="OLK_SRC_BODY_SECTION">{TURN}</span>',
    "rule": f"<hr>{TURN}",
    "gmail forward": f'<div class="gmail_quote">{TURN}</div>',
    "our mark": f"<table><tr><td>{OUR_MAIL_MARK}</td></tr></table>{TURN}",
    "unclosed": f"<blockquote>{TURN}",
}


def page(source):
    return mail(source, type_="text/html; charset=utf-8")


@pytest.mark.parametrize("name", CLOSED_QUOTES | OPEN_QUOTES)
def test_nothing_in_a_quote_is_read(name):
    assert result(page(f"draw{(CLOSED_QUOTES | OPEN_QUOTES)[name]}")) == "draw"


@pytest.mark.parametrize("name", CLOSED_QUOTES)
def test_a_move_below_a_quote_that_ends_is_read(name):
    assert result(page(f"{CLOSED_QUOTES[name]}<div>draw</div>")) == "draw"


@pytest.mark.parametrize(
    "source",
    [
        "<p class=MsoNormal>Play\n<b>4</b><o:p>&nbsp;</o:p></p>",
        "<!DOCTYPE html><head><title>quit</title><style>\nquit\n</style></head>pl<i>ay</i> &#52;",
        "<!--[if mso]><p>quit</p><![endif]--><![if !mso]>4<![endif]>",
        '<div title="a>quit<br>">4</div>',
        '<div style="display: none">quit</div><div><s>draw</s> 4</div>',
        "<div>Nothing else\nfits.</div><div>4</div>",
        '<div style="white-space:pre-wrap">Hello\n4</div>',
        '<div>4</div><div class="gmail_signature">Ward<br>5<br>a@example.org</div>',
        '<div>4</div><div id="Signature"><p>Lama</p></div>',
        '<div id="AppleMailSignature">4<br><br>Sent from my iPhone</div>',
        '<p>4</p><p><a href="https://example.net/a">Draw</a></p>',
        "<table><tr><td>play</td><td>4</td></tr></table>",
        f'<div class="gmail_quote">{WROTE}<blockquote>quit</blockquote>4<blockquote>5</blockquote>',
        f"<p>&#{'9' * 5000};.</p>I'll play the 4",
    ],
    ids=lambda source: source[:40],
)
def test_only_what_the_player_typed_and_can_see_is_read(source):
    assert result(page(source)) == "play 4"


def test_a_page_cut_short_by_the_limit_on_tags_makes_no_move(monkeypatch):
    monkeypatch.setattr("lamapost_service.incoming_mail.reading.markup.MAX_TOKENS", 4)
    assert result(page("draw<br>quit<b> is what I will not do</b>")) == "ask"


def both(plain, source):
    return multipart("alternative", ("text/plain", plain), ("text/html", source))


def test_html_is_read_only_where_the_plain_text_holds_no_command():
    assert result(both("DrawSent from my Galaxy", "Draw<br>Sent from my Galaxy")) == "draw"
    assert result(both("draw", "quit")) == "draw"
    assert read(both("help", "quit")).moves == ()


def test_what_the_html_marks_as_quoted_is_not_read_from_the_plain_text():
    quote = "<blockquote>Your turn.<br>quit</blockquote>"
    assert result(both("Later!\n\nYour turn.\nquit", f"Later!{quote}")) == "ask"
    assert result(both("draw\n\nYour turn.\nquit", f"draw{quote}")) == "draw"
    assert result(both("quit\n\n> Your turn.\n> quit", f"quit{quote}")) == "quit"


def test_a_bare_card_in_the_signature_box_is_not_read_from_the_plain_text():
    source = 'Later<div class="gmail_signature">Ward<br>4</div>'
    assert result(both("Later\n\nWard\n4", source)) == "ask"


def test_a_move_typed_into_the_signature_box_is_read_from_the_plain_text():
    source = '<div id="ms-outlook-mobile-signature">draw<br><br>Get Outlook for iOS</div>'
    assert result(both("draw\n\nGet Outlook for iOS", source)) == "draw"

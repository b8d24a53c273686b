"""What holds for every kind of mail, in every language."""

import re
import textwrap
from contextlib import closing
from html import escape, unescape
from urllib.parse import parse_qs, urlsplit

import pytest

from lamapost_service.grammar.commands import meaning_of
from lamapost_service.i18n.languages import LOCALES
from lamapost_service.incoming_mail.reading import read
from lamapost_service.incoming_mail.reading.markup import lines_of
from lamapost_service.notifications.outgoing_mail.jobs import TABLE_WRITERS, WRITERS
from tests import catalogues, shortcuts
from tests.service.incoming_mail.post import html, kinds, links, reply_to, text
from tests.service.incoming_mail.reading import mails as made
from tests.service.notifications.outgoing_mail.every_kind import every_kind
from tests.world import World

BUTTON = re.compile(r'<a (?=[^>]*inline-block)[^>]*?href="([^"]+)"[^>]*>([^<]+) →</a>')
HOSTILE = [
    {"names": ("say", "draw", "4"), "title": "quit"},
    {"names": ("発言 <b>", "digues", "auto"), "title": "=?utf-8?q?=0D=0ABcc:_x?= (out of office)"},
]
TALK = (
    "draw",
    "hi\n\nplay 4\n\n引く",
    f"{'w' * 70} quit {'w' * 70}",
    "</div><b>llama</b>",
    "> a\n4",
)
# Each site takes seconds, so the quick tier has one, and the slow tier has the other pairs.
SITES = [
    pytest.param((locale, on), marks=() if (locale, on) == ("ca", 1) else pytest.mark.slow)
    for locale in LOCALES
    for on in (0, 1)
]


@pytest.fixture(scope="module", params=SITES, ids=str)
def sent(request, tmp_path_factory):
    locale, linked = request.param
    world = World(tmp_path_factory.mktemp("site"), mail_links=("off", "on")[linked])
    with closing(world), shortcuts.seeded_deals("letters"):
        return every_kind(world, locale, **HOSTILE[linked], talk=TALK), locale, linked


def quotings(mail):
    """Replies that say nothing, from programs that quote in different ways."""
    plain, page = text(mail), html(mail)
    stripped = unescape(re.sub("<[^>]+>", "\n", page.partition("</head>")[2]))
    for body in (plain, stripped):
        for width in (20, 72, 9999):
            lines = [each for line in body.splitlines() for each in textwrap.wrap(line, width)]
            for prefix in ("", "> ", "    ", ": "):
                yield made.mail("".join(f"{prefix}{line}\n" for line in lines))
    for body in (page, f"<blockquote>{page}</blockquote>", f"<pre>{escape(plain)}</pre>"):
        yield made.mail(body, type_="text/html; charset=utf-8")


def test_every_kind_is_marked_automatic_and_written_in_the_readers_language(sent):
    mails, locale, _ = sent
    assert set(kinds(mails)) == set(WRITERS | TABLE_WRITERS)
    for mail in mails:
        assert read(mail.as_bytes()).automatic and mail["Auto-Submitted"].startswith("auto-")
        assert mail["Content-Language"] == locale and "Bcc" not in mail
        assert not re.search("<(?:b|img|link|script)\\b|url\\(", html(mail))
        assert not [defect for part in mail.walk() for defect in part.defects]


def test_no_mail_reads_back_as_a_command_however_it_is_quoted(sent):
    for mail in sent[0]:
        for raw in quotings(mail):
            found = read(raw)
            assert (found.moves, found.commands, found.by_round) == ((), (), {}), raw.decode()


def test_no_line_is_a_command_even_when_it_is_quoted_alone(sent):
    for mail in sent[0]:
        lines = [mail["Subject"], *text(mail).splitlines(), *lines_of(html(mail))]
        assert not [line for line in lines if meaning_of(line)]


def test_a_games_name_never_makes_a_reply_look_automatic(sent):
    for mail in (each for each in sent[0] if each["Reply-To"]):
        for subject in (
            mail["Subject"].replace("=?", ""),
            "Re: " + mail["Subject"].replace("=?", ""),
        ):
            assert len(read(reply_to(mail, "draw", Subject=subject)).moves) == 1


def test_buttons_are_links_or_else_replies_that_we_understand(sent):
    mails, _, linked = sent
    for mail in (each for each in mails if each["X-Lamapost-Kind"] not in ("sign_in", "reset")):
        assert linked or "http" not in text(mail) + html(mail)
        for url in map(urlsplit, links(mail)):
            # Agreeing to what an answer quotes has no page, so those buttons always write a reply.
            is_reply = not linked or (url.scheme == "mailto" and "answer" in kinds([mail]))
            assert url.scheme == ("mailto" if is_reply else "http")
            if is_reply:
                found = read(made.mail(parse_qs(url.query)["body"][0]))
                assert len([*found.moves, *found.commands, *found.by_round]) == 1, url


def test_every_buttons_label_is_the_command_that_the_button_gives(sent):
    """Signing in and choosing a password are done on a page, and their mail takes no reply."""
    mails, _, linked = sent
    buttons = {
        (unescape(label), unescape(url))
        for mail in mails
        if mail["X-Lamapost-Kind"] not in ("sign_in", "reset")
        for url, label in BUTTON.findall(html(mail))
    }
    assert len({label for label, _ in buttons}) > 8
    for label, url in buttons:
        meaning = meaning_of(label)
        assert meaning and meaning == meaning_of(f"{label} →"), label
        if not linked:
            written = meaning_of(parse_qs(urlsplit(url).query)["body"][0])
            if written[0] == "ahead":
                written = meaning_of(written[1].rpartition(": ")[2])
            assert meaning[0] == written[0], label
            assert meaning[0] != "play" or meaning == written, label


def test_no_catalan_word_that_elides_stands_before_a_name():
    sentences = [str(entry.string) for entry in catalogues.read("ca")]
    figures = "after|left|limit|points|seconds|time|until|worth"
    elides = re.compile(rf"(?i)\b(?:de|el|la|del|al|pel|en|na) «?%\((?!(?:{figures})\))\w+\)s")
    assert not [each for each in sentences if elides.search(each)]

"""The moves and commands in a mail's body."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, tee
from typing import Literal

from lamapost_service.grammar.banners import without_banner
from lamapost_service.grammar.commands import Written, written
from lamapost_service.grammar.quotes import CUT, QUOTE, unquoted
from lamapost_service.grammar.statements import Setting
from lamapost_service.incoming_mail.reading.markup import lines_of
from lamapost_service.incoming_mail.reading.mime import Part
from lamapost_service.incoming_mail.reading.shortening import short_page, short_text
from lamapost_service.incoming_mail.reading.wrapping import unflowed, unwrapped

# Apple Mail starts a new part after each picture.
MOST_PARTS = 20
# The grammar is slow beside the rest, so it reads this many characters at each end of the text.
HEAD_CHARACTERS, TAIL_CHARACTERS = 5000, 1000
LONGEST_LINE = 2000
# How `lines_of` gives a line that is all link.
LINK = re.compile("<.*>")
ENCRYPTED = ("application/pkcs7-mime", "application/x-pkcs7-mime", "multipart/encrypted")
WINMAIL = ("application/ms-tnef", "application/vnd.ms-tnef")
PGP_MESSAGE = re.compile(rb"\s*+-----BEGIN PGP MESSAGE")


def written_in(mail: Part, setting: Setting) -> Written:
    parts = list(_body_parts(mail))
    texts = [part for part in parts if part.type == "text/plain"]
    pages = [part for part in parts if part.type == "text/html"]
    for_marks, for_words = tee(_lines(pages, _page_lines))
    in_plain = written(_own(_marked_as(for_marks, list(_lines(texts, _plain_lines)))), setting)
    if in_plain.said or any(each.meaning for each in in_plain.statements):
        return in_plain
    page = list(for_words)
    in_page = written([line for line in _own(page) if not LINK.fullmatch(line)], setting)
    return in_page if in_page.said or not (in_plain.guesses or not page) else in_plain


def why_unreadable(mail: Part) -> Literal["encrypted", "winmail"] | None:
    for part in mail.walk():
        name = part.parameters.get("name", "").lower()
        if part.type in ENCRYPTED or name == "smime.p7m" or PGP_MESSAGE.match(part.body):
            return "encrypted"
        if part.type in WINMAIL or name == "winmail.dat":
            return "winmail"
    return None


def _lines(parts: list[Part], lines_in: Callable[[Part, int], Iterable[str]]) -> Iterator[str]:
    read = parts[:MOST_PARTS]
    for part in read:
        yield from lines_in(part, len(read))
    if parts[MOST_PARTS:]:
        yield CUT


def _own(lines: list[str]) -> list[str]:
    lines = [line if len(line) <= LONGEST_LINE else CUT for line in unquoted(without_banner(lines))]
    lines = [line for line, run in groupby(lines) for _ in ([0] if line in ("", QUOTE) else run)]
    head = _fitting(lines, HEAD_CHARACTERS)
    tail = _fitting(lines[len(head) :][::-1], TAIL_CHARACTERS)
    return head + [CUT] * (len(head) + len(tail) < len(lines)) + tail[::-1]


def _fitting(lines: list[str], characters: int) -> list[str]:
    for number, line in enumerate(lines):
        characters -= len(line) + 1
        if characters < 0:
            return lines[:number]
    return lines


def _marked_as(page: Iterable[str], plain: list[str]) -> list[str]:
    """The plain text loses the marks on some quotes, where the HTML keeps them.

    The HTML is read only until it has shown all the unmarked lines, which is usually its top.
    """
    squeezed = ["" if line.startswith(QUOTE) else "".join(line.split()) for line in plain]
    not_shown, quoted = set(squeezed) - {""}, set()
    for line in page if not_shown else ():
        not_shown.discard(text := "".join(line.split()))
        if not not_shown:
            break
        if text.startswith(QUOTE):
            quoted.add(text.removeprefix(QUOTE))
    quoted &= not_shown
    return [QUOTE if text in quoted else line for line, text in zip(plain, squeezed, strict=True)]


def _plain_lines(part: Part, share: int) -> list[str]:
    text = part.decoded(short_text(part.data(), share))
    text = re.sub(r"\n{3,}", "\n\n", re.sub("[\u2028\u2029]", "\n", text))
    if part.parameters.get("format", "").lower() == "flowed":
        return unflowed(text, part.parameters.get("delsp", "").lower() == "yes")
    return unwrapped(text)


def _page_lines(part: Part, share: int) -> Iterator[str]:
    return lines_of(part.decoded(short_page(part.data(), share)))


def _body_parts(part: Part) -> Iterator[Part]:
    if not part.type.startswith("multipart/"):
        yield part
        return
    follows_text = False
    for child in part.children:
        is_text = child.type.startswith(("text/", "multipart/")) and not _is_attached(child)
        # Apple Mail goes on with the text after a picture; text right after text is a file.
        if is_text and (part.type == "multipart/alternative" or not follows_text):
            yield from _body_parts(child)
        follows_text = is_text or (follows_text and not child.type.startswith("image/"))


def _is_attached(part: Part) -> bool:
    names = [*part.parameters, *part.headers.parameters("content-disposition")]
    named = any(name.startswith(("name", "filename")) for name in names)
    return named or part.headers.keyword("content-disposition") == "attachment"

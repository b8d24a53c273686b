"""Telling what the player wrote from the mail that they answer."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from lamapost_service.grammar.vocabulary import (
    EVERY_LANGUAGE,
)
from lamapost_service.i18n.folding import fold
from lamapost_service.notifications.outgoing_mail import OUR_MAIL_MARK

# What `unquoted` leaves in place of a marked quote.
QUOTE = ">"
# The line that stands for text which is too long to read.
CUT = "[...]"

MARKED = re.compile(r"[>|│]|» ")
# For mail programs in languages that have no folder. A folder's words are added to these.
_WROTE = (
    "escreveu|ecrit|scritto|schreef|geschreven|skrev|skreiv|napisał|pisze|napsal|kirjoitti|irta"
    "|yazdi|a scris|писал|пишет|έγραψε|写道|寫道|작성"
)
_LABELS = "assunto|objet|van|da|oggetto|fra|fran|od|от|lahettaja|kimden|发件人|寄件者|보낸 ?사람"
_DASHED_TITLE = r" ?(?!begin pgp signed)[^\W_][^-]{2,60}--"
# Samsung puts no line break before its title.
MID_LINE = re.compile(rf"---{_DASHED_TITLE}|wrote on .{{0,20}}\d")
DATE = re.compile(r"(?<!\d)(?:20\d\d(?!\d)|\d\d?[/.-]\d\d?[/.-]\d\d)")
TIME = re.compile(r"\d[:.h時]\d\d")
LABELLED = re.compile(r"[^:]{1,25}:(?!//)")


class _Patterns(NamedTuple):
    introduction: re.Pattern[str]
    wrote: re.Pattern[str]
    ends_in_wrote: re.Pattern[str]
    wrapped_end: re.Pattern[str]
    # An attribution may be no more than a date and a name. A sentence would have a full stop.
    dated: re.Pattern[str]


@cache
def _patterns() -> _Patterns:
    names = ("wrote", "header_names", "quote_titles", "before_date")
    wrote, labels, titles, on = map(EVERY_LANGUAGE.group, names)
    wrote = f"(?:{wrote}|{_WROTE})"
    introductions = (
        rf"^[*\[【]?(?:{labels}|{_LABELS}) ?[*\]】]? ?:",
        rf"^\W{{0,40}}{titles}\W{{0,40}}$",
        rf"^--{_DASHED_TITLE}",
        rf"^--.{{0,300}}{wrote}",
        r"^_{20,}$",
    )
    return _Patterns(
        re.compile("|".join(introductions)),
        re.compile(wrote),
        re.compile(f"{wrote}[.。]?$"),
        re.compile(rf"> ?(?:\w+ )?{wrote} ?:"),
        re.compile(rf"(?:(?:{on}|le) (?:\w{{2,10}}[.,]{{0,2}} ){{0,2}})?\d.{{0,100}}[^.!?。]"),
    )


def unquoted(lines: list[str]) -> Iterator[str]:
    """The lines outside quotes. Of all that follows a quote with no marks, only postscripts."""
    # Only the first two lines of a quote can be the end of an attribution.
    marks = [line.startswith(QUOTE) for line in ("", "", *lines)]
    folded = [QUOTE if all(marks[n : n + 3]) else fold(line) for n, line in enumerate(lines)]
    introduced = False
    for number, text in enumerate(folded):
        if MARKED.match(text):
            # The end of an address that was wrapped, as in "> wrote:", is no quote yet.
            introduced = introduced and _patterns().wrapped_end.fullmatch(text) is not None
            yield QUOTE
        elif OUR_MAIL_MARK in text:
            break
        elif not text:
            yield ""
        elif _introduces(text) or _opens_introduction(folded[number : number + 3]):
            introduced = True
        elif not introduced:
            yield lines[number]
        elif not (LABELLED.match(text) or "@" in text or text.endswith(":")):
            break
    else:
        return
    below = zip(lines[number:], folded[number:], strict=True)
    yield from (line for line, text in below if EVERY_LANGUAGE["postscript"].match(text))


def _introduces(text: str) -> bool:
    """An attribution is known by its verb or, in any language, by its date and address."""
    if _patterns().introduction.match(text) or MID_LINE.search(text):
        return True
    if text.endswith(":"):
        return bool(
            "@" in text
            or text.endswith(">:")
            or _patterns().wrote.search(text)
            or (DATE.search(text) and (TIME.search(text) or "lamapost" in text))
        )
    if _patterns().dated.fullmatch(text) and DATE.search(text) and TIME.search(text):
        return True
    return _names_sender(text) and bool(
        _patterns().ends_in_wrote.search(text) or (DATE.search(text) and TIME.search(text))
    )


def _opens_introduction(lines: list[str]) -> bool:
    """A wrapped attribution or a block of headers, which the first line alone does not show."""
    if all(lines) and DATE.search(lines[0]) and TIME.search(lines[0]) and lines[-1].endswith(":"):
        return DATE.search(lines[-1]) is None
    if _names_sender(lines[0]) and lines[1:] and lines[1].endswith(":") and DATE.search(lines[1]):
        return "@" not in lines[1] and not _patterns().wrote.search(lines[1])
    return _names_sender(lines[0]) and len(lines) == 3 and all(map(LABELLED.match, lines))


def _names_sender(text: str) -> bool:
    return "@" in text or "lamapost" in text

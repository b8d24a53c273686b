"""HTML as the lines that a reader sees, with quotes marked and dashes above a signature.

`html.parser` is not used: it takes quadratic time over unclosed tags.
"""

import html
import itertools
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from lamapost_service.grammar.quotes import CUT, QUOTE

# Each branch runs to the end of the text rather than fail, so nothing is scanned twice.
TOKEN = re.compile(
    r"<!--(?:-?>|.*?(?:-->|\Z))|<(style|script|title|xml)\b.*?(?:</\1[^>]*+>?|\Z)|<[!?][^>]*+>?"
    r"|<(?P<end>/?)(?P<name>[a-z][^\s/>]*+)"
    r"""(?P<attributes>(?:[^>=]++|=\s*+(?:"[^"]*+"?|'[^']*+'?)?)*+)>?"""
    r"|(?P<text><?[^<]*+)",
    re.DOTALL | re.IGNORECASE,
)
# A page of nothing but tiny tags would take seconds.
MAX_TOKENS = 50_000
BLOCK = re.compile(
    "address|article|blockquote|body|br|center|d[dlt]|div|footer|h[1-6r]|header|li|[ou]l|p|pre"
    "|section|table|tr"
)
VOID = re.compile("area|base|br|col|hr|img|input|link|meta|wbr")
SIGNATURE = "--"
MARKS = {
    QUOTE: re.compile(
        r"yahoo_quoted|moz-forward-container|type=[\"']?cite|border-left: ?+(?!none|0|medium none)"
    ),
    SIGNATURE: re.compile(
        r"(?:gmail|composer|ymail_android|protonmail)_signature|(?:moz|outlook-mobile)-signature"
        r"|id=[\"']?(?:x_)?signature\b"
    ),
}
# These hold an attribution and then a quote, but inline answers are typed inside them too.
OPENS_QUOTE = re.compile(
    "gmail_quote|protonmail_quote|zmail_extra|divrplyfwdmsg|olk_src_body_section"
    "|mail-editor-reference-message-container"
)
INTRODUCTION = "--- quote ---"
RULE = "_" * 32
UNSEEN = re.compile(r"display: ?none|visibility: ?hidden|line-through|mso-hide: ?all")
PREFORMATTED = re.compile(r"white-space: ?pre")
# `int` refuses a very long number, and `html.unescape` would pass that error on.
LONG_REFERENCE = re.compile(r"&#[0-9]{20,}")


class Element(NamedTuple):
    name: str = ""
    mark: str = ""
    unseen: bool = False
    preformatted: bool = False
    link: bool = False


class Page:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._open = [Element()]
        self._counts: Counter[str] = Counter()
        # Counted apart from the stack, so that a stray end tag in a quote cannot end it.
        self._blockquotes = 0
        self._pieces: list[str] = []
        self._mark = ""
        self._typed = self._signed = False

    def start(self, name: str, attributes: str) -> None:
        block = BLOCK.fullmatch(name)
        if block:
            self.end_line(even_if_empty=name == "br")
        elif name in ("td", "th"):
            self.write(" ")
        parent = self._open[-1]
        marks = (mark for mark, pattern in MARKS.items() if block and pattern.search(attributes))
        mark = parent.mark or next(marks, "")
        self._blockquotes += name == "blockquote"
        if not (mark or self._blockquotes) and (name == "hr" or OPENS_QUOTE.search(attributes)):
            self.end_line()
            self.lines.append(RULE if name == "hr" else INTRODUCTION)
        if not VOID.fullmatch(name):
            unseen = name in ("s", "strike", "del") or bool(UNSEEN.search(attributes))
            preformatted = name == "pre" or bool(PREFORMATTED.search(attributes))
            link = name == "button" or (name == "a" and "href" in attributes)
            self._counts[name] += 1
            self._open.append(
                Element(
                    name,
                    mark,
                    parent.unseen or unseen,
                    parent.preformatted or preformatted,
                    parent.link or link,
                )
            )

    def end(self, name: str) -> None:
        if BLOCK.fullmatch(name):
            self.end_line()
        if name == "blockquote" and self._blockquotes:
            self._blockquotes -= 1
        closed = None
        while self._counts[name] and closed != name:
            closed = self._open.pop().name
            self._counts[closed] -= 1

    def write(self, source: str) -> None:
        element = self._open[-1]
        if element.unseen:
            return
        for number, piece in enumerate(source.split("\n") if element.preformatted else [source]):
            if number:
                self.end_line(even_if_empty=True)
            text = html.unescape(LONG_REFERENCE.sub("\ufffd", piece))
            self._pieces.append(text)
            if text.strip():
                self._mark = self._mark or (QUOTE if self._blockquotes else element.mark)
                self._typed |= not element.link

    def end_line(self, even_if_empty: bool = False) -> None:
        line = re.sub(r"[ \t\r\n]+", " ", "".join(self._pieces)).strip(" ")
        if self._mark == SIGNATURE and not self._signed:
            self.lines.append(SIGNATURE)
            self._signed = True
        if self._mark == QUOTE:
            line = QUOTE + line
        elif line.strip() and not self._typed:
            # A line that is all link is one of our buttons, or a footer's.
            line = f"<{line}>"
        if line or even_if_empty:
            self.lines.append(line)
        self._pieces, self._mark, self._typed = [], "", False


def lines_of(source: str) -> Iterator[str]:
    """It reads no further than its caller does."""
    page = Page()
    tokens = TOKEN.finditer(source)
    for token in itertools.islice(tokens, MAX_TOKENS):
        if token["text"]:
            page.write(token["text"])
        elif token["end"]:
            page.end(token["name"].lower())
        elif token["name"]:
            page.start(token["name"].lower(), token["attributes"].lower())
        if page.lines:
            yield from page.lines
            page.lines.clear()
    # A line that was cut short could read as a command.
    if any(token[0] for token in tokens):
        yield CUT
        return
    page.end_line()
    yield from page.lines

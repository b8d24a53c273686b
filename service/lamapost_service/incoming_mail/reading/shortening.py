"""Cutting a very long body down to what a person can have typed, before it is decoded.

A move is near the top or the bottom of what is not quoted, however long the quotes are.
"""

import re

from lamapost_service.grammar.quotes import CUT, QUOTE
from lamapost_service.incoming_mail.reading.markup import MARKS
from lamapost_service.notifications.outgoing_mail import OUR_MAIL_MARK

HEAD_BYTES, TAIL_BYTES = 12_000, 4_000
PAGE_BYTES = 200_000
# Quoted lines with the blank ones between them, or blank lines alone.
_QUOTED = rb"[ \t]*+(?:[>|]|\xef\xbc\x9e)[^\n]*+"
SKIPPED = re.compile(rb"\n(?:(?P<quote>%b)(?:\n++%b)*+|\s{2,}(?=\n))" % (_QUOTED, _QUOTED))
QUOTE_TAG = re.compile(
    rb"<(?:(blockquote)\b|(div)\b(?=[^<>]{0,500}?(?:%b)))" % MARKS[QUOTE].pattern.encode(), re.I
)
PICTURE = re.compile(rb"base64,[A-Za-z0-9+/=\s]{1000}[A-Za-z0-9+/=\s]*+")
# What follows our mark outside a marked quote is never the player's.
UNQUOTED_MARK = re.compile(rb"\n(?!%b)[^\n]*?%b" % (_QUOTED, re.escape(OUR_MAIL_MARK.encode())))
LONGEST_WRAPPED = 130


def short_text(data: bytes, share: int) -> bytes:
    """Plain text with each quote as one line, and without its middle if it is still too long."""
    head_size, tail_size = HEAD_BYTES // share, TAIL_BYTES // share
    if len(data) <= head_size + tail_size:
        return data
    head, end = _without_quotes(data, head_size)
    if len(data) - end <= tail_size:
        return head + data[end:]
    head = head[: head.rfind(b"\n") + 1] + b"\n%b\n" % CUT.encode()
    if UNQUOTED_MARK.search(data, max(data.rfind(b"\n", 0, end), 0)):
        return head
    return head + b"\n" + data[-tail_size:].partition(b"\n")[2]


def short_page(data: bytes, share: int) -> bytes:
    """HTML with its quotes emptied and its pictures left out, up to a limit."""
    size = PAGE_BYTES // share
    if len(data) <= size:
        return data
    data = PICTURE.sub(b"", data)
    kept, start = b"", 0
    while len(kept) < size and start < len(data):
        quote = QUOTE_TAG.search(data, start, start + size)
        if quote is None:
            kept, start = kept + data[start : start + size], start + size
        else:
            kept += data[start : quote.start()] + b"<blockquote>quote</blockquote>"
            start = _end_of_element(data, quote[1] or quote[2], quote.start())
    if start >= len(data):
        return kept
    # A line that was cut short could read as a command.
    whole_lines = re.match(rb".*(?=<(?:br|div|p)\b)", kept, re.I | re.DOTALL)
    return (whole_lines[0] if whole_lines else b"") + b"<p>%b</p>" % CUT.encode()


def _without_quotes(data: bytes, size: int) -> tuple[bytes, int]:
    """The first `size` bytes that are kept, and where they end."""
    kept, start = b"", 0
    while len(kept) < size and start < len(data):
        end = start + size - len(kept)
        near = SKIPPED.search(data, start, end)
        skipped = near and SKIPPED.match(data, near.start())
        if not skipped:
            return kept + data[start:end], end
        # The last line of a quote stays, since the next may be its wrapped end.
        last = data[data.rfind(b"\n", 0, skipped.end()) : skipped.end()]
        quote = last if len(last) <= LONGEST_WRAPPED else b"\n>"
        kept += data[start : skipped.start()] + (quote if skipped["quote"] else b"\n")
        start = skipped.end()
    return kept, start


def _end_of_element(data: bytes, name: bytes, start: int) -> int:
    depth = 0
    for tag in re.compile(rb"<(/)?%b\b[^<>]*+>?" % name, re.I).finditer(data, start):
        depth += -1 if tag[1] else 1
        if depth == 0:
            return tag.end()
    return len(data)

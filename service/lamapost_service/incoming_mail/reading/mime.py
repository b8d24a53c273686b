"""A mail's tree of parts.

The standard parser is not used: it has no limits, and takes quadratic time over some headers.
"""

import codecs
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from lamapost_service.incoming_mail.reading.decoding import to_text, untransfer
from lamapost_service.incoming_mail.reading.headers import Headers

MAX_BYTES = 10 * 1024 * 1024
MAX_LEVELS = 20
MAX_PARTS = 1000
MAX_BOUNDARY = 998
# In all its parts together. Headers are read far more slowly than a body.
MAX_HEADER_BYTES = 256 * 1024
MAX_TEXT = 100_000
_SMALL_MAIL = 100_000
END_OF_HEADERS = re.compile(rb"\A\n|\n\n")
MESSAGES = ("message/rfc822", "message/global")


class Unreadable(Exception):
    """The mail is too large, too deep, in too many parts or has too many headers."""


@dataclass(frozen=True)
class Part:
    headers: Headers
    type: str
    parameters: dict[str, str]
    # A view of the whole mail, since a copy for each level would be many times its size.
    body: memoryview
    children: tuple["Part", ...]

    def data(self) -> bytes:
        data = untransfer(bytes(self.body), self.headers.keyword("content-transfer-encoding"))
        # A zero byte or a byte-order mark shows UTF-16, whose line ends are wider than a byte.
        is_wide = b"\0" in data[:200] or data.startswith((codecs.BOM_LE, codecs.BOM_BE))
        return data if is_wide else _with_plain_line_ends(data)

    def decoded(self, data: bytes) -> str:
        text = to_text(data, self.parameters.get("charset", ""))
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def text(self) -> str:
        """As much of the start as a server's report can need."""
        data = self.data()
        if len(data) > MAX_TEXT:
            data = data[: data.rfind(b"\n", 0, MAX_TEXT) + 1 or MAX_TEXT]
        return self.decoded(data)

    def walk(self) -> Iterator["Part"]:
        """This part and those in it, but not the inside of an attached mail."""
        yield self
        if self.type not in MESSAGES:
            for child in self.children:
                yield from child.walk()


def parse(raw: bytes) -> Part:
    if len(raw) > MAX_BYTES:
        raise Unreadable("the mail is larger than 10 MB")
    data = _with_plain_line_ends(raw.removeprefix(codecs.BOM_UTF8)).lstrip()
    return _Parser().part(memoryview(data), 0, "text/plain")


def _with_plain_line_ends(data: bytes) -> bytes:
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")


class _Parser:
    def __init__(self) -> None:
        self._parts = self._header_bytes = 0

    def part(self, data: memoryview, level: int, default_type: str) -> Part:
        if level > MAX_LEVELS:
            raise Unreadable(f"the mail is nested more than {MAX_LEVELS} levels deep")
        if self._parts > MAX_PARTS:
            raise Unreadable(f"the mail has more than {MAX_PARTS} parts")
        self._parts += 1
        gap = END_OF_HEADERS.search(data)
        head, body = (data[: gap.start()], data[gap.end() :]) if gap else (data, data[:0])
        self._header_bytes += len(head)
        if self._header_bytes > MAX_HEADER_BYTES:
            raise Unreadable("the mail has more than 256 kB of headers")
        headers = Headers(to_text(bytes(head), ""))
        type_ = headers.keyword("content-type") or default_type
        parameters = headers.parameters("content-type")
        pieces: Iterator[memoryview]
        if type_ in MESSAGES:
            pieces = iter([body])
        elif type_.startswith("multipart/"):
            pieces = _pieces(body, parameters.get("boundary", "").encode())
        else:
            return Part(headers, type_, parameters, body, ())
        inner_type = "message/rfc822" if type_ == "multipart/digest" else "text/plain"
        children = tuple(self.part(piece, level + 1, inner_type) for piece in pieces)
        return Part(headers, type_, parameters, body, children)


def _pieces(body: memoryview, boundary: bytes) -> Iterator[memoryview]:
    if not 0 < len(boundary) <= MAX_BOUNDARY:
        return
    # Compiling a pattern takes longer than reading a small mail, so there any name is looked at.
    is_small = memoryview(body.obj).nbytes < _SMALL_MAIL
    name = b".{%d}" % len(boundary) if is_small else re.escape(boundary)
    line = rb"--(%b)(--)?[ \t]*+(?![^\n])" % name
    first = re.match(line, body)
    start = None
    for cut in itertools.chain([first] if first else [], re.finditer(b"\n" + line, body)):
        if cut[1] != boundary:
            continue
        if start is not None:
            yield body[start : cut.start()]
        if cut[2]:
            return
        start = cut.end() + 1
    if start is not None:
        yield body[start:]

"""One request, put together from whatever bytes have come so far. Nothing here waits."""

import re
from http import HTTPStatus

import orjson
from gunicorn.asgi.parser import LimitRequestHeaders, LimitRequestLine, ParseError, PythonProtocol

from lamapost_service.wsgi import bodies

MOST_LINE_BYTES = 8190
# gunicorn would take 100 such lines, and the application joins those that have one name.
MOST_HEAD_BYTES = 32 * 1024
_END_OF_HEAD = b"\r\n\r\n"
_EXPECT = re.compile(rb"\r\nexpect:[ \t]*100-continue[ \t]*(?=\r\n)", re.IGNORECASE)
_STATUS = {
    LimitRequestLine: HTTPStatus.REQUEST_URI_TOO_LONG,
    LimitRequestHeaders: HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE,
}


class Unreadable(Exception):
    """The request is refused before the application sees it. The cause never quotes it."""

    def __init__(self, cause: str, status: HTTPStatus = HTTPStatus.BAD_REQUEST) -> None:
        problem = {
            "type": "about:blank",
            "title": status.phrase,
            "status": status.value,
            "code": "malformed_request",
            "detail": f"The request could not be read: {cause}.",
        }
        body = orjson.dumps(problem)
        head = (
            f"HTTP/1.1 {status.value} {status.phrase}\r\nConnection: close\r\n"
            f"Content-Type: application/problem+json\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        self.answer = head.encode() + body


class IncomingRequest:
    def __init__(self) -> None:
        self.head, self.body = bytearray(), bytearray()
        self.received = 0
        self.too_large = self.awaits_go_ahead = False
        self._most: int | None = None
        self._parser = PythonProtocol(on_body=self.body.extend, limit_request_line=MOST_LINE_BYTES)

    @property
    def ready(self) -> bool:
        """It is whole, or enough has come for the application to refuse it."""
        return self.too_large or self._parser.is_complete

    @property
    def surplus(self) -> bytes:
        """The start of the client's next request."""
        return bytes(self._parser.remaining())

    def add(self, data: bytes) -> None:
        parser = self._parser
        self.received += len(data)
        try:
            parser.feed(data)
        except (ParseError, ValueError) as fault:
            status = _STATUS.get(type(fault), HTTPStatus.BAD_REQUEST)
            cause = type(fault).__name__ if isinstance(fault, ParseError) else "InvalidHeader"
            raise Unreadable(cause, status) from None
        if self._most is None:
            self.head += data
            if len(self.head) > MOST_HEAD_BYTES and _END_OF_HEAD not in self.head[:MOST_HEAD_BYTES]:
                raise Unreadable("its headers are over 32 KiB", _STATUS[LimitRequestHeaders])
            if not (parser.headers or parser.is_complete):
                return
            del self.head[self.head.index(_END_OF_HEAD) + len(_END_OF_HEAD) :]
            # The request buffer answers this header, so gunicorn must not answer it again.
            self.head[:], expects = _EXPECT.subn(b"", self.head)
            self.awaits_go_ahead = bool(expects) and parser.http_version == (1, 1)
            content_type = dict(parser.headers).get(b"content-type", b"")
            self._most = bodies.most_bytes(content_type.decode("latin-1"))
        self.too_large = (parser.content_length or len(self.body)) > self._most

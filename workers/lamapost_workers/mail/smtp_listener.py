"""Taking replies over SMTP. A message is accepted only once its effect is committed."""

import asyncio
import logging
import socket
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from aiosmtpd.smtp import SMTP, Envelope, Session, syntax

from lamapost_service.incoming_mail.reading import MAX_BYTES
from lamapost_service.incoming_mail.receiving import MOST_TOKENS, receive
from lamapost_service.notifications.outgoing_mail import reply_addresses
from lamapost_service.site import Site

log = logging.getLogger(__name__)

_END = b"\r\n.\r\n"
# In all the messages that are arriving or waiting to be read.
MOST_HELD_BYTES = 2 * MAX_BYTES + 4 * 2**20
# A message takes up to ten times its size to read, so larger ones are read one at a time.
_SMALL_BYTES = 512 * 1024
_TOO_LARGE = "552 5.3.4 The message is too large"
_NO_ROOM = "452 4.3.1 Too much mail is arriving, try again later"


class _Message:
    """What follows DATA. Of one that is refused, only enough is kept to find its end."""

    def __init__(self) -> None:
        self.whole: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()
        self.refusal: str | None = None
        # Every line then has a line break before it, the first too.
        self._sent, self._size = bytearray(b"\r\n"), 0

    @property
    def held_bytes(self) -> int:
        return 0 if self.refusal else self._size

    def refuse(self, answer: str) -> None:
        self.refusal = answer
        self._sent = self._sent[-len(_END) :]

    def add(self, data: bytes) -> bytes:
        """Gives what came after the end."""
        start = max(0, len(self._sent) - len(_END))
        self._sent += data
        self._size += len(data)
        if (end := self._sent.find(_END, start)) < 0:
            if refusal := _TOO_LARGE if self._size > MAX_BYTES + len(_END) else self.refusal:
                self.refuse(refusal)
            return b""
        rest = bytes(self._sent[end + len(_END) :])
        if self._size - len(rest) - len(b".\r\n") > MAX_BYTES:
            self.refusal = _TOO_LARGE
        del self._sent[end + 2 :]
        # The sender doubled each dot that begins a line.
        text, self._sent = self._sent.replace(b"\r\n.", b"\r\n"), bytearray()
        del text[:2]
        self.whole.set_result(b"" if self.refusal else bytes(text))
        return rest


class _Protocol(SMTP):
    """Reads a message in one piece, however long or many its lines.

    aiosmtpd keeps an object for each line, which for three million took over 600 MB.
    """

    _message: _Message | None = None

    def data_received(self, data: bytes) -> None:
        if self._message and not self._message.whole.done():
            self.event_handler.make_room(self._message, len(data))
            data = self._message.add(data)
        super().data_received(data)

    @syntax("DATA")
    async def smtp_DATA(self, arg: str) -> None:
        envelope, handler = self.envelope, self.event_handler
        if arg or not (envelope and envelope.rcpt_tos):
            await super().smtp_DATA(arg)
            return
        message = self._message = _Message()
        handler.held.add(message)
        try:
            await self.push("354 End data with <CR><LF>.<CR><LF>")
            envelope.original_content = await message.whole
            self.envelope = Envelope()
            answer = message.refusal or await handler.handle_DATA(self, self.session, envelope)
        finally:
            handler.held.remove(message)
            self._message = envelope.original_content = None
        await self.push(answer)


class _Handler:
    """Shared by all connections."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self.held: set[_Message] = set()
        self._small, self._large = ThreadPoolExecutor(2, "mail"), ThreadPoolExecutor(1, "mail")

    def make_room(self, message: _Message, size: int) -> None:
        """The largest that is still arriving is put off, so that an ordinary reply gets in."""
        while not message.refusal and sum(m.held_bytes for m in self.held) + size > MOST_HELD_BYTES:
            arriving = (each for each in self.held if not each.whole.done())
            max(message, *arriving, key=lambda each: each.held_bytes).refuse(_NO_ROOM)

    async def handle_RCPT(
        self, server: SMTP, session: Session, envelope: Envelope, address: str, options: list[str]
    ) -> str:
        if not reply_addresses.is_ours(self._site.settings, address):
            return "550 5.1.1 No such address here"
        if len(envelope.rcpt_tos) >= MOST_TOKENS:
            return "452 4.5.3 Too many recipients"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server: SMTP, session: Session, envelope: Envelope) -> str:
        # An empty envelope sender is how a robot says that it wants no answer.
        path = b"Return-Path: <>\r\n" if envelope.mail_from in ("<>", "") else b""
        raw = path + (envelope.original_content or b"")
        readers = self._small if len(raw) <= _SMALL_BYTES else self._large
        try:
            reading = readers.submit(receive, self._site, raw, self._site.now(), envelope.rcpt_tos)
            await asyncio.wrap_future(reading)
        except Exception as fault:
            log.warning("a mail is put off: %s", str(fault).partition("\n")[0])
            return "451 4.3.0 Try again later"
        return "250 OK"


@contextmanager
def listening(site: Site, listener: socket.socket) -> Iterator[None]:
    def protocol() -> SMTP:
        name = reply_addresses.domain(site.settings)
        return _Protocol(
            handler,
            data_size_limit=MAX_BYTES,
            enable_SMTPUTF8=True,
            hostname=name,
            ident="lamapost",
            loop=loop,
        )

    loop, handler = asyncio.new_event_loop(), _Handler(site)
    server = loop.run_until_complete(loop.create_server(protocol, sock=listener))
    thread = threading.Thread(target=loop.run_forever, name="smtp", daemon=True)
    thread.start()
    try:
        yield
    finally:
        # A sender that is cut off tries again, and no message acts twice.
        loop.call_soon_threadsafe(server.close)
        loop.call_soon_threadsafe(loop.stop)
        thread.join(10)

"""Taking replies over SMTP. A message is accepted only once its effect is committed."""

import asyncio
import logging
import socket
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from ipaddress import ip_address

from aiosmtpd.smtp import SMTP, Envelope, Session, syntax

from lamapost_service.incoming_mail.reading import MAX_BYTES
from lamapost_service.incoming_mail.reading.trimming import LARGEST_MAIL, Trimmer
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
        self._text = Trimmer()
        # The last bytes wait here, since they may begin the end or a doubled dot. The line break
        # gives the first line one before it too, and is not part of the text.
        self._last, self._skip = b"\r\n", 2
        self._whole_bytes = 0

    @property
    def held_bytes(self) -> int:
        return 0 if self.refusal else self._whole_bytes or len(self._text)

    def refuse(self, answer: str) -> None:
        self.refusal, self._text = answer, Trimmer()

    def add(self, data: bytes) -> bytes:
        """Gives what came after the end."""
        text, end, rest = (self._last + data).partition(_END)
        if end:
            self._keep(text + b"\r\n")
            whole = b"" if self.refusal else self._text.result()
            self._whole_bytes = len(whole)
            self.whole.set_result(whole)
        else:
            begun = max(size for size in range(len(_END)) if text.endswith(_END[:size]))
            self._last = text[len(text) - begun :]
            self._keep(text[: len(text) - begun])
        return rest

    def _keep(self, sent: bytes) -> None:
        if sent and not self.refusal:
            # The sender doubled each dot that begins a line.
            self._text.add(sent.replace(b"\r\n.", b"\r\n")[self._skip :])
            self._skip = 0
            if self._text.size > LARGEST_MAIL:
                self.refuse(_TOO_LARGE)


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
        # With no mail server before us, nothing else would show that a bounce came from outside.
        if ip_address(peer := session.peer[0].partition("%")[0]).is_global:  # type: ignore[index]
            path += f"Received: from [{peer}]\r\n".encode()
        raw = path + (envelope.original_content or b"")
        readers = self._small if len(raw) <= _SMALL_BYTES else self._large
        try:
            about = self._site.now(), envelope.rcpt_tos, envelope.mail_from
            reading = readers.submit(receive, self._site, raw, *about)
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
            data_size_limit=LARGEST_MAIL,
            enable_SMTPUTF8=True,
            hostname=name,
            ident="lamapost",
            loop=loop,
        )

    def run() -> None:
        with closing(loop):
            loop.run_forever()

    loop, handler = asyncio.new_event_loop(), _Handler(site)
    server = loop.run_until_complete(loop.create_server(protocol, sock=listener))
    thread = threading.Thread(target=run, name="smtp", daemon=True)
    thread.start()
    try:
        yield
    finally:
        # A sender that is cut off tries again, and no message acts twice.
        loop.call_soon_threadsafe(server.close)
        loop.call_soon_threadsafe(loop.stop)
        thread.join(10)

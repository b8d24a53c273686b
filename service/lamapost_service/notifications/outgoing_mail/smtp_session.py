"""Signed-in connections to the SMTP server, which are kept open from one mail to the next."""

import atexit
import smtplib
import ssl
import threading
import time
from base64 import b64encode
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any
from urllib.parse import urlsplit

from lamapost_service.config.settings import Settings
from lamapost_service.notifications.outgoing_mail import credentials, reply_addresses

TIMEOUT_SECONDS = 30
# RFC 5321, 4.5.3.2.6. Giving up sooner on a server that has taken the mail would send it twice.
SENDING_SECONDS = 600
# Servers wait five minutes for the next command (RFC 5321, 4.5.3.2.7).
IDLE_SECONDS = 240
# A second session opens only after this wait for the first. Microsoft 365 allows three at once.
SECOND_AFTER_SECONDS = 5
_GOODBYE_SECONDS = 2
_PORTS = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}
_LONGEST_COMMAND = 510


class NoSession(Exception):
    """We could not connect or sign in. The cause says why."""


class Session(smtplib.SMTP):
    # Whether the server has taken the sender of the mail in hand.
    past_sender = False

    def send(self, s: Any) -> None:
        """Only the answer to a whole message may take long."""
        self._wait(TIMEOUT_SECONDS)
        super().send(s)
        if isinstance(s, bytes) and s.endswith(b"\r\n.\r\n"):
            self._wait(SENDING_SECONDS)

    def mail(self, sender: str, options: Any = ()) -> tuple[int, bytes]:
        self.past_sender = False
        code, text = super().mail(sender, options)
        self.past_sender = code == 250
        return code, text

    def end(self) -> None:
        """Whatever was sent has been taken, so a failed goodbye is no failure."""
        with closing(self), suppress(OSError):
            self.putcmd("quit")
            self._wait(_GOODBYE_SECONDS)
            self.getreply()

    def _wait(self, seconds: float) -> None:
        if self.sock:
            self.sock.settimeout(seconds)


class _TlsSession(Session, smtplib.SMTP_SSL):
    pass


class _Slot:
    """Holds one session between mails."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self._session: Session | None = None
        self._account: object = None
        self._timer: threading.Timer | None = None
        self._used_at = 0.0

    def send(self, settings: Settings, sender: str, recipient: str, message: bytes) -> None:
        account = settings.smtp_url, settings.mail_token_command, settings.mail_from
        if self._session and self._session.sock and self._account == account:
            try:
                self._session.sendmail(sender, [recipient], message)
                return
            except OSError as fault:
                # The server may have ended the session, or its sign-in, or want no more in it.
                code = getattr(fault, "smtp_code", 0)
                if self._session.past_sender or (code >= 500 and code not in (503, 530, 535)):
                    raise
        self.empty()
        try:
            self._session, self._account = _connect(settings), account
        except (OSError, UnicodeError, credentials.NoToken) as fault:
            raise NoSession from fault
        self._session.sendmail(sender, [recipient], message)

    def empty(self) -> None:
        if self._timer:
            self._timer.cancel()
        session, self._session, self._timer = self._session, None, None
        if session:
            session.end()

    def empty_if_free(self) -> None:
        if self.lock.acquire(blocking=False):
            try:
                self.empty()
            finally:
                self.lock.release()

    def empty_later(self) -> None:
        """A timer is a thread, so one serves many mails, and looks again when it runs out."""
        self._used_at = time.monotonic()
        if self._timer is None:
            self._look_in(IDLE_SECONDS)

    def _look_in(self, seconds: float) -> None:
        self._timer = threading.Timer(seconds, self._empty_if_idle)
        self._timer.daemon = True
        self._timer.start()

    def _empty_if_idle(self) -> None:
        with self.lock:
            if (left := self._used_at + IDLE_SECONDS - time.monotonic()) > 0:
                self._look_in(left)
            else:
                self.empty()


_SLOTS = _Slot(), _Slot()


def send(settings: Settings, sender: str, recipient: str, message: bytes) -> None:
    for slot, patience in zip(_SLOTS, (SECOND_AFTER_SECONDS, TIMEOUT_SECONDS), strict=True):
        if slot.lock.acquire(timeout=patience):
            try:
                return slot.send(settings, sender, recipient, message)
            finally:
                slot.empty_later()
                slot.lock.release()
    raise TimeoutError("the server has not yet answered for earlier mail")


@atexit.register
def end_all() -> None:
    for slot in _SLOTS:
        slot.empty_if_free()


@contextmanager
def opened(settings: Settings) -> Iterator[smtplib.SMTP]:
    """A session of the caller's own, which shows that signing in works now."""
    with closing(_connect(settings)) as server:
        yield server
        server.end()


def _connect(settings: Settings) -> Session:
    parts = urlsplit(str(settings.smtp_url))
    where = (
        str(parts.hostname),
        parts.port or _PORTS[parts.scheme],
        reply_addresses.domain(settings),
    )
    server = (
        _TlsSession(*where, timeout=TIMEOUT_SECONDS, context=ssl.create_default_context())
        if parts.scheme == "smtps"
        else Session(*where, timeout=TIMEOUT_SECONDS)
    )
    try:
        if parts.scheme == "smtp+starttls":
            server.starttls(context=ssl.create_default_context())
        server.ehlo_or_helo_if_needed()
        if parts.username:
            _sign_in(server, settings)
    except BaseException:
        server.close()
        raise
    return server


def _sign_in(server: smtplib.SMTP, settings: Settings) -> None:
    """smtplib's own `login` takes only ASCII, and tries a wrong password once a mechanism."""
    offered = server.esmtp_features.get("auth", "").upper().split()
    ours = credentials.for_server(
        str(settings.smtp_url), settings.mail_token_command, lambda name: name in offered
    )
    if ours.mechanism in offered:
        code, text = _exchange(server, ours.mechanism, ours.response)
    elif ours.is_token:
        raise smtplib.SMTPNotSupportedError("the server does not offer XOAUTH2")
    elif "LOGIN" in offered:
        code, text = _exchange(server, "LOGIN", ours.user.encode(), ours.secret.encode())
    elif "CRAM-MD5" in offered and (ours.user + ours.secret).isascii():
        code, text = server.login(ours.user, ours.secret)
    else:
        ways = f"only by {', '.join(offered)}" if offered else "nobody"
        why = ", which needs a password in ASCII" if "CRAM-MD5" in offered else ""
        raise smtplib.SMTPNotSupportedError(f"the server signs in {ways}{why}")
    if code not in (235, 503):
        raise smtplib.SMTPAuthenticationError(code, ours.hidden_in(text.decode(errors="replace")))


def _exchange(server: smtplib.SMTP, mechanism: str, *responses: bytes) -> tuple[int, bytes]:
    command, lines = f"AUTH {mechanism}", [b64encode(each).decode() for each in responses]
    # RFC 4954: a response that would make the command too long waits until it is asked for.
    if len(lines) == 1 and len(whole := f"{command} {lines[0]}") <= _LONGEST_COMMAND:
        command, lines = whole, []
    code, text = server.docmd(command)
    # XOAUTH2 refuses with one more challenge, which wants an empty line.
    for line in (*lines, ""):
        if code == 334:
            code, text = server.docmd(line)
    return code, text

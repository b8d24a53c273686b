"""A signed-in connection to the SMTP server."""

import smtplib
import ssl
from base64 import b64encode
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from urllib.parse import urlsplit

from lamapost_service.config.settings import Settings
from lamapost_service.notifications.outgoing_mail import credentials, reply_addresses

TIMEOUT_SECONDS = 30
# RFC 5321, 4.5.3.2.6. Giving up sooner on a server that has taken the mail would send it twice.
SENDING_SECONDS = 600
_PORTS = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}
_LONGEST_COMMAND = 510


@contextmanager
def opened(settings: Settings) -> Iterator[smtplib.SMTP]:
    parts = urlsplit(str(settings.smtp_url))
    where = (
        str(parts.hostname),
        parts.port or _PORTS[parts.scheme],
        reply_addresses.domain(settings),
    )
    server = (
        smtplib.SMTP_SSL(*where, timeout=TIMEOUT_SECONDS, context=ssl.create_default_context())
        if parts.scheme == "smtps"
        else smtplib.SMTP(*where, timeout=TIMEOUT_SECONDS)
    )
    with closing(server):
        if parts.scheme == "smtp+starttls":
            server.starttls(context=ssl.create_default_context())
        server.ehlo_or_helo_if_needed()
        if parts.username:
            _sign_in(server, settings)
        _set_timeout(server, SENDING_SECONDS)
        yield server
        # The message has been taken, so a failed goodbye must not send it again.
        with suppress(OSError):
            _set_timeout(server, TIMEOUT_SECONDS)
            server.quit()


def _set_timeout(server: smtplib.SMTP, seconds: float) -> None:
    if server.sock:
        server.sock.settimeout(seconds)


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

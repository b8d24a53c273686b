"""How we sign in to the SMTP and IMAP servers: with the URL's password, or with an access token."""

import os
import re
import signal
import subprocess
import threading
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

TOKEN_SECONDS = 20
# Two runs at once could both spend a refresh token that works only once.
_ONE_RUN = threading.Lock()


class NoToken(Exception):
    """The message never holds the command or its output, since either may hold a secret."""

    def __init__(self, what: str) -> None:
        super().__init__(f"LAMAPOST_MAIL_TOKEN_COMMAND {what}")


@dataclass(frozen=True)
class Credentials:
    user: str
    secret: str = field(repr=False)
    is_token: bool

    @property
    def mechanism(self) -> str:
        return "XOAUTH2" if self.is_token else "PLAIN"

    @property
    def response(self) -> bytes:
        """What that SASL mechanism sends. PLAIN is in UTF-8 (RFC 4616), so any password fits."""
        if self.is_token:
            return f"user={self.user}\1auth=Bearer {self.secret}\1\1".encode()
        return f"\0{self.user}\0{self.secret}".encode()

    def hidden_in(self, answer: str) -> str:
        """A server's answer, fit for a log even if it repeats what we sent."""
        for secret in (b64encode(self.response), b64encode(self.secret.encode())):
            answer = answer.replace(secret.decode(), "***") if secret else answer
        return answer.replace(self.secret, "***") if self.is_token else answer


def for_server(url: str, token_command: str | None, offers: Callable[[str], bool]) -> Credentials:
    """The URL's password is still used for a server that does not offer XOAUTH2."""
    parts = urlsplit(url)
    user, password = unquote(parts.username or ""), unquote(parts.password or "")
    if token_command and (offers("XOAUTH2") or not password):
        return Credentials(user, _token(token_command), is_token=True)
    return Credentials(user, password, is_token=False)


def _token(command: str) -> str:
    with _ONE_RUN:
        token = _output(command).strip()
    if not token:
        raise NoToken("printed nothing")
    if not re.fullmatch(rb"[!#-z|~]+", token):
        raise NoToken("must print the access token alone, with no quotes, JSON or other lines")
    return token.decode()


def _output(command: str) -> bytes:
    with subprocess.Popen(
        ["/bin/sh", "-c", command],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    ) as process:
        try:
            output = process.communicate(timeout=TOKEN_SECONDS)[0]
        except subprocess.TimeoutExpired:
            # The whole group, or the shell's children would stay behind.
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            raise NoToken(f"did not finish in {TOKEN_SECONDS} seconds") from None
    if process.returncode == 127:
        raise NoToken("names a program that was not found")
    if process.returncode:
        raise NoToken(f"exited with status {process.returncode}")
    return output

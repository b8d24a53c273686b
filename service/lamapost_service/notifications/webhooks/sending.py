"""One POST to an address that was checked, with no redirect, no proxy and a cap on time."""

import http.client
import socket
import ssl
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import cache

from lamapost_service.config.settings import Settings
from lamapost_service.errors import ServiceError
from lamapost_service.notifications.webhooks import failures, targets
from lamapost_service.notifications.webhooks.deliveries import TRY_SECONDS, Outcome
from lamapost_service.notifications.webhooks.targets import Target


def post(settings: Settings, url: str, headers: Mapping[str, str], body: bytes) -> Outcome:
    """No error repeats the receiver's words: its owner must not read a server through them."""
    give_up = time.monotonic() + TRY_SECONDS
    try:
        target = targets.parse(url)
        if not (addresses := targets.addresses(settings, target)):
            return Outcome(None, failures.UNRESOLVED % {"host": target.host})
        with _connect(addresses, target.port, give_up) as line, _cut_off(line, give_up):
            status, retry_after = _exchange(line, target, headers, body)
    except ServiceError as refusal:
        return Outcome(None, str(refusal))
    except (OSError, http.client.HTTPException, ValueError) as fault:
        return Outcome(None, _explain(fault, late=time.monotonic() >= give_up))
    if 200 <= status < 300:
        return Outcome(status, None)
    message = failures.REDIRECTED if 300 <= status < 400 else failures.ANSWERED
    return Outcome(status, message % {"status": status}, retry_after)


def _connect(addresses: list[str], port: int, give_up: float) -> socket.socket:
    """Each address gets its share of the time, so that a dead one cannot hide a good one."""
    first, *others = addresses
    share = max(0.001, (give_up - time.monotonic()) / len(addresses))
    try:
        return socket.create_connection((first, port), share)
    except OSError:
        if others:
            return _connect(others[:3], port, give_up)
        raise


@contextmanager
def _cut_off(line: socket.socket, give_up: float) -> Iterator[None]:
    # A socket's own timeout starts again with each byte, so a reply that drips would never end.
    line.settimeout(None)
    with line.dup() as same_line:

        def cut() -> None:
            with suppress(OSError):
                same_line.shutdown(socket.SHUT_RDWR)

        timer = threading.Timer(give_up - time.monotonic(), cut)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()
    # Headers that were cut short look complete to http.client.
    if time.monotonic() >= give_up:
        raise TimeoutError


def _exchange(
    line: socket.socket, target: Target, headers: Mapping[str, str], body: bytes
) -> tuple[int, str | None]:
    """The reply's body is never read, and http.client caps the number and length of its headers."""
    with closing(http.client.HTTPConnection(target.host, target.port)) as connection:
        if target.secure:
            connection.default_port = http.client.HTTPS_PORT
            line = _tls().wrap_socket(line, server_hostname=target.host.rstrip("."))
        connection.sock = line
        connection.request("POST", target.resource, body, {**headers, "Connection": "close"})
        with connection.getresponse() as reply:
            return reply.status, reply.getheader("Retry-After")


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()


def _explain(fault: Exception, late: bool) -> str:
    if late or isinstance(fault, TimeoutError):
        return failures.SILENT % {"seconds": TRY_SECONDS}
    if isinstance(fault, ssl.SSLCertVerificationError):
        return failures.BAD_CERTIFICATE % {"reason": fault.verify_message}
    if isinstance(fault, ssl.SSLError):
        return failures.INSECURE
    if isinstance(fault, ConnectionRefusedError):
        return failures.REFUSED
    if isinstance(fault, OSError):
        return failures.BROKEN % {"reason": fault.strerror} if fault.strerror else failures.CLOSED
    return failures.NOT_HTTP

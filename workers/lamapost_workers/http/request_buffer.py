"""Holds each connection until it has sent a whole request, so that a slow one takes no thread.

All of it runs in the server's loop. When places or memory run out, whoever has been silent for
longest goes, so a client that sends its request at a normal pace always gets in.
"""

import logging
import selectors
import socket
import time
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from gunicorn.workers.gthread import TConn

from lamapost_workers.http.incoming_request import IncomingRequest, Unreadable

# Beside the requests that gunicorn itself refuses.
log = logging.getLogger("gunicorn")

STALL_SECONDS = 60
_HURRIED_STALL_SECONDS = 3
IDLE_SECONDS = 75
# Closing with input unread resets the connection, and the client may then lose its answer.
_LEAVING_SECONDS = 2
_MOST_HELD_BYTES = 32 * 2**20
_READ_BYTES = 64 * 1024


@dataclass(eq=False)
class _Group:
    """Each connection and when it was last heard, the longest silent first."""

    patience: float
    heard: OrderedDict[TConn, float] = field(default_factory=OrderedDict)

    def longest_silent(self) -> TConn:
        return next(iter(self.heard))


class RequestBuffer:
    def __init__(
        self,
        poller: selectors.BaseSelector,
        on_request: Callable[[TConn, IncomingRequest], None],
        on_close: Callable[[TConn], None],
    ) -> None:
        self._poller, self._on_request, self._on_close = poller, on_request, on_close
        self._sending, self._idle = _Group(STALL_SECONDS), _Group(IDLE_SECONDS)
        self._new, self._leaving = _Group(STALL_SECONDS), _Group(_LEAVING_SECONDS)
        self._groups = (self._leaving, self._sending, self._idle, self._new)
        self._group_of: dict[TConn, _Group] = {}
        self._incoming: dict[TConn, IncomingRequest] = {}
        self._held_bytes = 0

    def admit(self, conn: TConn) -> None:
        self._place(conn, self._new)

    def keep(self, conn: TConn, surplus: bytes) -> None:
        """It has been answered, and may ask again."""
        self._place(conn, self._idle)
        if surplus:
            self._take(conn, surplus)

    def close_after_answer(self, conn: TConn) -> None:
        self._forget_request(conn)
        with suppress(OSError):
            conn.sock.shutdown(socket.SHUT_WR)
        self._place(conn, self._leaving)

    def evict_one(self) -> bool:
        """Close one connection, of the commonest sort, so that a flood only displaces itself."""
        crowd = max(self._groups, key=lambda group: len(group.heard))
        if not crowd.heard:
            return False
        self._drop(crowd.longest_silent())
        return True

    def expire(self) -> None:
        now = time.monotonic()
        for group in self._groups:
            while group.heard:
                conn = group.longest_silent()
                if now < group.heard[conn] + group.patience:
                    break
                if conn in self._incoming:
                    self._refuse(conn, Unreadable("the rest never came"))
                else:
                    self._drop(conn)

    def hurry(self, seconds: float) -> None:
        """From now on, only a client in the middle of a request may be silent for longer."""
        for group in self._groups:
            group.patience = seconds
        self._sending.patience = _HURRIED_STALL_SECONDS

    def _read(self, conn: TConn, _: object) -> None:
        # It may have been dropped since the loop last polled.
        if (group := self._group_of.get(conn)) is None:
            return
        try:
            data = conn.sock.recv(_READ_BYTES, socket.MSG_DONTWAIT)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if not data:
            if conn in self._incoming:
                _send(conn, Unreadable("it ends too soon").answer)
            self._drop(conn)
        elif group is not self._leaving:
            self._take(conn, data)

    def _take(self, conn: TConn, data: bytes) -> None:
        if (incoming := self._incoming.get(conn)) is None:
            incoming = self._incoming[conn] = IncomingRequest()
        self._held_bytes += len(data)
        try:
            incoming.add(data)
        except Unreadable as fault:
            log.warning("Invalid request from ip=%s", conn.client[0])
            self._refuse(conn, fault)
            return
        if incoming.ready:
            self._remove(conn)
            self._on_request(conn, incoming)
            return
        if incoming.awaits_go_ahead:
            incoming.awaits_go_ahead = False
            _send(conn, b"HTTP/1.1 100 Continue\r\n\r\n")
        self._place(conn, self._sending)
        while self._held_bytes > _MOST_HELD_BYTES:
            self._drop(self._sending.longest_silent())

    def _refuse(self, conn: TConn, fault: Unreadable) -> None:
        _send(conn, fault.answer)
        self.close_after_answer(conn)

    def _place(self, conn: TConn, group: _Group) -> None:
        if before := self._group_of.get(conn):
            del before.heard[conn]
        else:
            self._poller.register(conn.sock, selectors.EVENT_READ, partial(self._read, conn))
        self._group_of[conn], group.heard[conn] = group, time.monotonic()

    def _forget_request(self, conn: TConn) -> None:
        if incoming := self._incoming.pop(conn, None):
            self._held_bytes -= incoming.received

    def _remove(self, conn: TConn) -> None:
        self._forget_request(conn)
        del self._group_of.pop(conn).heard[conn]
        self._poller.unregister(conn.sock)

    def _drop(self, conn: TConn) -> None:
        self._remove(conn)
        self._on_close(conn)


def _send(conn: TConn, short_message: bytes) -> None:
    with suppress(OSError):
        conn.sock.send(short_message, socket.MSG_DONTWAIT)

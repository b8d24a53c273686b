"""gunicorn's threaded worker, run in this very process.

With no master process there is nothing to leave behind holding the port after a kill, and the
Celery worker can share the process. Restarting is left to whatever started lamapost.
"""

import ctypes
import errno
import gc
import logging
import os
import resource
import signal
import socket
import struct
import sys
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from io import BytesIO
from types import SimpleNamespace
from typing import Any

from flask import Flask
from gunicorn.config import Config
from gunicorn.glogging import Logger
from gunicorn.http.message import Request
from gunicorn.http.parser import RequestParser
from gunicorn.workers.gthread import TConn, ThreadWorker

from lamapost_service.config.settings import SetupError
from lamapost_service.site import Site
from lamapost_workers.http.incoming_request import MOST_LINE_BYTES, IncomingRequest
from lamapost_workers.http.request_buffer import IDLE_SECONDS, STALL_SECONDS, RequestBuffer
from lamapost_workers.process import stop_signals

log = logging.getLogger(__name__)

_THREADS_BESIDE_WAITERS = 200
_CONNECTIONS_BESIDE_THREADS = 8000
# For the database, Redis, mail, webhooks and the files that are served.
_FILES_BESIDE_CONNECTIONS = 256
# On the way out, how long an idle connection is kept for a request that may be on its way.
_LINGER_SECONDS = 0.25
_GRACE_SECONDS = 10
# M_MMAP_THRESHOLD and M_TRIM_THRESHOLD of glibc's mallopt, in bytes.
_MALLOC_OPTIONS = {-3: 2**19, -1: 2**20}


def listen(host: str, port: int, option: str = "--port") -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family, backlog=2048)
    except (OSError, UnicodeError) as fault:
        cause = str(getattr(fault, "strerror", fault)).partition(" (")[0]
        remedy = {
            errno.EADDRINUSE: f"stop the program that uses it, or choose another {option}",
            errno.EACCES: f"choose a {option} above 1023",
        }.get(getattr(fault, "errno", 0), "give --host an address of this machine")
        raise SetupError(f"cannot listen on {host} port {port} ({cause}): {remedy}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class _Logger(Logger):  # type: ignore[misc]
    """gunicorn would quote a request's target and headers, which may hold a token."""

    def setup(self, cfg: Any) -> None:
        self.error_log = logging.getLogger("gunicorn")

    def warning(self, msg: str, *_: object) -> None:
        self.error_log.warning(msg.partition(": ")[0])

    def exception(self, msg: str, *_: object) -> None:
        # That one is a client that stalled, which is no fault of ours.
        if not isinstance(sys.exception(), BlockingIOError):
            self.error_log.exception(msg.partition(" %s")[0])


class _Worker(ThreadWorker):  # type: ignore[misc]
    """A custom worker class. pyproject.toml holds gunicorn to the major version that it is for.

    A connection has a thread only while it is being answered, and is otherwise in the request
    buffer. gunicorn has no setting for that. Measured without these overrides, 2,300 half-sent
    requests took every thread, and a client that kept its end open after its last answer held up
    every other request for two seconds. docs/speed.md says why no other server is used.
    """

    on_stop: Callable[[], None]
    # gunicorn resets each of these, which would undo `nohup`.
    SIGNALS = tuple(set(ThreadWorker.SIGNALS) - {signal.SIGHUP})

    def run(self) -> None:
        self._buffer = RequestBuffer(self.poller, self._answer, self._close)
        self._answering: dict[TConn, IncomingRequest] = {}
        self._grace_ends: float | None = None
        super().run()

    def is_parent_alive(self) -> bool:
        """There is no master, and the shell that started this process may leave."""
        return True

    def notify(self) -> None:
        """There is no master to tell that this worker lives."""

    def accept(self, listener: socket.socket) -> None:
        """Outlive a lack of open files, which would end gunicorn's loop."""
        try:
            super().accept(listener)
        except OSError as fault:
            if fault.errno not in (errno.EMFILE, errno.ENFILE):
                raise
            if not self._buffer.evict_one():
                time.sleep(0.01)

    def enqueue_req(self, conn: TConn) -> None:
        self._buffer.admit(conn)

    def _answer(self, conn: TConn, incoming: IncomingRequest) -> None:
        self._answering[conn] = incoming
        # With the head alone and no socket, the thread cannot wait for the client.
        conn.parser = RequestParser(self.cfg, [bytes(incoming.head)], conn.client)
        conn.data_ready = True
        super().enqueue_req(conn)

    def handle_request(self, request: Request, conn: TConn) -> object:
        incoming = self._answering[conn]
        request.body = BytesIO(incoming.body)
        incoming.body.clear()
        if incoming.too_large:
            request.force_close()
        keep_alive = super().handle_request(request, conn)
        # gunicorn would hang up on a large body that went unread, though it said "keep-alive".
        request.body = BytesIO()
        return keep_alive

    def finish_request(self, conn: TConn, answered: Future[bool]) -> None:
        incoming, conn.parser = self._answering.pop(conn), None
        if conn.sock.fileno() < 0:
            self._close(conn)
        elif not answered.exception() and answered.result():
            self._buffer.keep(conn, incoming.surplus)
        else:
            self._buffer.close_after_answer(conn)

    def _close(self, conn: TConn) -> None:
        self.nr_conns -= 1
        conn.close()

    def wait_for_and_dispatch_events(self, timeout: float) -> None:
        super().wait_for_and_dispatch_events(timeout if self.alive else _LINGER_SECONDS / 5)
        if not self.alive:
            self._wind_down()
        self._buffer.expire()
        if self.nr_conns >= self.worker_connections:
            self._buffer.evict_one()

    def _wind_down(self) -> None:
        """No client that is idle or stalled delays the exit for long."""
        if self._grace_ends is None:
            self._grace_ends = time.monotonic() + _GRACE_SECONDS
            self._buffer.hurry(_LINGER_SECONDS)
            self.on_stop()
        elif time.monotonic() > self._grace_ends:
            for conn in self._answering:
                with suppress(OSError):
                    conn.sock.shutdown(socket.SHUT_RDWR)


def serve(app: Flask, site: Site, listener: socket.socket, on_ready: Callable[[], None]) -> None:
    """Answer requests until a signal to stop, then finish those in hand."""
    connections, threads = _capacity(site)
    _give_large_blocks_back()
    # Connections inherit this, so a client that stops reading its answer gives its thread back.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDTIMEO, struct.pack("ll", STALL_SECONDS, 0))

    def on_start(worker: _Worker) -> None:
        stop_signals.handle(worker.handle_exit)
        signal.signal(signal.SIGQUIT, worker.handle_exit)
        # What start-up made stays, and each full collection would stall every request for it.
        gc.collect()
        gc.freeze()
        on_ready()

    config = Config()
    for name, value in {
        "threads": threads,
        "worker_connections": connections,
        "keepalive": IDLE_SECONDS,
        "graceful_timeout": _GRACE_SECONDS + 5,
        # LAMAPOST_PROXIES alone decides whether forwarded headers are believed.
        "forwarded_allow_ips": "",
        "limit_request_line": MOST_LINE_BYTES,
        "post_worker_init": on_start,
    }.items():
        config.set(name, value)
    application = SimpleNamespace(wsgi=lambda: app)
    worker = _Worker(0, os.getppid(), [listener], application, 0, config, _Logger(config))
    worker.on_stop = site.feed_watcher.close
    worker.init_process()


def _give_large_blocks_back() -> None:
    """glibc would raise these limits as it goes, and keep large bodies' memory for each thread."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        for option, value in _MALLOC_OPTIONS.items():
            mallopt(option, value)


def _capacity(site: Site) -> tuple[int, int]:
    """How many connections and threads the limit on open files allows."""
    waiters = site.settings.max_waiters
    wanted = waiters + _THREADS_BESIDE_WAITERS + _CONNECTIONS_BESIDE_THREADS
    files = _allow_open_files(wanted + _FILES_BESIDE_CONNECTIONS)
    connections = files - min(_FILES_BESIDE_CONNECTIONS, files // 4)
    # Waiters cannot be displaced, so they must leave places for moves.
    room = connections - min(_THREADS_BESIDE_WAITERS, connections // 4)
    if room < waiters:
        site.feed_watcher.allow_only(room)
        log.warning(
            "with a limit of %d open files, only %d clients may wait on the feed: "
            "raise `ulimit -Hn`, or lower LAMAPOST_MAX_WAITERS",
            files,
            room,
        )
    # gunicorn keeps no connection alive unless there are more of them than threads.
    return connections, min(waiters + _THREADS_BESIDE_WAITERS, connections - 1)


def _allow_open_files(wanted: int) -> int:
    """Gives how many of them may be open."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return wanted if soft == resource.RLIM_INFINITY else min(wanted, soft)

"""Uploads are read one at a time in each process, since one can take tens of megabytes."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from flask import request

from lamapost_service.errors import ServiceError
from lamapost_service.i18n.languages import N_
from lamapost_service.inputs.sheets import files, tables
from lamapost_service.wsgi import bodies

MOST_WAITING_BYTES = 16 * 2**20
MOST_BYTES_OF_A_PLAYER = 6 * 2**20
# A small upload counts as this much, since it holds a thread while it waits.
LEAST_BYTES = 2**19
# The preview of a sheet sends it back in Base64, with four fields for each row.
MOST_FIELDS = 4 * tables.MOST_ROWS + 20
_MOST_TEXT = 2 * files.MOST_BYTES


class Queue:
    """Players take turns, so one player's many uploads delay another's by one at most."""

    def __init__(self) -> None:
        self._counting, self._reading = threading.Lock(), threading.Lock()
        self._bytes: Counter[str] = Counter()
        self._next_of: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()

    @contextmanager
    def place(self, player_id: str, size: int) -> Iterator[None]:
        """Refuses if too much is waiting."""
        added = Counter({player_id: max(size, LEAST_BYTES)})
        with self._counting:
            after = self._bytes + added
            if after[player_id] > MOST_BYTES_OF_A_PLAYER or after.total() > MOST_WAITING_BYTES:
                message = N_("Too many lists are waiting to be read. Try again in a moment.")
                raise ServiceError("rate_limited", message, retry_after=5)
            self._bytes = after
        try:
            yield
        finally:
            with self._counting:
                self._bytes -= added

    @contextmanager
    def turn(self, player_id: str) -> Iterator[None]:
        with self._counting:
            own = self._next_of.setdefault(player_id, threading.Semaphore())
        with own, self._reading:
            yield


_QUEUE = Queue()


def is_upload() -> bool:
    """Whether the request is larger than other pages take, or may hold a compressed file."""
    is_large = (request.content_length or 0) > bodies.MOST_BYTES
    return request.method == "POST" and (is_large or request.mimetype == "multipart/form-data")


@contextmanager
def reading(player_id: str) -> Iterator[None]:
    """Wait for this request's turn, and read its form. No other is read until the block ends."""
    request.max_content_length = bodies.MOST_WITH_A_SHEET
    if (size := request.content_length or 0) > bodies.MOST_WITH_A_SHEET:
        raise ServiceError("too_large", files.TOO_LARGE)
    with _QUEUE.place(player_id, size):
        # Under a server that streams bodies, a slow client must not hold the turn.
        request.get_data()
        with _QUEUE.turn(player_id):
            if sum(len(name) + len(text) for name, text in request.form.items(True)) > _MOST_TEXT:
                raise ServiceError("too_large", files.TOO_LARGE)
            yield

"""Leaving the photos out of a large mail as it arrives, so that it is never in memory whole."""

import re

from lamapost_service.incoming_mail.reading.mime import MAX_BYTES, MAX_PARTS, Unreadable

# Providers allow 25 MB of attachments, to which base64 adds over a third.
LARGEST_MAIL = 35 * 1024 * 1024
_BOUNDARY = b"\n--"
_ATTACHMENT = re.compile(rb"\ncontent-type:\s*+(?!text/|multipart/|message/)", re.IGNORECASE)
_KEPT_OF_ATTACHMENT, _KEPT_OF_TEXT = 4096, MAX_BYTES // 5
_ROOM = MAX_BYTES // 5


class Trimmer:
    """A mail that the reader can take whole stays as it is. Of a larger one, each part is cut."""

    def __init__(self) -> None:
        self.size = 0
        self._kept = bytearray()
        self._is_full = False

    def __len__(self) -> int:
        return len(self._kept)

    def add(self, data: bytes | memoryview) -> None:
        self.size += len(data)
        for start in range(0, len(data), _ROOM):
            if self._is_full or self.size > LARGEST_MAIL:
                return
            self._kept += data[start : start + _ROOM]
            if len(self._kept) > MAX_BYTES:
                self._cut()

    def result(self) -> bytes:
        if self.size > LARGEST_MAIL:
            raise Unreadable("the mail is larger than 35 MB")
        if self.size > MAX_BYTES:
            self._cut()
        kept, self._kept = bytes(self._kept), bytearray()
        return kept

    def _cut(self) -> None:
        old, kept, start = self._kept, bytearray(), 0
        for _ in range(2 * MAX_PARTS):
            # The last bytes stay, since they may be the start of a boundary.
            found = old.find(_BOUNDARY, start + 1)
            end = found if found >= 0 else max(start, len(old) - len(_BOUNDARY))
            is_attachment = start and _ATTACHMENT.search(old, start, min(end, start + 1000))
            most = start + (_KEPT_OF_ATTACHMENT if is_attachment else _KEPT_OF_TEXT)
            kept += old[start:end] if end <= most else _whole_lines(old, start, most)
            start = end
            if found < 0:
                break
        kept += old[start:]
        if len(kept) > MAX_BYTES - _ROOM:
            kept, self._is_full = _whole_lines(kept, 0, MAX_BYTES - _ROOM), True
        self._kept = kept


def trimmed(raw: bytes) -> bytes:
    if len(raw) <= MAX_BYTES:
        return raw
    trimmer = Trimmer()
    trimmer.add(memoryview(raw))
    return trimmer.result()


def _whole_lines(data: bytearray, start: int, end: int) -> bytearray:
    """A line that was cut short could read as a command. The dots keep the next from doing so."""
    return data[start : max(start, data.rfind(b"\n", start, end) + 1)] + b"... "

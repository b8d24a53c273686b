"""Reading a form's body in time and memory that are in proportion to its size.

Werkzeug's own parser takes a broken form for an empty one, and does not limit the fields of an
encoded form. Its one limit for a multipart form's fields is also that for a part's headers.
"""

import re
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from itertools import chain
from typing import IO
from urllib.parse import unquote_to_bytes

from flask import abort
from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.formparser import FormDataParser
from werkzeug.sansio.multipart import Data, Epilogue, Field, File, MultipartDecoder, NeedData

from lamapost_service.errors import ServiceError
from lamapost_service.i18n.languages import N_

MULTIPART, ENCODED = "multipart/form-data", "application/x-www-form-urlencoded"
_STEP_BYTES = 4096
# The standard library takes 70 times an escaped text's size to decode it, so it is given pieces.
_WHOLE_ESCAPES = re.compile(rb".{1,%d}[^%%]*" % _STEP_BYTES, re.DOTALL)


class Parser(FormDataParser):
    def parse(
        self,
        stream: IO[bytes],
        mimetype: str,
        content_length: int | None,
        options: dict[str, str] | None = None,
    ) -> tuple[IO[bytes], MultiDict[str, str], MultiDict[str, FileStorage]]:
        fields: list[tuple[str, str]] = []
        files: list[tuple[str, FileStorage]] = []
        most = self.max_form_parts or 0
        try:
            if mimetype == ENCODED:
                fields += _encoded_fields(stream.read(), most)
            elif mimetype == MULTIPART:
                for part, content in _parts(stream, (options or {}).get("boundary", ""), most):
                    if isinstance(part, File):
                        files.append((part.name, FileStorage(content, part.filename, part.name)))
                    else:
                        fields.append((part.name, content.getvalue().decode(errors="replace")))
        except ValueError:
            abort(400)
        return stream, self.cls(fields), self.cls(files)


def _encoded_fields(body: bytes, most: int) -> Iterator[tuple[str, str]]:
    if body.count(b"&") >= most:
        raise _too_many_fields(most)
    # Only to refuse bytes that are not UTF-8.
    body.decode()
    for field in filter(None, body.split(b"&")):
        name, _, value = field.partition(b"=")
        yield _unescaped(name), _unescaped(value)


def _unescaped(text: bytes) -> str:
    pieces = _WHOLE_ESCAPES.findall(text.replace(b"+", b" "))
    return b"".join(map(unquote_to_bytes, pieces)).decode(errors="replace")


def _parts(stream: IO[bytes], boundary: str, most: int) -> Iterator[tuple[Field | File, BytesIO]]:
    if not boundary:
        raise ValueError("there is no boundary")
    # What the decoder holds back is a part's headers, which so cannot be much longer than a step.
    decoder = MultipartDecoder(boundary.encode("ascii"), 2 * _STEP_BYTES)
    count, content = 0, BytesIO()
    for data in chain(iter(partial(stream.read, _STEP_BYTES), b""), [None]):
        try:
            decoder.receive_data(data)
        except RequestEntityTooLarge:
            raise ValueError("a part's headers are too long") from None
        while not isinstance(event := decoder.next_event(), Epilogue | NeedData):
            if isinstance(event, Field | File):
                if (count := count + 1) > most:
                    raise _too_many_fields(most)
                if event.name is None:
                    raise ValueError("a part has no name")
                part, content = event, BytesIO()
            elif isinstance(event, Data):
                content.write(event.data)
                if not event.more_data:
                    content.seek(0)
                    yield part, content


def _too_many_fields(most: int) -> ServiceError:
    return ServiceError("too_large", N_("A form has at most %(most)d fields."), most=most)

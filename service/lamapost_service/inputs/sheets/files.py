"""From a file's bytes to numbered rows of cells."""

import csv
import io
import json
import os
import re
import subprocess
import sys
import zipfile
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from charset_normalizer import from_bytes

from lamapost_service.errors import InvalidField
from lamapost_service.i18n.languages import N_
from lamapost_service.inputs.sheets.address_lists import INVISIBLE

FIELD = "members"
_MOST_CELLS = 200_000
# It is not imported, so that the server is spared the memory of its libraries.
_UNPACKING = str(Path(__file__).with_name("unpacking.py"))
MOST_BYTES = 2**20
TOO_LARGE = N_("A list of people can be at most 1 MB.")
_MOST_UNPACKED_BYTES = 20 * 2**20
_MOST_SECONDS = 10
# As many as a spreadsheet has.
_MOST_COLUMNS = 16_384
# How a ZIP archive starts, and an Office file of the old format or with a password.
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_JAPANESE = "[\u3000-\u9fff\uf900-\uffef]"
_IN_A_LATIN_WORD = re.compile(
    f"[A-Za-z]{_JAPANESE}(?!{_JAPANESE})|(?<!{_JAPANESE}){_JAPANESE}[A-Za-z]"
)
_ANY_MESS = 100
_SPACES = re.compile("[ \t\r\n\xa0]+")
# An accented letter whose case fits its word, or the apostrophe of d’Ó and O’Neil.
_WELL_PLACED = re.compile(
    r"(?<=[A-Za-z])[ß-öø-ÿ](?![A-Z])|(?<![a-z])[À-ÖØ-Þ](?=[A-Za-z])|\b[A-Za-z]’"
)


class Row(NamedTuple):
    """`number` is the one that a spreadsheet shows beside it."""

    number: int
    cells: list[str]
    hidden: bool = False

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def is_workbook(data: bytes) -> bool:
    return data.startswith(_WORKBOOK_STARTS)


def workbook_sheets(data: bytes) -> Iterator[tuple[str, list[Row]]]:
    """Each sheet's name and rows. One that is too large is refused only when it is reached."""
    message = N_(
        "This workbook is too large once unpacked, or has a cell far from the others. "
        "Copy the people to a new one."
    )
    too_large = InvalidField(FIELD, message)
    with suppress(zipfile.BadZipFile, NotImplementedError, ValueError):
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        if sum(part.file_size for part in parts) > _MOST_UNPACKED_BYTES:
            raise too_large
    command = [sys.executable, "-P", _UNPACKING, str(_MOST_CELLS)]
    # With no memory left, Rust can hang while it writes a backtrace.
    quiet = os.environ | {"RUST_BACKTRACE": "0"}
    try:
        done = subprocess.run(
            command, input=data, capture_output=True, timeout=_MOST_SECONDS, env=quiet
        )
    except subprocess.TimeoutExpired:
        raise too_large from None
    # What follows the last line break is a sheet that was cut off.
    for line in done.stdout.split(b"\n")[:-1]:
        name, rows = json.loads(line)
        yield name, [row for each in rows if any((row := tidy_row(*each)).cells)]
    if done.returncode == os.EX_DATAERR:
        raise _unreadable()
    if done.returncode:
        raise too_large


def to_text(data: bytes) -> str:
    readings = from_bytes(data, cp_isolation=_charsets(data), threshold=_ANY_MESS)
    if (best := readings.best()) is None:
        raise _unreadable()
    return str(best)


def csv_rows(text: str, delimiter: str) -> Iterator[Row]:
    """The rows that are not empty. One that is too wide is refused before it is split."""
    number = width = filled = 0

    def lines() -> Iterator[str]:
        nonlocal width
        for line in io.StringIO(text, newline=""):
            if (width := width + line.count(delimiter)) > _MOST_COLUMNS:
                message = N_("Row %(row)d has more than %(most)d columns.")
                raise InvalidField(FIELD, message, row=number + 1, most=_MOST_COLUMNS)
            yield line

    try:
        for cells in csv.reader(lines(), delimiter=delimiter, skipinitialspace=True):
            number, width = number + 1, 0
            if not any(cells):
                continue
            if (filled := filled + len(cells) - cells.count("")) > _MOST_CELLS:
                message = N_("This sheet has more than %(most)d cells. Leave some columns out.")
                raise InvalidField(FIELD, message, most=_MOST_CELLS)
            if any((row := tidy_row(number, cells)).cells):
                yield row
    except csv.Error:
        raise _unreadable() from None


def require_closed_quotes(text: str, delimiter: str) -> None:
    """A quote that is left open would swallow all the rows below it."""
    (last,) = deque(csv_rows(f"{text}\nend", delimiter), maxlen=1)
    if last.cells != ["end"]:
        message = N_("Row %(row)d opens a quotation mark and never closes it.")
        raise InvalidField(FIELD, message, row=last.number)


def tidy_row(number: int, cells: list[str], hidden: bool = False) -> Row:
    tidied = (cell and _SPACES.sub(" ", cell.translate(INVISIBLE)).strip() for cell in cells)
    return Row(number, list(tidied), hidden)


def _charsets(data: bytes) -> list[str]:
    """In a short list the library mistakes these for each other, so it is offered few."""
    if data.count(0) > 1:
        return ["utf_16", "utf_16_le", "utf_16_be"]
    if data.decode(errors="ignore").encode() == data:
        return ["utf_8"]
    # Read as Shift_JIS, an accented letter becomes a lone kanji inside a Latin word.
    text = data.decode("cp932", "replace")
    misread = _count(_IN_A_LATIN_WORD, text) + text.count("\ufffd")
    if _count(_JAPANESE, text) > 2 * misread:
        return ["cp932"]
    western = ("cp1252", "mac_roman")
    return [max(western, key=lambda each: _count(_WELL_PLACED, data.decode(each, "replace")))]


def _count(pattern: str | re.Pattern[str], text: str) -> int:
    return sum(1 for _ in re.finditer(pattern, text))


def _unreadable() -> InvalidField:
    return InvalidField(
        FIELD, N_("This file cannot be read. Save it as XLSX or CSV UTF-8, with no password.")
    )

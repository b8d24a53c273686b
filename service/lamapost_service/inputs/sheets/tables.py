"""A file or a pasted list as one table, with the columns that we take to hold its people."""

import io
import re
from collections.abc import Iterator
from itertools import dropwhile, islice
from typing import NamedTuple

from lamapost_service.errors import InvalidField
from lamapost_service.i18n.languages import N_
from lamapost_service.inputs.sheets import columns, files, vcards, words
from lamapost_service.inputs.sheets.address_lists import has_address, read_list
from lamapost_service.inputs.sheets.columns import Columns
from lamapost_service.inputs.sheets.files import FIELD, Row

MOST_PEOPLE = 500
# With those that are left out.
MOST_ROWS = 1500
_DELIMITERS = "\t;,|"
_MOST_COLUMNS = 200
_LONGEST_LIST = 200_000
# The likelihood of a sheet with one address and no header.
_COVER = (False, False, 1)
# Membership programs often export a web page or XML under the name .xls.
_DOCUMENT = re.compile(rb"%PDF-|\{\\rtf|(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table)[\s>]", re.I)


class Sheet(NamedTuple):
    rows: list[Row]
    columns: Columns
    header: Row | None = None
    # A title, or whatever else stands above the people.
    above: tuple[Row, ...] = ()
    # A list or a vCard file has no columns to pick from.
    is_table: bool = True
    # Catalogue entries with their values, for what the reader should check.
    notes: tuple[tuple[str, dict[str, str]], ...] = ()


def read_sheet(source: bytes | str) -> Sheet:
    """Read a file's bytes or pasted text."""
    size = len(source if isinstance(source, bytes) else source.encode(errors="replace"))
    if size > files.MOST_BYTES:
        raise InvalidField(FIELD, files.TOO_LARGE)
    if isinstance(source, bytes) and _DOCUMENT.match(source):
        message = N_("This is a document and not a sheet. Copy the list from it, and paste that.")
        raise InvalidField(FIELD, message)
    if isinstance(source, bytes) and files.is_workbook(source):
        return _in_workbook(files.workbook_sheets(source))
    text = files.to_text(source) if isinstance(source, bytes) else source
    return _in_text(text.lstrip("\ufeff").rstrip("\x1a"))


def too_many() -> InvalidField:
    message = N_("This list has too many rows. The limit is %(most)d people.")
    return InvalidField(FIELD, message, most=MOST_PEOPLE)


def _in_workbook(sheets: Iterator[tuple[str, list[Row]]]) -> Sheet:
    """A cover or notes may come before the members, and former members after them."""
    tabs: list[tuple[str, list[Row]]] = []
    try:
        for tab in sheets:
            tabs.append(tab)
    except InvalidField:
        # A sheet after the members may be of any size.
        if not any(_addresses(rows) and _likelihood(name, rows) > _COVER for name, rows in tabs):
            raise
    having = [(name, rows) for name, rows in tabs if _addresses(rows)]
    name, rows = max(having or tabs, key=lambda tab: _likelihood(*tab), default=("", []))
    sheet = _as_table(rows) or _as_list((r.number, "\t".join(r.cells), r.hidden) for r in rows)
    if others := [each for each, _ in having if each != name]:
        note = N_("Only the sheet “%(name)s” was read. These have addresses too: %(others)s")
        return sheet._replace(
            notes=(*sheet.notes, (note, {"name": name, "others": ", ".join(others)}))
        )
    return sheet


def _likelihood(name: str, rows: list[Row]) -> tuple[bool, bool, int]:
    """Of two sheets with a header and several people, the first wins."""
    count, has_header = _addresses(rows), columns.find_header(rows) is not None
    if words.says("former", name):
        return False, False, min(count, 2)
    is_table = has_header and count > 1
    return words.says("tab", name), is_table, 0 if is_table else count + has_header


def _addresses(rows: list[Row]) -> int:
    return sum(any(map(has_address, row.cells)) for row in rows)


def _in_text(text: str) -> Sheet:
    if vcards.is_vcards(text):
        return Sheet(_limited(vcards.rows(text)), Columns([1], [[0]], None, 2, 3), is_table=False)
    delimiter = max(_DELIMITERS, key=lambda each: _fit(text, each))
    if sheet := _as_table(_limited(files.csv_rows(text, delimiter))):
        files.require_closed_quotes(text, delimiter)
        return sheet
    return _as_list((n, line, False) for n, line in enumerate(io.StringIO(text, newline=None), 1))


def _fit(text: str, delimiter: str) -> tuple[int, int]:
    """How many headings a delimiter sets apart, and then how many cells beside addresses."""
    rows = _cut(list(islice(files.csv_rows(text[:20_000], delimiter), 50)))
    header = columns.find_header(rows)
    parted = sum(len(row.cells) > 1 and any(map(has_address, row.cells)) for row in rows)
    return columns.known_headings(header) if header and len(header.cells) > 1 else 0, parted


def _as_table(whole: list[Row]) -> Sheet | None:
    """Gives None for rows that are a list and no table."""
    rows = _cut(_limited(iter(whole)))
    if header := columns.find_header(rows):
        body = [row for row in rows if row.number > header.number and row.cells != header.cells]
        above = tuple(row for row in rows if row.number < header.number)
        if not any(words.says("others", cell) for row in above for cell in row.cells):
            header, body = _stacked(header, body)
        return Sheet(body, columns.by_header(header, body), header, above)
    body = list(dropwhile(columns.is_title, rows))
    if any(sum(map(has_address, row.cells)) > 1 for row in whole):
        return None
    found = columns.by_contents(body)
    if not found.addresses or (not found.names and found.locale is found.timezone is None):
        return None
    if found.names and any("<" in row.cell(found.addresses[0]) for row in body):
        return None
    sheet = Sheet(body, found, above=tuple(rows[: len(rows) - len(body)]))
    if len(found.names) > 1:
        note = N_("No names were read, because no header row says which column is Name.")
        return sheet._replace(columns=found._replace(names=[]), notes=((note, {}),))
    return sheet


def _stacked(header: Row, body: list[Row]) -> tuple[Row, list[Row]]:
    """Lists that stand side by side under the same headings, as one list."""
    headed = columns.filled([header])
    starts = [each for each in headed if header.cell(each) == header.cell(headed[0])]
    if len(starts) < 2 or columns.known_headings(header) < 2:
        return header, body
    width = max(each for each in headed if each < starts[1]) - starts[0] + 1

    def part(row: Row, start: int) -> Row:
        return row._replace(cells=row.cells[start : start + width])

    if any(part(header, each) != part(header, starts[0]) for each in starts):
        return header, body
    parts = (part(row, start) for start in starts for row in body)
    return part(header, starts[0]), _limited(row for row in parts if any(row.cells))


def _as_list(lines: Iterator[tuple[int, str, bool]]) -> Sheet:
    return Sheet(_limited(_entries(lines)), Columns([1], [[0]], player=0), is_table=False)


def _entries(lines: Iterator[tuple[int, str, bool]]) -> Iterator[Row]:
    length = 0
    for number, line, hidden in lines:
        if not line.strip(" \t\n,;"):
            continue
        if (length := length + len(line)) > _LONGEST_LIST:
            message = N_("A list that is not a table can have at most %(most)d characters.")
            raise InvalidField(FIELD, message, most=_LONGEST_LIST)
        for entry in read_list(line.replace("\t", " "), MOST_ROWS + 1):
            yield Row(number, list(entry), hidden)


def _limited(rows: Iterator[Row]) -> list[Row]:
    if len(taken := list(islice(rows, MOST_ROWS + 1))) > MOST_ROWS:
        raise too_many()
    return taken


def _cut(rows: list[Row]) -> list[Row]:
    return [row._replace(cells=row.cells[:_MOST_COLUMNS]) for row in rows]

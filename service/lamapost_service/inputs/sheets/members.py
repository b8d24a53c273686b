"""The people in a sheet or a pasted list, or every row that is wrong with it."""

import io
from collections.abc import Callable, Iterable, Iterator
from itertools import dropwhile, islice
from typing import NamedTuple

from marshmallow import ValidationError

from lamapost_service.errors import InvalidField
from lamapost_service.i18n.languages import N_
from lamapost_service.inputs.fields import Address, GuestName, Name, Text, Zone
from lamapost_service.inputs.sheets import columns, files
from lamapost_service.inputs.sheets.address_lists import Entry, has_address, read_list
from lamapost_service.inputs.sheets.files import FIELD, Row

_DELIMITERS = "\t;,|"
_LONGEST_QUOTE = 60
_MOST_COLUMNS = 200
# Titles, headers and rows that are numbered in advance hold nobody.
_SPARE_ROWS = 1000
# Room for the longest address with the longest name.
_LONGEST_ENTRY = 400
_LONGEST_LIST = 200_000


class Person(NamedTuple):
    """Has an `address` or, if they are to be found by their name on this site, a `player`."""

    row: int
    address: str | None = None
    player: str | None = None
    name: str | None = None
    locale: str | None = None
    timezone: str | None = None
    # Later rows with the same address or player, which are left out.
    repeated_in: tuple[int, ...] = ()


class Fault(NamedTuple):
    row: int
    value: str
    # A catalogue entry with no placeholders.
    cause: str


class BadRows(InvalidField):
    def __init__(self, faults: list[Fault]) -> None:
        super().__init__(FIELD, N_("Nothing was sent. Correct these rows and try again."))
        self.faults = faults

    def lines(self, translate: Callable[[str], str] = str) -> list[str]:
        """`translate` is the `gettext` of any catalogue, since each falls back on the refusals."""
        line = translate(N_("Row %(row)d, “%(value)s”: %(cause)s"))
        return [
            line % {"row": row, "value": _quotable(value), "cause": translate(cause)}
            for row, value, cause in self.faults
        ]


class _Typed(NamedTuple):
    """One person's cells, not checked yet."""

    row: int
    address: str = ""
    player: str = ""
    name: str = ""
    locale: str = ""
    timezone: str = ""


def read_members(source: bytes | str, most: int, players: bool = True) -> list[Person]:
    """Read a file's bytes or pasted text. Without `players`, everyone needs an address."""
    size = len(source if isinstance(source, bytes) else source.encode(errors="replace"))
    if size > files.MOST_BYTES:
        raise InvalidField(FIELD, files.TOO_LARGE)
    if isinstance(source, bytes) and files.is_workbook(source):
        found = _in_workbook(files.workbook_sheets(source), most)
    else:
        found = _in_text(files.to_text(source) if isinstance(source, bytes) else source, most)
    typed = list(islice(found, most + 1))
    if len(typed) > most:
        raise _too_many(most)
    if not typed:
        raise InvalidField(FIELD, N_("There is nobody in this list. Give one person a row."))
    faults: list[Fault] = []
    people = [_checked(each, players, faults) for each in typed]
    if faults:
        raise BadRows(faults)
    return _once_each(people)


def _in_workbook(sheets: Iterable[list[Row]], most: int) -> Iterator[_Typed]:
    """The first sheet with an address in it, since a cover or notes may come before."""
    rows: list[Row] = []
    for sheet in sheets:
        if any(has_address("".join(row.cells)) for row in sheet):
            rows = sheet
            break
        rows = rows or sheet
    lines = ((row.number, "\t".join(row.cells)) for row in rows)
    return _in_table(rows, most) or _in_lines(lines, most)


def _in_text(text: str, most: int) -> Iterator[_Typed]:
    text = text.lstrip("\ufeff").rstrip("\x1a")
    delimiter = max(_DELIMITERS, key=lambda each: _fit(text, each))
    rows = list(islice(files.csv_rows(text, delimiter), most + _SPARE_ROWS + 1))
    if table := _in_table(rows, most):
        files.require_closed_quotes(text, delimiter)
        return table
    return _in_lines(enumerate(io.StringIO(text, newline=None), 1), most)


def _fit(text: str, delimiter: str) -> tuple[int, int]:
    """How many headings a delimiter sets apart, and then how many cells beside addresses."""
    rows = list(islice(files.csv_rows(text[:20_000], delimiter), 50))
    header = columns.find_header(rows)
    parted = sum(len(row.cells) > 1 and any(map(has_address, row.cells)) for row in rows)
    return columns.known_headings(header) if header and len(header.cells) > 1 else 0, parted


def _in_table(rows: list[Row], most: int) -> Iterator[_Typed] | None:
    """Gives None for rows that are a list and no table."""
    if len(rows) > most + _SPARE_ROWS:
        raise _too_many(most)
    cut = [Row(row.number, row.cells[:_MOST_COLUMNS]) for row in rows]
    if header := columns.find_header(cut):
        body = [row for row in cut if row.number > header.number and row.cells != header.cells]
        return _in_rows(body, columns.by_header(header, body))
    # A title fills one cell.
    body = list(dropwhile(_is_title, cut))
    if any(sum(map(has_address, row.cells)) > 1 for row in rows):
        return None
    layout = columns.by_contents(body)
    if layout.address is None or (not layout.name and layout.locale is layout.timezone is None):
        return None
    if any("<" in row.cell(layout.address) for row in body) and layout.name:
        return None
    if len(layout.name) > 1:
        message = N_("Add a header row that says which column is Email and which is Name.")
        raise InvalidField(FIELD, message)
    return _in_rows(body, layout)


def _is_title(row: Row) -> bool:
    return sum(map(bool, row.cells)) == 1 and not any(map(has_address, row.cells))


def _in_rows(rows: list[Row], layout: columns.Columns) -> Iterator[_Typed]:
    for row in rows:
        name = " ".join(filter(None, map(row.cell, layout.name)))
        player, cell = row.cell(layout.player), row.cell(layout.address)
        if layout.player == layout.address:
            player, cell = ("", cell) if has_address(cell) else (player, "")
        rest = row.cell(layout.locale), row.cell(layout.timezone)
        if cell:
            entries = read_list(cell, 2) if len(cell) <= _LONGEST_ENTRY else []
            # Two addresses or stray words are left whole, for the check to refuse.
            entry = entries[0] if len(entries) == 1 else Entry("")
            if not entry.address or (entry.name and not cell.endswith((">", "＞", ")"))):
                entry = Entry("", cell)
            yield _Typed(row.number, entry.address, "", name or entry.name or player, *rest)
        elif player or (name and layout.address is None):
            yield _Typed(row.number, player=player or name)
        elif stray := name or next(filter(has_address, row.cells), ""):
            yield _Typed(row.number, name=stray)


def _in_lines(lines: Iterator[tuple[int, str]], most: int) -> Iterator[_Typed]:
    length = 0
    for number, line in lines:
        if not line.strip(" \t\n,;"):
            continue
        if (length := length + len(line)) > _LONGEST_LIST:
            message = N_("A list that is not a table can have at most %(most)d characters.")
            raise InvalidField(FIELD, message, most=_LONGEST_LIST)
        for name, address in read_list(line.replace("\t", " "), most + 1):
            yield _Typed(number, address, name=name) if address else _Typed(number, player=name)


def _checked(typed: _Typed, players: bool, faults: list[Fault]) -> Person:
    def load(field: Text, value: str) -> str | None:
        try:
            return str(field.deserialize(value)) if value else None
        except ValidationError as fault:
            faults.append(Fault(typed.row, value, fault.messages[0]))
            return None

    if not typed.address:
        if not (players and typed.player):
            cause = N_("This row has no mail address in the column for addresses.")
            faults.append(Fault(typed.row, typed.player or typed.name, cause))
            return Person(typed.row)
        return Person(typed.row, player=load(Name(), typed.player))
    address = load(Address(), typed.address)
    name = load(GuestName(), "" if typed.name == typed.address else typed.name)
    locale = columns.language(typed.locale)
    if typed.locale and not locale:
        cause = N_("The languages are English, Catalan and Japanese: en, ca or ja.")
        faults.append(Fault(typed.row, typed.locale, cause))
    timezone = load(Zone(), columns.zone(typed.timezone) or typed.timezone)
    return Person(typed.row, address, None, name, locale, timezone)


def _once_each(people: list[Person]) -> list[Person]:
    first: dict[str, Person] = {}
    for person in people:
        key = str(person.address or person.player).casefold()
        if known := first.get(key):
            first[key] = known._replace(repeated_in=(*known.repeated_in, person.row))
        else:
            first[key] = person
    return list(first.values())


def _quotable(value: str) -> str:
    """Short, and with nothing that a terminal would obey."""
    shown = "".join(
        c if c.isprintable() or c == "\u3000" else "\ufffd" for c in value[:_LONGEST_QUOTE]
    )
    return f"{shown}…" if len(value) > _LONGEST_QUOTE else shown


def _too_many(most: int) -> InvalidField:
    return InvalidField(
        FIELD, N_("This list has too many rows. The limit is %(most)d people."), most=most
    )

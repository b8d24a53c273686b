"""Which column of a sheet holds what: by its heading or, without one, by what is in it."""

from collections.abc import Callable
from itertools import takewhile
from typing import NamedTuple

from lamapost_service.i18n.zones import read_zone
from lamapost_service.inputs.sheets import words
from lamapost_service.inputs.sheets.address_lists import has_address
from lamapost_service.inputs.sheets.files import Row

_LOWEST_HEADER = 50


class Columns(NamedTuple):
    """A row takes its address and its name from the first choice that it fills."""

    addresses: list[int]
    # A name may be in parts, which are in the order in which it is said.
    names: list[list[int]]
    player: int | None = None
    locale: int | None = None
    timezone: int | None = None


def find_header(rows: list[Row]) -> Row | None:
    """The row that names most columns, above the first address unless a title holds that."""
    top = rows[:_LOWEST_HEADER]
    above = list(takewhile(lambda row: not _holds_address(row), top))
    best = max(reversed(above), key=known_headings, default=None)
    if not best or known_headings(best) < 2:
        clear = (row for row in top if not _holds_address(row) and known_headings(row) > 1)
        best = next(clear, best)
    if not best or not known_headings(best):
        return None
    # One cell above a wider table is a title, though it be "Mailing list".
    return None if len(filled([best])) == 1 < len(filled(rows[-1:])) else best


def is_title(row: Row) -> bool:
    """One cell, which has no address or a sentence around one."""
    cells = list(filter(None, row.cells))
    if len(cells) != 1:
        return False
    return not has_address(cells[0]) or (cells[0].count(" ") > 2 and "<" not in cells[0])


def known_headings(row: Row) -> int:
    return len(set(map(words.heading, row.cells)) - {None})


def by_header(header: Row, rows: list[Row]) -> Columns:
    headed: dict[str | None, list[int]] = {}
    for column, cell in enumerate(header.cells):
        headed.setdefault(words.heading(cell), []).append(column)
    # A postal address has the same heading as a mail address, so what the cells hold decides.
    named = [each for each in headed.get("address", []) if _count(rows, each, has_address)]
    own = [each for each in named if not words.says("others", header.cell(each))]
    fullest = _fullest(rows, has_address, named or None)
    addresses = own or ([fullest] if fullest is not None else headed.get("address", [])[:1])
    names = (
        [each for each in parts if each not in addresses] for parts in _names(header, headed, rows)
    )
    return Columns(
        addresses,
        [parts for parts in names if any(row.cell(each) for row in rows for each in parts)],
        next(iter(headed.get("player", [])), None),
        _locale(header, headed.get("locale", []), rows),
        next(iter(headed.get("timezone", [])), None),
    )


def _names(header: Row, headed: dict[str | None, list[int]], rows: list[Row]) -> list[list[int]]:
    whole, nickname, given, family, second_family, member = (
        headed.get(kind, [])[:1]
        for kind in ("name", "nickname", "given", "family", "second_family", "member")
    )
    if not family:
        # Beside a first name, "Name" may be the surname, as it is in German.
        in_parts = [given + whole]
    elif header.cell(family[0]).isascii() or not (given or whole):
        in_parts = [given and whole, (given or whole) + family + second_family]
    else:
        in_parts = [given and whole, family + (given or whole)]
    is_first = not whole or nickname < whole
    last = [each for each in member if _mostly(rows, each, _has_letters)]
    return [nickname, *in_parts, last] if is_first else [*in_parts, nickname, last]


def _locale(header: Row, headed: list[int], rows: list[Row]) -> int | None:
    def rank(column: int) -> tuple[bool, int]:
        count = _count(rows, column, words.language)
        return count > 0 and words.says("address", header.cell(column)), count

    return max(
        (each for each in headed if _mostly(rows, each, _has_letters)), key=rank, default=None
    )


def by_contents(rows: list[Row]) -> Columns:
    """Every column of words that is no other column is a choice of name."""
    known = [_fullest(rows, test) for test in (has_address, words.language, words.zone)]
    # One person who is called Cat or Sofia makes no column of languages or zones.
    address, locale, timezone = (
        column if column is not None and _mostly(rows, column, test) else None
        for column, test in zip(known, (has_address, words.language, _is_full_zone), strict=True)
    )
    others = (column for column in filled(rows) if column not in (address, locale, timezone))
    names = [[column] for column in others if _mostly(rows, column, _has_letters)]
    return Columns([] if address is None else [address], names, None, locale, timezone)


def _holds_address(row: Row) -> bool:
    return any(has_address(cell) and not words.heading(cell) for cell in row.cells)


def _is_full_zone(cell: str) -> bool:
    """A name or an offset that cannot be a person's name, as a city or a country can."""
    is_offset = any(map(str.isdigit, cell)) and read_zone(cell) is not None
    return "/" in cell or cell in ("UTC", "GMT") or is_offset


def _has_letters(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def filled(rows: list[Row]) -> list[int]:
    return sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})


def _fullest(
    rows: list[Row], test: Callable[[str], object], among: list[int] | None = None
) -> int | None:
    counts = {column: _count(rows, column, test) for column in among or filled(rows)}
    return max(counts, key=counts.__getitem__) if any(counts.values()) else None


def _count(rows: list[Row], column: int, test: Callable[[str], object]) -> int:
    return sum(bool(test(cell)) for row in rows if (cell := row.cell(column)))


def _mostly(rows: list[Row], column: int, test: Callable[[str], object]) -> bool:
    return 2 * _count(rows, column, test) >= _count(rows, column, bool)

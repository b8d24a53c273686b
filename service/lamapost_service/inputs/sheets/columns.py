"""Which column of a sheet holds what: by its heading or, without one, by what is in it."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from lamapost_service.i18n.zones import read_zone, zones
from lamapost_service.inputs.sheets.address_lists import has_address
from lamapost_service.inputs.sheets.files import Row

# These match what `_folded` leaves of a cell.
_HEADINGS = {
    "address": r".*(mail|correu|メール|メアド).{0,12}|address|adreca(electronica)?|アドレス|連絡先",
    "player": r"(player|user)(name)?|(nom(de|del|d)?)?(jugadora?|usuari)"
    r"|(プレ[イー]ヤー|ユーザー?)名?",
    "name": r"(full|display|members?|(whatis|whats)?your)?name|nickname|cognomsi?nom"
    r"|nom(complet|icognoms?|delsoci)?|お?名前|氏名|姓名|会員名|表示名|なまえ|ニックネーム",
    # This may as well head a membership's number or kind.
    "member": r"member|socia?|membre",
    "given": r"(first|given|fore)name|名",
    "family": r"(last|family|sur)name|(primer|1r)?cognoms?1?|姓|名字|苗字",
    "second_family": r"(segon|2n)cognom|cognom2",
    "locale": r"(preferred)?lang(uage)?|locale|(idioma|llengua)(preferi(t|da))?|(使用|表示)?言語",
    "timezone": r"(time)?zone|tz|fus(horari)?|zona(horaria)?|タイムゾーン|時間帯",
}
_LANGUAGES = {
    "en": r"en(us|gb)?|eng|english|angles|英語",
    "ca": r"ca(es|ad)?|cat|catalan?|valencian?|カタ(ルーニャ|ロニア|ラン)語",
    "ja": r"ja(jp)?|jpn?|japanese|japones|日本語",
}
_ZONE_NAMES = {
    "Asia/Tokyo": ("jst", "東京", "日本", "日本時間", "日本標準時"),
    "Europe/Madrid": ("barcelona",),
}
_LONGEST_HEADING = 80


class Columns(NamedTuple):
    address: int | None
    player: int | None
    # A name may be in parts, which are in the order in which it is said.
    name: list[int]
    locale: int | None
    timezone: int | None


def language(cell: str) -> str | None:
    return _first_match(_LANGUAGES, cell)


def zone(cell: str) -> str | None:
    if not 0 < len(cell) <= _LONGEST_HEADING:
        return None
    spelling = unicodedata.normalize("NFKC", cell).lower().replace(" ", "_")
    return read_zone(cell) or _zone_spellings().get(spelling)


def find_header(rows: list[Row]) -> Row | None:
    """The row that names most columns, among those above the first address."""
    above = takewhile(lambda row: not any(map(has_address, row.cells)), rows[:50])
    best = max(reversed(list(above)), key=known_headings, default=None)
    if not (best and known_headings(best)):
        return None
    # One cell above a wider table is a title, though it be "Mailing list".
    is_title = len(_all([best])) == 1 < len(_all(rows[-1:]))
    return None if is_title else best


def known_headings(row: Row) -> int:
    return len(set(_headings(row)) - {None})


def by_header(header: Row, rows: list[Row]) -> Columns:
    headings = _headings(header)
    first = {kind: headings.index(kind) for kind in _HEADINGS if kind in headings}
    # A postal address has the same heading as a mail address, so what the cells hold decides.
    named = [column for column, kind in enumerate(headings) if kind == "address"]
    address = _fullest(rows, has_address, named)
    if address is None:
        address = _fullest(rows, has_address)
    member = first.get("member")
    if member is not None and not _mostly(rows, member, _has_letters):
        member = None
    given, family = first.get("given", first.get("name")), first.get("family")
    parts = [first.get("name", first.get("given", member))]
    if family is not None and not ("name" in first and "given" in first):
        parts = [given, family] if header.cell(family).isascii() else [family, given]
        parts.append(first.get("second_family"))
    return Columns(
        first.get("address") if address is None else address,
        first.get("player"),
        [column for column in parts if column is not None and column != address],
        first.get("locale"),
        first.get("timezone"),
    )


def by_contents(rows: list[Row]) -> Columns:
    """Every column of words that is no other column counts as a name."""
    known = [_fullest(rows, test) for test in (has_address, language, zone)]
    # One person who is called Cat or Sofia makes no column of languages or zones.
    address, locale, timezone = (
        column if column is not None and _mostly(rows, column, test) else None
        for column, test in zip(known, (has_address, language, _is_full_zone), strict=True)
    )
    others = (column for column in _all(rows) if column not in (address, locale, timezone))
    names = [column for column in others if _mostly(rows, column, _has_letters)]
    return Columns(address, None, names, locale, timezone)


def _headings(row: Row) -> list[str | None]:
    return [_first_match(_HEADINGS, cell) for cell in row.cells]


def _first_match(patterns: dict[str, str], cell: str) -> str | None:
    if not 0 < len(cell) <= _LONGEST_HEADING:
        return None
    folded = _folded(cell)
    return next((key for key, pattern in patterns.items() if re.fullmatch(pattern, folded)), None)


def _folded(cell: str) -> str:
    """Without case, accents, punctuation, a note in brackets, or a translation after a slash."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", cell.casefold()))
    return re.sub(r"[(/].*|[\W_]", "", unicodedata.normalize("NFC", bare))


@cache
def _zone_spellings() -> dict[str, str]:
    cities = {key.rpartition("/")[2]: name for key, name in sorted(zones().items())}
    return cities | {each: name for name, more in _ZONE_NAMES.items() for each in more} | zones()


def _is_full_zone(cell: str) -> bool:
    """A name or an offset that cannot be a person's name, as a city or a country can."""
    is_offset = any(map(str.isdigit, cell)) and read_zone(cell) is not None
    return "/" in cell or cell in ("UTC", "GMT") or is_offset


def _has_letters(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def _all(rows: list[Row]) -> list[int]:
    return sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})


def _fullest(
    rows: list[Row], test: Callable[[str], object], among: list[int] | None = None
) -> int | None:
    counts = {
        column: sum(bool(test(row.cell(column))) for row in rows)
        for column in (_all(rows) if among is None else among)
    }
    return max(counts, key=counts.__getitem__) if any(counts.values()) else None


def _mostly(rows: list[Row], column: int, test: Callable[[str], object]) -> bool:
    filled = [cell for row in rows if (cell := row.cell(column))]
    return 2 * sum(bool(test(cell)) for cell in filled) >= len(filled)

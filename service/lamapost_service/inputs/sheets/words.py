"""What a heading, a language or a time zone is called, by each language's `sheets.toml`."""

import re
import tomllib
import unicodedata
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from babel import Locale

from lamapost_service.i18n.languages import LOCALES
from lamapost_service.i18n.zones import read_zone, zones
from lamapost_service.inputs.sheets.address_lists import has_address

_LONGEST = 80


def heading(cell: str) -> str | None:
    """The kind of column that this cell heads. A note in brackets may hold an example address."""
    return None if has_address(cell.partition("(")[0]) else _first_match(_headings(), cell)


def says(what: Literal["address", "others", "tab", "former"], cell: str) -> bool:
    return _first_match({what: _pattern(what)}, cell.replace("(", "")) is not None


def language(cell: str) -> str | None:
    return _first_match(_languages(), cell)


def zone(cell: str) -> str | None:
    if not 0 < len(cell) <= _LONGEST:
        return None
    spelling = unicodedata.normalize("NFKC", cell).lower().replace(" ", "_")
    return read_zone(cell) or _zone_spellings().get(spelling)


def _first_match(patterns: dict[str, re.Pattern[str]], cell: str) -> str | None:
    if not 0 < len(cell) <= _LONGEST:
        return None
    # A language's tag may name a region, as in ca-ES.
    folded = _folded(re.sub(r"^(\w\w)[-_](\w\w|419)$", r"\1", cell))
    return next((key for key, pattern in patterns.items() if pattern.fullmatch(folded)), None)


def _folded(cell: str) -> str:
    """Without case, accents, punctuation, a note in brackets, or a translation after a slash."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", cell.casefold()))
    return re.sub(r"[(/].*|[\W_]", "", unicodedata.normalize("NFC", bare))


@cache
def _files() -> dict[str, dict[str, Any]]:
    folder = files("lamapost_service") / "locales"
    return {
        each: tomllib.loads((folder / each / "sheets.toml").read_text("utf-8")) for each in LOCALES
    }


@cache
def _pattern(key: str) -> re.Pattern[str]:
    given = (words.get(key) or words["headings"].get(key) for words in _files().values())
    return re.compile("|".join(filter(None, given)))


@cache
def _headings() -> dict[str, re.Pattern[str]]:
    kinds = dict.fromkeys(kind for words in _files().values() for kind in words["headings"])
    # "Mail language" heads languages, so addresses are tried last.
    return {kind: _pattern(kind) for kind in sorted(kinds, key="address".__eq__)}


@cache
def _languages() -> dict[str, re.Pattern[str]]:
    def spellings(code: str) -> list[str]:
        names = (_folded(Locale(each).languages.get(code, code)) for each in LOCALES)
        return [code, *names, _files()[code]["language"]]

    return {code: re.compile("|".join(spellings(code))) for code in LOCALES}


@cache
def _zone_spellings() -> dict[str, str]:
    cities = {key.rpartition("/")[2]: name for key, name in sorted(zones().items())}
    ours = (pair for words in _files().values() for pair in words.get("zones", {}).items())
    return cities | {each: name for name, spellings in ours for each in spellings} | zones()

"""The contacts of a vCard file, as rows of a name, addresses, a language and a time zone."""

import re
from collections.abc import Iterator
from typing import Any

from lamapost_service.inputs.sheets.files import Row, tidy_row

_START = re.compile(r"^BEGIN:VCARD", re.IGNORECASE | re.MULTILINE)
# One of the properties that we read, with its folded lines. Photos are most of a file.
_WANTED = re.compile(
    r"^(?:\w{1,20}\.)?(?:FN|N|ORG|EMAIL|LANG|TZ)[;:].*(?:(?:(?<==)\n|\n[ \t]).*)*",
    re.IGNORECASE | re.MULTILINE,
)
_LONGEST_PROPERTY = 1000
_MOST_PROPERTIES = 12


def is_vcards(text: str) -> bool:
    return bool(_START.match(text.lstrip()))


def rows(text: str) -> Iterator[Row]:
    """A card that cannot be read is an empty row, so that it does not stop the others."""
    # Imported late, since few sites ever read a vCard.
    import vobject

    for number, card in enumerate(_START.split(re.sub(r"\r\n?", "\n", text.lstrip()))[1:], 1):
        lines = [each for each in _WANTED.findall(card) if len(each) <= _LONGEST_PROPERTY]
        trimmed = "\n".join(["BEGIN:VCARD", *lines[:_MOST_PROPERTIES], "END:VCARD", ""])
        try:
            cells = _cells(vobject.readOne(trimmed, ignoreUnreadable=True, allowQP=True).contents)
        except Exception:
            # The library lets the errors of each of its decoders through.
            cells = ["?"]
        yield tidy_row(number, cells)


def _cells(has: dict[str, list[Any]]) -> list[str]:
    def best(key: str) -> list[Any]:
        return [each.value for each in sorted(has.get(key, []), key=_rank)]

    in_parts = (f"{each.given} {each.family}" for each in best("n"))
    name = next(filter(str.strip, [*map(str, best("fn")), *in_parts]), "")
    first = (str(next(iter(best(key)), "")) for key in ("lang", "tz"))
    return [name, ", ".join(filter(None, map(str, best("email")))), *first]


def _rank(line: Any) -> str:
    """Version 4 numbers its preferences, and earlier versions mark one."""
    marks = [*line.params.get("TYPE", []), *line.singletonparams]
    return str(line.params.get("PREF", ["0" if "PREF" in map(str.upper, marks) else "z"])[0])

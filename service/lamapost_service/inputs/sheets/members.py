"""The people in a sheet: who can be invited, and who is left out and why."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from marshmallow import ValidationError

from lamapost_service.errors import InvalidField
from lamapost_service.i18n.languages import N_
from lamapost_service.inputs.fields import Address, GuestName, Name
from lamapost_service.inputs.sheets import tables, words
from lamapost_service.inputs.sheets.address_lists import Entry, has_address, read_list
from lamapost_service.inputs.sheets.columns import Columns
from lamapost_service.inputs.sheets.files import FIELD, Row

_LONGEST_NAME = 32
_LONGEST_QUOTE = 60
# Room for the longest address with the longest name.
_LONGEST_ENTRY = 400
_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029]")
_ADDRESS, _GUEST_NAME, _PLAYER_NAME = Address(), GuestName(), Name()


class Person(NamedTuple):
    """Has an `address` or, if they are to be found by their name on this site, a `player`.

    Causes and notes are catalogue entries with no placeholders.
    """

    row: int
    address: str = ""
    player: str = ""
    name: str = ""
    locale: str = ""
    timezone: str = ""
    # Why the row cannot be invited as it is.
    fault: str = ""
    # Why it is left out unless the organiser asks for it.
    doubt: str = ""
    # What was changed or ignored.
    notes: tuple[str, ...] = ()

    @property
    def left_out(self) -> str:
        return self.fault or self.doubt

    @property
    def quoted(self) -> str:
        """What to know the row by: short, and with nothing that a terminal would obey."""
        text = (self.fault and self.address) or self.name or self.player or self.address
        shown = "".join(
            c if c.isprintable() or c == "\u3000" else "\ufffd" for c in text[:_LONGEST_QUOTE]
        )
        return f"{shown}…" if len(text) > _LONGEST_QUOTE else shown


def as_typed(sheet: tables.Sheet) -> list[Person]:
    """Everyone in the sheet, not checked yet."""
    found = [
        *_above(sheet.above),
        *filter(None, (_in_row(row, sheet.columns) for row in sheet.rows)),
    ]
    if not found:
        raise InvalidField(FIELD, N_("There is nobody in this list. Give one person a row."))
    return found


def checked(typed: Iterable[Person], players: bool = True) -> list[Person]:
    """Without `players`, everyone needs an address."""
    people: list[Person] = []
    seen: dict[str, str] = {}
    for person in (_checked(each, players) for each in typed):
        key = (person.address or person.player).casefold()
        if not person.left_out and key in seen:
            person = person._replace(fault=_repeat(seen[key], person.name))
        elif not person.left_out:
            seen[key] = person.name
        if len(seen) > tables.MOST_PEOPLE:
            raise tables.too_many()
        people.append(person)
    return people


def _repeat(earlier_name: str, name: str) -> str:
    if earlier_name and name and earlier_name.casefold() != name.casefold():
        return N_("An earlier row has the same address. Each person needs their own.")
    return N_("An earlier row has the same person.")


def _above(rows: Iterable[Row]) -> Iterator[Person]:
    doubt = N_("This row is above the list of people.")
    for row in rows:
        entries = read_list(" ".join(row.cells)[:_LONGEST_ENTRY])
        if address := next((each.address for each in entries if each.address), None):
            yield Person(row.number, address, doubt=doubt)


def _in_row(row: Row, columns: Columns) -> Person | None:
    name = next(filter(None, (_joined(list(map(row.cell, each))) for each in columns.names)), "")
    cells = list(filter(None, map(row.cell, columns.addresses)))
    cell, player = next(filter(has_address, cells), "".join(cells[:1])), row.cell(columns.player)
    if columns.player in columns.addresses:
        player, cell = ("", cell) if has_address(cell) else (player, "")
    person = Person(
        row.number,
        locale=row.cell(columns.locale),
        timezone=row.cell(columns.timezone),
        doubt=N_("This row is hidden or filtered out.") if row.hidden else "",
    )
    if cell:
        first, *more = _entries(cell)
        notes = (N_("Of several addresses, the first is used."),) if more else ()
        return person._replace(
            address=first.address, name=name or first.name or player, notes=notes
        )
    if player or (name and not columns.addresses):
        return person._replace(player=player or name)
    stray = name or next(filter(has_address, row.cells), "")
    return person._replace(name=stray) if stray else None


def _joined(parts: list[str]) -> str:
    """A column called Name may hold the surname, or the whole name."""
    whole = max(parts, key=len)
    others = [each for each in parts if each and each != whole]
    if len(others) == 1 and (whole.startswith(f"{others[0]} ") or whole.endswith(f" {others[0]}")):
        return whole
    return " ".join(filter(None, parts))


def _entries(cell: str) -> list[Entry]:
    """A cell with stray words is left whole, for the check to refuse."""
    # Google parts addresses by :::.
    parted = re.sub(r":::|[/|]", ",", cell) if cell.count("@") > 1 else cell
    entries = read_list(parted) if len(cell) <= _LONGEST_ENTRY else []
    entries = [each for each in entries if each.address or not each.name.startswith("(")]
    if not entries or not all(each.address for each in entries):
        return [Entry("", cell)]
    return [Entry("", cell)] if entries[0].name and not cell.endswith((">", "＞", ")")) else entries


def _checked(typed: Person, players: bool) -> Person:
    typed = typed._replace(name=_cleaned(typed.name), player=_cleaned(typed.player))
    try:
        if typed.address:
            return _with_details(typed._replace(address=_ADDRESS.deserialize(typed.address)))
        if players and typed.player:
            return Person(
                typed.row, player=_PLAYER_NAME.deserialize(typed.player), doubt=typed.doubt
            )
        return typed._replace(fault=N_("This row has no mail address in the column for addresses."))
    except ValidationError as fault:
        return typed._replace(fault=str(fault.messages[0]))


def _cleaned(name: str) -> str:
    """A sheet does not show its control characters, except as a break between words."""
    shown = _CONTROL.sub(lambda control: " " if control[0].isspace() else "", name)
    return name if shown == name else re.sub(" +", " ", shown).strip()


def _with_details(typed: Person) -> Person:
    """Only an address is needed, so a detail that cannot be used leaves nobody out."""
    notes, name = list(typed.notes), "" if has_address(typed.name) else typed.name
    if len(name) > _LONGEST_NAME:
        name = (name[: _LONGEST_NAME + 1].rpartition(" ")[0] or name[:_LONGEST_NAME]).rstrip(",")
        notes.append(N_("The name was shortened to 32 characters."))
    try:
        name = name and _GUEST_NAME.deserialize(name)
    except ValidationError:
        name = ""
        notes.append(N_("The name cannot be used here, so they will choose one."))
    locale, timezone = words.language(typed.locale) or "", words.zone(typed.timezone) or ""
    if typed.locale and not locale:
        notes.append(N_("This site does not have their language."))
    if typed.timezone and not timezone:
        notes.append(N_("Their time zone was not understood."))
    return typed._replace(name=name, locale=locale, timezone=timezone, notes=tuple(notes))

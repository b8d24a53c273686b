"""A sheet as it was read, where the organiser corrects it before anyone is invited.

The page carries the sheet itself, so that nothing is kept until the organiser agrees.
"""

import base64
import binascii
from typing import NamedTuple, cast

from flask import request
from werkzeug import Response
from werkzeug.exceptions import BadRequest

from lamapost_service.errors import InvalidField
from lamapost_service.i18n.languages import N_
from lamapost_service.inputs.sheets import columns, members, tables
from lamapost_service.inputs.sheets.address_lists import has_address
from lamapost_service.inputs.sheets.files import FIELD
from lamapost_service.inputs.sheets.members import Person
from lamapost_service.leagues import inviting, views
from lamapost_service.lobby.plans import Opponent
from lamapost_service.web.rendering import page
from lamapost_service.web.visits import Visit
from lamapost_service.web.wording import gettext

_LONGEST_FIELD = 254
_LONGEST_LABEL = 30


class Row(NamedTuple):
    person: Person
    fate: inviting.Fate
    ticked: bool
    # The organiser has just typed something here that cannot be used as it is.
    needs_a_look: bool


class Preview:
    def __init__(self, visit: Visit, league: views.League) -> None:
        self._visit, self._league, self._source = visit, league, _source()
        self._sheet = _with_picked_columns(tables.read_sheet(self._source))
        # Ticks and corrections belong to the rows that these columns gave.
        self.was_shown = request.form.get("shown") == repr(self._sheet.columns)
        typed = members.as_typed(self._sheet)
        self._as_read = people = members.checked(typed)
        if self.was_shown:
            people = members.checked(map(_corrected, range(len(typed)), typed, people))
        usable = [_invitee(each) for each in people if not each.fault]
        fates = iter(inviting.foresee(visit.site, visit.player, league["id"], usable))
        self.rows = [
            self._row(index, each, "new" if each.fault else next(fates))
            for index, each in enumerate(people)
        ]

    def wanted(self) -> list[Opponent]:
        return [_invitee(row.person) for row in self.rows if row.ticked]

    def show(self, refusal: str = "") -> Response:
        if refusal:
            self._visit.errors, self._visit.status = {FIELD: gettext(refusal)}, 422
        sheet, source = self._sheet, self._source
        saved = source if isinstance(source, bytes) else source.encode(errors="replace")
        return page(
            "leagues/preview",
            league=self._league,
            sheet=sheet,
            rows=self.rows,
            saved=base64.urlsafe_b64encode(saved).decode(),
            shown=repr(sheet.columns),
            labels={column: _label(sheet, column) for column in columns.filled(sheet.rows)},
            picked=_picks(sheet.columns),
            contact=_contact,
        )

    def _row(self, index: int, person: Person, fate: inviting.Fate) -> Row:
        if fate == "unknown":
            cause = N_("No player here has this name. Give their mail address.")
            person = person._replace(fault=cause)
        ticked = f"on{index}" in request.form
        if not self.was_shown:
            ticked = not person.doubt and fate != "removed"
        before = self._as_read[index]
        wrong_contact = bool(person.fault) and _contact(person) not in ("", _contact(before))
        wrong_name = not set(person.notes) <= set(before.notes) and not before.fault
        can_go = not person.fault and fate != "asked"
        return Row(person, fate, ticked and can_go, ticked and (wrong_contact or wrong_name))


def _source() -> bytes | str:
    if "saved" in request.form:
        try:
            return base64.urlsafe_b64decode(request.form["saved"])
        except (binascii.Error, ValueError):
            raise BadRequest from None
    upload, pasted = request.files.get("sheet"), request.form.get("pasted", "")
    if upload and pasted.strip():
        raise InvalidField(FIELD, N_("Choose a file or paste a list, but not both at once."))
    return upload.read() if upload else pasted


def _picks(found: columns.Columns) -> dict[str, int | None]:
    name = [*(found.names[0] if found.names else []), None, None]
    address = found.addresses[0] if found.addresses else None
    return {
        "address": address,
        "name": name[0],
        "surname": name[1],
        "locale": found.locale,
        "timezone": found.timezone,
    }


def _with_picked_columns(sheet: tables.Sheet) -> tables.Sheet:
    """A column that was left alone keeps its second choices, such as another mail column."""
    offered = {str(column): column for column in columns.filled(sheet.rows)}
    ours = _picks(found := sheet.columns)
    theirs = {
        key: offered.get(request.form.get(f"{key}_column", str(column)))
        for key, column in ours.items()
    }

    def given(*keys: str) -> list[int]:
        return [column for key in keys if (column := theirs[key]) is not None]

    if theirs["address"] != ours["address"] and given("address"):
        found = found._replace(addresses=given("address"))
    if (theirs["name"], theirs["surname"]) != (ours["name"], ours["surname"]):
        found = found._replace(names=[parts] if (parts := given("name", "surname")) else [])
    found = found._replace(locale=theirs["locale"], timezone=theirs["timezone"])
    # The note about a missing header is answered by picking a column.
    notes = tuple(each for each in sheet.notes if each[1] or not found.names)
    return sheet._replace(columns=found, notes=notes)


def _label(sheet: tables.Sheet, column: int) -> str:
    rows = [sheet.header, *sheet.rows] if sheet.header else sheet.rows
    return next(cell for row in rows if (cell := row.cell(column)))[:_LONGEST_LABEL]


def _contact(person: Person) -> str:
    return (person.address or person.player)[:_LONGEST_FIELD]


def _corrected(index: int, typed: Person, shown: Person) -> Person:
    """A field that was left alone keeps what the sheet has, and so its note."""
    was = {"contact": _contact(shown), "name": shown.name[:_LONGEST_FIELD], "locale": shown.locale}
    for field, before in was.items():
        text = request.form.get(f"{field}{index}", before).strip()
        if text == before:
            continue
        if field == "contact":
            address, player = (text, "") if has_address(text) else ("", text)
            typed = typed._replace(
                address=address, player=player, name=typed.name or typed.player, notes=()
            )
        else:
            typed = typed._replace(name=text) if field == "name" else typed._replace(locale=text)
    return typed


def _invitee(person: Person) -> Opponent:
    given = {
        "player": person.player,
        "email": person.address,
        "name": person.name,
        "locale": person.locale,
        "timezone": person.timezone,
    }
    return cast(Opponent, {key: value for key, value in given.items() if value})

"""The rows of the New game form. One row can name several people."""

from collections.abc import Iterator
from typing import NamedTuple

from flask import request
from marshmallow import ValidationError

from lamapost_service.accounts import directory
from lamapost_service.errors import InvalidField
from lamapost_service.i18n.languages import N_
from lamapost_service.inputs.games import Opponent
from lamapost_service.inputs.sheets.address_lists import Entry, has_address, read_list
from lamapost_service.web.forms import first_complaint
from lamapost_service.web.visits import Visit

_LONGEST_QUOTE = 80
# One more than a game can have, which is enough to refuse it.
_MOST_READ = 7


class Typed(NamedTuple):
    row: int
    text: str
    opponent: dict[str, object]

    def refused(self, cause: str) -> InvalidField:
        message = N_("Opponent %(number)d, “%(text)s”: %(cause)s")
        quote = self.text[:_LONGEST_QUOTE]
        return InvalidField(f"friend{self.row}", message, number=self.row, text=quote, cause=cause)


def read(visit: Visit, rows: range) -> list[Typed]:
    found = [each for row in rows for each in _in_row(visit, row)]
    for each in found:
        try:
            Opponent().load(each.opponent)
        except ValidationError as fault:
            raise each.refused(first_complaint(fault.messages)) from None
    return found


def read_correction(visit: Visit, old: dict[str, object] | None) -> dict[str, object]:
    """What is left out stays as `old` has it, unless the form says that someone else is meant."""
    if "someone_else" in request.form or request.form.get("seat1") != "friend" or old is None:
        return _read_one(visit)
    if "email" not in old:
        message = N_("This player keeps their own name and address. To replace them, tick the box.")
        raise InvalidField("friend1", message)
    text = request.form.get("friend1", "").strip()
    given = _read_one(visit) if has_address(text) else {"name": text}
    given["locale"] = request.form.get("locale1", "")
    return old | {key: value for key, value in given.items() if value}


def _read_one(visit: Visit) -> dict[str, object]:
    if len(typed := read(visit, range(1, 2))) != 1:
        raise InvalidField("friend1", N_("Give one name or mail address."))
    return typed[0].opponent


def _in_row(visit: Visit, row: int) -> Iterator[Typed]:
    kind, text = request.form.get(f"seat{row}"), request.form.get(f"friend{row}", "").strip()
    if kind != "friend":
        if child := next((each for each in visit.own_children if each.id == kind), None):
            yield Typed(row, child.name, {"player_id": child.id})
        elif kind:
            yield Typed(row, kind, {"open": True} if kind == "open" else {"bot": kind})
        return
    # A player's name may have a comma or a bracket in it.
    is_one_player = not has_address(text) and directory.is_name(visit.site, text)
    # The form starts at the host's own language, which is then no choice for the guest.
    locale = request.form.get(f"locale{row}", "")
    locale = "" if locale == visit.locale else locale
    for name, address in [Entry(text)] if is_one_player else read_list(text, _MOST_READ):
        if address:
            guest = {"email": address, "name": name, "locale": locale}
            yield Typed(row, address, {key: value for key, value in guest.items() if value})
        else:
            yield Typed(row, name, {"player": name})

"""The organiser's page of members. A sheet is shown as it was read before anyone is invited."""

from typing import NamedTuple, cast

import orjson
from flask import request
from werkzeug import Response
from werkzeug.exceptions import BadRequest

from lamapost_service.errors import STATUS, InvalidField
from lamapost_service.i18n.languages import N_
from lamapost_service.inputs.games import Invitee
from lamapost_service.inputs.leagues import NewMembers
from lamapost_service.inputs.sheets.files import FIELD
from lamapost_service.inputs.sheets.members import BadRows, Fault, Person, read_members
from lamapost_service.invitations import organising
from lamapost_service.leagues import inviting, members, storage, views
from lamapost_service.lobby import invitations
from lamapost_service.lobby.plans import Opponent
from lamapost_service.web.forms import Forms
from lamapost_service.web.lobby import opponents
from lamapost_service.web.rendering import page
from lamapost_service.web.routes import GET_AND_POST, private, takes_sheets
from lamapost_service.web.visits import Visit, this_visit
from lamapost_service.web.wording import explain, gettext

forms = Forms()
# Names and addresses may have brackets of their own.
_MOST_BRACKETS = 40 * members.MOST


class Row(NamedTuple):
    person: Person
    fate: inviting.Fate


@private.route("/leagues/<league_id>/members", methods=GET_AND_POST)
@takes_sheets
def league_members(league_id: str) -> Response:
    visit = this_visit()
    listed = organising.members_of(visit.site, visit.player, league_id)
    league = views.get(visit.site, visit.player, league_id)
    return forms.submit(visit, league) or page("leagues/members", league=league, members=listed)


@forms
def read_sheet(visit: Visit, league: views.League) -> Response:
    try:
        rows = _rows(visit, league, read_members(_source(), members.MOST))
    except BadRows as refusal:
        visit.errors, visit.status = {FIELD: explain(refusal)}, STATUS[refusal.code]
        return page("leagues/bad_rows", league=league, lines=refusal.lines(gettext))
    new = [_invitee(row.person) for row in rows if row.fate == "new"]
    removed = [_invitee(row.person) for row in rows if row.fate == "removed"]
    return page("leagues/preview", league=league, rows=rows, new=new, removed=removed)


@forms
def invite_members(visit: Visit, league: views.League) -> str:
    """The preview carries what it showed, so that nothing is stored until the organiser agrees."""
    text = request.form.get("people", "")
    # Loading makes a large object of each short pair of brackets, so they are counted first.
    if text.count("{") + text.count("[") > _MOST_BRACKETS:
        raise InvalidField(FIELD, N_("A league has at most 500 members."))
    try:
        shown = orjson.loads(text)
    except orjson.JSONDecodeError:
        raise BadRequest from None
    wanted = NewMembers().load({"members": shown})["members"]
    inviting.add(visit.site, visit.player, league["id"], wanted, visit.now)
    if organising.all_can_go(visit.site, visit.player, league["id"], visit.now):
        return N_("The invitations are on their way.")
    return N_("They are on the list, but not every invitation can be mailed now. See below.")


@forms
def remind_member(visit: Visit, league: views.League) -> str:
    member_id = request.form.get("member", "")
    organising.remind_member(visit.site, visit.player, league["id"], member_id, visit.now)
    return N_("We will remind them, unless they have just been reminded or have said no.")


@forms
def correct_member(visit: Visit, league: views.League) -> str:
    member_id, row = request.form.get("member", ""), storage.load(visit.site, league["id"])
    old = invitations.details(members.unanswered(visit.site, row, visit.player, member_id))
    person = Invitee().load(opponents.read_correction(visit, old))
    inviting.correct(visit.site, visit.player, league["id"], member_id, person, visit.now)
    return N_("Saved.")


@forms
def remove_member(visit: Visit, league: views.League) -> str:
    member_id = request.form.get("member", "")
    members.remove(visit.site, visit.player, league["id"], member_id, visit.now)
    return N_("The member has been removed.")


def _source() -> bytes | str:
    upload, pasted = request.files.get("sheet"), request.form.get("pasted", "")
    if upload and pasted.strip():
        raise InvalidField(FIELD, N_("Choose a file or paste a list, but not both at once."))
    return upload.read() if upload else pasted


def _rows(visit: Visit, league: views.League, people: list[Person]) -> list[Row]:
    found = inviting.foresee(visit.site, visit.player, league["id"], list(map(_invitee, people)))
    pairs = list(zip(people, found, strict=True))
    cause = N_("No player here has this name. Give their mail address.")
    if faults := [Fault(p.row, str(p.player), cause) for p, fate in pairs if fate == "unknown"]:
        raise BadRows(faults)
    return [Row(person, fate) for person, fate in pairs]


def _invitee(person: Person) -> Opponent:
    given = {
        "player": person.player,
        "email": person.address,
        "name": person.name,
        "locale": person.locale,
        "timezone": person.timezone,
    }
    return cast(Opponent, {key: value for key, value in given.items() if value})

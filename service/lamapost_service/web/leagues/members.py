"""The organiser's page of members. A sheet is shown as it was read before anyone is invited."""

from flask import request
from werkzeug import Response

from lamapost_service.i18n.languages import N_
from lamapost_service.inputs.games import Invitee
from lamapost_service.inputs.leagues import NewMembers
from lamapost_service.invitations import organising
from lamapost_service.leagues import inviting, members, storage, views
from lamapost_service.lobby import invitations
from lamapost_service.web.forms import Forms, switched_on
from lamapost_service.web.leagues.preview import Preview
from lamapost_service.web.lobby import opponents
from lamapost_service.web.rendering import page
from lamapost_service.web.routes import GET_AND_POST, private, takes_sheets
from lamapost_service.web.visits import Visit, this_visit

forms = Forms()


@private.route("/leagues/<league_id>/members", methods=GET_AND_POST)
@takes_sheets
def league_members(league_id: str) -> Response:
    visit = this_visit()
    listed = organising.members_of(visit.site, visit.player, league_id)
    league = views.get(visit.site, visit.player, league_id)
    return forms.submit(visit, league) or page("leagues/members", league=league, members=listed)


@forms
def read_sheet(visit: Visit, league: views.League) -> Response | str:
    preview = Preview(visit, league)
    if "send" not in request.form or not preview.was_shown:
        return preview.show()
    if any(row.needs_a_look for row in preview.rows):
        return preview.show(refusal=N_("Nothing was sent. Check the rows that are open."))
    if not preview.wanted():
        return preview.show(refusal=N_("Nothing was sent, because nobody is ticked."))
    wanted = NewMembers().load({"members": preview.wanted()})["members"]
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


@forms
def hide_name(visit: Visit, league: views.League) -> str:
    member_id = request.form.get("member", "")
    members.hide_name(visit.site, visit.player, league["id"], member_id, switched_on())
    return N_("Saved.")

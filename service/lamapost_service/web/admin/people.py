"""The operator's list of people, and the page on which they help one."""

from typing import get_args

from flask import request
from marshmallow import Schema
from werkzeug import Response

from lamapost_service.errors import InvalidField
from lamapost_service.i18n.languages import LOCALES, N_
from lamapost_service.inputs.fields import Address, Name, choice
from lamapost_service.invitations import site as site_invitations
from lamapost_service.moderation import operator_actions, operator_log, operators, reports, roster
from lamapost_service.notifications.outgoing_mail.health import CAUSES
from lamapost_service.web.admin.access import admin_page, require_fresh
from lamapost_service.web.forms import Forms, attempt, switched_on, typed
from lamapost_service.web.routes import GET_AND_POST, private
from lamapost_service.web.visits import Visit, this_visit

_LOG_ENTRIES = 10

list_forms, person_forms = Forms(), Forms()


class _Given(Schema):
    name = Name()
    email = Address()
    locale = choice(LOCALES, "The invitation's language.")


@private.route("/admin/people", methods=GET_AND_POST)
def admin_people() -> Response:
    visit, query = this_visit(), request.args.get("q", "").strip()
    site, now, after = visit.site, visit.now, request.args.get("after")
    groups: tuple[roster.Group, ...] = get_args(roster.Group)
    group = next((each for each in groups if each == request.args.get("group")), groups[0])
    if answer := list_forms.submit(visit):
        return answer
    with_invitations = not after and group in ("all", "failing")
    invited = roster.invited(site, query, now) if with_invitations else []
    return admin_page(
        "people",
        query=query,
        group=group,
        found=roster.search(site, now, query, group, after),
        invited=[each for each in invited if group == "all" or each.bounced],
        league_bounces=roster.league_bounces(site) if with_invitations and not query else [],
        causes=CAUSES,
    )


@list_forms
def invite(visit: Visit) -> str:
    newcomer = site_invitations.Newcomer(**_Given().load(typed("email", "locale")))
    visit.site.limits.spend("league_invitations", visit.player)
    if (
        site_invitations.invite(visit.site, [newcomer], True, visit.now)[newcomer.email]
        != "invited"
    ):
        why = N_("This address is a player's already, or has bounced or unsubscribed.")
        raise InvalidField("email", why)
    return N_("The invitation is on its way.")


@private.route("/admin/people/<player_id>", methods=GET_AND_POST)
def admin_person(player_id: str) -> Response:
    visit = this_visit()
    site, person = visit.site, roster.person(visit.site, player_id, visit.now)
    if request.method == "POST":
        with attempt():
            require_fresh(visit)
            if answer := person_forms.submit(visit, player_id):
                return answer
    return admin_page(
        "person",
        person=person,
        said=person.failure and reports.without_secrets(person.failure.said),
        brought=roster.brought_by(site, player_id, visit.now),
        entries=operator_log.listing(site, player_id, limit=_LOG_ENTRIES)["items"],
        causes=CAUSES,
    )


@person_forms
def send_link(visit: Visit, player_id: str) -> str:
    operator_actions.send_sign_in_link(visit.site, player_id, visit.now, visit.player)
    return N_("The link is on its way. It works once, for an hour.")


@person_forms
def correct_address(visit: Visit, player_id: str) -> str:
    address = _Given().load(typed("email"))["email"]
    operator_actions.set_address(visit.site, player_id, address, visit.now, visit.player)
    return N_("We have written to the new address. It takes over once they confirm it.")


@person_forms
def rename_player(visit: Visit, player_id: str) -> str:
    name = _Given().load(typed("name"))["name"]
    operator_actions.rename(visit.site, player_id, name, visit.now, visit.player)
    return N_("Saved.")


@person_forms
def disable(visit: Visit, player_id: str) -> str:
    more = "with_invited" in request.form
    for each in [player_id, *(operator_actions.invited_by(visit.site, player_id) if more else ())]:
        if each == player_id or each != visit.player:
            operator_actions.set_disabled(visit.site, each, switched_on(), visit.now, visit.player)
    return N_("Saved.")


@person_forms
def allow_mail(visit: Visit, player_id: str) -> str:
    operator_actions.allow_mail(visit.site, player_id, visit.now, visit.player)
    return N_("The invitations are on their way.")


@person_forms
def resume_mail(visit: Visit, player_id: str) -> str:
    operator_actions.resume_mail(visit.site, player_id, visit.now, visit.player)
    return N_("We write to this address again.")


@person_forms
def promote(visit: Visit, player_id: str) -> str:
    operators.set_operator(visit.site, player_id, switched_on(), visit.now, visit.player)
    return N_("Saved.")

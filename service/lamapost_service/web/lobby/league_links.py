"""The page that a league's invitation opens."""

from flask import request
from werkzeug import Response

from lamapost_service.accounts import recovery
from lamapost_service.accounts.tickets import Ticket
from lamapost_service.leagues import invitations
from lamapost_service.lobby.invitations import Arrival
from lamapost_service.web.forms import attempt, browser_zone, filled, see
from lamapost_service.web.lobby.invitation import Guest, joining_account
from lamapost_service.web.rendering import page
from lamapost_service.web.routes import GET_AND_POST, links, open_link
from lamapost_service.web.visits import Visit, browser_sign_in, chosen_language, this_page
from lamapost_service.web.wording import gettext


@links.route("/league-invitation/<token>", methods=GET_AND_POST)
def league_invitation(token: str) -> Response:
    visit, ticket = open_link("league-invitation", token)
    caller, offer = browser_sign_in(visit), _look(visit, ticket)
    league_page = f"{request.script_root}/leagues/{offer.league['id']}"
    if request.method == "POST":
        with attempt():
            if "account" in request.form and request.form.get("answer") == "join":
                with joining_account(visit, caller) as (player_id, add_address):
                    invitations.accept_as(visit.site, ticket, player_id, visit.now, add_address)
                return see(league_page)
            _answer(visit, ticket, league_page)
        offer = _look(visit, ticket)
    if caller and offer.can_join and offer.player_id is None:
        visit.signed_in, visit.by_link = caller, False
        visit.speak_to(caller.player_id)
    return page(
        "links/league_invitation",
        offer=offer,
        league_page=league_page,
        address=ticket.address,
        come_back_to=this_page(),
    )


def _look(visit: Visit, ticket: Ticket) -> invitations.Invitation:
    offer = invitations.look(visit.site, ticket)
    visit.locale, visit.timezone = chosen_language() or offer.locale, offer.timezone
    if offer.player_id:
        visit.speak_to(offer.player_id)
    return offer


def _answer(visit: Visit, ticket: Ticket, league_page: str) -> None:
    site, now = visit.site, visit.now
    if request.form.get("form") == "sign_in":
        if visit.me:
            # A club shares one network address, so its members' tries are counted by player.
            recovery.ask(site, "sign_in", visit.me["name"], visit.player, now, league_page)
            visit.notes.append(gettext("A link that signs you in is on its way. It lasts an hour."))
    elif request.form.get("answer") == "decline":
        invitations.decline(site, ticket, now)
    else:
        name = Guest().load(filled("name")).get("name")
        invitations.accept(site, ticket, now, Arrival(name, chosen_language(), browser_zone()))

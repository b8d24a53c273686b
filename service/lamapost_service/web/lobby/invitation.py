"""The page behind an invitation's mail. Unlike most links, it heeds who is signed in."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import request
from marshmallow import Schema
from werkzeug import Response

from lamapost_service.accounts import addresses, tokens
from lamapost_service.accounts.tickets import Ticket
from lamapost_service.inputs.fields import GuestName
from lamapost_service.languages import N_
from lamapost_service.lobby import guests
from lamapost_service.lobby.invitations import Arrival
from lamapost_service.refusals import Refusal
from lamapost_service.web.forms import attempt, browser_zone, entropy, filled, see
from lamapost_service.web.play import game_links, rounds
from lamapost_service.web.routes import GET_AND_POST, check_form, links, open_link
from lamapost_service.web.visits import Visit, browser_sign_in, chosen_language, this_page
from lamapost_service.web.wording import gettext


class Guest(Schema):
    name = GuestName()


@links.route("/invitation/<token>", methods=GET_AND_POST)
def invitation(token: str) -> Response:
    visit, ticket = open_link("invitation", token)
    caller = browser_sign_in(visit)
    _look(visit, ticket)
    if request.method == "POST":
        with attempt():
            if "account" in request.form and request.form.get("answer") == "join":
                return _join_signed_in(visit, ticket, caller)
            _answer(visit, ticket)
    offer = _look(visit, ticket)
    view, invited = offer.view, visit.me
    joined = {each["player_id"] for each in view["seats"] if each["state"] == "joined"}
    sits_here = caller is not None and caller.player_id in joined
    if sits_here and offer.seat is None and request.method == "GET":
        return see(rounds.address_of(view))
    is_open = offer.seat is not None and view["seats"][offer.seat]["state"] == "invited"
    if caller and is_open and not sits_here:
        visit.signed_in, visit.by_link = caller, False
        visit.speak_to(caller.player_id)
    if view["status"] == "finished":
        view = game_links.leading(visit, view["id"])
    return game_links.show(
        "invitation",
        view,
        offer.seat,
        [],
        guest_name=offer.name,
        invited=invited,
        address=ticket.address,
        sits_here=sits_here,
        come_back_to=this_page(),
    )


def _look(visit: Visit, ticket: Ticket) -> guests.Invitation:
    offer = guests.look(visit.site, ticket, visit.now)
    visit.locale = chosen_language() or offer.locale or visit.locale
    visit.timezone = offer.timezone
    if player_id := ticket.player_id or addresses.owner(visit.site, str(ticket.address)):
        visit.speak_to(player_id)
    return offer


def _answer(visit: Visit, ticket: Ticket) -> None:
    """For whoever was invited, on the strength of the link alone."""
    if note := game_links.mail_sign_in(visit, ticket):
        visit.notes.append(note)
    elif request.form.get("answer") == "decline":
        guests.decline(visit.site, ticket, visit.now)
        visit.notes.append(gettext("You have declined. Thank you for saying so."))
    else:
        name = Guest().load(filled("name")).get("name")
        guests.accept(
            visit.site, ticket, visit.now, Arrival(name, chosen_language(), browser_zone())
        )


def _join_signed_in(visit: Visit, ticket: Ticket, caller: tokens.Caller | None) -> Response:
    with joining_account(visit, caller) as (player_id, add_address):
        view = guests.accept_as(visit.site, ticket, player_id, visit.now, entropy(), add_address)
    return see(rounds.address_of(view))


@contextmanager
def joining_account(visit: Visit, caller: tokens.Caller | None) -> Iterator[tuple[str, bool]]:
    """Who sent the form of someone signed in, and whether they add the invited address."""
    check_form()
    if caller is None or caller.player_id != request.form["account"]:
        raise Refusal("forbidden", N_("This browser is no longer signed in to that account."))
    proof = None
    # An address can reset the password, and anyone can pass on a link that went to their own.
    if add_address := "add_address" in request.form:
        password = request.form.get("current_password") or None
        proof = tokens.require_proof(visit.site, caller, password, "current_password", visit.now)
    with tokens.acting_as(visit.site, caller, proof):
        yield caller.player_id, add_address

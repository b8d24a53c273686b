"""The page behind an invitation's mail. Unlike most links, it heeds who is signed in."""

from flask import flash, request, url_for
from marshmallow import Schema
from werkzeug import Response

from lamapost_service.accounts import names, recovery, rights, tokens
from lamapost_service.accounts.mail_tokens import MailToken
from lamapost_service.errors import ServiceError
from lamapost_service.i18n.languages import N_
from lamapost_service.inputs.fields import GuestName
from lamapost_service.invitations import answers, targets
from lamapost_service.invitations.targets import LeagueTarget, SeatTarget, Target
from lamapost_service.web import rounds
from lamapost_service.web.account import children
from lamapost_service.web.account.entrance import open_account, refuse_other_sites
from lamapost_service.web.forms import attempt, browser_zone, entropy, see, typed
from lamapost_service.web.play import game_links
from lamapost_service.web.rendering import page
from lamapost_service.web.routes import GET_AND_POST, check_form, links, open_link
from lamapost_service.web.visits import Visit, browser_sign_in, chosen_language, this_page
from lamapost_service.web.wording import gettext


class Guest(Schema):
    name = GuestName()


@links.route("/invitation/<token>", methods=GET_AND_POST)
def to_seat(token: str) -> Response:
    return _invitation("invitation", token)


@links.route("/league-invitation/<token>", methods=GET_AND_POST)
def to_league(token: str) -> Response:
    return _invitation("league-invitation", token)


@links.route("/welcome/<token>", methods=GET_AND_POST)
def to_site(token: str) -> Response:
    return _invitation("welcome", token)


def _invitation(purpose: str, token: str) -> Response:
    visit, mail_token = open_link(purpose, token)
    caller, target = browser_sign_in(visit), _look(visit, mail_token)
    if caller and not rights.has(visit.site, caller.player_id, "account"):
        caller = None
    if request.method == "POST":
        with attempt():
            if "child" in request.form:
                return _seat_child(visit, mail_token, caller)
            if "account" in request.form and request.form.get("answer") == "join":
                _join_signed_in(visit, mail_token, caller)
                return see(_page_of(target))
            if response := _answer(visit, mail_token, target, token):
                return response
        target = _look(visit, mail_token)
    invited, is_in = visit.me, caller is not None and target.has_joined(caller.player_id)
    if is_in and request.method == "GET" and (target.state is None or mail_token.next_page):
        return see(_page_of(target, mail_token))
    if caller and target.can_join and (not is_in or caller.player_id in target.claimed_by):
        visit.signed_in, visit.by_link = caller, False
        visit.speak_to(caller.player_id)
    shown = {"target": target, "invited": invited, "is_in": is_in, "come_back_to": this_page()}
    name = target.reader.name
    shown["free_name"] = name if name and names.is_free(visit.site, name) else None
    if not isinstance(target, SeatTarget):
        return page("links/invitation", **shown)
    view = (
        game_links.leading(visit, target.table.id) if target.status == "finished" else target.view
    )
    return game_links.show(
        "invitation", view, target.seat.seat if target.seat else None, [], **shown
    )


def _look(visit: Visit, mail_token: MailToken) -> Target:
    target = targets.of(visit.site, mail_token)
    if target.invitation or target.inviter_id:
        visit.locale = chosen_language() or target.reader.locale
        visit.timezone = str(target.reader.timezone)
    if target.player_id:
        visit.speak_to(target.player_id)
    return target


def _page_of(target: Target, mail_token: MailToken | None = None) -> str:
    if mail_token and mail_token.next_page:
        return request.script_root + mail_token.next_page
    if isinstance(target, SeatTarget):
        return rounds.address_of(target.view)
    if isinstance(target, LeagueTarget):
        return url_for("private.league", league_id=target.row.id)
    return url_for("public.home")


def _answer(visit: Visit, mail_token: MailToken, target: Target, token: str) -> Response | None:
    """For whoever was invited, on the strength of the link alone."""
    site, now, new_account = visit.site, visit.now, "new_account" in request.form
    if request.form.get("form") == "sign_in" and visit.me:
        # A club shares one network address, so its members' tries are counted by player.
        recovery.ask(
            site, "sign_in", visit.me["name"], visit.player, now, _page_of(target, mail_token)
        )
        visit.notes.append(game_links.sign_in_note(visit))
    elif request.form.get("answer") == "decline":
        answers.decline(site, mail_token, now)
        if isinstance(target, SeatTarget):
            visit.notes.append(gettext("You have declined. Thank you for saying so."))
    elif target.inviter_id is None:
        refuse_other_sites()
        answers.require_no_other_account(target, new_account)
        return open_account(visit, {}, welcome=token)
    else:
        needs_name = target.can_join and not target.player_id
        name = Guest().load(typed("name"))["name"] if needs_name else None
        arrival = answers.Arrival(name, chosen_language(), browser_zone(), new_account=new_account)
        answers.accept(site, mail_token, now, arrival)
    return None


def _still_signed_in(caller: tokens.Caller | None) -> tokens.Caller:
    check_form()
    if caller is None or caller.player_id != request.form.get("account"):
        raise ServiceError("forbidden", N_("This browser is no longer signed in to that account."))
    return caller


def _seat_child(visit: Visit, mail_token: MailToken, caller: tokens.Caller | None) -> Response:
    caller, child_id = _still_signed_in(caller), request.form["child"]
    with tokens.acting_as(visit.site, caller):
        answers.accept_for_child(
            visit.site, mail_token, caller.player_id, child_id, visit.now, entropy()
        )
    visit.speak_to(caller.player_id)
    flash(children.seated(visit, child_id))
    return see(url_for("public.home"))


def _join_signed_in(visit: Visit, mail_token: MailToken, caller: tokens.Caller | None) -> None:
    caller = _still_signed_in(caller)
    proof = None
    # An address can reset the password, and anyone can pass on a link that went to their own.
    if add_address := "add_address" in request.form:
        password = request.form.get("current_password") or None
        proof = tokens.require_proof(visit.site, caller, password, "current_password", visit.now)
    with tokens.acting_as(visit.site, caller, proof):
        answers.accept_as(
            visit.site, mail_token, caller.player_id, visit.now, entropy(), add_address
        )

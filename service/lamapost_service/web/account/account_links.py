"""The pages that links about an account open. GET shows what would happen, and POST does it."""

from flask import flash, request
from werkzeug import Response

from lamapost_service.accounts import addresses, profiles, recovery
from lamapost_service.i18n.languages import N_
from lamapost_service.inputs.players import NewPassword
from lamapost_service.privacy import deletion
from lamapost_service.web.account.entrance import enter, refuse_other_sites
from lamapost_service.web.forms import attempt, typed
from lamapost_service.web.rendering import page
from lamapost_service.web.routes import GET_AND_POST, links, open_link


@links.route("/confirm/<token>", methods=GET_AND_POST)
def confirm(token: str) -> Response:
    visit, mail_token = open_link("confirm", token)
    if done := request.method == "POST":
        addresses.confirm(visit.site, mail_token, visit.now)
    return page("links/confirm", address=mail_token.address, done=done)


@links.route("/add-address/<token>", methods=GET_AND_POST)
def add_address(token: str) -> Response:
    visit, mail_token = open_link("add-address", token)
    if done := request.method == "POST":
        addresses.add_by_mail_token(visit.site, token, visit.now)
    confirmed = addresses.owner(visit.site, str(mail_token.address)) == mail_token.player_id
    return page("links/add_address", address=mail_token.address, done=done, confirmed=confirmed)


@links.route("/sign-in/<token>", methods=GET_AND_POST)
def sign_in(token: str) -> Response:
    visit, mail_token = open_link("sign-in", token)
    if request.method == "POST":
        refuse_other_sites()
        made = recovery.sign_in(visit.site, token, visit.now, browser=True)
        return enter(made["token"], mail_token.next_page)
    return page("links/sign_in")


@links.route("/reset/<token>", methods=GET_AND_POST)
def reset(token: str) -> Response:
    visit, mail_token = open_link("reset", token)
    if request.method == "POST":
        refuse_other_sites()
        with attempt():
            given = NewPassword().load({"token": token, **typed("password")})
            made = recovery.reset_in_browser(visit.site, now=visit.now, **given)
            answer = enter(made["token"], mail_token.next_page)
            flash(N_("Your password is changed. Every other browser and program is signed out."))
            return answer
    return page("links/reset")


@links.route("/delete/<token>", methods=GET_AND_POST)
def delete(token: str) -> Response:
    visit, _ = open_link("delete", token)
    if done := request.method == "POST":
        deletion.confirm_deletion(visit.site, token, visit.now)
    return page("links/delete", done=done)


@links.route("/unsubscribe/<token>", methods=GET_AND_POST)
def unsubscribe(token: str) -> Response:
    """Also takes the one-click POST of RFC 8058, which stops everything."""
    visit, mail_token = open_link("unsubscribe", token)
    one_game = request.form.get("only") == "game"
    if done := request.method == "POST":
        profiles.unsubscribe_by_mail_token(visit.site, mail_token, one_game, visit.now)
    return page("links/unsubscribe", mail_token=mail_token, done=done)

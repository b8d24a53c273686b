"""Signing up, in and out."""

import re
from contextlib import suppress
from typing import Any, Literal
from urllib.parse import unquote, urlsplit

from flask import flash, request, session, url_for
from werkzeug import Response

from lamapost_service.accounts import profiles, recovery, sign_in_codes, tokens
from lamapost_service.errors import ServiceError
from lamapost_service.i18n.languages import N_
from lamapost_service.inputs.players import CodeSignIn, Login, NewPlayer, NewToken
from lamapost_service.web import share_links
from lamapost_service.web.forms import Forms, attempt, browser_zone, filled, see, typed
from lamapost_service.web.rendering import page
from lamapost_service.web.routes import GET_AND_POST, public
from lamapost_service.web.visits import Visit, from_another_site, remember, sign_ins, this_visit
from lamapost_service.web.wording import gettext

# Browsers read //host and /\host as other sites, and drop tabs and line breaks first.
_ON_THIS_SITE = re.compile(r"/(?!/)[^\\\x00-\x20\x7f]*")

recovery_forms = Forms()


@public.route("/login", methods=GET_AND_POST)
def login() -> Response:
    visit = this_visit()
    if request.method == "POST":
        with attempt():
            given = NewToken().load(typed("login", "password"))
            made = tokens.sign_in(
                visit.site, client=visit.client, now=visit.now, browser=True, **given
            )
            return enter(made["token"])
    return page("login", greeting=share_links.greeting(visit) or _why_sign_in(visit))


@public.route("/sign-up", methods=GET_AND_POST)
def sign_up() -> Response:
    visit = this_visit()
    if visit.signed_in and request.method != "POST":
        return _onwards()
    if for_guests := share_links.guests_entrance(visit):
        return see(for_guests)
    if request.method == "POST":
        with attempt():
            return open_account(visit, filled("email"))
    return page("welcome", greeting=share_links.greeting(visit))


@public.route("/forgot", methods=GET_AND_POST)
def forgot() -> Response:
    return recovery_forms.submit(this_visit()) or page("forgot", asked_by=session.get("asked_by"))


@recovery_forms
def mail_link(visit: Visit) -> Response:
    kind: Literal["reset", "sign_in"] = (
        "reset" if request.form.get("kind") == "reset" else "sign_in"
    )
    login = Login().load(typed("login"))["login"]
    recovery.ask(visit.site, kind, login, visit.client, visit.now, next_page())
    session["asked_by"] = login if kind == "sign_in" else None
    flash(N_("If that account has a confirmed address, a link is on its way. It lasts an hour."))
    # A second request, after a mistyped name, must lead on to the same page.
    return see(url_for("public.forgot", next=next_page()))


@recovery_forms
def type_code(visit: Visit) -> Response:
    given = CodeSignIn().load(typed("login", "code"))
    made = sign_in_codes.sign_in(
        visit.site, client=visit.client, now=visit.now, browser=True, **given
    )
    return enter(made["token"])


@public.post("/logout")
def logout() -> Response:
    visit = this_visit()
    for token in sign_ins():
        with suppress(ServiceError):
            caller = tokens.authenticate(visit.site, token, visit.now, browser=True)
            tokens.revoke(visit.site, caller.player_id, caller.token_id)
    return leave()


def _why_sign_in(visit: Visit) -> str | None:
    tables = tuple(f"{request.script_root}/{each}/" for each in ("games", "matches"))
    wanted = next_page() or ""
    if not visit.signed_in and wanted.startswith(tables) and "/games/new" not in wanted:
        return gettext("Sign in to see this table. You are then taken straight to it.")
    return None


def open_account(visit: Visit, address: dict[str, str], **proof: Any) -> Response:
    zone = browser_zone() or "UTC"
    given = {**typed("name", "password"), **address, "locale": visit.locale, "timezone": zone}
    made = profiles.sign_up(
        visit.site, visit.client, visit.now, browser=True, **NewPlayer().load(given), **proof
    )
    return enter(made["token"], share_links.take_seat(visit, made["player"]["id"]))


def refuse_other_sites() -> None:
    """With no CSRF token, another site could sign a visitor in to an account of its own."""
    if from_another_site():
        raise ServiceError("forbidden", N_("Open this link from your mail."))


def enter(token: str, first: str | None = None) -> Response:
    remember(token)
    return _onwards(first)


def _onwards(first: str | None = None) -> Response:
    return see(_under_base_path(first or next_page() or "/"))


def _under_base_path(address: str) -> str:
    """The rest of the host may be someone else's, and a link may be older than the base path."""
    root, path = request.script_root, urlsplit(address).path
    if ".." in unquote(path).split("/"):
        return f"{root}/"
    return address if f"{path}/".startswith(f"{root}/") else root + address


def next_page() -> str | None:
    wanted = request.values.get("next", "")
    return wanted if _ON_THIS_SITE.fullmatch(wanted) else None


def leave() -> Response:
    session.clear()
    return _onwards()

"""The three kinds of page, and what is checked before each. None of it touches the API."""

from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from functools import wraps
from typing import Any, Literal, TypeAlias

from flask import Blueprint, Response, g, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response as AnyResponse

from lamapost_service.accounts import mail_tokens, profiles, rights, tokens
from lamapost_service.errors import ServiceError
from lamapost_service.i18n.languages import N_
from lamapost_service.web import csrf, repeats, uploads
from lamapost_service.web.visits import Visit, chosen_language, recognise, this_visit
from lamapost_service.wsgi import bodies

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'; object-src 'none'",
    # Addresses here hold tokens and invitation codes, and pages hold hands.
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
}
GET_AND_POST = ("GET", "POST")

public = Blueprint("public", __name__)
private = Blueprint("private", __name__)
links = Blueprint("links", __name__)

Page: TypeAlias = Callable[..., AnyResponse]
# By endpoint.
_OPEN_TO: dict[str | None, str] = {}
_TAKE_SHEETS: set[str] = set()
# What a limited account needs for a private page, by how its path begins. The first that fits.
_NEEDS: dict[str, rights.Right | None] = {
    "/settings/notifications": None,
    "/settings/programs": "programs",
    "/settings/children": "children",
    "/settings": "account",
    "/device": "programs",
    "/games/new": "organise",
    "/leagues/new": "organise",
    "/players": "browse",
}


def open_to(whom: Literal["anyone", "watchers"]) -> Callable[[Page], Page]:
    """Let a private page show what is public with no sign-in: always, or if the site allows it."""

    def mark(show: Page) -> Page:
        @wraps(show)
        def shown(**path: str) -> AnyResponse:
            try:
                return show(**path)
            except ServiceError as refusal:
                # It may be the visitor's own, and they may have come by a link in a mail.
                if refusal.code == "not_found" and not this_visit().signed_in:
                    return _to_the_entrance()
                raise

        _OPEN_TO[f"{private.name}.{show.__name__}"] = whom
        return shown

    return mark


def takes_sheets(show: Page) -> Page:
    """Let a private page take a larger request than the others."""
    _TAKE_SHEETS.add(f"{private.name}.{show.__name__}")
    return show


@public.before_request
def _admit_anyone() -> None:
    recognise(this_visit())
    with repeats.admission():
        check_form()


@private.before_request
def _admit_players() -> ResponseReturnValue | None:
    visit = this_visit()
    recognise(visit)
    if request.endpoint in _TAKE_SHEETS:
        request.max_form_parts = uploads.MOST_FIELDS
    if not visit.signed_in and not _may_look_on(visit):
        # A larger form is read only for a player.
        if (request.content_length or 0) <= bodies.MOST_BYTES:
            repeats.answer_if_repeated()
        return _to_the_entrance()
    visit.site.limits.spend("requests", visit.caller.token_id if visit.signed_in else visit.client)
    needed = next(
        (right for start, right in _NEEDS.items() if request.path.startswith(start)), None
    )
    if needed and not visit.may(needed):
        # The form that switched to a child may be sent twice.
        repeats.answer_if_repeated()
        rights.require(visit.site, visit.player, needed)
    if request.endpoint in _TAKE_SHEETS and uploads.is_upload():
        _keep_until_answered(uploads.reading(visit.player))
    with repeats.admission():
        check_form()
    if request.method == "POST":
        _keep_until_answered(tokens.acting_as(visit.site, visit.caller))
    return None


def _keep_until_answered(acting: AbstractContextManager[None]) -> None:
    g.setdefault("acting", ExitStack()).enter_context(acting)


def _stop_acting(_fault: BaseException | None = None) -> None:
    g.pop("acting", ExitStack()).close()


def _finish(response: Response) -> Response:
    # The answer is kept even if the form has ended the sign-in, or used the link up.
    _stop_acting()
    return repeats.keep_answer(response)


def _may_look_on(visit: Visit) -> bool:
    if request.method == "POST" or "invite_code" in request.args:
        return False
    whom = _OPEN_TO.get(request.endpoint)
    return whom == "anyone" or (whom == "watchers" and visit.site.settings.watching == "anyone")


def _to_the_entrance() -> AnyResponse:
    # Whoever follows a share link is most likely new here.
    entrance = "public.sign_up" if "invite_code" in request.args else "public.login"
    wanted = request.script_root + request.full_path.rstrip("?")
    return redirect(url_for(entrance, next=wanted), 303)


def open_link(purpose: str, token: str) -> tuple[Visit, mail_tokens.MailToken]:
    visit = this_visit()
    visit.by_link = True
    with repeats.admission():
        mail_token = mail_tokens.find(visit.site, purpose, token, visit.now)
    if mail_token.player_id:
        visit.speak_to(mail_token.player_id)
        # Mail scanners open links too, but only people press the button.
        if request.method == "POST":
            profiles.note_seen(visit.site, mail_token.player_id, visit.now)
            _keep_until_answered(mail_tokens.acting_by(visit.site, purpose, token, visit.now))
    return visit, mail_token


@public.url_defaults
def _keep_language(endpoint: str, values: dict[str, Any]) -> None:
    values.setdefault("lang", chosen_language())


@private.url_defaults
def _keep_onlookers_language(endpoint: str, values: dict[str, Any]) -> None:
    if request.endpoint in _OPEN_TO and not this_visit().signed_in:
        _keep_language(endpoint, values)


@public.after_request
@private.after_request
@links.after_request
def guard(response: Response) -> Response:
    response.headers.update(_HEADERS)
    if g.get("form_leaves_site"):
        # Browsers hold every redirect after a form to this rule, the app's own included.
        del response.content_security_policy.form_action
    return response


for _blueprint in (public, private, links):
    _blueprint.after_request(_finish)
    _blueprint.teardown_request(_stop_acting)


def check_form() -> None:
    if any("\0" in text for text in request.values.values()):
        raise ServiceError("malformed_request", N_("The request could not be read."))
    if request.method == "POST" and not csrf.is_valid(request.form.get("csrf_token", "")):
        message = N_("This form is out of date, or cookies are off. Reload it and try again.")
        raise ServiceError("forbidden", message)

"""Who may see the pages under /admin, and when they must sign in afresh."""

from typing import Any

from flask import abort, request, url_for
from werkzeug import Response

from lamapost_service.errors import ServiceError
from lamapost_service.i18n.languages import N_
from lamapost_service.moderation import inbox, operators
from lamapost_service.web.forms import see
from lamapost_service.web.rendering import page
from lamapost_service.web.routes import private
from lamapost_service.web.visits import Visit, recognise, this_visit


@private.before_app_request
def _hide_from_others() -> None:
    """By path, and before all else, so that no redirect or 405 shows that a page is there."""
    if f"{request.path}/".startswith("/admin/"):
        recognise(visit := this_visit())
        if not (visit.me and visit.me["operator"]):
            abort(404)


@private.get("/operator/<any(health, inbox, log):name>")
def from_mail(name: str) -> Response:
    """Mail links here, so that an operator who is signed out is asked to sign in."""
    return see(url_for(f"private.admin_{name}"))


def require_fresh(visit: Visit) -> None:
    if not operators.is_fresh(visit.caller, visit.now):
        raise ServiceError("forbidden", N_("Nothing was done. Sign in again first."))


def admin_page(template: str, **context: Any) -> Response:
    visit = this_visit()
    fresh = operators.is_fresh(visit.caller, visit.now)
    return page(f"admin/{template}", fresh=fresh, unread=inbox.count_open(visit.site), **context)

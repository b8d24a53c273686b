"""The pages on which a player links an app: OAuth's consent, and the entry of a device's code."""

from flask import g, request, url_for
from werkzeug import Response

from lamapost_service.accounts import rights
from lamapost_service.accounts.oauth import codes, redirects
from lamapost_service.web.forms import attempt, see
from lamapost_service.web.rendering import page
from lamapost_service.web.routes import GET_AND_POST, private, public
from lamapost_service.web.visits import this_visit
from lamapost_service.wsgi.base_path import site_address


@public.route("/oauth/authorize", methods=GET_AND_POST)
def authorize() -> Response:
    from lamapost_service.accounts.oauth.server import Rejection, Server

    visit = this_visit()
    server = Server(visit.site, visit.now, site_address())
    asked = server.consent(request.args)
    if isinstance(asked, Rejection):
        # Anyone can register any address, so a visitor who has not signed in is sent to no other
        # site. Otherwise a link to this one could lead anywhere (RFC 9700, section 4.11.2).
        if asked.location and (visit.signed_in or redirects.stays_on_device(asked.location)):
            return see(asked.location)
        visit.status = 400
        destination = asked.location and redirects.destination(asked.location)
        return page("apps/rejected", rejection=asked, destination=destination)
    if not visit.signed_in:
        return see(url_for("public.login", next=_here()))
    rights.require(visit.site, visit.player, "programs")
    visit.site.limits.spend("requests", visit.caller.token_id)
    if request.method == "POST":
        return see(server.answer(request.args, visit.caller, _allowed()))
    g.form_leaves_site = True
    uri = str(asked.redirect_uri)
    return page(
        "apps/consent",
        consent=asked,
        come_back_to=_here(),
        destination=redirects.destination(uri),
        on_device=redirects.stays_on_device(uri),
    )


@private.route("/device", methods=GET_AND_POST)
def device() -> Response:
    visit, typed = this_visit(), request.values.get("user_code", "")
    site, client, now = visit.site, visit.client, visit.now
    with attempt():
        if request.method == "POST" and "action" in request.form:
            codes.answer_device(site, visit.caller, typed, _allowed(), client, now)
            return page("apps/answered", allowed=_allowed())
        if typed:
            consent = codes.device_consent(site, visit.player, typed, client, now)
            back = url_for("private.device", user_code=typed)
            return page("apps/consent", consent=consent, come_back_to=back)
    return page("apps/device")


def _allowed() -> bool:
    return request.form.get("action") == "allow"


def _here() -> str:
    return request.script_root + request.full_path

"""A guardian's pages: their children's settings, playing as one, and taking a seat for one."""

from contextlib import suppress

from flask import flash, request, url_for
from werkzeug import Response

from lamapost_service.accounts import children, tokens
from lamapost_service.errors import ServiceError
from lamapost_service.games import views
from lamapost_service.i18n.languages import N_
from lamapost_service.inputs.players import ChildSettings, NewAddress, NewChild
from lamapost_service.lobby import seating
from lamapost_service.privacy import deletion
from lamapost_service.web import rounds
from lamapost_service.web.forms import Forms, entropy, filled, see, typed
from lamapost_service.web.rendering import page
from lamapost_service.web.routes import GET_AND_POST, private
from lamapost_service.web.visits import Visit, remember, sign_ins, this_visit
from lamapost_service.web.wording import gettext

all_forms, forms = Forms(), Forms()


@private.route("/settings/children", methods=GET_AND_POST, endpoint="children")
def listing() -> Response:
    return all_forms.submit(this_visit()) or page("settings/children")


@all_forms
def add_child(visit: Visit) -> str:
    given = NewChild().load(typed("name") | filled("locale"))
    child = children.add(visit.site, visit.player, visit.client, visit.now, **given)
    return gettext("%(name)s can play now. Choose them in a new game.", name=child["name"])


@private.route("/settings/children/<child_id>", methods=GET_AND_POST, endpoint="child")
def one(child_id: str) -> Response:
    visit = this_visit()
    return forms.submit(visit, child_id) or _show(visit, child_id)


@forms
def child_profile(visit: Visit, child_id: str) -> str:
    given = ChildSettings().load(typed("name", "locale", "mail"))
    children.change(visit.site, visit.player, child_id, visit.now, **given)
    return N_("Saved.")


@forms
def child_link(visit: Visit, child_id: str) -> Response:
    link = children.sign_in_link(visit.site, visit.player, child_id, visit.now)
    return _show(visit, child_id, link["url"])


@forms
def sign_child_out(visit: Visit, child_id: str) -> str:
    children.sign_out(visit.site, visit.player, child_id)
    return N_("Every device is signed out.")


@forms
def hand_account_over(visit: Visit, child_id: str) -> str:
    given = NewAddress().load(typed("email") | filled("current_password"))
    children.hand_over(visit.site, visit.caller, child_id, visit.now, **given)
    return N_("We have mailed that address. Open the link there to confirm it.")


@forms
def keep_child(visit: Visit, child_id: str) -> str:
    children.keep(visit.site, visit.player, child_id)
    return N_("Removed.")


@forms
def delete_child(visit: Visit, child_id: str) -> Response:
    deletion.delete_child(visit.site, visit.player, child_id, visit.now)
    flash(N_("Removed."))
    return see(url_for("private.children"))


@private.route("/children/<child_id>", methods=GET_AND_POST)
@private.route("/children/<child_id>/<any(games, matches):kind>/<path:rest>", methods=GET_AND_POST)
def as_child(child_id: str, kind: str | None = None, rest: str | None = None) -> Response:
    """A child's mail links here, since the browser that opens it may be signed in as either."""
    visit = this_visit()
    wanted = url_for("public.home") + (f"{kind}/{rest}" if kind else "")
    if visit.player == child_id:
        return see(wanted)
    guardian = _guardian(visit)
    child = _own(visit, guardian.player_id, child_id)
    if request.method == "GET":
        return page("children/switch", child=child)
    remember(children.switch(visit.site, guardian, child_id, visit.now), sign_ins()[-1])
    _end_switch(visit)
    return see(wanted)


@private.post("/switch-back")
def switch_back() -> Response:
    visit = this_visit()
    reader = visit.player
    if visit.is_switched:
        # The guardian's own sign-in may have ended meanwhile.
        with suppress(ServiceError):
            reader = _guardian(visit).player_id
        _end_switch(visit)
        remember(sign_ins()[-1])
    return _table_or_home(visit, reader, request.form.get("game", ""))


@private.post("/games/<game_id>/children")
def seat_child(game_id: str) -> Response:
    visit, child_id = this_visit(), request.form.get("child", "")
    site, code = visit.site, request.form.get("invite_code") or None
    view = seating.join_child(site, visit.player, child_id, game_id, visit.now, code, entropy())
    flash(seated(visit, child_id))
    if code and any(seat["state"] == "open" for seat in view["seats"]):
        return see(url_for("private.table", game_id=game_id, invite_code=code))
    return _table_or_home(visit, visit.player, game_id)


def _table_or_home(visit: Visit, reader: str, game_id: str) -> Response:
    with suppress(ServiceError):
        return see(rounds.address_of(views.get(visit.site, reader, game_id)))
    return see(url_for("public.home"))


def seated(visit: Visit, child_id: str) -> str:
    name = _own(visit, visit.player, child_id).name
    return gettext("%(name)s has a seat.", name=name)


def _guardian(visit: Visit) -> tokens.Caller:
    if visit.is_switched:
        return tokens.authenticate(visit.site, sign_ins()[-1], visit.now, browser=True)
    return visit.caller


def _end_switch(visit: Visit) -> None:
    if visit.account["child"]:
        tokens.revoke(visit.site, visit.player, visit.caller.token_id)


def _own(visit: Visit, guardian_id: str, child_id: str) -> children.Overview:
    for child in children.overview(visit.site, guardian_id):
        if child.id == child_id:
            return child
    raise children.no_such_child()


def _show(visit: Visit, child_id: str, link: str | None = None) -> Response:
    return page("settings/child", child=_own(visit, visit.player, child_id), link=link)

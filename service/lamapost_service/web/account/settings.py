"""A player's own settings: who they are, their mail, their absences and their account."""

from datetime import date, datetime, time
from typing import Any
from zoneinfo import ZoneInfo

from flask import flash, request, url_for
from werkzeug import Response

from lamapost_engine.orders import Orders
from lamapost_service.accounts import addresses, directory, profiles, recovery
from lamapost_service.common import paging
from lamapost_service.errors import InvalidField
from lamapost_service.i18n.languages import N_
from lamapost_service.inputs.players import Deletion, NewAddress, Settings
from lamapost_service.privacy import deletion
from lamapost_service.privacy.export import export
from lamapost_service.web.account import entrance, zones
from lamapost_service.web.forms import Forms, filled, see, typed
from lamapost_service.web.play import standing_orders
from lamapost_service.web.rendering import download, page
from lamapost_service.web.routes import GET_AND_POST, private
from lamapost_service.web.visits import Visit, this_visit
from lamapost_service.web.wording import gettext, mail_saved

_CONFIRMATION_SENT = N_("We have mailed that address. Open the link there to confirm it.")

forms = Forms()


@private.route("/settings", methods=GET_AND_POST)
def settings() -> Response:
    visit = this_visit()
    blocked = directory.blocked(visit.site, visit.player, limit=paging.MOST)["items"]
    named = zones.choices(visit.locale, visit.timezone, visit.now)
    return forms.submit(visit) or page("settings/profile", zones=named, blocked=blocked)


@private.route("/settings/<any(mail, away, account):part>", methods=GET_AND_POST)
def settings_part(part: str) -> Response:
    return forms.submit(this_visit()) or page(f"settings/{part}")


@private.get("/settings/export", endpoint="export")
def download_export() -> Response:
    visit = this_visit()
    return download(export(visit.site, visit.player, visit.now), "lamapost-export.json")


@forms
def profile(visit: Visit) -> str:
    return _change(visit, **typed("name", "locale", "timezone"))


@forms
def mail(visit: Visit) -> str:
    _change(visit, **typed("mail"), **filled("mail_talk"))
    return mail_saved(request.form["mail"])


@forms
def main_address(visit: Visit) -> Response | str:
    email = request.form.get("email", "").strip() or None
    old = [each for each in visit.account["addresses"] if each["main"] and each["confirmed"]]
    _change(visit, email=email, **filled("current_password"))
    new = profiles.me(visit.site, visit.player, visit.now)
    if not new["email"]:
        return N_("You have no main address now, so no mail will come.")
    if not new["email_confirmed"] or new["email_bounced"]:
        if game_id := request.form.get("table"):
            # A guest stays with the others, who may be about to start a rematch.
            flash(_CONFIRMATION_SENT)
            return see(url_for("private.table", game_id=game_id))
        return _CONFIRMATION_SENT
    if old and old[0]["email"].lower() != new["email"].lower():
        replaced = N_("Mail now goes to %(address)s, and %(old)s is removed.")
        return gettext(replaced, address=new["email"], old=old[0]["email"])
    return gettext("Mail goes to %(address)s, which is already confirmed.", address=new["email"])


@forms
def add_address(visit: Visit) -> str:
    given = NewAddress().load({**typed("email"), **filled("current_password")})
    addresses.add(
        visit.site, visit.caller, given["email"], given.get("current_password"), visit.now
    )
    for each in visit.account["addresses"]:
        same = each["email"].lower() == given["email"].lower()
        if same and each["confirmed"] and not each["bounced"]:
            return N_("That address is already confirmed.")
    return _CONFIRMATION_SENT


@forms
def confirm_again(visit: Visit) -> str:
    addresses.ask_again(visit.site, visit.player, request.form.get("email", ""), visit.now)
    return _CONFIRMATION_SENT


@forms
def remove_address(visit: Visit) -> str:
    addresses.remove_extra(visit.site, visit.player, request.form.get("email", ""))
    return N_("Removed.")


@forms
def quiet_hours(visit: Visit) -> str:
    wanted = filled("start", "end") and "clear" not in request.form
    return _change(visit, quiet_hours=typed("start", "end") if wanted else None)


@forms
def holiday(visit: Visit) -> str:
    try:
        day = date.fromisoformat(request.form.get("holiday", "").strip())
    except ValueError:
        raise InvalidField("holiday", N_("Write a date like 2027-08-31.")) from None
    until = datetime.combine(day, time(), ZoneInfo(visit.timezone)).isoformat()
    return _change(visit, holiday={"until": until, **typed("games")})


@forms
def come_home(visit: Visit) -> str:
    _change(visit, holiday=None)
    return N_("Welcome back!")


@forms
def set_orders(visit: Visit) -> str:
    return _change(visit, default_orders=standing_orders.read())


@forms
def routine_orders(visit: Visit) -> str:
    before = Orders.from_json(visit.account["default_orders"] or {})
    armed = before.with_routine(standing_orders.read_for_round().orders.draw_above)
    return _change(visit, default_orders=armed.to_json())


@forms
def clear_orders(visit: Visit) -> str:
    return _change(visit, default_orders=None)


@forms
def password(visit: Visit) -> str:
    _change(visit, **typed("password"), **filled("current_password"))
    return N_(
        "Your password is changed, and your other browsers are signed out. So are your linked "
        "apps. Your own API tokens and webhooks still work: see Programs."
    )


@forms
def sign_in(visit: Visit) -> str:
    recovery.ask(visit.site, "sign_in", visit.account["name"], visit.client, visit.now)
    return N_("A link that signs you in is on its way. It lasts an hour.")


@forms
def delete(visit: Visit) -> Response | str:
    proof = Deletion().load(filled("password")).get("password")
    if not deletion.ask_deletion(visit.site, visit.caller, proof, visit.now):
        return N_("We have mailed you a link that deletes the account.")
    goodbye = entrance.leave()
    flash(N_("Your account is deleted. Thank you for playing."))
    return goodbye


def _change(visit: Visit, **given: Any) -> str:
    profiles.update(visit.site, visit.caller, Settings().load(given), visit.now)
    return N_("Saved.")

"""The settings for notifications on a phone or computer."""

from flask import jsonify, request, session
from werkzeug import Response

from lamapost_service.accounts import tokens
from lamapost_service.i18n.languages import N_
from lamapost_service.inputs.push import NewPushSubscription
from lamapost_service.notifications.push import encryption, jobs, renewal, subscriptions
from lamapost_service.web.forms import Forms, attempt, typed
from lamapost_service.web.rendering import page
from lamapost_service.web.routes import GET_AND_POST, links, private
from lamapost_service.web.visits import Visit, browser_sign_in, from_another_site, this_visit

# By a word in the User-Agent. Each browser also claims to be those after it, so the first counts.
_BROWSERS = {"Edg": "Edge", "Firefox": "Firefox", "Chrome": "Chrome", "Safari": "Safari"}
_SYSTEMS = {name: name for name in ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")}

forms = Forms()


@private.route("/settings/notifications", methods=GET_AND_POST)
def notifications() -> Response:
    visit = this_visit()
    return forms.submit(visit) or page(
        "settings/notifications",
        public_key=encryption.public_key(visit.site),
        devices=subscriptions.listing(visit.site, visit.player)["items"],
    )


@links.post("/settings/notifications/renewal")
def renew_push() -> Response:
    """For the service worker, which has no form. Another site cannot post JSON with our cookie."""
    visit, state = this_visit(), "off"
    caller = browser_sign_in(visit)
    if caller and request.is_json and not from_another_site():
        visit.site.limits.spend("requests", caller.token_id)
        with attempt(), tokens.acting_as(visit.site, caller):
            sent = request.get_json(silent=True)
            given = NewPushSubscription().load(sent) if sent else {}
            state = renewal.renew(visit.site, caller, visit.now, **given)
    # The cookie lasts as long as the sign-in, from when it is set.
    session.modified = state == "on"
    key = encryption.public_key(visit.site) if state == "stale" else None
    return jsonify(state=state, key=key)


@forms
def turn_on(visit: Visit) -> str:
    given = NewPushSubscription().load({**typed("endpoint"), "keys": typed("p256dh", "auth")})
    subscriptions.create(visit.site, visit.caller, visit.now, label=_device_label(), **given)
    return N_("Notifications are on.")


@forms
def test_device(visit: Visit) -> str:
    jobs.send_test(visit.site, visit.player, request.form.get("id", ""), visit.now)
    return N_("A test is on its way. If nothing arrives, reload this page to see why.")


@forms
def turn_off(visit: Visit) -> str:
    subscriptions.delete(visit.site, visit.player, request.form.get("id", ""))
    return N_("Notifications are off for that device.")


def _device_label() -> str | None:
    agent = request.user_agent.string
    found = (
        next((name for word, name in names.items() if word in agent), None)
        for names in (_BROWSERS, _SYSTEMS)
    )
    return ", ".join(filter(None, found)) or None

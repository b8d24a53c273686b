"""The settings for notifications on a phone or computer."""

from flask import request
from werkzeug import Response

from lamapost_service.i18n.languages import N_
from lamapost_service.inputs.push import NewPushSubscription
from lamapost_service.notifications.push import encryption, jobs, subscriptions
from lamapost_service.web.forms import Forms, typed
from lamapost_service.web.rendering import page
from lamapost_service.web.routes import GET_AND_POST, private
from lamapost_service.web.visits import Visit, this_visit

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

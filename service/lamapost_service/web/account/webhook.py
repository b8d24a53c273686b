"""One webhook's page: changing it, and what was sent to it."""

from collections.abc import Mapping

from flask import request
from werkzeug import Response

from lamapost_service.games.model.events import TYPES
from lamapost_service.i18n.languages import N_
from lamapost_service.inputs.webhooks import WebhookChanges
from lamapost_service.notifications.webhooks import deliveries, subscriptions
from lamapost_service.web.forms import Forms, typed
from lamapost_service.web.rendering import page
from lamapost_service.web.routes import GET_AND_POST, private
from lamapost_service.web.visits import Visit, this_visit

forms = Forms()


@private.route("/settings/programs/webhooks/<id>", methods=GET_AND_POST)
def webhook(id: str) -> Response:
    visit = this_visit()
    return forms.submit(visit, id) or page(
        "settings/webhook",
        hook=subscriptions.get(visit.site, visit.caller, id),
        deliveries=deliveries.listing(visit.site, visit.caller, id, request.args.get("after")),
        event_types=TYPES,
    )


@forms
def edit_webhook(visit: Visit, id: str) -> str:
    changes = WebhookChanges().load(typed_webhook())
    subscriptions.edit(visit.site, visit.caller, id, changes, visit.now)
    return N_("The webhook is saved. Its secret is the same as before.")


@forms
def resend_delivery(visit: Visit, id: str) -> str:
    deliveries.send_again(visit.site, visit.caller, id, request.form.get("delivery", ""), visit.now)
    return N_("It will be sent again. Reload this page to see how it went.")


def typed_webhook() -> Mapping[str, object]:
    ticked = [each for each in TYPES if f"event-{each}" in request.form]
    return {**typed("url", "format"), "events": ticked or None}

"""Webhooks and their deliveries."""

from lamapost_service.api import queries
from lamapost_service.api.operations import Call, Operation
from lamapost_service.common.paging import Page
from lamapost_service.inputs.webhooks import NewWebhook, WebhookChanges
from lamapost_service.notifications.webhooks import deliveries, subscriptions

_SCOPES = ("play", "account")


@Operation(
    "POST",
    "/webhooks",
    {201: subscriptions.MadeWebhook},
    _SCOPES,
    NewWebhook(),
    example={"url": "https://example.org/hook", "events": ["your_turn"]},
)
def create_webhook(call: Call) -> subscriptions.MadeWebhook:
    """Have your events sent to a URL.

    Keep the `secret`, which signs each delivery and is not shown again. You can have 10 webhooks.
    One that is made by a linked app, or without the scope `account`, ends with its token.
    """
    return subscriptions.create(call.site, call.caller, call.now, **call.body)


@Operation("GET", "/webhooks", {200: Page[subscriptions.Webhook]}, _SCOPES, query=queries.Paged())
def list_webhooks(call: Call) -> Page[subscriptions.Webhook]:
    """List your webhooks.

    Newest first. Without the scope `account`, a token finds only those that it made.
    """
    return subscriptions.listing(call.site, call.caller, **call.query)


@Operation("GET", "/webhooks/{id}", {200: subscriptions.Webhook}, _SCOPES)
def get_webhook(call: Call, id: str) -> subscriptions.Webhook:
    """Read a webhook.

    One that fails for three days, answers 404 for an hour, or answers 410, is no longer `active`.
    """
    return subscriptions.get(call.site, call.caller, id)


@Operation(
    "PATCH",
    "/webhooks/{id}",
    {200: subscriptions.Webhook},
    _SCOPES,
    WebhookChanges(),
    example={"active": True},
)
def switch_webhook(call: Call, id: str) -> subscriptions.Webhook:
    """Change a webhook, or switch it on or off.

    Send only what changes. The secret stays, and what is pending goes to the new `url`. A linked
    app can change the `url` only of its token's own webhooks.
    Events are not kept for it while it is off. Catch up with `GET /events`.
    """
    return subscriptions.edit(call.site, call.caller, id, call.body, call.now)


@Operation("DELETE", "/webhooks/{id}", {204: None}, _SCOPES)
def delete_webhook(call: Call, id: str) -> None:
    """Delete a webhook.

    Its deliveries go with it, pending ones included.
    """
    subscriptions.delete(call.site, call.caller, id)


@Operation("POST", "/webhooks/{id}/test", {202: deliveries.Delivery}, _SCOPES)
def send_test_event(call: Call, id: str) -> deliveries.Delivery:
    """Send a webhook an event of the type `test`.

    The list of deliveries shows how it went. A webhook that is off gets one try.
    """
    return deliveries.send_test(call.site, call.caller, id, call.now)


@Operation(
    "GET",
    "/webhooks/{id}/deliveries",
    {200: Page[deliveries.Delivery]},
    _SCOPES,
    query=queries.Paged(),
)
def list_deliveries(call: Call, id: str) -> Page[deliveries.Delivery]:
    """List a webhook's recent deliveries.

    Newest first, each with the outcome of its last try.
    """
    return deliveries.listing(call.site, call.caller, id, **call.query)


@Operation(
    "POST", "/webhooks/{id}/deliveries/{delivery}/resend", {202: deliveries.Delivery}, _SCOPES
)
def resend_delivery(call: Call, id: str, delivery: str) -> deliveries.Delivery:
    """Send a delivery again.

    It keeps its `webhook-id`, and its retries start over.
    """
    return deliveries.send_again(call.site, call.caller, id, delivery, call.now)

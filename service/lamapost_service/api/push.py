"""Notifications on a player's devices."""

from typing import TypedDict

from lamapost_service.api import queries
from lamapost_service.api.answers.prose import EXAMPLES
from lamapost_service.api.operations import Call, Operation
from lamapost_service.common.paging import Page
from lamapost_service.inputs.push import NewPushSubscription
from lamapost_service.notifications.push import encryption, jobs, subscriptions

_PLAY = ("play",)


class PushKey(TypedDict):
    """The site's VAPID key."""

    public_key: str


class MadePushSubscription(TypedDict):
    """A new push subscription."""

    id: str


@Operation("GET", "/push-key", {200: PushKey}, _PLAY)
def get_push_key(call: Call) -> PushKey:
    """Read the site's VAPID key.

    A browser takes it as `applicationServerKey` when it subscribes.
    """
    return {"public_key": encryption.public_key(call.site)}


@Operation(
    "POST",
    "/push-subscriptions",
    {201: MadePushSubscription},
    _PLAY,
    NewPushSubscription(),
    example={
        "endpoint": EXAMPLES["endpoint"],
        "keys": {"p256dh": EXAMPLES["public_key"], "auth": "bGFtYXBvc3QgZXhhbXBsZQ"},
    },
)
def create_push_subscription(call: Call) -> MadePushSubscription:
    """Have notifications pushed to a browser.

    The subscription ends with the calling token. Posting an endpoint again renews its keys and
    keeps its `id`. You can have 10 subscriptions.
    """
    return {"id": subscriptions.create(call.site, call.caller, call.now, **call.body)}


@Operation(
    "GET",
    "/push-subscriptions",
    {200: Page[subscriptions.Subscription]},
    _PLAY,
    query=queries.Paged(),
)
def list_push_subscriptions(call: Call) -> Page[subscriptions.Subscription]:
    """List your push subscriptions.

    Newest first, each with the outcome of its last try.
    """
    return subscriptions.listing(call.site, call.player, **call.query)


@Operation("DELETE", "/push-subscriptions/{id}", {204: None}, _PLAY)
def delete_push_subscription(call: Call, id: str) -> None:
    """End a push subscription.

    What has not been sent to it yet is dropped.
    """
    subscriptions.delete(call.site, call.player, id)


@Operation("POST", "/push-subscriptions/{id}/test", {202: None}, _PLAY)
def send_test_push(call: Call, id: str) -> None:
    """Send a test notification to one device.

    It is tried once, even in quiet hours. The list of subscriptions shows how it went.
    """
    jobs.send_test(call.site, call.player, id, call.now)

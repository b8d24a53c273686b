"""Making and changing a webhook."""

from marshmallow import Schema

from lamapost_service.games.model.events import TYPES
from lamapost_service.i18n.languages import N_
from lamapost_service.inputs.fields import Flag, Line, Many, choice, described
from lamapost_service.notifications.webhooks.subscriptions import CHAT_EVENTS, FORMATS


def _url(required: bool) -> Line:
    return Line(
        1,
        2000,
        N_("A URL has 1 to 2000 characters."),
        required=required,
        **described("HTTPS and public, unless the site allows a private network."),
    )


class NewWebhook(Schema):
    url = _url(required=True)
    format = choice(FORMATS, "The event as `json`, the default, or a message for people to read.")
    events = Many(
        choice(TYPES, "A type of event."),
        1,
        100,
        N_("Choose 1 to 100 types of event."),
        allow_none=True,
        **described(f"By default all for `json`, and otherwise {', '.join(CHAT_EVENTS)}."),
    )


class WebhookChanges(NewWebhook):
    url = _url(required=False)
    active = Flag()

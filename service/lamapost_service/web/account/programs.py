"""The settings that connect programs: linked apps, API tokens and webhooks."""

from functools import partial

from flask import request
from werkzeug import Response

from lamapost_service.accounts import profiles, tokens
from lamapost_service.accounts.oauth import apps
from lamapost_service.common import paging
from lamapost_service.common.times import DAY, rfc3339
from lamapost_service.games.model.events import TYPES
from lamapost_service.i18n.languages import N_
from lamapost_service.inputs.players import NewToken, Settings
from lamapost_service.inputs.webhooks import NewWebhook
from lamapost_service.notifications.webhooks import deliveries, subscriptions
from lamapost_service.web.account.webhook import typed_webhook
from lamapost_service.web.forms import Forms, filled, switched_on, whole
from lamapost_service.web.rendering import page
from lamapost_service.web.routes import GET_AND_POST, private
from lamapost_service.web.visits import Visit, this_visit
from lamapost_service.web.wording import duration, gettext

_LATEST_DELIVERIES = 5
_LIFETIMES = (30 * DAY, 365 * DAY)

forms = Forms()


@private.route("/settings/programs", methods=GET_AND_POST)
def programs() -> Response:
    visit = this_visit()
    return forms.submit(visit) or _show(visit)


@forms
def make_token(visit: Visit) -> Response:
    given = {**filled("label"), "scopes": request.form.get("scopes", "").split()}
    if (lifetime := whole("lifetime")) in _LIFETIMES:
        given["expires_at"] = rfc3339(visit.now + int(lifetime))
    made = tokens.issue(visit.site, visit.player, visit.now, **NewToken().load(given))
    return _show(visit, made["token"])


@forms
def revoke_token(visit: Visit) -> str:
    tokens.revoke(visit.site, visit.player, _chosen())
    return N_("Removed.")


@forms
def unlink_app(visit: Visit) -> str:
    apps.unlink(visit.site, visit.player, _chosen())
    return N_("The app is unlinked, and its webhooks are gone.")


@forms
def make_webhook(visit: Visit) -> Response:
    given = NewWebhook().load(typed_webhook())
    return _show(
        visit, subscriptions.create(visit.site, visit.caller, visit.now, **given)["secret"]
    )


@forms
def test_webhook(visit: Visit) -> str:
    deliveries.send_test(visit.site, visit.caller, _chosen(), visit.now)
    return N_("A test is on its way. Reload this page to see how it went.")


@forms
def switch_webhook(visit: Visit) -> str:
    subscriptions.edit(visit.site, visit.caller, _chosen(), {"active": switched_on()}, visit.now)
    return N_("Saved.")


@forms
def delete_webhook(visit: Visit) -> str:
    subscriptions.delete(visit.site, visit.caller, _chosen())
    return N_("Removed.")


@forms
def mark_program(visit: Visit) -> str:
    given = Settings().load({"program": "program" in request.form})
    profiles.update(visit.site, visit.caller, given, visit.now)
    return N_("Saved.")


def _chosen() -> str:
    return request.form.get("id", "")


def _show(visit: Visit, secret: str | None = None) -> Response:
    """A new secret is in this one answer, and never in a cookie or an address."""
    owner = visit.site, visit.caller
    hooks = [
        (hook, deliveries.listing(*owner, hook["id"], limit=_LATEST_DELIVERIES)["items"])
        for hook in subscriptions.listing(*owner)["items"]
    ]
    listed = tokens.listing(visit.site, visit.player, limit=paging.MOST)["items"]
    lifetimes = {0: gettext("Until I remove it")} | {each: duration(each) for each in _LIFETIMES}
    return page(
        "settings/programs",
        secret=secret,
        apps=paging.everything(partial(apps.listing, visit.site, visit.player, visit.now)),
        event_types=TYPES,
        tokens=listed,
        lifetimes=lifetimes,
        webhooks=hooks,
    )

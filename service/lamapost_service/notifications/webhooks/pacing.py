"""How a webhook as a whole holds back from a receiver that fails, and when it gives up."""

import re
from typing import TypedDict

from werkzeug.http import parse_date

from lamapost_service.common.times import DAY, HOUR
from lamapost_service.store.models import WebhookRow

PATIENCE_SECONDS = 3 * DAY
# A server that is being deployed can answer 404 for a while. A deleted Discord webhook always does.
MISSING_SECONDS = HOUR
# The pause after each failure in a row. It stays short, since a receiver may refuse only one event.
_BACKOFF = (2, 2, 4, 8, 16, 30, 60, 120, 300, 600)
_LONGEST_RETRY_AFTER = DAY
_NOT_FOUND, _GONE = 404, 410


class Health(TypedDict):
    """Columns of a webhook."""

    failures: int
    failing_since: float | None
    missing_since: float | None
    backoff_until: float | None


HEALTHY: Health = {
    "failures": 0,
    "failing_since": None,
    "missing_since": None,
    "backoff_until": None,
}


def after_failure(hook: WebhookRow, status: int | None, now: float) -> Health:
    return {
        "failures": hook.failures + 1,
        "failing_since": hook.failing_since or now,
        "missing_since": (hook.missing_since or now) if status == _NOT_FOUND else None,
        "backoff_until": now + _BACKOFF[min(hook.failures, len(_BACKOFF) - 1)],
    }


def is_hopeless(health: Health, status: int | None, now: float) -> bool:
    return (
        status == _GONE
        or now - (health["missing_since"] or now) >= MISSING_SECONDS
        or now - (health["failing_since"] or now) >= PATIENCE_SECONDS
    )


def retry_after(header: str | None, now: float) -> float | None:
    """The moment that a Retry-After header names, in seconds or as a date."""
    text = (header or "").strip()
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", text):
        moment = now + float(text)
    elif date := parse_date(text):
        moment = date.timestamp()
    else:
        return None
    return min(moment, now + _LONGEST_RETRY_AFTER)


def held_until(hook: WebhookRow) -> float:
    """Nothing is sent to it before this."""
    return max(hook.backoff_until or 0, hook.retry_after or 0)

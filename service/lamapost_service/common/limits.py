"""How often things may happen. Counted in Redis where there is one, else in this process."""

import hashlib
import logging
import math
import threading
import time
from typing import NamedTuple

from limits import RateLimitItem, parse
from limits.errors import StorageError
from limits.storage import MemoryStorage, RedisStorage, Storage

from lamapost_service.config.settings import Settings
from lamapost_service.errors import ServiceError
from lamapost_service.i18n.durations import at_least
from lamapost_service.i18n.languages import N_

log = logging.getLogger(__name__)

RATES: dict[str, RateLimitItem] = {
    "requests": parse("1200/minute"),
    "sign_ups": parse("20/hour"),
    # Everyone in a room shares one network address, and a club fills ten tables.
    "guests": parse("60/hour"),
    "sign_ins_from_client": parse("30/minute"),
    "sign_ins_to_account": parse("20/5 minutes"),
    "games": parse("30/hour"),
    "invitations": parse("60/day"),
    "reminders": parse("1/hour"),
    # With the invitation itself, this is as much as one mailbox takes from a stranger.
    "reminders_a_day": parse("4/day"),
    "league_invitations": parse("1000/day"),
    "announcements": parse("5/day"),
    "account_mail": parse("10/hour"),
    "answers": parse("10/hour"),
    "reports": parse("10/hour"),
    "reports_a_day": parse("20/day"),
    # From everyone who is not signed in, together.
    "reports_from_strangers": parse("100/day"),
    # Any more only wait in the inbox.
    "report_mails": parse("30/day"),
    "messages": parse("20/minute"),
    "webhook_tests": parse("20/hour"),
    "push_tests": parse("20/hour"),
    "client_registrations": parse("20/hour"),
    "device_codes": parse("300/hour"),
    "device_code_entries": parse("20/10 minutes"),
    "device_code_entries_from_client": parse("100/10 minutes"),
}
_REDIS_REST_SECONDS = 5
_CLOCK_SLACK_SECONDS = 60


class Allowance(NamedTuple):
    limit: int
    left: int
    reset_seconds: int


class Limits:
    def __init__(self, settings: Settings) -> None:
        self._on = settings.rate_limits
        self._local = MemoryStorage()
        self._shared = settings.broker_url and RedisStorage(
            settings.broker_url,
            wrap_exceptions=True,
            socket_connect_timeout=0.2,
            socket_timeout=0.2,
        )
        self._shared_back_at = 0.0
        self._noting = threading.Lock()
        # Whether the last count was made in this process, though there is a Redis.
        self.fallen_back = False

    def spend(self, rate: str, who: str, cost: int = 1) -> Allowance | None:
        """Count a use, or refuse it. Returns what is left, unless limits are off."""
        if not self._on or not cost:
            return None
        item = RATES[rate]
        key = item.key_for(rate, hashlib.sha256(who.encode()).hexdigest())
        used, ends = self._count(key, item.get_expiry(), cost)
        seconds = max(1, math.ceil(ends - time.time()))
        if used > item.amount:
            message = N_("That was too often. Try again in %(time)s.")
            facts = {"retry_after": seconds, "limit": item.amount, **at_least(seconds)}
            raise ServiceError("rate_limited", message, **facts)
        return Allowance(item.amount, item.amount - used, seconds)

    def allows(self, rate: str, who: str) -> bool:
        try:
            self.spend(rate, who)
        except ServiceError:
            return False
        return True

    def _count(self, key: str, window: int, cost: int) -> tuple[int, float]:
        def count_in(storage: Storage) -> tuple[int, float]:
            used, ends = storage.incr(key, window, amount=cost), storage.get_expiry(key)
            if ends <= time.time() + window + _CLOCK_SLACK_SECONDS:
                return used, ends
            # The system's clock has stepped back, and this window would last that much longer.
            storage.clear(key)
            return storage.incr(key, window, amount=cost), storage.get_expiry(key)

        if self._shared and time.monotonic() >= self._shared_back_at:
            try:
                counted = count_in(self._shared)
            except StorageError as fault:
                self._shared_back_at = time.monotonic() + _REDIS_REST_SECONDS
                self._note(fault.storage_error)
            else:
                self._note(None)
                return counted
        return count_in(self._local)

    def _note(self, fault: Exception | None) -> None:
        """Says each change once."""
        with self._noting:
            before, self.fallen_back = self.fallen_back, fault is not None
            if self.fallen_back and not before:
                log.warning("rate limits fall back to this process, since Redis failed: %s", fault)
            elif before and not self.fallen_back:
                log.info("rate limits are counted in Redis again")

"""Python imports this as a test's process starts, so that a server deals as on every other run.

It imports nothing of lamapost, because some tests look at what a command imports.
"""

import os
import random
import secrets
import sys

_DEALERS = tuple(
    f"lamapost_service.{name}" for name in ("lobby.new_games", "lobby.daily", "web.forms")
)
_random = random.Random(os.environ["SEED_OF_DEALS"])


def _seeded_for_dealers(real):
    def token(size=None):
        is_dealer = sys._getframe(1).f_globals["__name__"] in _DEALERS
        return _random.randbytes(size).hex() if is_dealer else real(size)

    return token


secrets.token_hex = _seeded_for_dealers(secrets.token_hex)
secrets.token_urlsafe = _seeded_for_dealers(secrets.token_urlsafe)

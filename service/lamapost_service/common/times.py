"""Times are seconds since the epoch inside lamapost, and RFC 3339 outside it."""

import time
from functools import lru_cache
from typing import overload

HOUR = 3600
DAY = 24 * HOUR


@overload
def rfc3339(moment: float) -> str: ...
@overload
def rfc3339(moment: None) -> None: ...
def rfc3339(moment: float | None) -> str | None:
    return None if moment is None else _written(moment)


@lru_cache(maxsize=256)
def _written(moment: float) -> str:
    """The events of one change, and the rounds of one match, share their moments."""
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(moment))

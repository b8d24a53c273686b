"""Times are seconds since the epoch inside lamapost, and RFC 3339 outside it."""

import time
from typing import overload

HOUR = 3600
DAY = 24 * HOUR


@overload
def rfc3339(moment: float) -> str: ...
@overload
def rfc3339(moment: None) -> None: ...
def rfc3339(moment: float | None) -> str | None:
    return None if moment is None else time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(moment))

"""Lengths of time in words."""

from collections.abc import Mapping
from functools import lru_cache
from math import ceil, isclose
from typing import Any

from babel import units

from lamapost_service.i18n.languages import space

_MINUTE, _HOUR = 60, 3600
# Each unit's seconds, and from how many of it a fraction is dropped.
_UNITS = {"day": (24 * _HOUR, 5), "hour": (_HOUR, 2), "minute": (_MINUTE, 2), "second": (1, 0)}


def duration(locale: str, seconds: float) -> str:
    """In the largest unit that misleads nobody: nearly 3 days is 3 days, but 2.5 is 60 hours."""
    for unit, (size, enough) in _UNITS.items():
        count = seconds / size
        is_close = isclose(count, round(count) or 1, rel_tol=0.05)
        if is_close or count >= enough:
            return _counted(locale, round(count) if is_close else int(count), unit)
    raise ValueError("a duration cannot be negative")


@lru_cache(maxsize=1024)
def _counted(locale: str, count: int, unit: str) -> str:
    return units.format_unit(count, f"duration-{unit}", locale=locale).replace(" ", space(locale))


def at_least(seconds: float) -> dict[str, Any]:
    """A refusal's facts for its `%(time)s`, rounded up so that obeying them is enough."""
    step = _HOUR if seconds > 2 * _HOUR else _MINUTE if seconds > _MINUTE else 1
    whole = ceil(seconds / step) * step
    return {"time": duration("en", whole), "seconds": whole}


def in_language(locale: str, facts: Mapping[str, Any]) -> dict[str, Any]:
    """A refusal's facts, with the time of `at_least` in the reader's words."""
    return (
        {**facts, "time": duration(locale, facts["seconds"])} if "seconds" in facts else {**facts}
    )

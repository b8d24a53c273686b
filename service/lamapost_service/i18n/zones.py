"""Time zones as people type and read them. What is stored is always an IANA name.

IANA's names for fixed offsets have the sign reversed: `Etc/GMT-9` is nine hours ahead.
"""

import re
import unicodedata
from datetime import datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel import dates

LONGEST = 100
_HOUR = timedelta(hours=1)
# IANA has fixed offsets for whole hours only.
_BY_MINUTES_AHEAD = {
    -570: "Pacific/Marquesas",
    210: "Asia/Tehran",
    270: "Asia/Kabul",
    330: "Asia/Kolkata",
    345: "Asia/Kathmandu",
    390: "Asia/Yangon",
    525: "Australia/Eucla",
    570: "Australia/Darwin",
    # Every place with one of these offsets has it for part of the year.
    -210: "America/St_Johns",
    -150: "America/St_Johns",
    630: "Australia/Adelaide",
    765: "Pacific/Chatham",
    825: "Pacific/Chatham",
}
_SIGNS = str.maketrans("−‐‒–—―ー±", "-------+")
_OFFSET = re.compile(
    r"\(?(?:gmt|utc?)?(?P<sign>[+-])(?P<hours>[0-9]{1,2}?)"
    r"(?:[:.h]?(?P<minutes>00|30|45)|[.,](?P<fraction>0|50?|75)|h)?\)?"
)
_FIXED = re.compile(r"Etc/GMT([+-][0-9]+)")


@cache
def zones() -> dict[str, str]:
    """Every IANA name, by its lower case."""
    return {zone.lower(): zone for zone in available_timezones() - {"localtime", "Factory"}}


def zone_at_offset(offset: timedelta) -> str | None:
    """The zone for clocks that are so far ahead of UTC, or None if no place has such clocks."""
    hours, rest = divmod(offset, _HOUR)
    if rest:
        minutes, seconds = divmod(offset, timedelta(minutes=1))
        return None if seconds else _BY_MINUTES_AHEAD.get(minutes)
    return zones().get(f"etc/gmt{-hours:+d}") if hours else "UTC"


def of_sender(offset: timedelta | None, likeliest: str, now: float) -> str:
    """The zone of someone whose mail is dated at this offset from UTC.

    The likeliest zone is kept if it agrees, since it also knows of daylight saving. An offset of
    zero says nothing: many providers always write it.
    """
    if not offset or datetime.fromtimestamp(now, ZoneInfo(likeliest)).utcoffset() == offset:
        return likeliest
    return zone_at_offset(offset) or likeliest


def read_zone(typed: str) -> str | None:
    """The zone for an IANA name, or for an offset such as `GMT+9`, `UTC -03:00` or `+0530`."""
    if len(typed) > LONGEST:
        return None
    folded = unicodedata.normalize("NFKC", typed).lower().translate(_SIGNS).strip()
    if not (found := _OFFSET.fullmatch("".join(folded.split()))):
        return zones().get(folded)
    hours = float(f"{found['hours']}.{found['fraction'] or 0}")
    offset = timedelta(hours=hours, minutes=int(found["minutes"] or 0))
    return zone_at_offset(-offset if found["sign"] == "-" else offset)


def zone_label(zone: str) -> str:
    """What to call a stored zone where people read it. `read_zone` takes that back."""
    if not (fixed := _FIXED.fullmatch(zone)):
        return zone
    return f"UTC{-int(fixed[1]):+d}" if int(fixed[1]) else "UTC"


def short_name(local: datetime, locale: str) -> str:
    """The language's own abbreviation of this time's zone, or else IANA's, or else its offset."""
    usual = local.tzname() or ""
    if not usual.isalpha():
        # Babel's names are out of date for some of these, such as Casablanca.
        hours, minutes = f"{local:%z}"[:3], f"{local:%z}"[3:5]
        return f"UTC{int(hours):+d}" + (f":{minutes}" if int(minutes) else "")
    own = dates.get_timezone_name(local, "short", locale=locale)
    return own if own.isalpha() else usual

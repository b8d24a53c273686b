"""The time zones to choose from: each country's own, by country and city."""

import unicodedata
from datetime import datetime
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from babel import Locale, dates

from lamapost_service.i18n.zones import zone_label


def choices(locale: str, present: str, now: float) -> dict[str, str]:
    """The `present` zone may be an old name or a bare offset, and stays on offer."""
    named = _named(locale)
    own = {} if present in named else {present: zone_label(present).replace("_", " ")}
    return {zone: f"{name} ({_time_in(zone, now)})" for zone, name in (own | named).items()}


def _time_in(zone: str, now: float) -> str:
    return f"{datetime.fromtimestamp(now, ZoneInfo(zone)):%H:%M}"


@cache
def _named(locale: str) -> dict[str, str]:
    countries = Locale.parse(locale).territories
    table = files("tzdata").joinpath("zoneinfo", "zone.tab").read_text("utf-8")
    rows = [line.split("\t") for line in table.splitlines() if not line.startswith("#")]
    names = {}
    for country, _, zone, *_ in rows:
        city = dates.get_timezone_location(zone, locale, return_city=True)
        names[zone] = f"{countries.get(country, country)} · {city}"
    in_order = sorted(names, key=lambda zone: unicodedata.normalize("NFKD", names[zone]).casefold())
    return {"UTC": "UTC"} | {zone: names[zone] for zone in in_order}

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from lamapost_service.i18n.zones import read_zone, short_name, zone_at_offset, zone_label, zones

SEASONS = [datetime(2027, month, 15, tzinfo=UTC) for month in (1, 7)]


def offsets(zone):
    return {moment.astimezone(ZoneInfo(zone)).utcoffset() for moment in SEASONS}


def test_every_offset_in_use_has_a_zone_that_keeps_it_all_year_if_any_does():
    in_use = [offsets(zone) for zone in zones().values()]
    for offset in set().union(*in_use):
        found = offsets(zone_at_offset(offset))
        assert found == {offset} if {offset} in in_use else offset in found


@pytest.mark.parametrize("hours", [15, -13, 1.5, 5.501, 99])
def test_an_offset_that_no_place_has_gives_no_zone(hours):
    assert zone_at_offset(timedelta(hours=hours)) is None


@pytest.mark.parametrize(
    ("hours", "spellings"),
    [
        (9, "GMT+9|gmt+9|UTC+9|UTC +09:00|+0900|+900|+9|ＧＭＴ＋９|(UTC+09:00)|GMT + 9|UTC+9h"),
        (-5, "GMT-5|UTC-05|-05:00|ＵＴＣ－５|ＵＴＣー５|Etc/GMT+5|etc/gmt+5"),
        (-3, "UTC−3|GMT–3"),
        (10, "UTC+10|+1000|GMT+10.00"),
        (5.5, "UTC+5:30|GMT+0530|+530|UTC+5.5|UTC+5,5|GMT+5.30|UTC+5h30"),
        (5.75, "UTC+5:45|UTC+5.75"),
        (-9.5, "UTC-9:30"),
        (0, "GMT+0|GMT-0|UTC±0|+0000|+00|UTC|gmt"),
    ],
)
def test_an_offset_is_read_as_people_mean_it(hours, spellings):
    for typed in spellings.split("|"):
        assert offsets(read_zone(typed)) == {timedelta(hours=hours)}, typed


@pytest.mark.parametrize("typed", ["9", "GMT9", "GMT+", "UTC+15", "UTC+30", "+9:15", "JST+9", ""])
def test_what_is_no_zone_is_not_guessed(typed):
    assert read_zone(typed) is None


def test_a_fixed_offset_is_shown_the_right_way_round():
    shown = [zone_label(zone) for zone in ("Etc/GMT-9", "Etc/GMT+5", "Etc/GMT+0", "Asia/Tokyo")]
    assert shown == ["UTC+9", "UTC-5", "UTC", "Asia/Tokyo"]
    for zone in zones().values():
        assert offsets(read_zone(zone_label(zone))) == offsets(zone)


@pytest.mark.parametrize(
    ("zone", "locale", "names"),
    [
        ("Europe/Berlin", "de", ["MEZ", "MESZ"]),
        ("Europe/Berlin", "en", ["CET", "CEST"]),
        ("Asia/Tokyo", "de", ["JST"] * 2),
        ("UTC", "ja", ["UTC"] * 2),
        ("Etc/GMT+3", "es", ["UTC-3"] * 2),
        ("Asia/Kathmandu", "ca", ["UTC+5:45"] * 2),
    ],
)
def test_a_zone_goes_by_the_languages_own_abbreviation_if_it_has_one(zone, locale, names):
    assert [short_name(each.astimezone(ZoneInfo(zone)), locale) for each in SEASONS] == names

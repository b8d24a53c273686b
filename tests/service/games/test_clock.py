from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lamapost_service.games.clocks.clock import Clock, QuietHours

HOUR, DAY = 3600, 86400
# Half-hour changes, changes at midnight, and none at all.
ZONES = [
    "Europe/Madrid",
    "America/Santiago",
    "Australia/Lord_Howe",
    "Asia/Tokyo",
    "Pacific/Chatham",
]
CHANGES = [(3, 28), (4, 4), (9, 5), (9, 26), (10, 3), (10, 31)]


def at(*parts, zone="Europe/Madrid"):
    return datetime(*parts, tzinfo=ZoneInfo(zone)).timestamp()


def hh_mm(minutes):
    return f"{minutes // 60 % 24:02}:{minutes % 60:02}"


@st.composite
def clocks(draw):
    change = datetime(2027, *draw(st.sampled_from(CHANGES)), tzinfo=UTC).timestamp()
    started = change + 60 * draw(st.integers(-3000, 1500))
    begins, minutes = draw(st.integers(0, 1439)), draw(st.integers(1, 600))
    spans = st.tuples(st.integers(-DAY, 3 * DAY), st.integers(0, 2 * DAY))
    stops = [(started + a, started + a + b) for a, b in draw(st.lists(spans, max_size=3))]
    quiet = hh_mm(begins), hh_mm(begins + minutes), draw(st.sampled_from(ZONES))
    return Clock(started, quiet, stops.pop() if stops else None, stops)


@settings(max_examples=300)
@given(clocks(), st.integers(1, 14 * DAY))
def test_a_deadline_is_the_first_moment_at_which_the_time_is_used_up(clock, allowed):
    deadline = clock.reaches(allowed)
    assert deadline >= clock.started + allowed
    assert (clock.used(deadline - 1), clock.used(deadline)) == (allowed - 1, allowed)


@settings(max_examples=500)
@given(clocks(), st.integers(0, 5 * DAY))
def test_the_clock_runs_exactly_when_nothing_stops_it(clock, offset):
    moment = clock.started + offset
    start, end, zone = clock.quiet
    local = datetime.fromtimestamp(moment, ZoneInfo(zone))
    around = {datetime.fromtimestamp(moment + h * HOUR, local.tzinfo).utcoffset() for h in (-1, 1)}
    time = f"{local:%H:%M}"
    quiet = start <= time < end if start < end else not end <= time < start
    stopped = any(a <= moment < b for a, b in [*clock.stops, clock.holiday or (0, 0)])
    ran = clock.used(moment + 1) - clock.used(moment)
    # Within an hour of a change of the clocks, a wall time is missing or comes twice.
    assert ran == int(not quiet and not stopped) if len(around) == 1 else ran in (0, 1)


@pytest.mark.parametrize(("month", "day", "quiet"), [(1, 9, 8), (3, 27, 7), (10, 30, 9)])
def test_a_night_is_as_long_as_the_wall_clock_makes_it(month, day, quiet):
    clock = Clock(at(2027, month, day, 22), ("23:00", "07:00", "Europe/Madrid"))
    assert clock.reaches(2 * HOUR) == at(2027, month, day + 1, 8)
    assert clock.reaches(2 * HOUR) - clock.started == (2 + quiet) * HOUR


def test_stops_that_overlap_count_once():
    assert Clock(0, holiday=(10, 30), stops=[(20, 40), (25, 35)]).reaches(15) == 45


@pytest.mark.parametrize(("hour", "over"), [(22, (9, 22)), (23, (10, 7)), (3, (9, 7)), (7, (9, 7))])
def test_quiet_hours_say_when_they_are_over(hour, over):
    quiet = QuietHours("23:00", "07:00", "Europe/Madrid")
    assert quiet.over_at(at(2027, 1, 9, hour)) == at(2027, 1, *over)

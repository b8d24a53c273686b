import random
from itertools import pairwise

import pytest

from lamapost_service.games.clocks import quiet_changes
from lamapost_service.games.clocks.clock import Clock, QuietHours
from tests.service.rigging import DAY, HOUR, seconds, table_of_two

# In January, when none of these zones changes its clocks.
JANUARY = 1_799_000_000
ZONES = ["UTC", "Asia/Tokyo", "Asia/Kathmandu", "America/Los_Angeles", "Pacific/Kiritimati"]


def hh_mm(moment):
    return f"{int(moment // HOUR % 24):02}:{int(moment // 60 % 60):02}"


def hours(start, length):
    return {"start": hh_mm(start), "end": hh_mm(start + length)}


@pytest.mark.parametrize("seed", range(40))
def test_no_changes_rewrite_the_past_or_stop_the_clock_over_ten_hours_in_24(seed):
    chance, now = random.Random(seed), JANUARY
    clock, history = Clock(now), []
    for _ in range(25):
        start = chance.choice([now, now, chance.randrange(DAY)])
        length = chance.choice([10 * HOUR, chance.randrange(60, 10 * HOUR)])
        zone = chance.choice(["UTC", chance.choice(ZONES)])
        quiet = (*hours(start, length).values(), zone) if chance.random() < 0.85 else None
        history.append((now, clock.used(now)))
        quiet_changes.follow(clock, quiet, now)
        now += chance.choice([60, 9 * HOUR, chance.randrange(30 * HOUR)])
    assert [(moment, clock.used(moment)) for moment, _ in history] == history
    for moment in range(JANUARY, now + 2 * DAY, HOUR):
        assert clock.used(moment + DAY) - clock.used(moment) >= 14 * HOUR


@pytest.mark.parametrize("seed", range(20))
def test_hours_that_are_saved_for_the_first_time_count_in_full_from_then(seed):
    chance = random.Random(seed)
    quiet = (*hours(chance.randrange(DAY), 10 * HOUR).values(), chance.choice(ZONES))
    clock, saved = Clock(JANUARY), JANUARY + chance.randrange(2 * DAY) // 60 * 60 + 40
    quiet_changes.follow(clock, quiet, saved)
    assert clock.used(saved) == saved - JANUARY
    for start, end in pairwise(range(saved, saved + 3 * DAY, 1200)):
        if QuietHours(*quiet).over_at(start) >= end:
            assert clock.used(end) == clock.used(start)


@pytest.fixture
def game(world, anna, hide):
    return table_of_two(world, anna, hide, turn_seconds=10 * HOUR, bank_seconds=0)


def save(world, player, **settings):
    player.patch("/me", settings)
    world.wait(0)


def test_the_deadline_its_event_and_the_reminder_follow_hours_saved_in_a_turn(world, anna, game):
    began = world.now
    world.wait(3 * HOUR)
    save(world, anna, quiet_hours=hours(began, 9 * HOUR))
    deadline = anna.view(game)["deadline"]
    assert seconds(deadline) == began + 16 * HOUR
    assert [each["deadline"] for each in anna.events(game, "deadline_changed")] == [deadline]
    world.wait(11 * HOUR - 1)
    assert not world.mails("reminder", anna)
    world.wait(1)
    assert (
        world.mails("reminder", anna) and anna.events(game, "reminder")[0]["deadline"] == deadline
    )


@pytest.mark.parametrize("change", [{"quiet_hours": None}, {"timezone": "Etc/GMT-9"}])
def test_the_clock_runs_again_when_the_quiet_hours_go_away(world, anna, game, change):
    save(world, anna, quiet_hours=hours(world.now, 8 * HOUR))
    world.wait(2 * HOUR)
    save(world, anna, **change)
    assert seconds(anna.view(game)["deadline"]) == world.now + 10 * HOUR


def test_moving_quiet_hours_along_gains_no_more_than_ten_hours(world, anna, game):
    for _ in range(4):
        assert anna.view(game)["turn"] == 1
        save(world, anna, quiet_hours=hours(world.now, 10 * HOUR))
        world.wait(5 * HOUR)
    assert anna.view(game)["turn"] == 2

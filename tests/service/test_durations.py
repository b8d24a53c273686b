"""A length of time that a person reads is in a fitting unit, and in their language."""

import pytest

from lamapost_service.common.times import DAY, HOUR, rfc3339
from lamapost_service.i18n.durations import at_least, duration
from tests.service.web.surfing import Surfer


@pytest.mark.parametrize(
    ("seconds", "shown", "wait"),
    [
        (45, "45 seconds", "45 seconds"),
        (90, "90 seconds", "2 minutes"),
        (250, "4 minutes", "5 minutes"),
        (3596, "1 hour", "1 hour"),
        (3.5 * HOUR, "3 hours", "4 hours"),
        (2.5 * DAY, "60 hours", "60 hours"),
        (3 * DAY - 60, "3 days", "3 days"),
    ],
)
def test_the_unit_fits_and_a_wait_is_rounded_up(seconds, shown, wait):
    assert (duration("en", seconds), at_least(seconds)["time"]) == (shown, wait)


def test_a_refusal_tells_its_time_in_the_readers_language(make_world):
    world = make_world(rate_limits="on", min_turn_seconds=HOUR)
    anna, plan = world.player("anna", locale="de"), {"opponents": [{"open": True}]}
    german = {"headers": {"Accept-Language": "de"}}
    assert "1 Stunde" in anna.post("/games", plan | {"turn_seconds": 60}, 422, **german)["detail"]
    while (answer := anna.send("POST", "/games", plan, **german)).is_success:
        pass
    assert "1 Stunde" in answer.json()["detail"] and int(answer.headers["Retry-After"]) > 3000


def test_what_is_left_of_holidays_is_whole_days(world, anna):
    too_long = {"until": rfc3339(world.now + 31 * DAY), "games": "wait"}
    assert "you have 30 left" in anna.patch("/me", {"holiday": too_long}, 422)["detail"]


def test_a_deadline_that_is_upon_one_is_not_counted_in_seconds(world, anna, hide):
    game = world.game(anna, hide, turn_seconds=HOUR, bank_seconds=0)
    surfer = Surfer(world).sign_in(world.mover(game, anna, hide))
    world.now += HOUR
    assert "(less than a minute left)" in surfer.open(f"/games/{game}").text

import re

import pytest
import sqlalchemy as sa

from lamapost_service.common.times import DAY, HOUR
from lamapost_service.jobs.queue import POLICIES
from lamapost_service.notifications.push import encryption, jobs
from lamapost_service.notifications.push.messages import Message
from lamapost_service.store import people
from lamapost_service.store.models import JobRow, PushSubscriptionRow
from tests.push_devices import signed_claims
from tests.service.rigging import play, rig, table_of_two
from tests.world import BASE_URL

TURN = "It is your turn. Deadline: Tue, Jan 5 12:00 UTC."
CLOCK = {"turn_seconds": DAY, "bank_seconds": 0}


@pytest.fixture
def game(world, anna, hide):
    """It is hide's turn, and anna's after his draw. Ask for it before any device."""
    game = table_of_two(world, anna, hide, name="Sunday", **CLOCK)
    anna.move(game, play("3"))
    world.work()
    return game


@pytest.fixture
def pass_turn(world, hide, game):
    def draw():
        hide.move(game, {"type": "draw"})
        world.work()

    return draw


def push_jobs(world):
    return world.rows(sa.select(JobRow.id).filter_by(kind="push"))


def test_a_turn_is_pushed_encrypted_and_signed(world, anna, game, phone, pass_turn):
    pass_turn()
    assert phone.messages == [{"title": "Sunday", "body": TURN, "url": f"{BASE_URL}/games/{game}"}]
    (sent,) = phone.got
    assert signed_claims(sent, anna.get("/push-key")["public_key"]) == {
        "aud": phone.url.removesuffix("/hook"),
        "sub": "mailto:lamapost@example.org",
        "exp": world.now + 12 * HOUR,
    }
    assert (sent.headers["Content-Encoding"], sent.headers["TTL"]) == ("aes128gcm", "86400")


def test_a_push_is_in_the_players_language_and_time_zone(anna, game, phone, pass_turn):
    anna.patch("/me", {"locale": "ja", "timezone": "Asia/Tokyo"})
    pass_turn()
    assert phone.bodies == ["あなたの番です。期限：1月5日(火) 21:00"]


def test_a_turn_is_pushed_once_whatever_else_changes(world, hide, game, phone, pass_turn):
    pass_turn()
    hide.post(f"/games/{game}/messages", {"text": "Well?"})
    assert push_jobs(world) == []
    world.wait(HOUR)
    assert phone.bodies == [TURN]


def test_a_turn_that_has_passed_is_not_pushed(world, anna, hide, game, phone):
    hide.move(game, {"type": "draw"})
    anna.move(game)
    world.wait(HOUR)
    assert phone.got == []


def test_a_player_with_no_device_left_gets_no_job(world, anna, hide, game, phone):
    anna.delete(f"/push-subscriptions/{phone.id}")
    hide.move(game, {"type": "draw"})
    assert push_jobs(world) == []


def test_a_push_waits_for_the_end_of_quiet_hours_and_a_test_does_not(
    world, anna, game, phone, pass_turn
):
    anna.patch("/me", {"quiet_hours": {"start": "11:00", "end": "14:00"}})
    pass_turn()
    anna.post(f"/push-subscriptions/{phone.id}/test")
    world.wait(2 * HOUR - 1)
    assert phone.bodies == ["Notifications work on this device."]
    world.wait(1)
    assert phone.bodies[1].startswith("It is your turn.")


def test_an_absence_brings_a_reminder_a_missed_turn_and_the_lost_seat(
    world, game, phone, pass_turn
):
    pass_turn()
    world.wait(DAY)
    missed = "Your time ran out, so a stand-in moved for you."
    assert phone.bodies == [TURN, TURN.replace("is your", "is still your"), missed]
    pass_turn()
    assert phone.bodies[-1].startswith(f"{missed} It is your turn.")
    world.wait(DAY)
    assert phone.bodies[-1] == "Your time ran out again, so a stand-in has your seat."


def test_each_game_has_one_topic_that_does_not_show_it(world, anna, hide, game, phone, pass_turn):
    pass_turn()
    world.wait(0.9 * DAY)
    hide.create(anna)
    world.work()
    turn, reminder, invitation = (each.headers["Topic"] for each in phone.got)
    assert turn == reminder != invitation
    assert re.fullmatch(r"[\w-]{32}", turn) and game not in turn


def test_an_invitation_is_pushed_unless_it_was_answered(world, anna, hide, phone):
    anna.post(f"/games/{hide.create(anna, {'open': True})}/join")
    hide.create(anna)
    world.work()
    assert phone.bodies == ["hide invites you to a game."]


@pytest.mark.parametrize(("settings", "noun"), [({}, "game"), ({"rounds_at_once": 2}, "match")])
def test_a_game_or_a_match_has_one_result(world, anna, device, settings, noun):
    game = world.game(anna, "steady", **settings)
    device.subscribe(anna)
    anna.put(f"/games/{game}/stand-in", {"active": True})
    world.wait(HOUR)
    match = anna.view(game)["match"]
    winners = (anna.get(f"/matches/{match['id']}") if match else anna.view(game))["winners"]
    outcome = "You win by" if winners == [0] else "Steady bot wins by"
    (body,) = device.bodies
    assert f"The {noun} is over. {outcome if len(winners) == 1 else ''}" in body
    assert re.search("went out in round|Everyone quit round", body) and "left with" not in body


def test_the_rounds_of_a_match_are_gathered_into_one_push(world, anna, phone):
    game = world.game(anna, "steady", rounds_at_once=3, **CLOCK)
    world.wait(HOUR)
    (message,) = phone.messages
    assert message["url"] == f"{BASE_URL}/matches/{anna.view(game)['match']['id']}"
    assert message["body"] == TURN.replace("turn.", "turn in round A, round B, and round C.")
    world.wait(0.9 * DAY)
    assert len(phone.got) == 2 and "still your turn in round A," in phone.bodies[1]


@pytest.mark.parametrize("trouble", [406, 429, 503, lambda handler: None])
def test_each_device_is_retried_alone_with_growing_waits(
    world, anna, game, phone, device, pass_turn, trouble
):
    device.subscribe(anna).answer = trouble
    pass_turn()
    world.wait(2 + 4 + 8)
    assert (len(phone.got), len(device.got)) == (1, 4)
    device.answer = 201
    world.wait(HOUR)
    assert (phone.bodies, device.bodies) == ([TURN], [TURN] * 5)


def test_a_push_service_that_names_a_wait_gets_it_for_at_most_a_day(world, anna, hide, phone):
    def busy(handler):
        handler.send_response(429)
        handler.send_header("Retry-After", str(6 * HOUR))
        handler.end_headers()

    phone.answer = busy
    hide.create(anna)
    world.wait(6 * HOUR - 1)
    assert len(phone.got) == 1
    world.wait(2 * DAY)
    assert len(phone.got) == 5 and push_jobs(world) == []


def test_only_a_turn_is_urgent(world, anna, hide, game, phone, pass_turn):
    pass_turn()
    hide.create(anna)
    world.work()
    assert [each.headers["Urgency"] for each in phone.got] == ["high", "normal"]


def test_fcm_gets_no_topic_and_no_push_a_ttl_of_0(world):
    device = PushSubscriptionRow(id="a", endpoint="https://fcm.googleapis.com/fcm/send/a")
    headers = jobs._headers(world.site, device, Message("", "", "", world.now), "turn", world.now)
    assert "Topic" not in headers and headers["TTL"] == "60"


@pytest.mark.parametrize(
    ("base_url", "contact"),
    [("https://localhost:8443", "mailto:us@example.net"), ("https://example.net",) * 2],
)
def test_the_contact_is_never_at_localhost(make_world, base_url, contact):
    site = make_world(base_url=base_url, mail_from="us@example.net").site
    assert encryption._contact(site) == contact


def test_a_newer_push_replaces_one_that_is_being_retried(world, anna, game, phone, pass_turn):
    phone.answer = 503
    pass_turn()
    anna.move(game, play("4"))
    phone.answer = 201
    pass_turn()
    world.wait(HOUR)
    assert len(phone.got) == 2


def test_a_push_that_never_goes_is_dropped_and_not_set_aside(world, anna, hide, phone):
    phone.answer = 503
    hide.create(anna)
    world.wait(2 * DAY)
    assert len(phone.got) == POLICIES["push"].attempts and push_jobs(world) == []


@pytest.mark.parametrize(("status", "kept"), [(404, 0), (410, 0), (400, 1), (307, 1)])
def test_a_refusal_is_not_retried_and_404_or_410_ends_the_subscription(
    world, anna, game, phone, pass_turn, status, kept
):
    phone.answer = status
    pass_turn()
    world.wait(HOUR)
    assert (len(phone.got), len(anna.get("/push-subscriptions")["items"])) == (1, kept)


def test_an_endpoint_is_checked_again_at_each_try(world, anna, game, device, pass_turn, network):
    network.names["push.example.org"] = ["127.0.0.1"]
    device.subscription["endpoint"] = device.url.replace("127.0.0.1", "push.example.org")
    device.subscribe(anna)
    network.names["push.example.org"] = ["127.0.0.2"]
    pass_turn()
    assert network.dialled == []
    assert "not on the public internet" in anna.get("/push-subscriptions")["items"][0]["error"]


def test_a_held_push_goes_when_quiet_hours_are_removed(world, anna, game, phone, pass_turn):
    anna.patch("/me", {"quiet_hours": {"start": "11:00", "end": "14:00"}})
    pass_turn()
    assert phone.bodies == []
    anna.patch("/me", {"quiet_hours": None})
    world.work()
    assert len(phone.bodies) == 1


def test_a_push_of_a_turn_waits_for_the_end_of_a_holiday(world, anna, game, phone, pass_turn):
    holiday = {"since": world.now, "until": world.now + 2 * DAY, "games": "wait"}
    people.update(world.site.db, anna.id, holiday=holiday)
    pass_turn()
    world.wait(2 * DAY - 1)
    assert phone.bodies == []
    world.wait(1)
    assert len(phone.bodies) == 1


def test_a_rounds_end_is_pushed_with_the_lead_and_no_card(world, anna, hide, device):
    game = rig(world, world.game(anna, hide, rounds_at_once=2), "345L", "3", top="3")
    anna.move(game, play("3"))
    world.wait(HOUR)
    device.subscribe(anna)
    hide.move(game, play("3"))
    world.wait(HOUR)
    (body,) = device.bodies
    assert body.startswith("hide went out in round A. hide now leads you by 19.")
    assert "llama" not in body and "left with" not in body

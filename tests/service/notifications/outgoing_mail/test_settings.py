"""Whatever a player changes, the turn that waits has a mail that works, at the right time."""

import pytest

from lamapost_service.accounts import profiles
from lamapost_service.common.times import DAY, HOUR, rfc3339
from tests.clients import PASSWORD
from tests.service.incoming_mail.post import answer, kinds, moves_of, text

QUIET = {"start": "11:00", "end": "20:00"}


def move_house(world, player, address):
    player.patch("/me", {"email": address, "current_password": PASSWORD})
    answer(world, world.mails("confirm", address)[-1], "confirm")
    world.wait(HOUR)


def go_away(world, player, days):
    player.patch("/me", {"holiday": {"until": rfc3339(world.now + days * DAY), "games": "wait"}})


@pytest.mark.parametrize("then", [[], ["anna@example.org"]], ids=["away", "and back"])
def test_a_new_main_address_gets_the_turn_that_waits(world, anna, then):
    game = world.game(anna, "easy")
    for address in ["new@example.org", *then]:
        move_house(world, anna, address)
    mails = world.mails("turn")
    assert [mail["To"] for mail in mails] == ["anna@example.org", "new@example.org", *then]
    answer(world, mails[-1], "draw")
    assert moves_of(anna, game)


@pytest.mark.parametrize(
    ("change", "sent"),
    [("address", ["confirm", "turn", "reminder"]), ("digest", ["digest"]), (None, ["reminder"])],
)
def test_so_does_a_turn_that_waits_while_settings_change(world, anna, change, sent):
    world.game(anna, "easy")
    if change == "address":
        move_house(world, anna, "new@example.org")
    elif change:
        anna.patch("/me", {"mail": change})
    world.wait(DAY)
    assert [kind for kind in kinds(world.mails()) if kind not in ("done", "address_removed")] == [
        "turn",
        *sent,
    ]


def test_a_first_address_gets_the_turn_that_waits(world):
    pau = world.player("pau")
    world.game(pau, "easy")
    move_house(world, pau, "pau@example.org")
    assert len(world.mails("turn", "pau@example.org")) == 1


@pytest.mark.parametrize("in_one_game", [False, True])
@pytest.mark.parametrize(
    ("before", "after", "sent"),
    [
        ("every_turn", "digest", ["turn", "digest"]),
        ("digest", "every_turn", ["turn", "reminder"]),
        ("none", "every_turn", ["turn", "reminder"]),
        ("none", "digest", ["digest"]),
    ],
)
def test_a_new_choice_of_mail_holds_for_the_turn_that_waits(
    world, anna, before, after, sent, in_one_game
):
    anna.patch("/me", {"mail": before})
    game = world.game(anna, "easy")
    world.wait(HOUR)
    if in_one_game:
        profiles.set_game_mail(world.site, anna.id, game, after, world.now)
    else:
        anna.patch("/me", {"mail": after})
    world.wait(DAY)
    assert kinds(world.mails()) == sent


def test_choosing_the_digest_keeps_a_reminder_that_is_due_before_it(world, anna):
    world.game(anna, "easy", turn_seconds=HOUR)
    anna.patch("/me", {"mail": "digest"})
    world.wait(HOUR - 1)
    assert kinds(world.mails()) == ["turn", "reminder"]


@pytest.mark.parametrize("change", [{"quiet_hours": None}, {"timezone": "Asia/Tokyo"}])
def test_held_mail_goes_once_a_change_ends_the_quiet_hours(world, anna, change):
    anna.patch("/me", {"quiet_hours": QUIET})
    world.game(anna, "easy")
    assert world.mails() == []
    anna.patch("/me", change)
    assert kinds(world.mails()) == ["turn"]


def test_the_digest_moves_to_the_morning_of_a_new_zone(world, anna):
    anna.patch("/me", {"mail": "digest"})
    world.game(anna, "easy")
    anna.patch("/me", {"timezone": "Asia/Tokyo"})
    world.wait(DAY)
    assert [mail["Date"].datetime.hour for mail in world.mails()] == [23]


@pytest.mark.parametrize("home_early", [False, True])
@pytest.mark.parametrize(("choice", "kind"), [("every_turn", "turn"), ("digest", "digest")])
def test_no_mail_asks_for_a_move_until_a_holiday_on_which_games_wait_is_over(
    world, turn, choice, kind, home_early
):
    away = turn.other
    away.patch("/me", {"mail": choice})
    go_away(world, away, 20 if home_early else 10)
    before = len(world.mails(to=away))
    answer(world, turn.mail, "draw")
    world.wait(10 * DAY - 1)
    assert world.mails(to=away)[before:] == []
    if home_early:
        away.patch("/me", {"holiday": None})
    world.wait(DAY if choice == "digest" else 1)
    assert kinds(world.mails(to=away)[before:]) == [kind]


def test_digests_that_have_begun_stop_for_a_holiday(world, anna):
    anna.patch("/me", {"mail": "digest"})
    world.game(anna, "easy")
    world.wait(DAY)
    go_away(world, anna, 5)
    world.wait(5 * DAY - 1)
    assert kinds(world.mails()) == ["digest"]
    world.wait(1)
    assert kinds(world.mails()) == ["digest", "digest"]


def test_talk_after_the_game_reaches_the_others_in_one_mail(world, turn):
    for player in (turn.mover, turn.other):
        player.put(f"/games/{turn.game}/stand-in", {"active": True})
    world.wait(31 * DAY)
    for line in ("Well played", "Again?"):
        turn.mover.post(f"/games/{turn.game}/messages", {"text": line})
        world.wait(60)
    world.wait(HOUR)
    (mail,) = world.mails("talk")
    assert mail["To"] == turn.other.email and "Well played" in text(mail) and "Again?" in text(mail)


def test_leaving_the_digest_sends_one_mail_for_a_turn_whose_reminder_was_held(world, anna):
    anna.patch("/me", {"mail": "digest"})
    world.game(anna, "easy", turn_seconds=14 * DAY)
    world.wait(11.5 * DAY)
    before = len(world.mails())
    anna.patch("/me", {"mail": "every_turn"})
    assert kinds(world.mails()[before:]) in (["turn"], ["reminder"])

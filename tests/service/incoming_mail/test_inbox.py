"""All that a player with no browser can do."""

import pytest

from lamapost_service.common.times import DAY, rfc3339
from tests.service.incoming_mail.post import answer, kinds, moves_of, text, unchanged_by


def newest_game(player):
    return max(player.get("/games")["items"], key=lambda view: view["created_at"])


def test_several_settings_change_in_one_reply_whose_answer_names_each_and_takes_the_move(
    world, turn
):
    (sent,) = answer(world, turn.mail, "rename Montse\ntimezone Asia/Tokyo\nholiday 14")
    me = turn.mover.get("/me")
    assert (me["name"], me["timezone"]) == ("Montse", "Asia/Tokyo")
    assert me["holiday"] == {"until": rfc3339(world.now + 14 * DAY), "games": "wait"}
    for part in ("now “Montse”", "now Asia/Tokyo", "Jan 18 21:00", "“holiday 0”"):
        assert part in text(sent)
    answer(world, sent, "holiday 0\ndraw")
    assert turn.mover.get("/me")["holiday"] is None and moves_of(turn.mover, turn.game) == [1]


def test_a_zone_can_be_named_by_its_city_in_any_language(world, turn):
    cities = {"new york": "America/New_York", "東京": "Asia/Tokyo", "Londres": "Europe/London"}
    for city, zone in cities.items():
        answer(world, turn.mail, f"timezone {city}")
        assert turn.mover.get("/me")["timezone"] == zone


@pytest.mark.parametrize(
    ("body", "why"),
    [
        ("rename " + "n" * 33, "1 to 32 characters"),
        ("timezone Mars/Olympus", "not a time zone"),
        ("holiday 31", "at most 30 days"),
        ("routine 32", "0 to 31 points"),
        ("rematch", "We could not do “rematch”"),
        ("new game Nobody", "Nobody here is called Nobody"),
        ("new game a@b", "not a mail address"),
        ("new game " + "easy, " * 6, "1 to 5 opponents"),
        ("pause\nresume", "rule each other out"),
        ("routine\nauto", "rule each other out"),
    ],
    ids=lambda value: value[:20],
)
def test_a_command_that_cannot_be_done_names_the_cause(world, turn, body, why):
    (sent,) = unchanged_by(world, lambda: answer(world, turn.mail, body))
    assert why in text(sent)


def test_a_name_that_is_taken_does_not_undo_the_rest_of_the_reply(world, turn):
    sent = answer(world, turn.mail, f"rename {turn.other.name}\ndraw")
    (told,) = [each for each in sent if each["To"] == turn.mover.email]
    assert "already has that name" in text(told) and "“draw” was made" in text(told)
    assert moves_of(turn.mover, turn.game) == [1]


def test_a_pause_begins_when_all_have_asked_and_ends_with_resume(world, turn):
    assert "once everyone has asked" in text(answer(world, turn.mail, "pause")[0])
    turn.other.put(f"/games/{turn.game}/pause", {"active": True})
    assert turn.mover.view(turn.game)["paused"]
    answer(world, turn.mail, "resume")
    assert not turn.mover.view(turn.game)["paused"]
    assert "The pause is over" in text(world.mails("answer")[-1])


def test_routine_arms_the_preset_with_its_threshold(world, turn):
    answer(world, turn.mail, "draw\nroutine 12")
    wanted = {"play": "same_first", "draw_above": 12, "stuck": "ask", "until": "game"}
    assert turn.mover.get(f"/games/{turn.game}/orders").items() >= wanted.items()
    assert "worth 12 or less" in text(world.mails("done")[0])


def test_a_new_threshold_keeps_the_cards_that_were_settled(world, turn):
    path, on = f"/games/{turn.game}/orders", {"3": {"type": "play", "card": "4"}}
    answer(world, turn.mail, "draw")
    turn.mover.put(path, {"play": "if_only", "draw_above": 9, "until": "game", "on": on})
    answer(world, turn.mail, "routine 12")
    assert turn.mover.get(path).items() >= {"draw_above": 12, "on": on}.items()


@pytest.mark.parametrize(
    ("locale", "body"),
    [
        ("ca", "canvia el nom Montse\nzona horària Asia/Tokyo\nvacances 14\npartides"),
        ("ja", "名前変更　Montse\nタイムゾーン　Asia/Tokyo\n休暇　１４\nゲーム一覧"),
    ],
)
def test_the_settings_have_commands_in_each_language(world, turn, locale, body):
    answer(world, turn.mail, f"language {locale}\n{body}")
    me = turn.mover.get("/me")
    assert (me["locale"], me["name"], me["timezone"]) == (locale, "Montse", "Asia/Tokyo")
    assert me["holiday"]["until"] == rfc3339(world.now + 14 * DAY)


def test_games_lists_those_that_wait_and_the_others(world, turn):
    turn.mover.create({"open": True}, name="Not begun")
    (sent,) = answer(world, turn.mail, "games")
    assert turn.mover.view(turn.game)["name"] in text(sent) and "“Not begun”" in text(sent)


def test_a_new_game_is_a_match_of_five_with_routine_turns(world, turn):
    world.now += 1
    body = f"new game {turn.other.name}, Núria <nuria@example.org> and pau@example.org, expert"
    sent = answer(world, turn.mail, body)
    invited = {each["To"] for each in sent if each["X-Lamapost-Kind"] == "invitation"}
    assert invited == {turn.other.email, "nuria@example.org", "pau@example.org"}
    view = newest_game(turn.mover)
    assert (view["match"]["size"], view["seats"][4]["level"]) == (5, "expert")
    assert f"“{view['name']}”" in text(world.mails("done")[0])
    turn.mover.post(f"/games/{view['id']}/start")
    assert turn.mover.get(f"/games/{view['id']}/orders")["draw_above"] == 9


def test_a_new_game_takes_bots_by_the_names_that_our_mail_gives_them(world, turn):
    world.now += 1
    answer(world, turn.mail, "new game Bot fàcil, 上級ボット, Steady bot, ボット, easy")
    levels = [seat["level"] for seat in newest_game(turn.mover)["seats"][1:]]
    assert levels == ["easy", "expert", "steady", "steady", "easy"]


def test_a_rematch_is_asked_for_in_reply_to_the_result(world, anna, hide):
    game = anna.create(hide, rounds_at_once=1)
    hide.post(f"/games/{game}/join")
    world.finish(game, anna, hide)
    sent = answer(world, world.mails("result", anna)[0], "rematch")
    assert sorted(kinds(sent)) == ["done", "invitation"]
    answer(world, world.mails("result", hide)[0], "rematch")
    assert anna.view(anna.view(game)["rematch"])["status"] == "active"


def test_a_reply_to_an_early_result_of_a_series_asks_for_its_next_game(world, anna, hide):
    first = world.game(anna, hide, rounds_at_once=1)
    world.finish(first, anna, hide)
    (result,) = world.mails("result", anna)
    for each in (anna, hide):
        second = each.post(f"/games/{first}/rematch")["id"]
    world.finish(second, anna, hide)
    assert sorted(kinds(answer(world, result, "rematch"))) == ["done", "invitation"]
    assert hide.view(anna.view(second)["rematch"])["status"] == "waiting"


def test_messages_past_the_fifth_are_left_out_and_that_is_said(world, turn):
    (sent,) = answer(world, turn.mail, "\n".join(f"say hello {n}" for n in range(7)))
    assert len(turn.mover.events(turn.game, "message")) == 5 and "left out" in text(sent)

import hashlib
import threading

import pytest

from lamapost_engine import replay
from lamapost_service.games import listings
from lamapost_service.moderation import operator_actions
from lamapost_service.results import reviews
from tests.service.rigging import AUTO, DAY, DRAW, QUIT

ON, OFF = {"active": True}, {"active": False}


def match_of(player, game):
    return player.get(f"/matches/{player.view(game)['match']['id']}")


def rounds_of(player, game):
    return [view["id"] for view in match_of(player, game)["games"]]


def feed(player, kind=None):
    found, page = [], {"next": "0"}
    while (page := player.get("/events", after=page["next"]))["items"]:
        found += page["items"]
    return [event for event in found if kind in (None, event["type"])]


def give_up(world, game, *players):
    while players[0].view(game)["status"] == "active":
        world.mover(game, *players).move(game, QUIT)


def play_out(world, game, *players):
    for each in rounds_of(players[0], game):
        for player in players:
            if player.view(each)["status"] == "active":
                player.put(f"/games/{each}/orders", AUTO)
    world.work()
    return match_of(players[0], game)


@pytest.fixture
def rounds(world, anna, hide):
    return rounds_of(anna, world.game(anna, hide, rounds_at_once=3))


def test_a_game_made_without_the_new_fields_is_no_match_and_has_no_orders(world, anna, hide):
    game = world.game(anna, hide)
    assert (anna.view(game)["match"], anna.view(game)["routine"]) == (None, False)
    anna.get(f"/games/{game}/orders", 404)


@pytest.mark.parametrize("size", [0, 7, "5", 2.5, True])
def test_a_size_out_of_range_is_named_and_makes_nothing(anna, size):
    asked = {"opponents": [{"bot": "easy"}], "rounds_at_once": size}
    assert "rounds_at_once" in anna.post("/games", asked, 422)["errors"]
    assert anna.get("/games")["items"] == []


def test_the_other_rounds_appear_at_the_start_with_the_secrets_that_were_promised(
    world, anna, hide
):
    game = anna.create(hide, rounds_at_once=3)
    before = match_of(hide, game)
    assert (before["status"], [view["id"] for view in before["games"]]) == ("waiting", [game])
    assert len(set(before["commitments"])) == 3
    hide.post(f"/games/{game}/join", {"entropy": "k3J"})
    after = play_out(world, game, anna, hide)
    assert [view["match"]["label"] for view in after["games"]] == ["A", "B", "C"]
    for view, promised in zip(after["games"], before["commitments"], strict=True):
        record = anna.get(f"/games/{view['id']}/record")
        assert hashlib.sha256(bytes.fromhex(record["fairness"]["secret"])).hexdigest() == promised
        assert (record["rules"], record["fairness"]["entropy"]) == ("one_round", ["", "k3J"])
        assert len(replay(record)[-1].rounds) == 1


def test_whoever_may_see_round_a_may_see_the_match(world, anna, hide):
    stranger = world.player("stranger")
    private = anna.view(anna.create({"open": True}, rounds_at_once=2))
    path = f"/matches/{private['match']['id']}"
    assert stranger.get(path, 404) == stranger.get("/matches/unknown", 404)
    assert stranger.get(path, invite_code=private["invite_code"])["status"] == "waiting"
    public = match_of(stranger, world.game(anna, hide, rounds_at_once=2, visibility="public"))
    assert [view["you"] for view in public["games"]] == [None, None]


def test_points_are_the_hands_less_a_chip_for_each_going_out(world, anna, hide):
    match = play_out(world, world.game(anna, hide, rounds_at_once=6), anna, hide)
    results = [view["rounds"][0] for view in match["games"]]
    assert any(each["went_out"] is not None for each in results)
    for seat, points in enumerate(match["points"]):
        expected = sum(each["seats"][seat]["points"] for each in results)
        for _ in (each for each in results if each["went_out"] == seat):
            expected -= 10 if expected >= 10 else min(expected, 1)
        assert points == expected
    assert match["winners"] == [s for s in (0, 1) if match["points"][s] == min(match["points"])]


def test_a_match_ends_once_after_its_last_round_with_one_mail_and_one_rating(world, anna, hide):
    game = world.game(anna, hide, rounds_at_once=3, rated=True)
    first, *others = rounds_of(anna, game)
    give_up(world, first, anna, hide)
    so_far = match_of(anna, game)
    assert (so_far["status"], so_far["winners"], world.mails("result")) == ("active", [], [])
    assert so_far["points"] == [seat["points"] for seat in anna.view(first)["seats"]]
    for each in reversed(others):
        give_up(world, each, anna, hide)
    match = match_of(anna, game)
    *_, last_round, end = feed(anna)
    assert (last_round["type"], last_round["game"]) == ("game_finished", others[0])
    assert feed(anna, "match_finished") == [end]
    assert [end[key] for key in ("match", "points", "winners")] == [
        match[key] for key in ("id", "points", "winners")
    ]
    assert len(world.mails("result", anna)) == 1
    board = anna.get("/leaderboard")["items"]
    assert [each["rated_games"] for each in board] == [1, 1]
    assert board[0]["name"] == match["games"][0]["seats"][match["winners"][0]]["name"]


def test_two_rounds_that_end_at_once_end_the_match_once(world, anna, hide):
    last_moves = []
    for game in rounds_of(anna, world.game(anna, hide, rounds_at_once=2)):
        first = world.mover(game, anna, hide)
        (hide if first is anna else anna).put(f"/games/{game}/orders", AUTO)
        last_moves.append(threading.Thread(target=first.move, args=(game, QUIT)))
    for step in (threading.Thread.start, threading.Thread.join):
        for thread in last_moves:
            step(thread)
    assert len(feed(anna, "match_finished")) == 1


def test_talk_is_in_every_round_and_once_in_the_feed(anna, hide, rounds):
    said = hide.post(f"/games/{rounds[1]}/messages", {"text": "hello"})
    assert [[e["text"] for e in anna.events(each, "message")] for each in rounds] == [["hello"]] * 3
    assert feed(anna, "message") == [said]


def test_a_pause_asked_in_any_rounds_holds_all_and_a_move_in_one_ends_it(world, anna, hide, rounds):
    give_up(world, rounds[0], anna, hide)
    anna.put(f"/games/{rounds[0]}/pause", ON)
    hide.put(f"/games/{rounds[2]}/pause", ON)
    assert [anna.view(each)["paused"] for each in rounds] == [False, True, True]
    world.wait(10 * DAY)
    world.mover(rounds[1], anna, hide).move(rounds[1], DRAW)
    assert all(anna.view(each)["deadline"] for each in rounds[1:])
    assert anna.view(rounds[2])["turn"] == 1


def test_the_stand_in_the_mail_choice_and_leaving_belong_to_the_match(world, anna, hide, rounds):
    def seats():
        return [anna.view(each)["seats"][1] for each in rounds]

    give_up(world, rounds[0], anna, hide)
    hide.put(f"/games/{rounds[0]}/stand-in", ON)
    assert [seat["stand_in"] for seat in seats()] == [True] * 3
    hide.put(f"/games/{rounds[1]}/stand-in", OFF)
    assert [seat["stand_in"] for seat in seats()] == [False] * 3
    hide.put(f"/games/{rounds[2]}/mail", {"mail": "none"})
    assert [hide.get(f"/games/{each}/mail")["mail"] for each in rounds] == ["none"] * 3
    hide.post(f"/games/{rounds[0]}/leave")
    assert [seat["state"] for seat in seats()] == ["left"] * 3
    assert play_out(world, rounds[0], anna)["status"] == "finished"


def test_a_holiday_or_a_deletion_reaches_every_round_once(world, anna, hide, rounds):
    hide.patch("/me", {"holiday": {"until": "2027-01-20T00:00:00Z", "games": "stand_in"}})
    world.work()
    assert sorted(event["game"] for event in feed(anna, "stand_in_changed")) == sorted(rounds)
    hide.post("/me/deletion", {"password": "a long password"})
    world.work()
    assert sorted(event["game"] for event in feed(anna, "left")) == sorted(rounds)


def test_orders_belong_to_the_round(anna, rounds):
    anna.put(f"/games/{rounds[1]}/orders", {"quit_at": 1})
    assert [anna.send("GET", f"/games/{g}/orders").status_code for g in rounds] == [404, 200, 404]


def test_one_absence_is_one_miss_and_one_reminder_and_a_second_loses_the_seat(world, anna, hide):
    game = world.game(anna, hide, rounds_at_once=5, bank_seconds=0)
    rounds = rounds_of(anna, game)
    # The turns come to anna hours apart.
    for each in rounds:
        hide.put(f"/games/{each}/orders", {"on": dict.fromkeys("123456", DRAW) | {"llama": DRAW}})
        world.wait(DAY / 10)
    world.wait(DAY)
    assert all("stand_in" in [move["by"] for move in anna.view(g)["history"]] for g in rounds)
    assert not anna.view(game)["seats"][0]["stand_in"]
    assert (len(world.mails("reminder", anna)), len(world.mails("stand_in", anna))) == (1, 1)
    world.wait(DAY)
    assert [anna.view(each)["seats"][0]["stand_in"] for each in rounds] == [True] * 5
    assert len(world.mails("stand_in", anna)) == 2


def test_a_match_that_nobody_plays_sleeps_and_is_then_finished_by_stand_ins(world, anna):
    game = world.game(anna, "steady", rounds_at_once=3, bank_seconds=0)
    world.wait(3 * DAY)
    running = [view for view in match_of(anna, game)["games"] if view["status"] == "active"]
    assert running and all(view["asleep"] for view in running)
    world.wait(30 * DAY)
    assert match_of(anna, game)["status"] == "finished"


def test_a_rematch_waits_for_the_last_round_and_is_one_match_like_it(world, anna, hide, rounds):
    give_up(world, rounds[0], anna, hide)
    assert anna.post(f"/games/{rounds[0]}/rematch", status=409)["code"] == "game_not_finished"
    play_out(world, rounds[0], anna, hide)
    again = anna.post(f"/games/{rounds[2]}/rematch")
    assert [anna.view(each)["rematch"] for each in rounds] == [again["id"]] * 3
    assert hide.post(f"/games/{rounds[0]}/rematch")["id"] == again["id"]
    assert len(rounds_of(anna, again["id"])) == 3


def test_an_operator_cancels_a_match_through_any_round(world, anna, hide, rounds):
    give_up(world, rounds[0], anna, hide)
    operator_actions.cancel_game(world.site, rounds[0], world.now)
    match = match_of(anna, rounds[0])
    assert [view["status"] for view in match["games"]] == ["finished", "cancelled", "cancelled"]
    assert (match["status"], len(world.mails("cancelled", hide))) == ("cancelled", 1)


def test_lists_for_people_have_a_match_once_under_its_own_status(world, anna, hide, rounds):
    def listed(status):
        return [each.id for each in listings.tables(world.site, anna.id, status=status)["items"]]

    give_up(world, rounds[0], anna, hide)
    assert (listed("active"), listed("finished")) == ([rounds[0]], [])
    for each in rounds[1:]:
        hide.move(each, DRAW if hide.view(each)["you"]["legal_actions"] else None)
    assert len(anna.get("/games", turn="mine")["items"]) == 2
    assert len(listings.all_due(world.site, anna.id)) == 1
    play_out(world, rounds[0], anna, hide)
    assert (listed("active"), listed("finished")) == ([], [rounds[0]])


def test_each_round_is_reviewed_and_the_match_is_exported(world, anna, hide, rounds):
    for each in rounds:
        give_up(world, each, anna, hide)
        reviews.get(world.site, anna.id, each, world.now)
    world.work()
    assert any(anna.get(f"/games/{each}/review", 200)["items"] for each in rounds)
    exported = anna.get("/me/export")
    assert exported["matches"] == [match_of(anna, rounds[0])]
    assert [game["record"]["rules"] for game in exported["games"]] == ["one_round"] * 3

import pytest

from lamapost_service.common.times import rfc3339
from tests.service.rigging import DAY, DRAW, HOUR, seconds, table_of_two

ON, OFF = {"active": True}, {"active": False}


@pytest.fixture
def game(world, anna, hide):
    # On a 3, the stand-in plays these hands for several turns whatever is drawn.
    return table_of_two(world, anna, hide, "333333L", "333333L", turn_seconds=HOUR, bank_seconds=0)


def stood_in(player, game):
    return [seat["stand_in"] for seat in player.view(game)["seats"]]


def go_away(world, player, days, games, status=200):
    return player.patch(
        "/me", {"holiday": {"until": rfc3339(world.now + days * DAY), "games": games}}, status
    )


def test_after_two_missed_turns_the_stand_in_keeps_the_seat_until_it_is_taken_back(
    world, anna, hide, game
):
    for kept in (False, True):
        world.wait(HOUR)
        assert stood_in(hide, game) == [kept, False]
        hide.move(game, DRAW)
    world.work()
    assert (hide.view(game)["turn"], len(world.mails("stand_in", anna))) == (6, 2)
    assert not anna.put(f"/games/{game}/stand-in", OFF)["seats"][0]["stand_in"]
    recent = [e["action"] for e in anna.get(f"/games/{game}/recent")["items"] if "action" in e]
    assert [move["turn"] for move in recent if move["by"] == "stand_in"] == [1, 3, 5]
    hide.move(game, DRAW)
    world.work()
    assert anna.view(game)["you"]["legal_actions"]


def test_missed_turns_count_only_in_a_row(world, anna, hide, game):
    world.wait(HOUR)
    for player in (hide, anna, hide):
        player.move(game, DRAW)
    world.wait(HOUR)
    assert stood_in(hide, game) == [False, False]


def test_when_everyone_is_gone_the_game_sleeps_for_30_days(world, anna, game):
    world.wait(4 * HOUR)
    asleep = anna.view(game)
    assert (asleep["status"], asleep["asleep"], asleep["deadline"]) == ("active", True, None)
    world.wait(30 * DAY - 1)
    assert anna.view(game) == asleep
    world.wait(1)
    assert anna.view(game)["status"] == "finished"


@pytest.mark.parametrize("by_moving", [True, False])
def test_one_player_coming_back_wakes_the_game(world, anna, game, by_moving):
    world.wait(10 * DAY)
    anna.move(game, DRAW) if by_moving else anna.put(f"/games/{game}/stand-in", OFF)
    world.work()
    view = anna.view(game)
    assert (view["asleep"], view["to_move"], stood_in(anna, game)) == (False, 0, [False, True])
    assert seconds(view["deadline"]) == world.now + HOUR


def test_a_seat_handed_over_on_purpose_never_makes_a_game_sleep(world, anna, hide, game):
    anna.put(f"/games/{game}/stand-in", ON)
    world.wait(2 * HOUR)
    assert anna.view(game)["status"] == "finished"


def test_handing_a_seat_over_and_back_does_not_restart_the_clock(world, anna, game):
    deadline = anna.view(game)["deadline"]
    world.now += 30
    anna.put(f"/games/{game}/stand-in", ON)
    assert anna.put(f"/games/{game}/stand-in", OFF)["deadline"] == deadline


def test_a_player_who_leaves_cannot_come_back_and_the_game_goes_on(world, anna, hide, game):
    assert anna.post(f"/games/{game}/leave")["seats"][0]["state"] == "left"
    anna.put(f"/games/{game}/stand-in", OFF, 403)
    anna.post(f"/games/{game}/join", status=403)
    world.finish(game, hide)
    assert anna.view(game)["winners"]
    assert world.mails("result", anna) == []


def test_a_game_sleeps_when_its_last_player_leaves_the_lost_seats(world, anna, hide, game):
    for _ in range(2):
        world.wait(HOUR)
        hide.move(game)
    assert stood_in(hide, game) == [True, False]
    hide.post(f"/games/{game}/leave")
    world.wait(DAY)
    assert (anna.view(game)["status"], anna.view(game)["asleep"]) == ("active", True)


@pytest.mark.parametrize("by_holiday", [True, False])
def test_a_pause_begins_when_the_last_who_has_not_asked_goes(world, anna, hide, game, by_holiday):
    if not by_holiday:
        world.wait(HOUR)
        hide.move(game)
    assert not hide.put(f"/games/{game}/pause", ON)["paused"]
    if by_holiday:
        go_away(world, anna, 10, "stand_in")
    world.wait(HOUR)
    assert (stood_in(hide, game), hide.view(game)["paused"]) == ([True, False], True)


def test_a_pause_needs_everyone_and_anyone_resumes_it(world, anna, hide, game):
    world.wait(600)
    assert not anna.put(f"/games/{game}/pause", ON)["paused"]
    paused = hide.put(f"/games/{game}/pause", ON)
    assert (paused["paused"], paused["status"], paused["deadline"]) == (True, "active", None)
    world.wait(20 * DAY)
    assert anna.get("/games", turn="mine")["items"] == []
    resumed = hide.put(f"/games/{game}/pause", OFF)
    assert (resumed["turn"], seconds(resumed["deadline"])) == (1, world.now + HOUR - 600)
    assert anna.events(game)[-1]["deadline"] == resumed["deadline"]


@pytest.mark.parametrize("by_moving", [True, False])
def test_a_move_or_30_days_end_a_pause(world, anna, hide, game, by_moving):
    for player in (anna, hide):
        player.put(f"/games/{game}/pause", ON)
    anna.move(game) if by_moving else world.wait(30 * DAY)
    assert seconds(anna.view(game)["deadline"]) == world.now + HOUR


def test_games_wait_for_a_holiday_and_go_on_when_it_ends_early(world, anna, hide, game):
    world.wait(600)
    go_away(world, anna, 10, "wait")
    world.wait(4 * DAY)
    assert seconds(hide.view(game)["deadline"]) == world.now + 6 * DAY + HOUR - 600
    assert anna.patch("/me", {"holiday": None})["holiday_seconds_left"] == 26 * DAY
    world.work()
    assert seconds(hide.view(game)["deadline"]) == world.now + HOUR - 600


def test_games_wait_at_most_30_days_a_year(world, anna):
    go_away(world, anna, 20, "wait")
    world.now += 100 * DAY
    assert "you have 10 left" in go_away(world, anna, 11, "wait", 422)["errors"]["holiday"][0]
    go_away(world, anna, 60, "stand_in")
    world.now += 290 * DAY
    go_away(world, anna, 30, "wait")


def test_the_stand_in_plays_every_game_for_a_holiday_and_then_gives_the_seats_back(
    world, anna, hide
):
    before = table_of_two(world, anna, hide, turn_seconds=14 * DAY)
    go_away(world, anna, 3, "stand_in")
    games = [before, world.game(anna, hide, turn_seconds=14 * DAY)]
    assert [stood_in(hide, game) for game in games] == [[True, False]] * 2
    anna.put(f"/games/{before}/stand-in", OFF)
    world.wait(3 * DAY - 1)
    assert [stood_in(hide, game)[0] for game in games] == [False, True]
    world.wait(1)
    assert [stood_in(hide, game)[0] for game in games] == [False, False]

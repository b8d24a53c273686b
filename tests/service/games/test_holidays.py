"""Games in which everyone is away, and strangers who are not waited for."""

import pytest

from lamapost_service.common.times import rfc3339
from lamapost_service.moderation import operator_actions
from tests.service.rigging import DAY, HOUR, seconds
from tests.service.web.surfing import Surfer

ON, OFF = {"active": True}, {"active": False}
AWAY = "waits for the first to come back from a holiday"


@pytest.fixture(params=[{}, {"rounds_at_once": 3}], ids=["classic", "match"])
def kind(request):
    return {"turn_seconds": HOUR, "bank_seconds": 0, **request.param}


def go_away(world, player, days, games="stand_in"):
    player.patch("/me", {"holiday": {"until": rfc3339(world.now + days * DAY), "games": games}})
    world.wait(0)


def running(player, game):
    view = player.view(game)
    rounds = player.get(f"/matches/{view['match']['id']}")["games"] if view["match"] else [view]
    return [each for each in rounds if each["status"] == "active"]


def states(player, game):
    return {
        (each["all_away"], each["asleep"], each["paused"], bool(each["deadline"]))
        for each in running(player, game)
    }


HELD, PLAYING = {(True, False, False, False)}, {(False, False, False, True)}


def page_of(world, player, game):
    surfer, match = Surfer(world), player.view(game)["match"]
    surfer.sign_in(player)
    return surfer, f"/matches/{match['id']}" if match else f"/games/{game}"


def test_a_game_waits_for_the_first_to_come_back_however_long_that_is(world, anna, hide, kind):
    game = world.game(anna, hide, rated=True, **kind)
    go_away(world, anna, 90)
    go_away(world, hide, 45)
    before = running(anna, game)
    world.wait(45 * DAY - 1)
    assert running(anna, game) == before and states(anna, game) == HELD
    surfer, address = page_of(world, anna, game)
    assert AWAY in surfer.open(address).text and AWAY in surfer.open("/").text
    world.wait(1)
    assert states(anna, game) == PLAYING
    assert [seat["stand_in"] for seat in running(anna, game)[0]["seats"]] == [True, False]


@pytest.mark.parametrize("how", ["home", "seat", "move"])
def test_coming_back_early_loses_no_time(world, anna, hide, how):
    game = world.game(anna, hide, turn_seconds=HOUR, bank_seconds=HOUR)
    mover = world.mover(game, anna, hide)
    world.wait(600)
    go_away(world, hide if mover is anna else anna, 20)
    go_away(world, mover, 20)
    world.wait(5 * DAY)
    if how == "move":
        view = mover.move(game)
        own = view["seats"][view["you"]["seat"]]
        assert (view["all_away"], own["stand_in"], own["bank_left"]) == (False, False, HOUR)
        return
    if how == "home":
        mover.patch("/me", {"holiday": None})
    else:
        mover.put(f"/games/{game}/stand-in", OFF)
    world.work()
    assert seconds(mover.view(game)["deadline"]) == world.now + 2 * HOUR - 600
    told = [each["type"] for each in mover.events(game)]
    assert (told.count("all_away"), told.count("resumed")) == (1, 1)


@pytest.mark.parametrize("other", ["bot", "left", "handed", "missed", "disabled"])
def test_one_holiday_holds_a_game_that_nobody_else_plays(world, anna, hide, kind, other):
    game = world.game(anna, {"bot": "easy"} if other == "bot" else hide, **kind)
    if other == "left":
        hide.post(f"/games/{game}/leave")
    elif other == "handed":
        hide.put(f"/games/{game}/stand-in", ON)
    elif other == "disabled":
        operator_actions.set_disabled(world.site, hide.id, True, world.now)
    elif other == "missed":
        while not running(anna, game)[0]["seats"][1]["stand_in"]:
            for each in running(anna, game):
                if each["you"]["legal_actions"]:
                    anna.move(each["id"], {"type": "draw"} if each["turn"] < 9 else None)
            world.wait(HOUR / 2)
    go_away(world, anna, 40)
    world.wait(39 * DAY)
    assert states(anna, game) == HELD
    world.wait(DAY)
    assert states(anna, game) == PLAYING


def test_a_game_that_starts_while_all_are_away_waits_at_its_first_turn(world, anna, hide, kind):
    go_away(world, anna, 5)
    go_away(world, hide, 6)
    game = world.game(anna, hide, **kind)
    world.wait(4 * DAY)
    assert states(anna, game) == HELD and {each["turn"] for each in running(anna, game)} == {1}


def test_nobody_waits_for_a_disabled_player_to_come_back(world, anna, hide):
    game = world.game(anna, hide)
    go_away(world, hide, 300)
    operator_actions.set_disabled(world.site, hide.id, True, world.now)
    anna.put(f"/games/{game}/stand-in", ON)
    world.wait(0)
    assert anna.view(game)["status"] == "finished"


def test_a_pause_that_runs_out_does_not_end_the_wait(world, anna, hide, kind):
    game = world.game(anna, hide, **kind)
    for player in (anna, hide):
        player.put(f"/games/{game}/pause", ON)
        go_away(world, player, 40)
    world.wait(35 * DAY)
    assert states(anna, game) == HELD


def test_a_leagues_last_day_ends_a_table_at_which_all_are_away(world, anna, hide):
    league = anna.post("/leagues", {"name": "Club", "stages": 1, "stage_days": 5})["id"]
    path = f"/leagues/{league}"
    anna.post(f"{path}/members", {"members": [{"player_id": each.id} for each in (anna, hide)]})
    for player in (anna, hide):
        player.post(f"{path}/join")
        go_away(world, player, 40)
    anna.post(f"{path}/start")
    world.wait(5 * DAY - 1)
    assert anna.get(path)["status"] == "active"
    world.wait(1)
    assert anna.get(path)["status"] == "finished"


def public_table(anna, **more):
    return anna.create({"open": True}, visibility="public", **more)


def test_nobody_joins_from_the_public_list_while_their_games_wait(world, anna, hide, kind):
    game = public_table(anna, **kind)
    go_away(world, hide, 10, "wait")
    before = world.dump()["seats"]
    assert "End the holiday" in hide.post(f"/games/{game}/join", status=403)["detail"]
    assert world.dump()["seats"] == before
    world.wait(10 * DAY)
    assert hide.post(f"/games/{game}/join")["status"] == "active"


@pytest.mark.parametrize("how", ["link", "invited", "stand_in"])
def test_a_guest_or_someone_whose_games_go_on_may_join(world, anna, hide, how):
    game = anna.create(hide, visibility="public") if how == "invited" else public_table(anna)
    go_away(world, hide, 10, "stand_in" if how == "stand_in" else "wait")
    body = {"invite_code": anna.view(game)["invite_code"]} if how == "link" else None
    assert hide.post(f"/games/{game}/join", body)["status"] == "active"


@pytest.fixture
def stalled(world, anna, kind):
    """A public game that waits, from now, for the holiday of a stranger in seat 1."""
    stranger, game = world.player("stranger", mail=True), public_table(anna, **kind)
    stranger.post(f"/games/{game}/join")
    go_away(world, stranger, 20, "wait")
    for each in running(anna, game):
        if each["to_move"] == 0:
            anna.move(each["id"], {"type": "draw"})
    return game, stranger


def hand_over(player, game, status=200, seat=1):
    return player.put(f"/games/{game}/seats/{seat}/stand-in", status=status)


def test_after_three_days_another_player_can_hand_the_seat_over(world, anna, hide, stalled):
    game, stranger = stalled
    moment = rfc3339(world.now + 3 * DAY)
    world.wait(3 * DAY - 1)
    assert anna.view(game)["hand_over_at"] == moment
    assert moment in hand_over(anna, game, 403)["detail"]
    world.wait(1)
    for player, seat, status in (
        (hide, 1, 403),
        (stranger, 1, 403),
        (anna, 0, 403),
        (anna, 5, 404),
    ):
        hand_over(player, game, status, seat)
    for _ in range(2):
        assert hand_over(anna, game)["seats"][1]["stand_in"]
    world.wait(60)
    (mail,) = world.mails("stand_in", stranger)
    assert "waited three days" in mail.get_body(("plain",)).get_content()
    assert {each["to_move"] for each in running(anna, game)} == {0}
    go_away(world, anna, 25, "wait")
    world.wait(17 * DAY)
    assert not running(anna, game)[0]["seats"][1]["stand_in"]


def test_saving_the_holiday_again_does_not_restart_the_three_days(world, anna, stalled):
    game, stranger = stalled
    for _ in range(3):
        world.wait(DAY)
        go_away(world, stranger, 1.5, "wait")
    hand_over(anna, game)


def test_a_seat_that_is_taken_back_cannot_stall_the_game_again(world, anna, stalled):
    game, stranger = stalled
    world.wait(3 * DAY)
    hand_over(anna, game)
    assert seconds(stranger.put(f"/games/{game}/stand-in", OFF)["deadline"]) == world.now + HOUR
    world.wait(HOUR - 1)
    assert world.mails("reminder", stranger)
    go_away(world, stranger, 10, "wait")
    assert stranger.get(f"/games/{game}/seat")["stand_in"] == "holiday"
    assert {each["to_move"] for each in running(anna, game)} == {0}


def test_someone_who_has_come_home_keeps_their_seat(world, anna, stalled):
    game, stranger = stalled
    world.wait(4 * DAY)
    stranger.patch("/me", {"holiday": None})
    hand_over(anna, game, 403)


def test_the_page_says_when_and_then_has_the_button(world, anna, stalled):
    game, stranger = stalled
    surfer, address = page_of(world, anna, game)
    assert surfer.open(address).text.count("you can let the stand-in play for them") == 1
    world.wait(3 * DAY)
    surfer.open(address)
    surfer.press("Let the stand-in play for stranger")
    surfer, address = page_of(world, stranger, game)
    assert "no longer waits for your holidays" in surfer.open(address).text


def test_a_private_game_goes_on_waiting(world, anna, hide):
    game = world.game(anna, hide)
    go_away(world, hide, 20, "wait")
    if world.mover(game, anna, hide) is anna:
        anna.move(game, {"type": "draw"})
    world.wait(10 * DAY)
    assert anna.view(game)["hand_over_at"] is None
    assert "private" in hand_over(anna, game, 403)["detail"]

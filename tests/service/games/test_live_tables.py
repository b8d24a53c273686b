import pytest

from lamapost_service.common.times import DAY, HOUR, rfc3339
from lamapost_service.games import due_times, player_changes


def live_game(world, host, *opponents, **more):
    game = world.game(host, *opponents, live=True, **more)
    assert host.view(game)["status"] == "waiting"
    host.post(f"/games/{game}/start")
    return game


def play_out(world, game, *players):
    while players[0].view(game)["status"] == "active":
        if not any(each.move(game, quitting=True) for each in players):
            world.wait(due_times.NEW_ROUND_PAUSE_SECONDS)


@pytest.mark.parametrize(
    ("given", "field"),
    [
        ({"live": True, "turn_seconds": 14}, "turn_seconds"),
        ({"live": True, "turn_seconds": 601}, "turn_seconds"),
        ({"turn_seconds": 45}, "turn_seconds"),
        ({"live": "yes"}, "live"),
        ({"ends_at": 9}, "ends_at"),
        ({"ends_at": 101}, "ends_at"),
        ({"ends_at": 20, "rounds_at_once": 3}, "ends_at"),
    ],
)
def test_a_kind_of_game_that_does_not_exist_is_refused(world, anna, given, field):
    anna.get("/me")
    before = world.dump()
    refused = anna.post("/games", {"opponents": [{"bot": "easy"}], **given}, 422)
    assert list(refused["errors"]) == [field] and world.dump() == before


def test_a_game_ends_at_its_own_points_and_so_does_its_rematch(world, anna, hide):
    game = world.game(anna, hide, ends_at=10)
    over = world.finish(game, anna, hide, turns=0)
    highest = [max(seat["points"] for seat in each["seats"]) for each in over["rounds"]]
    assert max([0, *highest[:-1]]) < 10 <= highest[-1] and not over["live"]
    assert over["ends_at"] == anna.get(f"/games/{game}/record")["ends_at"] == 10
    assert anna.post(f"/games/{game}/rematch")["ends_at"] == 10
    invitation = world.mails("invitation", hide)[0].get_body(("plain",)).get_content()
    assert "someone has 10 points" in " ".join(invitation.split()) and "40 p" not in invitation
    assert anna.view(anna.create(hide, rounds_at_once=2))["ends_at"] is None


def test_a_league_that_names_its_points_plays_classic_games(anna, hide):
    plan = {"name": "Short", "members": [{"player": "anna"}, {"player": "hide"}]}
    anna.post("/leagues", plan | {"game": {"ends_at": 20, "rounds_at_once": 5}}, 422)
    league = anna.post("/leagues", plan | {"game": {"ends_at": 20}})["id"]
    hide.post(f"/leagues/{league}/join")
    (table,) = anna.post(f"/leagues/{league}/start")["tables"]
    assert (table["match"], anna.view(table["game"])["ends_at"]) == (None, 20)


def test_holidays_and_default_orders_leave_a_live_table_alone(world, anna, hide):
    until = rfc3339(world.now + 5 * DAY)
    anna.patch("/me", {"holiday": {"until": until, "games": "wait"}})
    hide.patch("/me", {"holiday": {"until": until, "games": "stand_in"}})
    hide.patch("/me", {"default_orders": {"play": "same_first", "stuck": "draw"}})
    game = live_game(world, anna, hide, bank_seconds=0)
    for _ in range(2):
        view = anna.view(game)
        assert (view["live"], view["deadline"]) == (True, rfc3339(world.now + 45))
        assert not any(seat["stand_in"] or seat["away_until"] for seat in view["seats"])
        world.wait(45)
    assert [move["by"] for move in anna.view(game)["history"]] == ["stand_in"] * 2


def test_a_table_that_everyone_leaves_sleeps_and_ends_with_no_mail_but_the_result(
    world, anna, hide
):
    game = live_game(world, anna, hide, ends_at=10, turn_seconds=15)
    before = len(world.mails())
    anna.post(f"/games/{game}/messages", {"text": "Cake is ready"})
    for each in (anna, hide):
        player_changes.mail_waiting_turns(world.site, each.id, world.now)
    world.wait(HOUR)
    assert anna.view(game)["asleep"] and not anna.events(game, "reminder")
    world.wait(due_times.LONGEST_LIVE_WAIT)
    assert anna.view(game)["status"] == "finished"
    world.wait(DAY)
    assert [mail["X-Lamapost-Kind"] for mail in world.mails()[before:]] == ["result"] * 2


def test_a_live_table_that_never_starts_is_cancelled_the_same_day(world, anna):
    game = anna.create({"open": True}, live=True)
    world.wait(due_times.LONGEST_LIVE_WAIT)
    assert anna.view(game)["status"] == "cancelled" and not world.mails()


def test_each_bot_pauses_and_the_worker_is_told_when_to_go_on(world, anna):
    game, waits = live_game(world, anna, "steady", "steady"), []
    while not anna.view(game)["you"]["legal_actions"]:
        world.wait(due_times.BOT_PAUSE_SECONDS)
    world.site.send_when_due = lambda kind, job_id, seconds: waits.append(seconds)
    turn = anna.move(game, {"type": "draw"})["turn"]
    for moved in range(2):
        world.wait(due_times.BOT_PAUSE_SECONDS - 0.25)
        anna.post(f"/games/{game}/messages", {"text": "Hurry up"})
        assert anna.view(game)["turn"] == turn + moved
        world.wait(0.25)
    assert anna.view(game)["turn"] == turn + 2
    assert waits[:2] == [due_times.BOT_PAUSE_SECONDS] * 2


def test_a_live_rematch_keeps_its_host_and_mails_no_invitation(world, anna, hide):
    game = live_game(world, anna, hide, ends_at=10, turn_seconds=20)
    play_out(world, game, anna, hide)
    invitations = len(world.mails("invitation"))
    again = hide.post(f"/games/{game}/rematch")
    assert (again["live"], again["turn_seconds"], again["organiser"]) == (True, 20, anna.id)
    assert "invite_code" not in again and len(world.mails("invitation")) == invitations
    assert anna.post(f"/games/{game}/rematch")["id"] == again["id"]
    assert anna.post(f"/games/{again['id']}/start")["status"] == "active"

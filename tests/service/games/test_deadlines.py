import pytest

from lamapost_engine.bots import BOTS
from lamapost_service.games.clocks import uptime
from tests.service.rigging import DAY, DRAW, HOUR, seconds, table_of_two

NIGHT = {"start": "23:00", "end": "07:00"}


@pytest.fixture
def game(world, anna, hide):
    return table_of_two(world, anna, hide, turn_seconds=10 * HOUR, bank_seconds=5 * HOUR)


def left(world, player, game):
    return seconds(player.view(game)["deadline"]) - world.now


def actors(player, game):
    return [event["action"]["by"] for event in player.events(game, "action")]


def test_at_the_deadline_and_not_before_the_stand_in_plays_and_the_player_is_told(
    world, anna, game
):
    assert left(world, anna, game) == 15 * HOUR
    world.wait(15 * HOUR - 1)
    assert actors(anna, game) == []
    world.wait(1)
    seat = anna.view(game)["seats"][0]
    assert (actors(anna, game), seat["bank_left"], seat["stand_in"]) == (["stand_in"], 0, False)
    assert len(world.mails("stand_in", anna)) == 1


def test_one_reminder_comes_when_a_fifth_of_the_turn_is_left(world, anna, game):
    for wait, reminders in [(8 * HOUR - 1, 0), (1, 1), (6 * HOUR, 1)]:
        world.wait(wait)
        assert len(world.mails("reminder", anna)) == reminders


def test_no_reminder_comes_for_a_turn_that_has_passed(world, anna, game):
    world.wait(7 * HOUR)
    anna.move(game)
    world.wait(2 * HOUR)
    assert world.mails("reminder") == []


@pytest.mark.parametrize(("taken", "bank"), [(10, 5), (12, 3)])
def test_only_time_beyond_the_turn_comes_out_of_the_bank(world, anna, hide, game, taken, bank):
    world.wait(taken * HOUR)
    assert anna.move(game, DRAW)["seats"][0]["bank_left"] == bank * HOUR
    hide.move(game, DRAW)
    assert left(world, anna, game) == (10 + bank) * HOUR


def test_the_creator_chooses_the_stand_ins_level(world, anna, hide, monkeypatch):
    monkeypatch.setitem(BOTS, "easy", lambda view: view.legal_actions[-1])
    game = table_of_two(world, anna, hide, stand_in_level="easy")
    world.wait(3 * DAY)
    assert anna.events(game, "action")[0]["action"]["type"] == "quit"


@pytest.mark.parametrize(("turn", "until_deadline"), [(HOUR, 9 * HOUR), (HOUR - 1, HOUR - 1)])
def test_quiet_hours_stop_the_clock_in_games_of_an_hour_a_turn(
    world, anna, hide, turn, until_deadline
):
    anna.patch("/me", {"quiet_hours": NIGHT, "timezone": "Asia/Tokyo"})
    world.wait(1.5 * HOUR)
    game = table_of_two(world, anna, hide, turn_seconds=turn, bank_seconds=0)
    assert left(world, hide, game) == until_deadline


def test_an_outage_is_given_back_once(world, anna, game):
    world.wait(HOUR)
    world.outage(2 * DAY)
    uptime.note_sweep(world.site, world.now)
    assert (actors(anna, game), left(world, anna, game)) == ([], 14 * HOUR)
    assert len(anna.events(game, "deadline_changed")) == 1
    assert anna.move(game)["seats"][0]["bank_left"] == 5 * HOUR


def test_a_job_that_runs_before_the_sweep_is_back_plays_nobodys_turn(world, anna, game):
    world.wait(HOUR)
    world.now += 2 * DAY
    world.work()
    assert (actors(anna, game), left(world, anna, game)) == ([], 14 * HOUR)


def test_a_gap_of_a_minute_is_no_outage(world, anna, game):
    world.outage(60)
    assert left(world, anna, game) == 15 * HOUR - 60


@pytest.mark.parametrize("reachable", [True, False])
def test_the_mailbox_is_read_before_a_deadline_counts(make_world, reachable):
    world = make_world(imap_url="imap://user:secret@127.0.0.1:1")
    anna, hide = world.player("anna", mail=True), world.player("hide")
    game = table_of_two(world, anna, hide, turn_seconds=HOUR, bank_seconds=0)
    world.wait(HOUR + 20)
    assert actors(anna, game) == []
    if reachable:
        uptime.note_mailbox_read(world.site, world.now)
    world.wait(HOUR - 21)
    assert actors(anna, game) == ["stand_in"] * reachable
    world.wait(100)
    assert actors(anna, game)[0] == "stand_in"

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa

from lamapost_engine import replay
from lamapost_service.games import tables
from lamapost_service.jobs.job import Job
from lamapost_service.lobby import waiting
from lamapost_service.store import prepared
from tests.service.rigging import DRAW, HOUR, QUIT, play, rig, table_of_two


@pytest.fixture
def game(world, anna, hide):
    return table_of_two(world, anna, hide, "345L", "126L", visibility="public")


def send(player, game, turn, action):
    return player.send("POST", f"/games/{game}/actions", {"turn": turn, **action})


def at_once(*calls):
    start = threading.Barrier(len(calls))

    def run(call):
        start.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def test_an_action_answers_with_the_new_view(anna, game):
    view = anna.move(game, play(4))
    assert (view["turn"], view["to_move"], view["top_card"]) == (2, 1, "4")
    assert view["you"] == {
        "seat": 0,
        "hand": ["3", "5", "llama"],
        "hand_points": 18,
        "legal_actions": [],
    }
    assert view["history"] == [{"turn": 1, "seat": 0, "type": "play", "card": "4", "by": "player"}]


def test_the_same_action_again_is_replayed_and_nothing_happens_twice(world, anna, hide, game):
    anna.move(game, play("4"))
    hide.move(game, DRAW)
    before = world.dump()
    again = send(anna, game, 1, play(4))
    assert (again.headers["Idempotent-Replayed"], again.json()["turn"]) == ("true", 3)
    assert world.dump() == before


def test_a_replay_works_after_the_game_has_ended(world, anna, game):
    rig(world, game, "3", "L", points=(0, 39))
    assert anna.move(game, play(3))["winners"] == [0]
    assert send(anna, game, 1, play(3)).status_code == 200
    assert send(anna, game, 1, QUIT).json()["code"] == "game_not_active"


def test_checks_run_in_the_published_order_and_change_nothing(world, anna, hide, game):
    anna.move(game, play(4))
    hide.get("/me")
    before = world.dump()
    for player, turn, action, code in [
        (anna, 1, DRAW, "stale_turn"),
        (hide, 1, play(4), "stale_turn"),
        (anna, 3, play(1), "stale_turn"),
        (anna, 2, play(1), "not_your_turn"),
        (hide, 2, play(1), "illegal_action"),
    ]:
        problem = send(player, game, turn, action).json()
        assert problem["code"] == code
    assert problem["legal_actions"] == [DRAW, QUIT]
    assert world.dump() == before


def test_a_spectator_sees_no_hand_and_cannot_act(world, anna, game):
    anna.move(game, DRAW)
    spectator = world.player("spectator")
    view = spectator.view(game)
    assert (view["you"], view["history"]) == (
        None,
        [{"turn": 1, "seat": 0, "by": "player", **DRAW}],
    )
    assert send(spectator, game, 2, {"type": "nonsense"}).json()["code"] == "forbidden"


def test_a_view_that_has_not_changed_answers_304(anna, hide, game):
    known = {"If-None-Match": anna.send("GET", f"/games/{game}").headers["ETag"]}
    hide.put(f"/games/{game}/orders", {"play": "if_only"})
    anna.call("GET", f"/games/{game}", status=304, headers=known)
    hide.call("GET", f"/games/{game}", status=200, headers=known)
    anna.move(game)
    anna.call("GET", f"/games/{game}", status=200, headers=known)


@pytest.mark.parametrize("bots", [["steady"], ["easy", "steady", "expert", "easy"]])
def test_the_record_replays_to_the_stored_state(world, anna, hide, bots):
    game = world.game(anna, hide, *bots)
    world.finish(game, anna, hide, turns=20)
    assert (
        replay(anna.get(f"/games/{game}/record"))[-1][1:]
        == tables.look_at(world.site, game).first.game[1:]
    )


def test_a_move_costs_a_few_statements_whatever_the_turn(world, anna, hide, monkeypatch):
    game, counts, statements = world.game(anna, hide), [], []
    engine, run = world.site.db.engine, prepared._execute
    monkeypatch.setattr(prepared, "_execute", lambda *call: statements.append(call) or run(*call))
    sa.event.listen(engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
    while (view := anna.view(game))["status"] == "active":
        mover, view = (anna, view) if view["you"]["legal_actions"] else (hide, hide.view(game))
        statements.clear()
        # After a hundred turns the last action, which is to quit, brings the end soon.
        send(mover, game, view["turn"], view["you"]["legal_actions"][-(len(counts) > 100)])
        counts.append(len(statements))
    # The token, BEGIN and COMMIT are among them. A round's end adds its notices.
    assert min(counts) >= 8 and max(counts) <= (15 if world.site.db.is_sqlite else 12)


def test_of_two_actions_at_once_one_is_taken(world, anna, game):
    answers = at_once(*(lambda a=a: send(anna, game, 1, a) for a in (DRAW, QUIT, play(3), play(4))))
    assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409]
    assert [event["action"]["seat"] for event in anna.events(game, "action")].count(0) == 1


def test_a_person_who_moves_just_as_the_stand_in_does_gets_one_action(world, anna, hide):
    for _ in range(10):
        game = table_of_two(world, anna, hide, turn_seconds=HOUR, bank_seconds=0)
        late = world.now + HOUR
        answer, _ = at_once(
            lambda game=game: send(anna, game, 1, DRAW),
            lambda game=game, late=late: waiting.tick(world.site, Job("tick", late, game), late),
        )
        first = anna.view(game)["history"][0]
        assert (answer.status_code, first["by"]) in [(200, "player"), (409, "stand_in")]
        assert [e["action"]["seat"] for e in anna.events(game, "action")].count(0) == 1

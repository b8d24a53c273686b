"""A match's events and record, for all rounds together."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from lamapost_engine.record import verify
from tests.servers import eventually
from tests.service.games.test_matches import match_of, play_out, rounds_of
from tests.service.rigging import DRAW


@pytest.fixture
def game(world, anna, hide):
    return world.game(anna, hide, rounds_at_once=3)


def path_of(player, game):
    return f"/matches/{match_of(player, game)['id']}"


def follow(player, path, page=None, **query):
    found, after = [], {"after": page["next"]} if page else {}
    while (page := player.get(f"{path}/events", **after, **query))["items"]:
        found, after = found + page["items"], {"after": page["next"]}
    return found


def test_the_events_are_those_of_every_round_in_order_with_talk_once(world, anna, hide, game):
    path, rounds = path_of(anna, game), rounds_of(anna, game)
    for each in reversed(rounds):
        world.wait(60)
        world.mover(each, anna, hide).move(each, DRAW)
    hide.post(f"/games/{rounds[1]}/messages", {"text": "hola"}, 201)
    play_out(world, game, anna, hide)
    events = follow(anna, path)
    assert events == follow(anna, path, limit=23)
    for each in rounds:
        own = [event for event in anna.events(each) if each == game or event["type"] != "message"]
        assert [event for event in events if event["game"] == each] == own
    assert [event["match_label"] for event in follow(anna, path, types="action")[:3]] == [*"CBA"]
    assert [event["text"] for event in follow(anna, path, types="message")] == ["hola"]
    ends = follow(anna, path, types="game_finished,match_finished", limit=1)
    assert [event["type"] for event in ends] == ["game_finished"] * 3 + ["match_finished"]


def test_a_cursor_from_before_the_start_misses_no_round(anna, hide):
    game = anna.create(hide, rounds_at_once=3)
    path = path_of(anna, game)
    before = anna.get(f"{path}/events")
    hide.post(f"/games/{game}/join")
    assert before["items"] + follow(anna, path, before) == follow(anna, path)
    assert len(follow(anna, path, before, types="round_started")) == 3


def test_a_spectator_waits_for_a_move_in_any_round_and_sees_no_card(world, anna, hide):
    game = world.game(anna, hide, rounds_at_once=2, visibility="public")
    last, watcher = rounds_of(anna, game)[-1], world.player("marta")
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(watcher.get, f"{path_of(anna, game)}/events", after="now", wait=60)
        eventually(lambda: world.site.feed_watcher._waiting)
        world.mover(last, anna, hide).move(last, DRAW)
        (event,) = waiting.result(30)["items"]
    assert (event["game"], event["action"]["type"]) == (last, "draw")
    assert "card" not in event["action"]


def test_a_foreign_cursor_and_a_stranger_are_refused(world, anna, game):
    path, id = path_of(anna, game), match_of(anna, game)["id"]
    for cursor in (f"{game}-0", f"{id}-0.0.0.0", f"{id}-0.9999", f"{id}-0.x", "7"):
        assert "after" in anna.get(f"{path}/events", 422, after=cursor)["errors"]
    stranger = world.player("marta")
    for part in ("events", "record"):
        assert stranger.get(f"{path}/{part}", 404) == stranger.get(f"/matches/{game}/{part}", 404)


def test_your_turn_names_the_match_as_a_view_does(world, anna, hide, game):
    for each in (rounds_of(anna, game)[2], world.game(anna, hide)):
        mover = world.mover(each, anna, hide)
        assert mover.events(each, "your_turn")[0]["match"] == mover.view(each)["match"]


def test_a_finished_matchs_record_has_each_rounds_and_holds(world, anna, hide, game):
    path = path_of(anna, game)
    assert anna.get(f"{path}/record", 409)["code"] == "game_not_finished"
    match, record = play_out(world, game, anna, hide), anna.get(f"{path}/record")
    rounds = [anna.get(f"/games/{each['id']}/record") for each in match["games"]]
    assert record == {"rounds": rounds, "points": match["points"], "winners": match["winners"]}
    verify(record)

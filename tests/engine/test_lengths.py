"""Classic games that end at other points than 40, and the records of matches."""

import copy
import json

import pytest

from lamapost_engine import ONE_ROUND, BadRecord, Malformed, classic, new_game, replay, view
from lamapost_engine.bots.steady import steady
from lamapost_engine.record import verify, write_match_record, write_record
from lamapost_engine.snapshot import freeze, thaw
from lamapost_engine.view_json import parse_view
from lamapost_workers.arena.deals import play, winners_of
from tests.engine.positions import deal


def records_of(played):
    return [write_record(dealt, "abc", moves, game.rules) for dealt, game, moves in played]


@pytest.mark.parametrize("ends_at", [10, 25, 100])
def test_a_game_ends_with_the_first_round_that_reaches_its_points(ends_at):
    played = play([steady] * 3, [deal(3)], classic(ends_at))
    game, (record,) = played[0].game, records_of(played)
    *earlier, last = (max(each.points) for each in game.rounds)
    assert max(earlier, default=0) < ends_at <= last
    assert record["ends_at"] == view(game, 0).to_json()["ends_at"] == ends_at
    assert replay(record)[-1][1:] == game[1:]
    assert thaw(json.loads(json.dumps(freeze(game))), game.dealer, game.rules) == game


@pytest.mark.parametrize("ends_at", [9, 101, 0, 20.0, "20", True, None])
def test_other_lengths_are_refused(ends_at):
    with pytest.raises(Malformed, match="10 to 100"):
        classic(ends_at)


@pytest.mark.parametrize(("rules", "ends_at"), [(classic(20), 20), (ONE_ROUND, None)])
def test_a_program_is_told_where_the_game_ends(rules, ends_at):
    game = new_game(deal(2), rules)
    sent = view(game, game.to_move).to_json()
    assert parse_view(sent).ends_at == sent.pop("ends_at") == ends_at
    assert parse_view(sent).ends_at == 40
    with pytest.raises(Malformed, match="ends_at: expected"):
        parse_view({**sent, "ends_at": 5})


PLAYED = play([steady] * 3, [deal(3, seed) for seed in range(3)], ONE_ROUND)
MATCH = write_match_record(records_of(PLAYED))
(CLASSIC_RECORD,) = records_of(play([steady] * 3, [deal(3)], classic(10)))


def test_a_matchs_record_holds():
    verify(json.loads(json.dumps(MATCH)))
    assert tuple(MATCH["winners"]) == winners_of(PLAYED)
    assert [each["ends_at"] for each in MATCH["rounds"]] == [None] * 3


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (lambda it: it.update(points=[0, 0, 0]), "match: points should be"),
        (lambda it: it.update(winners=[]), "match: winners should be"),
        (lambda it: it.update(rounds=[]), "1 to 6 rounds, not 0"),
        (lambda it: it["rounds"].pop(), "match: points should be"),
        (lambda it: it["rounds"].append(it["rounds"][0]), "round D: an earlier round has the same"),
        (lambda it: it["rounds"].append(CLASSIC_RECORD), "round D: the rules of a round"),
        (lambda it: it["rounds"].append(7), "round D: expected an object"),
        (lambda it: it["rounds"][1]["seats"].reverse(), "round B: the seats are not those"),
        (lambda it: it["rounds"][1].update(ends_at=40), "round B: ends_at must be null"),
        (lambda it: it["rounds"][2]["rounds"][0]["actions"].pop(0), "round C, action 1: it was"),
    ],
)
def test_a_damaged_match_is_refused_at_its_first_fault(damage, fault):
    damage(record := copy.deepcopy(MATCH))
    with pytest.raises(BadRecord, match=fault):
        verify(record)

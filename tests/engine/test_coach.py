import json

import pytest

from lamapost_engine import (
    CLASSIC,
    DRAW,
    ONE_ROUND,
    QUIT,
    Malformed,
    Move,
    Standing,
    act,
    new_game,
    replay,
    view,
    write_record,
)
from lamapost_engine.bots.easy import easy
from lamapost_engine.bots.expert import expert
from lamapost_engine.coach import NOISE, remark, review
from tests.engine.positions import result
from tests.engine.test_bots import deal, holding
from training.calibration import chances, costs
from training.games import USUAL_GAME, USUAL_MATCH, Kind
from training.strength import shipped_expert


def record_of(bots, by="player", rules=CLASSIC):
    game, moves = new_game(dealt := deal(len(bots), 3), rules), []
    while (seat := game.to_move) is not None:
        action = bots[seat](view(game, seat))
        moves.append(Move(game.turn, seat, *action, by))
        game = act(game, action)
    return write_record(dealt, ["someone"] * len(bots), moves, rules)


@pytest.mark.parametrize("seats", [2, 5])
def test_a_remark_gives_the_decision_the_experts_choice_and_its_cost(seats):
    record = record_of([expert, *[easy] * (seats - 1)])
    remarks, positions = review(record, 1), replay(record)
    turns = [found["turn"] for found in remarks]
    assert turns and turns == sorted(set(turns))
    assert json.loads(json.dumps(remarks)) == remarks == review(record, 1)
    for found in remarks:
        seen = view(positions[found["turn"] - 1], 1)
        assert (found["round"], found["top_card"]) == (seen.round, seen.top_card)
        assert found["hand"] == list(seen.hand)
        assert easy(seen).to_json() == found["played"] != found["expert"] == expert(seen).to_json()
        assert NOISE <= found["cost"] <= found["chance"] <= 1


def test_playing_as_the_expert_draws_no_remark():
    assert review(record_of([expert, easy]), 0) == []


def test_differences_within_the_noise_are_left_out():
    record = record_of([easy, easy])
    views = [view(game, 0) for game in replay(record) if game.to_move == 0]
    assert len(review(record, 0)) < sum(easy(seen) != expert(seen) for seen in views)


@pytest.mark.parametrize(
    ("by", "judged"), [("orders", True), (None, True), ("stand_in", False), ("bot", False)]
)
def test_only_the_persons_own_decisions_are_judged(by, judged):
    assert bool(review(record_of([easy, easy], by), 0)) == judged


def test_a_decision_is_judged_alike_whatever_was_hidden():
    record = record_of([easy, easy])
    positions = replay(record)
    for found in review(record, 0):
        game = positions[found["turn"] - 1]
        llamas = ("llama",) * len(game.hands[1])
        other = game._replace(hands=(game.hands[0], llamas), draw_pile=game.draw_pile[::-1])
        assert remark(view(other, 0), easy(view(game, 0))) == found


def test_quitting_into_a_lost_game_costs_nearly_the_whole_chance():
    found = remark(holding("3 llama", "3", points=(30, 20)), QUIT)
    assert found["cost"] > 0.6 * found["chance"] > 0.1


def test_quitting_alone_with_a_hand_that_could_be_shed_is_costly():
    assert remark(holding("5 6 llama", "5", quit=(False, True)), QUIT)["cost"] > 0.1


def test_drawing_instead_of_going_out_is_costly():
    assert remark(holding("llama", "6", points=(20, 20)), DRAW)["cost"] > 0.1


def chance_at(size, *results):
    standing = Standing([result(*hands) for hands in results], size)
    return remark(holding("llama", "6")._replace(standing=standing), DRAW)["chance"]


def test_going_out_is_worth_as_much_as_the_match_allows():
    behind = chance_at(3, ("456L", "1"), ("L", "1"))
    assert behind < 0.5 < chance_at(5) < 0.9 < chance_at(1)


def test_a_lead_is_worth_more_the_sooner_the_game_ends():
    leading = holding("llama", "6", points=(0, 15))
    short, usual, long = (
        remark(leading._replace(ends_at=n), DRAW)["chance"] for n in (20, 40, 100)
    )
    assert short > usual > long > 0.5


def test_each_turn_of_a_round_is_judged_by_the_standing_at_that_turn():
    record = record_of([lambda _: QUIT, lambda seen: seen.legal_actions[0]], rules=ONE_ROUND)
    (alone,) = review(record, 0)
    assert [alone] == review(record, 0, lambda _: Standing((), 1))
    ahead = {alone["turn"]: Standing([result("1", "46")], 2)}
    assert review(record, 0, ahead.__getitem__)[0]["chance"] > alone["chance"] + 0.1


def test_a_seat_that_the_game_lacks_is_refused():
    with pytest.raises(Malformed, match="no seat 2"):
        review(record_of([easy, easy]), 2)


@pytest.mark.slow
@pytest.mark.parametrize("seats", [2, 4])
def test_positions_are_won_about_as_often_as_they_are_rated(seats):
    rated, won = chances(seats, USUAL_GAME, 4000, shipped_expert(seats))
    for centre in (0.1, 0.3, 0.5, 0.7, 0.9):
        band = abs(rated - centre) < 0.1
        assert won[band].mean() == pytest.approx(rated[band].mean(), abs=0.06)


@pytest.mark.slow
@pytest.mark.parametrize("seats", [2, 4])
@pytest.mark.parametrize("kind", [USUAL_MATCH, Kind(ends_at=15)], ids=str)
def test_matches_and_short_games_are_won_about_as_often_as_they_are_rated(seats, kind):
    rated, won = chances(seats, kind, 1000, shipped_expert(seats))
    for band in (rated < 0.2, (rated >= 0.2) & (rated < 0.5), rated >= 0.5):
        assert won[band].mean() == pytest.approx(rated[band].mean(), abs=0.08)


@pytest.mark.slow
def test_slips_lose_about_as_many_games_as_they_are_said_to_cost():
    rated, lost = costs(2, 2000)
    reported = rated >= NOISE
    assert lost[reported].mean() == pytest.approx(rated[reported].mean(), rel=0.4)

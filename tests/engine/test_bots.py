import hashlib
import random
import subprocess
import sys
from importlib.resources import files

import numpy as np
import pytest

from lamapost_engine import DRAW, QUIT, Deal, Standing, act, classic, new_game, play, view
from lamapost_engine.bots import BOTS
from lamapost_engine.bots.easy import easy
from lamapost_engine.bots.expert import expert
from lamapost_engine.bots.steady import steady
from lamapost_engine.view import SeatView
from tests.engine.positions import result
from training.calibration import steady_8
from training.games import USUAL_GAME
from training.strength import shares, shipped_expert


def deal(seats, number):
    return Deal(hashlib.sha256(b"%d" % number).digest(), [""] * seats)


def careless(seen, rng):
    """Draws far too often, and so reaches big hands and empty piles."""
    weights = [{"play": 10, "draw": 15, "quit": 1}[action.type] for action in seen.legal_actions]
    return rng.choices(seen.legal_actions, weights)[0]


def careless_views(seats, games):
    rng = random.Random(seats)
    for number in range(games):
        game = new_game(deal(seats, number))
        while not game.finished:
            yield (seen := view(game, game.to_move))
            game = act(game, careless(seen, rng))


def holding(hand, top, **changes):
    game = new_game(deal(2, 0))
    hands = (tuple(hand.split()), game.hands[1])
    return view(game._replace(to_move=0, hands=hands, top_card=top, first_card=top, **changes), 0)


@pytest.mark.parametrize("seats", range(2, 7))
@pytest.mark.parametrize("level", BOTS)
def test_a_bot_gives_a_view_one_legal_action_whatever_it_was_asked_before(level, seats):
    views = list(careless_views(seats, 2))
    actions = list(map(BOTS[level], views))
    assert all(a in seen.legal_actions for a, seen in zip(actions, views, strict=True))
    assert list(map(BOTS[level], reversed(views))) == actions[::-1]


@pytest.mark.filterwarnings("error")
def test_expert_plays_legally_on_a_view_that_no_game_could_reach():
    seen = holding("1 " * 9 + "2", "1")
    history = list(careless_views(2, 1))[20].history * 9
    for seats in ([(0, False, 999)] * 2, [(56, False, 0), (0, True, 40), (0, False, 0)]):
        odd = seen._replace(seats=tuple(map(SeatView._make, seats)), history=history, draw_pile=0)
        assert expert(odd) in odd.legal_actions


def test_expert_left_alone_plays_the_same_value_before_the_next():
    assert expert(holding("3 4", "3", quit=(False, True))) == play(3)


def test_expert_does_not_quit_into_a_lost_game():
    assert expert(holding("5 6 llama", "1", points=(35, 0))) == DRAW


@pytest.mark.parametrize(("ends_at", "action"), [(20, QUIT), (100, DRAW)])
def test_expert_settles_for_a_hand_when_that_ends_the_game_in_its_favour(ends_at, action):
    assert expert(holding("6 llama", "2", points=(0, 19), rules=classic(ends_at))) == action


@pytest.mark.parametrize(
    ("hand", "results", "action"),
    [
        pytest.param("llama", [("1", "456L")], QUIT, id="far ahead"),
        pytest.param("llama", [("456L", "1")], DRAW, id="far behind"),
        pytest.param("1 2 6", [("1", "1"), ("46", "L")], DRAW, id="level"),
        pytest.param("1 2 6", [("", "1"), ("56", "L")], QUIT, id="level, with a chip to come"),
    ],
)
def test_expert_settles_for_a_hand_only_if_the_match_allows_it(hand, results, action):
    standing = Standing([result(*hands) for hands in results], len(results) + 1)
    assert expert(holding(hand, "3")._replace(standing=standing)) == action


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("size", range(1, 7))
def test_expert_plays_legally_at_any_standing_of_any_match(size):
    seen = next(careless_views(3, 1))
    for finished in range(size):
        standing = Standing([result("", "123456L", "1")] * finished, size)
        assert expert(seen._replace(standing=standing)) in seen.legal_actions


def test_steady_quits_only_when_stuck_at_its_threshold():
    assert steady(holding("2 6", "3"), 8) == QUIT
    assert steady(holding("2 6", "3"), 7) == DRAW
    assert steady(holding("2 6", "5"), 8) == play(6)


def test_easy_never_quits_with_a_card_that_fits_and_seldom_overlooks_one():
    actions = [easy(seen) for seen in careless_views(3, 6) if seen.legal_actions[0].card]
    assert QUIT not in actions
    assert 0 < actions.count(DRAW) < len(actions) / 5


def holds_the_bar(player, seats):
    won = shares(seats, USUAL_GAME, player, 8, 2000)
    return won.mean() + 1.96 * won.std() / len(won) ** 0.5 > {2: 0.806, 4: 0.456}[seats]


@pytest.mark.parametrize("seats", [2, 4])
def test_expert_holds_the_bar_against_steady_8(seats):
    assert holds_the_bar(shipped_expert(seats), seats)


@pytest.mark.parametrize("seats", [2, 4])
def test_an_expert_that_leaves_a_third_of_its_turns_to_steady_misses_the_bar(seats):
    rng, strong = np.random.default_rng(0), shipped_expert(seats)

    def weaker(rounds, at, legal):
        leaves = rng.random(len(at)) < 1 / 3
        return np.where(leaves, steady_8(rounds, at, legal), strong(rounds, at, legal))

    assert not holds_the_bar(weaker, seats)


def test_weights_are_under_a_megabyte():
    assert len(files("lamapost_engine.bots.learned").joinpath("weights.npz").read_bytes()) < 10**6


def test_importing_the_bots_and_the_coach_does_not_load_numpy():
    code = "import sys, lamapost_engine.bots, lamapost_engine.coach; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"

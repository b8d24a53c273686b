import random
import shlex
import subprocess
import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from lamapost_engine import IllegalAction, Malformed, view
from lamapost_engine.env import env, observation_of
from tests.end_to_end.test_readme import ROOT, blocks
from tests.engine.positions import position
from tests.workers.test_arena import match


# It advises against an observation with a mask, in any game that is not one of its own.
@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo.test")
@pytest.mark.parametrize("players", [2, 3, 6])
def test_it_passes_pettingzoos_own_tests(players):
    api_test(env(players), num_cycles=60)
    seed_test(lambda: env(players), num_cycles=60)


def test_an_observation_counts_from_the_top_card_and_from_its_reader():
    game = position("1", "334L", "22", to_move=1, first_card="3", points=(5, 6, 7))
    seen = observation_of(view(game, 1))
    hand, shown, top, rest = np.split(seen["observation"], [7, 14, 21])
    assert list(hand) == [2, 1, 0, 0, 1, 0, 0]
    assert (list(shown), list(top)) == ([1, 0, 0, 0, 0, 0, 0], [0, 0, 1, 0, 0, 0, 0])
    assert list(rest) == [17, 37, 40, 4, 0, 6, 2, 0, 7, 1, 0, 5]
    assert list(seen["action_mask"]) == [1, 1, 1, 1]
    assert not observation_of(view(game, 0))["action_mask"].any()


def test_an_observation_is_the_same_whatever_is_hidden():
    game = position("34", "15")
    other = position("34", "LL", draw_pile=game.draw_pile[::-1])
    np.testing.assert_equal(observation_of(view(game, 0)), observation_of(view(other, 0)))


def test_the_winners_share_the_only_reward():
    game, chance, rewards = env(3, ends_at=20), random.Random(0), {}
    game.reset(seed=0)
    for agent in game.agent_iter():
        observation, rewards[agent], over, _, _ = game.last()
        assert over or not rewards[agent]
        game.step(None if over else chance.choice(observation["action_mask"].nonzero()[0]))
    winners = game.view("player_0").winners
    assert rewards == {f"player_{seat}": (seat in winners) / len(winners) for seat in range(3)}


def test_each_reset_deals_afresh_and_a_seed_repeats_the_series():
    def hands(seed):
        game = env()
        return [game.reset(each) or game.view("player_0").hand for each in (seed, None, None)]

    assert hands(1) == hands(1) != hands(2)
    assert len(set(hands(1))) == 3


def test_an_action_that_the_mask_rules_out_is_refused_and_changes_nothing():
    game = env()
    for seed in range(10):
        game.reset(seed)
        before = game.view(game.agent_selection)
        for action in (*(game.last()[0]["action_mask"] == 0).nonzero()[0], -1, 4, None):
            with pytest.raises(IllegalAction):
                game.step(action)
        assert game.view(game.agent_selection) == before


@pytest.mark.parametrize("asked", [{"players": 1}, {"players": 7}, {"ends_at": 9}])
def test_a_game_that_the_rules_lack_is_refused(asked):
    with pytest.raises(Malformed):
        env(**asked)


@pytest.mark.slow
def test_the_example_trains_a_bot_that_beats_easy_in_the_arena(tmp_path):
    (script,) = (block for block in blocks("docs/training-a-bot.md", "sh") if "arena" in block)
    script = script.replace("python docs", f"{sys.executable} {ROOT}/docs")
    train, arena = map(shlex.split, script.replace("table.json", f"{tmp_path}/t").splitlines())
    subprocess.run(train, check=True)
    assert match(*arena[2:], "--jobs", 1, "--timeout", 60)["bots"][0]["low"] > 0.5

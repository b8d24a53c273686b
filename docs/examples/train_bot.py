"""Learns a table of choices by playing against `steady`, and plays from it.

Usage: train_bot.py train TABLE GAMES, and then as a bot: train_bot.py play TABLE
"""

import json
import random
import sys
from collections import defaultdict
from pathlib import Path

from lamapost_engine.bots import BOTS
from lamapost_engine.env import actions_of, env, observation_of
from lamapost_engine.view_json import parse_view

HAND_POINTS = 21


def situation(observation):
    return f"{observation['action_mask']} {observation['observation'][HAND_POINTS] // 8}"


def best(table, observation):
    """The legal action that has won most often in this situation."""
    tallies, legal = table[situation(observation)], observation["action_mask"].nonzero()[0]
    return max(legal, key=lambda action: (tallies[action][0] + 1) / (tallies[action][1] + 2))


def train(table, games):
    game, chance = env(players=2, ends_at=10), random.Random(0)
    for seed in range(games):
        game.reset(seed=seed)
        tried = set()
        for agent in game.agent_iter():
            observation, reward, over, _, _ = game.last()
            if over:
                action = None
                for key, taken in tried if agent == "player_0" else ():
                    table[key][taken][0] += reward
                    table[key][taken][1] += 1
            elif agent == "player_0":
                action = best(table, observation)
                if chance.random() < 0.1:
                    action = chance.choice(observation["action_mask"].nonzero()[0])
                tried.add((situation(observation), action))
            else:
                seen = game.view(agent)
                action = actions_of(seen).index(BOTS["steady"](seen))
            game.step(action)


if (sys.argv[1:2], len(sys.argv)) not in ((["train"], 4), (["play"], 3)):
    sys.exit(__doc__)
# For each situation and action: the games won, and the games in which it was taken.
table, file = defaultdict(lambda: [[0, 0] for _ in range(4)]), Path(sys.argv[2])
if sys.argv[1] == "train":
    train(table, int(sys.argv[3]))
    file.write_text(json.dumps(table))
else:
    table.update(json.loads(file.read_text()))
    for line in sys.stdin:
        seen = parse_view(json.loads(line))
        action = actions_of(seen)[best(table, observation_of(seen))]
        print(json.dumps(action.to_json()), flush=True)

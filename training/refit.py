"""Fits the coach's chance of winning to whole games.

In training the other seats try out poor choices, which makes the learned chances too hopeful.
"""

from functools import partial

import numpy as np

from lamapost_engine.bots.learned.features import features
from lamapost_engine.bots.learned.network import LOG_ODDS, Layers, run
from lamapost_engine.bots.learned.position import Array
from training.games import USUAL_GAME, USUAL_MATCH, Kind, watched_shares
from training.lineup import RIVAL, against, greedy
from training.rounds import Rounds

KINDS = (USUAL_GAME, USUAL_MATCH, Kind(ends_at=15), Kind(ends_at=25), Kind(size=1), Kind(size=3))
GAMES = 2000
# The positions of a game share its outcome, so a few of them tell as much as all.
KEPT = 0.15
# Measuring uses low seeds, and must not get the deals that were fitted.
FIRST_SEED = 1000


def with_fitted_chances(layers: Layers, sizes: tuple[int, ...], batches: int = 48) -> Layers:
    """A logistic regression from the last hidden layer. The expert's choices do not change."""
    exact = [layer.astype(np.float32) for layer in layers]
    played = (
        _play(exact, sizes[number // len(KINDS) % len(sizes)], KINDS[number % len(KINDS)], number)
        for number in range(batches)
    )
    hidden, won = map(np.concatenate, zip(*played, strict=True))
    inputs = np.column_stack([hidden, np.ones(len(won))])
    weights = exact[-1][LOG_ODDS].astype(float)
    for _ in range(6):
        chance = (1 + np.tanh(inputs @ weights / 2)) / 2
        curvature = inputs.T * (chance * (1 - chance)) @ inputs + np.eye(len(weights))
        weights += np.linalg.solve(curvature, inputs.T @ (won - chance))
    last = layers[-1].copy()
    last[LOG_ODDS] = weights
    return [*layers[:-1], last]


def _play(layers: Layers, seats: int, kind: Kind, number: int) -> tuple[Array, Array]:
    """The last hidden layer at some decisions of seat 0, and its share of the win in that game."""
    rng, expert = np.random.default_rng(number), greedy(partial(run, layers))
    hidden, where = [], []

    def choose(games: Array, rounds: Rounds, at: Array, legal: Array) -> Array:
        if len(kept := at[rng.random(len(at)) < KEPT]):
            hidden.append(np.maximum(run(layers[:-1], features(rounds.position(kept))), 0))
            where.append(games[kept])
        return expert(rounds, at, legal)

    lineup = against(RIVAL, GAMES, seats)
    won = watched_shares(lineup, kind, lambda g: partial(choose, g), expert, FIRST_SEED + number)
    return np.concatenate(hidden), won[np.concatenate(where)]

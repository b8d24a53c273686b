"""The schedule: games of every kind against itself, a released expert and steady players."""

import pickle
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from lamapost_engine.bots.learned.position import Score
from lamapost_engine.match import MAX_ROUNDS
from lamapost_engine.rules import MAX_ENDS_AT, MIN_ENDS_AT
from training.games import USUAL_GAME, USUAL_MATCH
from training.learner import Learner
from training.lineup import Player, mixed
from training.rounds import Rounds, finished, opening_score, shuffled

TABLES = 8192
# The critic starts from nothing, and the policy waits this many iterations for it.
WARM_UP = 40


class Plan(NamedTuple):
    """`own` and `rival` are shares of the tables."""

    sizes: tuple[int, ...]
    thresholds: tuple[int, ...]
    own: float
    rival: float


PLANS = {
    "duel": Plan(sizes=(2,), thresholds=(0, 2, 8, 8, 15, 15), own=0.3, rival=0.35),
    # Large tables give the learner few decisions, and those who seldom quit are hardest to beat.
    "table": Plan(
        sizes=(3, 4, 4, 4, 5, 6, 6), thresholds=(0, 0, 2, 2, 2, 8, 8, 15), own=0.15, rival=0.3
    ),
}


class League:
    """All the state of a run, so that it can go on from a checkpoint."""

    def __init__(self, plan: Plan, seed: int) -> None:
        torch.manual_seed(seed)
        self.rng = rng = np.random.default_rng(seed)
        sizes = rng.choice(plan.sizes, TABLES)
        self.lineup = mixed(sizes, plan.thresholds, plan.own, plan.rival, rng)
        is_match, usual = rng.random((2, TABLES)) < [[0.5], [0.65]]
        any_end = np.geomspace(MIN_ENDS_AT, MAX_ENDS_AT, TABLES).round()
        ends_at = np.where(usual, USUAL_GAME.ends_at, rng.permutation(any_end))
        size = np.where(usual, USUAL_MATCH.size, rng.integers(1, MAX_ROUNDS + 1, TABLES))
        width = self.lineup.player.shape[1]
        self.opening = opening_score(ends_at * ~is_match, size * is_match, width)
        self.score, self.starter = self.opening, rng.integers(sizes)
        self.learner = Learner(self._deal(), self.lineup, rng)
        self.done = 0

    def play(self, rival: Player, heat: float) -> None:
        """One round at every table. The rounds of a match are played one after another.

        `heat` falls from 1 to 0 over a run, to let the networks settle.
        """
        rates = 3e-3 * heat, 1.5e-3 * heat * min(max(self.done / WARM_UP - 1, 0), 1)
        rounds = self._deal()
        self.learner.improve(rounds, self.lineup, rival, rates, entropy=0.0015 + 0.002 * heat)
        going = ~finished(scored := rounds.scored())
        pairs = zip(scored, self.opening, strict=True)
        self.score = Score(*(np.where(going, now.T, new.T).T.copy() for now, new in pairs))
        carried_on = going & (scored.ends_at > 0)
        self.starter = np.where(carried_on, rounds.seat, self.rng.integers(self.lineup.seats))
        self.done += 1

    def _deal(self) -> Rounds:
        return Rounds(shuffled(TABLES, self.rng), self.lineup.seats, self.starter, self.score)

    def save(self, path: Path) -> None:
        unfinished = path.with_suffix(".part")
        unfinished.write_bytes(pickle.dumps(self))
        unfinished.replace(path)

    @staticmethod
    def load(path: Path) -> "League":
        league: League = pickle.loads(path.read_bytes())
        return league

"""Each seat's chance of winning between two rounds, which is what a round is played for."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from lamapost_engine.bots.learned.position import Array, Score, less_chips
from training.perceptron import Optimiser, Perceptron
from training.rounds import finished, win_shares

_INPUTS, _BATCH = 28, 1024


class Break(NamedTuple):
    """Games between two rounds. `traits` says how each seat plays."""

    score: Score
    starter: Array
    seated: Array
    traits: Array


class Standings:
    def __init__(self) -> None:
        self.optimiser = Optimiser(Perceptron([_INPUTS, 48, 32, 1]))

    def chances(self, now: Break) -> Array:
        with torch.inference_mode():
            chances = _logits(self.optimiser.average, *_inputs(now)).softmax(1).numpy()
        return np.where(finished(now.score)[:, None], win_shares(now.score, now.seated), chances)

    def learn(self, now: Break, later: Array, rate: float) -> None:
        """Move the chances before a round towards those after it."""
        columns = (*_inputs(now), torch.from_numpy(later))
        for inputs, prior, wanted in zip(*(each.split(_BATCH) for each in columns), strict=True):
            logits = _logits(self.optimiser.network, inputs, prior)
            self.optimiser.step(torch.nn.functional.cross_entropy(logits, wanted), rate)


def _logits(network: Perceptron, inputs: Tensor, prior: Tensor) -> Tensor:
    return 3 * network.forward(inputs)[..., 0] + prior


def _inputs(now: Break) -> tuple[Tensor, Tensor]:
    """A row for each seat, and a first guess at its log-odds."""
    taken, outs, ends_at, rounds_left = (np.ascontiguousarray(each.T) for each in now.score)
    seated, is_match = now.seated.T, ends_at == 0
    seats, points = seated.sum(0, dtype=np.float32), taken - 10 * outs
    best, mean = np.where(seated, points, 999).min(0), points.sum(0) / seats
    room = np.maximum(ends_at - taken, 0)
    # Roughly the rounds to come. Luck grows with its root, and a lead counts for so much less.
    length = np.maximum(np.where(is_match, rounds_left, room.min(0) / 9 + 0.7), 0.7)
    weight = 1 / np.sqrt(length)
    own = np.broadcast_arrays(
        (points - best) * weight / 10,
        (points - mean) * weight / 10,
        np.minimum(room, 50) / 15,
        np.minimum(room.min(0), 50) / 15,
        is_match,
        weight * 2,
        rounds_left == 1,
        length / 4,
        taken >= 10,
        np.minimum(taken, 10) / 10,
        np.minimum(taken, 30) / 15,
        outs,
        np.minimum(less_chips(taken, outs) - points, 20) / 10,
        np.maximum(1 - room / 8, 0) * ~is_match,
        seats / 2 - 2,
        np.arange(len(taken))[:, None] == now.starter,
    )
    traits = now.traits.T
    rows = np.concatenate([own, traits, np.broadcast_to(traits[:, 1:2], traits.shape)])
    prior = np.where(seated, -points * weight / 6, -1e4)
    return torch.from_numpy(rows.T.astype(np.float32, "C")), torch.from_numpy(prior.T)

"""Who sits at each table, and the loop that lets them play a round."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np

from lamapost_engine.bots.learned.features import WORTH, features
from lamapost_engine.bots.learned.network import LIKING
from lamapost_engine.bots.learned.position import DRAW, NEXT, QUIT, SAME, Array
from training.rounds import Rounds

LEARNER, RIVAL, STEADY = range(3)

# From the rounds, some of their tables and the legal choices there, to one choice a table.
Player: TypeAlias = Callable[[Rounds, Array, Array], Array]


class Lineup(NamedTuple):
    """`seats` has one entry a table, and the others one a seat. Seat 0 is always the learner."""

    seats: Array
    player: Array
    threshold: Array
    next_first: Array


def against(opponent: int, tables: int, seats: int, threshold: int = 0) -> Lineup:
    player = np.full((tables, 2 if seats == 2 else 6), opponent)
    player[:, 0] = LEARNER
    thresholds = np.full_like(player, threshold)
    return Lineup(np.full(tables, seats), player, thresholds, np.zeros_like(player, bool))


def mixed(
    sizes: Array, thresholds: tuple[int, ...], own: float, rival: float, rng: np.random.Generator
) -> Lineup:
    """Shares of tables for self-play and for a rival; steady players of all kinds get the rest."""
    shape = len(sizes), 2 if sizes.max() == 2 else 6
    kind = rng.choice(3, (len(sizes), 1), p=[own, rival, 1 - own - rival])
    motley = (kind == STEADY) & (rng.random(kind.shape) < 0.2)
    player = np.where(motley & (rng.random(shape) < 0.2), RIVAL, kind)
    player[:, 0] = LEARNER
    threshold = np.where(motley, rng.integers(0, 20, shape), rng.choice(thresholds, kind.shape))
    return Lineup(sizes, player, threshold, motley & (rng.random(shape) < 0.5))


def greedy(policy: Callable[[Array], Array]) -> Player:
    def choose(rounds: Rounds, at: Array, legal: Array) -> Array:
        return favourites(policy(features(rounds.position(at))), legal)

    return choose


def favourites(outputs: Array, legal: Array) -> Array:
    choice: Array = np.where(legal, outputs[:, LIKING], -np.inf).argmax(1)
    return choice


def choices(
    rounds: Rounds, lineup: Lineup, learner: Player, rival: Player, ask_alone: bool = False
) -> Array:
    at = rounds.live
    seat, legal = rounds.seat[at], rounds.legal(at)
    choice: Array = legal.argmax(1)
    player = lineup.player[at, seat]
    # The last player left does best to shed the same value first, so no network need be asked.
    free = ((rounds.playing[at] > 1) | (ask_alone & (player == LEARNER))) & (choice != QUIT)
    steady = player == STEADY
    content = (rounds.hands[at, seat] > 0) @ WORTH <= lineup.threshold[at, seat]
    choice[steady & content & (choice == DRAW)] = QUIT
    choice[steady & lineup.next_first[at, seat] & (choice == SAME) & legal[:, NEXT]] = NEXT
    for kind, choose in ((LEARNER, learner), (RIVAL, rival)):
        if (asked := free & (player == kind)).any():
            choice[asked] = choose(rounds, at[asked], legal[asked])
    return choice


def play_round(
    rounds: Rounds, lineup: Lineup, learner: Player, rival: Player, ask_alone: bool = False
) -> None:
    while len(rounds.live):
        rounds.act(choices(rounds, lineup, learner, rival, ask_alone))


def traits(lineup: Lineup) -> Array:
    """How each seat plays. Only the trainers' networks are told."""
    steady, threshold = lineup.player == STEADY, lineup.threshold
    kinds = (threshold / 10, threshold < 2, threshold > 11, lineup.next_first)
    columns = [lineup.player == RIVAL, steady, *(steady * kind for kind in kinds)]
    return np.stack(columns, -1).astype(np.float32)

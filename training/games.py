"""Whole games and matches on the faster rules."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np

from lamapost_engine.bots.learned.features import WORTH
from lamapost_engine.bots.learned.position import Array
from training.lineup import Lineup, Player, choices, play_round
from training.rounds import Rounds, finished, opening_score, rows_of, shuffled, win_shares

# Before each round, it is told which game is at each table.
Watcher: TypeAlias = Callable[[Array], Player]


class Kind(NamedTuple):
    """A classic game to `ends_at`, or a match of `size` rounds."""

    ends_at: int = 0
    size: int = 0

    def __str__(self) -> str:
        return f"match of {self.size}" if self.size else f"game to {self.ends_at}"


USUAL_GAME, USUAL_MATCH = Kind(ends_at=40), Kind(size=5)


def first_seat_shares(lineup: Lineup, kind: Kind, first: Player, rival: Player, seed: int) -> Array:
    """Seat 0's share of the win in each game."""
    return watched_shares(lineup, kind, lambda _: first, rival, seed)


def watched_shares(lineup: Lineup, kind: Kind, first: Watcher, rival: Player, seed: int) -> Array:
    play = _matches if kind.size else _classic_games
    return play(lineup, kind, first, rival, np.random.default_rng(seed))


def _classic_games(
    lineup: Lineup, kind: Kind, first: Watcher, rival: Player, rng: np.random.Generator
) -> Array:
    """The starting seat goes round the games."""
    count, width = lineup.player.shape
    games, shares = np.arange(count), np.zeros(count)
    starter = games % lineup.seats
    score = opening_score(np.full(count, kind.ends_at), np.zeros(count), width)
    while len(games):
        # Finished games get decks too, so that a seed gives the same cards however play goes.
        rounds = Rounds(shuffled(count, rng)[games], lineup.seats, starter, score)
        play_round(rounds, lineup, first(games), rival)
        score = rounds.scored()
        shares[games] = win_shares(score, rounds.seated)[:, 0]
        going = np.flatnonzero(~finished(score))
        games, score, starter = games[going], rows_of(score, going), rounds.seat[going]
        lineup = Lineup(*(column[going] for column in lineup))
    return shares


def _matches(
    lineup: Lineup, kind: Kind, first: Watcher, rival: Player, rng: np.random.Generator
) -> Array:
    """The rounds of a match take a turn each at every step, as they do in the arena."""
    count, width = lineup.player.shape
    match = np.arange(count).repeat(kind.size)
    lineup = Lineup(*(column[match] for column in lineup))
    score = opening_score(np.zeros(count), np.full(count, kind.size), width)
    decks, starter = shuffled(len(match), rng), rng.integers(lineup.seats)
    rounds, player = Rounds(decks, lineup.seats, starter, rows_of(score, match)), first(match)
    while len(live := rounds.live):
        rounds.act(choices(rounds, lineup, player, rival))
        ended = np.setdiff1d(live, rounds.live, assume_unique=True)
        worth = (rounds.hands[ended] > 0) @ WORTH
        np.add.at(score.points, match[ended], worth)
        np.add.at(score.outs, match[ended], rounds.seated[ended] & (worth == 0))
        np.add.at(score.rounds_left, match[ended], -1)
        rounds.score = rows_of(score, match)
    return win_shares(score, rounds.seated[:: kind.size])[:, 0]


def percent(samples: Array) -> str:
    """The mean, and half its 95% interval."""
    return f"{100 * samples.mean():.1f} ± {196 * samples.std() / len(samples) ** 0.5:.1f}"

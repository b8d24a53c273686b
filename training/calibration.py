"""`python -m training.calibration` holds the coach's chances and costs against games played out."""

import argparse
from functools import partial
from itertools import pairwise

import numpy as np

from lamapost_engine.bots.learned.features import WORTH, features
from lamapost_engine.bots.learned.network import GAINS, LOG_ODDS, run, shipped
from lamapost_engine.bots.learned.position import DRAW, QUIT, Array
from lamapost_engine.coach import NOISE
from training.games import USUAL_GAME, USUAL_MATCH, Kind, first_seat_shares, percent, watched_shares
from training.lineup import RIVAL, Player, against
from training.rounds import Rounds
from training.strength import shipped_expert

COST_BANDS = (-1, NOISE, 0.03, 0.06, 0.12, 1)
KINDS = (USUAL_GAME, Kind(ends_at=20), Kind(size=1), Kind(size=3), USUAL_MATCH)
FEWEST_POSITIONS = 200


def steady_8(rounds: Rounds, at: Array, legal: Array) -> Array:
    choice = legal.argmax(1)
    content = (rounds.hands[at, rounds.seat[at]] > 0) @ WORTH <= 8
    return np.where(content & (choice == DRAW), QUIT, choice)


def chances(seats: int, kind: Kind, games: int, player: Player) -> tuple[Array, Array]:
    """The chance given at each decision of seat 0, and its share of the win in that game."""
    rated, where = [], []

    def choose(games: Array, rounds: Rounds, at: Array, legal: Array) -> Array:
        rated.append((1 + np.tanh(_outputs(seats, rounds, at)[:, LOG_ODDS] / 2)) / 2)
        where.append(games[at])
        return player(rounds, at, legal)

    won = watched_shares(
        against(RIVAL, games, seats), kind, lambda g: partial(choose, g), player, 1
    )
    return np.concatenate(rated), won[np.concatenate(where)]


def costs(seats: int, games: int) -> tuple[Array, Array]:
    """The cost given to one slip a game, and the wins lost beside the same deal without it."""
    rng, expert = np.random.default_rng(1), shipped_expert(seats)
    lineup = against(RIVAL, games, seats)
    wait, rated = rng.integers(30, size=games), np.full(games, np.nan)

    def choose(games: Array, rounds: Rounds, at: Array, legal: Array) -> Array:
        choice = expert(rounds, at, legal)
        wait[games[at]] -= 1
        if (now := wait[games[at]] == -1).any():
            best, rows = choice[now], np.arange(now.sum())
            others = legal[now] & (np.arange(4) != best[:, None])
            choice[now] = (others * (1 + rng.random(others.shape) * [1, 1, 1, 0.5])).argmax(1)
            gains = _outputs(seats, rounds, at[now])[:, GAINS]
            rated[games[at[now]]] = gains[rows, best] - gains[rows, choice[now]]
        return choice

    lost = first_seat_shares(lineup, USUAL_GAME, expert, expert, 2)
    lost -= watched_shares(lineup, USUAL_GAME, lambda g: partial(choose, g), expert, 2)
    return rated[~np.isnan(rated)], lost[~np.isnan(rated)]


def _outputs(seats: int, rounds: Rounds, at: Array) -> Array:
    return run(shipped(seats), features(rounds.position(at)))


def _print_row(name: str, rated: Array, won: Array) -> None:
    bands = (won[abs(rated - tenth / 10) < 0.05] for tenth in range(1, 10, 2))
    cells = (f"{band.mean():.1%}" if len(band) >= FEWEST_POSITIONS else "" for band in bands)
    print(f"| {name} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=5000, help="for chances; costs take 4 times")
    parser.add_argument("--players", type=int, nargs="+", default=[2, 4])
    given = parser.parse_args()
    print("| table | " + " | ".join(f"rated {tenth}0%" for tenth in range(1, 10, 2)) + " |")
    for seats in given.players:
        for kind in KINDS:
            rated = chances(seats, kind, given.games, shipped_expert(seats))
            _print_row(f"{seats} experts, {kind}", *rated)
        rated = chances(seats, USUAL_GAME, given.games, steady_8)
        _print_row(f"{seats} of `steady:8`, {USUAL_GAME}", *rated)
    print("\n| players | band | slips | rated | lost |")
    for seats in given.players:
        rated, lost = costs(seats, 4 * given.games)
        for low, high in pairwise(COST_BANDS):
            band = (low <= rated) & (rated < high)
            cells_of_band = f"{band.sum()} | {100 * rated[band].mean():.1f} | {percent(lost[band])}"
            print(f"| {seats} | {low:.1%} to {high:.1%} | {cells_of_band} |", flush=True)


if __name__ == "__main__":
    main()

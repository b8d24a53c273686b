"""`python -m training.strength` prints the shipped expert's win shares."""

import argparse
from functools import partial
from pathlib import Path

import numpy as np

from lamapost_engine.bots.learned.features import WORTH
from lamapost_engine.bots.learned.network import run, shipped
from lamapost_engine.bots.learned.position import DRAW, NEXT, Array
from lamapost_engine.orders import routine
from training.games import USUAL_GAME, USUAL_MATCH, Kind, first_seat_shares, percent
from training.lineup import RIVAL, STEADY, Player, against, greedy
from training.released import released_expert
from training.rounds import Rounds

THRESHOLDS = (0, 2, 8, 15)
OTHER_KINDS = (Kind(ends_at=10), Kind(ends_at=20), Kind(size=1), Kind(size=3))
AT_ONCE = 2000


def shipped_expert(seats: int) -> Player:
    return greedy(partial(run, shipped(seats)))


def under_routine(player: Player) -> Player:
    """The player is heard only where the routine preset would ask."""
    preset = routine()
    assert preset.ask_last_copy_at

    def choose(rounds: Rounds, at: Array, legal: Array) -> Array:
        hand = rounds.hands[at, rounds.seat[at]]
        cards, last_copy = hand.sum(1), hand[np.arange(len(at)), rounds.top[at]] == 1
        asks_of_card = (cards >= preset.ask_many_at) | (
            last_copy & (cards + legal[:, NEXT] >= preset.ask_last_copy_at)
        )
        asks_when_stuck = ((hand > 0) @ WORTH <= preset.draw_above) | ~legal[:, DRAW]
        asks = np.where(legal[:, :DRAW].any(1), asks_of_card, asks_when_stuck)
        return np.where(asks, player(rounds, at, legal), legal.argmax(1))

    return choose


def shares(seats: int, kind: Kind, first: Player, others: Player | int, games: int) -> Array:
    """`others` is the player in every other seat, or the threshold of steady players there."""
    is_steady = isinstance(others, int)
    played = []
    for seed, done in enumerate(range(0, games, AT_ONCE), 1):
        count = min(AT_ONCE, games - done)
        lineup = (
            against(STEADY, count, seats, others) if is_steady else against(RIVAL, count, seats)
        )
        played.append(first_seat_shares(lineup, kind, first, first if is_steady else others, seed))
    return np.concatenate(played)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20_000, help="for each row")
    parser.add_argument("--players", type=int, nargs="+", default=[2, 3, 4, 6])
    parser.add_argument("--released", type=Path, help="a checkout of version 1.1.0, to play too")
    given = parser.parse_args()
    for seats in given.players:
        expert, usual = shipped_expert(seats), 8 if seats == 2 else 2
        rows = [(USUAL_GAME, "expert", expert, f"steady:{each}", each) for each in THRESHOLDS]
        if seats in (2, 4):
            rows.append((USUAL_MATCH, "expert", expert, f"steady:{usual}", usual))
            for kind in (USUAL_GAME, USUAL_MATCH):
                rows.append((kind, "routine:expert", under_routine(expert), "expert", expert))
            for kind in (USUAL_GAME, USUAL_MATCH, *OTHER_KINDS) if given.released else ():
                rows.append(
                    (kind, "expert", expert, "1.1.0", released_expert(given.released, seats))
                )
        for kind, name, first, rivals, others in rows:
            won = percent(shares(seats, kind, first, others, given.games))
            print(f"{seats} players, {kind}: {name} against {rivals} wins {won}", flush=True)


if __name__ == "__main__":
    main()

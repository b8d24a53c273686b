"""`python -m training.match_strength` compares matches with classic games, and routine turns."""

import argparse
from functools import partial

import numpy as np

from lamapost_engine.bots.learned.features import WORTH, features
from lamapost_engine.bots.learned.network import run, shipped
from lamapost_engine.bots.learned.position import DRAW, NEXT, Array
from lamapost_engine.orders import routine
from training.games import first_seat_shares, percent
from training.lineup import RIVAL, STEADY, Lineup, Player, against
from training.matches import match_shares
from training.rounds import Rounds
from training.strength import shipped_expert

SIZE = 5
AT_ONCE = 1000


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


def blind_expert(seats: int, rounds: Rounds, at: Array, legal: Array) -> Array:
    """Takes every round of a match for the first of a classic game."""
    position = rounds.position(at)
    liking = run(shipped("policy", seats), features(position._replace(points=position.points * 0)))
    choice: Array = np.where(legal, liking, -np.inf).argmax(1)
    return choice


def _won(lineup: Lineup, size: int | None, first: Player, games: int) -> str:
    rival = shipped_expert(int(lineup.seats[0]))
    play = partial(match_shares, lineup, size) if size else partial(first_seat_shares, lineup)
    return percent(np.concatenate([play(first, rival, seed) for seed in range(games // AT_ONCE)]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--thousands", type=int, default=20, help="of games for each cell")
    games = parser.parse_args().thousands * AT_ONCE
    print(f"| players | seat | opponents | classic game | match of {SIZE} |")
    for seats in (2, 4):
        expert = shipped_expert(seats)
        steady = against(STEADY, AT_ONCE, seats, 8 if seats == 2 else 2)
        experts = against(RIVAL, AT_ONCE, seats)
        for names, first, lineup, sizes in (
            ("`expert` | `steady`", expert, steady, (None, SIZE)),
            ("`routine:expert` | `expert`", under_routine(expert), experts, (None, SIZE)),
            ("blind | `expert` |", partial(blind_expert, seats), experts, (SIZE,)),
        ):
            cells = " | ".join(_won(lineup, size, first, games) for size in sizes)
            print(f"| {seats} | {names} | {cells} |", flush=True)


if __name__ == "__main__":
    main()

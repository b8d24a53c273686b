"""Search of one ply with every hand in sight: what a table is like after each choice."""

from typing import NamedTuple

import numpy as np

from lamapost_engine.bots.learned.features import WORTH, ring, run_of, score_rows, seat_order
from lamapost_engine.bots.learned.position import (
    CLUES,
    DRAW,
    LIKELY,
    QUIT,
    Array,
    Position,
    after_choice,
)
from lamapost_engine.cards import COPIES
from training.rounds import Rounds, rows_of


class Outlook(NamedTuple):
    """`inputs` are the critic's, with one column a choice.

    Where nobody has a choice left the round is `decided`. For those, in their order, `worth` is
    what each seat's hand will cost and `last` is who acts last.
    """

    inputs: Array
    decided: Array
    worth: Array
    last: Array


class Step(NamedTuple):
    """One decision at each of some tables. Where `on_policy` is false it was only a trial."""

    at: Array
    seat: Array
    value: Array
    on_policy: Array


def look_ahead(rounds: Rounds, at: Array, position: Position, row: Array, choice: Array) -> Outlook:
    """Each `choice` is made in that `row` of `position`, which shows the tables `at`."""
    count, width, table = len(row), position.cards.shape[1], at[row]
    seats = seat_order(position).take(row, 1) - row * width
    order, top = seats + table * width, position.top[row]
    plays, draws = choice < DRAW, choice == DRAW
    values = ring((top + choice * plays) % 7)
    worth = WORTH.take(values)

    hands = rounds.hands.take(order * 7 + values[:, None])
    hands[0, 0] -= plays
    hands[:, 0] += draws & (values == rounds.decks[table, -position.pile[row]])
    pile = COPIES - rounds.discards.take(table * 7 + values) - hands.sum(1)
    pile[0] -= plays
    held, cards, left = hands > 0, hands.sum(0), pile.sum(0)
    seated, playing = rounds.seated.take(order), ~rounds.quit.take(order)
    playing[0] = choice != QUIT
    costs = held * worth[:, None]
    owed = costs.sum(0)
    shed = (costs * run_of(held)).sum(0) * playing
    own_clues = rounds.clues.reshape(-1, CLUES).take(order[0], 0)
    own_clues = after_choice(own_clues, top, choice, (cards[0] - draws)[:, None])

    rows = [
        held,
        hands > 1,
        np.maximum(hands[:, :2] - 2, 0) / 2,
        pile * 5 / (left + 1),
        worth / 5,
        choice == np.arange(4)[:, None],
        playing,
        seated & ~playing,
        cards / 5,
        seated * 2 / np.maximum(cards, 1),
        held.sum(0) / np.float32(3),
        owed / 12,
        (owed - shed) / 12,
        seated & (owed == shed),
        left / 15 - 1,
        2 / (left + 1),
        left % 2 * (left < 8),
        playing.sum(0) == 2,
        # What the table believes of this seat and the next shapes how they will play.
        np.sqrt(own_clues.take(np.arange(count) * CLUES + LIKELY + values)),
        np.sqrt(rounds.clues.take(order[1] * CLUES + LIKELY + values)),
        *score_rows(rows_of(rounds.score, table), seats + np.arange(count) * width, seated, owed),
    ]
    inputs = np.concatenate([each.reshape(-1, count) for each in rows], dtype=np.float32)

    went_out = cards[0] == 0
    decided = went_out | (playing.sum(0) < 2)
    over = np.flatnonzero(decided)
    final = np.zeros((len(over), width), np.float32)
    final[np.arange(len(over)), seats[:, over]] = (owed - shed * ~went_out)[:, over]
    return Outlook(inputs, decided, final, seats[playing[:, over].argmax(0), over])


def returns(steps: list[Step], outcome: Array, trace: float) -> Array:
    """The λ-return of every decision, along each seat's own turns."""
    ahead, found = outcome.copy(), []
    for at, seat, value, on_policy in reversed(steps):
        found.append(ahead[at, seat])
        ahead[at, seat] = value + trace * on_policy * (found[-1] - value)
    return np.concatenate(found[::-1])

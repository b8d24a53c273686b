"""A position as a network's input, with one column a table.

Values are counted from the top card and seats from the reader, so that what is learned in one
place holds in all of them.
"""

import numpy as np

from lamapost_engine.bots.learned.position import (
    CLUES,
    DRAW,
    FRESH,
    LAST_CHOICE,
    LIKELY,
    PLAYED,
    Array,
    Position,
    Score,
    less_chips,
)
from lamapost_engine.cards import COPIES, POINTS
from lamapost_engine.rules import CLASSIC

WORTH = np.array(list(POINTS.values()), np.float32)
_STEPS = np.arange(7)[:, None]
_RINGS = (_STEPS + _STEPS.T) % 7
_HABITS = np.arange(LAST_CHOICE, CLUES)[:, None, None]
# More points than any seat has.
_FAR = 999


def ring(top: Array) -> Array:
    """The values in playing order, from the top card's."""
    return _RINGS.take(top, axis=1)


def run_of(held: Array) -> Array:
    """Which values of the ring the last player left can shed, or the chance of each."""
    run = held.copy()
    for step in range(2, 7):
        run[step] *= run[step - 1]
    return run


def seat_order(position: Position) -> Array:
    """Flat indices of the reader, then of those still in the round by turn, then of the rest."""
    tables, width = position.cards.shape
    wait = np.arange(width) - position.seat[:, None]
    rank = wait + width * ((wait < 0).astype(int) + position.quit * 2 + (position.cards == 0) * 2)
    order: Array = np.ascontiguousarray(rank.argsort(1).T) + np.arange(tables) * width
    return order


def features(position: Position) -> Array:
    tables = len(position.top)
    values, order = ring(position.top), seat_order(position)
    by_value = values + np.arange(tables) * 7
    hand, worth = position.hand.take(by_value), WORTH.take(values)
    unseen = np.maximum(COPIES - hand - position.discards.take(by_value), 0)
    held = hand > 0
    costs, run = held * worth, run_of(held)

    cards = position.cards.take(order)
    seated, playing = cards > 0, ~position.quit.take(order)
    clue = order * CLUES + values[:, None]
    likely = position.clues.take(clue + LIKELY) * (unseen[:, None] + 0.01)
    likely *= cards / (likely.sum(0) + 1e-9)
    holds = 1 - np.exp(-1.15 * likely)
    owed = (holds * worth[:, None]).sum(0)
    owed[0] = costs.sum(0)
    left_after_run = (costs * ~run).sum(0)
    next_run = run_of(holds[:, 1])
    next_left = owed[1] - (next_run * worth).sum(0)
    pile = position.pile.astype(np.float32)

    rows = [
        held,
        hand > 1,
        hand / 3,
        costs / 5,
        unseen / 3 - 1.5,
        position.top == _STEPS,
        held.sum(0) / 3 - 1,
        left_after_run / 10 - 1,
        left_after_run == 0,
        (hand * run).sum(0) / 4,
        pile / 15 - 1,
        2 / (pile + 1),
        playing.sum(0) / 2 - 1.5,
        playing.sum(0) == 2,
        seated.sum(0) / 2 - 2,
        holds * 1.5,
        playing,
        seated & ~playing,
        cards / 5,
        seated * 2 / np.maximum(cards, 1),
        owed / 12,
        position.clues.take(order * CLUES + LAST_CHOICE + DRAW),
        # Only the reader and the next player are given in full.
        np.minimum(position.clues.take(clue[:, :2] + FRESH), cards[:2]) / 4,
        position.clues.take(clue[:, :2] + PLAYED) / 2,
        np.sqrt(position.clues.take(order[:2] * CLUES + _HABITS)) / 1.5,
        *score_rows(position.score, order, seated, owed),
        next_run[2:] * 2,
        next_left / 12,
        np.tanh((next_left - owed[0]) / 6),
        likely[:, 1] / np.maximum(cards[1], 1) * 3,
        unseen * 5 / (unseen.sum(0) + 1),
        hand > 2,
        pile < 2,
        pile % 2 * (pile < 8),
    ]
    return np.concatenate([row.reshape(-1, tables) for row in rows], dtype=np.float32)


def score_rows(score: Score, order: Array, seated: Array, owed: Array) -> list[Array]:
    """What is at stake: the gaps between seats and the way to the end, if each took `owed`."""
    taken, outs = score.points.take(order), score.outs.take(order)
    is_match = score.ends_at == 0
    # With rounds to come a chip will probably be black. `settled` is exact if none are.
    points, settled = taken - 10 * outs, less_chips(taken + owed, outs)
    total = points + owed
    # No points end a match, so there is always as much room as at the start of the usual game.
    room = np.where(is_match, CLASSIC.ends_at, score.ends_at - taken)
    over = np.where(is_match, -room, owed - room)
    absent = ~seated[1:] * np.float32(_FAR)
    rival_points, rival_total = (points[1:] + absent).min(0), (total[1:] + absent).min(0)
    settled_lead = (settled[1:] + absent).min(0) - settled[0]
    nearness = is_match / np.sqrt(np.maximum(score.rounds_left, 1))
    return [
        over[0] >= 0,
        is_match | (taken[0] >= 10),
        np.tanh((rival_points - total[0]) / 8),
        np.tanh((rival_total - total[0]) / 8),
        np.tanh((rival_total - points[0]) / 15),
        np.tanh((over[1:] - absent).max(0) / 6),
        seated * np.maximum(2 - room / 20, -1.5),
        seated * np.clip((total - total[0]) / 15, -4, 4),
        seated * np.clip((over + 6) / 8, 0, 1),
        is_match,
        nearness * 2,
        score.rounds_left == 1,
        nearness * np.tanh((rival_total - total[0]) / 20) * 2,
        np.tanh(settled_lead / 3),
        np.tanh(settled_lead / 10),
        outs / 2,
        np.minimum(taken, 20) / 15,
        taken >= 10,
    ]

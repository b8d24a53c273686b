"""What the seat to move knows, as arrays with one row a table."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from lamapost_engine.actions import Action
from lamapost_engine.cards import VALUES, Card, hand_points
from lamapost_engine.game import HAND_SIZE, MAX_SEATS
from lamapost_engine.match import Standing
from lamapost_engine.view import View

Array: TypeAlias = NDArray[Any]

# An action is one of four choices, whatever the top card.
SAME, NEXT, DRAW, QUIT = range(4)

# The clues that a seat's moves give away. The first three groups have one column a value:
# copies probably held, cards taken since the value was passed up, and copies played.
LIKELY, FRESH, PLAYED, LAST_CHOICE, DRAWS, DRAWS_IN_A_ROW, CLUES = 0, 7, 14, 21, 24, 25, 26
NO_CLUES = np.array([HAND_SIZE / 7] * 7 + [HAND_SIZE] * 7 + [0] * 12, np.float32)


class Score(NamedTuple):
    """How a game stands between rounds. The first two have one column a seat.

    A classic game has no `outs` or `rounds_left`. In a match `ends_at` is 0, `points` are what
    the finished rounds' hands were worth, and `outs` are the chips still to be given back.
    """

    points: Array
    outs: Array
    ends_at: Array
    rounds_left: Array


def less_chips(points: Array, chips: Array) -> Array:
    """Each chip that goes back is a black one while there are 10 points, and then a white one."""
    black = np.minimum(chips, np.floor(points / 10))
    left: Array = np.maximum(points - 9 * black - chips, 0)
    return left


class Position(NamedTuple):
    """Values are numbered 0 to 6. A seat that the table lacks has quit and holds no cards."""

    seat: Array
    top: Array
    pile: Array
    hand: Array
    discards: Array
    cards: Array
    quit: Array
    clues: Array
    score: Score


def _effects() -> tuple[Array, Array]:
    keep, add = np.ones((7, 4, CLUES), np.float32), np.zeros((7, 4, CLUES), np.float32)
    keep[:, :, LAST_CHOICE:DRAWS] = keep[:, :DRAW, DRAWS_IN_A_ROW] = 0
    add[:, :QUIT, LAST_CHOICE:DRAWS] = np.eye(3)
    add[:, DRAW, LIKELY:FRESH] = 1 / 7
    add[:, DRAW, FRESH:PLAYED] = add[:, DRAW, DRAWS:] = 1
    for top in range(7):
        keep[top, NEXT, LIKELY + top] = 0.4
        for choice, value in enumerate((top, (top + 1) % 7)):
            # Not zero: good players sometimes draw while they hold a card that fits.
            keep[top, DRAW:, LIKELY + value] = 0.12
            keep[top, DRAW:, FRESH + value] = 0
            keep[top, choice, LIKELY + value] = 0.8
            add[top, choice, FRESH + value] = -1
            add[top, choice, PLAYED + value] = 1
    return keep, add


_KEEP, _ADD = _effects()


def after_choice(clues: Array, top: Array | int, choice: Array | int, kept: Array | int) -> Array:
    """A seat's clues once it has acted, still holding `kept` of the cards that it had before."""
    after: Array = clues * _KEEP[top, choice]
    likely = after[..., LIKELY:FRESH]
    likely *= kept / (likely.sum(-1, keepdims=True) + 1e-9)
    after += _ADD[top, choice]
    return after


def choice_of(action: Action, top: Card) -> int:
    if action.card:
        return SAME if action.card == top else NEXT
    return DRAW if action.type == "draw" else QUIT


def position_of(view: View) -> Position:
    seats = len(view.seats)
    width = 2 if seats == 2 else MAX_SEATS
    clues, held = [NO_CLUES] * width, [HAND_SIZE] * width
    top, discards = view.first_card, [view.first_card]
    for move in view.history:
        choice, passed = choice_of(move.action, top), VALUES.index(top)
        if choice < DRAW and move.card:
            top = move.card
            discards.append(top)
            held[move.seat] = max(held[move.seat] - 1, 0)
        clues[move.seat] = after_choice(clues[move.seat], passed, choice, held[move.seat])
        held[move.seat] += choice == DRAW
    cards, quit, _ = zip(*view.seats, *[(0, True, 0)] * (width - seats), strict=True)
    return Position(
        np.array([view.seat]),
        np.array([VALUES.index(view.top_card)]),
        np.array([view.draw_pile]),
        np.array([[view.hand.count(value) for value in VALUES]], np.float32),
        np.array([[discards.count(value) for value in VALUES]], np.float32),
        np.array([cards], np.float32),
        np.array([quit]),
        np.array([clues]),
        _score_of(view, width),
    )


def _score_of(view: View, width: int) -> Score:
    points, outs = np.zeros((2, 1, width), np.float32)
    ends_at, rounds_left = np.zeros((2, 1), np.float32)
    if view.ends_at and not view.standing:
        points[0, : len(view.seats)] = [seat.points for seat in view.seats]
        return Score(points, outs, ends_at + view.ends_at, rounds_left)
    results, size = view.standing or Standing((), 1)
    for result in results:
        points[0, : len(view.seats)] += [hand_points(hand) for hand in result.hands]
        outs[0, : len(view.seats)] += [not hand for hand in result.hands]
    return Score(points, outs, ends_at, rounds_left + max(size - len(results), 1))

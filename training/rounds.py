"""A faster copy of the rules, which plays one round at thousands of tables at once."""

import numpy as np

from lamapost_engine.bots.learned.features import WORTH
from lamapost_engine.bots.learned.position import (
    DRAW,
    NEXT,
    NO_CLUES,
    QUIT,
    SAME,
    Array,
    Position,
    Score,
    after_choice,
    less_chips,
)
from lamapost_engine.cards import COPIES
from lamapost_engine.game import HAND_SIZE

DECK = np.repeat(np.arange(7), COPIES)
_ONE = np.eye(7, dtype=np.float32)


def shuffled(tables: int, rng: np.random.Generator) -> Array:
    return rng.permuted(np.tile(DECK, (tables, 1)), axis=1)


class Rounds:
    """`live` lists the tables still playing. At the others, `seat` is the one who acted last."""

    def __init__(self, decks: Array, seats: Array, starter: Array, score: Score) -> None:
        tables, width = score.points.shape
        self.live = np.arange(tables)
        self.decks, self.seat, self.score = decks, starter.copy(), score
        self.seated = np.arange(width) < seats[:, None]
        dealt = decks[:, : width * HAND_SIZE].reshape(tables, width, HAND_SIZE)
        self.hands = _ONE[dealt.transpose(2, 0, 1)].sum(0) * self.seated[:, :, None]
        self.cards = self.seated * np.float32(HAND_SIZE)
        self.quit = ~self.seated
        self.playing = seats.copy()
        self.top = decks[self.live, seats * HAND_SIZE]
        self.pile = len(DECK) - 1 - seats * HAND_SIZE
        self.discards = _ONE[self.top]
        self.clues = np.tile(NO_CLUES, (tables, width, 1))

    def position(self, at: Array) -> Position:
        seat = self.seat[at]
        public = (each.take(at, 0) for each in (self.discards, self.cards, self.quit, self.clues))
        hand = self.hands[at, seat]
        return Position(seat, self.top[at], self.pile[at], hand, *public, rows_of(self.score, at))

    def legal(self, at: Array) -> Array:
        seat, top = self.seat[at], self.top[at]
        legal = np.ones((len(at), 4), bool)
        legal[:, SAME] = self.hands[at, seat, top] > 0
        legal[:, NEXT] = self.hands[at, seat, (top + 1) % 7] > 0
        legal[:, DRAW] = (self.pile[at] > 0) & (self.playing[at] > 1)
        return legal

    def act(self, choice: Array) -> None:
        """Take one choice at each live table."""
        at = self.live
        seat, top = self.seat[at], self.top[at]
        plays, draws, quits = choice < DRAW, choice == DRAW, choice == QUIT
        kept = self.cards[at, seat] - plays
        self.clues[at, seat] = after_choice(self.clues[at, seat], top, choice, kept[:, None])
        self.cards[at, seat] = kept + draws

        where, card = at[plays], (top + choice)[plays] % 7
        self.hands[where, seat[plays], card] -= 1
        self.discards[where, card] += 1
        self.top[where] = card
        where = at[draws]
        self.hands[where, seat[draws], self.decks[where, -self.pile[where]]] += 1
        self.pile[where] -= 1
        self.quit[at[quits], seat[quits]] = True
        self.playing[at[quits]] -= 1

        passing = self.live = at[(kept > 0) & (self.playing[at] > 0)]
        while len(passing):
            self.seat[passing] = (self.seat[passing] + 1) % self.quit.shape[1]
            passing = passing[self.quit[passing, self.seat[passing]]]

    def scored(self) -> Score:
        """How each game stands once the round is over."""
        return after_round(self.score, (self.hands > 0) @ WORTH, self.seated)


def opening_score(ends_at: Array, size: Array, width: int) -> Score:
    """Each game has either an `ends_at` or, if it is a match, a size. The other is 0."""
    points, outs = np.zeros((2, len(size), width), np.float32)
    return Score(points, outs, ends_at.astype(np.float32), size.astype(np.float32))


def rows_of(score: Score, at: Array) -> Score:
    return Score(*(column.take(at, 0) for column in score))


def after_round(score: Score, worth: Array, seated: Array) -> Score:
    is_match, went_out = score.ends_at == 0, seated & (worth == 0)
    points = less_chips(score.points + worth, (went_out & ~is_match[:, None]).astype(np.float32))
    outs = score.outs + (went_out & is_match[:, None])
    return Score(points, outs, score.ends_at, score.rounds_left - is_match)


def finished(score: Score) -> Array:
    return np.where(score.ends_at, score.points.max(1) >= score.ends_at, score.rounds_left == 0)


def win_shares(score: Score, seated: Array) -> Array:
    points = np.where(seated, less_chips(score.points, score.outs), np.inf)
    wins = points == points.min(1, keepdims=True)
    shares: Array = (wins / wins.sum(1, keepdims=True)).astype(np.float32)
    return shares

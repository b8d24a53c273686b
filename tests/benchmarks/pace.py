import math
import random
from itertools import count
from statistics import mean, median
from typing import NamedTuple

from lamapost_engine import CLASSIC, ONE_ROUND, QUIT, Action, act, legal_actions, new_game, view
from lamapost_engine.cards import hand_points
from lamapost_engine.orders import AUTO_QUIT_AT, Orders, routine
from lamapost_engine.questions import Answer, likeliest
from tests.engine.positions import deal


class Style(NamedTuple):
    name: str
    rounds_at_once: int | None
    orders: Orders
    # How many games are played: fewer where each takes long.
    games: int
    answers_ahead: bool = False


EVERY_TURN = Style("classic, every turn", None, Orders(), 200)
ROUTINE = Style("classic, routine", None, routine(), 200)
MATCH = Style("match of five, routine", 5, routine(), 1000)
AHEAD = Style("the same, answering ahead", 5, routine(), 600, answers_ahead=True)
# By style and players, at one look a day.
_MOST_DAYS = {
    (MATCH.name, 2): 5,
    (MATCH.name, 4): 9.5,
    (MATCH.name, 6): 13,
    (AHEAD.name, 4): 4.5,
    (AHEAD.name, 6): 5.5,
}
_RUNS = [
    *((AHEAD, seats, 1) for seats in (4, 6, 2)),
    *((MATCH, seats, 1) for seats in range(2, 7)),
    *((MATCH, seats, 3) for seats in (2, 4, 6)),
    *((style, seats, 1) for style in (EVERY_TURN, ROUTINE) for seats in (2, 4, 6)),
]


def run(report):
    """Simulated days that a game takes on the engine, and the decisions that people make."""
    for style, seats, a_day in _RUNS:
        played = [_play(style, seats, a_day, seed) for seed in range(report.size(style.games, 3))]
        days, at_turns, ahead = zip(*played, strict=True)
        low, high = _interval_of_median(days)
        label = f"{style.name}: {seats} players, {a_day} a day ({low:.1f} to {high:.1f})"
        most = _MOST_DAYS.get((style.name, seats)) if a_day == 1 else None
        report.figure(label, median(days), "days", most=most)
        report.figure("    decisions a person", mean(at_turns))
        if style.answers_ahead:
            report.figure("    answers ahead a person", mean(ahead))


class Board:
    """One game, in which orders and answers take turns as they do in the service."""

    def __init__(self, game, orders):
        self.game, self.orders, self.answers = game, orders, {}
        self._play_on()

    def move(self):
        game = self.game
        self.answers.pop(game.to_move, None)
        self.game = act(game, _as_auto(game.hands[game.to_move], legal_actions(game)))
        self._play_on()

    def answer(self, seat):
        """Gives whether there was a question that had no answer yet."""
        if not (question := likeliest(self.orders, view(self.game, seat))):
            return False
        hand, before = self.game.hands[seat], self.answers.get(seat)
        if before and before.answers(question, hand):
            return False
        self.answers[seat] = Answer(question.top_card, _as_auto(hand, question.choices), hand)
        return True

    def _play_on(self):
        while legal := legal_actions(game := self.game):
            turn = game.hands[game.to_move], game.top_card, legal
            answer = self.answers.get(game.to_move)
            choice = (
                answer.action if answer and answer.applies(*turn) else self.orders.choose(*turn)
            )
            if legal != (QUIT,) and not isinstance(choice, Action):
                return
            self.game = act(game, QUIT if legal == (QUIT,) else choice)


def _play(style, seats, a_day, seed):
    """Gives the days, and a person's mean number of decisions: at their turn, and ahead of it."""
    chance, at_turns, ahead = random.Random(seed), 0, 0
    rules = ONE_ROUND if style.rounds_at_once else CLASSIC
    deals = [deal(seats, chance.random()) for _ in range(style.rounds_at_once or 1)]
    boards = [Board(new_game(each, rules), style.orders) for each in deals]
    for day, seat in looks(seats, a_day, chance):
        for board in boards:
            while board.game.to_move == seat:
                board.move()
                at_turns += 1
            ahead += style.answers_ahead and board.answer(seat)
        if all(board.game.finished for board in boards):
            return day, at_turns / seats, ahead / seats
    raise AssertionError("the looks never end")


def looks(seats, a_day, chance):
    for day in count():
        yield from sorted((day + chance.random(), s) for s in range(seats) for _ in range(a_day))


def _as_auto(hand, legal):
    """Everyone chooses as `auto` would, so that every style plays games of the same length."""
    return QUIT if not legal[0].card and hand_points(hand) <= AUTO_QUIT_AT else legal[0]


def _interval_of_median(values):
    """A 95% interval, from the ranks on either side of the middle."""
    ranked = sorted(values)
    outside = max(0, int(len(ranked) / 2 - 0.98 * math.sqrt(len(ranked))))
    return ranked[outside], ranked[-1 - outside]

"""The question that orders are likeliest to ask next, and when an answer to it still holds."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from lamapost_engine.actions import DRAW, QUIT, Action
from lamapost_engine.cards import DECK, VALUES, Card, Cards, hand_points
from lamapost_engine.game import actions_on
from lamapost_engine.orders import AUTO_QUIT_AT, ROUTINE_DRAW_ABOVE, Orders, Reason
from lamapost_engine.view import View

_CONTINUATIONS = 24
# By a later turn than this, the player has probably looked in again.
_OWN_TURNS = 4
# With a dearer hand anyone would draw, so "if nothing fits" is asked about these worths instead.
LATER_WORTHS = range(AUTO_QUIT_AT + 1, ROUTINE_DRAW_ABOVE + 1)


class Question(NamedTuple):
    """What to do on this top card or, with None, if nothing fits."""

    top_card: Card | None
    choices: tuple[Action, ...]


class Answer(NamedTuple):
    """`hand` is the one that the player held when they gave it."""

    top_card: Card | None
    action: Action
    hand: Cards

    def applies(self, hand: Sequence[Card], top: Card, legal: Sequence[Action]) -> bool:
        asked = top == self.top_card if self.top_card else not legal[0].card
        too_dear = self.top_card is None and self.action == QUIT and is_about_later(hand)
        return asked and self.action in legal and self.holds_for(hand) and not too_dear

    def answers(self, question: Question, hand: Sequence[Card]) -> bool:
        """Whether it settles this question, asked of this hand."""
        if self.top_card is None and is_about_later(hand) and not is_about_later(self.hand):
            return False
        same = self.top_card == question.top_card and self.action in question.choices
        return same and self.holds_for(hand)

    def holds_for(self, hand: Sequence[Card]) -> bool:
        """Whether the player can be taken to mean it still, after moves that orders have made."""
        if self.action.card:
            return self.action.card in hand
        if self.top_card:
            # To pass over a card that fits is a judgement of that very hand.
            return sorted(hand) == sorted(self.hand)
        if is_about_later(self.hand):
            return self.action == QUIT or hand_points(hand) >= LATER_WORTHS[0]
        change = hand_points(hand) - hand_points(self.hand)
        return change <= 0 if self.action == QUIT else change >= 0


def is_about_later(hand: Sequence[Card]) -> bool:
    """Whether "if nothing fits" is asked about `LATER_WORTHS`, and not about this hand."""
    return hand_points(hand) > LATER_WORTHS[-1]


def question_about(view: View, top: Card | None) -> Question:
    """The choices that the reader's present hand would have."""
    may_draw = view.draw_pile > 0 and sum(not seat.quit for seat in view.seats) > 1
    return Question(top, actions_on(view.hand if top else (), top or view.top_card, may_draw))


def likeliest(orders: Orders, view: View) -> Question | None:
    """None unless the reader is still in the round, and waits for someone else."""
    if view.seat is None or view.to_move in (None, view.seat) or view.seats[view.seat].quit:
        return None
    # What orders would ask of the present hand counts a little, even if no continuation has it.
    counts: dict[Card | None, float] = {}
    for top in (None, *VALUES):
        choices = question_about(view, top).choices
        choice = orders.choose(view.hand, top or "", choices)
        if top and choices[0].card:
            counts[top] = isinstance(choice, Reason) / 2
        elif not top and DRAW in choices:
            counts[top] = (isinstance(choice, Reason) and not is_about_later(view.hand)) / 2
    # The seed changes only with the hand, so other players' moves shift the question little.
    chance = random.Random(f"{view.round} {view.seat} {view.hand}")
    played = [move.card for move in view.history if move.type == "play" and move.card]
    unseen = list((Counter(DECK) - Counter([view.first_card, *played, *view.hand])).elements())
    for _ in range(_CONTINUATIONS):
        chance.shuffle(unseen)
        for top in _first_asked(orders, view, unseen[:]):
            if top in counts:
                counts[top] += 1
    if not any(counts.values()):
        return None
    return question_about(view, max(counts, key=counts.__getitem__))


def _first_asked(orders: Orders, view: View, pile: list[Card]) -> list[Card | None]:
    """Deals the unseen cards, and plays on until orders ask. The other seats play as `auto`.

    Gives the question's top card, or an empty list if none that can be answered comes soon.
    """
    hands = [
        list(view.hand) if seat == view.seat else [pile.pop() for _ in range(each.cards)]
        for seat, each in enumerate(view.seats)
    ]
    playing = [seat for seat, each in enumerate(view.seats) if not each.quit]
    at, top, own_turns = playing.index(view.to_move or 0), view.top_card, 0
    while view.seat in playing and own_turns < _OWN_TURNS:
        at %= len(playing)
        hand = hands[playing[at]]
        legal = actions_on(hand, top, bool(pile) and len(playing) > 1)
        action = QUIT if legal[0] == DRAW and hand_points(hand) <= AUTO_QUIT_AT else legal[0]
        if playing[at] == view.seat and len(legal) > 1:
            if isinstance(choice := orders.choose(hand, top, legal), Reason):
                if legal[0].card:
                    return [top]
                covered = hand_points(hand) in LATER_WORTHS or not is_about_later(view.hand)
                return [None] if covered else []
            action, own_turns = choice, own_turns + 1
        if action == QUIT:
            del playing[at]
            continue
        if action.card:
            hand.remove(top := action.card)
        else:
            hand.append(pile.pop())
        if not hand:
            break
        at += 1
    return []

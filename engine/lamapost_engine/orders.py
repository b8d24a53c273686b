"""Standing orders: a player's instructions for turns on which they are not there."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from lamapost_engine.actions import DRAW, QUIT, Action, parse_action
from lamapost_engine.cards import NEXT, Card, hand_points
from lamapost_engine.json_types import OrdersJson
from lamapost_engine.view import View

PLAY_CHOICES = ("same_first", "next_first", "if_only", "ask")
STUCK_CHOICES = ("draw", "quit", "ask")
UNTIL_CHOICES = ("round", "draw", "game")
AUTO_QUIT_AT = 4
ROUTINE_DRAW_ABOVE = 9


class Reason(NamedTuple):
    """Why orders leave a turn to the person.

    `limit` is the number that the orders went by: points for `cheap_hand`, and cards for
    `many_cards` and `last_copy`.
    """

    kind: Literal["card_fits", "two_fit", "many_cards", "last_copy", "cheap_hand", "nothing_fits"]
    limit: int | None = None


@dataclass(frozen=True)
class Orders:
    on: Mapping[Card, Action] = field(default_factory=dict)
    play: str = "ask"
    quit_at: int = 0
    stuck: str = "ask"
    until: str = "round"
    draw_above: int | None = None
    ask_many_at: int | None = None
    ask_last_copy_at: int | None = None

    @property
    def is_routine(self) -> bool:
        """Whether these take the plain turns and ask about the others, as the preset does."""
        selective = self.play == "if_only" or (
            self.play != "ask" and bool(self.ask_many_at or self.ask_last_copy_at)
        )
        return selective and self.stuck == "ask" and self.draw_above is not None

    def with_routine(self, threshold: int | None) -> "Orders":
        """Routine with this threshold. Orders that are routine already keep their exceptions."""
        preset = routine() if threshold is None else routine(threshold)
        return replace(preset, on=self.on, quit_at=self.quit_at) if self.is_routine else preset

    def decide(self, view: View) -> Action | None:
        """The action for the reader's turn, or None to leave it to the person."""
        choice = self.choose(view.hand, view.top_card, view.legal_actions)
        return choice if isinstance(choice, Action) else None

    def why_asks(self, view: View) -> Reason | None:
        """None if it is not the reader's turn, or if the orders take it."""
        if not view.legal_actions:
            return None
        choice = self.choose(view.hand, view.top_card, view.legal_actions)
        return choice if isinstance(choice, Reason) else None

    def choose(self, hand: Sequence[Card], top: Card, legal: Sequence[Action]) -> Action | Reason:
        if self.on.get(top) in legal:
            return self.on[top]
        if fitting := [action for action in legal if action.card]:
            return self._choose_card(hand, top, fitting)
        worth = hand_points(hand)
        if worth <= self.quit_at:
            return QUIT
        if self.draw_above is not None and worth > self.draw_above and DRAW in legal:
            return DRAW
        if self.stuck == "quit":
            return QUIT
        if self.stuck == "draw":
            return DRAW if DRAW in legal else QUIT
        if self.draw_above is not None and worth <= self.draw_above:
            return Reason("cheap_hand", self.draw_above)
        return Reason("nothing_fits")

    def _choose_card(
        self, hand: Sequence[Card], top: Card, fitting: Sequence[Action]
    ) -> Action | Reason:
        if self.play == "ask":
            return Reason("card_fits")
        if self.play == "if_only" and len(fitting) > 1:
            return Reason("two_fit")
        if self.ask_many_at and len(hand) >= self.ask_many_at:
            return Reason("many_cards", self.ask_many_at)
        if self.ask_last_copy_at and hand.count(top) == 1:
            # With the next value to play instead, keeping the copy costs no draw.
            limit = self.ask_last_copy_at - (NEXT[top] in hand)
            if len(hand) >= limit:
                return Reason("last_copy", limit)
        return fitting[-1] if self.play == "next_first" else fitting[0]

    def to_json(self) -> OrdersJson:
        written: OrdersJson = {
            "on": {top: action.to_json() for top, action in self.on.items()},
            "play": self.play,
            "quit_at": self.quit_at,
            "stuck": self.stuck,
            "until": self.until,
            "draw_above": self.draw_above,
        }
        if self.ask_many_at:
            written["ask_many_at"] = self.ask_many_at
        if self.ask_last_copy_at:
            written["ask_last_copy_at"] = self.ask_last_copy_at
        return written

    @classmethod
    def from_json(cls, given: Mapping[str, Any]) -> "Orders":
        on = {top: parse_action(action) for top, action in given.get("on", {}).items()}
        return cls(**{**given, "on": on})


def auto(quit_at: int = AUTO_QUIT_AT) -> Orders:
    """The preset that plays a whole round."""
    return Orders(play="same_first", quit_at=quit_at, stuck="draw")


def routine(draw_above: int = ROUTINE_DRAW_ABOVE) -> Orders:
    """The preset that plays the plain turns, and asks about those that decide a round."""
    return Orders(
        play="same_first",
        stuck="ask",
        until="game",
        draw_above=draw_above,
        ask_many_at=8,
        ask_last_copy_at=5,
    )

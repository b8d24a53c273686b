"""Standing orders: a player's instructions for turns on which they are not there."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from lamapost_engine.actions import DRAW, QUIT, Action, parse_action
from lamapost_engine.cards import Card, hand_points
from lamapost_engine.json_types import OrdersJson
from lamapost_engine.view import View

PLAY_CHOICES = ("same_first", "next_first", "if_only", "ask")
STUCK_CHOICES = ("draw", "quit", "ask")
UNTIL_CHOICES = ("round", "draw", "game")
AUTO_QUIT_AT = 4
ROUTINE_DRAW_ABOVE = 9


@dataclass(frozen=True)
class Orders:
    on: Mapping[Card, Action] = field(default_factory=dict)
    play: str = "ask"
    quit_at: int = 0
    stuck: str = "ask"
    until: str = "round"
    draw_above: int | None = None

    @property
    def is_routine(self) -> bool:
        """Whether these are the routine preset, with any threshold and any exceptions."""
        return self.play == "if_only" and self.stuck == "ask" and self.draw_above is not None

    def with_routine(self, threshold: int | None) -> "Orders":
        """Routine with this threshold. Orders that are routine already keep their exceptions."""
        preset = routine() if threshold is None else routine(threshold)
        return replace(preset, on=self.on) if self.is_routine else preset

    def decide(self, view: View) -> Action | None:
        """The action for the reader's turn, or None to leave it to the person."""
        legal = view.legal_actions
        if self.on.get(view.top_card) in legal:
            return self.on[view.top_card]
        if fitting := [action for action in legal if action.card]:
            if self.play == "ask" or (self.play == "if_only" and len(fitting) > 1):
                return None
            return fitting[-1] if self.play == "next_first" else fitting[0]
        worth = hand_points(view.hand)
        if worth <= self.quit_at:
            return QUIT
        if self.draw_above is not None and worth > self.draw_above and DRAW in legal:
            return DRAW
        if self.stuck == "quit":
            return QUIT
        if self.stuck == "draw":
            return DRAW if DRAW in legal else QUIT
        return None

    def to_json(self) -> OrdersJson:
        return {
            "on": {top: action.to_json() for top, action in self.on.items()},
            "play": self.play,
            "quit_at": self.quit_at,
            "stuck": self.stuck,
            "until": self.until,
            "draw_above": self.draw_above,
        }

    @classmethod
    def from_json(cls, given: Mapping[str, Any]) -> "Orders":
        on = {top: parse_action(action) for top, action in given.get("on", {}).items()}
        return cls(**{**given, "on": on})


def auto(quit_at: int = AUTO_QUIT_AT) -> Orders:
    """The preset that plays a whole round."""
    return Orders(play="same_first", quit_at=quit_at, stuck="draw")


def routine(draw_above: int = ROUTINE_DRAW_ABOVE) -> Orders:
    """The preset that plays the turns with no real choice, and asks about the rest."""
    return Orders(play="if_only", stuck="ask", until="game", draw_above=draw_above)

"""Who took part in a game. Ratings and leagues both go by this.

A player takes part by moving, or by leaving orders of their own. A move that routine would have
made anyway is nobody's choice.
"""

from typing import NamedTuple

from lamapost_engine.json_types import OrdersJson
from lamapost_engine.orders import ROUTINE_DRAW_ABOVE, Orders, routine
from lamapost_engine.view import View
from lamapost_service.games.model.seat import Seat
from lamapost_service.games.model.table import Table

_ROUTINE = routine()
# Games and accounts that were given the preset when it was this one still have it.
_IF_ONLY_ROUTINE = Orders(play="if_only", until="game", draw_above=ROUTINE_DRAW_ABOVE)


class Participation(NamedTuple):
    asked: bool
    own_choices: int
    stand_in_choices: int

    @property
    def absent(self) -> bool:
        """The game needed the player, and they never answered."""
        return self.asked and not self.own_choices

    @property
    def played_most(self) -> bool:
        """They took part, and chose at least as often as the stand-in did."""
        return self.own_choices >= max(1, self.stand_in_choices)


def of(seat: Seat) -> Participation:
    return Participation(seat.asked, seat.own_choices, seat.stand_in_choices)


def note_own_move(seat: Seat) -> None:
    seat.own_choices += 1


def note_orders_given(seat: Seat) -> None:
    """They count as one choice, even if no turn comes for them."""
    seat.own_choices = max(1, seat.own_choices)


def note_default_orders(seat: Seat, orders: OrdersJson) -> None:
    if Orders.from_json(orders) not in (_ROUTINE, _IF_ONLY_ROUTINE):
        note_orders_given(seat)


def note_ordered_move(seat: Seat, orders: Orders, seen: View) -> None:
    preset = _IF_ONLY_ROUTINE if orders.play == "if_only" else _ROUTINE
    if preset.decide(seen) is None:
        note_own_move(seat)


def note_stand_in_move(seat: Seat, seen: View) -> None:
    if len(seen.legal_actions) > 1:
        seat.stand_in_choices += 1
        # When a game is given up, someone who was only waiting for others has missed nothing.
        seat.asked |= seat.stand_in != "abandoned"


def excuse(seat: Seat, moves: int) -> None:
    """For moves that the stand-in made only because we failed to ask the player."""
    seat.stand_in_choices = max(0, seat.stand_in_choices - moves)
    seat.asked &= bool(seat.own_choices or seat.stand_in_choices)


def note_giving_up(table: Table) -> None:
    """Call this before stand-ins finish a game. Whoever was away already was not kept waiting."""
    for seat in table.people:
        seat.asked |= seat.stand_in is not None

import pytest

from lamapost_engine import view
from lamapost_engine.orders import Orders, auto, routine
from lamapost_service.games import participation
from lamapost_service.games.model.seat import Seat
from tests.engine.positions import position

IF_ONLY = Orders(play="if_only", until="game", draw_above=9)


@pytest.mark.parametrize(
    ("orders", "hand", "choices"),
    [(routine(), "34L", 0), (IF_ONLY, "1236L", 0), (auto(), "34L", 0), (auto(), "1236L", 1)],
)
def test_a_move_is_a_choice_only_where_routine_would_have_asked(orders, hand, choices):
    seat = Seat(0)
    participation.note_ordered_move(seat, orders, view(position(hand, "1", top="3"), 0))
    assert seat.own_choices == choices


@pytest.mark.parametrize(("orders", "choices"), [(routine(), 0), (IF_ONLY, 0), (routine(12), 1)])
def test_a_routine_preset_as_default_orders_is_no_choice(orders, choices):
    seat = Seat(0)
    participation.note_default_orders(seat, orders.to_json())
    assert seat.own_choices == choices

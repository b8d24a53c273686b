import pytest

from lamapost_engine import DRAW, QUIT, play, view
from lamapost_engine.orders import Orders, Reason, auto, routine
from tests.engine.positions import position


@pytest.mark.parametrize(
    ("orders", "hand", "action"),
    [
        (Orders(), "34", None),
        (Orders(), "1", None),
        (Orders(on={"3": DRAW}, play="same_first"), "34", DRAW),
        (Orders(on={"5": DRAW}, play="same_first"), "34", play(3)),
        (Orders(on={"3": play(4)}, play="same_first"), "31", play(3)),
        (Orders(play="same_first"), "41", play(4)),
        (Orders(play="next_first"), "34", play(4)),
        (Orders(play="next_first"), "31", play(3)),
        (Orders(play="if_only"), "34", None),
        (Orders(play="if_only"), "441", play(4)),
        (Orders(quit_at=9, stuck="quit"), "3", None),
        (Orders(quit_at=3, stuck="draw"), "12", QUIT),
        (Orders(quit_at=2, stuck="draw"), "12", DRAW),
        (Orders(stuck="quit"), "L", QUIT),
        (auto(), "112", QUIT),
        (auto(), "5", DRAW),
        (auto(8), "5", QUIT),
        (Orders(draw_above=4, quit_at=5), "5", QUIT),
        (Orders(draw_above=4, stuck="quit"), "5", DRAW),
        (Orders(draw_above=5, stuck="quit"), "5", QUIT),
        (Orders(draw_above=0), "1", DRAW),
        (Orders(draw_above=0), "3", None),
        (routine(), "L", DRAW),
        (routine(), "126", None),
        (routine(12), "2L", None),
        (routine(), "4L", play(4)),
        (routine(), "34L", play(3)),
        (routine(), "346L", None),
        (routine(), "356L", play(3)),
        (routine(), "1356L", None),
        (routine(), "133456L", play(3)),
        (routine(), "1133456L", None),
        (routine(), "1122556L", DRAW),
        (Orders(play="if_only", draw_above=9), "1122356L", play(3)),
        (Orders(on={"3": DRAW}, play="same_first", ask_many_at=1), "3", DRAW),
    ],
)
def test_the_first_step_that_applies_decides(orders, hand, action):
    assert orders.decide(view(position(hand, "1", top="3"), 0)) == action
    assert Orders.from_json(orders.to_json()) == orders


@pytest.mark.parametrize(
    ("orders", "hand", "reason"),
    [
        (routine(), "1133456L", Reason("many_cards", 8)),
        (routine(), "1356L", Reason("last_copy", 5)),
        (routine(), "346L", Reason("last_copy", 4)),
        (routine(12), "2L", Reason("cheap_hand", 12)),
        (routine(), "3", None),
        (Orders(play="if_only"), "34", Reason("two_fit")),
        (Orders(), "3", Reason("card_fits")),
        (Orders(), "1", Reason("nothing_fits")),
    ],
)
def test_orders_say_why_they_ask(orders, hand, reason):
    game = position(hand, "1", top="3")
    assert orders.why_asks(view(game, 0)) == reason
    assert orders.why_asks(view(game, 1)) is None


def test_orders_to_draw_quit_when_drawing_is_not_allowed():
    assert auto().decide(view(position("L", "1", draw_pile=()), 0)) == QUIT


def test_draw_above_does_not_apply_when_drawing_is_not_allowed():
    assert routine().decide(view(position("L", "1", draw_pile=()), 0)) is None


def test_orders_stored_without_draw_above_have_none():
    stored = {"on": {}, "play": "same_first", "quit_at": 4, "stuck": "draw", "until": "round"}
    assert Orders.from_json(stored).to_json() == {**stored, "draw_above": None}

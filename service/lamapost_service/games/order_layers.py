"""A seat's orders on one board, in layers that never overwrite each other.

`ahead` has choices made ahead for this round. Whatever those leave open goes to `for_now`, which
holds orders that lapse, such as `auto`. Without any, it goes to `for_game`, which holds routine.
"""

from dataclasses import replace

from lamapost_engine import parse_action
from lamapost_engine.orders import Orders
from lamapost_service.games.seat import BoardSeat
from lamapost_service.store.columns import OrdersStop


def in_force(own: BoardSeat) -> Orders | None:
    """All the layers as one set of orders, which is also how the API shows them."""
    lower, ahead = own.for_now or own.for_game, own.ahead
    if not ahead:
        return Orders.from_json(lower) if lower else None
    orders = Orders.from_json(lower or {})
    on = {**orders.on, **{top: parse_action(action) for top, action in ahead["on"].items()}}
    if (limit := ahead["limit"]) is None:
        return replace(orders, on=on)
    return replace(orders, on=on, quit_at=limit, draw_above=limit)


def routine_of(own: BoardSeat) -> Orders | None:
    orders = Orders.from_json(own.for_game or {})
    return orders if orders.is_routine else None


def put(own: BoardSeat, orders: Orders) -> None:
    """Orders that lapse lie over those for the game, which hold again afterwards."""
    if orders.until == "game":
        own.for_now, own.for_game = None, orders.to_json()
    else:
        own.for_now = orders.to_json()
    own.orders_stopped = None


def set_routine(own: BoardSeat, threshold: int | None, one_round: bool) -> None:
    """Switch routine on, or change its threshold. The layers above it stay."""
    before = routine_of(own) or Orders()
    if one_round and 0 < before.quit_at == before.draw_above:
        # This is how `Orders` spells a choice made ahead.
        own.ahead = {"on": own.ahead["on"] if own.ahead else {}, "limit": before.quit_at}
    own.for_game = before.with_routine(threshold).to_json()
    own.orders_stopped = None


def clear(own: BoardSeat) -> None:
    own.ahead = own.for_now = own.for_game = own.lapsed_orders = own.orders_stopped = None


def lapse(own: BoardSeat, occasion: OrdersStop) -> None:
    if own.for_now and own.for_now["until"] in ("draw", occasion):
        own.for_now, own.lapsed_orders, own.orders_stopped = None, own.for_now, occasion
    if occasion == "round":
        own.ahead = None

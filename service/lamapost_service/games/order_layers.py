"""A seat's orders on one board, in layers that never overwrite each other.

`ahead` has the answer to this round's question ahead. A turn that it leaves open goes to `for_now`,
which holds orders that lapse, such as `auto`. Without any, it goes to `for_game`, which holds
routine.
"""

from functools import lru_cache

import orjson

from lamapost_engine import Action, View, parse_action
from lamapost_engine.orders import Orders
from lamapost_engine.questions import Answer
from lamapost_service.common.values import OrdersStop
from lamapost_service.games.model.seat import BoardSeat


def decide(own: BoardSeat, seen: View) -> Action | None:
    answer, orders = answer_of(own), in_force(own)
    if answer and answer.applies(seen.hand, seen.top_card, seen.legal_actions):
        return answer.action
    return orders.decide(seen) if orders else None


def in_force(own: BoardSeat) -> Orders | None:
    """The orders under the answer, which are those that the API shows."""
    stored = own.for_now or own.for_game
    return parsed(orjson.dumps(stored)) if stored else None


@lru_cache(maxsize=256)
def parsed(text: bytes) -> Orders:
    """Nearly everyone has the same few orders, and each save looks at them on every board."""
    return Orders.from_json(orjson.loads(text))


def answer_of(own: BoardSeat) -> Answer | None:
    if not (ahead := own.ahead):
        return None
    return Answer(ahead["top_card"], parse_action(ahead["action"]), tuple(ahead["hand"]))


def routine_of(own: BoardSeat) -> Orders | None:
    orders = parsed(orjson.dumps(own.for_game or {}))
    return orders if orders.is_routine else None


def put(own: BoardSeat, orders: Orders) -> None:
    """Orders that lapse lie over those for the game, which hold again afterwards."""
    if orders.until == "game":
        own.for_now, own.for_game = None, orders.to_json()
    else:
        own.for_now = orders.to_json()
    own.orders_stopped = None


def set_routine(own: BoardSeat, threshold: int | None) -> None:
    """A new threshold leaves the layers above alone. Asking for routine itself ends `auto`."""
    before = routine_of(own)
    if threshold is None and own.for_now:
        own.for_now, threshold = None, before.draw_above if before else None
    own.for_game = (before or Orders()).with_routine(threshold).to_json()
    own.orders_stopped = None


def clear(own: BoardSeat) -> None:
    own.ahead = own.for_now = own.for_game = own.lapsed_orders = own.orders_stopped = None


def lapse(own: BoardSeat, occasion: OrdersStop) -> None:
    if own.for_now and own.for_now["until"] in ("draw", occasion):
        own.for_now, own.lapsed_orders, own.orders_stopped = None, own.for_now, occasion
    if occasion == "round":
        own.ahead = None

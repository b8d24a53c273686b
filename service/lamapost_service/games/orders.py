"""Setting, reading and clearing a seat's standing orders."""

from lamapost_engine.json_types import OrdersJson
from lamapost_engine.orders import Orders
from lamapost_service.games import absence, participation, tables, views
from lamapost_service.languages import N_
from lamapost_service.refusals import Refusal
from lamapost_service.site import Site


def put(
    site: Site, player_id: str, game_id: str, orders: Orders, now: float, round: int | None = None
) -> OrdersJson:
    """With `round`, the orders are refused once the game is in another."""
    with tables.change(site, game_id, now) as table:
        seat = tables.own_seat(table, player_id)
        tables.require_status(table, "active", "waiting")
        # A waiting game shows round 0, and orders left then are for round 1.
        present = (table.game.round,) if table.game else (0, 1)
        if round is not None and round not in present:
            message = N_("Those orders were for another round: the game is in round %(round)d.")
            raise Refusal("stale_turn", message, round=present[0])
        seat.orders, seat.orders_stopped = orders.to_json(), None
        participation.note_orders_given(seat)
        absence.forget_misses(table, seat)
        if table.status == "active" and table.mover is seat and table.clock:
            seat.seen_event = table.turn_event
    return orders.to_json()


def get(site: Site, player_id: str, game_id: str) -> OrdersJson:
    if orders := tables.own_seat(tables.look_at(site, game_id), player_id).orders:
        return views.shown_orders(orders)
    raise Refusal("not_found", N_("You have no standing orders in this game."))


def clear(site: Site, player_id: str, game_id: str, now: float) -> None:
    with tables.change(site, game_id, now) as table:
        seat = tables.own_seat(table, player_id)
        seat.orders = seat.lapsed_orders = seat.orders_stopped = None

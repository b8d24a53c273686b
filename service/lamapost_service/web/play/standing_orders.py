"""Reading the forms in which standing orders are set, and saying what the orders will do."""

from typing import NamedTuple

from flask import request

from lamapost_engine.cards import NEXT, VALUES, Card
from lamapost_engine.json_types import OrdersJson
from lamapost_engine.orders import ROUTINE_DRAW_ABOVE, Orders
from lamapost_service.games import views
from lamapost_service.games.view_types import View, own_seat_in, you_in
from lamapost_service.inputs.play import GivenOrders, OrdersInput
from lamapost_service.store.columns import OrdersStop
from lamapost_service.web.forms import filled, whole
from lamapost_service.web.play.moving import action_named
from lamapost_service.web.visits import Visit
from lamapost_service.web.wording import card_name, gettext


class Shown(NamedTuple):
    """A player's orders in one game, as a page shows them."""

    orders: OrdersJson | None
    outlook: str
    lapsed: OrdersJson | None
    why_stopped: str | None
    is_routine: bool
    # None without routine.
    threshold: int | None
    tops_with_a_choice: list[Card]
    settled_plays: dict[Card, Card]
    settled_limit: int | None


def read() -> dict[str, object]:
    exceptions = {top: request.form.get(f"on_{top}") for top in VALUES}
    return {
        **filled("play", "stuck", "until"),
        **_numbers("quit_at", "draw_above"),
        "on": {top: action_named(name) for top, name in exceptions.items() if name},
    }


def read_for_round() -> GivenOrders:
    """The round is the one that the page showed, so an old page sets nothing in a later one."""
    given: GivenOrders = OrdersInput().load(read() | _numbers("round"))
    return given


def shown(visit: Visit, view: View) -> Shown | None:
    if not view["you"] or view["status"] != "active" or own_seat_in(view)["state"] != "joined":
        return None
    private = views.private(visit.site, visit.player, view["id"])
    orders = Orders.from_json(private.orders or {})
    ahead, hand = private.ahead or {"on": {}, "limit": None}, you_in(view)["hand"]
    return Shown(
        private.orders,
        _outlook(view, orders),
        private.lapsed_orders,
        _why_asked(view, orders) if private.orders else _why_lapsed(private.orders_stopped),
        orders.is_routine,
        private.threshold,
        [top for top in VALUES if top in hand and NEXT[top] in hand],
        {top: action["card"] for top, action in ahead["on"].items() if "card" in action},
        ahead["limit"],
    )


def threshold_among(rounds: list[Shown]) -> int:
    """A match's routine threshold: the first that any of its rounds has, or the preset's."""
    found = (each.threshold for each in rounds if each.threshold is not None)
    return next(found, ROUTINE_DRAW_ABOVE)


def _numbers(*fields: str) -> dict[str, object]:
    return {field: number for field in fields if (number := whole(field)) != ""}


def _outlook(view: View, orders: Orders) -> str:
    if own_seat_in(view)["stand_in"]:
        return gettext("The stand-in follows your orders, and chooses where they do not.")
    if orders == Orders(until=orders.until):
        return gettext("Your orders leave every choice to you.")
    if view["paused"] or view["asleep"]:
        return gettext("Your orders wait until the game goes on.")
    if you_in(view)["legal_actions"]:
        return gettext("Your orders leave this turn to you.")
    if orders.play in ("ask", "if_only") or orders.stuck == "ask":
        return gettext("Your orders take some turns, and leave the others to you.")
    return gettext("Your orders will take your turn, so nobody has to wait.")


def _why_lapsed(occasion: OrdersStop | None) -> str | None:
    if occasion == "draw":
        return gettext("Your orders stopped: they were to last until your next draw.")
    if occasion == "round":
        return gettext("Your orders stopped: they were to last until the round ended.")
    return None


def _why_asked(view: View, orders: Orders) -> str | None:
    legal = you_in(view)["legal_actions"]
    if not legal or not view["deadline"]:
        return None
    fitting = [card_name(action["card"]) for action in legal if action["type"] == "play"]
    if not orders.is_routine:
        if fitting:
            return gettext("Your orders stopped to ask: they leave the choice of a card to you.")
        return gettext("Your orders stopped to ask: nothing fits, and they leave that to you.")
    if fitting:
        return gettext(
            "Routine stopped to ask: two values fit, the %(same)s and the %(next)s.",
            same=fitting[0],
            next=fitting[-1],
        )
    return gettext(
        "Routine stopped to ask: nothing fits, and your hand is worth %(limit)d or less.",
        limit=orders.draw_above,
    )

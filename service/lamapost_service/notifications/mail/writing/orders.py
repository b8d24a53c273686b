"""What a mail says of standing orders: why they stopped, what they did, and how to change them."""

from lamapost_engine.json_types import MoveJson, OrdersJson
from lamapost_engine.orders import Orders
from lamapost_service.games.views import Private
from lamapost_service.languages import N_
from lamapost_service.notifications.mail.writing.blocks import Text
from lamapost_service.notifications.mail.writing.words import Words

_MOST_MOVES = 12
_WHY_ORDERS_STOPPED = {
    "choice": N_("Your orders stopped here: a card fits, and they leave that choice to you."),
    "stuck": N_("Your orders stopped here: no card fits, and they leave that choice to you."),
    "draw": N_("Your orders ended with your draw, so you can look at the new card."),
    "round": N_("Your orders ended with the last round."),
}


def is_routine(orders: OrdersJson | None) -> bool:
    return orders is not None and Orders.from_json(orders).is_routine


def why_asked(_: Words, private: Private, made: list[MoveJson]) -> str:
    """Empty for a reader who has no orders, and for whom nothing was played."""
    sentences = [_why_stopped(_, private)]
    if moves := [_briefly(_, move) for move in made[-_MOST_MOVES:] if move["type"] != "quit"]:
        sentences.append(_("Played for you meanwhile: %(moves)s.", moves=_.listed(moves)))
    return _.joined(sentences)


def about_routine(_: Words, on: bool) -> Text:
    if on:
        sentence = _(
            "When nothing fits, routine asks up to a number of points, which a reply such as "
            "%(routine)s changes. To play every turn yourself, reply %(manual)s.",
            routine=_.typed("routine N", 12),
            manual=_.typed("manual"),
        )
    else:
        sentence = _(
            "Reply %(routine)s and you are asked only when there is a real choice.",
            routine=_.typed("routine"),
        )
    return Text(sentence, small=True)


def _why_stopped(_: Words, private: Private) -> str:
    orders, why = private.orders, private.orders_stopped
    if is_routine(orders) and why == "choice":
        return _("Routine stopped to ask, because two values fit.")
    if orders and is_routine(orders) and why == "stuck":
        return _(
            "Routine stopped to ask, because nothing fits and your hand is worth %(worth)d or "
            "less.",
            worth=orders["draw_above"],
        )
    return _(_WHY_ORDERS_STOPPED[why]) if why else ""


def _briefly(_: Words, move: MoveJson) -> str:
    return _("a %(card)s", card=_.card(move["card"])) if move["type"] == "play" else _("a draw")

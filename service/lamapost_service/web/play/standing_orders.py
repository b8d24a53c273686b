"""Reading the forms in which standing orders are set, and saying what the orders will do."""

from collections.abc import Sequence
from typing import NamedTuple

from flask import request

from lamapost_engine.cards import VALUES, Card
from lamapost_engine.json_types import OrdersJson
from lamapost_engine.orders import ROUTINE_DRAW_ABOVE, Orders, Reason
from lamapost_engine.questions import LATER_WORTHS, Answer, is_about_later
from lamapost_service.common.values import OrdersStop
from lamapost_service.games import questions, views
from lamapost_service.games.model.table import Board
from lamapost_service.games.model.view_types import View, own_seat_in, you_in
from lamapost_service.i18n.languages import N_
from lamapost_service.inputs.play import GivenOrders, OrdersInput
from lamapost_service.notifications.narration import a_card
from lamapost_service.web.forms import filled, whole
from lamapost_service.web.play.moving import action_named
from lamapost_service.web.visits import this_visit
from lamapost_service.web.wording import action_name, card_name, gettext

_WHY_ASKED = {
    "card_fits": N_("Routine asks you because a card fits."),
    "two_fit": N_("Routine asks you because two values fit."),
    "many_cards": N_("Routine asks you because you hold %(limit)d cards or more."),
    "last_copy": N_("Routine asks you because this is your last %(card)s."),
    "cheap_hand": N_("Routine asks you: nothing fits, and your hand is worth %(limit)d or less."),
    "nothing_fits": N_("Routine asks you because nothing fits."),
}


class Shown(NamedTuple):
    """A player's orders in one game, as a page shows them."""

    orders: OrdersJson | None
    outlook: str
    lapsed: OrdersJson | None
    why_stopped: str | None
    is_routine: bool
    # None without routine.
    threshold: int | None
    question: questions.Question | None
    question_text: str | None
    # An answer that still holds, though its question is no longer the one that is asked.
    earlier_answer: str | None


def read() -> dict[str, object]:
    exceptions = {top: request.form.get(f"on_{top}") for top in VALUES}
    return {
        **filled("play", "stuck", "until"),
        **_numbers("quit_at", "draw_above", "ask_many_at", "ask_last_copy_at"),
        "on": {top: action_named(name) for top, name in exceptions.items() if name},
    }


def read_for_round() -> GivenOrders:
    """The round is the one that the page showed, so an old page sets nothing in a later one."""
    given: GivenOrders = OrdersInput().load(read() | _numbers("round"))
    return given


def shown(board: Board, view: View) -> Shown | None:
    if not view["you"] or view["status"] != "active" or own_seat_in(view)["state"] != "joined":
        return None
    seat = board.table.seats[you_in(view)["seat"]]
    private, question = views.private_of(board, seat), questions.of(board, seat)
    orders, answer = Orders.from_json(private.orders or {}), questions.held_answer(board, seat)
    return Shown(
        private.orders,
        _outlook(view, orders),
        private.lapsed_orders,
        _why_asked(view, private.why_asked)
        if private.orders
        else _why_lapsed(private.orders_stopped),
        orders.is_routine,
        private.threshold,
        question,
        question_text(question["top_card"], you_in(view)["hand"]) if question else None,
        _recalled(answer) if answer and not (question and question["answer"]) else None,
    )


def threshold_among(rounds: list[Shown]) -> int:
    """A match's routine threshold: the first that any of its rounds has, or the preset's."""
    found = (each.threshold for each in rounds if each.threshold is not None)
    return next(found, ROUTINE_DRAW_ABOVE)


def _numbers(*fields: str) -> dict[str, object]:
    return {field: number for field in fields if (number := whole(field)) != ""}


def question_text(top: Card | None, hand: Sequence[Card]) -> str:
    if top:
        card = a_card(this_visit().locale, top)
        return gettext("If %(card)s comes up, what do you do?", card=card)
    if is_about_later(hand):
        return gettext(
            "If nothing fits and your hand is worth %(least)d to %(most)d, what do you do?",
            least=LATER_WORTHS[0],
            most=LATER_WORTHS[-1],
        )
    return gettext("If nothing fits, what do you do?")


def _recalled(answer: Answer) -> str:
    return gettext(
        "Your last answer holds until you give another: “%(question)s” %(answer)s.",
        question=question_text(answer.top_card, answer.hand),
        answer=action_name(answer.action.to_json()),
    )


def _outlook(view: View, orders: Orders) -> str:
    if own_seat_in(view)["stand_in"]:
        return gettext("The stand-in follows your routine, and chooses where routine would ask.")
    if orders == Orders(until=orders.until):
        return gettext("Your routine leaves every choice to you.")
    if view["paused"] or view["asleep"]:
        return gettext("Routine waits until the game goes on.")
    if you_in(view)["legal_actions"]:
        return gettext("Routine leaves this turn to you.")
    takes_every_card = not (orders.ask_many_at or orders.ask_last_copy_at)
    if orders.play in ("ask", "if_only") or orders.stuck == "ask" or not takes_every_card:
        return gettext("Routine takes some turns, and leaves the others to you.")
    return gettext("Routine will take your turn, so nobody has to wait.")


def _why_lapsed(occasion: OrdersStop | None) -> str | None:
    if occasion == "draw":
        return gettext("Your routine has ended: it was to last until your next draw.")
    if occasion == "round":
        return gettext("Your routine has ended: it was to last for one round.")
    return None


def _why_asked(view: View, reason: Reason | None) -> str | None:
    if reason is None or not view["deadline"]:
        return None
    top = card_name(view["top_card"] or "")
    return gettext(_WHY_ASKED[reason.kind], limit=reason.limit, card=top)

"""Actions, standing orders and table talk."""

from typing import Any, NamedTuple

from marshmallow import Schema, ValidationError, fields, post_load, validates_schema

from lamapost_engine import Action
from lamapost_engine.actions import TYPES
from lamapost_engine.cards import DECK, NEXT
from lamapost_engine.orders import PLAY_CHOICES, STUCK_CHOICES, UNTIL_CHOICES, Orders
from lamapost_service.i18n.languages import N_
from lamapost_service.inputs.fields import ByCard, Card, Line, Paragraph, Whole, choice, described

_DEAREST_HAND = 31


class ActionInput(Schema):
    type = choice(TYPES, "What to do.", required=True)
    card = Card(**described("The card to play. Only a play has one."))

    @validates_schema
    def _card_goes_with_play(self, data: dict[str, Any], **_: Any) -> None:
        if (data["type"] == "play") != ("card" in data):
            raise ValidationError("A play needs a card, and a draw or a quit has none.", "card")

    @post_load
    def _action(self, data: dict[str, Any], **_: Any) -> Any:
        return Action(data["type"], data.get("card"))


class TurnAction(ActionInput):
    turn = Whole(0, 2**53, required=True, **described("The `turn` of the view that you answer."))

    @post_load
    def _action(self, data: dict[str, Any], **_: Any) -> Any:
        return {"turn": data["turn"], "action": super()._action(data)}


class GivenOrders(NamedTuple):
    orders: Orders
    round: int | None


class OrdersInput(Schema):
    on = ByCard(fields.Nested(ActionInput), **described("An action for a top card."))
    play = choice(
        PLAY_CHOICES, "When a card fits. `if_only` asks if two values fit. Default `ask`."
    )
    quit_at = Whole(
        0,
        _DEAREST_HAND,
        N_("A hand is worth 0 to 31 points."),
        **described("When no card fits, quit with a hand worth this or less. Default 0."),
    )
    draw_above = Whole(
        0,
        _DEAREST_HAND,
        N_("A hand is worth 0 to 31 points."),
        allow_none=True,
        **described("When no card fits, draw with a hand worth more than this. Default null."),
    )
    ask_many_at = Whole(
        1,
        len(DECK),
        allow_none=True,
        **described("When a card fits, ask if you hold this many cards or more. Default null."),
    )
    ask_last_copy_at = Whole(
        1,
        len(DECK),
        allow_none=True,
        **described(
            "Ask if you hold exactly one card of the top value, and this many cards or more: one "
            "fewer if the next value fits too. Default null."
        ),
    )
    stuck = choice(STUCK_CHOICES, "When no card fits and the hand is worth more. Default `ask`.")
    until = choice(UNTIL_CHOICES, "When the orders lapse. Default `round`.")
    round = Whole(
        0,
        2**53,
        **described("Refuse the orders, as `stale_turn`, if the game is in another round."),
    )

    @validates_schema
    def _plays_can_fit(self, data: dict[str, Any], **_: Any) -> None:
        for top, action in data.get("on", {}).items():
            if action.card not in (None, top, NEXT[top]):
                raise ValidationError(f"A {action.card} never fits on a {top}.", "on")

    @post_load
    def _orders(self, data: dict[str, Any], **_: Any) -> GivenOrders:
        for_round = data.pop("round", None)
        return GivenOrders(Orders(**data), for_round)


class QuestionAnswer(Schema):
    id = Line(1, 100, required=True, **described("The `id` of the question that you answer."))
    action = fields.Nested(ActionInput, required=True, **described("One of its `choices`."))


class NewMessage(Schema):
    text = Paragraph(1, 500, N_("A message has 1 to 500 characters."), required=True)

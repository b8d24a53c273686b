"""Events. The schema of each type is made from its class in `games.events`."""

from collections.abc import Callable
from functools import partial
from types import NoneType
from typing import Any, get_args, get_type_hints

from marshmallow import fields

from lamapost_service.api.answers.base import (
    AnswerSchema,
    Flag,
    Id,
    Name,
    Page,
    PlayerId,
    Time,
    Union,
    example,
)
from lamapost_service.api.answers.games import Card, Move, RoundResult, SeatNumber, Turn
from lamapost_service.games import events

# A field's name means the same in every event that has it.
_FIELDS: dict[str, Callable[..., fields.Field[Any]]] = {
    "action": partial(fields.Nested, Move),
    "active": Flag,
    "deadline": Time,
    "match": Id,
    "message": partial(fields.String, metadata=example("5f2b7c0e9a41d3b68c07e1f4-42")),
    "points": partial(fields.List, fields.Integer(metadata=example(13))),
    "rematch": Id,
    "result": partial(fields.Nested, RoundResult),
    "round": partial(fields.Integer, metadata=example(2)),
    "seat": SeatNumber,
    "text": partial(fields.String, metadata=example("Nice llama!")),
    "to_move": SeatNumber,
    "top_card": Card,
    "turn": Turn,
    "winners": partial(fields.List, SeatNumber),
}


class Owner(AnswerSchema):
    """Whose webhook this is. Only in what is sent to one."""

    id = PlayerId()
    name = Name()


class _AnyEvent(AnswerSchema):
    optional = ("owner", "game_name", "match_label", "name", "player_id", "inviter", "winner_names")

    id = fields.String(metadata=example("5f2b7c0e9a41d3b68c07e1f4-42"))
    game: fields.Field[Any] = Id()
    at = Time()
    owner = fields.Nested(Owner)
    game_name = fields.String(metadata=example("Friday llamas"))
    match_label = fields.String(metadata=example("A", "Only if the game is a round of a match."))
    name = fields.String(
        allow_none=True, metadata=example("anna", "Who has the event's seat, or said the message.")
    )
    player_id = fields.String(
        metadata=example("8c41d7e02b6f95a3c1e07d52", "Who said a `message`, or offered a rematch.")
    )
    inviter = fields.String(metadata=example("hide", "Only in `invited`."))
    winner_names = fields.List(fields.String(metadata=example("anna", "Only with `winners`.")))


class OtherEvent(_AnyEvent):
    """An event of a type that is newer than this spec."""

    class Meta(AnswerSchema.Meta):
        # openapi-generator's default client for Java wants an event to fit just one schema, and
        # goes by the fields alone. Every event of a game has a `game_name`, so none fits this one.
        exclude = ("game_name",)

    type = fields.String(metadata=example("new_type"))


class TestEvent(_AnyEvent):
    """You asked for a test."""

    game = fields.Constant(None)
    type = fields.Constant("test")


def _schema_of(type_name: str, event: type) -> type[AnswerSchema]:
    own = {
        name: _FIELDS[name](allow_none=NoneType in get_args(hint))
        for name, hint in get_type_hints(event).items()
        if name not in (*events.SHOWN_FIELDS, "type")
    }
    body = {"__doc__": event.__doc__, "type": fields.Constant(type_name), **own}
    return type(event.__name__, (_AnyEvent,), body)


class Event(Union):
    by_type = {name: _schema_of(name, event) for name, event in events.TYPES.items()}  # noqa: RUF012
    otherwise = OtherEvent


class WebhookEvent(Union):
    by_type = {"test": TestEvent}  # noqa: RUF012
    otherwise = Event


MessageEvent = Event.by_type["message"]


class EventList(AnswerSchema):
    """Events, oldest first."""

    skips_dump = True

    items = fields.List(Event())
    next = fields.String(metadata=example("42", "Never null. Pass it as `after`."))


class RecentEvents(Page):
    items = fields.List(Event())


class MessageList(Page):
    items = fields.List(fields.Nested(MessageEvent))

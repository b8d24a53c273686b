"""What the input schemas accept and apispec cannot see, as JSON Schema: patterns of text, unions,
and rules across fields."""

from collections.abc import Mapping
from typing import Any

from marshmallow import Schema
from marshmallow.fields import Dict, Field

from lamapost_engine.cards import LLAMA, NEXT
from lamapost_service.inputs import fields
from lamapost_service.inputs.games import (
    LIVE_TURN_SECONDS,
    GameSettings,
    Invitee,
    NewGame,
    Opponent,
)
from lamapost_service.inputs.play import ActionInput, TurnAction
from lamapost_service.inputs.players import NewToken

_SCHEMAS = "#/components/schemas"
_ANY_CASE_LLAMA = "[Ll][Ll][Aa][Mm][Aa]"
_CARD_NAME = {"type": "string", "pattern": f"^([1-6]|{_ANY_CASE_LLAMA})$"}
_CONTROLS = r"\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff"
# The first that a field is an instance of counts.
_BY_FIELD: dict[type, dict[str, object]] = {
    fields.Card: {"oneOf": [_CARD_NAME, {"type": "integer", "minimum": 1, "maximum": 6}]},
    fields.Address: {},
    fields.Zone: {"examples": ["Europe/Madrid"]},
    fields.Name: {"pattern": rf"^[^@\ufe6b\uff20\t\n\r{_CONTROLS}]*$"},
    fields.Paragraph: {"pattern": f"^[^{_CONTROLS}]*$"},
    fields.Line: {"pattern": rf"^[^\t\n\r{_CONTROLS}]*$"},
    fields.Text: {"pattern": r"^[^\x00]*$"},
}
_KINDS_OF_OPPONENT = {
    "player": "Player",
    "email": "Email",
    "open": "Open",
    "bot": "Bot",
    "player_id": "PlayerId",
}
_TWO_LENGTHS = {
    "required": ["ends_at", "rounds_at_once"],
    "properties": {"ends_at": {"type": "integer"}, "rounds_at_once": {"type": "integer"}},
}
_LIVE_AND_OUT_OF_RANGE = {
    "required": ["live", "turn_seconds"],
    "properties": {
        "live": {"const": True},
        "turn_seconds": {
            "not": {"minimum": LIVE_TURN_SECONDS[0], "maximum": LIVE_TURN_SECONDS[-1]}
        },
    },
}
ACROSS_FIELDS: dict[type[Schema], dict[str, object]] = {
    GameSettings: {"not": _TWO_LENGTHS},
    NewGame: {
        "if": {"required": ["rated"], "properties": {"rated": {"const": True}}},
        "then": {
            "properties": {"opponents": {"items": {"not": {"$ref": f"{_SCHEMAS}/BotOpponent"}}}}
        },
        "not": {
            "anyOf": [
                _TWO_LENGTHS,
                _LIVE_AND_OUT_OF_RANGE,
                # Seven seats, or one.
                {"properties": {"seated": {"const": True}, "opponents": {"minItems": 6}}},
                {
                    "required": ["seated"],
                    "properties": {"seated": {"const": False}, "opponents": {"maxItems": 1}},
                },
            ]
        },
    },
    NewToken: {"dependentRequired": {"login": ["password"], "password": ["login"]}},
}


def of_field(field: Field[Any]) -> dict[str, object]:
    if isinstance(field, Dict) and isinstance(field.key_field, fields.Card):
        orders = {f"^{_ANY_CASE_LLAMA if top == LLAMA else top}$": _order_on(top) for top in NEXT}
        return {"propertyNames": _CARD_NAME, "patternProperties": orders}
    return next((rules for kind, rules in _BY_FIELD.items() if isinstance(field, kind)), {})


def variants(schema: Schema, properties: Mapping[str, object]) -> dict[str, dict[str, object]]:
    """The named forms of an input that is one schema to marshmallow and a union to a client."""
    if isinstance(schema, ActionInput):
        ending = "Turn" if isinstance(schema, TurnAction) else "Input"
        rest = {name: each for name, each in properties.items() if name not in ("type", "card")}
        return {
            f"Play{ending}": _object(rest | _type("play") | {"card": properties["card"]}),
            f"Draw{ending}": _object(rest | _type("draw")),
            f"Quit{ending}": _object(rest | _type("quit")),
        }
    if isinstance(schema, Invitee):
        guest = {name: properties[name] for name in ("name", "locale", "timezone")}
        ending = "Opponent" if isinstance(schema, Opponent) else "Invitee"
        return {
            f"{name}{ending}": _object({kind: properties[kind]}, **guest if kind == "email" else {})
            for kind, name in _KINDS_OF_OPPONENT.items()
            if kind in properties
        }
    return {}


def _order_on(top: str) -> dict[str, object]:
    """A draw, a quit, or a play of a card that fits."""
    fitting = (top, NEXT[top])
    numbers = [each for card in fitting if card != LLAMA for each in (card, int(card))]
    llama = [{"type": "string", "pattern": f"^{_ANY_CASE_LLAMA}$"}] if LLAMA in fitting else []
    play = _object(_type("play") | {"card": {"anyOf": [{"enum": numbers}, *llama]}})
    return {"oneOf": [play, {"$ref": f"{_SCHEMAS}/DrawInput"}, {"$ref": f"{_SCHEMAS}/QuitInput"}]}


def _type(name: str) -> dict[str, object]:
    return {"type": {"type": "string", "const": name}}


def _object(required: dict[str, object], **optional: object) -> dict[str, object]:
    return {
        "type": "object",
        "required": list(required),
        "properties": required | optional,
        "additionalProperties": False,
    }

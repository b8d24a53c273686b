"""Examples of answers. Whatever shows cards comes from one short game that the engine plays."""

from collections.abc import Mapping
from typing import Any, cast, get_args

from marshmallow import fields
from marshmallow.validate import OneOf
from werkzeug.http import HTTP_STATUS_CODES

from lamapost_engine import QUIT, Deal, Move, act, legal_actions, new_game, view, write_record
from lamapost_engine.deal import commitment
from lamapost_engine.record import write_match_record
from lamapost_engine.rules import ONE_ROUND
from lamapost_service.accounts.rights import Right
from lamapost_service.api.answers.published import Owner
from lamapost_service.api.answers.schemas import AnswerSchema, Choice, Variants, schema_of
from lamapost_service.api.operations import OPERATIONS
from lamapost_service.errors import STATUS
from lamapost_service.games.model.events import YourTurnEvent
from lamapost_service.games.model.view_types import SeatView, View
from lamapost_service.leagues import standings
from lamapost_service.leagues.standings import Standing

_DETAILS = {
    "malformed_request": "The body must be a JSON object.",
    "unauthenticated": "This sign-in is unknown, expired or revoked.",
    "forbidden": "This token lacks the scope account.",
    "not_found": "There is nothing at this address.",
    "stale_turn": "That turn has passed.",
    "not_your_turn": "It is not your turn.",
    "game_not_active": "The game is over.",
    "game_not_finished": "The game is not over yet.",
    "no_free_seat": "This game has no free seat.",
    "name_taken": "Somebody already has that name, or one that looks like it. Choose another.",
    "email_taken": "Another account has this address.",
    "unreachable": "The invitation cannot be mailed.",
    "too_large": "The request is over 64 KiB.",
    "invalid_request": "colour: Unknown field.",
    "illegal_action": "You cannot play that card now.",
    "rate_limited": "That was too often. Try again in 12 seconds.",
    "internal_error": "Something went wrong on our side. Try again.",
    "unavailable": "The database is away. Try again in 5 seconds.",
}
_PROBLEM_PARTS: dict[str, dict[str, object]] = {
    "invalid_request": {"errors": {"colour": ["Unknown field."]}},
    "illegal_action": {"legal_actions": [{"type": "draw"}, {"type": "quit"}]},
}
_EARLIER = "2027-01-02T09:00:00Z"
_PLAYER_IDS = {"anna": "8c41d7e02b6f95a3c1e07d52", "hide": "e97a03c5d18b42f6a0c93b7e"}
# By the name of a schema, values that suit each other better than its fields' own examples do.
_CHOSEN: dict[str, Mapping[str, object]] = {
    "Me": {"default_orders": None, "rights": list(get_args(Right))},
    "Child": {"id": "5d02c7a91be4f38a6c01d97e", "name": "Mia", "locale": "en"},
    "SignInLink": {"url": "https://llama.example.org/sign-in/k5xw4zlsmfwgs3tfmqqgk6dbnu"},
    "Orders": {"on": {"6": {"type": "draw"}}, "play": "same_first", "stuck": "draw"},
    "YourTurnEvent": {"at": "2027-01-05T19:04:00Z"},
    "Token": {"expires_at": None, "app_id": None},
    "MadeToken": {"scopes": ["play"], "expires_at": None, "last_used_at": None, "app_id": None},
    "Webhook": {"failing_since": None, "token_id": None},
    "MadeWebhook": {"failing_since": None, "token_id": None},
    "ExportedGame": {"orders": None, "record": None},
    "Export": {"blocked": [], "matches": [], "children": []},
    "Delivery": {"error": None, "next_attempt_at": None, "created_at": "2027-01-08T19:04:00Z"},
    "RecentEvents": {"next": None},
    "Review": {"next": None},
    "Decision": {
        "top_card": "4",
        "hand": ["2", "4", "5"],
        "played": {"type": "play", "card": "4"},
        "expert": {"type": "play", "card": "5"},
    },
}


def problem(code: str) -> dict[str, object]:
    status = STATUS[code]
    named = {
        "type": "about:blank",
        "title": HTTP_STATUS_CODES[status],
        "status": status,
        "code": code,
    }
    return {**named, "detail": _DETAILS[code], **_PROBLEM_PARTS.get(code, {})}


def answers() -> dict[str, dict[str, object]]:
    """An example for each operation's answer, and a few that share a schema with another."""
    chosen = _CHOSEN | _game()
    place = {"id": "0b7e4d1c92a6f35d80c1e7a4", "label": "A", "size": 2}
    round_a = _of_schema(schema_of(View), chosen) | _undealt() | {"match": place}
    chosen["Match"] = {
        "id": place["id"],
        "status": "waiting",
        "commitments": [round_a["commitment"], "9f86" * 16],
        "games": [round_a],
        "points": [0, 0],
        "winners": [],
    }
    chosen["Invitation"] = {"game": round_a | {"match": None, "you": None}, "seat": 1}
    schemas = {schema_of(each) for op in OPERATIONS for each in op.answers.values() if each}
    waiting = _of_schema(schema_of(View), chosen) | _undealt()
    your_turn = _of_schema(schema_of(YourTurnEvent), chosen)
    return {schema.__name__: _of_schema(schema, chosen) for schema in schemas} | {
        "WaitingView": waiting,
        "CancelledView": waiting | {"status": "cancelled"},
        "Sent": your_turn | {"owner": _of_schema(schema_of(Owner), chosen)},
    }


def standings_csv() -> str:
    return standings.as_csv([cast(Standing, _of_schema(schema_of(Standing), {}))])


def _of_schema(
    schema: type[AnswerSchema], chosen: Mapping[str, Mapping[str, object]]
) -> dict[str, object]:
    made = {
        name: _EARLIER if name == "created_at" else _of_field(field, chosen)
        for name, field in schema().fields.items()
        if field.required
    }
    return {**made, **chosen.get(schema.__name__, {})}


def _of_field(field: fields.Field[Any], chosen: Mapping[str, Mapping[str, object]]) -> object:
    match field:
        case fields.Nested(schema=AnswerSchema() as nested):
            return _of_schema(type(nested), chosen)
        case Variants():
            return _of_schema(field.schemas[0], chosen)
        case fields.List():
            return [_of_field(field.inner, chosen)]
        case fields.Dict():
            return {}
        case fields.Constant():
            return field.constant
        case Choice(options=options) | fields.String(validate=OneOf(choices=options)):
            return next(iter(options))
    return field.metadata.get("examples", [None])[0]


def _game() -> dict[str, Mapping[str, object]]:
    """Two people who quit after three turns a round, seen by the first in the second round."""
    deal = Deal(bytes(range(32)), ["", "k3J"])
    games, moves = [new_game(deal)], []
    while not (game := games[-1]).finished:
        action = legal_actions(game)[0] if len(game.history) < 3 else QUIT
        games.append(act(game, action))
        moves.append(Move(game.turn, game.to_move or 0, *action, "player"))
    seen = next(g for g in games if g.round == 2 and g.history and g.to_move == 0)
    shown = view(seen, 0).to_json()
    seats = [_seat(name, seat) for name, seat in zip(_PLAYER_IDS, shown["seats"], strict=True)]
    rest = {"stand_in_level": "steady", "finished_at": None, "rematch": None, "match": None}
    rest |= {"league": None, "status": "active"}
    round_a = write_record(deal, list(_PLAYER_IDS), moves[: seen.history[0].turn - 1], ONE_ROUND)
    return {
        "View": {**shown, **rest, "seats": seats, "commitment": commitment(deal.secret)},
        "Record": write_record(deal, list(_PLAYER_IDS), moves),
        "MatchRecord": write_match_record([round_a]),
        "ActionEvent": {"action": shown["history"][-1]},
    }


def _seat(name: str, state: Mapping[str, object]) -> dict[str, object]:
    person = {
        "name": name,
        "player_id": _PLAYER_IDS[name],
        "level": None,
        "state": "joined",
        "rating_change": None,
        "away_until": None,
    }
    return {**_of_schema(schema_of(SeatView), {}), **state, **person}


def _undealt() -> dict[str, object]:
    empty = {"cards": 0, "points": 0, "chips": {"black": 0, "white": 0}}
    creator = _seat("anna", empty)
    return {
        **dict.fromkeys(["to_move", "deadline", "top_card", "first_card"]),
        "status": "waiting",
        "turn": 1,
        "round": 0,
        "draw_pile": 0,
        "history": [],
        "rounds": [],
        "seats": [creator, creator | {"seat": 1, "name": None, "player_id": None, "state": "open"}],
        "you": {"seat": 0, "hand": [], "hand_points": 0, "legal_actions": []},
    }

import json
from functools import cache, reduce
from operator import getitem
from pathlib import Path

import pytest
import yaml

from lamapost_service.api.spec import build
from tests.compatibility import breaking_changes

RELEASED = sorted((Path(__file__).parents[2] / "released").glob("openapi*.yaml"))
GONE = object()
GAMES = "paths /api/v1/games"
SCHEMAS = "components schemas"
TEXT = {"type": "string"}


@cache
def present():
    return json.dumps(build())


def changes_after(*edits):
    """Each edit is a place, as keys between spaces, and its value or a function of the old one."""
    new = json.loads(present())
    for place, change in edits:
        *above, key = place.split()
        holder = reduce(getitem, above, new)
        if change is GONE:
            del holder[key]
        else:
            holder[key] = change(holder[key]) if callable(change) else change
    return breaking_changes(json.loads(present()), new)


def plus(item):
    return lambda items: [*items, item]


def without(name):
    return lambda items: [each for each in items if each.get("name") != name]


@pytest.mark.parametrize("released", RELEASED, ids=lambda path: path.name)
def test_spec_breaks_no_client_of_any_release(released):
    old = yaml.load(released.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    # The one break that was meant, with its upgrade step: a locale is any string.
    old["components"]["schemas"]["Me"]["properties"]["locale"].pop("enum", None)
    assert breaking_changes(old, json.loads(present())) == []


@pytest.mark.parametrize(
    ("place", "change", "fault"),
    [
        (GAMES, GONE, "POST /api/v1/games: removed"),
        (f"{GAMES} get operationId", "games", "operationId changed"),
        (f"{GAMES} get parameters", without("after"), "parameter after removed"),
        (
            f"{GAMES} get parameters",
            plus({"in": "query", "name": "club", "required": True, "schema": TEXT}),
            "parameter club is now required",
        ),
        (f"{GAMES} post responses 201", GONE, "201 removed"),
        (f"{GAMES} post responses 202", {}, "new success 202"),
        (f"{GAMES} post responses 201 content", {}, "application/json removed"),
        (f"{GAMES}/{{id}} get responses 200 headers ETag", GONE, "header ETag removed"),
        (f"{GAMES}/{{id}}/join post requestBody required", True, "needs a body"),
        ("paths /api/v1/players post security", [{"bearer": []}], "needs other credentials"),
        (f"{SCHEMAS} NewGame required", plus("name"), "body.name: is now required"),
        (f"{SCHEMAS} NewGame properties name", GONE, "body.name: removed"),
        (f"{SCHEMAS} NewGame properties name maxLength", 40, "maxLength changed"),
        (f"{SCHEMAS} NewGame properties opponents minItems", 2, "minItems changed"),
        (f"{SCHEMAS} NewGame not anyOf", plus({"required": ["name"]}), "body: not changed"),
        (f"{SCHEMAS} NewGame properties name pattern", "^a$", "pattern changed"),
        (f"{SCHEMAS} NewPlayer properties email type", "string", "body.email: type changed"),
        (f"{SCHEMAS} BotOpponent properties bot enum", ["easy"], "bot: enum changed"),
        (f"{SCHEMAS} TurnAction oneOf", lambda kinds: kinds[:2], "body.type: const changed"),
        (f"{SCHEMAS} View properties turn", GONE, "body.turn: removed"),
        (
            f"{SCHEMAS} View required",
            lambda names: list({*names} - {"id"}),
            "body.id: is now optional",
        ),
        (f"{SCHEMAS} View properties turn type", ["integer", "null"], "turn: type changed"),
        (f"{SCHEMAS} Seat properties state enum", plus("away"), "seats[].state: enum changed"),
        (f"{SCHEMAS} YourTurnEvent properties turn", TEXT, "items[].turn: type changed"),
        (f"{SCHEMAS} Owner properties name", GONE, "POST event: body.owner.name: removed"),
        ("webhooks event", GONE, "POST event: removed"),
    ],
)
def test_breaking_change_is_found(place, change, fault):
    assert any(fault in each for each in changes_after((place, change)))


def test_type_of_event_cannot_be_withdrawn():
    without = [
        (f"{SCHEMAS} Event oneOf", lambda kinds: kinds[1:]),
        (f"{SCHEMAS} WebhookEvent oneOf", lambda kinds: [kinds[0], *kinds[2:]]),
        (f"{SCHEMAS} ActionEvent", GONE),
    ]
    assert changes_after(*without) == ["schema ActionEvent: removed"]


def test_additions_break_nothing():
    event = json.loads(present())["components"]["schemas"]["PausedEvent"]
    event["properties"]["type"]["const"] = "llama_spat"
    additions = [
        ("paths /api/v1/clubs", {"get": {}}),
        (f"{GAMES} get parameters", plus({"in": "query", "name": "club", "schema": TEXT})),
        (f"{GAMES} get responses 409", {}),
        (f"{GAMES} get description", "Other words."),
        (f"{SCHEMAS} NewGame properties club", TEXT),
        (f"{SCHEMAS} NewGame properties name maxLength", 200),
        (f"{SCHEMAS} NewPlayer properties locale enum", plus("fr")),
        (f"{SCHEMAS} View properties club", TEXT),
        (f"{SCHEMAS} View required", plus("club")),
        (f"{SCHEMAS} Event oneOf", plus(event)),
    ]
    assert changes_after(*additions) == []

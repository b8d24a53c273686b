import subprocess
import sys
from typing import Literal, NotRequired, TypedDict, get_type_hints, is_typeddict

import jsonschema_rs
import pytest
from apispec import APISpec

from lamapost_engine.json_types import OrdersJson
from lamapost_service.accounts import directory
from lamapost_service.api.answers import prose, published
from lamapost_service.api.answers.schemas import schema_of
from lamapost_service.api.converter import Plugin
from lamapost_service.api.operations import OPERATIONS
from lamapost_service.api.spec import build
from lamapost_service.common.paging import Page
from lamapost_service.games.views import shown_orders


class HerdJson(TypedDict):
    """Some llamas."""

    colour: Literal["white", "brown"]
    weights: list[float]
    shorn_at: str | None
    top_card: str
    keeper: NotRequired[str]
    tame: dict[str, bool]


def test_type_that_no_table_mentions_is_described_in_full():
    spec = APISpec("farm", "1", "3.1.0", [Plugin()])
    spec.components.schema("Farm", schema=schema_of(Page[HerdJson]))
    schemas = spec.to_dict()["components"]["schemas"]
    assert schema_of(Page[HerdJson]).__name__ == "HerdList"
    assert schemas["Farm"]["properties"]["items"]["items"] == {"$ref": "#/components/schemas/Herd"}
    assert schemas["Herd"] == {
        "type": "object",
        "description": "Some llamas.",
        "required": ["colour", "weights", "shorn_at", "top_card", "tame"],
        "properties": {
            "colour": {"type": "string", "enum": ["white", "brown"]},
            "weights": {"type": "array", "items": {"type": "number", "examples": [0.833]}},
            "shorn_at": {
                "type": ["string", "null"],
                "format": "date-time",
                "examples": [prose.TIME],
            },
            "top_card": {"$ref": "#/components/schemas/Card"},
            "keeper": {"type": "string", "examples": ["text"]},
            "tame": {
                "type": "object",
                "additionalProperties": {"type": "boolean", "examples": [False]},
            },
        },
    }


def test_every_description_example_and_promise_is_of_something_in_the_spec():
    schemas = build()["components"]["schemas"]
    keys = {
        key
        for title, schema in schemas.items()
        for name in schema.get("properties", ())
        for key in (name, f"{title}.{name}", f"Event.{name}" * title.endswith("Event"))
    }
    tables = prose.FIELDS, prose.EXAMPLES, published.CHOICES, published.OPEN, published.REQUIRED
    assert {key for table in tables for key in table} - keys == set()
    assert {*prose.SCHEMAS, *published.NAMES.values()} - set(schemas) == set()


def test_handler_that_returns_a_typed_dict_returns_the_one_that_its_operation_names():
    for operation in OPERATIONS:
        returned = get_type_hints(operation.handler)["return"]
        if is_typeddict(returned):
            assert returned in operation.answers.values(), operation.path


def test_field_that_the_type_lacks_fails_any_test_that_gets_it(world, monkeypatch):
    anna = world.player("anna")
    path, card = f"/players/{anna.get('/me')['id']}", directory.card
    monkeypatch.setattr(directory, "card", lambda *given: {**card(*given), "password_hash": "x"})
    with pytest.raises(jsonschema_rs.ValidationError, match="password_hash"):
        anna.get(path)


def test_orders_stored_without_draw_above_show_it_as_null():
    stored = {"on": {}, "play": "ask", "quit_at": 0, "stuck": "ask", "until": "round"}
    assert shown_orders(stored).keys() == OrdersJson.__required_keys__
    assert shown_orders(stored).items() >= (stored | {"draw_above": None}).items()


@pytest.mark.slow
def test_importing_the_app_does_not_load_apispec():
    script = "import sys, lamapost_service.app, lamapost_service.api; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "apispec" not in loaded

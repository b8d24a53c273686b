"""The OpenAPI description, generated from the operations and their schemas."""

import re
from collections.abc import Mapping
from functools import cache
from http import HTTPStatus
from itertools import groupby
from typing import Any, cast

import orjson
import yaml
from apispec import APISpec

from lamapost_service import __version__
from lamapost_service.api import examples
from lamapost_service.api.answers import prose
from lamapost_service.api.answers.schemas import AnswerSchema, schema_of
from lamapost_service.api.converter import Plugin
from lamapost_service.api.operations import OPERATIONS, PREFIX, Operation
from lamapost_service.api.problems import Problem
from lamapost_service.errors import STATUS

_ABOUT = """\
Reiner Knizia's card game L.L.A.M.A., played over days.

Sign up with `POST /players`, and send the token as `Authorization: Bearer <token>`. The scope
`play` includes `read`, and `account` covers settings, tokens, all webhooks, export and deletion.

An app gets a token by OAuth 2 instead, and never sees a password: it registers itself, and uses the
code grant with PKCE or the device grant. `/.well-known/oauth-authorization-server` names the
endpoints.

A field that a request does not know is an error. Clients must expect new fields in answers, new
types of event and new error codes. Whatever has been released keeps working."""

_REQUEST_HEADERS = {
    "Idempotency-Key": (
        "A repeat with the same key within 7 days does nothing again.",
        {"minLength": 1, "maxLength": 255},
    ),
    "If-None-Match": ("The `ETag` that you hold. If it is current, the answer is 304.", {}),
}
_RESPONSE_HEADERS = {
    "ETag": "Changes when your view does.",
    "Idempotent-Replayed": "`true` when this request had been carried out before.",
    "Retry-After": "Seconds to wait.",
    "RateLimit-Limit": "Requests that this token may make in a minute.",
    "RateLimit-Remaining": "How many of them are left.",
    "RateLimit-Reset": "Seconds until the count starts again.",
}
_SIGNATURE_HEADERS = {
    "webhook-id": "The same on every try of one delivery.",
    "webhook-timestamp": "When this try was made, in seconds since the epoch.",
    "webhook-signature": "`v1,` and the base64 HMAC-SHA256 of `{id}.{timestamp}.{body}`.",
}
_TAGS = {
    "access": "Signing up, signing in and tokens.",
    "mail_links": "What the links in mail do, with no sign-in.",
    "accounts": "Your own account.",
    "children": "Children who play under your account.",
    "games": "Setting games up, and looking at them.",
    "play": "Actions, standing orders, absence and talk.",
    "events": "What happens, in one game or in all of yours.",
    "leagues": "Stages of tables for a club, and their standings.",
    "players": "Other players, and ratings.",
    "reports": "Writing to the people who run the site.",
    "push": "Notifications on your phone or computer.",
    "webhooks": "Events pushed to your own server or chat.",
    "receiver": "What your server gets from a webhook. This is no call of lamapost's.",
}
_GO_CONFIG = """\
# For openapi-generator. `make spec` writes this file.
generatorName: go
additionalProperties:
  packageName: lamapost
  # Several enumerations have a value of the same name.
  enumClassPrefix: true
  # Events and actions are told apart by `type`.
  useOneOfDiscriminatorLookup: true
  # A later release may add fields to an answer.
  disallowAdditionalPropertiesIfNotPresent: false
# The constructor of a model X is called NewX, so no model can be.
modelNameMappings:
"""
_VIEW_EXAMPLES = {"decline_game": "WaitingView", "cancel_game": "CancelledView"}
_ID_OF_ANSWER = {"id": "$response.body#/id"}
# What an operation's answer leads to.
_LINKS = {
    "create_game": ("get_game", "take_action", "list_game_events", "set_orders", "start_game"),
    "get_game": ("take_action", "get_record"),
    "take_action": ("take_action", "get_game"),
    "create_league": ("get_league", "add_members", "join_league", "start_league", "cancel_league"),
    "create_token": ("revoke_token",),
    "create_push_subscription": ("send_test_push", "delete_push_subscription"),
    "create_webhook": ("send_test_event", "list_deliveries", "delete_webhook"),
}


@cache
def as_yaml(base_path: str = "") -> str:
    return yaml.safe_dump(
        build(base_path), sort_keys=False, allow_unicode=True, width=100, default_flow_style=None
    )


def go_config() -> str:
    """openapi-generator's settings for Go. They depend on the names of the schemas."""
    names = cast(dict[str, Any], build())["components"]["schemas"]
    clashes = [f"  New{name}: New{name}Body\n" for name in names if f"New{name}" in names]
    return _GO_CONFIG + "".join(clashes)


def build(base_path: str = "") -> dict[str, object]:
    spec = APISpec(
        "lamapost",
        __version__,
        "3.1.0",
        [Plugin()],
        info={"description": _ABOUT},
        servers=[{"url": base_path or "/"}],
        webhooks={"event": {"post": _delivery()}},
    )
    for name, about in _TAGS.items():
        spec.tag({"name": name, "description": about})
    spec.components.security_scheme("bearer", {"type": "http", "scheme": "bearer"})
    for name, about in _RESPONSE_HEADERS.items():
        spec.components.header(name, {"description": about, "schema": {"type": "string"}})
    for operation in OPERATIONS:
        spec.path(
            PREFIX + operation.path, operations={operation.method.lower(): _describe(operation)}
        )
    whole = spec.to_dict()
    whole["components"]["schemas"] = dict(sorted(spec.components.schemas.items()))
    used = set(re.findall(r'/examples/(\w+)"', orjson.dumps(whole).decode()))
    known = examples.answers() | {code: examples.problem(code) for code in STATUS if code in used}
    whole["components"]["examples"] = {name: {"value": known[name]} for name in sorted(used)}
    # Through JSON, so that shared pieces do not come out as YAML anchors.
    built: dict[str, object] = orjson.loads(orjson.dumps(whole))
    return built


def _describe(operation: Operation) -> dict[str, object]:
    summary, _, more = operation.description.partition("\n\n")
    scopes = " or ".join(f"`{scope}`" for scope in operation.scopes)
    if operation.open_to == "watchers":
        more += " Where the site's `watching` is `anyone`, what is public needs no token."
    described: dict[str, object] = {
        "operationId": operation.handler.__name__,
        "tags": [operation.handler.__module__.rpartition(".")[2]],
        "summary": summary.rstrip("."),
        "description": " ".join(more.split()) + (f" Needs the scope {scopes}." if scopes else ""),
        "security": _security(operation),
        "parameters": _parameters(operation),
    }
    if operation.body:
        content = {"application/json": {"schema": operation.body, "example": operation.example}}
        described["requestBody"] = {"required": operation.needs_body, "content": content}
    successes = {str(s): _success(operation, s, each) for s, each in operation.answers.items()}
    return {**described, "responses": successes | _errors(operation)}


def _security(operation: Operation) -> list[dict[str, list[str]]]:
    if operation.scopes and operation.open_to == "players":
        return [{"bearer": []}]
    takes_token = operation.scopes or "unauthenticated" in operation.errors
    return [{}, {"bearer": []}] if takes_token else []


def _parameters(operation: Operation) -> list[dict[str, object]]:
    in_path: list[dict[str, object]] = [
        {"in": "path", "name": name, "schema": _in_path(name)}
        for name in re.findall(r"{(\w+)}", operation.path)
    ]
    in_headers: list[dict[str, object]] = [
        {"in": "header", "name": name, "description": about, "schema": {"type": "string", **more}}
        for name, (about, more) in _REQUEST_HEADERS.items()
        if name in operation.headers
    ]
    in_query: list[dict[str, object]] = (
        [{"in": "query", "schema": operation.query}] if operation.query else []
    )
    return [*in_path, *in_headers, *in_query]


def _in_path(name: str) -> dict[str, object]:
    if name == "seat":
        return {"type": "integer", "minimum": 0, "maximum": 5, "examples": [1]}
    return {"type": "string", "examples": [prose.EXAMPLES["email" if name == "email" else "id"]]}


def _success(operation: Operation, status: int, answer: object) -> dict[str, object]:
    response: dict[str, object] = {"description": HTTPStatus(status).phrase}
    if headers := {
        name: name
        for name in _RESPONSE_HEADERS
        if name in operation.headers or (operation.scopes and name.startswith("RateLimit"))
    }:
        response["headers"] = headers
    if operation.csv:
        text = {"schema": {"type": "string"}, "example": examples.standings_csv()}
        response["content"] = {"text/csv": text}
    if answer:
        name, schema = operation.handler.__name__, schema_of(answer)
        response["content"] = _content("json", schema, [_VIEW_EXAMPLES.get(name, schema.__name__)])
        if name in _LINKS:
            response["links"] = {target: _link(target) for target in _LINKS[name]}
    return response


def _link(target: str) -> dict[str, object]:
    # No `requestBody` for an action's turn, because openapi-generator refuses an object there.
    return {"operationId": target, "parameters": _ID_OF_ANSWER}


def _content(
    subtype: str, schema: type[AnswerSchema] | Mapping[str, str], example_names: list[str]
) -> dict[str, object]:
    shown = {name: {"$ref": f"#/components/examples/{name}"} for name in example_names}
    return {f"application/{subtype}": {"schema": schema, "examples": shown}}


def _errors(operation: Operation) -> dict[str, object]:
    codes = {"invalid_request", "rate_limited", "internal_error", "unavailable", *operation.errors}
    if operation.scopes:
        codes |= {"unauthenticated", "forbidden"}
    if "{" in operation.path:
        codes.add("not_found")
    if operation.method != "GET":
        codes |= {"malformed_request", "too_large"}
    groups = groupby((code for code in STATUS if code in codes), STATUS.__getitem__)
    return {str(status): _error(status, list(group)) for status, group in groups}


def _error(status: int, codes: list[str]) -> dict[str, object]:
    return {
        "description": ", ".join(f"`{code}`" for code in codes),
        **({"headers": {"Retry-After": "Retry-After"}} if status in (429, 503) else {}),
        "content": _content("problem+json", schema_of(Problem), codes),
    }


def _delivery() -> dict[str, object]:
    event = {"$ref": "#/components/schemas/WebhookEvent"}
    return {
        "operationId": "receive_event",
        # Under the tag of any call, openapi-generator would write this over that tag's calls.
        "tags": ["receiver"],
        "summary": "An event, sent to your webhook",
        "description": "What a `json` webhook gets, signed by the Standard Webhooks specification, "
        "at least once and in no promised order.",
        "security": [],
        "parameters": [
            {
                "in": "header",
                "name": name,
                "description": about,
                "required": True,
                "schema": {"type": "string"},
            }
            for name, about in _SIGNATURE_HEADERS.items()
        ],
        "requestBody": {"required": True, "content": _content("json", event, ["Sent"])},
        "responses": {
            "2XX": {"description": "You have it."},
            "410": {"description": "Switches the webhook off."},
            "default": {"description": "It is tried again, for three days."},
        },
    }

"""One declaration an operation, from which come its route, its checks and its part of the spec."""

import hashlib
import inspect
import json
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, NamedTuple, TypeAlias, get_origin

import orjson
from flask import Blueprint, Response, g, request
from marshmallow import Schema, ValidationError

from lamapost_service.accounts import tokens
from lamapost_service.common.limits import Allowance
from lamapost_service.errors import InvalidField, ServiceError
from lamapost_service.i18n.languages import N_
from lamapost_service.site import Site, current_site

PREFIX = "/api/v1"
blueprint = Blueprint("api", __name__, url_prefix=PREFIX)


@dataclass
class Call:
    site: Site
    client: str
    token: tokens.Caller | None
    # What the operation's schemas loaded.
    body: Any = None
    query: Any = None

    @property
    def now(self) -> float:
        return self.site.now()

    @property
    def caller(self) -> tokens.Caller:
        if self.token is None:
            raise ServiceError(
                "unauthenticated", N_("Send the header Authorization: Bearer <token>.")
            )
        return self.token

    @property
    def player(self) -> str:
        return self.caller.player_id

    @property
    def reader(self) -> str:
        """For an operation that may need no token. Someone who has none has the empty id."""
        return self.token.player_id if self.token else ""

    @property
    def idempotency_key(self) -> str | None:
        key = request.headers.get("Idempotency-Key")
        if key is not None and not 0 < len(key) <= 255:
            raise InvalidField("Idempotency-Key", N_("A key has 1 to 255 characters."))
        return key


class Answer(NamedTuple):
    """For a handler with more to say than its usual status and a body."""

    body: Mapping[str, object] | str | None
    status: int | None = None
    headers: Mapping[str, str] = {}


def once(body: Mapping[str, object], replayed: bool) -> Answer:
    return Answer(body, headers={"Idempotent-Replayed": "true"} if replayed else {})


# An iterator is JSON that is sent as it is made.
Handler: TypeAlias = Callable[..., Answer | Mapping[str, object] | Iterator[bytes] | None]
# The `TypedDict` for each status of success, the usual one first. None is an answer with no body.
Answers: TypeAlias = Mapping[int, Any]


@dataclass
class Operation:
    method: str
    path: str
    answers: Answers
    # Any one of these will do. With none, the operation needs no token.
    scopes: tuple[str, ...] = ()
    body: Schema | None = None
    example: Mapping[str, object] | None = None
    query: Schema | None = None
    errors: Collection[str] = ()
    headers: Collection[str] = ()
    # Refuses a caller with no access, who must hear that before any fault in their request.
    guard: Callable[..., object] | None = None
    body_optional: bool = False
    # Whether the answer has an ETag, and is 304 for a caller who holds it. Every list has one.
    cacheable: bool = False
    # Who may read what is public. "watchers" need no token where the site lets anyone watch.
    open_to: Literal["players", "watchers", "anyone"] = "players"
    # Whether the handler answers with CSV text.
    csv: bool = False
    # Whether its writes are serialised with the other changes to the caller's account.
    locks_account: bool = True
    handler: Handler = field(init=False)

    def __post_init__(self) -> None:
        usual = self.answers.get(200)
        is_list = usual and "items" in (get_origin(usual) or usual).__annotations__
        if self.method == "GET" and (self.cacheable or is_list):
            self.cacheable, self.answers = True, {**self.answers, 304: None}
            self.headers = [*self.headers, "If-None-Match", "ETag"]

    def __call__(self, handler: Handler) -> Handler:
        """The handler's name is the operation's id, and its docstring the description."""
        self.handler = handler
        OPERATIONS.append(self)
        rule = self.path.replace("{", "<").replace("}", ">").replace("<email", "<path:email")
        blueprint.add_url_rule(rule, handler.__name__, partial(_serve, self), methods=[self.method])
        return handler

    def is_open(self, site: Site) -> bool:
        return (site.settings.watching if self.open_to == "watchers" else self.open_to) == "anyone"

    @property
    def needs_body(self) -> bool:
        return bool(self.body) and not self.body_optional

    @property
    def description(self) -> str:
        return inspect.getdoc(self.handler) or ""


OPERATIONS: list[Operation] = []


def json_response(body: object, status: int, mimetype: str = "application/json") -> Response:
    # SQLAlchemy names columns with a subclass of str, which orjson takes only when told to.
    text = orjson.dumps(body, option=orjson.OPT_APPEND_NEWLINE | orjson.OPT_NON_STR_KEYS)
    return Response(text, status, content_type=mimetype)


def identify(call: Call, scopes: tuple[str, ...]) -> None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        call.token = tokens.authenticate(call.site, token.strip(), call.now)
    try:
        g.allowance = call.site.limits.spend("requests", call.caller.token_id)
    except ServiceError as refusal:
        if wait := refusal.facts.get("retry_after"):
            g.allowance = Allowance(refusal.facts["limit"], 0, wait)
        raise
    if not any(map(call.caller.may, scopes)):
        lacks = N_("This token lacks the scope %(scope)s.")
        raise ServiceError("forbidden", lacks, scope=" or ".join(scopes))


def _serve(operation: Operation, **path: str) -> Response:
    call = Call(current_site(), request.remote_addr or "", None)
    if operation.is_open(call.site) and "Authorization" not in request.headers:
        g.allowance = call.site.limits.spend("requests", call.client)
    elif operation.scopes:
        identify(call, operation.scopes)
    try:
        _read(operation, call)
    except Exception:
        if operation.guard:
            operation.guard(call, **path)
        raise
    if call.token and operation.locks_account and operation.method != "GET":
        with tokens.acting_as(call.site, call.token):
            result = operation.handler(call, **path)
    else:
        result = operation.handler(call, **path)
    if isinstance(result, Iterator):
        return Response(result, content_type="application/json")
    body, status, headers = result if isinstance(result, Answer) else Answer(result)
    status = status or next(iter(operation.answers))
    if isinstance(body, str):
        # The mark at the start makes Excel read it as UTF-8.
        response = Response(body.encode("utf-8-sig"), status, mimetype="text/csv")
    elif operation.answers[status] is None:
        response = _no_content(status)
    else:
        response = json_response(body, status)
        if operation.cacheable:
            response = _unless_held(response)
    response.headers.extend(headers)
    return response


def _no_content(status: int) -> Response:
    response = Response(status=status)
    del response.headers["Content-Type"]
    return response


def _unless_held(response: Response) -> Response:
    tag = hashlib.sha256(response.get_data()).hexdigest()[:32]
    answer = _no_content(304) if request.if_none_match.contains_weak(tag) else response
    answer.set_etag(tag)
    return answer


def _read(operation: Operation, call: Call) -> None:
    if request.query_string or operation.query:
        if repeated := [name for name, values in request.args.lists() if len(values) > 1]:
            raise ValidationError({name: [N_("Give this once.")] for name in repeated})
        call.query = (operation.query or Schema()).load(request.args.to_dict())
    if operation.method != "GET":
        call.body = (operation.body or Schema()).load(json_object(operation.needs_body))


def json_object(needed: bool) -> dict[str, object]:
    raw = request.get_data()
    if not raw.strip() and not needed:
        return {}
    try:
        given = orjson.loads(raw.decode(json.detect_encoding(raw)))
    except ValueError as fault:
        message = N_("The body is not JSON in UTF-8: %(fault)s.")
        raise ServiceError("malformed_request", message, fault=str(fault)) from None
    if not isinstance(given, dict):
        raise ServiceError("malformed_request", N_("The body must be a JSON object."))
    return given

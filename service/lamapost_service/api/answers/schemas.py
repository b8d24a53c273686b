"""Makes the marshmallow schema of an answer from its `TypedDict`."""

import operator
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, reduce
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from marshmallow import Schema, fields
from marshmallow.validate import OneOf

from lamapost_service.api.answers import prose, published
from lamapost_service.games.model import events
from lamapost_service.notifications.webhooks.deliveries import TestEvent

Entry = TypeVar("Entry")
_EVENTS = (*events.TYPES.values(), TestEvent, published.OtherEvent)
_SHOWN = {
    name: hint
    for name, hint in get_type_hints(events.ActionEvent).items()
    if name in events.SHOWN_FIELDS
}
_TIME = re.compile(r"(\w+_)?(at|until|since|deadline)")
# Each with the example of a field that has none of its own.
_SCALARS: dict[type, tuple[type[fields.Field[Any]], object]] = {
    str: (fields.String, "text"),
    int: (fields.Integer, 1),
    float: (fields.Float, 0.833),
    bool: (fields.Boolean, False),
}


class AnswerSchema(Schema):
    class Meta:
        register = False


class Choice(fields.String):
    """One of a few words, which the spec lists once under `title`."""

    def __init__(self, title: str, options: Sequence[str]) -> None:
        super().__init__()
        self.title, self.options = title, options


class Variants(fields.Raw):
    """One of several schemas, told apart by `type`. Clients read a newer type as `otherwise`."""

    def __init__(self, union: Any) -> None:
        super().__init__()
        self.title = name_of(union)
        kinds = sorted(get_args(union), key=lambda kind: kind is not TestEvent)
        self.schemas = [schema_of(kind) for kind in kinds]
        self.otherwise = schema_of(published.OtherEvent) if kinds[0] in _EVENTS else None


def name_of(kind: Any) -> str:
    if kind in published.NAMES:
        return published.NAMES[kind]
    if get_origin(kind):
        return name_of(get_args(kind)[0]) + "List"
    return str(kind.__name__).removesuffix("Json")


@cache
def schema_of(kind: Any) -> type[AnswerSchema]:
    title, declared = name_of(kind), get_origin(kind) or kind
    hints = get_type_hints(declared)
    if kind is not declared:
        hints["items"] = hints["items"][get_args(kind)]
    if kind in _EVENTS:
        hints = _SHOWN | {"owner": published.Owner} | hints
    if kind is published.OtherEvent:
        # openapi-generator's default client for Java wants an event to fit just one schema, and
        # goes by the fields alone. Every event of a game has a `game_name`, so none fits this one.
        del hints["game_name"]
    made = {name: _field(hint, title, name) for name, hint in hints.items()}
    for name, field in made.items():
        promised = not published.REQUIRED.isdisjoint(_keys(title, name))
        field.required = promised or name in declared.__required_keys__
        if about := _entry(prose.FIELDS, title, name):
            field.metadata = {**field.metadata, "description": about}
    about = prose.SCHEMAS.get(title) or declared.__doc__ or ""
    return type(title, (AnswerSchema,), {"__doc__": about, **made})


def _field(hint: Any, title: str, name: str) -> fields.Field[Any]:
    hint = published.SHOWN_AS.get(hint, hint)
    origin, inner = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        if NoneType not in inner:
            return Variants(hint)
        field = _field(reduce(operator.or_, (t for t in inner if t is not NoneType)), title, name)
        field.allow_none = True
        return field
    if origin in (list, Sequence, Iterator):
        return fields.List(_field(inner[0], title, name))
    if origin in (dict, Mapping):
        return fields.Dict(values=_field(inner[1], title, name))
    if hint is NoneType or (origin is Literal and name == "type" and len(inner) == 1):
        return fields.Constant(inner[0] if inner else None)
    if hint is str or origin is Literal:
        return _text(inner, title, name)
    if hint in _SCALARS:
        return _scalar(hint, title, name)
    is_schema = isinstance(hint, type) and issubclass(hint, Schema)
    return fields.Nested(hint if is_schema else schema_of(hint))


def _text(options: Sequence[str], title: str, name: str) -> fields.Field[Any]:
    if f"{title}.{name}" in published.OPEN:
        about = {"description": f"Such as {', '.join(options)}."} if options else {}
        return _scalar(str, title, name, **about)
    shared, options = _entry(published.CHOICES, title, name) or (None, options)
    if options:
        return Choice(shared, options) if shared else fields.String(validate=OneOf(options))
    if _TIME.fullmatch(name):
        return fields.String(metadata={"examples": [prose.TIME], "format": "date-time"})
    return _scalar(str, title, name)


def _scalar(hint: type, title: str, name: str, **more: str) -> fields.Field[Any]:
    field, usual = _SCALARS[hint]
    # One name can be a count in one answer and a flag or a word in another.
    known = [prose.EXAMPLES.get(key) for key in _keys(title, name)]
    example = next((each for each in known if type(each) is hint), usual)
    return field(metadata={"examples": [example], **more})


def _entry(table: Mapping[str, Entry], title: str, name: str) -> Entry | None:
    return next((table[key] for key in _keys(title, name) if key in table), None)


def _keys(title: str, name: str) -> list[str]:
    """The most specific first."""
    return [f"{title}.{name}", *([f"Event.{name}"] if title.endswith("Event") else []), name]

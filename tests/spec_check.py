"""Holds an answer to the committed OpenAPI description, with no field left undocumented."""

import re
from functools import cache

import jsonschema_rs

from lamapost_service.api.spec import build


def _closed(shape):
    if isinstance(shape, list):
        return [_closed(each) for each in shape]
    if not isinstance(shape, dict):
        return shape
    closed = {key: _closed(each) for key, each in shape.items()}
    if shape.get("type") == "object" and "properties" in shape:
        closed.setdefault("additionalProperties", False)
    return closed


@cache
def _spec():
    spec = build()
    schemas = _closed(spec["components"]["schemas"])
    # Clients must expect unknown events, but this version has to describe each that it sends.
    schemas["OtherEvent"] = False
    return spec["paths"], {"schemas": schemas}


@cache
def validator(reference):
    schema = {"$ref": reference, "components": _spec()[1]}
    return jsonschema_rs.Draft202012Validator(schema, validate_formats=True)


@cache
def _template(path):
    return next((t for t in _spec()[0] if re.fullmatch(re.sub(r"{\w+}", "[^/]+", t), path)), None)


def operation_at(method, path):
    return _spec()[0].get(_template(path), {}).get(method.lower())


def check(method, path, status, content_type, body):
    operation = operation_at(method, path)
    if operation is None:
        assert (status, content_type) in {(s, "application/problem+json") for s in (404, 405)}
        validator("#/components/schemas/Problem").validate(body)
        return
    assert str(status) in operation["responses"], f"{method} {path} gave {status}: {body}"
    documented = operation["responses"][str(status)]
    if "content" not in documented:
        assert body is None
        return
    validator(documented["content"][content_type]["schema"]["$ref"]).validate(body)
    if status >= 400:
        assert status != 500
        assert f"`{body['code']}`" in documented["description"], f"{method} {path}: {body}"

"""What would break a client that was generated from an earlier spec. In doubt, it is a break."""

import math

_WORDS = {"description", "examples"}
_STRUCTURE = {"properties", "required", "items", "additionalProperties"}


def breaking_changes(old, new):
    found = [
        f"schema {name}: removed"
        for name in old["components"]["schemas"].keys() - new["components"]["schemas"].keys()
    ]
    for section in ("paths", "webhooks"):
        check = _Check(old, new, sent_by_client=section == "paths")
        for path, methods in old[section].items():
            for method, before in methods.items():
                after = new[section].get(path, {}).get(method)
                faults = check.operation(before, after) if after else ["removed"]
                found += [f"{method.upper()} {path}: {fault}" for fault in faults]
    return found


class _Check:
    def __init__(self, old, new, sent_by_client):
        self._old, self._new, self._sent_by_client = old, new, sent_by_client
        self._known = {}

    def operation(self, before, after):
        for key in ("operationId", "tags"):
            # What we send to a webhook is no call of a client's, so its tag names nothing there.
            if before[key] != after[key] and (self._sent_by_client or key != "tags"):
                yield f"{key} changed"
        if any(way not in (after["security"] or [{}]) for way in before["security"] or [{}]):
            yield "needs other credentials"
        yield from self._parameters(before, after)
        body, new_body = (each.get("requestBody", {}) for each in (before, after))
        if new_body.get("required") and not body.get("required"):
            yield "needs a body"
        yield from self._content(body, new_body, self._sent_by_client)
        for status in after["responses"].keys() - before["responses"].keys():
            # Only a request with If-None-Match gets a 304, and an older client sent none there.
            if status < "400" and status != "304":
                yield f"new success {status}"
        for status, answer in before["responses"].items():
            if (new_answer := after["responses"].get(status)) is None:
                yield f"{status} removed"
                continue
            for header in answer.get("headers", {}).keys() - new_answer.get("headers", {}).keys():
                yield f"header {header} removed"
            yield from self._content(answer, new_answer, is_input=False)

    def _parameters(self, before, after):
        old, new = (
            {(each["in"], each["name"]): each for each in operation.get("parameters", [])}
            for operation in (before, after)
        )
        for key, parameter in new.items():
            if parameter.get("required") and not old.get(key, {}).get("required"):
                yield f"parameter {key[1]} is now required"
        for key, parameter in old.items():
            if key not in new:
                yield f"parameter {key[1]} removed"
            else:
                shapes = parameter["schema"], new[key]["schema"]
                yield from self._shape(*shapes, self._sent_by_client, key[1])

    def _content(self, before, after, is_input):
        for kind, media in before.get("content", {}).items():
            if new_media := after.get("content", {}).get(kind):
                yield from self._shape(media["schema"], new_media["schema"], is_input, "body")
            else:
                yield f"{kind} removed"

    def _shape(self, old, new, is_input, place):
        """Many operations share a schema, so each pair is compared once."""
        key = (old.get("$ref") or repr(old), new.get("$ref") or repr(new), is_input)
        if key not in self._known:
            self._known[key] = list(self._compare(old, new, is_input, place=""))
        return [place + fault for fault in self._known[key]]

    def _compare(self, old, new, is_input, place):
        """An input must still take all that it took, and an answer hold nothing unforeseen."""
        olds, news = list(_variants(self._old, old)), list(_variants(self._new, new))
        for each in olds if is_input else news:
            others = news if is_input else olds
            # A known event that has changed must not pass as one of an unknown type.
            others = [other for other in others if _tag(other) == _tag(each)] or others
            pairs = [(each, other) if is_input else (other, each) for other in others]
            yield from min((list(self._variant(*p, is_input, place)) for p in pairs), key=len)

    def _variant(self, old, new, is_input, place):
        inner, outer = (old, new) if is_input else (new, old)
        for key in sorted(outer.keys() - _WORDS - _STRUCTURE):
            if key == "not" and is_input and _never_fits(old, new["not"]):
                continue
            if not _within(key, inner.get(key), outer[key]):
                yield f"{place}: {key} changed"
        for name in sorted(set(outer.get("required", ())) - set(inner.get("required", ()))):
            yield f"{place}.{name}: is now {'required' if is_input else 'optional'}"
        for name, shape in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                yield from self._shape(shape, new["properties"][name], is_input, f"{place}.{name}")
            else:
                yield f"{place}.{name}: removed"
        for key in ("items", "additionalProperties"):
            if isinstance(old.get(key), dict):
                yield from self._shape(old[key], new.get(key) or {}, is_input, f"{place}[]")


def _variants(spec, shape):
    if "$ref" in shape:
        yield from _variants(spec, spec["components"]["schemas"][shape["$ref"].split("/")[-1]])
    elif options := shape.get("anyOf") or shape.get("oneOf"):
        for option in options:
            yield from _variants(spec, option)
    elif "allOf" in shape:
        # The unknown event. What stands beside it only leaves out the types that have a schema.
        (base,) = shape["allOf"]
        yield from _variants(spec, base)
    elif shape.get("not") == {"const": False} and shape["type"] == "boolean":
        yield {"type": "boolean", "enum": [True]}
    elif shape.get("const", "") is None:
        yield {"type": "null"}
    elif isinstance(shape.get("type"), list):
        yield from ({**shape, "type": kind} for kind in shape["type"])
    else:
        yield shape


def _never_fits(old, refused):
    """Whether `old` refused each form as well, or a field or a length of list that it needs."""
    if "anyOf" in refused:
        before = old.get("not", {}).get("anyOf", ())
        return all(each in before or _never_fits(old, each) for each in refused["anyOf"])
    known = old.get("properties", {})
    if old.get("additionalProperties") is False and set(refused.get("required", ())) - known.keys():
        return True
    return any(
        shape.get("minItems", 0) > known[name].get("maxItems", math.inf)
        for name, shape in refused.get("properties", {}).items()
        if name in old.get("required", ())
    )


def _tag(shape):
    return shape.get("properties", {}).get("type", {}).get("const")


def _within(key, inner, outer):
    if inner is None or inner == outer:
        return inner == outer
    if key == "enum":
        return set(inner) <= set(outer)
    return inner > outer if key.startswith("min") else key.startswith("max") and inner < outer

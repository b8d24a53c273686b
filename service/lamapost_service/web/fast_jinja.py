"""Faster replacements for the parts of Jinja that a page spends most of its time in."""

from collections.abc import MutableMapping
from functools import lru_cache
from typing import Any

import jinja2
from markupsafe import Markup

from lamapost_service.web import wording

_MISSING = object()
_markup = lru_cache(maxsize=4096)(Markup)


class Environment(jinja2.Environment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        """Views are dictionaries, on which Jinja would first try an attribute, and fail slowly."""
        if type(obj) is dict and attribute in obj:
            return obj[attribute]
        found = getattr(obj, attribute, _MISSING)
        return super().getattr(obj, attribute) if found is _MISSING else found

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Not Jinja's ChainMap, which each include and import would have to walk."""
        return {**self.globals, **(d or {})}


def gettext(message: str, **facts: Any) -> Markup:
    """As with Jinja's own extension, a message may hold markup, and its facts are escaped."""
    text = _markup(wording.gettext(message))
    return text % facts if "%" in text else text


def ngettext(one: str, many: str, count: int, **facts: Any) -> Markup:
    return _markup(wording.ngettext(one, many, count)) % {"num": count, **facts}

"""Reading forms, and showing a refused one again with what was typed."""

import secrets
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from flask import flash, redirect, request
from marshmallow import ValidationError
from werkzeug import Response
from werkzeug.exceptions import BadRequest

from lamapost_service.errors import STATUS, InvalidField, ServiceError
from lamapost_service.i18n.zones import read_zone
from lamapost_service.inputs.games import Joining
from lamapost_service.web.visits import Visit, this_page, this_visit
from lamapost_service.web.wording import explain
from lamapost_service.wsgi.error_handling import translate_complaint

# A handler gives a response, a note (a catalogue entry) for the page that follows, or nothing.
Handler: TypeAlias = Callable[..., Response | str | None]

_FIELD_OF = {"name_taken": "name"}
# Escaping can make a text five times as long, and the page copies it several times.
_LONGEST_SHOWN_AGAIN = 200_000


class Forms:
    """The forms of one page. Each posts to the page itself, with its handler's name as `form`."""

    def __init__(self) -> None:
        self._handlers: dict[str, Handler] = {}

    def __call__(self, handler: Handler) -> Handler:
        self._handlers[handler.__name__] = handler
        return handler

    def submit(self, visit: Visit, *arguments: Any) -> Response | None:
        """The answer to a form that was taken. None means that the page is to be shown."""
        if request.method == "POST":
            name = request.form.get("form") or next(iter(self._handlers))
            if name not in self._handlers:
                raise BadRequest
            with attempt():
                answer = self._handlers[name](visit, *arguments)
                if isinstance(answer, Response):
                    return answer
                if answer:
                    flash(answer)
                return see(this_page())
        return None


class Form:
    """What a template needs to fill in one form."""

    def __init__(self, name: str, game: str | None = None) -> None:
        """A page that has the same form for several games tells them apart by `game`."""
        self.name, self.id = name, f"{name}-{game}" if game else name
        # An error page has no `errors`, and its request may be too large to be read.
        self.refused = bool(this_visit().errors) and (
            request.form.get("form", name) == name and request.form.get("game", game) == game
        )

    def value(self, field: str, default: object = None) -> str:
        if self.refused:
            text = (request.form if request.method == "POST" else request.args).get(field, "")
            return text if len(text) <= _LONGEST_SHOWN_AGAIN else ""
        return "" if default is None else str(default)

    def error(self, field: str) -> str | None:
        return this_visit().errors.get(field) if self.refused else None


@contextmanager
def attempt() -> Iterator[None]:
    """Note a refusal for the page to show, and go on after the block."""
    visit = this_visit()
    try:
        yield
    except ValidationError as fault:
        found = fault.normalized_messages().items()
        visit.errors = {field: first_complaint(messages) for field, messages in found}
        visit.status = 422
    except ServiceError as refusal:
        field = (
            refusal.field if isinstance(refusal, InvalidField) else _FIELD_OF.get(refusal.code, "")
        )
        visit.errors = {field: explain(refusal)}
        # A 401 would have to name a scheme of HTTP authentication.
        visit.status = 403 if refusal.code == "unauthenticated" else STATUS[refusal.code]


def see(address: str) -> Response:
    return redirect(address, 303)


def typed(*fields: str) -> dict[str, str]:
    return {field: request.form.get(field, "") for field in fields}


def filled(*fields: str) -> dict[str, str]:
    """The optional fields that were not left empty."""
    return {field: text for field, text in typed(*fields).items() if text}


def switched_on() -> bool:
    return request.form.get("active") == "true"


def browser_zone() -> str | None:
    """The script fills this in unseen, so a zone that we do not know must not refuse the form."""
    return read_zone(request.form.get("timezone", ""))


def entropy() -> str:
    """The script supplies entropy that the host did not choose. Without it, there is only ours."""
    given = Joining().load({"entropy": request.form.get("entropy") or secrets.token_urlsafe(16)})
    return str(given["entropy"])


def whole(field: str) -> int | str:
    """A number in digits of any width. Anything else is left for the schema to refuse."""
    text = unicodedata.normalize("NFKC", request.form.get(field, "").strip()[:100])
    return int(text) if text.isdecimal() and len(text) < 16 else text


def first_complaint(messages: Any) -> str:
    while not isinstance(messages, str):
        messages = next(iter(messages.values())) if isinstance(messages, dict) else messages[0]
    return translate_complaint(messages, this_visit().locale)

"""Turning whatever went wrong in a request into an error that can be shown."""

import logging
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from marshmallow import ValidationError
from werkzeug.exceptions import HTTPException

from lamapost_service.errors import ServiceError
from lamapost_service.i18n.languages import N_, translations
from lamapost_service.store.database import AWAY

log = logging.getLogger(__name__)

# The commonest of marshmallow's own messages, named here for the catalogues.
N_("Missing data for required field.")
N_("Unknown field.")

# A body can have thousands of faults, and a report names only the first ones.
_MOST_FIELDS, _MOST_OF_A_FIELD = 20, 50
_BY_STATUS = {
    404: ("not_found", N_("There is nothing at this address.")),
    405: ("method_not_allowed", N_("This address does not take that method.")),
    413: ("too_large", N_("The request is over 64 KiB.")),
}


class InvalidInput(ServiceError):
    """What a schema found wrong, by field."""

    def __init__(self, fault: ValidationError) -> None:
        found = islice(fault.normalized_messages().items(), _MOST_FIELDS)
        self._found = {
            field: list(islice(_flat(messages, ()), _MOST_OF_A_FIELD)) for field, messages in found
        }
        errors = {
            field: [where + what for where, what in each] for field, each in self._found.items()
        }
        super().__init__("invalid_request", "%(summary)s", summary=self.summary(str), errors=errors)

    def summary(self, translate: Callable[[str], str]) -> str:
        firsts = ((field, *each[0]) for field, each in self._found.items())
        return " ".join(f"{field}: {where}{translate(what)}" for field, where, what in firsts)[:600]


def translate_complaint(complaint: str, locale: str) -> str:
    """What a schema says of a field. Most of marshmallow's own messages are in no catalogue."""
    translate = translations(locale).gettext
    if (text := translate(complaint)) != complaint or locale == "en":
        return text
    return translate(N_("This is missing or not valid."))


def as_refusal(fault: Exception) -> ServiceError:
    if isinstance(fault, ServiceError):
        return fault
    if isinstance(fault, ValidationError):
        return InvalidInput(fault)
    if isinstance(fault, HTTPException) and (fault.code or 500) < 500:
        other = ("malformed_request", N_("The request could not be read."))
        return ServiceError(*_BY_STATUS.get(fault.code or 400, other))
    if isinstance(fault, AWAY):
        log.warning("the database is away: %s", str(fault).partition("\n")[0])
        message = N_("The database is away. Try again in %(retry_after)d seconds.")
        return ServiceError("unavailable", message, retry_after=5)
    log.error("a request failed", exc_info=fault)
    return ServiceError("internal_error", N_("Something went wrong on our side. Try again."))


def _flat(messages: Any, path: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    if isinstance(messages, dict):
        for key, inner in messages.items():
            yield from _flat(inner, path if key in ("_schema", "value") else (*path, str(key)))
    else:
        yield from ((f"{'.'.join(path)}: " if path else "", str(each)) for each in messages)

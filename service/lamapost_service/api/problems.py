"""A refusal as RFC 9457 has it, with its detail in the caller's language."""

from typing import NotRequired, TypedDict

from flask import Response, request
from werkzeug.http import HTTP_STATUS_CODES

from lamapost_engine.json_types import ActionJson
from lamapost_service.api.operations import json_response
from lamapost_service.errors import STATUS, InvalidField, ServiceError
from lamapost_service.i18n import durations
from lamapost_service.i18n.languages import best_locale, translations
from lamapost_service.wsgi.error_handling import InvalidInput, translate_complaint


class Problem(TypedDict):
    """An error, by RFC 9457."""

    type: str
    title: str
    status: int
    code: str
    detail: str
    errors: NotRequired[dict[str, list[str]]]
    legal_actions: NotRequired[list[ActionJson]]


def problem(refusal: ServiceError) -> Response:
    status, locale = STATUS[refusal.code], best_locale(request.accept_languages)
    body: Problem = {
        "type": "about:blank",
        # Not from http.HTTPStatus, whose phrases differ between releases of Python.
        "title": HTTP_STATUS_CODES[status],
        "status": status,
        "code": refusal.code,
        "detail": _detail(refusal, locale),
    }
    for key in ("errors", "legal_actions"):
        if key in refusal.facts:
            body[key] = refusal.facts[key]
    if isinstance(refusal, InvalidField):
        body["errors"] = {refusal.field: [str(refusal)]}
    response = json_response(body, status, "application/problem+json")
    response.headers["Content-Language"], response.headers["Vary"] = locale, "Accept-Language"
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _detail(refusal: ServiceError, locale: str) -> str:
    if isinstance(refusal, InvalidInput):
        return refusal.summary(lambda complaint: translate_complaint(complaint, locale))
    text = translations(locale).gettext(refusal.message)
    text = text % durations.in_language(locale, refusal.facts) if refusal.facts else text
    return f"{refusal.field}: {text}" if isinstance(refusal, InvalidField) else text

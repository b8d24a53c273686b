"""A form that is sent twice acts once, and the second sending gets the first one's answer.

Every form carries its page's random `once`, so equal content means that it is the same sending.
"""

import hashlib
import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from flask import Response, abort, g, request, session

from lamapost_service.accounts import mail_tokens, tokens
from lamapost_service.accounts.sent_forms import SentForm, sent_before
from lamapost_service.errors import ServiceError
from lamapost_service.web.visits import from_another_site, remember, this_visit

# Scripts renew these between two clicks.
_NOT_CONTENT = ("entropy", "csrf_token")


class _Answer(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: str
    notes: list[tuple[str, str]]
    csrf_token_before: str | None
    signed_in_or_out: bool
    sign_in: str | None


def once() -> str:
    if "once" not in g:
        g.once = secrets.token_urlsafe(16)
    return str(g.once)


@contextmanager
def admission() -> Iterator[None]:
    """Put this around the checks that come before a page. It ends the request of a repeat.

    A repeat may fail those checks, since the first sending can use up a link or change the cookie.
    """
    try:
        yield
    except ServiceError:
        answer_if_repeated()
        raise
    if form := _this_form():
        while not form.claim():
            answer_if_repeated()
        g.claimed = form, dict(session)


def answer_if_repeated() -> None:
    """Returns only if this form was not sent before, or was refused then."""
    form = _this_form()
    if not (kept := form and form.earlier_answer()):
        return
    answer = _Answer(*json.loads(kept))
    if not _is_same_browser(answer):
        raise mail_tokens.expired() if this_visit().by_link else sent_before()
    _set_cookie(answer)
    abort(Response(answer.body, answer.status, answer.headers))


def keep_answer(response: Response) -> Response:
    if "claimed" not in g:
        return response
    form, cookie_before = g.pop("claimed")
    if response.status_code >= 400 or response.is_streamed:
        form.finish(None)
        return response
    answer = _Answer(
        response.status_code,
        list(response.headers),
        response.get_data(as_text=True),
        session.get("_flashes", []),
        cookie_before.get("csrf_token"),
        session.get("sign_in") != cookie_before.get("sign_in"),
        session.get("sign_in"),
    )
    form.finish(json.dumps(answer))
    return response


def _this_form() -> SentForm | None:
    """None for a POST that none of our pages made, such as a mail program's unsubscribe."""
    if request.method != "POST" or not request.form.get("once"):
        return None
    fields = sorted(each for each in request.form.items(multi=True) if each[0] not in _NOT_CONTENT)
    for name, upload in request.files.items(multi=True):
        fields.append((name, hashlib.sha256(upload.read()).hexdigest()))
        upload.seek(0)
    visit = this_visit()
    return SentForm(visit.site, ascii((request.full_path, fields)), visit.now)


def _is_same_browser(answer: _Answer) -> bool:
    """Otherwise another site could hand a visitor the answer to a sign-in of its own."""
    if from_another_site():
        return False
    if answer.signed_in_or_out and session.get("sign_in") == answer.sign_in:
        return True
    visit = this_visit()
    if visit.by_link and answer.signed_in_or_out:
        # A link's page sets no cookie to go by. But a sign-in that is in use has reached its owner.
        return tokens.is_unused(visit.site, str(answer.sign_in))
    return visit.by_link or session.get("csrf_token") == answer.csrf_token_before


def _set_cookie(answer: _Answer) -> None:
    if answer.signed_in_or_out and session.get("sign_in") != answer.sign_in:
        if answer.sign_in:
            remember(answer.sign_in)
        else:
            session.clear()
    if answer.notes:
        session["_flashes"] = answer.notes

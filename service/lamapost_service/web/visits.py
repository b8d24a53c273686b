"""Who is looking at a page, in which language, and the cookie that remembers them."""

import time
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from flask import Flask, Request, g, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface

from lamapost_service.accounts import children, profiles, tokens
from lamapost_service.accounts.rights import Right
from lamapost_service.errors import ServiceError
from lamapost_service.i18n.languages import LOCALES, best_locale
from lamapost_service.site import Site, current_site

_request_globals = g._get_current_object


@dataclass
class Visit:
    site: Site
    now: float
    client: str
    locale: str
    timezone: str = "UTC"
    # A link from a mail proves itself by its token, and its page sets no cookie.
    by_link: bool = False
    signed_in: tokens.Caller | None = None
    me: profiles.Me | None = None
    notes: list[str] = field(default_factory=list)
    # Why a form was refused, by field. The empty name is for the form as a whole.
    errors: dict[str, str] = field(default_factory=dict)
    status: int = 200

    @property
    def caller(self) -> tokens.Caller:
        assert self.signed_in is not None
        return self.signed_in

    @property
    def account(self) -> profiles.Me:
        assert self.me is not None
        return self.me

    @property
    def player(self) -> str:
        return self.account["id"]

    @property
    def reader(self) -> str:
        """For a page that may need no sign-in. Someone who has none has the empty id."""
        return self.me["id"] if self.me else ""

    @cached_property
    def own_children(self) -> list[children.Overview]:
        is_guardian = self.signed_in and self.may("children")
        return children.overview(self.site, self.player) if is_guardian else []

    @property
    def is_switched(self) -> bool:
        """Whether this is a guardian's browser that plays as their child for now."""
        return bool(self.signed_in and self.account["child"] and len(sign_ins()) > 1)

    def may(self, right: Right) -> bool:
        """For what a page offers. The use cases decide."""
        return self.me is None or right in self.me["rights"]

    def speak_to(self, player_id: str) -> None:
        self.me = profiles.me(self.site, player_id, self.now)
        self.locale, self.timezone = self.me["locale"], self.me["timezone"]


def this_visit() -> Visit:
    # A page asks hundreds of times, and each attribute of the proxy is slow.
    visit: Visit | None = vars(_request_globals()).get("visit")
    if visit is None:
        site = current_site()
        locale = chosen_language() or best_locale(request.accept_languages)
        visit = g.visit = Visit(site, site.now(), request.remote_addr or "", locale)
    return visit


def chosen_language() -> str | None:
    """A visitor with no account carries their choice in the address."""
    return chosen if (chosen := request.args.get("lang")) in LOCALES else None


def this_page() -> str:
    """Its path as the browser has it. `request.path` lacks that of LAMAPOST_BASE_URL."""
    return request.script_root + request.path


def from_another_site() -> bool:
    return request.headers.get("Sec-Fetch-Site") == "cross-site"


def sign_ins() -> list[str]:
    """The browser's token. A guardian who has switched has the child's, and then their own."""
    return str(session.get("sign_in", "")).split()


def browser_sign_in(visit: Visit) -> tokens.Caller | None:
    for token in sign_ins():
        with suppress(ServiceError):
            return tokens.authenticate(visit.site, token, visit.now, browser=True)
    return None


def recognise(visit: Visit) -> None:
    with visit.site.db.keeping():
        if caller := browser_sign_in(visit):
            visit.signed_in = caller
            visit.speak_to(caller.player_id)


def remember(*tokens: str) -> None:
    session.clear()
    session["sign_in"] = " ".join(tokens)


class Cookie(SecureCookieSessionInterface):
    """One signed cookie holds the sign-in, the CSRF token and notes for the next page."""

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        return None if request.path.startswith("/api/") else super().open_session(app, request)

    def get_cookie_path(self, app: Flask) -> str:
        return current_site().settings.base_path or "/"

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure or (current_site().settings.base_url or "").startswith("https:")

    def get_expiration_time(self, app: Flask, session: Any) -> Any:
        # Phones close their browsers, and a form left open for days must still work.
        return time.time() + tokens.BROWSER_SECONDS

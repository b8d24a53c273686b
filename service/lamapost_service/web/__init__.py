"""Server-rendered pages, and the pages that links in mail open."""

from contextlib import suppress

from flask import Flask, Response, request

from lamapost_service.accounts.tokens import BROWSER_SECONDS
from lamapost_service.errors import STATUS, ServiceError
from lamapost_service.web import admin, live, routes  # noqa: F401

# Importing a module of pages registers its routes.
from lamapost_service.web.account import (  # noqa: F401
    account_links,
    children,
    consent,
    entrance,
    installing,
    notifications,
    programs,
    settings,
)
from lamapost_service.web.leagues import league, members, new_league  # noqa: F401
from lamapost_service.web.lobby import (  # noqa: F401
    daily_deal,
    home,
    invitation,
    live_table,
    new_game,
    players,
    waiting_table,
)
from lamapost_service.web.play import (  # noqa: F401
    afterwards,
    game_links,
    match,
    next_game,
    order_forms,
    question_link,
    table,
)
from lamapost_service.web.rendering import page, static_file
from lamapost_service.web.visits import Cookie, recognise, this_visit
from lamapost_service.web.wording import explain


def install(app: Flask) -> None:
    app.secret_key = app.extensions["lamapost"].sign("cookie")
    app.session_interface = Cookie()
    app.config.update(
        SESSION_COOKIE_NAME="lamapost",
        SESSION_COOKIE_SAMESITE="Lax",
        PERMANENT_SESSION_LIFETIME=BROWSER_SECONDS,
    )
    app.add_url_rule("/static/<name>", view_func=static_file)
    for blueprint in (routes.public, routes.private, routes.links):
        app.register_blueprint(blueprint)


def error_page(refusal: ServiceError) -> Response:
    visit = this_visit()
    if request.endpoint is None:
        # An unknown address is still answered in the player's language, if the database is there.
        with suppress(Exception):
            recognise(visit)
    visit.errors, visit.status = {}, STATUS[refusal.code]
    return routes.guard(page("error", code=refusal.code, reason=explain(refusal)))

"""Putting a site together, and the Flask application that serves it."""

import re
from collections.abc import Callable
from typing import Any

from flask import Flask, Request, Response, abort, request
from werkzeug.exceptions import BadHost, BadRequest

from lamapost_service import api, monitoring, web
from lamapost_service.api import oauth, operations
from lamapost_service.api.problems import problem
from lamapost_service.common.limits import Limits
from lamapost_service.config.settings import Settings
from lamapost_service.maintenance import clock_steps
from lamapost_service.notifications import dispatch
from lamapost_service.site import Site, current_site
from lamapost_service.store.database import Database
from lamapost_service.store.feed_watcher import FeedWatcher
from lamapost_service.wsgi import bodies
from lamapost_service.wsgi.base_path import BasePath
from lamapost_service.wsgi.error_handling import as_refusal
from lamapost_service.wsgi.proxies import behind_proxies

# With underscores, which the names of containers and of nginx's upstreams often have.
_HOST = re.compile(r"([\w.~-]*|\[[\w:.%]+\])(:\d{0,5})?", re.ASCII)


class _Synchronous(Flask):
    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """No view or hook is a coroutine, and Flask would inspect each on every request."""
        return func


def create(settings: Settings) -> tuple[Flask, Site]:
    """Nothing here connects to anything yet."""
    app = _Synchronous(__name__, static_folder=None)
    db = Database(app, settings.database_url)
    watcher = FeedWatcher(db, settings.max_waiters)
    site = Site(settings, db, watcher, Limits(settings), dispatch.store_notices)
    app.extensions["lamapost"] = site
    app.url_map.merge_slashes = False
    app.wsgi_app = behind_proxies(app.wsgi_app, settings)  # type: ignore[method-assign, assignment]
    if settings.base_path:
        BasePath(app, settings.base_path, operations.PREFIX, oauth.DISCOVERY)
    bodies.install(app)
    app.before_request(_admit)
    app.register_error_handler(Exception, _show_fault)
    monitoring.install(app)
    api.install(app)
    web.install(app)
    return app, site


def _admit() -> Response | None:
    """One hook on the request itself, since each hook and each use of the proxy slows a move."""
    asked: Request = request._get_current_object()  # type: ignore[attr-defined]
    if (
        isinstance(asked.routing_exception, BadHost)
        or not _HOST.fullmatch(asked.environ.get("HTTP_HOST", ""))
        or asked.query_string.decode(errors="ignore").encode() != asked.query_string
    ):
        # Not a page, whose links and language would be made from the same address.
        return problem(as_refusal(BadRequest()))
    if "\0" in asked.path:
        abort(404)
    bodies.give_length(asked.environ)
    if asked.method not in ("GET", "HEAD", "OPTIONS"):
        site = current_site()
        clock_steps.notice(site, site.now())
    return None


def _show_fault(fault: Exception) -> Response:
    refusal = as_refusal(fault)
    response = problem(refusal) if api.serves(request.path) else web.error_page(refusal)
    if allowed := getattr(fault, "valid_methods", None):
        response.headers["Allow"] = ", ".join(sorted(allowed))
    if "retry_after" in refusal.facts:
        response.headers["Retry-After"] = str(refusal.facts["retry_after"])
    return response

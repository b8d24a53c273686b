"""The API: JSON under /api/v1, its OpenAPI description, and a page to browse it."""

from flask import Flask, Response, g, request

# Importing a module of routes registers its operations.
from lamapost_service.api import (  # noqa: F401
    access,
    accounts,
    alone,
    children,
    docs,
    events,
    games,
    leagues,
    mail_links,
    oauth,
    play,
    players,
    push,
    reports,
    story,
    webhooks,
)
from lamapost_service.api.operations import blueprint

_CORS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Expose-Headers": "ETag, Idempotent-Replayed, Retry-After, "
    "RateLimit-Limit, RateLimit-Remaining, RateLimit-Reset",
}
_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST, PUT, PATCH, DELETE",
    "Access-Control-Allow-Headers": "Authorization, Content-Type, Idempotency-Key, If-None-Match",
    "Access-Control-Max-Age": "86400",
}


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
    app.register_blueprint(docs.blueprint)
    app.register_blueprint(oauth.blueprint)
    app.after_request(_add_headers)


def serves(path: str) -> bool:
    return path.startswith("/api/") or path in ("/api", "/openapi.yaml")


def _add_headers(response: Response) -> Response:
    if serves(request.path):
        # Any origin may call, because only a bearer token counts here, never a cookie.
        caching = "private, no-cache" if "ETag" in response.headers else "no-store"
        headers = _CORS | {"Cache-Control": caching}
        if request.method == "OPTIONS":
            headers |= _PREFLIGHT
        if allowance := g.get("allowance"):
            names = ("RateLimit-Limit", "RateLimit-Remaining", "RateLimit-Reset")
            headers.update(zip(names, map(str, allowance), strict=True))
        response.headers.extend(headers)
    return response

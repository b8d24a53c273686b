"""Serving the site under the path of LAMAPOST_BASE_URL, whether or not a proxy strips that path."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, request

from lamapost_service.site import current_site


class BasePath:
    """WSGI middleware. It sets SCRIPT_NAME, which `url_for` puts before every address."""

    def __init__(self, app: Flask, prefix: str, api_prefix: str, discovery: str) -> None:
        self._api_prefix, self._discovery = api_prefix, discovery
        self._inner, self._routes, self._prefix = app.wsgi_app, app.url_map.bind(""), prefix
        app.wsgi_app = self  # type: ignore[method-assign]

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ["PATH_INFO"] = self._within_site(environ.get("PATH_INFO") or "/")
        environ["SCRIPT_NAME"] = self._prefix
        return self._inner(environ, start_response)

    def _within_site(self, path: str) -> str:
        # RFC 8414, section 3.1, puts the issuer's path last.
        if path == self._discovery + self._prefix:
            return self._discovery
        if not f"{path}/".startswith(f"{self._prefix}/"):
            return path
        rest = path.removeprefix(self._prefix)
        if rest and self._is_ours(rest):
            return rest
        # Under a prefix such as /games, a path that was stripped already may still begin with it.
        return path if self._is_ours(path) else rest or "/"

    def _is_ours(self, path: str) -> bool:
        # An unknown call is the API's too, so that it gets a problem and not a page.
        is_call = path.startswith(f"{self._api_prefix}/")
        return is_call or any(self._routes.test(path, method) for method in ("GET", "POST"))


def site_address() -> str:
    """A site with no set address may have several, and a client must find the one that it used."""
    return current_site().settings.base_url or request.url_root.rstrip("/")

"""Which requests may say, in forwarded headers, whom they are from."""

from collections.abc import Iterable
from contextlib import suppress
from ipaddress import ip_address
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.middleware.proxy_fix import ProxyFix

from lamapost_service.config.settings import Settings


def behind_proxies(app: WSGIApplication, settings: Settings) -> WSGIApplication:
    if settings.proxies:
        return ProxyFix(app, x_for=settings.proxies, x_proto=1)
    if settings.proxies == 0 or not (settings.base_url or "").startswith("https:"):
        return app
    # We speak no HTTPS, so there is a proxy. Nobody from outside can pose as one on this machine.
    trusting = ProxyFix(app, x_for=1, x_proto=1)

    def choose(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        chosen = trusting if _is_loopback(environ.get("REMOTE_ADDR", "")) else app
        return chosen(environ, start_response)

    return choose


def _is_loopback(address: str) -> bool:
    with suppress(ValueError):
        return ip_address(address.removeprefix("::ffff:")).is_loopback
    return False

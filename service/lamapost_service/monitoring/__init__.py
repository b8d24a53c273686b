"""For an operator's monitors: health, readiness, metrics, and an id for each request."""

import hmac
import os

from flask import Flask, Response, request

from lamapost_service.games.clocks import uptime
from lamapost_service.monitoring.tracing import Tracer
from lamapost_service.site import Site, current_site
from lamapost_service.wsgi.error_handling import as_refusal

SITE_HEADER = "X-Lamapost-Site"


def install(app: Flask) -> None:
    site: Site = app.extensions["lamapost"]
    tracer = Tracer(app, log_all=site.settings.log_format == "json")
    app.add_url_rule("/healthz", "healthz", _health)
    app.add_url_rule("/readyz", "readyz", _readiness)
    if token := site.settings.metrics_token:
        # Imported late: most sites have no use for it.
        from lamapost_service.monitoring.metrics import FORMAT, Metrics

        metrics = Metrics(site)
        tracer.observe = metrics.observe
        app.add_url_rule(
            "/metrics",
            "metrics",
            lambda: _refuse_without(token) or Response(metrics.text(), content_type=FORMAT),
        )


def site_mark(site: Site) -> str:
    """By this, `lamapost doctor` tells whether an address leads to this site or to another."""
    return site.sign("site mark").hex()[:16]


def _health() -> Response:
    response = _plain("ok")
    response.headers[SITE_HEADER] = site_mark(current_site())
    return response


def _plain(text: str, status: int = 200) -> Response:
    return Response(f"{text}\n", status, {"Cache-Control": "no-store"}, mimetype="text/plain")


def _refuse_without(token: str) -> Response | None:
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    sent = given.strip().encode("latin-1", "replace")
    if scheme.lower() == "bearer" and hmac.compare_digest(sent, os.fsencode(token)):
        return None
    response = _plain("Send the header Authorization: Bearer <LAMAPOST_METRICS_TOKEN>.", 401)
    response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _readiness() -> Response:
    site = current_site()
    try:
        swept = uptime.sweep_runs(site, site.now())
    except Exception as fault:
        return _plain(str(as_refusal(fault)), 503)
    stopped = "The sweep has stopped. Are `lamapost worker` and `lamapost beat` up?"
    return _plain("ok") if swept else _plain(stopped, 503)

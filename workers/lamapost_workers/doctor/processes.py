"""Redis, the workers and beat, judged by what they leave behind. No message is sent to them."""

import ssl
import time
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import parse_qsl, urlsplit

import redis

from lamapost_service.config.settings import Settings
from lamapost_service.games.clocks import uptime
from lamapost_service.health import work
from lamapost_service.health.findings import Finding, error, ok, warning
from lamapost_service.site import Site

_REDIS_SECONDS = 5
_REDIS_FAULTS = (redis.RedisError, OSError, ValueError, TypeError)
_LONGEST_WATCH_SECONDS = 30
_SLACK_SECONDS = 3


def broker(site: Site) -> Iterator[Finding]:
    if not site.settings.broker_url:
        yield ok("None is set, and `lamapost serve` needs none.")
        return
    try:
        with _redis(site.settings) as client:
            client.ping()
    except redis.AuthenticationError:
        yield error("Redis refuses the sign-in. Check the password in LAMAPOST_BROKER_URL.")
    except _REDIS_FAULTS as fault:
        if isinstance(refusal := fault.__context__, ssl.SSLCertVerificationError):
            yield error(
                f"Redis's certificate is refused: {refusal.verify_message.rstrip('.')}. "
                "LAMAPOST_BROKER_URL must have the host that it names, and "
                "?ssl_ca_certs=FILE if its authority is a private one."
            )
        else:
            yield error(f"{str(fault).rstrip('.')}. Start Redis, or correct LAMAPOST_BROKER_URL.")
    else:
        yield ok("Redis answers.")
        options = dict(parse_qsl(urlsplit(site.settings.broker_url).query.lower()))
        if options.get("ssl_cert_reqs") == "none" or options.get("ssl_check_hostname") == "false":
            yield warning(
                "LAMAPOST_BROKER_URL turns the check of Redis's certificate off. "
                "Name its authority with ?ssl_ca_certs=FILE instead.",
                "settings",
            )


def workers(site: Site, sweeps_queue: str) -> Iterator[Finding]:
    sweeping = _sweep_runs(site)
    to_start = "" if sweeping else _what_to_start(site.settings, sweeps_queue)
    return work.workers(site, sweeping, to_start)


def _sweep_runs(site: Site) -> bool:
    """Waits for the next one, since a process that has only just stopped leaves a recent sweep."""
    if site.settings.sweep_seconds > _LONGEST_WATCH_SECONDS:
        return uptime.sweep_runs(site, site.now())
    first = uptime.last_sweep(site)
    give_up = time.monotonic() + site.settings.sweep_seconds + _SLACK_SECONDS
    while time.monotonic() < give_up:
        time.sleep(0.1)
        if uptime.last_sweep(site) != first:
            return True
    return False


def _what_to_start(settings: Settings, sweeps_queue: str) -> str:
    if not settings.broker_url:
        return "No worker or beat runs: start `lamapost serve`."
    with suppress(*_REDIS_FAULTS), _redis(settings) as client:
        if client.exists(sweeps_queue):
            return "Sweeps from beat wait in Redis, and no worker runs: start `lamapost worker`."
        return "Beat sends none: start `lamapost beat`, and see that a worker runs."
    return "Mend Redis, and see that `lamapost worker` and `lamapost beat` run."


def _redis(settings: Settings) -> redis.Redis:
    patience = {"socket_timeout": _REDIS_SECONDS, "socket_connect_timeout": _REDIS_SECONDS}
    return redis.Redis.from_url(str(settings.broker_url), **patience)

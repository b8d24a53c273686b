"""Checks that may be slow or hang. A worker runs them, and pages read only what it found."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from lamapost_service.config.settings import SetupError
from lamapost_service.health.findings import Finding, error
from lamapost_service.maintenance import setup
from lamapost_service.notifications.outgoing_mail import server_trouble
from lamapost_service.site import Site
from lamapost_service.store import facts

Check = Callable[[Site], Iterable[Finding]]

# Soon enough for a second opinion before anyone is mailed.
_AGAIN_AFTER_AN_ERROR = 4 * 60
_FOUND, _ASKED = "probes", "probes_asked_at"


class Probe(NamedTuple):
    check: Check
    every_seconds: float


class Result(NamedTuple):
    at: float
    # A mark of the settings that it was made with.
    settings: str
    findings: list[Finding]


def safely(site: Site, check: Check) -> Iterator[Finding]:
    try:
        with setup.explaining(site):
            yield from check(site)
    except (SetupError, OSError) as fault:
        yield error(str(fault))


def results(site: Site) -> dict[str, Result]:
    """By subject."""
    return {
        subject: Result(at, settings, [Finding(*each) for each in found])
        for subject, (at, settings, found) in (facts.get(site.db, _FOUND) or {}).items()
    }


def ask_again(site: Site, now: float) -> None:
    facts.put(site.db, _ASKED, now)
    server_trouble.try_now(site, now)


def run_due(site: Site, probes: Mapping[str, Probe], now: float) -> None:
    known, asked_at = results(site), facts.get(site.db, _ASKED) or 0
    settings = site.sign("probed settings", *map(str, _named(site))).hex()[:16]
    for subject, probe in probes.items():
        last = known.get(subject)
        if last and last.settings == settings and _is_recent(last, probe, asked_at, now):
            continue
        known[subject] = Result(now, settings, list(safely(site, probe.check)))
        plain = {
            name: [at, mark, list(map(list, found))] for name, (at, mark, found) in known.items()
        }
        facts.put(site.db, _FOUND, plain)


def _is_recent(last: Result, probe: Probe, asked_at: float, now: float) -> bool:
    failed = any(each.level == "error" for each in last.findings)
    wait = _AGAIN_AFTER_AN_ERROR if failed else probe.every_seconds
    return 0 <= now - last.at < wait and not last.at < asked_at <= now


def _named(site: Site) -> tuple[object, ...]:
    given = site.settings
    return given.base_url, given.smtp_url, given.imap_url, given.mail_from, given.broker_url

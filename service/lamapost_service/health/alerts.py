"""Mailing the operators once when something starts to fail, and once when it is mended."""

from collections.abc import Mapping
from typing import NamedTuple

from lamapost_service.health import overview, probes
from lamapost_service.health.advice import TROUBLES
from lamapost_service.jobs.payloads import MailPayload
from lamapost_service.moderation import operators
from lamapost_service.site import Site
from lamapost_service.store import facts

# A change must last this long, so that a hiccup mails nobody and a flicker mails once.
SETTLE_SECONDS = 5 * 60
_FACT = "alerts"


class _Episode(NamedTuple):
    began_at: float
    seen_at: float
    has_lasted: bool


def watch(site: Site, slow_checks: Mapping[str, probes.Probe], now: float) -> None:
    """Called every minute. A site with no operator has nobody to tell, and probes nothing."""
    if not operators.exist(site):
        return
    probes.run_due(site, slow_checks, now)
    failing = {each.key for each in overview.read(site, now).troubles if each.advice.alerts}
    known = {key: _Episode(*each) for key, each in (facts.get(site.db, _FACT) or {}).items()}
    if not (failing or known):
        return
    with site.db.write():
        kept = {
            key: list(episode)
            for key in TROUBLES
            if (episode := _follow(site, key, known.get(key), key in failing, now))
        }
        facts.put(site.db, _FACT, kept)


def _follow(
    site: Site, key: str, episode: _Episode | None, fails: bool, now: float
) -> _Episode | None:
    if fails:
        episode = (episode or _Episode(now, now, False))._replace(seen_at=now)
        if episode.has_lasted or abs(now - episode.began_at) < SETTLE_SECONDS:
            return episode
        # That mail could only arrive once it is no longer true.
        if key != "mail_out":
            _tell(site, key, episode, False, now)
        return episode._replace(has_lasted=True)
    if not (episode and episode.has_lasted):
        return None
    if abs(now - episode.seen_at) < SETTLE_SECONDS:
        return episode
    _tell(site, key, episode, True, now)
    return None


def _tell(site: Site, key: str, episode: _Episode, mended: bool, now: float) -> None:
    advice = TROUBLES[key]
    data: MailPayload = {
        "kind": "health",
        "told": [{"message": advice.what}, {"message": advice.remedy}],
        "since": episode.began_at,
        "mended": mended,
    }
    # With a key, since two workers may watch at the same moment.
    operators.tell(site, data, now, f"health.{key}.{episode.began_at:.0f}.{mended}")

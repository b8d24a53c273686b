"""How the site is doing, for the operator's pages. Nothing here contacts another machine."""

from pathlib import Path
from typing import NamedTuple

from lamapost_service.backups import kept
from lamapost_service.common.times import rfc3339
from lamapost_service.config.settings import SetupError
from lamapost_service.errors import ServiceError
from lamapost_service.health import probes, storage, work
from lamapost_service.health.advice import SOUND, TROUBLES, Advice
from lamapost_service.health.findings import Finding
from lamapost_service.i18n.languages import N_
from lamapost_service.moderation import operator_log, operators
from lamapost_service.notifications.outgoing_mail import health
from lamapost_service.site import Site

_QUICK: dict[str, probes.Check] = {
    "workers": work.workers,
    "mail": work.mail,
    "disk": storage.disk,
    "backup": storage.backup,
}
_OF_MAIL = ("mail_out", "mail_in", "mail_blocked")


class Trouble(NamedTuple):
    key: str
    advice: Advice
    is_error: bool
    # What `lamapost doctor` says of it.
    details: list[str]


class Overview(NamedTuple):
    troubles: list[Trouble]
    # Catalogue entries.
    sound: list[str]
    probed_at: str | None
    sent_at: str | None
    received_at: str | None
    backed_up_at: str | None


def read(site: Site, now: float) -> Overview:
    probed, mail = probes.results(site), health.overall(site, now)
    found = {subject: list(probes.safely(site, check)) for subject, check in _QUICK.items()}
    found |= {subject: each.findings for subject, each in probed.items()}
    troubles = _troubles(found)
    if any(each.key == "mail_out" for each in troubles):
        found.pop("SMTP", None)
    sound = [
        words
        for subject, words in SOUND.items()
        if {each.level for each in found.get(subject, ())} == {"ok"}
    ]
    probed_at = max((each.at for each in probed.values()), default=None)
    times = probed_at, mail.sent_at, mail.received_at, kept.last_at_hand(site)
    return Overview(troubles, sound, *(rfc3339(each) for each in times))


def mail_trouble(site: Site) -> Advice | None:
    """What every page tells an operator, since no mail may reach them."""
    probed = (each for result in probes.results(site).values() for each in result.findings)
    keys = {each.trouble for each in (*work.mail(site), *probed)}
    return next((TROUBLES[key] for key in _OF_MAIL if key in keys), None)


def take_backup(site: Site, operator_id: str, now: float) -> Path:
    """A new one, to download. Every operator hears of it."""
    site.limits.spend("account_mail", operator_id)
    try:
        file = kept.make(site, now)
    except SetupError as fault:
        message = N_("No backup could be made: %(cause)s")
        raise ServiceError("unavailable", message, cause=str(fault)) from None
    with site.db.write():
        operators.tell(site, operator_log.record(site, operator_id, "backup", None, now), now)
    return file


def _troubles(found: dict[str, list[Finding]]) -> list[Trouble]:
    """The worst first. Several findings may have one cause."""
    troubles = []
    for key, advice in TROUBLES.items():
        its = [(name, each) for name in found for each in found[name] if each.trouble == key]
        if its:
            is_error = advice.alerts and any(each.level == "error" for _, each in its)
            troubles.append(Trouble(key, advice, is_error, [f"{n}: {e.text}" for n, e in its]))
    return sorted(troubles, key=lambda each: not each.is_error)

"""Whether mail goes out and comes in, for the operator."""

import logging
from typing import Literal, NamedTuple

from lamapost_service.accounts.mail_failures import BOUNCES_WITHIN, Failure, failing, one_line
from lamapost_service.common.times import DAY
from lamapost_service.common.values import MailFailureCause
from lamapost_service.i18n.languages import N_
from lamapost_service.notifications.outgoing_mail import server_trouble
from lamapost_service.site import Site
from lamapost_service.store import facts

__all__ = ["Failure", "failing"]

log = logging.getLogger(__name__)

CAUSES: dict[MailFailureCause, str] = {
    "dead": N_("The address does not exist, so mail to it has stopped."),
    "full": N_("The mailbox is full or switched off."),
    "deferred": N_("Their mail server puts our mail off."),
    "refused": N_("Their mail server refuses our mail."),
    "blocked": N_("Their mail provider does not trust this site as a sender."),
    "server": N_("This site’s mail server takes no mail."),
}
# One poll that fails is only a broken connection.
_MAILBOX_PATIENCE = 300
# For how long a bounce that blames us counts, if no more mail goes to that provider.
_BLOCK_LASTS = 5 * DAY
_EXACT_TO = 10
_BLOCKED, _MAILBOX = "mail_blocked", "mailbox_trouble"


class Trouble(NamedTuple):
    cause: Literal["server", "blocked", "mailbox"]
    since: float
    said: str


class Overall(NamedTuple):
    sent_at: float | None
    received_at: float | None
    # When the IMAP mailbox was last read to its end.
    read_at: float | None
    out: Trouble | None
    back: Trouble | None


class _Blocked(NamedTuple):
    since: float
    said: str
    # Mail that arrives at another provider says nothing about the one that refuses us.
    domain: str
    over_at: float


def overall(site: Site, now: float) -> Overall:
    out = back = read_at = None
    if server := server_trouble.current(site):
        out = Trouble("server", server.since, server.reason)
    elif blocked := _blocked(site, now):
        out = Trouble("blocked", blocked.since, blocked.said)
    if site.settings.imap_url:
        read_at, unread = facts.get(site.db, "mailbox_read_at"), facts.get(site.db, _MAILBOX)
        if unread and now - unread[0] >= _MAILBOX_PATIENCE:
            back = Trouble("mailbox", *unread)
    sent_at, received_at = (facts.get(site.db, f"mail_{way}_at") for way in ("sent", "received"))
    return Overall(sent_at, received_at, read_at, out, back)


def note_sent(site: Site, address: str, now: float) -> None:
    _note_time(site, "mail_sent_at", now)
    blocked = _blocked(site, now)
    soon = now + BOUNCES_WITHIN
    if blocked and soon < blocked.over_at and blocked.domain == _domain(site, address):
        facts.put(site.db, _BLOCKED, list(blocked._replace(over_at=soon)))


def note_received(site: Site, now: float) -> None:
    _note_time(site, "mail_received_at", now)


def note_blocked(site: Site, address: str, said: str, now: float) -> None:
    known = _blocked(site, now)
    since = known.since if known else now
    facts.put(site.db, _BLOCKED, [since, said, _domain(site, address), now + _BLOCK_LASTS])
    if not known:
        log.error("a provider refuses us as a sender; check SPF, DKIM and DMARC: %s", said)


def note_poll(site: Site, fault: Exception | None, now: float) -> None:
    known = facts.get(site.db, _MAILBOX)
    said = fault and one_line(str(fault) or type(fault).__name__)
    trouble = [known[0] if known else now, said] if fault else []
    if trouble != (known or []):
        facts.put(site.db, _MAILBOX, trouble)


def _blocked(site: Site, now: float) -> _Blocked | None:
    stored = facts.get(site.db, _BLOCKED)
    return _Blocked(*stored) if stored and now < _Blocked(*stored).over_at else None


def _domain(site: Site, address: str) -> str:
    return site.sign("mail domain", address.rpartition("@")[2].lower()).hex()[:16]


def _note_time(site: Site, name: str, now: float) -> None:
    if abs(now - (facts.get(site.db, name) or 0)) >= _EXACT_TO:
        facts.put(site.db, name, now)

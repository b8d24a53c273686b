"""Whom a mail goes to, and when."""

from typing import NamedTuple

from lamapost_service.common.values import DailyHours, MailChoice
from lamapost_service.games import views
from lamapost_service.jobs.job import MailJob
from lamapost_service.site import Site
from lamapost_service.store import people


class Addressee(NamedTuple):
    address: str
    locale: str = "en"
    timezone: str = "UTC"
    name: str | None = None
    player_id: str | None = None
    mail: MailChoice = "every_turn"
    quiet_hours: DailyHours | None = None
    # Whether they have had nothing to do with the player who caused this mail.
    is_stranger: bool = False
    # Whether this is a child, at their guardian's address.
    via_guardian: bool = False


def player(site: Site, player_id: str, address: str | None = None) -> Addressee | None:
    """A player who can be written to, at their main address unless another is given."""
    row = people.get(site.db, player_id)
    if row.deleted_at or row.disabled_at or not (address := address or row.mail_to):
        return None
    to = Addressee(address, row.locale, row.timezone, row.name, row.id, row.mail, row.quiet_hours)
    # The mail of a handover goes to the child's own address.
    theirs = row.guardian_id and people.owner_of(site.db, address) == row.guardian_id
    return to._replace(via_guardian=bool(theirs))


def seated(site: Site, player_id: str, game_id: str) -> Addressee | None:
    """A player at their main address, with the choice of mail that holds in this game."""
    to = player(site, player_id)
    return to and to._replace(mail=views.private(site, player_id, game_id).mail or to.mail)


def within_ration(site: Site, job: MailJob, rate: str, who: str) -> bool:
    """Counted when sending, since `mail receive` does not live long enough to count anything."""
    is_retry = job.attempts > 1
    return is_retry or site.limits.allows(rate, who.lower())

"""Whom a mail goes to, and when."""

from datetime import datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from lamapost_service.games import views
from lamapost_service.games.clock import QuietHours
from lamapost_service.jobs import queue
from lamapost_service.jobs.job import MailJob
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.columns import DailyHours, MailChoice

DIGEST_TIME = time(8)


class Addressee(NamedTuple):
    address: str
    locale: str = "en"
    timezone: str = "UTC"
    name: str | None = None
    player_id: str | None = None
    mail: MailChoice = "every_turn"
    quiet_hours: DailyHours | None = None
    # The end of a holiday on which the player's games wait.
    games_wait_until: float = 0
    # Whether they have had nothing to do with the player who caused this mail.
    is_stranger: bool = False

    def awake_at(self, moment: float) -> float:
        """This moment or, if it is in quiet hours, their end."""
        if not (quiet := self.quiet_hours):
            return moment
        return QuietHours(quiet["start"], quiet["end"], self.timezone).over_at(moment)

    def next_digest(self, now: float) -> float:
        zone = ZoneInfo(self.timezone)
        today = datetime.fromtimestamp(now, zone).date()
        mornings = (datetime.combine(today + timedelta(n), DIGEST_TIME, zone) for n in (0, 1))
        return next(each.timestamp() for each in mornings if each.timestamp() > now)


def player(site: Site, player_id: str, address: str | None = None) -> Addressee | None:
    """A player who can be written to, at their main address unless another is given."""
    row = people.get(site.db, player_id)
    if row.deleted_at or row.disabled_at or not (address := address or row.mail_to):
        return None
    until = row.holiday["until"] if row.holiday and row.holiday["games"] == "wait" else 0
    return Addressee(
        address, row.locale, row.timezone, row.name, row.id, row.mail, row.quiet_hours, until
    )


def seated(site: Site, player_id: str, game_id: str) -> Addressee | None:
    """A player at their main address, with the choice of mail that holds in this game."""
    to = player(site, player_id)
    return to and to._replace(mail=views.private(site, player_id, game_id).mail or to.mail)


def queue_digest(site: Site, to: Addressee, now: float) -> None:
    """See that the next morning has a digest. Asking twice makes one."""
    due = to.next_digest(now)
    job_id = f"digest.{to.player_id}.{due:.0f}"
    digest = MailJob("mail", due, player_id=to.player_id, data={"kind": "digest"}, id=job_id)
    queue.add(site, [digest], now)


def morning_of(digest: MailJob) -> float:
    """When a digest was first due. The job's own time moves with quiet hours and retries."""
    return float(digest.id.rpartition(".")[2])


def within_ration(site: Site, job: MailJob, rate: str, who: str) -> bool:
    """Counted when sending, since `mail receive` does not live long enough to count anything."""
    is_retry = job.attempts > 1
    return is_retry or site.limits.allows(rate, who.lower())

"""The job that sends a mail. What it says, and whether it goes at all, is decided only now."""

import logging
from collections.abc import Callable
from dataclasses import replace

from lamapost_service.accounts import addresses
from lamapost_service.accounts.tickets import Ticket
from lamapost_service.jobs import notices
from lamapost_service.jobs.job import MailJob
from lamapost_service.jobs.notices import Outcome
from lamapost_service.jobs.queue import Handler, Retry, count_failure
from lamapost_service.notifications.mail import delivery, server_trouble, untold_turns
from lamapost_service.notifications.mail.writing import (
    account,
    afterwards,
    answers,
    invitations,
    leagues,
    lobby,
    message,
    play,
    security,
)
from lamapost_service.notifications.mail.writing.letter import ANY_MAIL, Letter
from lamapost_service.notifications.mail.writing.opening import keep_quiet_hours
from lamapost_service.site import Site
from lamapost_service.store.columns import MAIL_JOBS, JobKind

log = logging.getLogger(__name__)

WRITERS: dict[str, Callable[[Site, MailJob, float], Letter | None]] = {
    "confirm": account.confirm,
    "welcome": invitations.invitation,
    "sign_in": account.sign_in,
    "reset": account.reset,
    "password": security.password,
    "address_removed": security.address_removed,
    "deletion": account.deletion,
    "deleted": account.deleted,
    "stranger": account.stranger,
    "webhook_off": account.webhook_off,
    "invitation": invitations.invitation,
    "invitations_held": invitations.held,
    "withdrawn": invitations.withdrawn,
    "declined": lobby.declined,
    "expiry": lobby.expiry,
    "cancelled": lobby.cancelled,
    "turn": play.turn,
    "reminder": play.reminder,
    "stand_in": play.stand_in,
    "result": afterwards.result,
    "talk": afterwards.talk,
    "digest": play.digest,
    "league_invitation": invitations.invitation,
    "league_stage": leagues.stage,
    "league_result": leagues.result,
    "league_cancelled": leagues.cancelled,
    "answer": answers.answer,
    "done": answers.done,
}


def send(site: Site, job: MailJob, now: float) -> None:
    if not job.notice_id:
        _send(site, job, now)
    elif data := notices.data_of(site, job.notice_id):
        outcome = _send(site, replace(job, data=data), now)
        with site.db.write():
            notices.claim(site, [job.notice_id], notices.MAIL, job.id)
            notices.record(site, job.id, outcome)
            if "address" in data:
                notices.forget_data(site, job.notice_id, data["kind"])


def _send(site: Site, job: MailJob, now: float) -> Outcome:
    if (letter := WRITERS[job.data["kind"]](site, job, now)) is None:
        untold_turns.note_done(site, job, now)
        return Outcome("dropped", "not needed")
    to, outcome = letter.to, Outcome("delivered")
    if job.data["kind"] in notices.INVITATIONS:
        keep_quiet_hours(to, now)
    # A deleted account's address must stay neither in a token nor among those that bounced.
    is_forgotten = job.data["kind"] == "deleted"
    return_path = (
        site.settings.mail_from
        if is_forgotten
        else letter.address("bounce", Ticket(to.player_id, address=to.address), ANY_MAIL)
    )
    try:
        with server_trouble.backing_off(site, job, now):
            delivery.deliver(site.settings, return_path, to.address, message.as_bytes(letter))
    except delivery.Stuck as fault:
        untold_turns.note_failure(site, job, fault, now)
        raise Retry(f"the mail did not go: {fault}") from None
    except delivery.Refused as fault:
        log.warning("mail job %s is refused for good: %s", job.id, fault)
        count_failure(site, job)
        if fault.dead and not is_forgotten:
            addresses.mute(site, to.address, "bounced", now)
        outcome = Outcome("failed", "bounced" if fault.dead else "refused")
    untold_turns.note_done(site, job, now)
    return outcome


HANDLERS: dict[JobKind, Handler] = dict.fromkeys(MAIL_JOBS, send)

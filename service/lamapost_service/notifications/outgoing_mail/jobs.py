"""The job that sends a mail. What it says, and whether it goes at all, is decided only now."""

import logging
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

from lamapost_service.accounts import addresses, mail_failures, mail_tokens
from lamapost_service.accounts.mail_tokens import MailToken
from lamapost_service.games.model.seat import Person, Seat
from lamapost_service.games.model.table import Table
from lamapost_service.jobs import notices
from lamapost_service.jobs.job import MailJob
from lamapost_service.jobs.notices import Outcome
from lamapost_service.jobs.queue import Retry, count_failure
from lamapost_service.notifications import policy
from lamapost_service.notifications.channel import Channel, Sent
from lamapost_service.notifications.outgoing_mail import (
    delivery,
    health,
    server_trouble,
    untold_turns,
)
from lamapost_service.notifications.outgoing_mail.recipients import Addressee
from lamapost_service.notifications.outgoing_mail.writing import (
    account,
    afterwards,
    answers,
    invitations,
    leagues,
    lobby,
    message,
    operators,
    play,
    security,
)
from lamapost_service.notifications.outgoing_mail.writing.letter import ANY_MAIL, Letter
from lamapost_service.notifications.outgoing_mail.writing.opening import Opened, about_game
from lamapost_service.site import Site

log = logging.getLogger(__name__)

WRITERS: dict[str, Callable[[Site, MailJob, float], Letter | None]] = {
    "confirm": account.confirm,
    "welcome": invitations.invitation,
    "sign_in": account.sign_in,
    "reset": account.reset,
    "password": security.password,
    "address_removed": security.address_removed,
    "operator_action": operators.action,
    "report": operators.report,
    "health": operators.health,
    "deletion": account.deletion,
    "deleted": account.deleted,
    "stranger": account.stranger,
    "webhook_off": account.webhook_off,
    "push_off": account.push_off,
    "invitation": invitations.invitation,
    "invitations_held": invitations.held,
    "withdrawn": invitations.withdrawn,
    "declined": lobby.declined,
    "expiry": lobby.expiry,
    "cancelled": lobby.cancelled,
    "digest": play.digest,
    "league_invitation": invitations.invitation,
    "league_stage": leagues.stage,
    "league_result": leagues.result,
    "league_cancelled": leagues.cancelled,
    "league_drop_out": leagues.drop_out,
    "announcement": leagues.announcement,
    "answer": answers.answer,
    "done": answers.done,
}
TABLE_WRITERS: dict[str, Callable[[Opened], Letter | None]] = {
    "turn": play.turn,
    "reminder": play.reminder,
    "stand_in": play.stand_in,
    "result": afterwards.result,
    "round": play.round_ended,
    "talk": play.talk,
}


def _reaches(kind: str, person: Person, seat: Seat | None) -> bool:
    return bool(person.mail_to) and ((seat and seat.mail) or person.mail) != "none"


def _send(site: Site, job: MailJob, table: Table | None, now: float) -> Sent:
    kind = job.data["kind"]
    if table is None:
        letter = WRITERS[kind](site, job, now)
    elif opened := about_game(site, job, now, table):
        letter = TABLE_WRITERS[kind](opened)
    else:
        return Sent(Outcome("dropped", "no address"))
    if letter is None:
        return Sent(Outcome("dropped", "not needed"))
    if kind in notices.INVITATIONS:
        # Only the writer has found out whose address this is.
        policy.keep_quiet_hours(letter.to, now)
    with ExitStack() as held:
        for mark in letter.marks:
            held.enter_context(mark.sending(now))
        outcome = _deliver(site, job, letter, now)
    return Sent(outcome, partial(_note_outcome, letter, outcome))


def _note_outcome(letter: Letter, outcome: Outcome) -> None:
    site, to = letter.site, letter.to
    if outcome.status == "delivered":
        mail_failures.note_sent(site, to.player_id, to.address, letter.now)
        health.note_sent(site, to.address, letter.now)
    for mark in letter.marks:
        mark.advance()


def _deliver(site: Site, job: MailJob, letter: Letter, now: float) -> Outcome:
    to = letter.to
    # A deleted account's address must stay neither in a token nor among those that bounced.
    is_forgotten = job.data["kind"] == "deleted"
    return_path = (
        site.settings.mail_from
        if is_forgotten
        else letter.address("bounce", MailToken(to.player_id, address=to.address), ANY_MAIL)
    )
    mail_tokens.store(site, letter.tokens, now)
    try:
        with server_trouble.backing_off(site, job, now):
            site.db.give_back()
            delivery.deliver(site.settings, return_path, to.address, message.as_bytes(letter))
    except delivery.Stuck as fault:
        _note_failure(site, to, fault, now)
        untold_turns.note_failure(site, job, fault, now)
        raise Retry(f"the mail did not go: {fault}") from None
    except delivery.Refused as fault:
        log.warning("mail job %s is refused for good: %s", job.id, fault)
        count_failure(site, job)
        _note_failure(site, to, fault, now)
        if fault.dead and not is_forgotten:
            addresses.mute(site, to.address, "bounced", now)
        return Outcome("failed", "bounced" if fault.dead else "refused")
    return Outcome("delivered")


def _note_failure(
    site: Site, to: Addressee, fault: delivery.Stuck | delivery.Refused, now: float
) -> None:
    mail_failures.note(site, to.player_id, to.address, delivery.cause_of(fault), str(fault), now)


CHANNEL = Channel(notices.MAIL, _reaches, _send, untold_turns.note_done, inbox=True)

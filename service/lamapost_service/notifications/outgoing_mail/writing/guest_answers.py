"""The answer to an address that is not confirmed, which asks its question once more.

It shows no more than the mail that it follows did.
"""

from lamapost_service.accounts.mail_tokens import MailToken
from lamapost_service.invitations import answers, targets
from lamapost_service.invitations.targets import SeatTarget, Target
from lamapost_service.jobs.job import MailJob
from lamapost_service.notifications.outgoing_mail import recipients
from lamapost_service.notifications.outgoing_mail.recipients import Addressee
from lamapost_service.notifications.outgoing_mail.writing import (
    account,
    guide,
    invitations,
    leagues,
    notes,
    operators,
    position,
)
from lamapost_service.notifications.outgoing_mail.writing.blocks import Text
from lamapost_service.notifications.outgoing_mail.writing.letter import Letter
from lamapost_service.site import Site


def write(site: Site, job: MailJob, now: float) -> Letter | None:
    data = job.data
    to: Addressee | None = Addressee(data["address"])
    if job.player_id:
        to = recipients.player(site, job.player_id, data["address"])
    if to is None or not recipients.within_ration(site, job, "answers", to.address):
        return None
    mail_token = MailToken(
        job.player_id, job.game_id, None, to.address, league_id=data.get("league")
    )
    target = targets.of(site, mail_token)
    view = target.view if isinstance(target, SeatTarget) and target.seat else None
    letter = Letter(site, job, to._replace(locale=data["locale"], is_stranger=True), now, view)
    _, asks = letter.words, data["kind"] == "answer"
    letter.heading = _("About your reply") if asks else _("All set")
    offers = notes.offers_in(data)
    letter.mail_token = mail_token._replace(pending=offers or None)
    if asks and not offers and target.can_join and target.claimed_by:
        letter.mail_token = mail_token._replace(pending=[answers.JOIN_WITH_NEW_ACCOUNT])
    if for_operator := operators.left_open(data):
        pending = [*(letter.mail_token.pending or ()), *for_operator]
        letter.mail_token = letter.mail_token._replace(pending=pending)
    if "league" in data:
        leagues.about(letter)
    letter.take_replies(data["purpose"])
    notes.add(letter)
    if offers:
        notes.offer(letter, offers)
    if asks:
        _ask_again(letter, target, data["purpose"])
    operators.offer_to_pass_on(letter)
    if data["help"]:
        letter.add(guide.commands(_), guide.rules(_, letter.ends_at))
    return letter


def _ask_again(letter: Letter, target: Target, purpose: str) -> None:
    _ = letter.words
    if purpose == "reply-confirm":
        account.ask_to_confirm(letter)
    elif purpose == "reply-welcome":
        invitations.ask_to_join(letter, target)
    elif letter.league:
        leagues.show(letter)
    elif letter.view and letter.view["status"] == "waiting":
        invitations.ask_to_join(letter, target)
        letter.add(position.seating(_, letter.view))
    else:
        letter.add(Text(_("That invitation is no longer open.")))

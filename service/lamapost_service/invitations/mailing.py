"""Whether an invitation can be mailed, and whether its mail goes."""

from collections.abc import Collection

import sqlalchemy as sa

from lamapost_service.accounts import mail_allowances
from lamapost_service.common.values import UnaskedKind
from lamapost_service.i18n.languages import N_
from lamapost_service.invitations import site as site_invitations
from lamapost_service.invitations.targets import Target
from lamapost_service.jobs import notices
from lamapost_service.jobs.job import MailJob
from lamapost_service.site import Site
from lamapost_service.store import invitations, people
from lamapost_service.store.invitations import Invitation
from lamapost_service.store.models import AddressRow, InvitationRow, MuteRow, PlayerRow

_MUTED = {
    "bounced": N_("Mail to this address came back. Check it, and correct it."),
    "unsubscribed": N_("This address has asked for no more mail from us."),
}
_FAILED = N_("The mail server would not take this invitation. Check the address.")
# One cause for all of a player's reasons, so that a bounce does not tell whose an address is.
_NO_MAIL = N_("This player gets no mail from us, and sees the invitation only on their home page.")


def why_unreachable(site: Site, asked: Collection[Invitation]) -> dict[str, str]:
    """For each open invitation that cannot be mailed, by its id: the cause, as a catalogue entry.

    A block is never a cause, and an address's cause never tells whether it has an account.
    """
    keys, named = [each.key for each in asked], [each.player_id for each in asked]
    is_off = (PlayerRow.mail == "none") | PlayerRow.disabled_at.is_not(None)
    owned = AddressRow.key.in_(keys), AddressRow.confirmed_at.is_not(None)
    off = site.db.all(sa.select(AddressRow.key).join(PlayerRow).where(*owned, is_off))
    no_mail = PlayerRow.id.in_(named), is_off | PlayerRow.mail_to.is_(None)
    muted = site.db.all(sa.select(MuteRow).where(MuteRow.key.in_(keys)))
    causes = dict.fromkeys(site.db.all(sa.select(PlayerRow.id).where(*no_mail)), _NO_MAIL)
    causes |= dict.fromkeys(off, _MUTED["unsubscribed"])
    causes |= {each.key: _MUTED[each.reason] for each in muted}
    found = {each.id: causes.get(str(each.key or each.player_id)) for each in asked if each.is_open}
    for invitation_id, outcome in notices.outcomes(site, found).items():
        # A bounce is known by its address's mute, which can be lifted.
        if outcome.status == "failed" and outcome.reason != "bounced":
            found[invitation_id] = found[invitation_id] or _FAILED
    return {invitation_id: cause for invitation_id, cause in found.items() if cause}


def due(site: Site, job: MailJob, now: float) -> Invitation | None:
    """The invitation that a mail is for, if it is still open and can be mailed."""
    if "invitation" in job.data:
        found = invitations.get(site.db, job.data["invitation"])
    elif job.data["kind"] != "welcome" or people.owner_of(site.db, job.data["address"]):
        return None
    else:
        newcomer = site_invitations.Newcomer(job.data["address"], job.data["locale"])
        found = site_invitations.renew(site, newcomer, now)
    return found if found and found.is_open and not why_unreachable(site, [found]) else None


def admit(job: MailJob, invitation: Invitation, target: Target, now: float) -> bool:
    """Count the mail, and say whether it goes. Raises `Later` if it has to wait.

    A mail that is dropped for a block or as a repeat counts like any other, and an address counts
    whoever owns it. Otherwise the inviter's count would tell whose the address is.
    """
    site, inviter_id, player_id = target.site, target.inviter_id, target.player_id
    if inviter_id is None:
        return True
    apart = player_id and invitation.email and people.keep_apart(site.db, inviter_id, player_id)
    wanted = target.state == "invited" and not apart and not _is_repeat(job, invitation, target)
    invitations.update(site.db, invitation.id, mail_id=job.id)
    kind = allowance_for(site, invitation)
    if goes := mail_allowances.admit(site, job, kind, inviter_id, target.address, now, wanted):
        invitations.update(site.db, invitation.id, mailed=True)
    return goes


def allowance_for(site: Site, invitation: Invitation) -> UnaskedKind:
    known = mail_allowances.know_each_other(site, str(invitation.inviter_id), invitation.player_id)
    return "known" if known else "stranger"


def _is_repeat(job: MailJob, invitation: Invitation, target: Target) -> bool:
    """Whether its reader has been mailed, or just reminded, for another entry in this place."""
    if (invitation.mailed and not invitation.reminded) or not (player_id := target.player_id):
        return False
    theirs = (InvitationRow.player_id == player_id) | invitations.to_address_of(player_id)
    here = (InvitationRow.game_id == invitation.game_id) & (
        InvitationRow.league_id == invitation.league_id
    )
    found = [each for each in invitations.where(target.site.db, theirs, here) if each.is_open]
    if not invitation.reminded:
        return any(each.mailed for each in found)
    reader = f"{invitation.game_id or invitation.league_id} reader {player_id}"
    is_new = len(found) > 1 and invitation.mail_id != job.id
    return is_new and not target.site.limits.allows("reminders", reader)

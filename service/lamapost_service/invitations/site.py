"""The operator's invitations to the site. One is outstanding until it is taken or expires."""

from collections.abc import Iterable
from typing import NamedTuple

import sqlalchemy as sa

from lamapost_service.accounts import addresses, mail_tokens, rights
from lamapost_service.jobs import notices
from lamapost_service.jobs.notices import Notice
from lamapost_service.jobs.payloads import MailPayload
from lamapost_service.site import Site
from lamapost_service.store import invitations, people
from lamapost_service.store.invitations import Invitation
from lamapost_service.store.models import InvitationRow

_LIFETIME = mail_tokens.LIFETIMES["welcome"]


class Newcomer(NamedTuple):
    email: str
    # With none, they are invited in English, and get the language that they answer in.
    locale: str = ""
    name: str | None = None
    timezone: str | None = None

    def invitation(self, expires_at: float | None = None) -> Invitation:
        key, given = self.email.lower(), self._asdict()
        return Invitation(invitations.site_id(key), key=key, expires_at=expires_at, **given)


def invite(site: Site, wanted: Iterable[Newcomer], again: bool, now: float) -> dict[str, str]:
    """Mail each address a way to an account, even where sign-up is closed. Says what was done.

    An outstanding invitation takes the details that are given now, and is mailed only with `again`.
    """
    with site.db.write():
        invitations.delete(site.db, has_expired(site, now))
        unique = {each.email.lower(): each for each in wanted}.values()
        return {each.email: _invite(site, each, again, now) for each in unique}


def _invite(site: Site, newcomer: Newcomer, again: bool, now: float) -> str:
    address, invitation = newcomer.email, newcomer.invitation(now + _LIFETIME)
    if owner := addresses.owner(site, address):
        if people.get(site.db, owner).guest:
            rights.admit_guest(site, owner)
            return "admitted: it is a guest's, who now has a full account"
        return "not invited: it is a player's already"
    if addresses.is_muted(site, address):
        return "not invited: it has bounced or unsubscribed"
    if not invitations.add(site.db, invitation):
        given = {name: value for name, value in newcomer._asdict().items() if value}
        invitations.update(site.db, invitation.id, **given)
        if not again:
            return "not invited again: it has an invitation already"
        invitations.update(site.db, invitation.id, state="sent")
    locale = newcomer.locale or "en"
    data: MailPayload = {"kind": "welcome", "address": address, "locale": locale}
    notices.store(site, Notice(data), now)
    return "invited"


def renew(site: Site, newcomer: Newcomer, now: float) -> Invitation | None:
    """Call this as its mail is written: an invitation lasts as long as its latest link."""
    invitation = newcomer.invitation(now + _LIFETIME)
    if not invitations.add(site.db, invitation):
        invitations.update(site.db, invitation.id, expires_at=invitation.expires_at)
    return invitations.get(site.db, invitation.id)


def outstanding(site: Site, now: float) -> list[Invitation]:
    return sorted(
        invitations.where(site.db, ~has_expired(site, now), InvitationRow.state == "sent")
    )


def has_expired(site: Site, now: float) -> sa.ColumnElement[bool]:
    """Neither true nor false for a seat's or a league's, which have no date."""
    return InvitationRow.expires_at <= mail_tokens.expiry_cutoff(site, "welcome", now)

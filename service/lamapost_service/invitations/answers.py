"""Answering an invitation by its link or by a reply, with or without an account."""

from datetime import timedelta
from typing import NamedTuple

from lamapost_service.accounts import addresses, names, profiles, rights
from lamapost_service.accounts.mail_tokens import MailToken
from lamapost_service.errors import ServiceError
from lamapost_service.i18n import zones
from lamapost_service.i18n.languages import N_
from lamapost_service.invitations import targets
from lamapost_service.invitations.targets import SeatTarget, Target
from lamapost_service.lobby import seating
from lamapost_service.site import Site
from lamapost_service.store import invitations, people

CLAIMED = N_("An account here has given this address, but has not confirmed it.")
# The command that an answer's “yes” stands for, once it has told its reader of such an account.
JOIN_WITH_NEW_ACCOUNT = ("join", "new account", "")


class Arrival(NamedTuple):
    """What is known of a guest as they join: from their form, or from their reply."""

    name: str | None = None
    locale: str | None = None
    timezone: str | None = None
    # These two count only where nobody has named a language, or a zone.
    written_in: str | None = None
    utc_offset: timedelta | None = None
    # They want an account of their own, though another has claimed their address.
    new_account: bool = False


def accept(site: Site, mail_token: MailToken, now: float, arrival: Arrival) -> str:
    """Admit the address's owner, making an account if it has none. Gives the player's id."""
    with site.db.write():
        target = _offered(site, mail_token)
        player_id = target.player_id or _make_account(target, arrival, now)
        _admit(target, player_id, now)
    return player_id


def accept_as(
    site: Site, mail_token: MailToken, player_id: str, now: float, entropy: str, add_address: bool
) -> None:
    """Admit a player who is signed in and holds the link, whoever was invited.

    The link shows that they read mail at its address, so it confirms that if they have claimed it.
    """
    with site.db.write():
        rights.require(site, player_id, "account")
        target = _offered(site, mail_token)
        if player_id in target.claimed_by or (add_address and not target.player_id):
            addresses.adopt(site, player_id, target.address, now)
        _admit(target, player_id, now, entropy)


def accept_for_child(
    site: Site, mail_token: MailToken, guardian_id: str, child_id: str, now: float, entropy: str
) -> None:
    """Give an invitation's seat to a child of the player who is signed in and holds the link."""
    with site.db.write():
        people.lock_living(site.db, guardian_id)
        target = _offered(site, mail_token)
        if not (isinstance(target, SeatTarget) and target.seat and target.state == "invited"):
            raise _not_open()
        game_id, number = target.table.id, target.seat.seat
        seating.join_child(site, guardian_id, child_id, game_id, now, None, entropy, number)


def decline(site: Site, mail_token: MailToken, now: float, may_leave: bool = False) -> None:
    """A link may have been forwarded, so only a reply `may_leave` a league that is running."""
    with site.db.write():
        target = _offered(site, mail_token)
        is_playing = target.status == "active" and target.state == "joined"
        if mail_token.league_id and is_playing and not may_leave:
            playing = N_("You are playing in this league. To leave, use its page or its mail.")
            raise ServiceError("forbidden", playing)
        target.decline(now)


def set_locale(site: Site, mail_token: MailToken, locale: str) -> bool:
    """Says whether the mail token has an invitation by address, which keeps the language."""
    if (invitation := targets.of(site, mail_token).invitation) and invitation.email:
        invitations.update(site.db, invitation.id, locale=locale)
        return True
    return False


def is_unclaimed(site: Site, mail_token: MailToken) -> bool:
    """Whether the mail token's address is invited to a seat that no account holds."""
    seat = SeatTarget(site, mail_token).seat if mail_token.game_id else None
    return seat is not None and seat.player_id is None


def require_no_other_account(target: Target, new_account: bool) -> None:
    """Anyone can claim an address, so that account gets nothing. But it may be the reader's own."""
    if target.claimed_by and not new_account:
        raise ServiceError("email_taken", CLAIMED)


def _offered(site: Site, mail_token: MailToken) -> Target:
    target = targets.of(site, mail_token, lock=True)
    target.require_place()
    return target


def _admit(target: Target, player_id: str, now: float, entropy: str | None = None) -> None:
    db, invitation = target.site.db, target.invitation
    if target.state != "invited" and target.player_id not in (None, player_id):
        raise _not_open()
    is_named = invitation is None or invitation.player_id == player_id
    if not is_named and target.inviter_id and people.keep_apart(db, target.inviter_id, player_id):
        raise _not_open()
    if invitation and invitation.email:
        rights.admit_guest(target.site, player_id)
    target.join(player_id, now, entropy)


def _make_account(target: Target, arrival: Arrival, now: float) -> str:
    site, reader = target.site, target.reader
    if target.inviter and target.inviter.disabled_at:
        raise _not_open()
    require_no_other_account(target, arrival.new_account)
    if arrival.name:
        names.require_available(site, arrival.name)
    zone = (
        arrival.timezone
        or (target.invitation and target.invitation.timezone)
        or zones.of_sender(arrival.utc_offset, str(reader.timezone), now)
    )
    named = arrival.locale or (target.invitation and target.invitation.locale)
    about = arrival.name or reader.name, named or arrival.written_in or reader.locale, zone
    address = (target.invitation and target.invitation.email) or target.address
    return profiles.make_guest(site, address, *about, now, target.inviter_id)


def _not_open() -> ServiceError:
    return ServiceError("forbidden", N_("You cannot join with this invitation."))

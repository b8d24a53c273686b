"""What an organiser sees of their invitations, and reminding someone of one."""

import re
from collections.abc import Collection
from typing import Literal, TypedDict

from lamapost_service.accounts import mail_allowances
from lamapost_service.errors import ServiceError
from lamapost_service.games import tables
from lamapost_service.games.model.seat import Seat
from lamapost_service.i18n.languages import N_
from lamapost_service.invitations import mailing
from lamapost_service.leagues import members, notices, storage, views
from lamapost_service.lobby import organising
from lamapost_service.site import Site
from lamapost_service.store import invitations, people
from lamapost_service.store.invitations import Invitation

_HELD = N_("This invitation would wait for whoever runs this site. Ask them to allow your mail.")
# What `profiles.make_guest` calls someone who gave no name.
_MADE_UP = re.compile(r"Llama \d{5}")


class Progress(TypedDict):
    # It could not be mailed, or it bounced.
    unreachable: bool
    # Its mail waits for the operator.
    held: bool


class Offer(Progress):
    """A seat as its organiser sees it. `email` is only ever one that they typed themselves."""

    seat: int
    state: Literal["open", "invited", "joined", "declined", "bot"]
    name: str | None
    email: str | None


class OrganisersMember(views.Member, Progress):
    email: str | None
    # For someone who joined under another name: the one that the organiser gave.
    invited_as: str | None


def offers(site: Site, player_id: str, game_id: str) -> list[Offer]:
    table = tables.look_at(site, game_id)
    organising.require_organiser(table, player_id)
    progress = _Progress(site, player_id, table.invitations)
    return [_offer(site, seat, progress.of(seat.invitation)) for seat in table.seats]


def members_of(site: Site, player_id: str, league_id: str) -> list[OrganisersMember]:
    """With the address that the organiser gave, for anyone who has not joined."""
    storage.require_organiser(site, storage.load(site, league_id), player_id)
    asked = invitations.of_league(site.db, league_id)
    progress = _Progress(site, player_id, asked.values())

    def listed(member: views.Member) -> OrganisersMember:
        invitation = asked.get(member["id"]) or Invitation("")
        given = invitation.name
        if not given and _MADE_UP.fullmatch(member["name"] or ""):
            given = invitation.email
        return {
            **member,
            **progress.of(invitation),
            "email": None if member["player_id"] else invitation.email,
            "invited_as": None if given == member["name"] else given,
        }

    return list(map(listed, views.members(site, league_id)))


def name_in(site: Site, invitation: Invitation) -> str | None:
    """Whom the organiser asked, in the way that they named them."""
    if invitation.email:
        return invitation.name
    return people.get(site.db, str(invitation.player_id)).name


def remind_seat(site: Site, player_id: str, game_id: str, number: int, now: float) -> None:
    with tables.change(site, game_id, now) as table:
        seat = organising.seat_at(table, player_id, number)
        if not (seat.invitation and seat.invitation.is_open):
            raise ServiceError("no_free_seat", N_("Nobody has an open invitation to this seat."))
        _note_reminder(site, seat.invitation, now)
        table.notify("invitation", seat, seat.invitation.id)


def remind_member(site: Site, player_id: str, league_id: str, member_id: str, now: float) -> None:
    with storage.locked(site, league_id) as league:
        invitation = members.unanswered(site, league, player_id, member_id)
        if not invitation.is_open:
            raise members.has_answered()
        _note_reminder(site, invitation, now)
        notices.invited(site, [invitation], now)


def all_can_go(site: Site, player_id: str, league_id: str, now: float) -> bool:
    """Whether every open invitation of a league is mailed or on its way."""
    asked = [each for each in invitations.of_league(site.db, league_id).values() if each.is_open]
    queued = sum(each.mail_id is None and not each.mailed for each in asked)
    fits = queued <= mail_allowances.left(site, player_id, now)
    return fits and not (
        mailing.why_unreachable(site, asked) or mail_allowances.held(site, player_id)
    )


def _note_reminder(site: Site, invitation: Invitation, now: float) -> None:
    """Refuse one that could not be mailed."""
    inviter_id, whom = str(invitation.inviter_id), invitation.key or invitation.player_id
    if cause := mailing.why_unreachable(site, [invitation]).get(invitation.id):
        raise ServiceError("unreachable", cause)
    to_stranger = mailing.allowance_for(site, invitation) == "stranger"
    is_held = invitation.mail_id in mail_allowances.held(site, inviter_id)
    if is_held or (to_stranger and not mail_allowances.left(site, inviter_id, now)):
        raise ServiceError("unreachable", _HELD)
    site.limits.spend("reminders", f"{invitation.game_id or invitation.league_id} {whom}")
    site.limits.spend("reminders_a_day", f"{inviter_id} {whom}")
    invitations.update(site.db, invitation.id, reminded=True)


class _Progress:
    def __init__(self, site: Site, inviter_id: str, asked: Collection[Invitation]) -> None:
        self._causes = mailing.why_unreachable(site, asked)
        self._held = mail_allowances.held(site, inviter_id)

    def of(self, invitation: Invitation | None) -> Progress:
        if not (invitation and invitation.is_open):
            return {"unreachable": False, "held": False}
        return {
            "unreachable": invitation.id in self._causes,
            "held": invitation.mail_id in self._held,
        }


def _offer(site: Site, seat: Seat, progress: Progress) -> Offer:
    asked = seat.invitation
    shown: Offer = {
        "seat": seat.seat,
        "state": "invited" if seat.state == "invited" else "declined" if asked else "open",
        "name": name_in(site, asked) if asked else None,
        "email": asked.email if asked else None,
        **progress,
    }
    if seat.state == "joined":
        shown["state"] = "bot" if seat.level else "joined"
        shown["name"] = seat.person.name if seat.person else None
    return shown

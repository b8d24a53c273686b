"""Answering a league's mail, with or without an account.

A ticket names its member by the league, and by the player or address that the mail went to. So it
still finds someone who was invited twice over, and whose two entries have become one.
"""

from typing import NamedTuple

import sqlalchemy as sa

from lamapost_service.accounts import addresses
from lamapost_service.accounts.tickets import Ticket
from lamapost_service.languages import N_
from lamapost_service.leagues import members, storage, views
from lamapost_service.lobby.invitations import Arrival
from lamapost_service.refusals import Refusal
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.models import MemberRow


class Invitation(NamedTuple):
    league: views.League
    # None for someone whom the organiser has removed, and for an organiser who does not play.
    member: views.Member | None
    player_id: str | None
    locale: str
    timezone: str

    @property
    def state(self) -> str | None:
        return self.member["state"] if self.member else None

    @property
    def can_join(self) -> bool:
        runs = self.league["status"] in ("waiting", "active")
        return runs and self.state in ("invited", "declined", "left")


def look(site: Site, ticket: Ticket) -> Invitation:
    league = storage.load(site, str(ticket.league_id))
    row, player_id = _member(site, ticket), _player_id(site, ticket)
    view = views.render(site, league, player_id or "")
    member = next((each for each in view["members"] if row and each["id"] == row.id), None)
    reader = people.get(site.db, player_id or league.organiser_id)
    if row and row.guest and not player_id:
        zone = row.guest.get("timezone", reader.timezone)
        return Invitation(view, member, None, row.guest["locale"], zone)
    return Invitation(view, member, player_id, reader.locale, reader.timezone)


def accept(
    site: Site,
    ticket: Ticket,
    now: float,
    arrival: Arrival,
) -> str:
    """Gives the player's id. The rest is for a new account, if the address has none."""
    with storage.locked(site, str(ticket.league_id)):
        member_id = _offered(site, ticket).id
        return members.join_by_invitation(site, member_id, now, arrival, ticket.player_id)


def accept_as(site: Site, ticket: Ticket, player_id: str, now: float, add_address: bool) -> None:
    """For a player who holds the link, if no account has confirmed its address.

    The link shows that they read mail there, so it confirms the address if they have claimed it.
    """
    address = str(ticket.address)
    with storage.locked(site, str(ticket.league_id)):
        if (invited := _player_id(site, ticket)) not in (None, player_id):
            raise members.not_invited()
        accept(site, ticket._replace(player_id=player_id), now, Arrival())
        claimed = [each["email"].lower() for each in addresses.listing(site, player_id)]
        if invited is None and (add_address or address.lower() in claimed):
            addresses.adopt(site, player_id, address, now)


def decline(site: Site, ticket: Ticket, now: float) -> None:
    """For a link. Its mail may have been forwarded, so it takes nobody out of a running league."""
    with storage.locked(site, str(ticket.league_id)) as league:
        if league.status == "active" and _offered(site, ticket).state == "joined":
            playing = N_("You are playing in this league. To leave, use its page or its mail.")
            raise Refusal("forbidden", playing)
        withdraw(site, ticket, now)


def withdraw(site: Site, ticket: Ticket, now: float) -> None:
    """Turn the invitation down or, having joined, leave."""
    with storage.locked(site, str(ticket.league_id)):
        for member in (_offered(site, ticket), *_entries(site, ticket)[1:]):
            members.decline_by_invitation(site, member.id, now)


def set_locale(site: Site, ticket: Ticket, locale: str) -> None:
    with storage.locked(site, str(ticket.league_id)):
        if guest := (member := _offered(site, ticket)).guest:
            update = sa.update(MemberRow).filter_by(id=member.id)
            site.db.execute(update.values(guest={**guest, "locale": locale}))


def _player_id(site: Site, ticket: Ticket) -> str | None:
    return ticket.player_id or people.owner_of(site.db, ticket.address or "")


def _entries(site: Site, ticket: Ticket) -> list[MemberRow]:
    by_address = MemberRow.address == (ticket.address or "").lower()
    query = sa.select(MemberRow).filter_by(league_id=ticket.league_id)
    query = query.where(storage.is_own(_player_id(site, ticket) or "") | by_address)
    return site.db.all(query.order_by(MemberRow.player_id.is_(None), MemberRow.position))


def _member(site: Site, ticket: Ticket) -> MemberRow | None:
    entries = _entries(site, ticket)
    return entries[0] if entries and entries[0].state != "removed" else None


def _offered(site: Site, ticket: Ticket) -> MemberRow:
    if (member := _member(site, ticket)) is None:
        raise members.not_invited()
    return member

"""What an invitation leads to, as the reader of its mail finds it: a seat, a league or the site.

A mail token names its target, and the player or address that the mail went to. So it still finds
someone who was invited twice over, and whose two entries have become one.
"""

from abc import ABC, abstractmethod
from functools import cached_property

import sqlalchemy as sa

from lamapost_service.accounts import addresses
from lamapost_service.accounts.mail_tokens import MailToken
from lamapost_service.common.values import GameStatus, MemberState
from lamapost_service.errors import ServiceError
from lamapost_service.games import seats, storage, tables, views
from lamapost_service.games.model.view_types import View
from lamapost_service.i18n.languages import N_
from lamapost_service.invitations.site import Newcomer
from lamapost_service.leagues import members
from lamapost_service.leagues import storage as leagues
from lamapost_service.leagues import views as league_views
from lamapost_service.lobby import seating
from lamapost_service.site import Site
from lamapost_service.store import invitations, people
from lamapost_service.store.invitations import Invitation
from lamapost_service.store.models import MemberRow, PlayerRow


class Target(ABC):
    # That of its link's mail token, which is also the first part of the link's path.
    purpose: str
    inviter_id: str | None = None
    title = ""
    status: GameStatus = "waiting"
    # Both are None for a reader who has no place here.
    state: MemberState | None = None
    invitation: Invitation | None = None

    def __init__(self, site: Site, mail_token: MailToken) -> None:
        self.site, self.address = site, mail_token.address or ""
        self.player_id = mail_token.player_id or addresses.owner(site, self.address)

    @property
    def is_open(self) -> bool:
        """Whether anyone can still join."""
        return self.status == "waiting"

    @property
    def can_join(self) -> bool:
        return self.is_open and self.state in ("invited", "declined", "left")

    @cached_property
    def claimed_by(self) -> list[str]:
        """The accounts that have given the invited address, while none has confirmed it."""
        return [] if self.player_id else addresses.claimants(self.site, self.address)

    @cached_property
    def inviter(self) -> PlayerRow | None:
        return people.get(self.site.db, self.inviter_id) if self.inviter_id else None

    @cached_property
    def reader(self) -> Newcomer:
        """As their account says or, failing that, their invitation or the inviter's account."""
        own = people.get(self.site.db, self.player_id) if self.player_id else self.invitation
        host = self.inviter or Newcomer("", "en", timezone="UTC")
        if own is None:
            return Newcomer(self.address, host.locale, None, host.timezone)
        locale, zone = own.locale or host.locale, own.timezone or host.timezone
        return Newcomer(self.address, locale, own.name, zone)

    @abstractmethod
    def has_joined(self, player_id: str) -> bool: ...

    @abstractmethod
    def require_place(self) -> None:
        """Refuse a reader who has no place here, or who comes too late for it."""

    @abstractmethod
    def join(self, player_id: str, now: float, entropy: str | None) -> None:
        """Give the reader's place to this player."""

    @abstractmethod
    def decline(self, now: float) -> None: ...


class SeatTarget(Target):
    purpose = "invitation"

    def __init__(self, site: Site, mail_token: MailToken, lock: bool = False) -> None:
        super().__init__(site, mail_token)
        table = (storage.load_locked if lock else storage.load)(site, str(mail_token.game_id))
        if table is None:
            raise tables.no_such_game()
        self.table, self.inviter_id = table, table.organiser_id
        self.title, self.status = table.name, table.status
        own = table.seat_of(self.player_id) if self.player_id else None
        self.seat = own or next((s for s in table.seats if s.address == self.address.lower()), None)
        if self.seat and self.seat.state != "open":
            self.state, self.invitation = self.seat.state, self.seat.invitation

    @cached_property
    def view(self) -> View:
        """A spectator's, since the mail may have been forwarded."""
        return views.render(self.table.first, None)

    def has_joined(self, player_id: str) -> bool:
        return any(seat.player_id == player_id for seat in self.table.people)

    def require_place(self) -> None:
        if self.seat is None:
            raise ServiceError("no_free_seat", N_("This invitation no longer holds a seat."))
        if self.state == "invited":
            tables.require_status(self.table, "waiting")

    def join(self, player_id: str, now: float, entropy: str | None) -> None:
        assert self.seat is not None
        if self.table.seat_of(player_id) is None:
            with tables.change(self.site, self.table.id, now) as table:
                if (seat := table.seats[self.seat.seat]).player_id:
                    table.unseated.append(seat.player_id)
                seats.assign(self.site, seat, player_id)
        seating.join(self.site, player_id, self.table.id, now, entropy=entropy)

    def decline(self, now: float) -> None:
        assert self.seat is not None
        with tables.change(self.site, self.table.id, now) as table:
            seating.give_up(table, table.seats[self.seat.seat], now)


class LeagueTarget(Target):
    purpose = "league-invitation"

    def __init__(self, site: Site, mail_token: MailToken, lock: bool = False) -> None:
        super().__init__(site, mail_token)
        self.row = league = leagues.load(site, str(mail_token.league_id), lock)
        self.inviter_id, self.title, self.status = league.organiser_id, league.name, league.status
        own = leagues.is_own(self.player_id or "") | leagues.is_invited_at(self.address)
        query = sa.select(MemberRow).filter_by(league_id=league.id).where(own)
        first = site.db.first(query.order_by(MemberRow.player_id.is_(None), MemberRow.position))
        self.member = first if first and first.state != "removed" else None
        if self.member:
            self.state, self.invitation = (
                self.member.state,
                invitations.get(site.db, self.member.id),
            )

    @property
    def is_open(self) -> bool:
        return self.status in ("waiting", "active")

    @cached_property
    def league(self) -> league_views.Summary:
        return league_views.summary(self.site, self.row)

    def has_joined(self, player_id: str) -> bool:
        own = leagues.own_members(self.site, self.row.id, player_id)
        return any(each.state == "joined" for each in own)

    def require_place(self) -> None:
        if self.member is None:
            raise members.not_invited()
        if self.state != "joined":
            leagues.require_status(self.row, "waiting", "active")

    def join(self, player_id: str, now: float, entropy: str | None) -> None:
        assert self.member is not None
        if self.member.removed_as and self.member.player_id != player_id:
            raise members.not_invited()
        members.admit(self.site, self.row, player_id, self.member)

    def decline(self, now: float) -> None:
        assert self.member is not None
        members.withdraw(self.site, self.row, self.member, now)


class SiteTarget(Target):
    purpose = "welcome"

    def __init__(self, site: Site, mail_token: MailToken, lock: bool = False) -> None:
        super().__init__(site, mail_token)
        self.invitation = invitations.get(site.db, invitations.site_id(self.address))
        self.state = "joined" if self.player_id else "invited"

    def has_joined(self, player_id: str) -> bool:
        return True

    def require_place(self) -> None:
        """The mail token is all that it takes."""

    def join(self, player_id: str, now: float, entropy: str | None) -> None:
        """Having an account is all there is to it."""

    def decline(self, now: float) -> None:
        invitations.update(self.site.db, invitations.site_id(self.address), state="declined")


def of(site: Site, mail_token: MailToken, lock: bool = False) -> Target:
    """With `lock`, call this in a transaction."""
    kind = (
        LeagueTarget if mail_token.league_id else SeatTarget if mail_token.game_id else SiteTarget
    )
    return kind(site, mail_token, lock)

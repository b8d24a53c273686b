"""Inviting people to a league, and correcting an invitation."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

import sqlalchemy as sa

from lamapost_service.errors import InvalidField
from lamapost_service.i18n.languages import N_
from lamapost_service.leagues import members, notices, storage, views
from lamapost_service.lobby.invitations import corrected, new
from lamapost_service.lobby.plans import Opponent
from lamapost_service.site import Site
from lamapost_service.store import invitations, people
from lamapost_service.store.invitations import Invitation
from lamapost_service.store.models import InvitationRow, LeagueRow, MemberRow

Fate: TypeAlias = Literal["new", "asked", "removed", "unknown"]


def add(
    site: Site, player_id: str, league_id: str, wanted: Sequence[Opponent], now: float
) -> views.League:
    with storage.locked(site, league_id) as league:
        storage.require_running_for_organiser(site, league, player_id)
        invite(site, league, wanted, now)
    return views.render(site, league, player_id)


def invite(site: Site, league: LeagueRow, wanted: Sequence[Opponent], now: float) -> None:
    """Call this with the league locked. Someone who has been asked already is passed over."""
    roster = _Roster(site, league)
    added = [roster.add(roster.invitation_for(person)) for person in wanted]
    roster.save()
    _send(site, league, [each for each in added if each], now)


def foresee(site: Site, player_id: str, league_id: str, wanted: Sequence[Opponent]) -> list[Fate]:
    """Whom `add` would invite, anew or after a removal, pass over, or not find."""
    league = storage.load(site, league_id)
    storage.require_running_for_organiser(site, league, player_id)
    return list(map(_Roster(site, league).fate, wanted))


def correct(
    site: Site, player_id: str, league_id: str, member_id: str, person: Opponent, now: float
) -> views.League:
    """Change the details of someone who has not joined, or invite another in their place."""
    with storage.locked(site, league_id) as league:
        old, roster = members.unanswered(site, league, player_id, member_id), _Roster(site, league)
        wanted = roster.invitation_for(person)
        if same := corrected(old, person, wanted):
            invitations.save(site.db, [old], [same])
        elif added := roster.add(wanted, roster.members[old.key or old.player_id].position):
            roster.save()
            members.remove(site, player_id, league_id, member_id, now)
            _send(site, league, [added], now)
        else:
            raise InvalidField("members", N_("That person is on the list already."))
    return views.render(site, league, player_id)


def _send(site: Site, league: LeagueRow, added: list[Invitation], now: float) -> None:
    # Asked once the members are written: a deletion that is not seen by then will see them.
    if people.any_deleted(site.db, [each.player_id for each in added]):
        raise InvalidField("members", N_("There is no such player."))
    members.require_room(site, league)
    invited = [each for each in added if each.is_open]
    site.limits.spend("league_invitations", league.organiser_id, len(invited))
    notices.invited(site, invited, now)


class _Roster:
    """Whom a league has asked, by account or by the address that the organiser gave."""

    def __init__(self, site: Site, league: LeagueRow) -> None:
        self._site, self._league = site, league
        self._organiser = people.get(site.db, league.organiser_id)
        asked, rows = invitations.of_league(site.db, league.id), storage.members(site, league.id)
        self._position = max((each.position for each in rows), default=0)
        self.members = {each.player_id or asked[each.id].key: each for each in rows}
        self._removed: set[str | None] = set()
        self._new_members: list[dict[str, object]] = []
        self._new_invitations: list[Invitation] = []
        self._have_joined = {m.player_id for m in rows if m.state not in ("invited", "declined")}
        for each in asked.values():
            if each.state in ("accepted", "removed"):
                self._have_joined.add(each.player_id)
            if each.state in ("withdrawn", "removed"):
                self._removed |= {each.key, each.player_id}
            elif each.key and each.player_id in self.members:
                self.members.setdefault(each.key, self.members[each.player_id])

    def invitation_for(self, person: Opponent) -> Invitation:
        wanted = new(self._site, self._organiser, person, "members")
        owner = wanted.key and people.owner_of(self._site.db, wanted.key)
        # Until its owner has joined, nothing tells the organiser whose an address is.
        if owner and (owner == self._organiser.id or owner in self._have_joined):
            wanted = Invitation(wanted.id, wanted.inviter_id, player_id=owner)
        return wanted._replace(league_id=self._league.id)

    def fate(self, person: Opponent) -> Fate:
        try:
            wanted = self.invitation_for(person)
        except InvalidField:
            return "unknown"
        if member := self.members.get(whom := wanted.key or wanted.player_id):
            return "removed" if member.state == "removed" else "asked"
        return "removed" if whom in self._removed else "new"

    def add(self, wanted: Invitation, position: int | None = None) -> Invitation | None:
        """Gives the invitation as `save` will store it, or None for someone who has been asked."""
        db, whom = self._site.db, wanted.key or wanted.player_id
        state = "joined" if wanted.player_id == self._organiser.id else "invited"
        if (member := self.members.get(whom)) is None:
            self._position += 1
            place = {"id": wanted.id, "position": position or self._position, "state": state}
            whose = {"league_id": self._league.id, "player_id": wanted.player_id}
            self._new_members.append(whose | place)
        elif member.state == "removed":
            wanted = wanted._replace(id=member.id)
            db.execute(sa.update(MemberRow).filter_by(id=member.id).values(state=state))
            invitations.delete(db, InvitationRow.id == member.id)
        else:
            return None
        self.members[whom] = MemberRow(id=wanted.id, state=state)
        if state == "joined":
            wanted = wanted._replace(state="accepted")
        self._new_invitations.append(wanted)
        return wanted

    def save(self) -> None:
        """All at once, to keep the lock short."""
        with self._site.db.write() as connection:
            if self._new_members:
                connection.execute(sa.insert(MemberRow), self._new_members)
            invitations.add_all(self._site.db, self._new_invitations)

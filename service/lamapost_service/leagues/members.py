"""Inviting people to a league, and their joining and leaving."""

from collections.abc import Mapping, Sequence
from typing import Literal

import sqlalchemy as sa

from lamapost_service.games import absence, tables
from lamapost_service.languages import N_
from lamapost_service.leagues import notices, removal, storage, views
from lamapost_service.lobby import invitations
from lamapost_service.lobby.invitations import Arrival
from lamapost_service.lobby.plans import Opponent
from lamapost_service.refusals import Invalid, Refusal
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.columns import MemberState
from lamapost_service.store.database import new_id
from lamapost_service.store.models import LeagueRow, MemberRow

MOST = 500


def add(
    site: Site, player_id: str, league_id: str, wanted: Sequence[Opponent], now: float
) -> views.League:
    with storage.locked(site, league_id) as league:
        storage.require_organiser(site, league, player_id)
        storage.require_status(league, "waiting", "active")
        invite(site, league, wanted, now)
    return views.render(site, league, player_id)


def invite(site: Site, league: LeagueRow, wanted: Sequence[Opponent], now: float) -> None:
    """Call this with the league locked. Someone who has been asked already is passed over."""
    members, organiser = storage.members(site, league.id), people.get(site.db, league.organiser_id)
    known = {each.player_id or each.address: each for each in members}
    position, invited = max((each.position for each in members), default=0), []
    for person in wanted:
        address, owner = _identify(site, league, known, person)
        key, state = address or owner, _first_state(site, league, None if address else owner)
        if (member := known.get(key)) is None:
            position += 1
            member = known[key] = MemberRow(
                id=new_id(),
                league_id=league.id,
                position=position,
                state=state,
                player_id=None if address else owner,
                address=address,
                guest=invitations.guest_of(organiser, person) if address else None,
            )
            values = {name: getattr(member, name) for name in MemberRow.__table__.c.keys()}  # noqa: SIM118
            site.db.execute(sa.insert(MemberRow).values(values))
        elif member.state == "removed":
            member.state = state
            _update(site, member, state=state)
        else:
            continue
        if state == "invited":
            invited.append((member, owner))
    # Asked once the members are written: a deletion that is not seen by then will see them.
    if people.any_deleted(site.db, [member.player_id for member, _ in invited]):
        raise Invalid("members", N_("There is no such player."))
    _require_room(sum(each.state in ("invited", "joined") for each in known.values()))
    site.limits.spend("league_invitations", organiser.id, len(invited))
    for member, owner in invited:
        notices.invited(site, member, owner, now)


def foresee(
    site: Site, player_id: str, league_id: str, wanted: Sequence[Opponent]
) -> list[Literal["new", "asked", "unknown"]]:
    """Whom `add` would invite, whom it would pass over, and which names it would not find."""
    league = storage.load(site, league_id)
    storage.require_organiser(site, league, player_id)
    storage.require_status(league, "waiting", "active")
    known = {each.player_id or each.address: each for each in storage.members(site, league.id)}

    def fate(person: Opponent) -> Literal["new", "asked", "unknown"]:
        try:
            address, owner = _identify(site, league, known, person)
        except Invalid:
            return "unknown"
        member = known.get(address or owner)
        return "asked" if member and member.state != "removed" else "new"

    return list(map(fate, wanted))


def join(site: Site, player_id: str, league_id: str, now: float) -> views.League:
    """Joining twice changes nothing. Whoever joins late plays from the next stage."""
    with storage.locked(site, league_id) as league:
        storage.require_reader(site, league, player_id)
        if player_id == league.organiser_id:
            storage.require_status(league, "waiting", "active")
            invite(site, league, [{"player_id": player_id}], now)
        _seat_member(site, league, _own(site, league, player_id), player_id)
    return views.render(site, league, player_id)


def decline(site: Site, player_id: str, league_id: str, now: float) -> views.League:
    """Turn the invitation down or, having joined, leave."""
    with storage.locked(site, league_id) as league:
        storage.require_reader(site, league, player_id)
        for member in _own(site, league, player_id):
            _withdraw(site, league, member, now)
    return views.render(site, league, player_id)


def join_by_invitation(
    site: Site,
    member_id: str,
    now: float,
    arrival: Arrival,
    player_id: str | None = None,
) -> str:
    """For whoever shows the invitation's token. Gives their id, making an account if need be.

    With `player_id`, an invitation by address goes to an account that lacks the address.
    """
    with storage.locked(site, get(site, member_id).league_id) as league:
        member = get(site, member_id)
        storage.require_status(league, "waiting", "active")
        player_id = member.player_id or player_id or people.owner_of(site.db, member.address or "")
        if player_id is None:
            assert member.guest is not None
            player_id = invitations.make_account(
                site, league.organiser_id, member.guest, arrival, now
            )
        own = storage.own_members(site, league.id, player_id)
        own += [member] if member.id not in [each.id for each in own] else []
        _seat_member(site, league, _still_invited(own), player_id)
    return player_id


def decline_by_invitation(site: Site, member_id: str, now: float) -> None:
    with storage.locked(site, get(site, member_id).league_id) as league:
        _withdraw(site, league, get(site, member_id), now)


def get(site: Site, member_id: str) -> MemberRow:
    if member := storage.member(site, member_id):
        return member
    raise _no_such_member()


def remove(site: Site, player_id: str, league_id: str, member_id: str, now: float) -> None:
    """By the organiser or that member. Whoever has had a table keeps their row in the standings."""
    with storage.locked(site, league_id) as league:
        storage.require_reader(site, league, player_id)
        if (member := get(site, member_id)).league_id != league_id:
            raise _no_such_member()
        if member_id in [each.id for each in storage.own_members(site, league_id, player_id)]:
            _withdraw(site, league, member, now)
            return
        storage.require_organiser(site, league, player_id)
        storage.require_status(league, "waiting", "active")
        if member.player_id and member.state != "invited":
            # An address that they have confirmed since they joined would be a way back in.
            for double in storage.own_members(site, league_id, member.player_id)[1:]:
                site.db.execute(sa.delete(MemberRow).filter_by(id=double.id))
        _drop(site, league, member, "removed", now)
        if member.player_id and not member.removed_as:
            removal.mark(site, league_id, member.player_id)


def forget(site: Site, player_id: str, now: float) -> None:
    """Call this as an account is deleted, while it still has its addresses."""
    query = sa.select(MemberRow).where(storage.is_own(player_id)).order_by(MemberRow.league_id)
    for member in site.db.all(query):
        with storage.locked(site, member.league_id) as league:
            _drop(site, league, member, "left", now)
            if member.removed_as:
                removal.lift(site, league.id, player_id)


def forget_late_invitations(site: Site, player_id: str) -> None:
    """Call this once the account is marked as deleted, for those that came after `forget`."""
    late = MemberRow.player_id == player_id, MemberRow.state != "left"
    site.db.execute(sa.delete(MemberRow).where(*late))


def forget_address(site: Site, address: str) -> None:
    """For an address that nobody has confirmed. Invitations that are still open stay."""
    over = sa.select(LeagueRow.id).where(LeagueRow.status.in_(["finished", "cancelled"]))
    unused = MemberRow.address == address, MemberRow.league_id.in_(over)
    site.db.execute(sa.delete(MemberRow).where(*unused))


def decline_all_from(site: Site, player_id: str, organiser_id: str) -> None:
    """Those by name. One by address is only hidden, or its change would tell whose it is."""
    theirs = MemberRow.league_id.in_(sa.select(LeagueRow.id).filter_by(organiser_id=organiser_id))
    invited = sa.update(MemberRow).filter_by(state="invited")
    site.db.execute(
        invited.where(theirs, MemberRow.player_id == player_id).values(state="declined")
    )


def not_invited() -> Refusal:
    return Refusal("forbidden", N_("You are not invited to this league. Ask its organiser."))


def _identify(
    site: Site, league: LeagueRow, known: Mapping[str | None, MemberRow], person: Opponent
) -> tuple[str | None, str | None]:
    """The address that a member is to be listed under, if any, and their account, if any."""
    if "email" not in person:
        return None, invitations.find_player(site, person, "members").id
    address = person["email"].lower()
    owner = people.owner_of(site.db, address)
    # Until its owner has answered, nothing tells the organiser whose an address is.
    if owner == league.organiser_id or (owner in known and known[owner].state != "invited"):
        return None, owner
    return address, owner


def _first_state(site: Site, league: LeagueRow, player_id: str | None) -> MemberState:
    if player_id == league.organiser_id:
        return "joined"
    has_blocked = player_id and people.is_blocked(site.db, league.organiser_id, by=[player_id])
    return "declined" if has_blocked else "invited"


def _require_room(members: int) -> None:
    if members > MOST:
        raise Invalid("members", N_("A league has at most %(most)d members."), most=MOST)


def _own(site: Site, league: LeagueRow, player_id: str) -> list[MemberRow]:
    return _still_invited(storage.own_members(site, league.id, player_id))


def _still_invited(own: list[MemberRow]) -> list[MemberRow]:
    if not own or own[0].state == "removed":
        raise not_invited()
    return own


def _seat_member(site: Site, league: LeagueRow, own: list[MemberRow], player_id: str) -> None:
    member, *doubles = own
    if member.state != "joined":
        storage.require_status(league, "waiting", "active")
    site.db.execute(sa.delete(MemberRow).where(MemberRow.id.in_([each.id for each in doubles])))
    _update(site, member, state="joined", player_id=player_id, address=None, guest=None)
    if member.removed_as:
        removal.lift(site, league.id, player_id)
    _require_room(sum(m.state in ("invited", "joined") for m in storage.members(site, league.id)))


def _withdraw(site: Site, league: LeagueRow, member: MemberRow, now: float) -> None:
    """Someone who says no stays on the list, so that the same sheet does not invite them again."""
    storage.require_status(league, "waiting", "active")
    if member.state in ("invited", "joined"):
        has_played = _leave_tables(site, league, member, now)
        _update(site, member, state="left" if has_played else "declined")


def _drop(site: Site, league: LeagueRow, member: MemberRow, state: MemberState, now: float) -> None:
    if _leave_tables(site, league, member, now):
        _update(site, member, state=state)
    else:
        site.db.execute(sa.delete(MemberRow).filter_by(id=member.id))


def _leave_tables(site: Site, league: LeagueRow, member: MemberRow, now: float) -> bool:
    """The stand-in finishes the member's table. Says whether they have ever had one."""
    own = [each for each in storage.tables(site, league.id) if member.player_id in each.players]
    for each in own:
        if each.status == "active":
            with tables.change(site, each.game_id, now) as table:
                seat = table.seat_of(str(member.player_id))
                if table.running and seat and seat.state == "joined":
                    absence.leave_seat(table, seat, now)
    return bool(own)


def _update(site: Site, member: MemberRow, **values: object) -> None:
    site.db.execute(sa.update(MemberRow).filter_by(id=member.id).values(values))


def _no_such_member() -> Refusal:
    return Refusal("not_found", N_("This league has no such member."))

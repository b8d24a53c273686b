"""Joining a league, leaving it, and being removed from it."""

from collections.abc import Collection

import sqlalchemy as sa

from lamapost_service.common.values import MemberState
from lamapost_service.errors import InvalidField, ServiceError
from lamapost_service.games import absence, tables
from lamapost_service.i18n.languages import N_
from lamapost_service.leagues import notices, shown_names, storage, views
from lamapost_service.lobby.invitations import tell_of_end
from lamapost_service.site import Site
from lamapost_service.store import invitations, people
from lamapost_service.store.database import new_id
from lamapost_service.store.invitations import Invitation
from lamapost_service.store.models import InvitationRow, LeagueRow, MemberRow

MOST = 500


def join(site: Site, player_id: str, league_id: str, now: float) -> views.League:
    """Joining twice changes nothing. Whoever joins late plays from the next stage."""
    with storage.locked(site, league_id) as league:
        storage.require_reader(site, league, player_id)
        if player_id == league.organiser_id and not storage.own_members(site, league_id, player_id):
            last = max((each.position for each in storage.members(site, league_id)), default=0)
            place = {"league_id": league_id, "position": last + 1, "state": "invited"}
            site.db.execute(sa.insert(MemberRow).values(id=new_id(), player_id=player_id, **place))
        admit(site, league, player_id)
    return views.render(site, league, player_id)


def admit(site: Site, league: LeagueRow, player_id: str, offered: MemberRow | None = None) -> None:
    """The player's entries become one, together with the one whose link they hold."""
    own = storage.own_members(site, league.id, player_id)
    if offered and offered.id not in [each.id for each in own]:
        own.append(offered)
    if (member := _first(own)).state != "joined":
        storage.require_status(league, "waiting", "active")
    site.db.execute(sa.delete(MemberRow).where(MemberRow.id.in_([each.id for each in own[1:]])))
    hidden_as = next((each.hidden_as for each in own if each.hidden_as), None)
    _update(site, member, state="joined", player_id=player_id, hidden_as=hidden_as)
    for each in own:
        invitations.update(site.db, each.id, state="accepted", player_id=player_id)
    if member.removed_as:
        shown_names.lift_removed(site, league.id, player_id)
    require_room(site, league)


def decline(site: Site, player_id: str, league_id: str, now: float) -> views.League:
    """Turn the invitation down or, having joined, leave.

    Only the first of the player's entries changes, or the organiser would see that they are one.
    """
    with storage.locked(site, league_id) as league:
        storage.require_reader(site, league, player_id)
        withdraw(site, league, _first(storage.own_members(site, league_id, player_id)), now)
    return views.render(site, league, player_id)


def withdraw(site: Site, league: LeagueRow, member: MemberRow, now: float) -> None:
    """Someone who says no stays on the list, so that the same sheet does not invite them again."""
    storage.require_status(league, "waiting", "active")
    if member.state in ("invited", "joined"):
        notices.dropped_out(site, league, member, now)
        _leave(site, league, member, now)


def keep_withdrawn(site: Site, member: MemberRow, now: float) -> None:
    """For a restore, which repeats what the organiser has been told already."""
    with storage.locked(site, member.league_id) as league:
        _leave(site, league, member, now)


def unanswered(site: Site, league: LeagueRow, organiser_id: str, member_id: str) -> Invitation:
    """For the organiser: the invitation of a member who has not joined, and may have declined."""
    storage.require_running_for_organiser(site, league, organiser_id)
    invitation = invitations.get(site.db, _get(site, league, member_id).id)
    if not (invitation and invitation.state in ("sent", "declined")):
        raise has_answered()
    return invitation


def remove(site: Site, player_id: str, league_id: str, member_id: str, now: float) -> None:
    """By the organiser or that member. Whoever has had a table keeps their row in the standings."""
    with storage.locked(site, league_id) as league:
        storage.require_reader(site, league, player_id)
        member = _get(site, league, member_id)
        if member_id in [each.id for each in storage.own_members(site, league_id, player_id)]:
            withdraw(site, league, member, now)
            return
        storage.require_running_for_organiser(site, league, player_id)
        old = invitations.get(site.db, member_id)
        if old and member.state in ("invited", "joined"):
            tell_of_end(site, old, "withdrawn", now)
        _remove(site, league, member, now)


def keep_removed(site: Site, member: MemberRow, now: float) -> None:
    """For a restore, which repeats what the member has been told already."""
    with storage.locked(site, member.league_id) as league:
        _remove(site, league, member, now)


def forget(site: Site, player_id: str, now: float) -> None:
    """Call this as an account is deleted, while it still has its addresses."""
    query = sa.select(MemberRow).where(storage.is_own(player_id)).order_by(MemberRow.league_id)
    for member in site.db.all(query):
        with storage.locked(site, member.league_id) as league:
            notices.dropped_out(site, league, member, now)
            _drop(site, league, member, "left", now)
    shown_names.forget(site, player_id)


def tell_of_disabling(site: Site, player_id: str, now: float) -> None:
    for member in site.db.all(sa.select(MemberRow).filter_by(player_id=player_id)):
        notices.dropped_out(site, storage.load(site, member.league_id), member, now)


def hide_name(site: Site, player_id: str, league_id: str, member_id: str, hidden: bool) -> None:
    with storage.locked(site, league_id) as league:
        storage.require_organiser(site, league, player_id)
        shown_names.hide(site, _get(site, league, member_id), hidden)


def forget_late_invitations(site: Site, player_id: str) -> None:
    """Call this once the account is marked as deleted, for those that came after `forget`."""
    late = MemberRow.player_id == player_id, MemberRow.state != "left"
    site.db.execute(sa.delete(MemberRow).where(*late))
    invitations.delete(
        site.db, InvitationRow.player_id == player_id, InvitationRow.game_id.is_(None)
    )


def forget_addresses(site: Site, keys: Collection[str]) -> None:
    """For addresses that nobody has confirmed. Invitations to leagues that still run stay."""
    over = sa.select(LeagueRow.id).where(LeagueRow.status.in_(["finished", "cancelled"]))
    unused = InvitationRow.key.in_(keys), InvitationRow.league_id.in_(over)
    listed = MemberRow.id.in_(sa.select(InvitationRow.id).where(*unused))
    site.db.execute(sa.delete(MemberRow).where(listed, MemberRow.player_id.is_(None)))
    invitations.delete(site.db, *unused)


def not_invited() -> ServiceError:
    return ServiceError("forbidden", N_("You are not invited to this league. Ask its organiser."))


def has_answered() -> ServiceError:
    return ServiceError(
        "no_free_seat", N_("This member has answered the invitation in the meantime.")
    )


def require_room(site: Site, league: LeagueRow) -> None:
    if sum(m.state in ("invited", "joined") for m in storage.members(site, league.id)) > MOST:
        raise InvalidField("members", N_("A league has at most %(most)d members."), most=MOST)


def _first(own: list[MemberRow]) -> MemberRow:
    if not own or own[0].state == "removed":
        raise not_invited()
    return own[0]


def _leave(site: Site, league: LeagueRow, member: MemberRow, now: float) -> None:
    if member.state == "invited":
        invitations.update(site.db, member.id, state="declined")
    has_played = _leave_tables(site, league, member, now)
    _update(site, member, state="left" if has_played else "declined")


def _remove(site: Site, league: LeagueRow, member: MemberRow, now: float) -> None:
    if member.player_id and member.state in ("joined", "left"):
        # An address that they have confirmed since they joined would be a way back in.
        for double in storage.own_members(site, league.id, member.player_id)[1:]:
            site.db.execute(sa.delete(MemberRow).filter_by(id=double.id))
            invitations.update(site.db, double.id, state="withdrawn")
    if (old := invitations.get(site.db, member.id)) and member.state != "removed":
        state = "removed" if old.state == "accepted" else "withdrawn"
        invitations.update(site.db, member.id, state=state)
    _drop(site, league, member, "removed", now)
    if member.player_id and not member.removed_as:
        name = people.get(site.db, member.player_id).name
        shown_names.mark_removed(site, league.id, member.player_id, name)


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


def _get(site: Site, league: LeagueRow, member_id: str) -> MemberRow:
    if member := site.db.first(sa.select(MemberRow).filter_by(id=member_id, league_id=league.id)):
        return member
    raise ServiceError("not_found", N_("This league has no such member."))

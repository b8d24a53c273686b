"""Reading and locking a league's rows."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from lamapost_service.common.values import GameStatus
from lamapost_service.errors import ServiceError
from lamapost_service.i18n.languages import N_
from lamapost_service.site import Site
from lamapost_service.store import invitations
from lamapost_service.store.models import (
    InvitationRow,
    LeagueRow,
    LeagueTableRow,
    MemberRow,
    PlayerRow,
    SeatRow,
)

_STATUS_WORDS = {
    "waiting": N_("The league has not started yet."),
    "active": N_("The league has already started."),
    "finished": N_("The league is over."),
    "cancelled": N_("The league was cancelled."),
}


def no_such_league() -> ServiceError:
    return ServiceError("not_found", N_("There is no such league, or it is private."))


def find(site: Site, league_id: str, lock: bool = False) -> LeagueRow | None:
    query = sa.select(LeagueRow).filter_by(id=league_id)
    return site.db.first(query.with_for_update() if lock else query)


def load(site: Site, league_id: str, lock: bool = False) -> LeagueRow:
    if (league := find(site, league_id, lock)) is None:
        raise no_such_league()
    return league


@contextmanager
def locked(site: Site, league_id: str) -> Iterator[LeagueRow]:
    with site.db.write():
        yield load(site, league_id, lock=True)


def lock_all_of(site: Site, player_id: str) -> list[str]:
    """Lock the leagues that a player is in or organises. Gives the games that they play there."""
    joined = LeagueRow.id.in_(sa.select(MemberRow.league_id).where(is_own(player_id)))
    query = sa.select(LeagueRow.id).where(joined | (LeagueRow.organiser_id == player_id))
    ids = [each for each in sorted(site.db.all(query)) if find(site, each, lock=True)]
    running = sa.select(LeagueTableRow).filter_by(status="active")
    rows = site.db.all(running.where(LeagueTableRow.league_id.in_(ids)))
    return [row.game_id for row in rows if player_id in row.players]


def update(site: Site, league: LeagueRow, **values: object) -> None:
    site.db.execute(sa.update(LeagueRow).filter_by(id=league.id).values(values))


def members(site: Site, *league_ids: str) -> list[MemberRow]:
    query = sa.select(MemberRow).where(MemberRow.league_id.in_(league_ids))
    return site.db.all(query.order_by(MemberRow.position))


def tables(site: Site, *league_ids: str) -> list[LeagueTableRow]:
    query = sa.select(LeagueTableRow).where(LeagueTableRow.league_id.in_(league_ids))
    return site.db.all(query.order_by(LeagueTableRow.stage, LeagueTableRow.number))


def tables_of(site: Site, league_id: str, player_id: str) -> list[LeagueTableRow]:
    query = sa.select(LeagueTableRow).filter_by(league_id=league_id)
    seated = sa.select(SeatRow.game_id).filter_by(player_id=player_id)
    return site.db.all(query.where(LeagueTableRow.game_id.in_(seated)))


def disabled(site: Site, league_ids: Collection[str]) -> set[str]:
    query = sa.select(PlayerRow.id).join(MemberRow).where(MemberRow.league_id.in_(league_ids))
    return set(site.db.all(query.where(PlayerRow.disabled_at.is_not(None))))


def is_own(player_id: str | sa.BindParameter[str]) -> sa.ColumnElement[bool]:
    """Picks the members that are this player, by account or by an address that they confirmed."""
    by_address = sa.select(InvitationRow.id).where(invitations.to_address_of(player_id))
    return (MemberRow.player_id == player_id) | MemberRow.id.in_(by_address)


def is_invited_at(address: str) -> sa.ColumnElement[bool]:
    by_address = sa.select(InvitationRow.id).filter_by(key=address.lower(), player_id=None)
    return MemberRow.id.in_(by_address)


def own_members(site: Site, league_id: str, player_id: str) -> list[MemberRow]:
    """Several if the player was invited in several ways. The one with their account is first."""
    query = sa.select(MemberRow).filter_by(league_id=league_id).where(is_own(player_id))
    return site.db.all(query.order_by(MemberRow.player_id.is_(None), MemberRow.position))


def is_reader(site: Site, league: LeagueRow, player_id: str) -> bool:
    is_open = league.visibility == "public" or player_id == league.organiser_id
    return is_open or bool(own_members(site, league.id, player_id))


def require_reader(site: Site, league: LeagueRow, player_id: str) -> None:
    if not is_reader(site, league, player_id):
        raise no_such_league()


def require_organiser(site: Site, league: LeagueRow, player_id: str) -> None:
    require_reader(site, league, player_id)
    if player_id != league.organiser_id:
        raise ServiceError("forbidden", N_("Only the league's organiser can do that."))


def require_running_for_organiser(site: Site, league: LeagueRow, player_id: str) -> None:
    require_organiser(site, league, player_id)
    require_status(league, "waiting", "active")


def require_status(league: LeagueRow, *allowed: GameStatus) -> None:
    if league.status not in allowed:
        raise ServiceError("game_not_active", _STATUS_WORDS[league.status])

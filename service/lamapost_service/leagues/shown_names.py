"""Names that a league and its tables show in place of a player's own.

A removed member keeps the name that they had, and such a seat can no longer talk or ask for a
rematch. A member whose name the organiser hides goes by a number.
"""

from collections.abc import Collection

import sqlalchemy as sa

from lamapost_service.i18n.languages import N_
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.models import GameRow, MemberRow, SeatRow

HIDDEN = N_("Hidden name")


def mark_removed(site: Site, league_id: str, player_id: str, name: str) -> None:
    _set(site, league_id, player_id, removed_as=name)


def lift_removed(site: Site, league_id: str, player_id: str) -> None:
    _set(site, league_id, player_id, removed_as=None)


def hide(site: Site, member: MemberRow, hidden: bool) -> None:
    hidden_as = f"{HIDDEN} {member.position}" if hidden else None
    site.db.execute(sa.update(MemberRow).filter_by(id=member.id).values(hidden_as=hidden_as))
    if member.player_id:
        _set(site, member.league_id, member.player_id, hidden_as=hidden_as)


def hide_at_new_tables(site: Site, league_id: str, players: Collection[str]) -> None:
    hidden = (
        sa.select(MemberRow).filter_by(league_id=league_id).where(MemberRow.hidden_as.is_not(None))
    )
    for each in site.db.all(hidden.where(MemberRow.player_id.in_(players))):
        _set(site, league_id, str(each.player_id), hidden_as=each.hidden_as)


def follow_rename(site: Site, player_id: str) -> None:
    """For the operator's rename, which reaches the names that were kept too."""
    _replace_kept(site, player_id, people.get(site.db, player_id).name)


def forget(site: Site, player_id: str) -> None:
    _replace_kept(site, player_id, None)


def _replace_kept(site: Site, player_id: str, name: str | None) -> None:
    """Seats are not found by way of their league, since they outlast one that is deleted."""
    for model in (MemberRow, SeatRow):
        kept = sa.update(model).where(model.player_id == player_id, model.removed_as.is_not(None))
        site.db.execute(kept.values(removed_as=name))


def _set(site: Site, league_id: str, player_id: str, **names: str | None) -> None:
    member = sa.update(MemberRow).filter_by(league_id=league_id, player_id=player_id)
    in_league = sa.exists().where(GameRow.id == SeatRow.game_id, GameRow.league_id == league_id)
    seats = sa.update(SeatRow).where(SeatRow.player_id == player_id, in_league)
    with site.db.write():
        site.db.execute(member.values(names))
        site.db.execute(seats.values(names))

"""What stays of a removed member: the name that they had, on the list and at their tables.

A seat with such a name can no longer talk or ask for a rematch.
"""

import sqlalchemy as sa

from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.models import GameRow, MemberRow, SeatRow


def mark(site: Site, league_id: str, player_id: str) -> None:
    _set_name(site, league_id, player_id, people.get(site.db, player_id).name)


def lift(site: Site, league_id: str, player_id: str) -> None:
    _set_name(site, league_id, player_id, None)


def follow_rename(site: Site, player_id: str) -> None:
    """For the operator's rename, which reaches the names that were kept too."""
    kept = MemberRow.player_id == player_id, MemberRow.removed_as.is_not(None)
    for league_id in site.db.all(sa.select(MemberRow.league_id).where(*kept)):
        mark(site, league_id, player_id)


def _set_name(site: Site, league_id: str, player_id: str, name: str | None) -> None:
    member = sa.update(MemberRow).filter_by(league_id=league_id, player_id=player_id)
    in_league = sa.exists().where(GameRow.id == SeatRow.game_id, GameRow.league_id == league_id)
    seats = sa.update(SeatRow).where(SeatRow.player_id == player_id, in_league)
    with site.db.write():
        site.db.execute(member.values(removed_as=name))
        site.db.execute(seats.values(removed_as=name))

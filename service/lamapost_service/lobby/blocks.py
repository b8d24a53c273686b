"""What a block does to the tables that wait. Talk is hidden where events are read."""

import sqlalchemy as sa

from lamapost_service.games import player_changes, seats, tables
from lamapost_service.lobby import seating
from lamapost_service.site import Site
from lamapost_service.store.models import GameRow


def separate(site: Site, player_id: str, blocked_id: str, now: float) -> None:
    """Hide the blocked player's invitations, and free their seats at the player's tables."""
    theirs = GameRow.organiser_id == blocked_id
    invited = theirs & GameRow.id.in_(player_changes.games_of(site, player_id, "waiting"))
    # All of the player's own, since a seat may be in the middle of being taken.
    query = sa.select(GameRow.id).where(invited | (GameRow.organiser_id == player_id))
    for game_id in site.db.all(query.where(GameRow.status == "waiting")):
        with tables.change(site, game_id, now) as table:
            if table.status != "waiting":
                continue
            seats.find_owners(site, table, now)
            if table.organiser_id == player_id and (seat := table.seat_naming(blocked_id)):
                seating.vacate(table, seat, now)
                # The organiser did this, and needs no mail that says someone declined.
                table.new_organiser_notices.clear()

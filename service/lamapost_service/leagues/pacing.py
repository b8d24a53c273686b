"""Holding a stage back, so that leagues which play themselves make no more games than people may.

It goes by the members and not by the league, so that more leagues give no more tables.
"""

from collections import defaultdict
from collections.abc import Sequence

import sqlalchemy as sa

from lamapost_service.common.times import HOUR
from lamapost_service.site import Site
from lamapost_service.store.models import GameRow, SeatRow

TABLES_AN_HOUR = 20


def earliest_start(site: Site, players: Sequence[str], now: float) -> float:
    """When half of these players will have had fewer than their hour's share of league tables.

    Half is enough to cover the stage's tables, and a few busy members then hold nobody up.
    """
    if not site.settings.rate_limits:
        return now
    query = (
        sa.select(SeatRow.player_id, GameRow.created_at)
        .join_from(SeatRow, GameRow)
        .where(SeatRow.player_id.in_(players), GameRow.league_id.is_not(None))
        .where(GameRow.created_at.between(now - HOUR, now + HOUR))
        .order_by(GameRow.created_at.desc())
    )
    seated_at = defaultdict(list)
    with site.db.read() as connection:
        for player_id, created_at in connection.execute(query):
            seated_at[player_id].append(created_at)
    free_at = sorted(
        times[TABLES_AN_HOUR - 1] + HOUR if len(times) >= TABLES_AN_HOUR else now
        for times in (seated_at[each] for each in players)
    )
    return free_at[(len(players) - 1) // 2]

"""How many rated games people have lately played against each other."""

from collections.abc import Collection

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from lamapost_service.store.database import Database
from lamapost_service.store.models import EventRow, GameRow, SeatRow


def most_shared(db: Database, player_ids: Collection[str], since: float) -> int:
    """The most that any two of them have started together."""
    one, other = aliased(SeatRow), aliased(SeatRow)
    start = sa.select(EventRow.at).where(
        EventRow.game_id == GameRow.id, EventRow.type == "game_started"
    )
    counts = (
        sa.select(sa.func.count())
        .select_from(one)
        .join(other, (other.game_id == one.game_id) & (other.player_id > one.player_id))
        .join(GameRow, GameRow.id == one.game_id)
        .where(one.player_id.in_(player_ids), other.player_id.in_(player_ids))
        .where(GameRow.rated, GameRow.status != "cancelled")
        .where((GameRow.status == "active") | (GameRow.finished_at > since))
        .where(start.limit(1).scalar_subquery() > since)
        .group_by(one.player_id, other.player_id)
    )
    return max(db.all(counts), default=0)

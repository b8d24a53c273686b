"""Carrying a change in a player's settings to their games, and to mail that is held."""

import sqlalchemy as sa

from lamapost_service.jobs import queue
from lamapost_service.jobs.job import Job
from lamapost_service.site import Site
from lamapost_service.store.columns import MAIL_JOBS, GameStatus
from lamapost_service.store.models import GameRow, JobRow, SeatRow


def games_of(site: Site, player_id: str, *statuses: GameStatus) -> list[str]:
    query = sa.select(GameRow.id).join(SeatRow).where(SeatRow.player_id == player_id)
    return site.db.all(query.where(GameRow.status.in_(statuses)))


def queue_ticks(site: Site, player_id: str, now: float, visible: bool = False) -> None:
    """`visible` says that the other players can see the change, so it needs an event."""
    with site.db.write():
        running = games_of(site, player_id, "waiting", "active")
        who = player_id if visible else None
        queue.add(site, [Job("tick", now, game_id, player_id=who) for game_id in running], now)


def wake_held_mail(site: Site, player_id: str, now: float) -> None:
    """Each job then works out afresh whether it may go. One that has failed keeps its pause."""
    held = sa.update(JobRow).filter_by(player_id=player_id, lease=None, error=None)
    held = held.where(JobRow.kind.in_(MAIL_JOBS))
    site.db.execute(held.where(JobRow.wake_at > now).values(due_at=now, wake_at=now))

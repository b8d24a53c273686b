"""Carrying a change in a player's settings to their games, their children's, and held mail."""

import sqlalchemy as sa

from lamapost_service.common.values import MAIL_JOBS, GameStatus
from lamapost_service.games.model.table import turn_key
from lamapost_service.jobs import notices, queue
from lamapost_service.jobs.job import Job
from lamapost_service.jobs.notices import Notice
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.models import BoardRow, GameRow, JobRow, OutcomeRow, SeatRow


def games_of(site: Site, player_id: str, *statuses: GameStatus) -> list[str]:
    query = sa.select(GameRow.id).join(SeatRow).where(SeatRow.player_id == player_id)
    return site.db.all(query.where(GameRow.status.in_(statuses)))


def queue_ticks(site: Site, player_id: str, now: float, visible: bool = False) -> None:
    """`visible` says that the other players can see the change, so it needs an event."""
    with site.db.write():
        for each in people.with_children(site.db, player_id):
            running, who = games_of(site, each, "waiting", "active"), each if visible else None
            queue.add(site, [Job("tick", now, game_id, player_id=who) for game_id in running], now)


def wake_held_notices(site: Site, player_id: str, now: float) -> None:
    """Have every channel work out afresh what may go. A job that has failed keeps its pause."""
    held = sa.update(JobRow).filter_by(lease=None, error=None)
    held = held.where(JobRow.player_id.in_(people.with_children(site.db, player_id)))
    held = held.where(JobRow.kind.in_([*MAIL_JOBS, "push"]))
    site.db.execute(held.where(JobRow.wake_at > now).values(due_at=now, wake_at=now))
    mail_waiting_turns(site, player_id, now)


def mail_waiting_turns(site: Site, player_id: str, now: float, anew: bool = False) -> None:
    """Those that have not been mailed or, `anew`, all of them: tokens end with their address."""
    mover = (SeatRow.game_id == BoardRow.table_id) & (SeatRow.seat == BoardRow.to_move)
    waiting = sa.select(BoardRow.id, BoardRow.turn_event, SeatRow.player_id).join(SeatRow, mover)
    family = people.with_children(site.db, player_id)
    waiting = waiting.where(SeatRow.player_id.in_(family), BoardRow.deadline.is_not(None))
    waiting = waiting.join(GameRow, GameRow.id == BoardRow.table_id).where(~GameRow.live)
    waiting = waiting.where(GameRow.daily.is_(None))
    with site.db.write() as connection:
        if not people.get(site.db, player_id).mail_to:
            return
        for board_id, turn_event, mover_id in connection.execute(waiting).all():
            key = turn_key("turn", board_id, turn_event)
            if anew:
                told = sa.delete(OutcomeRow).filter_by(notice_id=key, channel=notices.MAIL)
                connection.execute(told)
            if anew or queue.mail_due_since(site, key) is None:
                turn = Notice({"kind": "turn"}, mover_id, board_id, key=key)
                notices.store(site, turn, now, again=True)

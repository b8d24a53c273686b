"""The log of what operators do, and telling those whom it concerns."""

from collections.abc import Iterable
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from lamapost_service.common import paging
from lamapost_service.common.times import rfc3339
from lamapost_service.common.values import OperatorAction
from lamapost_service.jobs import notices
from lamapost_service.jobs.notices import Notice
from lamapost_service.jobs.payloads import MailPayload
from lamapost_service.site import Site
from lamapost_service.store.database import new_id
from lamapost_service.store.models import OperatorLogRow, PlayerRow


class Entry(NamedTuple):
    at: str
    action: OperatorAction
    # Names as they are now. A command has no operator.
    operator: str | None
    player: str | None
    detail: str | None


def record(
    site: Site,
    by: str | None,
    action: OperatorAction,
    player: PlayerRow | None,
    now: float,
    detail: str | None = None,
    also_at: Iterable[str] = (),
) -> MailPayload:
    """Call this in the action's transaction, with the player as they were before it.

    They are told at their main address and `also_at`. Gives the mail, for any other readers.
    """
    entry_id, player_id = new_id(), player.id if player else None
    row = {"action": action, "operator_id": by, "player_id": player_id, "detail": detail}
    data: MailPayload = {"kind": "operator_action", "entry": entry_id}
    with site.db.write():
        site.db.execute(sa.insert(OperatorLogRow).values(id=entry_id, at=now, **row))
        for address in dict.fromkeys(filter(None, (player.mail_to if player else None, *also_at))):
            notices.store(site, Notice({**data, "address": address}, player_id), now)
    return data


def listing(
    site: Site, player_id: str | None = None, after: str | None = None, limit: int = paging.DEFAULT
) -> paging.Page[Entry]:
    """Newest first: all, or what was done to one player."""
    log, operator, start = OperatorLogRow, aliased(PlayerRow), paging.position(after)
    query = (
        sa.select(log.at, log.action, operator.name, PlayerRow.name, log.detail)
        .outerjoin_from(log, operator, operator.id == log.operator_id)
        .outerjoin(PlayerRow, PlayerRow.id == log.player_id)
        .where(log.player_id == player_id if player_id else sa.true())
        .order_by(log.at.desc(), log.id)
    )
    with site.db.read() as connection:
        rows = connection.execute(query.offset(start).limit(limit + 1))
        entries = [Entry._make((rfc3339(row.at), *row[1:])) for row in rows]
    return paging.counted(entries, start, limit)


def forget(site: Site, player_id: str) -> None:
    """The entries stay, without a deleted player's names and addresses."""
    site.db.execute(sa.update(OperatorLogRow).filter_by(player_id=player_id).values(detail=None))

"""The operators' inbox: reading what was sent to them, and dealing with it."""

from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from lamapost_service.common import paging
from lamapost_service.common.times import rfc3339
from lamapost_service.common.values import ReportSource
from lamapost_service.errors import ServiceError
from lamapost_service.i18n.languages import N_
from lamapost_service.moderation import messages, operator_log, reports
from lamapost_service.moderation.roster import Named
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.models import (
    BoardRow,
    EventRow,
    GameRow,
    MessageRow,
    PlayerRow,
    ReportRow,
)

_MOST_TALK = 30


class Item(NamedTuple):
    id: str
    source: ReportSource
    at: str
    closed: bool
    # With no sender, nobody has shown that the address is theirs.
    sender: Named | None
    address: str | None
    text: str
    player: Named | None
    game_id: str | None
    game_name: str | None
    event_id: str | None
    quote: str | None


class Said(NamedTuple):
    event_id: str
    at: str
    speaker: Named | None
    text: str


def count_open(site: Site) -> int:
    return site.db.first(sa.select(sa.func.count()).where(ReportRow.closed_at.is_(None))) or 0


def listing(
    site: Site, closed: bool = False, after: str | None = None, limit: int = paging.DEFAULT
) -> paging.Page[Item]:
    """Newest first."""
    return _page(site, ReportRow.closed_at.is_not(None) == closed, after, limit)


def get(site: Site, report_id: str) -> Item:
    for found in _page(site, ReportRow.id == report_id, None, 1)["items"]:
        return found
    raise _no_such_report()


def set_closed(site: Site, report_id: str, closed: bool, now: float) -> None:
    update = sa.update(ReportRow).filter_by(id=report_id)
    if not site.db.execute(update.values(closed_at=now if closed else None)):
        raise _no_such_report()


def talk_before(site: Site, item: Item) -> list[Said]:
    """What was last said at the report's table when it was made. Later talk stays private."""
    made_at = sa.select(ReportRow.created_at).filter_by(id=item.id).scalar_subquery()
    # The first board has all the talk, and has the table's id.
    table_id = sa.select(BoardRow.table_id).filter_by(id=item.game_id).scalar_subquery()
    query = (
        sa.select(EventRow.game_id, EventRow.seq, EventRow.at, MessageRow.text)
        .add_columns(PlayerRow.id, PlayerRow.name)
        .join_from(EventRow, MessageRow, MessageRow.id == EventRow.message_id)
        .outerjoin(PlayerRow, PlayerRow.id == EventRow.player_id)
        .where(EventRow.game_id == table_id, EventRow.at <= made_at)
        .order_by(EventRow.seq.desc())
    )
    with site.db.read() as connection:
        rows = connection.execute(query.limit(_MOST_TALK)).all()
    return [
        Said(f"{board}-{seq}", rfc3339(at), _named(*speaker), reports.without_secrets(text))
        for board, seq, at, text, *speaker in reversed(rows)
    ]


def remove_message(
    site: Site, report_id: str, event_id: str | None, now: float, by: str | None = None
) -> None:
    """The reported message, or another of those that the report shows."""
    item = get(site, report_id)
    speakers = {each.event_id: each.speaker for each in talk_before(site, item)}
    speakers.setdefault(str(item.event_id), item.player if item.event_id else None)
    if not (speaker := speakers.get(wanted := str(event_id or item.event_id))):
        raise ServiceError("not_found", N_("There is no such message, or it has been deleted."))
    with site.db.write():
        player = people.lock_living(site.db, speaker.id)
        messages.remove(site, None, str(item.game_id), wanted, now)
        operator_log.record(site, by, "remove_message", player, now)


def _page(
    site: Site, where: sa.ColumnElement[bool], after: str | None, limit: int
) -> paging.Page[Item]:
    sender = aliased(PlayerRow)
    query = (
        sa.select(ReportRow, sender.name.label("sender"), sender.mail_to)
        .add_columns(PlayerRow.name.label("player"), GameRow.name.label("game"))
        .outerjoin_from(ReportRow, sender, sender.id == ReportRow.sender_id)
        .outerjoin(PlayerRow, PlayerRow.id == ReportRow.player_id)
        .outerjoin(BoardRow, BoardRow.id == ReportRow.game_id)
        .outerjoin(GameRow, GameRow.id == BoardRow.table_id)
        .where(where)
    )
    query = paging.newest_first(query, ReportRow.created_at, ReportRow.id, after, limit)
    with site.db.read() as connection:
        rows: list[Any] = list(connection.execute(query))
    return paging.page(rows, limit, _item)


def _item(row: Any) -> Item:
    return Item(
        id=row.id,
        source=row.source,
        at=rfc3339(row.created_at),
        closed=row.closed_at is not None,
        sender=_named(row.sender_id, row.sender),
        address=row.address or row.mail_to,
        text=row.text,
        player=_named(row.player_id, row.player),
        game_id=row.game_id,
        game_name=row.game,
        event_id=row.event_id,
        quote=row.quote,
    )


def _named(player_id: str | None, name: str | None) -> Named | None:
    return Named(player_id, name) if player_id and name else None


def _no_such_report() -> ServiceError:
    return ServiceError("not_found", N_("There is no such report."))

"""Lists of boards, which the API calls games, and lists of tables."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from lamapost_service.common import paging
from lamapost_service.common.values import GameStatus
from lamapost_service.games import matches, storage, views
from lamapost_service.games.matches import MatchView
from lamapost_service.games.model.table import Board, Table
from lamapost_service.games.model.view_types import View
from lamapost_service.site import Site
from lamapost_service.store.models import BlockRow, BoardRow, GameRow, PlayerRow, SeatRow

Condition = sa.ColumnElement[bool]

_MADE = aliased(GameRow)
_BOARDS = sa.select(BoardRow.id).join_from(BoardRow, GameRow)
_BOARD_STATUS = sa.case((BoardRow.finished_at.is_not(None), "finished"), else_=GameRow.status)


class Due(NamedTuple):
    """A table that waits for a player."""

    id: str
    match_id: str | None

    @property
    def address(self) -> str:
        """The id in the address of its page."""
        return self.match_id or self.id


def games(
    site: Site,
    player_id: str,
    *,
    after: str | None = None,
    limit: int = paging.DEFAULT,
    turn: str | None = None,
    status: GameStatus | None = None,
    invited: bool | None = None,
    open: bool = False,
    public: bool = False,
    sort: str | None = None,
) -> paging.Page[View]:
    """The player's boards or, with `open` or `public`, anyone's. Newest first, unless sorted."""
    query = _BOARDS.where(*_chosen(player_id, invited, open, public))
    if turn:
        query = query.where(GameRow.id.in_(_seats_of(player_id)), _waits_for(player_id))
    if status:
        query = query.where(_BOARD_STATUS.in_([status]))
    if sort == "deadline":
        start, newest = paging.position(after), BoardRow.created_at.desc()
        query = query.order_by(BoardRow.deadline.nulls_last(), newest, BoardRow.id)
        found = _load(site, query.offset(start).limit(limit + 1))
        return paging.counted([views.seen_by(player_id, each) for each in found], start, limit)
    return _newest(site, query, after, limit, partial(views.seen_by, player_id))


def games_of_player(
    site: Site,
    reader_id: str,
    player_id: str,
    after: str | None = None,
    limit: int = paging.DEFAULT,
) -> paging.Page[View]:
    """The boards of those tables that a player has joined and the reader may see."""
    joined = _seats_of(player_id).where(SeatRow.state.in_(["joined", "left"]))
    visible = (GameRow.visibility == "public") | (GameRow.organiser_id == reader_id)
    visible |= GameRow.id.in_(_seats_of(reader_id))
    query = _BOARDS.where(GameRow.id.in_(joined), visible)
    return _newest(site, query, after, limit, partial(views.seen_by, reader_id))


def own_boards(
    site: Site, player_id: str, after: str | None = None, limit: int = paging.DEFAULT
) -> paging.Page[Board]:
    return _newest(site, _BOARDS.where(*_chosen(player_id)), after, limit, lambda board: board)


def waiting_boards(site: Site, player_id: str) -> list[Board]:
    """Those on which it is this player's turn, the nearest deadline first."""
    query = _BOARDS.where(GameRow.id.in_(_seats_of(player_id)), _waits_for(player_id))
    order = BoardRow.deadline, BoardRow.created_at.desc(), BoardRow.id
    return _load(site, query.order_by(*order).limit(paging.MOST))


def waiting_for(site: Site, player_id: str) -> list[View]:
    return [views.seen_by(player_id, board) for board in waiting_boards(site, player_id)]


def all_due(site: Site, player_id: str) -> list[Due]:
    """Every table that waits for the player's move, in the order of the ids."""
    query = _BOARDS.with_only_columns(GameRow.id, GameRow.match_id).distinct()
    query = query.where(GameRow.id.in_(_seats_of(player_id)), _waits_for(player_id))
    with site.db.read() as connection:
        return sorted(map(Due._make, connection.execute(query)), key=lambda due: due.address)


def tables(
    site: Site,
    player_id: str,
    *more: Condition,
    status: GameStatus | None = None,
    invited: bool | None = None,
    open: bool = False,
    public: bool = False,
    after: str | None = None,
    limit: int = paging.DEFAULT,
) -> paging.Page[Table]:
    """Chosen as for `games`, and newest first."""
    query = sa.select(GameRow.id).where(*_chosen(player_id, invited, open, public), *more)
    query = query.where(GameRow.status == status) if status else query
    found = _load(site, paging.newest_first(query, GameRow.created_at, GameRow.id, after, limit))
    return paging.page(found, limit, lambda board: board.table)


def match_views(site: Site, player_id: str, **query: Any) -> paging.Page[MatchView]:
    found = tables(site, player_id, GameRow.match_id.is_not(None), **query)
    shown = [matches.seen_by(player_id, table) for table in found["items"]]
    return {"items": shown, "next": found["next"]}


def under_way(site: Site, player_id: str, after: str | None, limit: int) -> paging.Page[Table]:
    """The player's waiting and running tables that ask nothing of them now."""
    unfinished = GameRow.status.in_(["waiting", "active"])
    idle = ~sa.exists().where(BoardRow.table_id == GameRow.id, _waits_for(player_id))
    wanted = unfinished, idle, ~_invites(player_id)
    return tables(site, player_id, *wanted, after=after, limit=limit)


def finished(site: Site, player_id: str, after: str | None, limit: int) -> paging.Page[Table]:
    """With the cancelled ones, the latest to end first."""
    query = sa.select(GameRow.id, GameRow.finished_at.label("created_at"))
    query = query.where(*_chosen(player_id), GameRow.finished_at.is_not(None))
    query = paging.newest_first(query, GameRow.finished_at, GameRow.id, after, limit)
    with site.db.read() as connection:
        rows = connection.execute(query).all()
    boards = storage.load_boards(site, [row.id for row in rows])
    return paging.page(rows, limit, lambda row: boards[row.id].table)


def _newest(
    site: Site,
    query: sa.Select[str],
    after: str | None,
    limit: int,
    show: Callable[[Board], paging.Item],
) -> paging.Page[paging.Item]:
    found = _load(site, paging.newest_first(query, BoardRow.created_at, BoardRow.id, after, limit))
    return paging.page(found, limit, show)


def _load(site: Site, board_ids: sa.Select[str]) -> list[Board]:
    ids = site.db.all(board_ids)
    boards = storage.load_boards(site, ids)
    return [boards[each] for each in ids]


def _chosen(
    player_id: str, invited: bool | None = None, open: bool = False, public: bool = False
) -> list[Condition | sa.TextClause]:
    chosen: list[Condition | sa.TextClause] = []
    # Written out, because a partial index is used only for the very condition that made it.
    if open:
        chosen += [sa.text("in_lobby"), ~_keeps_out(player_id)]
    if public:
        chosen.append(sa.text("visibility = 'public'"))
    if open or public:
        blocked = sa.select(BlockRow.blocked_id).filter_by(player_id=player_id)
        chosen += [~_waits_for_a_disabled_organiser(), GameRow.organiser_id.not_in(blocked)]
    if invited is not None:
        chosen.append(GameRow.id.in_(_seats_of(player_id)))
        chosen.append(_invites(player_id) if invited else ~_invites(player_id))
    elif not (open or public):
        # A league's organiser finds its tables through the league.
        organised = sa.select(_MADE.id).filter_by(organiser_id=player_id, league_id=None)
        chosen.append(GameRow.id.in_(sa.union_all(_seats_of(player_id), organised)))
    return chosen


def _seats_of(player_id: str) -> sa.Select[str]:
    return sa.select(SeatRow.game_id).filter_by(player_id=player_id)


def _invites(player_id: str) -> Condition:
    invited = _seats_of(player_id).filter_by(state="invited")
    return (GameRow.status == "waiting") & GameRow.id.in_(invited)


def _waits_for(player_id: str) -> Condition:
    to_move = SeatRow.game_id == BoardRow.table_id, SeatRow.seat == BoardRow.to_move
    is_theirs = sa.exists().where(*to_move, SeatRow.player_id == player_id)
    return BoardRow.deadline.is_not(None) & is_theirs


def _keeps_out(player_id: str) -> Condition:
    """Whether a table's organiser, or someone who has joined it, has blocked this player."""
    joined = sa.select(SeatRow.player_id).filter_by(game_id=GameRow.id, state="joined")
    blocks = sa.exists().where(BlockRow.blocked_id == player_id)
    return blocks.where(BlockRow.player_id == GameRow.organiser_id) | blocks.where(
        BlockRow.player_id.in_(joined.correlate(GameRow))
    )


def _waits_for_a_disabled_organiser() -> Condition:
    disabled = PlayerRow.id == GameRow.organiser_id, PlayerRow.disabled_at.is_not(None)
    return (GameRow.status == "waiting") & sa.exists().where(*disabled)

"""Lists of boards, which the API calls games, and lists of tables.

A query takes longer to build than to run, so those that pages use are kept for each shape.
"""

from functools import cache, lru_cache, partial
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
from lamapost_service.store.prepared import Prepared

Condition = sa.ColumnElement[bool]

_PLAYER = sa.bindparam("player", type_=sa.Text)
_MADE = aliased(GameRow)
_BOARDS = sa.select(BoardRow.id).join_from(BoardRow, GameRow)
_IS_MATCH = GameRow.match_id.is_not(None)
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
    query = _games(after, limit, bool(turn), status, invited, open, public, sort)
    found, show = _load(site, query, player_id), partial(views.seen_by, player_id)
    if sort == "deadline":
        return paging.counted(list(map(show, found)), paging.position(after), limit)
    return paging.page(found, limit, show)


@lru_cache(maxsize=32)
def _games(
    after: str | None,
    limit: int,
    own_turn: bool = False,
    status: GameStatus | None = None,
    invited: bool | None = None,
    open: bool = False,
    public: bool = False,
    sort: str | None = None,
) -> Prepared:
    query = _BOARDS.where(*_chosen(invited, open, public))
    if own_turn:
        query = query.where(GameRow.id.in_(_seats_of()), _waits_for_player())
    if status:
        query = query.where(_BOARD_STATUS.in_([status]))
    if sort == "deadline":
        newest = BoardRow.created_at.desc()
        query = query.order_by(BoardRow.deadline.nulls_last(), newest, BoardRow.id)
        return Prepared(query.offset(paging.position(after)).limit(limit + 1))
    return Prepared(paging.newest_first(query, BoardRow.created_at, BoardRow.id, after, limit))


def games_of_player(
    site: Site,
    reader_id: str,
    player_id: str,
    after: str | None = None,
    limit: int = paging.DEFAULT,
) -> paging.Page[View]:
    """The boards of those tables that a player has joined and the reader may see."""
    found = _load(site, _games_of_player(after, limit), player_id, reader=reader_id)
    return paging.page(found, limit, partial(views.seen_by, reader_id))


@lru_cache(maxsize=8)
def _games_of_player(after: str | None, limit: int) -> Prepared:
    reader = sa.bindparam("reader", type_=sa.Text)
    joined = _seats_of().where(SeatRow.state.in_(["joined", "left"]))
    visible = (GameRow.visibility == "public") | (GameRow.organiser_id == reader)
    query = _BOARDS.where(GameRow.id.in_(joined), visible | GameRow.id.in_(_seats_of(reader)))
    return Prepared(paging.newest_first(query, BoardRow.created_at, BoardRow.id, after, limit))


def own_boards(
    site: Site, player_id: str, after: str | None = None, limit: int = paging.DEFAULT
) -> paging.Page[Board]:
    return paging.page(_load(site, _games(after, limit), player_id), limit, lambda board: board)


def waiting_boards(site: Site, player_id: str) -> list[Board]:
    """Those on which it is this player's turn, the nearest deadline first."""
    return _load(site, _waiting_boards(paging.MOST), player_id)


@cache
def _waiting_boards(limit: int) -> Prepared:
    query = _BOARDS.where(GameRow.id.in_(_seats_of()), _waits_for_player())
    order = BoardRow.deadline, BoardRow.created_at.desc(), BoardRow.id
    return Prepared(query.order_by(*order).limit(limit))


def waiting_for(site: Site, player_id: str) -> list[View]:
    return [views.seen_by(player_id, board) for board in waiting_boards(site, player_id)]


def all_due(site: Site, player_id: str) -> list[Due]:
    """Every table that waits for the player's move, in the order of the ids."""
    found = site.db.rows(_all_due(), player=player_id)
    return sorted(map(Due._make, found), key=lambda due: due.address)


@cache
def _all_due() -> Prepared:
    query = _BOARDS.with_only_columns(GameRow.id, GameRow.match_id).distinct()
    return Prepared(query.where(GameRow.id.in_(_seats_of()), _waits_for_player()))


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
    query = _tables(more, status, invited, open, public, after, limit)
    return paging.page(_load(site, query, player_id), limit, lambda board: board.table)


@lru_cache(maxsize=32)
def _tables(
    more: tuple[Condition, ...],
    status: GameStatus | None,
    invited: bool | None,
    open: bool,
    public: bool,
    after: str | None,
    limit: int,
) -> Prepared:
    query = sa.select(GameRow.id).where(*_chosen(invited, open, public), *more)
    query = query.where(GameRow.status == status) if status else query
    return Prepared(paging.newest_first(query, GameRow.created_at, GameRow.id, after, limit))


def match_views(site: Site, player_id: str, **query: Any) -> paging.Page[MatchView]:
    found = tables(site, player_id, _IS_MATCH, **query)
    shown = [matches.seen_by(player_id, table) for table in found["items"]]
    return {"items": shown, "next": found["next"]}


def under_way(site: Site, player_id: str, after: str | None, limit: int) -> paging.Page[Table]:
    """The player's waiting and running tables that ask nothing of them now."""
    return tables(site, player_id, _asks_nothing(), after=after, limit=limit)


@cache
def _asks_nothing() -> Condition:
    idle = ~sa.exists().where(BoardRow.table_id == GameRow.id, _waits_for_player())
    return GameRow.status.in_(["waiting", "active"]) & idle & ~_invites_player()


class _Ended(NamedTuple):
    id: str
    # The name under which `paging` looks for what a list is ordered by.
    created_at: float


def finished(site: Site, player_id: str, after: str | None, limit: int) -> paging.Page[Table]:
    """With the cancelled ones, the latest to end first."""
    rows = list(map(_Ended._make, site.db.rows(_finished(after, limit), player=player_id)))
    boards = storage.load_boards(site, [row.id for row in rows])
    return paging.page(rows, limit, lambda row: boards[row.id].table)


@lru_cache(maxsize=8)
def _finished(after: str | None, limit: int) -> Prepared:
    query = sa.select(GameRow.id, GameRow.finished_at)
    query = query.where(*_chosen(), GameRow.finished_at.is_not(None))
    return Prepared(paging.newest_first(query, GameRow.finished_at, GameRow.id, after, limit))


def _load(site: Site, board_ids: Prepared, player_id: str, **more: str) -> list[Board]:
    ids = [each for (each,) in site.db.rows(board_ids, player=player_id, **more)]
    boards = storage.load_boards(site, ids)
    return [boards[each] for each in ids]


def _chosen(
    invited: bool | None = None, open: bool = False, public: bool = False
) -> list[Condition | sa.TextClause]:
    chosen: list[Condition | sa.TextClause] = []
    # Written out, because a partial index is used only for the very condition that made it.
    if open:
        chosen += [sa.text("in_lobby"), ~_keeps_player_out()]
    if public:
        chosen.append(sa.text("visibility = 'public'"))
    if open or public:
        blocked = sa.select(BlockRow.blocked_id).filter_by(player_id=_PLAYER)
        chosen += [~_waits_for_a_disabled_organiser(), GameRow.organiser_id.not_in(blocked)]
    if invited is not None:
        chosen.append(GameRow.id.in_(_seats_of()))
        chosen.append(_invites_player() if invited else ~_invites_player())
    elif not (open or public):
        # A league's organiser finds its tables through the league.
        organised = sa.select(_MADE.id).filter_by(organiser_id=_PLAYER, league_id=None)
        chosen.append(GameRow.id.in_(sa.union_all(_seats_of(), organised)))
    return chosen


def _seats_of(player: sa.BindParameter[str] = _PLAYER) -> sa.Select[str]:
    return sa.select(SeatRow.game_id).filter_by(player_id=player)


def _invites_player() -> Condition:
    invited = _seats_of().filter_by(state="invited")
    return (GameRow.status == "waiting") & GameRow.id.in_(invited)


def _waits_for_player() -> Condition:
    to_move = SeatRow.game_id == BoardRow.table_id, SeatRow.seat == BoardRow.to_move
    is_theirs = sa.exists().where(*to_move, SeatRow.player_id == _PLAYER)
    return BoardRow.deadline.is_not(None) & is_theirs


def _keeps_player_out() -> Condition:
    """Whether a table's organiser, or someone who has joined it, has blocked this player."""
    joined = sa.select(SeatRow.player_id).filter_by(game_id=GameRow.id, state="joined")
    blocks = sa.exists().where(BlockRow.blocked_id == _PLAYER)
    return blocks.where(BlockRow.player_id == GameRow.organiser_id) | blocks.where(
        BlockRow.player_id.in_(joined.correlate(GameRow))
    )


def _waits_for_a_disabled_organiser() -> Condition:
    disabled = PlayerRow.id == GameRow.organiser_id, PlayerRow.disabled_at.is_not(None)
    return (GameRow.status == "waiting") & sa.exists().where(*disabled)

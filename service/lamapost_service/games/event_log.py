"""Reading a game's events, each filtered for its reader."""

import re
from collections import namedtuple
from collections.abc import Callable, Collection, Mapping
from functools import cache
from typing import Any, NamedTuple, cast

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from lamapost_engine import Move
from lamapost_engine.json_types import MoveJson
from lamapost_service.common import paging
from lamapost_service.common.times import rfc3339
from lamapost_service.errors import InvalidField, ServiceError
from lamapost_service.games import tables, views
from lamapost_service.games.model.events import Event, MessageEvent, seat_in
from lamapost_service.games.model.seat import Seat
from lamapost_service.games.model.table import Board, NumberedEvent, Table
from lamapost_service.i18n.languages import N_
from lamapost_service.site import Site
from lamapost_service.store import feeds
from lamapost_service.store.models import BlockRow, EventRow, MessageRow, PlayerRow
from lamapost_service.store.prepared import Prepared, listed

_READER, _READER_ID = aliased(PlayerRow), sa.bindparam("player", type_=sa.Text)
_GUARDIAN = sa.select(_READER.guardian_id).where(_READER.id == _READER_ID)
# A child neither blocks nor can be blocked, so their guardian counts on either side.
_BLOCKED = sa.exists().where(
    BlockRow.player_id.in_([_READER_ID, _GUARDIAN.scalar_subquery()]),
    BlockRow.blocked_id.in_([EventRow.player_id, PlayerRow.guardian_id]),
)
# Every reading of events starts from this, so that no page, mail, feed or webhook has the talk of
# someone who is disabled, or whom the reader (the parameter `player`) has blocked.
EVENTS = (
    sa.select(*EventRow.__table__.c, PlayerRow.name.label("speaker"), MessageRow.text)
    .outerjoin_from(EventRow, PlayerRow, PlayerRow.id == EventRow.player_id)
    .outerjoin(MessageRow, MessageRow.id == EventRow.message_id)
    .where(EventRow.player_id.is_(None) | (PlayerRow.disabled_at.is_(None) & ~_BLOCKED))
)
_Row = namedtuple("_Row", EVENTS.selected_columns.keys())  # type: ignore[misc]
_OF_BOARDS = EVENTS.where(EventRow.game_id.in_(listed("ids"))).order_by(EventRow.seq)
_ALL = Prepared(_OF_BOARDS)
_TALK = Prepared(_OF_BOARDS.where(EventRow.type == "message"))
_HAPPENED = Prepared(_OF_BOARDS.where(EventRow.type.not_in(["message", "your_turn", "reminder"])))


class Missed(NamedTuple):
    said: list[MessageEvent]
    # By the board's number: the moves that were made for the reader, and how many rounds ended.
    moves: dict[int, list[MoveJson]]
    endings: dict[int, int]


def of_game(
    site: Site,
    player_id: str,
    game_id: str,
    after: str | None = None,
    limit: int = paging.MOST,
    types: Collection[str] = (),
    wait: float = 0,
) -> paging.Page[Event]:
    """Oldest first. With `wait`, the answer comes as soon as there is one of those `types`."""
    board = tables.look_at_board(site, game_id)
    tables.reader(board.table, player_id)
    start = end(board) if after == "now" else _position(board, after)

    def read(board: Board) -> paging.Page[Event]:
        wanted = [EventRow.seq > start, EventRow.seq <= end(board)]
        wanted += [EventRow.type.in_(types)] if types else []
        found = _read(site, board, player_id, wanted, limit)
        passed_over = types and len(found) < limit
        last = end(board) if passed_over else max(found, default=start)
        return {"items": list(found.values()), "next": f"{game_id}-{last}"}

    if (page := read(board))["items"] or not wait:
        return page
    return wait_at_table(site, board.table, player_id, wait, lambda now: read(now.board(game_id)))


def wait_at_table(
    site: Site,
    table: Table,
    player_id: str,
    seconds: float,
    read: Callable[[Table], paging.Page[Event]],
) -> paging.Page[Event]:
    # Whatever a spectator may see also reaches the feed of any follower.
    follows = player_id if table.seat_of(player_id) else next(iter(table.followers))
    return wait_for_items(site, follows, seconds, lambda: read(tables.look_at(site, table.id)))


def wait_for_items(
    site: Site, player_id: str, seconds: float, read: Callable[[], paging.Page[Event]]
) -> paging.Page[Event]:
    """Read again whenever this player's feed grows, until there is something or time is up."""
    for _ in site.feed_watcher.changes(player_id, feeds.end(site.db, player_id), seconds):
        if (page := read())["items"]:
            break
    return page


def messages(
    site: Site, player_id: str, game_id: str, after: str | None = None, limit: int = paging.DEFAULT
) -> paging.Page[Event]:
    """Newest first. The first board has all the talk, since it was there before the others."""
    board = tables.look_at(site, game_id).first
    tables.reader(board.table, player_id)
    wanted = [EventRow.type == "message"]
    wanted += [EventRow.seq < _position(board, after)] if after else []
    found = list(_read(site, board, player_id, wanted, limit + 1, newest_first=True).values())
    return {"items": found[:limit], "next": found[limit - 1]["id"] if found[limit:] else None}


def talk(site: Site, player_id: str, table: Table) -> list[Event]:
    """Every message at the table, oldest first."""
    return _every(site, player_id, [table.first], _TALK)[table.first.id]


def since_last_turn(site: Site, player_id: str, game_id: str) -> list[Event]:
    """What happened since the start of the last turn that this player answered in person."""
    board = tables.look_at_board(site, game_id)
    seat = tables.reader(board.table, player_id)
    return list(
        _read(
            site, board, player_id, [EventRow.seq > (board.of(seat).seen_event if seat else 0)]
        ).values()
    )


def known_to(table: Table, reader: Seat) -> dict[int, int]:
    """For each board, the last event that the reader has answered or has marked as seen."""
    owns = {board.number: board.of(reader) for board in table.boards}
    return {number: max(own.seen_event, own.seen_until) for number, own in owns.items()}


def cursor(table: Table) -> str:
    """The end of every board's events, for `mark_seen`."""
    return ".".join(str(end(board)) for board in table.boards)


def mark_seen(site: Site, player_id: str, game_id: str, seen: str, now: float) -> None:
    """A mark never goes back. A cursor from before the start has only the first board."""
    with tables.change(site, game_id, now) as table:
        if (seat := tables.reader(table, player_id)) is None:
            raise ServiceError("forbidden", N_("You have no seat in this game."))
        is_cursor = re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,9})*", seen)
        ends = [int(each) for each in seen.split(".")] if is_cursor else []
        marks = list(zip(table.boards, ends, strict=False))
        if not 0 < len(ends) <= len(table.boards) or any(mark > end(b) for b, mark in marks):
            raise InvalidField("seen", N_("This is not a mark that this game's story gave."))
        for board, mark in marks:
            board.of(seat).seen_until = max(mark, board.of(seat).seen_until)


def missed(site: Site, table: Table, reader: Seat, since: Mapping[int, int]) -> Missed:
    """For all boards, in one query.

    `since` has the number of the last known event, by the board's number.
    """
    given: dict[str, object] = {"player": reader.player_id}
    for board in table.boards:
        given |= {f"id{board.number}": board.id, f"since{board.number}": since.get(board.number, 0)}
    rows = _rows(site, _missed(len(table.boards)), given)
    said: list[MessageEvent] = []
    moves: dict[int, list[MoveJson]] = {board.number: [] for board in table.boards}
    endings = dict.fromkeys(moves, 0)
    # Every board has each message, and it is new only if it is new on all that the reader knows.
    found = {(row.game_id, row.message_id) for row in rows}
    known = [board.id for board in table.boards if since.get(board.number)]
    for row in rows:
        board = table.board(row.game_id)
        is_new = all((each, row.message_id) in found for each in known)
        if row.type == "action":
            move = row.data["action"]
            if move["seat"] == reader.seat and move["by"] != "player":
                moves[board.number].append(move)
        elif row.type == "round_ended":
            endings[board.number] += 1
        elif is_new and board is table.first and row.player_id != reader.player_id:
            said.append(cast(MessageEvent, show(board, from_row(row), reader.seat)))
    return Missed(said, moves, endings)


@cache
def _missed(boards: int) -> Prepared:
    later = (
        (EventRow.game_id == sa.bindparam(f"id{n}")) & (EventRow.seq > sa.bindparam(f"since{n}"))
        for n in range(boards)
    )
    told = sa.text("events.type IN ('message', 'action', 'round_ended')")
    return Prepared(EVENTS.where(sa.or_(*later), told).order_by(EventRow.seq))


def what_happened(site: Site, player_id: str, boards: Collection[Board]) -> dict[str, list[Event]]:
    """As `of_boards`, without the talk and the calls to move."""
    return _every(site, player_id, boards, _HAPPENED)


def of_boards(site: Site, player_id: str, boards: Collection[Board]) -> dict[str, list[Event]]:
    """All that the player may know of each, by the board's id, in one query."""
    return _every(site, player_id, boards, _ALL)


def _every(
    site: Site, player_id: str, boards: Collection[Board], query: Prepared
) -> dict[str, list[Event]]:
    """Up to the moment at which each board was loaded, so that a page's parts agree."""
    readers = {board.id: (board, tables.reader(board.table, player_id)) for board in boards}
    found: dict[str, list[Event]] = {game_id: [] for game_id in readers}
    for row in _rows(site, query, {"player": player_id, "ids": list(readers)}):
        board, seat = readers[row.game_id]
        number = seat.seat if seat else None
        if row.only_seat in (None, number) and row.seq <= end(board):
            found[board.id].append(show(board, from_row(row), number))
    return found


def _rows(site: Site, query: Prepared, given: Mapping[str, object]) -> list[Any]:
    return list(map(_Row._make, site.db.rows(query, **given)))


def recent_move(site: Site, player_id: str, game_id: str, turn: int | None) -> MoveJson | None:
    """That turn's move, if it is among those since the player last took a turn in person."""
    moves = (
        e["action"] for e in since_last_turn(site, player_id, game_id) if e["type"] == "action"
    )
    return next((move for move in moves if move["turn"] == turn), None)


def from_row(row: sa.Row[*tuple[Any, ...]]) -> NumberedEvent:
    event = cast(Event, {"type": row.type, **row.data})
    if event["type"] == "message":
        event["text"] = row.text
    if row.player_id:
        event["player_id"], event["name"] = row.player_id, row.speaker
    return NumberedEvent(row.seq, row.at, row.only_seat, event)


def show(board: Board, numbered: NumberedEvent, reader: int | None, named: bool = True) -> Event:
    """Names are looked up now, so that a player who is renamed or deleted is so everywhere."""
    event = numbered.event.copy()
    if event["type"] == "action":
        taken = event["action"]
        move = Move(taken["turn"], taken["seat"], taken["type"], taken.get("card"), taken["by"])
        event["action"] = move.seen_by(reader, board.status == "finished").to_json()
    event["id"], event["game"] = f"{board.id}-{numbered.seq}", board.id
    event["at"], event["game_name"] = rfc3339(numbered.at), board.table.name
    if board.label:
        event["match_label"] = board.label
    if event["type"] == "your_turn":
        event["match"] = views.place_in_match(board)
    add_names(board.table, event, named, seated=reader is not None)
    return event


def add_names(table: Table, event: Event, of_seats: bool, seated: bool = True) -> None:
    speaker = table.seat_of(event.get("player_id", ""))
    if speaker and (shown_as := speaker.hidden_as or speaker.removed_as):
        event["name"] = shown_as
    if event["type"] == "invited":
        event["inviter"] = table.organiser.name
    if not of_seats:
        return
    # Whoever has the seat now may not be the one who declined it, or who spoke from it.
    if (seat := seat_in(event)) is not None and event["type"] not in ("declined", "message"):
        nameless = not seated and views.is_nameless_to_outsiders(table, table.seats[seat])
        event["name"] = None if nameless else views.seat_name(table, table.seats[seat])
    if event["type"] == "game_finished" or event["type"] == "match_finished":
        winners = (views.seat_name(table, table.seats[seat]) for seat in event["winners"])
        event["winner_names"] = list(map(str, winners))


def end(board: Board) -> int:
    """Always odd, so that a cursor does not show whether the last event was a private one."""
    return board.last_event | 1


def _position(board: Board, cursor: str | None) -> int:
    of, _, number = (cursor or f"{board.id}-0").rpartition("-")
    if of != board.id or (position := paging.position(number)) > end(board):
        raise paging.bad_cursor()
    return position


def _read(
    site: Site,
    board: Board,
    player_id: str,
    wanted: Collection[sa.ColumnElement[bool]],
    limit: int | None = None,
    newest_first: bool = False,
) -> dict[int, Event]:
    seat = tables.reader(board.table, player_id)
    found = stored(site, board, player_id, wanted, limit, newest_first)
    return {each.seq: show(board, each, seat.seat if seat else None) for each in found}


def stored(
    site: Site,
    board: Board,
    player_id: str,
    wanted: Collection[sa.ColumnElement[bool]],
    limit: int | None,
    newest_first: bool = False,
) -> list[NumberedEvent]:
    """Those that the reader may know of. Only `show` hides what others drew."""
    seat = tables.reader(board.table, player_id)
    visible = EventRow.only_seat.is_(None) | (EventRow.only_seat == (seat.seat if seat else None))
    query = EVENTS.where(EventRow.game_id == board.id, visible, *wanted)
    query = query.order_by(EventRow.seq.desc() if newest_first else EventRow.seq).limit(limit)
    with site.db.read() as connection:
        return [from_row(row) for row in connection.execute(query, {"player": player_id})]

"""Loading and saving tables. Every move comes through here, so the statements are built once."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import fields
from functools import cache
from typing import Any, TypeAlias

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from lamapost_engine import Move
from lamapost_engine.rules import Rules
from lamapost_engine.snapshot import freeze
from lamapost_service.games.clocks.clock import Clock
from lamapost_service.games.model.seat import Person, Seat
from lamapost_service.games.model.table import Board, NumberedEvent, StoredRow, Table
from lamapost_service.site import Site
from lamapost_service.store import invitations, people
from lamapost_service.store.database import Database
from lamapost_service.store.invitations import Invitation
from lamapost_service.store.models import (
    ActionRow,
    Base,
    BlockRow,
    BoardRow,
    EventRow,
    GameRow,
    InvitationRow,
    PlayerRow,
    RatingChangeRow,
    SeatRow,
)
from lamapost_service.store.prepared import Prepared, Writes, listed

Row: TypeAlias = Sequence[Any]


def _shared_fields(kind: type, model: type[Base]) -> list[str]:
    return [each.name for each in fields(kind) if each.name in model.__table__.c]


_TABLE_FIELDS = _shared_fields(Table, GameRow)
_BOARD_FIELDS = _shared_fields(Board, BoardRow)
_SEAT_FIELDS = _shared_fields(Seat, SeatRow)
_ORGANISER, _PLAYER = _TABLE_FIELDS.index("organiser_id"), 1 + _SEAT_FIELDS.index("player_id")
_EVENT_COLUMNS = ("game_id", "seq", "at", "only_seat", "type", "player_id", "message_id", "data")

# One statement reads a table with its boards, so that a look never mixes two moments.
_TABLES = (
    sa.select(*GameRow.columns(_TABLE_FIELDS))
    .add_columns(*(sa.type_coerce(each, sa.Text) for each in (BoardRow.state, BoardRow.seats)))
    .add_columns(*BoardRow.columns(_BOARD_FIELDS))
    .join_from(GameRow, BoardRow)
    .order_by(BoardRow.number)
)
_PERSON = sa.select(*PlayerRow.columns(Person._fields))
_SEATS = (
    sa.select(*SeatRow.columns(["game_id", *_SEAT_FIELDS]), *_PERSON.selected_columns)
    .outerjoin_from(SeatRow, PlayerRow)
    .order_by(SeatRow.game_id, SeatRow.seat)
)

_ID = sa.bindparam("id", type_=sa.Text)
_NAMED = aliased(BoardRow)
_OF_BOARD = GameRow.id == sa.select(_NAMED.table_id).where(_NAMED.id == _ID).scalar_subquery()
_LOCK = Prepared(sa.select(GameRow.id).where(_OF_BOARD).with_for_update())
_TABLE = Prepared(_TABLES.where(_OF_BOARD))
_MATCH = Prepared(_TABLES.where(GameRow.match_id == _ID))
_ITS_SEATS = Prepared(_SEATS.where(SeatRow.game_id == _ID))
_THEIRS = sa.select(_NAMED.table_id).where(_NAMED.id.in_(listed("ids")))
_SOME_TABLES = Prepared(_TABLES.where(GameRow.id.in_(_THEIRS)))
_THEIR_SEATS = Prepared(_SEATS.where(SeatRow.game_id.in_(_THEIRS)))
_UPDATE_TABLE = GameRow.__table__.update().where(GameRow.id == sa.bindparam("key"))
_UPDATE_BOARD = BoardRow.__table__.update().where(BoardRow.id == sa.bindparam("key"))
_UPDATE_SEAT = SeatRow.__table__.update().where(
    SeatRow.game_id == sa.bindparam("key"), SeatRow.seat == sa.bindparam("place")
)


def load(site: Site, game_id: str) -> Table | None:
    """By the id of any of its boards."""
    return _load_one(site, _TABLE, game_id)


def load_locked(site: Site, game_id: str) -> Table | None:
    """Call this in a transaction."""
    with site.db.write() as connection:
        # On its own: a join would keep the rest as it was before the wait for the lock.
        if not site.db.is_sqlite:
            _LOCK.run(connection, {"id": game_id})
        return load(site, game_id)


def load_match(site: Site, match_id: str) -> Table | None:
    return _load_one(site, _MATCH, match_id)


def load_boards(site: Site, game_ids: Collection[str]) -> dict[str, Board]:
    """These boards and the others of their tables, by id, in the same few statements."""
    if not game_ids:
        return {}
    with site.db.read() as connection:
        given = {"ids": list(game_ids)}
        rows, seats = _SOME_TABLES.run(connection, given), _THEIR_SEATS.run(connection, given)
    return {board.id: board for table in _tables(site, rows, seats) for board in table.boards}


def person(db: Database, player_id: str) -> Person:
    return Person._make(people.read(db, player_id, *Person._fields))


def moves(db: Database, game_id: str, turn: int | None = None) -> list[Move]:
    query = sa.select(*ActionRow.columns(Move._fields)).where(ActionRow.game_id == game_id)
    if turn is not None:
        query = query.where(ActionRow.turn == turn)
    with db.read() as connection:
        return list(map(Move._make, connection.execute(query.order_by(ActionRow.turn))))


def moves_of(db: Database, boards: Iterable[Board]) -> defaultdict[str, list[Move]]:
    """By the board's id."""
    query = sa.select(*ActionRow.columns(["game_id", *Move._fields])).order_by(ActionRow.turn)
    found = defaultdict[str, list[Move]](list)
    with db.read() as connection:
        for row in connection.execute(query.where(ActionRow.game_id.in_([b.id for b in boards]))):
            found[row[0]].append(Move._make(row[1:]))
    return found


def save(connection: sa.Connection, table: Table, writes: Writes) -> None:
    """`writes` has what else is to be written with it."""
    row = _values(table, _TABLE_FIELDS)
    row["rules"], row["in_lobby"] = table.rules._asdict(), _in_lobby(table)
    if table.stored is None:
        connection.execute(sa.insert(GameRow), row)
        seats = [{"game_id": table.id, **_values(seat, _SEAT_FIELDS)} for seat in table.seats]
        connection.execute(sa.insert(SeatRow), seats)
    else:
        _update(writes, _UPDATE_TABLE, row, table.stored, key=table.id)
        for seat, old in zip(table.seats, table.stored_seats, strict=False):
            new = _values(seat, _SEAT_FIELDS)
            _update(writes, _UPDATE_SEAT, new, old, key=table.id, place=seat.seat)
        if len(table.seats) < len(table.stored_seats):
            dropped = SeatRow.game_id == table.id, SeatRow.seat >= len(table.seats)
            connection.execute(sa.delete(SeatRow).where(*dropped))
    for board in table.boards:
        _save_board(connection, board, writes)
    taken = [(board.id, *move) for board in table.boards for move in board.new_moves]
    writes.insert(ActionRow, ("game_id", *Move._fields), taken)
    events = [_event_row(board.id, each) for board in table.boards for each in board.new_events]
    writes.insert(EventRow, _EVENT_COLUMNS, events)
    writes.run(connection)


def _save_board(connection: sa.Connection, board: Board, writes: Writes) -> None:
    row = _values(board, _BOARD_FIELDS)
    row["clock"] = board.clock and vars(board.clock)
    row["seats"] = [
        {name: value for name, value in vars(board.of(seat)).items() if value}
        for seat in board.table.seats
    ]
    if board.game and board.game is not board.stored_game:
        row |= {"state": freeze(board.game), "to_move": board.game.to_move}
    if board.stored is None:
        connection.execute(sa.insert(BoardRow), row | {"table_id": board.table.id})
    else:
        _update(writes, _UPDATE_BOARD, row, board.stored, key=board.id)


def _in_lobby(table: Table) -> bool:
    is_open = table.status == "waiting" and any(seat.is_for_anyone for seat in table.seats)
    return is_open and table.visibility == "public"


def _event_row(game_id: str, numbered: NumberedEvent) -> tuple[object, ...]:
    data: dict[str, object] = dict(numbered.event)
    kind, speaker = data.pop("type"), data.pop("player_id", None)
    data.pop("text", None)
    seq, at, only_seat, _, _, message_id = numbered
    return game_id, seq, at, only_seat, kind, speaker, message_id, data


def _update(
    writes: Writes, update: sa.Update, new: StoredRow, old: StoredRow, **key: object
) -> None:
    if new != old:
        changed = [name for name in new if name not in old or new[name] != old[name]]
        writes.add(_setting(update, tuple(changed)), new | key)


@cache
def _setting(update: sa.Update, columns: tuple[str, ...]) -> Prepared:
    return Prepared(update, columns)


def _values(source: object, names: list[str]) -> StoredRow:
    values = vars(source)
    return {name: values[name] for name in names}


def _load_one(site: Site, query: Prepared, key: str) -> Table | None:
    with site.db.read() as connection:
        if not (rows := query.run(connection, {"id": key})):
            return None
        seats = _ITS_SEATS.run(connection, {"id": rows[0][0]})
    return _tables(site, rows, seats)[0]


def _tables(site: Site, rows: Iterable[Row], seat_rows: Iterable[Row]) -> list[Table]:
    seats, boards = _by_table(seat_rows), _by_table(rows)
    organisers = _unseated_organisers(site.db, boards, seats)
    tables = [_table(site, its, seats[table_id], organisers) for table_id, its in boards.items()]
    if unstarted := {each.id: each for each in tables if not each.first.has_started}:
        for invitation in invitations.where(site.db, InvitationRow.game_id.in_(unstarted)):
            _attach(site, unstarted[str(invitation.game_id)], invitation)
    if rated := {each.id: each for each in tables if each.rated and each.status == "finished"}:
        changes = sa.select(RatingChangeRow).where(RatingChangeRow.game_id.in_(rated))
        for change in site.db.all(changes):
            rated[change.game_id].rating_changes[change.player_id] = change.change
            if change.newcomer:
                rated[change.game_id].newcomers.add(change.player_id)
    if rematches := {each.rematch: each for each in tables if each.rematch}:
        blocks = sa.select(GameRow.id, BlockRow.player_id).where(
            GameRow.id.in_(rematches), BlockRow.blocked_id == GameRow.organiser_id
        )
        with site.db.read() as connection:
            for rematch, blocker in connection.execute(blocks):
                rematches[rematch].rematch_hidden_from.add(blocker)
    return tables


def _unseated_organisers(
    db: Database, boards: Mapping[str, list[Row]], seats: Mapping[str, list[Row]]
) -> dict[str, Person]:
    wanted = {
        its[0][_ORGANISER]
        for table_id, its in boards.items()
        if all(seat[_PLAYER] != its[0][_ORGANISER] for seat in seats[table_id])
    }
    if len(wanted) < 2:
        return {each: person(db, each) for each in wanted}
    with db.read() as connection:
        rows = connection.execute(_PERSON.add_columns(PlayerRow.id).where(PlayerRow.id.in_(wanted)))
        return {row[-1]: Person._make(row[:-1]) for row in rows}


def _attach(site: Site, table: Table, invitation: Invitation) -> None:
    table.stored_invitations.append(invitation)
    for seat in table.seats:
        if seat.seat == invitation.seat:
            seat.invitation = invitation
            if seat.person is None and seat.shown_player_id:
                seat.person = person(site.db, seat.shown_player_id)


def _by_table(rows: Iterable[Row]) -> defaultdict[str, list[Row]]:
    grouped = defaultdict[str, list[Row]](list)
    for row in rows:
        grouped[row[0]].append(row)
    return grouped


def _table(
    site: Site, rows: Sequence[Row], seat_rows: Sequence[Row], organisers: Mapping[str, Person]
) -> Table:
    stored = dict(zip(_TABLE_FIELDS, rows[0], strict=False))
    stored_seats = [dict(zip(_SEAT_FIELDS, row[1:], strict=False)) for row in seat_rows]
    seats = [
        Seat(**each, person=_person(each, row[1 + len(each) :]))
        for each, row in zip(stored_seats, seat_rows, strict=True)
    ]
    seated = next((s.person for s in seats if s.player_id == stored["organiser_id"]), None)
    organiser = seated or organisers[stored["organiser_id"]]
    table = Table(**stored, seats=seats, organiser=organiser, as_of=site.now())
    table.rules = Rules(**stored["rules"])
    table.boards = [_board(table, *row[len(stored) :]) for row in rows]
    table.stored, table.stored_seats = stored | {"in_lobby": _in_lobby(table)}, stored_seats
    return table


def _person(seat: StoredRow, values: Row) -> Person | None:
    if not seat["player_id"]:
        return None
    found = Person._make(values)
    shown_as = seat["hidden_as"] or seat["removed_as"]
    return found._replace(name=str(shown_as)) if shown_as else found


def _board(table: Table, state: str | None, seats: str, *values: Any) -> Board:
    stored = dict(zip(_BOARD_FIELDS, values, strict=True))
    unread = tuple(table.seats), seats
    board = Board(table=table, stored=stored, stored_state=state, unread_seats=unread, **stored)
    board.clock = stored["clock"] and Clock(**stored["clock"])
    return board

"""Loading and saving tables. Every move comes through here, so the statements are built once."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import fields
from functools import cache
from typing import Any

import sqlalchemy as sa

from lamapost_engine import Move
from lamapost_engine.snapshot import freeze, thaw
from lamapost_service.games.clock import Clock
from lamapost_service.games.table import Match, NumberedEvent, Person, Seat, Stored, Table
from lamapost_service.site import Site
from lamapost_service.store.database import Database
from lamapost_service.store.models import (
    ActionRow,
    BlockRow,
    EventRow,
    GameRow,
    MatchRow,
    PlayerRow,
    RatingChangeRow,
    SeatRow,
)
from lamapost_service.store.prepared import Prepared, insert_rows

# The columns that are kept as they are, in a field of the same name. A clock is kept as its fields.
_GAME_FIELDS = [
    f.name for f in fields(Table) if f.name in GameRow.__table__.c and f.name != "clock"
]
_SEAT_FIELDS = [f.name for f in fields(Seat) if f.name in SeatRow.__table__.c]
_ID = _GAME_FIELDS.index("id")
_EVENT_COLUMNS = ("game_id", "seq", "at", "only_seat", "type", "player_id", "data")

GAMES = sa.select(*GameRow.columns([*_GAME_FIELDS, "state", "clock"]))
_ONE_GAME = GAMES.where(GameRow.id == sa.bindparam("id"))
_GAME = Prepared(_ONE_GAME)
_LOCKED_GAME = Prepared(_ONE_GAME.where(GameRow.match_id.is_(None)).with_for_update())
_MATCHES = sa.select(*MatchRow.columns(["id", "secrets"]))
_MATCH = Prepared(_MATCHES.where(MatchRow.id == sa.bindparam("id")))
_MATCH_OF_GAME = sa.select(GameRow.match_id).where(GameRow.id == sa.bindparam("id"))
_LOCKED_MATCH = Prepared(
    _MATCHES.where(MatchRow.id == _MATCH_OF_GAME.scalar_subquery()).with_for_update()
)
_ROUNDS = Prepared(
    GAMES.where(GameRow.match_id == sa.bindparam("id")).order_by(GameRow.match_label)
)
_PERSON = sa.select(*PlayerRow.columns(Person._fields))
_ALL_SEATS = (
    sa.select(*SeatRow.columns(["game_id", *_SEAT_FIELDS]), *_PERSON.selected_columns)
    .outerjoin_from(SeatRow, PlayerRow)
    .order_by(SeatRow.game_id, SeatRow.seat)
)
_SEATS = Prepared(_ALL_SEATS.where(SeatRow.game_id == sa.bindparam("id")))
_SEATS_OF_ROUNDS = Prepared(
    _ALL_SEATS.join(GameRow, GameRow.id == SeatRow.game_id).where(
        GameRow.match_id == sa.bindparam("id")
    )
)
_ONE_PERSON = Prepared(_PERSON.where(PlayerRow.id == sa.bindparam("id")))
_UPDATE_GAME = GameRow.__table__.update().where(GameRow.id == sa.bindparam("game"))
_UPDATE_SEAT = SeatRow.__table__.update().where(
    SeatRow.game_id == sa.bindparam("game"), SeatRow.seat == sa.bindparam("number")
)


def load(site: Site, game_id: str) -> Table | None:
    key = {"id": game_id}
    with site.db.read() as connection:
        rows, seats = _GAME.run(connection, key), _SEATS.run(connection, key)
    return _tables(site, rows, seats)[0] if rows else None


def load_locked(site: Site, game_id: str) -> Table | None:
    """Call this in a transaction. A round comes with its match, whose row is the one locked."""
    key = {"id": game_id}
    with site.db.write() as connection:
        # Separate statements: a join would keep the rest as it was before the wait for the lock.
        if rows := _LOCKED_GAME.run(connection, key):
            return _tables(site, rows, _SEATS.run(connection, key))[0]
        rows = _LOCKED_MATCH.run(connection, key)
    return _match(site, *rows[0]).round(game_id) if rows else None


def load_match(site: Site, match_id: str) -> Match | None:
    with site.db.read() as connection:
        rows = _MATCH.run(connection, {"id": match_id})
    return _match(site, *rows[0]) if rows else None


def load_many(site: Site, query: sa.Executable) -> list[Table]:
    """The tables of a query that was built on GAMES."""
    with site.db.read() as connection:
        rows = connection.execute(query).all()
        theirs = _ALL_SEATS.where(SeatRow.game_id.in_([row.id for row in rows]))
        seats = connection.execute(theirs).all()
    return _tables(site, rows, seats)


def person(db: Database, player_id: str) -> Person:
    with db.read() as connection:
        return Person._make(_ONE_PERSON.run(connection, {"id": player_id})[0])


def moves(db: Database, game_id: str, turn: int | None = None) -> list[Move]:
    query = sa.select(*ActionRow.columns(Move._fields)).where(ActionRow.game_id == game_id)
    if turn is not None:
        query = query.where(ActionRow.turn == turn)
    with db.read() as connection:
        return list(map(Move._make, connection.execute(query.order_by(ActionRow.turn))))


def save(connection: sa.Connection, table: Table) -> None:
    row = _game_row(table)
    if table.game and not (table.stored and table.stored.game is table.game):
        row |= {"state": freeze(table.game), "to_move": table.game.to_move}
    if table.stored is None:
        if table.match and table is table.match.rounds[0]:
            connection.execute(
                sa.insert(MatchRow).values(id=table.match.id, secrets=table.match.secrets)
            )
        connection.execute(sa.insert(GameRow), row)
        seats = [{"game_id": table.id, **_values(seat, _SEAT_FIELDS)} for seat in table.seats]
        connection.execute(sa.insert(SeatRow), seats)
    else:
        _update(connection, _UPDATE_GAME, row, table.stored.row, game=table.id)
        for seat, old in zip(table.seats, table.stored.seats, strict=False):
            _update(connection, _UPDATE_SEAT, vars(seat), old, game=table.id, number=seat.seat)
        if len(table.seats) < len(table.stored.seats):
            dropped = SeatRow.game_id == table.id, SeatRow.seat >= len(table.seats)
            connection.execute(sa.delete(SeatRow).where(*dropped))
    taken = [(table.id, *move) for move in table.new_moves]
    insert_rows(connection, ActionRow, ("game_id", *Move._fields), taken)
    events = [_event_row(table.id, each) for each in table.new_events]
    insert_rows(connection, EventRow, _EVENT_COLUMNS, events)


def _game_row(table: Table) -> dict[str, object]:
    row = _values(table, _GAME_FIELDS)
    row["clock"], row["in_lobby"] = table.clock and vars(table.clock), _in_lobby(table)
    return row


def _in_lobby(table: Table) -> bool:
    is_open = table.status == "waiting" and any(seat.is_for_anyone for seat in table.seats)
    return is_open and table.visibility == "public"


def _event_row(game_id: str, numbered: NumberedEvent) -> tuple[object, ...]:
    data: dict[str, object] = dict(numbered.event)
    kind, speaker = data.pop("type"), data.pop("player_id", None)
    return game_id, numbered.seq, numbered.at, numbered.only_seat, kind, speaker, data


def _update(
    connection: sa.Connection,
    update: sa.Update,
    new: dict[str, object],
    old: dict[str, object],
    **key: object,
) -> None:
    if new != old:
        changed = [name for name in new if name not in old or new[name] != old[name]]
        if columns := tuple([name for name in changed if name in update.table.c]):
            _setting(update, columns).run(connection, new | key)


@cache
def _setting(update: sa.Update, columns: tuple[str, ...]) -> Prepared:
    return Prepared(update, columns)


def _values(source: object, names: list[str]) -> dict[str, object]:
    values = vars(source)
    return {name: values[name] for name in names}


def _match(site: Site, match_id: str, secrets: list[str]) -> Match:
    key = {"id": match_id}
    with site.db.read() as connection:
        rows, seats = _ROUNDS.run(connection, key), _SEATS_OF_ROUNDS.run(connection, key)
    rounds = _tables(site, rows, seats)
    match = Match(match_id, secrets, rounds)
    for each in rounds:
        each.match = match
    return match


def _tables(
    site: Site, rows: Iterable[Sequence[Any]], seat_rows: Iterable[Sequence[Any]]
) -> list[Table]:
    seated = defaultdict(list)
    for row in seat_rows:
        seated[row[0]].append(row)
    tables, now = [_table(site, row, seated[row[_ID]]) for row in rows], site.now()
    for table in tables:
        table.as_of = now
        if table.rematch:
            offerer = sa.select(GameRow.organiser_id).filter_by(id=table.rematch)
            blockers = sa.select(BlockRow.player_id).where(BlockRow.blocked_id.in_(offerer))
            table.rematch_hidden_from = set(site.db.all(blockers))
    if rated := {each.id: each for each in tables if each.rated and each.status == "finished"}:
        for change in site.db.all(
            sa.select(RatingChangeRow).where(RatingChangeRow.game_id.in_(rated))
        ):
            rated[change.game_id].rating_changes[change.player_id] = change.change
            if change.newcomer:
                rated[change.game_id].newcomers.add(change.player_id)
    return tables


def _table(site: Site, row: Sequence[Any], seat_rows: Sequence[Sequence[Any]]) -> Table:
    *plain, state, clock = row
    stored_row = dict(zip(_GAME_FIELDS, plain, strict=True))
    seats, stored_seats = [], []
    for _, *values in seat_rows:
        stored = dict(zip(_SEAT_FIELDS, values, strict=False))
        stored["person"] = Person._make(values[len(stored) :]) if stored["player_id"] else None
        if stored["removed_as"]:
            stored["person"] = stored["person"]._replace(name=stored["removed_as"])
        seats.append(Seat(**stored))
        stored_seats.append(stored)
    organiser_id = stored_row["organiser_id"]
    seated = next((seat.person for seat in seats if seat.player_id == organiser_id), None)
    table = Table(**stored_row, seats=seats, organiser=seated or person(site.db, organiser_id))
    table.game = state and thaw(state, table.deal, table.rules)
    table.clock = clock and Clock(**clock)
    stored_row["clock"], stored_row["in_lobby"] = clock, _in_lobby(table)
    table.stored = Stored(stored_row, table.game, stored_seats)
    return table

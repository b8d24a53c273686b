"""A match becomes one table with a board for each round, where it was a game for each.

The table takes round A's id, which is the one that tickets, leagues and rematches hold. Every
round keeps its own id as its board's. Tables are rewritten a batch at a time, so memory is bounded.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import orjson
import sqlalchemy as sa
from alembic import op

from lamapost_service.store.migrations import batches

revision = "19"
down_revision = "18"

Row = dict[str, Any]

_TO_BOARDS = ("state", "to_move", "clock", "deadline", "last_event", "turn_event")
_TO_BOARD_SEATS = ("bank_left", "orders", "orders_stopped", "seen_event", "lapsed_orders")
# A table has the first of these that any of its rounds has.
_STATUSES = ("waiting", "active", "cancelled", "finished")
_IS_FIRST = "(match_label IS NULL OR match_label = 'A')"
_LATER_ROUNDS = "(SELECT id FROM games WHERE match_label > 'A')"


def upgrade() -> None:
    _add_tables()
    for firsts in batches.of_games("converting games and matches", _IS_FIRST):
        _rewrite([dict(each) for each in firsts])
    for table in ("seats", "rating_changes"):
        op.execute(f"DELETE FROM {table} WHERE game_id IN {_LATER_ROUNDS}")
    # Or PostgreSQL would read all of this table for each row that goes, to check its foreign key.
    op.create_index("ix_while_upgrading", "league_tables", ["game_id"])
    op.execute("DELETE FROM games WHERE match_label > 'A'")
    op.drop_index("ix_while_upgrading", "league_tables")
    _drop_old_columns()


def _add_tables() -> None:
    op.create_table(
        "boards",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("table_id", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("state", sa.Text()),
        sa.Column("to_move", sa.Integer()),
        sa.Column("clock", sa.Text()),
        sa.Column("deadline", sa.Double()),
        sa.Column("finished_at", sa.Double()),
        sa.Column("last_event", sa.Integer(), nullable=False),
        sa.Column("turn_event", sa.Integer(), nullable=False),
        sa.Column("seats", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_boards"),
        sa.ForeignKeyConstraint(["table_id"], ["games.id"], name="fk_boards_table_id"),
    )
    op.create_index("ix_boards_table_id", "boards", ["table_id"])
    op.create_table(
        "messages",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_messages"),
        sqlite_with_rowid=False,
    )
    op.add_column("events", sa.Column("message_id", sa.Text()))
    for column in ("rules", "secrets"):
        op.add_column("games", sa.Column(column, sa.Text()))


def _drop_old_columns() -> None:
    for column in _TO_BOARD_SEATS:
        op.drop_column("seats", column)
    op.drop_index("ix_games_match_id", "games")
    with op.batch_alter_table("games") as games:
        games.drop_constraint("fk_games_match_id", type_="foreignkey")
        for column in (*_TO_BOARDS, "secret", "match_label", "match_size"):
            games.drop_column(column)
        for column in ("rules", "secrets"):
            games.alter_column(column, nullable=False)
    op.drop_table("matches")
    is_match = sa.text("match_id IS NOT NULL")
    op.create_index(
        "ix_games_match_id",
        "games",
        ["match_id"],
        unique=True,
        sqlite_where=is_match,
        postgresql_where=is_match,
    )


def _rewrite(firsts: list[Row]) -> None:
    match_ids = [each["match_id"] for each in firsts if each["match_id"]]
    in_matches = "SELECT * FROM games WHERE match_id IN :ids ORDER BY match_label"
    by_match = _grouped(_rows(in_matches, ids=match_ids), "match_id")
    secrets = _grouped(_rows("SELECT * FROM matches WHERE id IN :ids", ids=match_ids), "id")
    tables = [by_match[each["match_id"]] or [each] for each in firsts]
    ids = [each["id"] for rounds in tables for each in rounds]
    seated = _rows("SELECT * FROM seats WHERE game_id IN :ids ORDER BY seat", ids=ids)
    seats = _grouped(seated, "game_id")
    boards = [
        _board(rounds[0]["id"], number, each, seats[each["id"]])
        for rounds in tables
        for number, each in enumerate(rounds)
    ]
    _insert("boards", boards)
    _update("games", ["id"], [_table(rounds, secrets) for rounds in tables])
    matches = [rounds for rounds in tables if len(rounds) > 1]
    merged = [seat for rounds in matches for seat in _seats(rounds, seats)]
    _update("seats", ["game_id", "seat"], merged)
    _keep_one_tick(matches)
    _store_talk_once({board["id"]: board["table_id"] for board in boards})


def _board(table_id: str, number: int, game: Row, seats: list[Row]) -> Row:
    kept = {name: game[name] for name in ("id", "created_at", "finished_at", *_TO_BOARDS)}
    own = [_board_seat(game, seat) for seat in seats]
    return kept | {"table_id": table_id, "number": number, "seats": _json(own)}


def _board_seat(game: Row, seat: Row) -> Row:
    orders = orjson.loads(seat["orders"] or "null")
    own = {
        "bank_used": game["bank_seconds"] - seat["bank_left"],
        "seen_event": seat["seen_event"],
        "for_game" if orders and orders["until"] == "game" else "for_now": orders,
        "lapsed_orders": orjson.loads(seat["lapsed_orders"] or "null"),
        "orders_stopped": seat["orders_stopped"],
    }
    return {name: value for name, value in own.items() if value}


def _latest(rounds: list[Row]) -> Row:
    """A round that had ended no longer followed the match's pause."""
    return min(rounds, key=lambda r: (_STATUSES.index(r["status"]), -(r["finished_at"] or 0)))


def _table(rounds: list[Row], secrets: dict[str, list[Row]]) -> Row:
    first, latest = rounds[0], _latest(rounds)
    row = {name: latest[name] for name in ("status", "hold", "held_at", "finished_at")}
    if first["match_id"]:
        rules, its_secrets = ("one_round", 0), secrets[first["match_id"]][0]["secrets"]
    else:
        rules, its_secrets = ("classic", 40), _json([first["secret"]])
    ticks = [each["tick_at"] for each in rounds if each["status"] == latest["status"]]
    return row | {
        "id": first["id"],
        "tick_at": min(filter(None, ticks), default=None),
        "rules": _json(dict(zip(("name", "ends_at"), rules, strict=True))),
        "secrets": its_secrets,
    }


def _seats(rounds: list[Row], seats: dict[str, list[Row]]) -> Iterable[Row]:
    for latest in seats[_latest(rounds)["id"]]:
        same = [seats[each["id"]][latest["seat"]] for each in rounds]
        yield {
            "game_id": rounds[0]["id"],
            **{name: latest[name] for name in ("seat", "wants_pause", "was_program", "stand_in")},
            "asked": any(each["asked"] for each in same),
            "own_choices": sum(each["own_choices"] for each in same),
            "stand_in_choices": sum(each["stand_in_choices"] for each in same),
        }


def _keep_one_tick(matches: list[list[Row]]) -> None:
    """The earliest of a match's ticks becomes the table's."""
    table_of = {each["id"]: rounds[0]["id"] for rounds in matches for each in rounds}
    ids = [f"tick.{each}" for each in table_of]
    earliest = {
        table_of[job["game_id"]]: job
        for job in _rows("SELECT * FROM jobs WHERE id IN :ids ORDER BY due_at DESC", ids=ids)
    }
    op.get_bind().execute(_statement("DELETE FROM jobs WHERE id IN :ids"), {"ids": ids})
    _insert("jobs", [job | {"id": f"tick.{id}", "game_id": id} for id, job in earliest.items()])


def _store_talk_once(table_of: dict[str, str]) -> None:
    """Every round had a copy of each message, with the same time and content."""
    said = "SELECT * FROM events WHERE game_id IN :ids AND type = 'message' ORDER BY seq"
    messages: dict[tuple[object, ...], Row] = {}
    repeats, events = Counter[tuple[object, ...]](), []
    for event in _rows(said, ids=list(table_of)):
        board, data = event["game_id"], orjson.loads(event["data"])
        content = event["at"], event["data"]
        repeats[board, content] += 1
        fresh = {"id": f"{board}-{event['seq']}", "text": data.pop("text")}
        message = messages.setdefault((table_of[board], content, repeats[board, content]), fresh)
        pointer = {"message_id": message["id"], "data": _json(data)}
        events.append({"game_id": board, "seq": event["seq"], **pointer})
    _insert("messages", list(messages.values()))
    _update("events", ["game_id", "seq"], events)


def _statement(sql: str) -> sa.TextClause:
    lists = [sa.bindparam("ids", expanding=True, type_=sa.Text)] if ":ids" in sql else []
    return sa.text(sql).bindparams(*lists)


def _rows(sql: str, **values: object) -> list[Row]:
    return [dict(row) for row in op.get_bind().execute(_statement(sql), values).mappings()]


def _grouped(rows: Iterable[Row], column: str) -> defaultdict[str, list[Row]]:
    groups = defaultdict[str, list[Row]](list)
    for row in rows:
        groups[row[column]].append(row)
    return groups


def _insert(table: str, rows: Sequence[Row]) -> None:
    if rows:
        op.get_bind().execute(sa.table(table, *map(sa.column, rows[0])).insert(), rows)


def _update(table: str, key: list[str], rows: Sequence[Row]) -> None:
    if rows:
        columns = ", ".join(f"{name} = :{name}" for name in rows[0] if name not in key)
        where = " AND ".join(f"{name} = :{name}" for name in key)
        op.get_bind().execute(sa.text(f"UPDATE {table} SET {columns} WHERE {where}"), rows)


def _json(value: object) -> str:
    return orjson.dumps(value).decode()

"""One table holds the invitations that seats, league members and the site each kept.

A player can no longer block themselves. Rows are moved a batch at a time, so memory is bounded.
"""

from collections.abc import Callable
from typing import Any

import orjson
import sqlalchemy as sa
from alembic import op

revision = "22"
down_revision = "21"

Row = dict[str, Any]

_BATCH = 500
_TEXTS = ("player_id", "email", "key", "name", "locale", "timezone", "inviter_id", "mail_id")
_EMPTY = dict.fromkeys([*_TEXTS, "game_id", "seat", "league_id", "expires_at"])
_SEATS = """
    SELECT game_id || '-' || CAST(seat AS TEXT) AS id, seats.*, organiser_id, status
    FROM seats JOIN games ON games.id = game_id
    WHERE state = 'invited' OR (invitee IS NOT NULL AND status = 'waiting')
"""
_MEMBERS = """
    SELECT league_members.*, organiser_id FROM league_members JOIN leagues ON leagues.id = league_id
    WHERE state IN ('invited', 'declined') OR player_id IS NULL OR status IN ('waiting', 'active')
"""
_QUEUED = "SELECT id, game_id, data FROM jobs WHERE kind IN ('mail', 'invitation_mail')"
_NOTE_MAIL = "UPDATE invitations SET mail_id = :job WHERE id = :id"
_SEAT_STATES = {"invited": "sent", "open": "declined"}
_MEMBER_STATES = {"invited": "sent", "declined": "declined", "removed": "removed"}


def upgrade() -> None:
    table = op.create_table(
        "invitations",
        sa.Column("id", sa.Text(), nullable=False),
        *(sa.Column(name, sa.Text()) for name in (*_TEXTS, "game_id", "league_id")),
        sa.Column("seat", sa.Integer()),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("mailed", sa.Boolean(), nullable=False),
        sa.Column("reminded", sa.Boolean(), nullable=False),
        sa.Column("expires_at", sa.Double()),
        sa.PrimaryKeyConstraint("id", name="pk_invitations"),
        *(
            sa.ForeignKeyConstraint([f"{to}_id"], [f"{to}s.id"], name=f"fk_invitations_{to}_id")
            for to in ("game", "league", "player")
        ),
    )
    _move(table, _SEATS, _of_seat)
    _move(table, _MEMBERS, _of_member)
    _move(table, "SELECT * FROM site_invitations", _of_site)
    _point_mail_at_invitations()
    for column in ("game_id", "league_id", "player_id", "key"):
        op.create_index(f"ix_invitations_{column}", "invitations", [column])
    claimed = sa.text("confirmed_at IS NULL")
    op.create_index(
        "ix_addresses_claimed", "addresses", ["key"], sqlite_where=claimed, postgresql_where=claimed
    )
    op.drop_table("site_invitations")
    for old in ("seats", "league_members"):
        op.drop_index(f"ix_{old}_address", old)
        op.drop_column(old, "address")
        op.drop_column(old, "guest")
    op.drop_column("seats", "invitee")
    op.execute("DELETE FROM blocks WHERE player_id = blocked_id")


def _move(table: sa.Table, sql: str, convert: Callable[[Row], Row]) -> None:
    connection, usual = op.get_bind(), _EMPTY | {"mailed": True, "reminded": False}
    with connection.execute(sa.text(sql), execution_options={"yield_per": _BATCH}) as found:
        for rows in found.mappings().partitions(_BATCH):
            connection.execute(table.insert(), [usual | convert(dict(row)) for row in rows])


def _point_mail_at_invitations() -> None:
    """Mail that is queued named a seat or a member, and now names the invitation."""
    connection = op.get_bind()
    with connection.execute(sa.text(_QUEUED), execution_options={"yield_per": _BATCH}) as found:
        for job_id, game_id, text in found:
            if (data := orjson.loads(text)).get("kind") in ("invitation", "league_invitation"):
                data["invitation"] = data.pop("member", None) or f"{game_id}-{data['seat']}"
                row = {"job": job_id, "id": data["invitation"], "data": orjson.dumps(data).decode()}
                connection.execute(sa.text("UPDATE jobs SET data = :data WHERE id = :job"), row)
                connection.execute(sa.text(_NOTE_MAIL), row)


def _of_seat(seat: Row) -> Row:
    whom = _whom(seat["guest"] or seat["invitee"], seat["player_id"])
    if seat["state"] == "joined":
        whom["player_id"] = seat["player_id"]
    state = _SEAT_STATES.get(seat["state"], "accepted")
    place = {name: seat[name] for name in ("id", "game_id", "seat")}
    return place | whom | {"inviter_id": seat["organiser_id"], "state": state}


def _of_member(member: Row) -> Row:
    state = _MEMBER_STATES.get(member["state"], "accepted")
    place = {"id": member["id"], "league_id": member["league_id"]}
    whom = _whom(member["guest"], member["player_id"])
    return place | whom | {"inviter_id": member["organiser_id"], "state": state}


def _of_site(row: Row) -> Row:
    kept = {name: row[name] for name in ("key", "name", "locale", "timezone", "expires_at")}
    return kept | {"id": f"site {row['key']}", "email": row["address"], "state": "sent"}


def _whom(given: str | None, player_id: str | None) -> Row:
    whom: Row = orjson.loads(given) if given else {"player_id": player_id}
    return whom | {"key": whom["email"].lower()} if "email" in whom else whom

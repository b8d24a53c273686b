"""A webhook's delivery keeps no player's name, so none outlasts its account."""

import orjson
import sqlalchemy as sa
from alembic import op

revision = "18"
down_revision = "17"

_NAMES = ("name", "inviter", "winner_names")
_NEXT = sa.text("SELECT id, event FROM deliveries WHERE id > :after ORDER BY id LIMIT 1000")
_SET = sa.text("UPDATE deliveries SET event = :event WHERE id = :id")


def upgrade() -> None:
    connection, after = op.get_bind(), ""
    while rows := connection.execute(_NEXT, {"after": after}).all():
        connection.execute(_SET, [{"id": row.id, "event": _nameless(row.event)} for row in rows])
        after = rows[-1].id


def _nameless(stored: str) -> str:
    kept = {key: value for key, value in orjson.loads(stored).items() if key not in _NAMES}
    return orjson.dumps(kept).decode()

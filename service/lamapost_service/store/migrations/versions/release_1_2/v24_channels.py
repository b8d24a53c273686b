"""A player's channels are one list, where each had a flag."""

import sqlalchemy as sa
from alembic import op

revision = "24"
down_revision = "23"


def upgrade() -> None:
    op.add_column("players", sa.Column("channels", sa.Text(), nullable=False, server_default="[]"))
    for having, channels in (
        ("hooked", '["webhook"]'),
        ("has_push", '["push"]'),
        ("hooked AND has_push", '["push","webhook"]'),
    ):
        op.execute(f"UPDATE players SET channels = '{channels}' WHERE {having}")
    for flag in ("hooked", "has_push"):
        op.drop_column("players", flag)

"""A child is a player who has a guardian."""

import sqlalchemy as sa
from alembic import op

revision = "26"
down_revision = "25"


def upgrade() -> None:
    op.add_column("players", sa.Column("guardian_id", sa.Text()))
    is_child = sa.text("guardian_id IS NOT NULL")
    op.create_index(
        "ix_players_guardian_id",
        "players",
        ["guardian_id"],
        sqlite_where=is_child,
        postgresql_where=is_child,
    )

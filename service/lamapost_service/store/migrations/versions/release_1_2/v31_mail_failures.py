"""Why mail or push does not reach a player, and the tries that a sign-in code has left."""

import sqlalchemy as sa
from alembic import op

revision = "31"
down_revision = "30"


def upgrade() -> None:
    op.add_column("addresses", sa.Column("failure", sa.Text()))
    op.add_column("tickets", sa.Column("tries_left", sa.Integer()))
    op.add_column(
        "players", sa.Column("push_ended", sa.Text(), nullable=False, server_default="[]")
    )

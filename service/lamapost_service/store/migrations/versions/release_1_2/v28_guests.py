"""The guest of a live table has a limited account."""

import sqlalchemy as sa
from alembic import op

revision = "28"
down_revision = "27"


def upgrade() -> None:
    op.add_column(
        "players", sa.Column("guest", sa.Boolean(), nullable=False, server_default=sa.false())
    )

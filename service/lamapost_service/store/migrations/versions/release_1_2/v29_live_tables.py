"""A table can be live: everyone is at it now."""

import sqlalchemy as sa
from alembic import op

revision = "29"
down_revision = "28"


def upgrade() -> None:
    op.add_column(
        "games", sa.Column("live", sa.Boolean(), nullable=False, server_default=sa.false())
    )

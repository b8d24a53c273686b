"""Which seats the other players have stopped waiting for."""

import sqlalchemy as sa
from alembic import op

revision = "16"
down_revision = "15"


def upgrade() -> None:
    name = "holiday_overruled"
    op.add_column("seats", sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false()))

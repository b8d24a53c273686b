"""What becomes of the words beside a player's move in a mail."""

import sqlalchemy as sa
from alembic import op

revision = "21"
down_revision = "20"


def upgrade() -> None:
    op.add_column(
        "players", sa.Column("mail_talk", sa.Text(), nullable=False, server_default="ask")
    )

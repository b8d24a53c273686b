"""Operators, what players write to them, and the log of what they do."""

import sqlalchemy as sa
from alembic import op

revision = "27"
down_revision = "26"


def upgrade() -> None:
    op.add_column(
        "players", sa.Column("operator", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.create_table(
        "reports",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("sender_id", sa.Text()),
        sa.Column("address", sa.Text()),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("player_id", sa.Text()),
        sa.Column("game_id", sa.Text()),
        sa.Column("event_id", sa.Text()),
        sa.Column("quote", sa.Text()),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("closed_at", sa.Double()),
        sa.PrimaryKeyConstraint("id", name="pk_reports"),
    )
    op.create_index("ix_reports_created_at", "reports", ["created_at"])
    op.create_table(
        "operator_log",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("operator_id", sa.Text()),
        sa.Column("player_id", sa.Text()),
        sa.Column("detail", sa.Text()),
        sa.PrimaryKeyConstraint("id", name="pk_operator_log"),
    )
    op.create_index("ix_operator_log_at", "operator_log", ["at"])

"""Notices, and their outcome on each channel."""

import sqlalchemy as sa
from alembic import op

revision = "20"
down_revision = "19"


def upgrade() -> None:
    op.create_table(
        "notices",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("player_id", sa.Text(), index=True),
        sa.Column("game_id", sa.Text()),
        sa.Column("turn", sa.Integer()),
        sa.Column("subject", sa.Text()),
        sa.Column("data", sa.Text(), nullable=False),
        sa.Column("created_at", sa.Double(), nullable=False, index=True),
        sqlite_with_rowid=False,
    )
    notice = sa.ForeignKey("notices.id", ondelete="CASCADE")
    op.create_table(
        "notice_outcomes",
        sa.Column("notice_id", sa.Text(), notice, primary_key=True),
        sa.Column("channel", sa.Text(), primary_key=True),
        sa.Column("job_id", sa.Text(), nullable=False, index=True),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text()),
        sqlite_with_rowid=False,
    )
    op.add_column("jobs", sa.Column("notice_id", sa.Text()))
    for table, column in (("notices", "subject"), ("jobs", "notice_id")):
        given = sa.text(f"{column} IS NOT NULL")
        name = f"ix_{table}_{column}"
        op.create_index(name, table, [column], sqlite_where=given, postgresql_where=given)

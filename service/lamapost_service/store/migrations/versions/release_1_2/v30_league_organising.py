"""An organiser can change a league, write to it, hide a name and start its next season."""

import sqlalchemy as sa
from alembic import op

revision = "30"
down_revision = "29"


def upgrade() -> None:
    op.add_column(
        "leagues", sa.Column("days_of_this_stage", sa.Integer(), nullable=False, server_default="0")
    )
    op.execute("UPDATE leagues SET days_of_this_stage = stage_days")
    op.add_column("leagues", sa.Column("next_season_id", sa.Text()))
    op.add_column("leagues", sa.Column("unseated", sa.Text()))
    op.add_column("league_members", sa.Column("hidden_as", sa.Text()))
    op.add_column("seats", sa.Column("hidden_as", sa.Text()))
    op.create_table(
        "announcements",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("league_id", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_announcements"),
        sa.ForeignKeyConstraint(["league_id"], ["leagues.id"], name="fk_announcements_league_id"),
    )
    op.create_index("ix_announcements_league_id", "announcements", ["league_id"])

"""Who invited a player, and the mail that goes to people who did not ask for it."""

import sqlalchemy as sa
from alembic import op

revision = "15"
down_revision = "14"


def upgrade() -> None:
    op.add_column("players", sa.Column("invited_by", sa.Text()))
    op.create_table(
        "unasked_mails",
        sa.Column("job_id", sa.Text(), nullable=False),
        sa.Column("sender_id", sa.Text(), nullable=False),
        sa.Column("mailbox", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("job_id", name="pk_unasked_mails"),
    )
    for column in ("sender_id", "mailbox"):
        op.create_index(f"ix_unasked_mails_{column}", "unasked_mails", [column])

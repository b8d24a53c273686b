"""What players write to the operators, and what the operators do."""

from sqlalchemy.orm import Mapped, mapped_column

from lamapost_service.common.values import OperatorAction, ReportSource
from lamapost_service.store.models.base import Model


class ReportRow(Model):
    __tablename__ = "reports"

    id: Mapped[str] = mapped_column(primary_key=True)
    source: Mapped[ReportSource]
    # Someone who is not signed in, or has no account, is known only by an address.
    sender_id: Mapped[str | None]
    address: Mapped[str | None]
    text: Mapped[str]
    # Whom and what it is about.
    player_id: Mapped[str | None]
    game_id: Mapped[str | None]
    event_id: Mapped[str | None]
    # A copy of the reported message, since its author can remove it.
    quote: Mapped[str | None]
    created_at: Mapped[float] = mapped_column(index=True)
    closed_at: Mapped[float | None]


class OperatorLogRow(Model):
    __tablename__ = "operator_log"

    id: Mapped[str] = mapped_column(primary_key=True)
    at: Mapped[float] = mapped_column(index=True)
    action: Mapped[OperatorAction]
    # None for a command.
    operator_id: Mapped[str | None]
    player_id: Mapped[str | None]
    detail: Mapped[str | None]

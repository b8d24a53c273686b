"""What the site keeps about its own work."""

from typing import Any

from sqlalchemy.orm import Mapped, mapped_column

from lamapost_service.common.values import JobKind
from lamapost_service.store.models.base import NO_ROWID, Json, Model, partial_index


class JobRow(Model):
    __tablename__ = "jobs"
    __table_args__ = (partial_index(None, "notice_id", "notice_id IS NOT NULL"), NO_ROWID)

    id: Mapped[str] = mapped_column(primary_key=True)
    kind: Mapped[JobKind]
    game_id: Mapped[str | None]
    turn: Mapped[int | None]
    player_id: Mapped[str | None]
    # One of the classes in jobs.payloads.
    data: Mapped[dict[str, object]] = mapped_column(Json)
    created_at: Mapped[float]
    due_at: Mapped[float]
    # When the sweep next sends it to the broker. Null once the job is set aside.
    wake_at: Mapped[float | None] = mapped_column(index=True)
    lease: Mapped[str | None]
    attempts: Mapped[int]
    error: Mapped[str | None]
    notice_id: Mapped[str | None]


class IdempotencyKeyRow(Model):
    """A request or a mail that was acted on, so that a repeat does nothing."""

    __tablename__ = "receipts"
    __table_args__ = NO_ROWID

    key: Mapped[str] = mapped_column(primary_key=True)
    fingerprint: Mapped[str]
    result: Mapped[str]
    expires_at: Mapped[float] = mapped_column(index=True)


class OutageRow(Model):
    __tablename__ = "outages"
    __table_args__ = NO_ROWID

    began_at: Mapped[float] = mapped_column(primary_key=True)
    ended_at: Mapped[float] = mapped_column(index=True)


class FactRow(Model):
    """A single value about the site, such as when the sweep last ran."""

    __tablename__ = "facts"
    __table_args__ = NO_ROWID

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[Any] = mapped_column(Json)

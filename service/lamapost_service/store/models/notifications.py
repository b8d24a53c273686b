"""Where players want to be told, and what is on its way there."""

from typing import Any

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from lamapost_service.common.values import DeliveryStatus, NoticeStatus
from lamapost_service.store.models.base import NO_ROWID, Json, Model, partial_index


class NoticeRow(Model):
    __tablename__ = "notices"
    __table_args__ = (partial_index(None, "subject", "subject IS NOT NULL"), NO_ROWID)

    id: Mapped[str] = mapped_column(primary_key=True)
    kind: Mapped[str]
    player_id: Mapped[str | None] = mapped_column(index=True)
    game_id: Mapped[str | None]
    turn: Mapped[int | None]
    subject: Mapped[str | None]
    # The payload in jobs.payloads, which the store does not know.
    data: Mapped[Any] = mapped_column(Json)
    created_at: Mapped[float] = mapped_column(index=True)


class OutcomeRow(Model):
    """How a notice fared on one channel. It has no row until a job takes it."""

    __tablename__ = "notice_outcomes"
    __table_args__ = NO_ROWID

    notice_id: Mapped[str] = mapped_column(
        ForeignKey("notices.id", ondelete="CASCADE"), primary_key=True
    )
    channel: Mapped[str] = mapped_column(primary_key=True)
    # The job whose message carries it. One message can carry several notices.
    job_id: Mapped[str] = mapped_column(index=True)
    status: Mapped[NoticeStatus]
    reason: Mapped[str | None]


class NewsMarkRow(Model):
    """How far a channel has told a player of a table."""

    __tablename__ = "news_marks"
    __table_args__ = NO_ROWID

    game_id: Mapped[str] = mapped_column(primary_key=True)
    player_id: Mapped[str] = mapped_column(primary_key=True)
    channel: Mapped[str] = mapped_column(primary_key=True)
    # The fields of notifications.marks._State.
    state: Mapped[Any] = mapped_column(Json)


class WebhookRow(Model):
    __tablename__ = "webhooks"
    __table_args__ = NO_ROWID

    id: Mapped[str] = mapped_column(primary_key=True)
    player_id: Mapped[str] = mapped_column(ForeignKey("players.id"), index=True)
    url: Mapped[str]
    format: Mapped[str]
    events: Mapped[list[str] | None] = mapped_column(Json)
    created_at: Mapped[float]
    failing_since: Mapped[float | None]
    disabled_at: Mapped[float | None]
    # The token with which it ends, if any.
    token_id: Mapped[str | None] = mapped_column(
        ForeignKey("tokens.id", ondelete="CASCADE"), index=True
    )
    # Tries that have failed in a row, and since when all of them have met 404.
    failures: Mapped[int] = mapped_column(server_default="0")
    missing_since: Mapped[float | None]
    # Nothing is sent before these moments: the first is our choice, the second the receiver's.
    backoff_until: Mapped[float | None]
    retry_after: Mapped[float | None]


class DeliveryRow(Model):
    __tablename__ = "deliveries"
    __table_args__ = (Index(None, "webhook_id", "created_at"), Index(None, "webhook_id", "due_at"))

    id: Mapped[str] = mapped_column(primary_key=True)
    webhook_id: Mapped[str] = mapped_column(ForeignKey("webhooks.id", ondelete="CASCADE"))
    # One of the classes in games.events, which the store does not know.
    event: Mapped[Any] = mapped_column(Json)
    status: Mapped[DeliveryStatus]
    attempts: Mapped[int]
    response_status: Mapped[int | None]
    error: Mapped[str | None]
    created_at: Mapped[float] = mapped_column(index=True)
    attempted_at: Mapped[float | None]
    # When it is next tried. Null unless it is pending.
    due_at: Mapped[float | None]


class PushSubscriptionRow(Model):
    __tablename__ = "push_subscriptions"

    id: Mapped[str] = mapped_column(primary_key=True)
    player_id: Mapped[str] = mapped_column(ForeignKey("players.id"), index=True)
    # Signing out, a password reset and deleting the account all delete the token, and so this row.
    token_id: Mapped[str] = mapped_column(ForeignKey("tokens.id", ondelete="CASCADE"), index=True)
    endpoint: Mapped[str] = mapped_column(unique=True)
    p256dh: Mapped[str]
    auth: Mapped[str]
    label: Mapped[str | None]
    created_at: Mapped[float]
    attempted_at: Mapped[float | None]
    error: Mapped[str | None]

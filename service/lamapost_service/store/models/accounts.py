"""Players, their addresses, and what proves who they are."""

from sqlalchemy import ForeignKey, false
from sqlalchemy.orm import Mapped, mapped_column

from lamapost_engine.json_types import OrdersJson
from lamapost_service.common.values import (
    DailyHours,
    EndedPush,
    Holiday,
    MailChoice,
    MailTalk,
    MuteReason,
    StoredMailFailure,
    UnaskedKind,
    UnaskedState,
)
from lamapost_service.store.models.base import NO_ROWID, Json, Model, partial_index


class PlayerRow(Model):
    __tablename__ = "players"
    __table_args__ = (partial_index(None, "guardian_id", "guardian_id IS NOT NULL"), NO_ROWID)

    id: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    name_key: Mapped[str] = mapped_column(unique=True)
    # None for a child, a deleted player, and a look-alike from before those were refused.
    name_skeleton: Mapped[str | None] = mapped_column(index=True, unique=True)
    password_hash: Mapped[str | None]
    locale: Mapped[str]
    timezone: Mapped[str]
    mail: Mapped[MailChoice] = mapped_column(default="every_turn")
    mail_talk: Mapped[MailTalk] = mapped_column(default="ask", server_default="ask")
    # The confirmed main address, unless it bounces: copied here so that a move need not look.
    mail_to: Mapped[str | None]
    # The channels other than mail that may reach the player, copied here for the same reason.
    channels: Mapped[list[str]] = mapped_column(Json, default=[], server_default="[]")
    push_ended: Mapped[list[EndedPush]] = mapped_column(Json, default=[], server_default="[]")
    program: Mapped[bool] = mapped_column(default=False)
    operator: Mapped[bool] = mapped_column(default=False, server_default=false())
    quiet_hours: Mapped[DailyHours | None] = mapped_column(Json)
    default_orders: Mapped[OrdersJson | None] = mapped_column(Json)
    holiday: Mapped[Holiday | None] = mapped_column(Json)
    holidays_waited: Mapped[list[tuple[float, float]]] = mapped_column(Json, default=[])
    created_at: Mapped[float]
    seen_at: Mapped[float | None]
    disabled_at: Mapped[float | None]
    deleted_at: Mapped[float | None]
    # The player whose invitation made this account. Not a foreign key, because a backup copies
    # rows in any order.
    invited_by: Mapped[str | None]
    # Set for a child, and no foreign key for the same reason. See `accounts.children`.
    guardian_id: Mapped[str | None]
    # Made at a live table with only a name, and not invited since. See `accounts.rights`.
    guest: Mapped[bool] = mapped_column(default=False, server_default=false())


class AddressRow(Model):
    __tablename__ = "addresses"
    __table_args__ = (
        partial_index(None, "key", "confirmed_at IS NOT NULL", unique=True),
        partial_index("ix_addresses_claimed", "key", "confirmed_at IS NULL"),
        NO_ROWID,
    )

    player_id: Mapped[str] = mapped_column(ForeignKey("players.id"), primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
    address: Mapped[str]
    main: Mapped[bool]
    confirmed_at: Mapped[float | None]
    failure: Mapped[StoredMailFailure | None] = mapped_column(Json)


class MuteRow(Model):
    """An address that gets no mail, with or without an account."""

    __tablename__ = "mutes"
    __table_args__ = NO_ROWID

    key: Mapped[str] = mapped_column(primary_key=True)
    reason: Mapped[MuteReason]
    at: Mapped[float]


class UnaskedMailRow(Model):
    """An invitation or a confirmation, counted against its sender and its mailbox for a day."""

    __tablename__ = "unasked_mails"

    job_id: Mapped[str] = mapped_column(primary_key=True)
    sender_id: Mapped[str] = mapped_column(index=True)
    # An HMAC, so that no address is kept.
    mailbox: Mapped[str] = mapped_column(index=True)
    kind: Mapped[UnaskedKind]
    state: Mapped[UnaskedState]
    at: Mapped[float]


class BlockRow(Model):
    __tablename__ = "blocks"
    __table_args__ = NO_ROWID

    player_id: Mapped[str] = mapped_column(ForeignKey("players.id"), primary_key=True)
    blocked_id: Mapped[str] = mapped_column(ForeignKey("players.id"), primary_key=True)


class TokenRow(Model):
    __tablename__ = "tokens"
    __table_args__ = NO_ROWID

    hash: Mapped[str] = mapped_column(primary_key=True)
    id: Mapped[str] = mapped_column(unique=True)
    player_id: Mapped[str] = mapped_column(ForeignKey("players.id"), index=True)
    label: Mapped[str | None]
    scopes: Mapped[list[str]] = mapped_column(Json)
    browser: Mapped[bool]
    by_mail: Mapped[bool]
    created_at: Mapped[float]
    expires_at: Mapped[float | None]
    last_used_at: Mapped[float | None]
    # The OAuth client that got this token, or the one that it was made with.
    client_id: Mapped[str | None] = mapped_column(ForeignKey("oauth_clients.id"))
    # The client's or guardian's token that made this one, with which it ends. No foreign key: a
    # backup copies rows in any order.
    parent_id: Mapped[str | None]


class MailTokenRow(Model):
    """What a token in a mail stands for."""

    __tablename__ = "tickets"
    __table_args__ = NO_ROWID

    hash: Mapped[str] = mapped_column(primary_key=True)
    purpose: Mapped[str]
    player_id: Mapped[str | None] = mapped_column(index=True)
    game_id: Mapped[str | None]
    turn: Mapped[int | None]
    address: Mapped[str | None]
    expires_at: Mapped[float] = mapped_column(index=True)
    used_at: Mapped[float | None]
    next_page: Mapped[str | None]
    turns: Mapped[dict[str, int] | None] = mapped_column(Json)
    pending: Mapped[list[list[str]] | None] = mapped_column(Json)
    league_id: Mapped[str | None]
    # Of a code that is typed, and so can be guessed at.
    tries_left: Mapped[int | None]

"""Games, their seats, and what has happened in them."""

from sqlalchemy import ForeignKey, false
from sqlalchemy.orm import Mapped, mapped_column

from lamapost_engine.json_types import Snapshot
from lamapost_service.common.values import (
    GameStatus,
    Hold,
    MailChoice,
    SeatState,
    StandInReason,
    Visibility,
)
from lamapost_service.store.models.base import NO_ROWID, Json, Model, partial_index


class GameRow(Model):
    """A table: a classic game or a whole match. Its row is the lock for its seats and boards."""

    __tablename__ = "games"
    __table_args__ = (
        partial_index("ix_games_lobby", "created_at", "in_lobby"),
        partial_index("ix_games_public", "created_at", "visibility = 'public'"),
        partial_index("ix_games_uncounted", "id", "uncounted"),
        partial_index(None, "match_id", "match_id IS NOT NULL", unique=True),
    )

    id: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    visibility: Mapped[Visibility]
    turn_seconds: Mapped[int]
    bank_seconds: Mapped[int]
    stand_in_level: Mapped[str]
    rated: Mapped[bool]
    invite_code: Mapped[str]
    created_at: Mapped[float]
    status: Mapped[GameStatus]
    in_lobby: Mapped[bool]
    hold: Mapped[Hold | None]
    held_at: Mapped[float | None]
    warned_at: Mapped[float | None]
    finished_at: Mapped[float | None]
    tick_at: Mapped[float | None]
    rematch: Mapped[str | None]
    organiser_id: Mapped[str] = mapped_column(ForeignKey("players.id"), index=True)
    routine: Mapped[bool] = mapped_column(server_default=false())
    live: Mapped[bool] = mapped_column(server_default=false())
    match_id: Mapped[str | None]
    league_id: Mapped[str | None]
    daily: Mapped[str | None]
    uncounted: Mapped[bool] = mapped_column(server_default=false())
    over_rating_limit: Mapped[bool] = mapped_column(server_default=false())
    # The fields of the engine's Rules.
    rules: Mapped[dict[str, object]] = mapped_column(Json)
    secrets: Mapped[list[str]] = mapped_column(Json)


class BoardRow(Model):
    """Actions, events, reviews and feeds name a board by its id, in their `game_id`."""

    __tablename__ = "boards"

    id: Mapped[str] = mapped_column(primary_key=True)
    table_id: Mapped[str] = mapped_column(ForeignKey("games.id"), index=True)
    number: Mapped[int]
    created_at: Mapped[float]
    state: Mapped[Snapshot | None] = mapped_column(Json)
    to_move: Mapped[int | None]
    # The fields of games.clock.Clock.
    clock: Mapped[dict[str, object] | None] = mapped_column(Json)
    deadline: Mapped[float | None]
    finished_at: Mapped[float | None]
    last_event: Mapped[int]
    turn_event: Mapped[int]
    # For each seat, the fields of games.seat.BoardSeat that are set.
    seats: Mapped[list[dict[str, object]]] = mapped_column(Json)


class SeatRow(Model):
    __tablename__ = "seats"
    __table_args__ = NO_ROWID

    game_id: Mapped[str] = mapped_column(ForeignKey("games.id"), primary_key=True)
    seat: Mapped[int] = mapped_column(primary_key=True)
    state: Mapped[SeatState]
    level: Mapped[str | None]
    player_id: Mapped[str | None] = mapped_column(ForeignKey("players.id"), index=True)
    entropy: Mapped[str]
    missed: Mapped[int]
    stand_in: Mapped[StandInReason | None]
    holiday_seen: Mapped[float | None]
    wants_pause: Mapped[bool]
    mail: Mapped[MailChoice | None]
    acted_at: Mapped[float | None]
    was_program: Mapped[bool] = mapped_column(server_default=false())
    missed_at: Mapped[float | None]
    reminded: Mapped[bool] = mapped_column(server_default=false())
    holiday_overruled: Mapped[bool] = mapped_column(server_default=false())
    asked: Mapped[bool] = mapped_column(server_default=false())
    own_choices: Mapped[int] = mapped_column(server_default="0")
    stand_in_choices: Mapped[int] = mapped_column(server_default="0")
    removed_as: Mapped[str | None]
    hidden_as: Mapped[str | None]


class ActionRow(Model):
    __tablename__ = "actions"
    __table_args__ = NO_ROWID

    game_id: Mapped[str] = mapped_column(primary_key=True)
    turn: Mapped[int] = mapped_column(primary_key=True)
    seat: Mapped[int]
    type: Mapped[str]
    card: Mapped[str | None]
    by: Mapped[str]


class MessageRow(Model):
    """What was said at a table. Each board has an event that points here."""

    __tablename__ = "messages"
    __table_args__ = NO_ROWID

    id: Mapped[str] = mapped_column(primary_key=True)
    text: Mapped[str]


class EventRow(Model):
    __tablename__ = "events"
    __table_args__ = (partial_index(None, "player_id", "player_id IS NOT NULL"), NO_ROWID)

    game_id: Mapped[str] = mapped_column(primary_key=True)
    seq: Mapped[int] = mapped_column(primary_key=True)
    type: Mapped[str]
    at: Mapped[float]
    only_seat: Mapped[int | None]
    # The other fields of the event's class in games.events.
    data: Mapped[dict[str, object]] = mapped_column(Json)
    # Who said a message or offered a rematch, so that a block hides it. Other events have nobody.
    player_id: Mapped[str | None]
    message_id: Mapped[str | None]


class FeedRow(Model):
    """A counter a player. It stays locked until the commit, so positions appear in order."""

    __tablename__ = "feeds"
    __table_args__ = NO_ROWID

    player_id: Mapped[str] = mapped_column(primary_key=True)
    position: Mapped[int]


class FeedEntryRow(Model):
    __tablename__ = "feed_entries"

    player_id: Mapped[str] = mapped_column(primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[str]
    seq: Mapped[int]
    seat: Mapped[int | None]

"""Reviews, ratings, running totals and the daily deal."""

from sqlalchemy import ForeignKey, Index, false
from sqlalchemy.orm import Mapped, mapped_column

from lamapost_engine.json_types import RemarkJson
from lamapost_service.store.models.base import NO_ROWID, Json, Model


class ReviewRow(Model):
    __tablename__ = "reviews"

    game_id: Mapped[str] = mapped_column(primary_key=True)
    seat: Mapped[int] = mapped_column(primary_key=True)
    decisions: Mapped[list[RemarkJson]] = mapped_column(Json)


class RatingRow(Model):
    __tablename__ = "ratings"
    __table_args__ = NO_ROWID

    player_id: Mapped[str] = mapped_column(ForeignKey("players.id"), primary_key=True)
    mu: Mapped[float]
    sigma: Mapped[float]
    rating: Mapped[int] = mapped_column(index=True)
    games: Mapped[int]
    # The rating before each of the latest rated games, and then the present one.
    history: Mapped[list[int]] = mapped_column(Json, server_default="[]")


class RatingChangeRow(Model):
    __tablename__ = "rating_changes"
    __table_args__ = NO_ROWID

    game_id: Mapped[str] = mapped_column(primary_key=True)
    player_id: Mapped[str] = mapped_column(primary_key=True)
    change: Mapped[int]
    newcomer: Mapped[bool] = mapped_column(server_default=false())


class TotalRow(Model):
    """A player's finished games: all of them, or those with one opponent at the table."""

    __tablename__ = "totals"
    __table_args__ = NO_ROWID

    player_id: Mapped[str] = mapped_column(ForeignKey("players.id"), primary_key=True)
    # A bot's level or a player's id. It is empty for all games. See also `totals.PUBLIC`.
    against: Mapped[str] = mapped_column(primary_key=True)
    games: Mapped[int]
    wins: Mapped[int]
    their_wins: Mapped[int]
    rounds: Mapped[int]
    went_out: Mapped[int]
    # Of the hands that were left, before any chip went back.
    points: Mapped[int]


class DailyDealRow(Model):
    __tablename__ = "daily_deals"

    date: Mapped[str] = mapped_column(primary_key=True)
    secrets: Mapped[list[str]] = mapped_column(Json)
    # Its match points in the player's seat.
    expert: Mapped[int]


class DailyEntryRow(Model):
    """Its key gives each player one try."""

    __tablename__ = "daily_entries"
    __table_args__ = (Index(None, "date", "points"), NO_ROWID)

    player_id: Mapped[str] = mapped_column(ForeignKey("players.id"), primary_key=True)
    date: Mapped[str] = mapped_column(primary_key=True)
    game_id: Mapped[str]
    points: Mapped[int | None]

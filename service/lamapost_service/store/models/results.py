"""Reviews and ratings."""

from sqlalchemy import ForeignKey, false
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


class RatingChangeRow(Model):
    __tablename__ = "rating_changes"
    __table_args__ = NO_ROWID

    game_id: Mapped[str] = mapped_column(primary_key=True)
    player_id: Mapped[str] = mapped_column(primary_key=True)
    change: Mapped[int]
    newcomer: Mapped[bool] = mapped_column(server_default=false())

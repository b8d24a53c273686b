"""Leagues, their members, and who played at which table."""

from typing import TypedDict

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from lamapost_service.common.values import GameStatus, MemberState, TableSettings, Visibility
from lamapost_service.store.models.base import Json, Model


class Placing(TypedDict):
    """A row of the standings. It has no name, so that none outlives its account."""

    rank: int
    player_id: str
    tables: int
    score: float
    points: int
    withdrawn: bool
    missed: int
    winner: bool


class LeagueRow(Model):
    """Its row is the lock for its members and tables. It is taken before any game's."""

    __tablename__ = "leagues"

    id: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    organiser_id: Mapped[str] = mapped_column(ForeignKey("players.id"), index=True)
    visibility: Mapped[Visibility]
    table_size: Mapped[int]
    stages: Mapped[int]
    stage_days: Mapped[int]
    game: Mapped[TableSettings] = mapped_column(Json)
    status: Mapped[GameStatus]
    # 0 until the league starts.
    stage: Mapped[int]
    # Outages since the stage began come on top: see `leagues.stages.ends_at`.
    stage_ends_at: Mapped[float | None]
    created_at: Mapped[float]
    # Set while the next stage is held back.
    next_stage_at: Mapped[float | None]
    # Set when the league finishes or is cancelled, and never changed.
    final_standings: Mapped[list[Placing] | None] = mapped_column(Json)
    # `stage_days` as it was when the stage began, since the organiser can change that.
    days_of_this_stage: Mapped[int] = mapped_column(server_default="0")
    # No foreign key, since that league may be deleted.
    next_season_id: Mapped[str | None]
    # The players of this stage's tables that are not made yet: see `leagues.stages.seat_rest`.
    unseated: Mapped[list[list[str]] | None] = mapped_column(Json)


class MemberRow(Model):
    __tablename__ = "league_members"

    id: Mapped[str] = mapped_column(primary_key=True)
    league_id: Mapped[str] = mapped_column(ForeignKey("leagues.id"), index=True)
    # The order in which members were added.
    position: Mapped[int]
    state: Mapped[MemberState]
    # None for someone who is invited by address, until they join.
    player_id: Mapped[str | None] = mapped_column(ForeignKey("players.id"), index=True)
    # The name that they had when they were removed. It is shown until they join again.
    removed_as: Mapped[str | None]
    # What is shown in place of a name that the organiser has hidden.
    hidden_as: Mapped[str | None]


class AnnouncementRow(Model):
    __tablename__ = "announcements"

    id: Mapped[str] = mapped_column(primary_key=True)
    league_id: Mapped[str] = mapped_column(ForeignKey("leagues.id"), index=True)
    text: Mapped[str]
    created_at: Mapped[float]


class LeagueTableRow(Model):
    """A game's result is copied here, so that the standings need not load every game."""

    __tablename__ = "league_tables"

    league_id: Mapped[str] = mapped_column(ForeignKey("leagues.id"), primary_key=True)
    stage: Mapped[int] = mapped_column(primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[str] = mapped_column(ForeignKey("games.id"))
    match_id: Mapped[str | None]
    status: Mapped[GameStatus]
    # By seat. There are no points until the table has finished.
    players: Mapped[list[str]] = mapped_column(Json)
    points: Mapped[list[int]] = mapped_column(Json)
    # The players who were asked and never answered.
    absent: Mapped[list[str]] = mapped_column(Json, server_default="[]")

"""Invitations to a seat, to a league and to the site."""

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from lamapost_service.common.values import InvitationState
from lamapost_service.store.models.base import Model


class InvitationRow(Model):
    """Its table's or its league's row is its lock. `store.invitations` explains the columns."""

    __tablename__ = "invitations"

    id: Mapped[str] = mapped_column(primary_key=True)
    inviter_id: Mapped[str | None]
    game_id: Mapped[str | None] = mapped_column(ForeignKey("games.id"), index=True)
    seat: Mapped[int | None]
    league_id: Mapped[str | None] = mapped_column(ForeignKey("leagues.id"), index=True)
    player_id: Mapped[str | None] = mapped_column(ForeignKey("players.id"), index=True)
    email: Mapped[str | None]
    key: Mapped[str | None] = mapped_column(index=True)
    name: Mapped[str | None]
    locale: Mapped[str | None]
    timezone: Mapped[str | None]
    state: Mapped[InvitationState]
    mail_id: Mapped[str | None]
    mailed: Mapped[bool]
    reminded: Mapped[bool]
    expires_at: Mapped[float | None]

"""The apps that players link by OAuth, and the codes on their way to being tokens."""

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from lamapost_service.store.models.base import NO_ROWID, Json, Model


class ClientRow(Model):
    __tablename__ = "oauth_clients"
    __table_args__ = NO_ROWID

    id: Mapped[str] = mapped_column(primary_key=True)
    # The client's own claim.
    name: Mapped[str]
    redirect_uris: Mapped[list[str]] = mapped_column(Json)
    grant_types: Mapped[list[str]] = mapped_column(Json)
    # The most that it may ask for, if it said.
    scopes: Mapped[list[str] | None] = mapped_column(Json)
    expires_at: Mapped[float]


class CodeRow(Model):
    """An authorization code, which has a `challenge`, or a device code, with a `user_code`."""

    __tablename__ = "oauth_codes"
    __table_args__ = NO_ROWID

    hash: Mapped[str] = mapped_column(primary_key=True)
    client_id: Mapped[str] = mapped_column(ForeignKey("oauth_clients.id", ondelete="CASCADE"))
    scopes: Mapped[list[str]] = mapped_column(Json)
    expires_at: Mapped[float]
    redirect_uri: Mapped[str | None]
    challenge: Mapped[str | None]
    user_code: Mapped[str | None] = mapped_column(unique=True)
    polled_at: Mapped[float | None]
    # Who has answered, and how.
    player_id: Mapped[str | None] = mapped_column(ForeignKey("players.id"))
    allowed: Mapped[bool | None]
    # The token that it gave, which may have ended since.
    token_id: Mapped[str | None]

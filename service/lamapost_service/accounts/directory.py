"""Other players: finding them, their public page, and those whom one has blocked."""

from typing import TypedDict

import sqlalchemy as sa

from lamapost_service.common import paging
from lamapost_service.errors import ServiceError
from lamapost_service.i18n.languages import N_
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.models import BlockRow, PlayerRow, RatingRow


class PublicPlayer(TypedDict):
    id: str
    name: str
    program: bool
    rating: int | None
    rated_games: int


_PUBLIC = (
    sa.select(PlayerRow.id, PlayerRow.name, PlayerRow.program, RatingRow.rating, RatingRow.games)
    .outerjoin_from(PlayerRow, RatingRow)
    .order_by(PlayerRow.name_key)
)


def search(
    site: Site, q: str = "", after: str | None = None, limit: int = paging.DEFAULT
) -> paging.Page[PublicPlayer]:
    """Players whose name holds this text. Addresses are never searched."""
    found = PlayerRow.name_key.contains(people.name_key(q), autoescape=True)
    return _page(site, found & PlayerRow.disabled_at.is_(None), after, limit)


def is_name(site: Site, name: str) -> bool:
    return people.named(site.db, name) is not None


def card(site: Site, player_id: str, reader_id: str = "") -> PublicPlayer:
    """A child has one only if `reader_id` is their own or their guardian's."""
    for found in _page(site, PlayerRow.id == player_id, None, 1, reader_id)["items"]:
        return found
    raise ServiceError("not_found", N_("There is no such player."))


def blocked(
    site: Site, player_id: str, after: str | None = None, limit: int = paging.DEFAULT
) -> paging.Page[PublicPlayer]:
    ids = sa.select(BlockRow.blocked_id).where(BlockRow.player_id == player_id)
    return _page(site, PlayerRow.id.in_(ids), after, limit)


def _page(
    site: Site, where: sa.ColumnElement[bool], after: str | None, limit: int, reader_id: str = ""
) -> paging.Page[PublicPlayer]:
    start, query = paging.position(after), _PUBLIC.where(where, people.is_visible_to(reader_id))
    with site.db.read() as connection:
        rows = connection.execute(query.offset(start).limit(limit + 1)).all()
    found: list[PublicPlayer] = [
        {"id": id, "name": name, "program": program, "rating": rating, "rated_games": games or 0}
        for id, name, program, rating, games in rows
    ]
    return paging.counted(found, start, limit)

"""Blocking a player, which reaches into the lobby and the webhooks."""

import sqlalchemy as sa

from lamapost_service.accounts import directory
from lamapost_service.errors import ServiceError
from lamapost_service.i18n.languages import N_
from lamapost_service.lobby import blocks
from lamapost_service.moderation import messages
from lamapost_service.site import Site
from lamapost_service.store.models import BlockRow


def block(site: Site, player_id: str, other_id: str, now: float) -> None:
    directory.card(site, other_id)
    if other_id == player_id:
        raise ServiceError("forbidden", N_("You cannot block yourself."))
    insert = site.db.upsert(BlockRow).values(player_id=player_id, blocked_id=other_id)
    with site.db.write():
        site.db.execute(insert.on_conflict_do_nothing())
        messages.stop_deliveries(site, other_id, to=player_id)
    blocks.separate(site, player_id, other_id, now)


def unblock(site: Site, player_id: str, other_id: str) -> None:
    directory.card(site, other_id)
    site.db.execute(sa.delete(BlockRow).filter_by(player_id=player_id, blocked_id=other_id))

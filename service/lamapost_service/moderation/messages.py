"""Removing messages from everywhere that they are kept.

What a webhook has been sent is out of reach, but not its delivery's own copy.
"""

from collections.abc import Collection

import sqlalchemy as sa

from lamapost_service.games import talk
from lamapost_service.site import Site
from lamapost_service.store.models import DeliveryRow, EventRow, MessageRow, WebhookRow


def remove(site: Site, player_id: str | None, game_id: str, event_id: str, now: float) -> None:
    """With no player, it is an operator who removes it."""
    with site.db.write():
        gone, said_at = talk.delete(site, player_id, game_id, event_id, now)
        _delete_copies(site, gone, DeliveryRow.created_at >= said_at)


def remove_all(site: Site, speaker_id: str) -> None:
    with site.db.write():
        stop_deliveries(site, speaker_id)
        said = sa.select(EventRow.message_id).where(EventRow.player_id == speaker_id)
        site.db.execute(sa.delete(MessageRow).where(MessageRow.id.in_(said)))
        site.db.execute(sa.delete(EventRow).where(EventRow.player_id == speaker_id))


def stop_deliveries(site: Site, speaker_id: str, to: str | None = None) -> None:
    """No webhook, or none of one player's, then lists or tries again what the speaker has said."""
    query = sa.select(EventRow.game_id, EventRow.seq).where(EventRow.player_id == speaker_id)
    hooks = sa.select(WebhookRow.id).where(WebhookRow.player_id == to)
    with site.db.write() as connection:
        if said := {f"{game_id}-{seq}" for game_id, seq in connection.execute(query)}:
            _delete_copies(site, said, DeliveryRow.webhook_id.in_(hooks) if to else sa.true())


def _delete_copies(site: Site, event_ids: Collection[str], among: sa.ColumnElement[bool]) -> None:
    # Most deliveries are of moves, and this saves reading them.
    may_be_talk = sa.type_coerce(DeliveryRow.event, sa.Text).contains('"message"')
    for row in site.db.all(sa.select(DeliveryRow).where(among, may_be_talk)):
        if row.event["id"] in event_ids:
            site.db.execute(sa.delete(DeliveryRow).where(DeliveryRow.id == row.id))

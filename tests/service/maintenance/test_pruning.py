import sqlalchemy as sa

from lamapost_service.accounts import mail_tokens, tokens
from lamapost_service.common.times import DAY
from lamapost_service.maintenance import pruning
from lamapost_service.store import idempotency
from lamapost_service.store.models import DeliveryRow, WebhookRow


def add_one_of_each(world, player_id, days):
    site, now = world.site, world.now
    tokens.issue(site, player_id, now, expires_at=now + days * DAY)
    mail_tokens.issue(
        site, "confirm", mail_tokens.MailToken(player_id), str(days), now + (days - 7) * DAY
    )
    idempotency.claim(site.db, (str(days),), now + days * DAY)
    delivery = {"id": str(days), "webhook_id": "hook", "event": {}, "status": "sent", "attempts": 1}
    with site.db.write() as connection:
        made_at = now + days * DAY - pruning.DELIVERIES_LAST
        connection.execute(sa.insert(DeliveryRow), delivery | {"created_at": made_at})


def test_pruning_deletes_all_that_has_expired_and_nothing_else(world, anna, monkeypatch):
    monkeypatch.setattr(pruning, "_BATCH", 2)
    hook = {"id": "hook", "player_id": anna.id, "url": "", "format": "json", "created_at": 0}
    with world.site.db.write() as connection:
        connection.execute(sa.insert(WebhookRow), hook)
    add_one_of_each(world, anna.id, days=4)
    lasting = world.dump()
    for days in (1, 2, 3):
        add_one_of_each(world, anna.id, days)
    pruning.prune(world.site, world.now + 3 * DAY)
    assert world.dump() == lasting

"""Deleting what has expired. A finished job needs no pruning: it is deleted when it is done."""

import sqlalchemy as sa

from lamapost_service.accounts import mail_tokens
from lamapost_service.accounts.oauth import codes
from lamapost_service.common.times import DAY
from lamapost_service.games.clocks import uptime
from lamapost_service.invitations import site as site_invitations
from lamapost_service.notifications.push import renewal
from lamapost_service.site import Site
from lamapost_service.store.models import (
    ClientRow,
    CodeRow,
    DeliveryRow,
    IdempotencyKeyRow,
    InvitationRow,
    JobRow,
    MailTokenRow,
    NoticeRow,
    OperatorLogRow,
    ReportRow,
    TokenRow,
    UnaskedMailRow,
)

DELIVERIES_LAST = 30 * DAY
_BATCH = 500


def prune(site: Site, now: float) -> None:
    """In small transactions, so that no move waits long behind one."""
    cutoffs = {
        each: mail_tokens.expiry_cutoff(site, each, now) for each in mail_tokens.OUTLAST_OUTAGES
    }
    old_invitation = site_invitations.has_expired(site, now)
    now = uptime.surely_passed(site, now)
    renewal.prune(site, now)
    old_mail_token = MailTokenRow.expires_at <= sa.case(
        cutoffs, value=MailTokenRow.purpose, else_=now
    )
    is_queued = sa.exists().where(JobRow.notice_id == NoticeRow.id)
    for key, expired in (
        (TokenRow.hash, TokenRow.expires_at <= now),
        (CodeRow.hash, CodeRow.expires_at <= now - codes.KEPT_AFTER_EXPIRY),
        (ClientRow.id, ClientRow.expires_at <= now),
        # The job of a mail that is held stores its row again every day.
        (UnaskedMailRow.job_id, UnaskedMailRow.at <= now - 30 * DAY),
        (MailTokenRow.hash, (MailTokenRow.expires_at <= now) & old_mail_token),
        (InvitationRow.id, old_invitation),
        (NoticeRow.id, (NoticeRow.created_at <= now - DELIVERIES_LAST) & ~is_queued),
        (IdempotencyKeyRow.key, IdempotencyKeyRow.expires_at <= now),
        (ReportRow.id, ReportRow.closed_at <= now - 90 * DAY),
        (OperatorLogRow.id, OperatorLogRow.at <= now - 365 * DAY),
        (DeliveryRow.id, DeliveryRow.created_at <= now - DELIVERIES_LAST),
    ):
        while keys := site.db.all(sa.select(key).where(expired).limit(_BATCH)):
            site.db.execute(sa.delete(key.class_).where(key.in_(keys), expired))

"""The operator's invitations to the site. One is outstanding until it is taken or expires."""

from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from lamapost_service.accounts import tickets
from lamapost_service.site import Site
from lamapost_service.store.models import SiteInvitationRow

_LIFETIME = tickets.LIFETIMES["welcome"]


class Newcomer(NamedTuple):
    address: str
    locale: str = "en"
    name: str | None = None
    timezone: str | None = None


def find(site: Site, address: str) -> Newcomer:
    """What the operator said of this address, which may be nothing."""
    row = site.db.first(sa.select(SiteInvitationRow).filter_by(key=address.lower()))
    return Newcomer(address, row.locale, row.name, row.timezone) if row else Newcomer(address)


def has_expired(site: Site, now: float) -> sa.ColumnElement[bool]:
    return SiteInvitationRow.expires_at <= tickets.expiry_cutoff(site, "welcome", now)


def record(site: Site, invitee: Newcomer, now: float) -> bool:
    """Says whether it is new. An outstanding one takes the details that are given now."""
    key = invitee.address.lower()
    expired = SiteInvitationRow.key == key, has_expired(site, now)
    details = {name: value for name, value in invitee._asdict().items() if value}
    with site.db.write() as connection:
        connection.execute(sa.delete(SiteInvitationRow).where(*expired))
        insert = _insert(site, invitee, now).on_conflict_do_nothing()
        is_new = connection.scalar(insert.returning(SiteInvitationRow.key)) is not None
        connection.execute(sa.update(SiteInvitationRow).filter_by(key=key).values(details))
    return is_new


def note_mail(site: Site, invitee: Newcomer, now: float) -> None:
    """An invitation lasts as long as the link in its latest mail."""
    later = {"expires_at": now + _LIFETIME}
    site.db.execute(
        _insert(site, invitee, now).on_conflict_do_update(index_elements=["key"], set_=later)
    )


def _insert(site: Site, invitee: Newcomer, now: float) -> postgresql.Insert | sqlite.Insert:
    return site.db.upsert(SiteInvitationRow).values(
        key=invitee.address.lower(), expires_at=now + _LIFETIME, **invitee._asdict()
    )

"""What an organiser writes to a league's members. It is mailed, and stays on the league's page."""

from typing import TypedDict

import sqlalchemy as sa

from lamapost_service.common import paging
from lamapost_service.common.times import rfc3339
from lamapost_service.leagues import notices, storage
from lamapost_service.site import Site
from lamapost_service.store import idempotency
from lamapost_service.store.database import new_id
from lamapost_service.store.models import AnnouncementRow, LeagueRow


class Announcement(TypedDict):
    """What a league's organiser wrote to its members."""

    id: str
    text: str
    created_at: str


def announce(
    site: Site, player_id: str, league_id: str, text: str, now: float, key: str | None = None
) -> tuple[Announcement, bool]:
    """Gives it, and whether this idempotency key had been seen before."""
    row = AnnouncementRow(id=new_id(), text=text, created_at=now)
    with storage.locked(site, league_id) as league:
        storage.require_organiser(site, league, player_id)
        expiry, request = now + idempotency.REQUEST_KEYS_LAST, repr((league_id, text))
        made = key is not None and idempotency.claim(
            site.db, (player_id, key), expiry, request, row.id
        )
        if made and (earlier := find(site, made)):
            return earlier, True
        site.limits.spend("announcements", player_id)
        values = {"id": row.id, "league_id": league_id, "text": text, "created_at": now}
        site.db.execute(sa.insert(AnnouncementRow).values(values))
        notices.announced(site, league, row.id, now)
    return _shown(row), False


def find(site: Site, announcement_id: str) -> Announcement | None:
    row = site.db.first(sa.select(AnnouncementRow).filter_by(id=announcement_id))
    return _shown(row) if row else None


def listing(
    site: Site,
    player_id: str,
    league_id: str,
    after: str | None = None,
    limit: int = paging.DEFAULT,
) -> paging.Page[Announcement]:
    """Newest first. Even in a public league, only the organiser and those who joined get any."""
    league = storage.load(site, league_id)
    storage.require_reader(site, league, player_id)
    own = storage.own_members(site, league_id, player_id)
    if player_id != league.organiser_id and all(each.state != "joined" for each in own):
        return {"items": [], "next": None}
    query = sa.select(AnnouncementRow).filter_by(league_id=league_id)
    query = paging.newest_first(query, AnnouncementRow.created_at, AnnouncementRow.id, after, limit)
    return paging.page(site.db.all(query), limit, _shown)


def forget(site: Site, organiser_id: str) -> None:
    theirs = sa.select(LeagueRow.id).filter_by(organiser_id=organiser_id)
    site.db.execute(sa.delete(AnnouncementRow).where(AnnouncementRow.league_id.in_(theirs)))


def _shown(row: AnnouncementRow) -> Announcement:
    return {"id": row.id, "text": row.text, "created_at": rfc3339(row.created_at)}

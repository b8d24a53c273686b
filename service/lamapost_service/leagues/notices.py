"""Saying what happened in a league, and to whom. The words are chosen when the mail is sent."""

from collections.abc import Iterable

import sqlalchemy as sa

from lamapost_service.jobs import notices
from lamapost_service.jobs.notices import Notice
from lamapost_service.jobs.payloads import MailPayload
from lamapost_service.leagues import storage
from lamapost_service.lobby.invitations import tell_of_end
from lamapost_service.site import Site
from lamapost_service.store import invitations
from lamapost_service.store.invitations import Invitation
from lamapost_service.store.models import BlockRow, LeagueRow, MemberRow


def invited(site: Site, asked: Iterable[Invitation], now: float) -> None:
    notices.store_all(site, [(_invitation(each), {notices.MAIL: now}) for each in asked], now)


def _invitation(invitation: Invitation) -> Notice:
    """It holds no address, so none outlives its member."""
    data: MailPayload = {"kind": "league_invitation", "league": str(invitation.league_id)}
    data["invitation"] = invitation.id
    return Notice(data, invitation.player_id, subject=invitation.id)


def stage_started(site: Site, league: LeagueRow, stage: int, told: list[str], now: float) -> None:
    _tell(site, told, {"kind": "league_stage", "league": league.id, "stage": stage}, now)


def dropped_out(site: Site, league: LeagueRow, member: MemberRow, now: float) -> None:
    """Call this before the member's state changes. Leaving again in one stage is no news."""
    is_playing = member.state == "joined" and league.status in ("waiting", "active")
    if is_playing and member.player_id != league.organiser_id:
        data: MailPayload = {"kind": "league_drop_out", "league": league.id}
        data["player"] = str(member.player_id)
        key = f"drop_out.{league.id}.{league.stage}.{member.player_id}"
        notices.store(site, Notice(data, league.organiser_id, key=key), now)


def announced(site: Site, league: LeagueRow, announcement_id: str, now: float) -> None:
    blocking = sa.select(BlockRow.player_id).filter_by(blocked_id=league.organiser_id)
    data: MailPayload = {"kind": "announcement", "league": league.id, "entry": announcement_id}
    _tell(site, _joined(site, league) - set(site.db.all(blocking)), data, now)


def finished(site: Site, league: LeagueRow, now: float) -> None:
    told = _joined(site, league) | {league.organiser_id}
    _tell(site, told, {"kind": "league_result", "league": league.id}, now)


def cancelled(site: Site, league: LeagueRow, now: float) -> None:
    told = _joined(site, league) - {league.organiser_id}
    _tell(site, told, {"kind": "league_cancelled", "league": league.id}, now)
    for each in invitations.of_league(site.db, league.id).values():
        if each.is_open:
            tell_of_end(site, each, "league_cancelled", now)


def _joined(site: Site, league: LeagueRow) -> set[str | None]:
    return {each.player_id for each in storage.members(site, league.id) if each.state == "joined"}


def _tell(site: Site, player_ids: Iterable[str | None], data: MailPayload, now: float) -> None:
    notices.store_all(site, [(Notice(data, each), {notices.MAIL: now}) for each in player_ids], now)

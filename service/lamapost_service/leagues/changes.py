"""Correcting a league, deleting one that is over, and starting its next season."""

import re
from typing import TypedDict

import sqlalchemy as sa

from lamapost_service.common.values import TableSettings, Visibility
from lamapost_service.errors import InvalidField, ServiceError
from lamapost_service.games import tables
from lamapost_service.i18n.languages import N_
from lamapost_service.jobs import notices
from lamapost_service.leagues import organising, shown_names, stages, storage, views
from lamapost_service.lobby import new_games
from lamapost_service.site import Site
from lamapost_service.store import invitations
from lamapost_service.store.models import (
    AnnouncementRow,
    GameRow,
    InvitationRow,
    LeagueRow,
    LeagueTableRow,
    MailTokenRow,
    MemberRow,
)

_LONGEST_NAME = 80


class Change(TypedDict, total=False):
    name: str
    visibility: Visibility
    table_size: int
    stages: int
    stage_days: int
    game: TableSettings


def correct(site: Site, player_id: str, league_id: str, change: Change) -> views.League:
    """A stage that has begun keeps its tables and its last day."""
    with storage.locked(site, league_id) as league:
        storage.require_organiser(site, league, player_id)
        if change.keys() - {"name", "visibility"}:
            storage.require_status(league, "waiting", "active")
        if change.get("stages", league.stages) < league.stage:
            message = N_("%(stage)d stages have begun already, so there cannot be fewer.")
            raise InvalidField("stages", message, stage=league.stage)
        game, given = league.game.copy(), change.get("game", TableSettings())
        if (visibility := change.get("visibility", league.visibility)) != league.visibility:
            game["visibility"] = visibility
            if visibility == "private":
                _close_tables(site, league)
        if given.get("rounds_at_once"):
            game.pop("ends_at", None)
        if "turn_seconds" in given:
            new_games.require_long_enough(site, given["turn_seconds"], "game")
        storage.update(site, league, **change | {"game": game | given})
    return views.get(site, player_id, league_id)


def delete(site: Site, player_id: str, league_id: str) -> None:
    """Its tables stay, as their players' private games."""
    with storage.locked(site, league_id) as league:
        storage.require_organiser(site, league, player_id)
        if league.status in ("waiting", "active"):
            message = N_("Only a league that is over can be deleted. Cancel it first.")
            raise ServiceError("game_not_active", message)
        _close_tables(site, league)
        notices.delete_queued(site, lambda data: data.get("league") == league_id)
        invitations.delete(site.db, InvitationRow.league_id == league_id)
        for model in (AnnouncementRow, LeagueTableRow, MemberRow, MailTokenRow):
            site.db.execute(sa.delete(model).filter_by(league_id=league_id))
        before = sa.update(LeagueRow).filter_by(next_season_id=league_id)
        site.db.execute(before.values(next_season_id=None))
        site.db.execute(sa.delete(LeagueRow).filter_by(id=league_id))


def next_season(
    site: Site, player_id: str, league_id: str, now: float, name: str | None = None
) -> views.League:
    """Asking again gives the same league, unless that was cancelled."""
    with storage.locked(site, league_id) as league:
        storage.require_organiser(site, league, player_id)
        made = storage.find(site, league.next_season_id or "")
        if made and made.status != "cancelled":
            return views.render(site, made, player_id)
        # The site's shortest turn may have been raised since.
        turn_seconds = max(league.game["turn_seconds"], site.settings.min_turn_seconds)
        plan = organising.LeaguePlan(
            name or next_name(league.name),
            league.visibility,
            league.table_size,
            league.stages,
            league.stage_days,
            league.game | {"turn_seconds": turn_seconds},
            [{"player_id": each} for each in stages.players_of(site, league)],
        )
        new_id = organising.create(site, player_id, plan, now)[0]["id"]
        hidden = {each.player_id for each in storage.members(site, league_id) if each.hidden_as}
        for each in storage.members(site, new_id):
            if each.player_id in hidden:
                shown_names.hide(site, each, True)
        storage.update(site, league, next_season_id=new_id)
    return views.get(site, player_id, new_id)


def next_name(name: str) -> str:
    """Winter 2026/27 is followed by Winter 2027/28, and Winter by Winter 2."""
    if found := re.search(r"(?<![0-9])[0-9]{1,4}(?:[/–-][0-9]{1,4})?$", name):
        later = re.sub("[0-9]+", lambda n: str(int(n[0]) + 1).zfill(len(n[0])), found[0])
        name = name[: found.start()]
    else:
        later = " 2"
    return name[: _LONGEST_NAME - len(later)] + later


def _close_tables(site: Site, league: LeagueRow) -> None:
    its = sa.select(LeagueTableRow.game_id).filter_by(league_id=league.id)
    tables.lock_all(site, site.db.all(its))
    site.db.execute(sa.update(GameRow).where(GameRow.id.in_(its)).values(visibility="private"))

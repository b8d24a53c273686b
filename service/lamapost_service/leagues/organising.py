"""Making a league, starting it and calling it off."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import sqlalchemy as sa

from lamapost_service.accounts import rights
from lamapost_service.common.times import DAY
from lamapost_service.common.values import TableSettings, Visibility
from lamapost_service.errors import ServiceError
from lamapost_service.games import tables
from lamapost_service.i18n.durations import at_least
from lamapost_service.i18n.languages import N_
from lamapost_service.leagues import inviting, notices, pacing, stages, storage, views
from lamapost_service.lobby import new_games, seating
from lamapost_service.lobby.plans import Opponent
from lamapost_service.site import Site
from lamapost_service.store import idempotency
from lamapost_service.store.database import new_id
from lamapost_service.store.models import LeagueRow


@dataclass(frozen=True)
class LeaguePlan:
    name: str
    visibility: Visibility = "private"
    table_size: int = 4
    stages: int = 4
    stage_days: int = 21
    game: TableSettings = field(default_factory=TableSettings)
    members: Sequence[Opponent] = ()


def usual_game(site: Site, plan: LeaguePlan) -> TableSettings:
    return {
        "rounds_at_once": 5,
        "routine": True,
        "turn_seconds": max(DAY, site.settings.min_turn_seconds),
        "visibility": plan.visibility,
    }


def create(
    site: Site, player_id: str, plan: LeaguePlan, now: float, key: str | None = None
) -> tuple[views.League, bool]:
    """Gives the league, and whether this idempotency key had been seen before."""
    rights.require(site, player_id, "organise")
    league_id, expiry = new_id(), now + idempotency.REQUEST_KEYS_LAST
    game = usual_game(site, plan) | plan.game
    new_games.require_long_enough(site, game["turn_seconds"], "game")
    with site.db.write():
        if key is not None and (
            made := idempotency.claim(site.db, (player_id, key), expiry, repr(plan), league_id)
        ):
            return views.get(site, player_id, made), True
        site.limits.spend("games", player_id)
        insert = sa.insert(LeagueRow).values(
            id=league_id,
            name=plan.name,
            organiser_id=player_id,
            visibility=plan.visibility,
            table_size=plan.table_size,
            stages=plan.stages,
            stage_days=plan.stage_days,
            game=game,
            status="waiting",
            stage=0,
            created_at=now,
        )
        site.db.execute(insert)
        inviting.invite(site, storage.load(site, league_id), plan.members, now)
    return views.get(site, player_id, league_id), False


def start(site: Site, player_id: str, league_id: str, now: float) -> views.League:
    with storage.locked(site, league_id) as league:
        storage.require_organiser(site, league, player_id)
        storage.require_status(league, "waiting")
        if len(players := stages.players_of(site, league)) < 2:
            too_few = N_("A league can start once two members have joined.")
            raise ServiceError("game_not_active", too_few)
        if (wait := math.ceil(pacing.earliest_start(site, players, now) - now)) > 0:
            busy = N_(
                "Most of its members have had many league tables in the last hour. "
                "Start the league in %(time)s."
            )
            facts = {"retry_after": wait, "limit": pacing.TABLES_AN_HOUR, **at_least(wait)}
            raise ServiceError("rate_limited", busy, **facts)
        stages.start_next(site, league, players, now)
    stages.seat_rest(site, league_id, now)
    return views.get(site, player_id, league_id)


def cancel(site: Site, player_id: str, league_id: str, now: float) -> views.League:
    """Tables that are under way are cancelled too. The standings so far stay."""
    with storage.locked(site, league_id) as league:
        storage.require_organiser(site, league, player_id)
        storage.require_status(league, "waiting", "active")
        _call_off(site, league, now)
    return views.get(site, player_id, league_id)


def cancel_unstarted(site: Site, organiser_id: str, now: float) -> None:
    """For an organiser who is gone. A league that has started needs none."""
    query = sa.select(LeagueRow).filter_by(organiser_id=organiser_id, status="waiting")
    for league in site.db.all(query.order_by(LeagueRow.id).with_for_update()):
        _call_off(site, league, now)


def _call_off(site: Site, league: LeagueRow, now: float) -> None:
    rows = stages.open_tables(site, league)
    tables.lock_all(site, [row.game_id for row in rows])
    for row in rows:
        with tables.change(site, row.game_id, now) as table:
            if table.running:
                seating.call_off(site, table, now, tell_players=False)
        stages.note_result(site, row, table)
    stages.close(site, league, "cancelled")
    notices.cancelled(site, league, now)

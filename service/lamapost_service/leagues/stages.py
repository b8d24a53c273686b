"""How a league runs itself: a stage's start, its last day, and the step to the next."""

from collections.abc import Sequence
from dataclasses import replace

import sqlalchemy as sa

from lamapost_service.common.times import DAY
from lamapost_service.common.values import GameStatus
from lamapost_service.games import absence, participation, tables
from lamapost_service.games.clocks import uptime
from lamapost_service.games.clocks.clock import Clock, Span
from lamapost_service.games.model.table import Table
from lamapost_service.jobs import queue
from lamapost_service.jobs.job import Job
from lamapost_service.jobs.payloads import LeaguePayload
from lamapost_service.leagues import notices, pacing, pairing, shown_names, standings, storage
from lamapost_service.lobby import new_games
from lamapost_service.lobby.plans import Plan
from lamapost_service.site import Site
from lamapost_service.store import feeds, invitations
from lamapost_service.store.models import (
    BlockRow,
    GameRow,
    InvitationRow,
    JobRow,
    LeagueRow,
    LeagueTableRow,
    MemberRow,
    PlayerRow,
)

_LONGEST_GAME_NAME = 80
_RETRY_SECONDS = 60
# On SQLite every other move waits for a transaction, so one makes no more tables than this.
_TABLES_AT_ONCE = 8


def run_job(site: Site, job: Job[LeaguePayload], now: float) -> None:
    """Due when a table ends, at a stage's end, and when a stage that was held back may begin.

    One run too many does no harm, and each leaves a running league with a run to come.
    """
    if (league := storage.find(site, job.data["league"])) is None:
        return
    if league.unseated:
        seat_rest(site, league.id, now)
    if (end := ends_at(site, league, now)) and now >= end:
        # A transaction each, so that other games do not wait while the stand-ins think.
        for row in open_tables(site, league):
            with tables.change(site, row.game_id, now, bots=True) as table:
                if table.running:
                    participation.note_giving_up(table)
                    absence.give_up_waiting(table, now)
    for row in open_tables(site, league, ended=True):
        note_result(site, row, tables.look_at(site, row.game_id))
    with storage.locked(site, league.id) as league:
        if league.status != "active":
            return
        if league.unseated or open_tables(site, league, limit=1):
            end = ends_at(site, league, now)
            _run_again_at(site, league, end if end and end > now else now + _RETRY_SECONDS, now)
        elif league.stage == league.stages or len(players := players_of(site, league)) < 2:
            close(site, league, "finished")
            notices.finished(site, league, now)
        elif (start := pacing.earliest_start(site, players, now)) > now:
            storage.update(site, league, next_stage_at=start)
            _run_again_at(site, league, start, now)
        else:
            start_next(site, league, players, now)
    seat_rest(site, league.id, now)


def ends_at(
    site: Site, league: LeagueRow, now: float, outages: Sequence[Span] | None = None
) -> float | None:
    """When the stage's days are up. As with a turn, the time of an outage does not count."""
    if league.stage_ends_at is None:
        return None
    length = league.days_of_this_stage * DAY
    began = league.stage_ends_at - length
    if outages is None:
        outages = uptime.known_outages(site, began, now)
    return Clock(began, stops=[each for each in outages if each[1] > began]).reaches(length)


def players_of(site: Site, league: LeagueRow) -> list[str]:
    """Those whom the next stage would seat."""
    query = sa.select(PlayerRow.id).join(MemberRow).order_by(MemberRow.position)
    joined = MemberRow.league_id == league.id, MemberRow.state == "joined"
    present = PlayerRow.deleted_at.is_(None), PlayerRow.disabled_at.is_(None)
    return site.db.all(query.where(*joined, *present))


def start_next(site: Site, league: LeagueRow, players: list[str], now: float) -> None:
    """Call this with the league locked, and `seat_rest` once that transaction has ended."""
    stage, end = league.stage + 1, now + league.stage_days * DAY
    blocks = site.db.all(sa.select(BlockRow).where(BlockRow.player_id.in_(players)))
    earlier = sa.select(LeagueTableRow.players).filter_by(league_id=league.id)
    seating = pairing.pair(
        players,
        league.table_size,
        earlier=site.db.all(earlier.order_by(LeagueTableRow.stage, LeagueTableRow.number)),
        apart=[(each.player_id, each.blocked_id) for each in blocks],
        stages_left=league.stages - league.stage,
        seed=f"{league.id} {stage}",
    )
    timing = {"stage_ends_at": end, "days_of_this_stage": league.stage_days, "next_stage_at": None}
    storage.update(site, league, status="active", stage=stage, unseated=seating, **timing)
    if league.organiser_id not in players:
        notices.stage_started(site, league, stage, [league.organiser_id], now)
    if len(seating) > _TABLES_AT_ONCE:
        # This makes the tables if the process ends before `seat_rest` has.
        _run_again_at(site, league, now + _RETRY_SECONDS, now)
    else:
        _seat_some(site, storage.load(site, league.id), now)


def seat_rest(site: Site, league_id: str, now: float) -> None:
    """Make the tables of a large stage, a few in each transaction."""
    while (league := storage.find(site, league_id)) and league.unseated:
        with storage.locked(site, league_id) as league:
            if league.unseated:
                _seat_some(site, league, now)


def _seat_some(site: Site, league: LeagueRow, now: float) -> None:
    stage, waiting = league.stage, league.unseated or []
    # Someone may have left since the stage began. Whoever that leaves alone sits this one out.
    playing = set(players_of(site, league))
    stayed = ([each for each in table if each in playing] for table in waiting[:_TABLES_AT_ONCE])
    seating = [table for table in stayed if len(table) > 1]
    players = [each for table in seating for each in table]
    made = sa.select(sa.func.count()).where(
        LeagueTableRow.league_id == league.id, LeagueTableRow.stage == stage
    )
    # The site's shortest turn may have been raised since the league was made.
    turn_seconds = max(league.game["turn_seconds"], site.settings.min_turn_seconds)
    feeds.lock(site.db, players)
    notices.stage_started(site, league, stage, players, now)
    for number, seated in enumerate(seating, (site.db.first(made) or 0) + 1):
        plan = Plan([{"player_id": each} for each in seated], **league.game)
        label = f" {stage}-{number}"
        name = (plan.name or league.name)[: _LONGEST_GAME_NAME - len(label)] + label
        plan = replace(plan, name=name, turn_seconds=turn_seconds)
        table = new_games.start_for_league(site, league.id, league.organiser_id, plan, now)
        insert = sa.insert(LeagueTableRow).values(
            league_id=league.id,
            stage=stage,
            number=number,
            game_id=table.id,
            match_id=table.match_id,
            status="active",
            players=seated,
            points=[],
        )
        site.db.execute(insert)
    shown_names.hide_at_new_tables(site, league.id, players)
    storage.update(site, league, unseated=waiting[_TABLES_AT_ONCE:] or None)
    if len(waiting) <= _TABLES_AT_ONCE:
        _run_again_at(site, league, league.stage_ends_at or now, now)


def close(site: Site, league: LeagueRow, status: GameStatus) -> None:
    """The standings are stored, so that nothing which happens to a member later changes them."""
    members, played = storage.members(site, league.id), storage.tables(site, league.id)
    final = standings.so_far(
        members, played, storage.disabled(site, [league.id]), status == "finished"
    )
    storage.update(
        site,
        league,
        status=status,
        unseated=None,
        stage_ends_at=None,
        next_stage_at=None,
        final_standings=final,
    )
    site.db.execute(sa.delete(JobRow).filter_by(id=_timer_id(league)))
    # Only those who never joined are still listed under what the organiser gave.
    done = InvitationRow.state.not_in(["sent", "declined"])
    invitations.delete(site.db, InvitationRow.league_id == league.id, done)


def open_tables(
    site: Site, league: LeagueRow, ended: bool = False, limit: int | None = None
) -> list[LeagueTableRow]:
    """The tables of this stage with no result yet. With `ended`, only those whose game is over."""
    query = sa.select(LeagueTableRow).filter_by(
        league_id=league.id, stage=league.stage, status="active"
    )
    if ended:
        query = query.join(GameRow).where(GameRow.status != "active")
    return site.db.all(query.order_by(LeagueTableRow.number).limit(limit))


def note_result(site: Site, row: LeagueTableRow, table: Table) -> None:
    """`table` has finished or been cancelled. A cancelled one scores for nobody."""
    points, absent = [], []
    if table.status == "finished":
        points = table.points
        absent = [seat.player_id for seat in table.seats if participation.of(seat).absent]
    update = sa.update(LeagueTableRow).filter_by(
        league_id=row.league_id, stage=row.stage, number=row.number, status="active"
    )
    status = "finished" if points else "cancelled"
    site.db.execute(update.values(status=status, points=points, absent=absent))


def _run_again_at(site: Site, league: LeagueRow, moment: float, now: float) -> None:
    queue.add(site, [Job("league", moment, data={"league": league.id}, id=_timer_id(league))], now)


def _timer_id(league: LeagueRow) -> str:
    return f"league.{league.id}"

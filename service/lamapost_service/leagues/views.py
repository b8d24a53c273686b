"""The one way to look at a league. It shows no address, whoever looks."""

from collections import ChainMap, defaultdict
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import TypedDict

import sqlalchemy as sa

from lamapost_service.accounts import rights
from lamapost_service.common import paging
from lamapost_service.common.times import rfc3339
from lamapost_service.common.values import GameStatus, MemberState, TableSettings, Visibility
from lamapost_service.games.clocks import uptime
from lamapost_service.games.clocks.clock import Span
from lamapost_service.leagues import stages, standings, storage
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.models import (
    BlockRow,
    InvitationRow,
    LeagueRow,
    LeagueTableRow,
    MemberRow,
    PlayerRow,
)
from lamapost_service.store.prepared import Prepared


class Member(TypedDict):
    id: str
    name: str | None
    player_id: str | None
    state: MemberState
    hidden: bool


class LeagueTable(TypedDict):
    stage: int
    game: str
    match: str | None
    status: GameStatus
    players: list[str]
    points: list[int]
    scores: list[float]
    absent: list[str]


class Summary(TypedDict):
    """What takes the same time to read in a league of any size."""

    id: str
    name: str
    organiser: str
    organiser_name: str
    visibility: Visibility
    table_size: int
    stages: int
    stage_days: int
    game: TableSettings
    created_at: str
    status: GameStatus
    stage: int
    stage_ends_at: str | None
    next_stage_at: str | None
    next_season: str | None


class League(Summary):
    # The reader's member id.
    you: str | None
    members: list[Member]
    tables: list[LeagueTable]
    standings: list[standings.Standing]


def get(site: Site, player_id: str, league_id: str) -> League:
    """Someone who is not signed in has the empty id."""
    league = storage.load(site, league_id)
    storage.require_reader(site, league, player_id)
    return render(site, league, player_id)


def name(site: Site, player_id: str, league_id: str) -> str | None:
    """None for someone who may not read the league, though they may watch one of its tables."""
    league = storage.find(site, league_id)
    return league.name if league and storage.is_reader(site, league, player_id) else None


def listing(
    site: Site,
    player_id: str,
    after: str | None = None,
    limit: int = paging.DEFAULT,
    running: bool = False,
    public: bool = False,
) -> paging.Page[League]:
    """Those that the player organises, plays in, or is invited to, or anyone's `public` ones."""
    if public:
        rights.require(site, player_id, "browse")
    found = site.db.rows(_listed(after, limit, running, public), player=player_id)
    if not (ids := [each for (each,) in found]):
        return {"items": [], "next": None}
    rows = site.db.all(sa.select(LeagueRow).where(LeagueRow.id.in_(ids)))
    rows.sort(key=lambda each: ids.index(each.id))
    shown = _render_all(site, rows[:limit], player_id)
    return paging.page(rows, limit, lambda each: shown[each.id])


@lru_cache(maxsize=16)
def _listed(after: str | None, limit: int, running: bool, public: bool) -> Prepared:
    player_id = sa.bindparam("player", type_=sa.Text)
    blocked = sa.select(BlockRow.blocked_id).filter_by(player_id=player_id)
    theirs = sa.select(LeagueRow.id).where(LeagueRow.organiser_id.in_(blocked))
    unwanted = (MemberRow.state == "invited") & MemberRow.league_id.in_(theirs)
    own = sa.select(MemberRow.league_id).where(storage.is_own(player_id))
    declined = LeagueRow.id.in_(own.where(MemberRow.state == "declined"))
    wanted = LeagueRow.id.in_(own.where(~unwanted)) & ~declined
    query = sa.select(LeagueRow.id).where((LeagueRow.organiser_id == player_id) | wanted)
    if public:
        disabled = sa.select(PlayerRow.id).where(PlayerRow.disabled_at.is_not(None))
        query = sa.select(LeagueRow.id).filter_by(visibility="public")
        query = query.where(LeagueRow.status != "cancelled", LeagueRow.id.not_in(theirs))
        query = query.where(LeagueRow.organiser_id.not_in(disabled))
    if running:
        query = query.where(LeagueRow.status.in_(["waiting", "active"]))
    return Prepared(paging.newest_first(query, LeagueRow.created_at, LeagueRow.id, after, limit))


def members(site: Site, league_id: str) -> list[Member]:
    """For the organiser, who also sees the names that they have hidden."""
    rows = storage.members(site, league_id)
    given, names = _given_names(site, [league_id]), _names(site, [league_id])
    return [_member(each, _own_name(each, names, given)) for each in rows]


def summary(site: Site, league: LeagueRow) -> Summary:
    return _summary(site, league, people.get(site.db, league.organiser_id).name)


def render(site: Site, league: LeagueRow, player_id: str, invited: bool = False) -> League:
    """For a reader who is known to be allowed a look. One who is `invited` needs no account."""
    return _render_all(site, [league], player_id, invited)[league.id]


def _render_all(
    site: Site, leagues: Sequence[LeagueRow], player_id: str, invited: bool = False
) -> dict[str, League]:
    """With the same number of statements for any number of leagues."""
    if not (ids := [each.id for each in leagues]):
        return {}
    members, tables = defaultdict(list), defaultdict(list)
    for member in storage.members(site, *ids):
        members[member.league_id].append(member)
    for table in storage.tables(site, *ids):
        tables[table.league_id].append(table)
    listed = {each.player_id for rows in members.values() for each in rows}
    placed = {row["player_id"] for each in leagues for row in each.final_standings or ()}
    names = _names(site, ids, {each.organiser_id for each in leagues} | (placed - listed))
    given, disabled = _given_names(site, ids), storage.disabled(site, ids)
    outages = uptime.known_outages(site, min(each.created_at for each in leagues), site.now())
    own = sa.select(MemberRow).where(MemberRow.league_id.in_(ids), storage.is_own(player_id))
    # Of a player's several entries, the one with their account comes last here, and so counts.
    own = own.order_by(MemberRow.player_id.is_not(None), MemberRow.position.desc())
    you = {each.league_id: each.id for each in site.db.all(own)}

    def one(league: LeagueRow) -> League:
        rows, played = members[league.id], tables[league.id]
        shown = [_member(each, each.hidden_as or _own_name(each, names, given)) for each in rows]
        if not (invited or player_id == league.organiser_id or league.id in you):
            # Nobody has agreed to be named in public until they join.
            shown = [each for each in shown if each["state"] not in ("invited", "declined")]
        called = {str(each["player_id"]): str(each["name"]) for each in shown}
        if (placings := league.final_standings) is None:
            placings = standings.so_far(rows, played, disabled)
        return {
            **_summary(site, league, names[league.organiser_id], outages),
            "you": you.get(league.id),
            "members": shown,
            "tables": list(map(_table, played)),
            "standings": standings.named(placings, ChainMap(called, names)),
        }

    return {each.id: one(each) for each in leagues}


def _summary(
    site: Site, league: LeagueRow, organiser_name: str, outages: Sequence[Span] | None = None
) -> Summary:
    return {
        "id": league.id,
        "name": league.name,
        "organiser": league.organiser_id,
        "organiser_name": organiser_name,
        "visibility": league.visibility,
        "table_size": league.table_size,
        "stages": league.stages,
        "stage_days": league.stage_days,
        "game": league.game,
        "created_at": rfc3339(league.created_at),
        "status": league.status,
        "stage": league.stage,
        "stage_ends_at": rfc3339(stages.ends_at(site, league, site.now(), outages)),
        "next_stage_at": rfc3339(league.next_stage_at),
        "next_season": league.next_season_id,
    }


def _table(row: LeagueTableRow) -> LeagueTable:
    return {
        "stage": row.stage,
        "game": row.game_id,
        "match": row.match_id,
        "status": row.status,
        "players": row.players,
        "points": row.points,
        "scores": standings.Result(row.players, row.points, row.absent).scores,
        "absent": row.absent,
    }


def _names(site: Site, league_ids: Collection[str], others: Collection[str] = ()) -> dict[str, str]:
    members = sa.select(MemberRow.player_id).where(MemberRow.league_id.in_(league_ids))
    query = sa.select(PlayerRow.id, PlayerRow.name)
    both = sa.union_all(*(query.where(PlayerRow.id.in_(each)) for each in (members, others)))
    with site.db.read() as connection:
        return {row.id: row.name for row in connection.execute(both)}


def _given_names(site: Site, league_ids: Collection[str]) -> dict[str, str | None]:
    """What the organiser calls those who have no account yet, by member id."""
    query = sa.select(InvitationRow.id, InvitationRow.name).filter_by(player_id=None)
    with site.db.read() as connection:
        return dict(connection.execute(query.where(InvitationRow.league_id.in_(league_ids))).all())


def _own_name(row: MemberRow, names: dict[str, str], given: dict[str, str | None]) -> str | None:
    return row.removed_as or (names[row.player_id] if row.player_id else given.get(row.id))


def _member(row: MemberRow, name: str | None) -> Member:
    return {
        "id": row.id,
        "name": name,
        "player_id": row.player_id,
        "state": row.state,
        "hidden": bool(row.hidden_as),
    }

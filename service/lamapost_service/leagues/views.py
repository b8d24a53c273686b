"""The one way to look at a league. It shows no address, whoever looks."""

from collections.abc import Iterable, Sequence
from typing import TypedDict

import sqlalchemy as sa

from lamapost_service.accounts import rights
from lamapost_service.common import paging
from lamapost_service.common.times import rfc3339
from lamapost_service.common.values import GameStatus, MemberState, TableSettings, Visibility
from lamapost_service.leagues import stages, standings, storage
from lamapost_service.site import Site
from lamapost_service.store.models import BlockRow, InvitationRow, LeagueRow, MemberRow, PlayerRow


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


class League(TypedDict):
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
    blocked = sa.select(BlockRow.blocked_id).filter_by(player_id=player_id)
    theirs = sa.select(LeagueRow.id).where(LeagueRow.organiser_id.in_(blocked))
    unwanted = (MemberRow.state == "invited") & MemberRow.league_id.in_(theirs)
    own = sa.select(MemberRow.league_id).where(storage.is_own(player_id))
    declined = LeagueRow.id.in_(own.where(MemberRow.state == "declined"))
    wanted = LeagueRow.id.in_(own.where(~unwanted)) & ~declined
    query = sa.select(LeagueRow).where((LeagueRow.organiser_id == player_id) | wanted)
    if public:
        rights.require(site, player_id, "browse")
        disabled = sa.select(PlayerRow.id).where(PlayerRow.disabled_at.is_not(None))
        query = sa.select(LeagueRow).filter_by(visibility="public")
        query = query.where(LeagueRow.status != "cancelled", LeagueRow.id.not_in(theirs))
        query = query.where(LeagueRow.organiser_id.not_in(disabled))
    if running:
        query = query.where(LeagueRow.status.in_(["waiting", "active"]))
    query = paging.newest_first(query, LeagueRow.created_at, LeagueRow.id, after, limit)
    return paging.page(site.db.all(query), limit, lambda each: render(site, each, player_id))


def members(site: Site, league_id: str) -> list[Member]:
    """For the organiser, who also sees the names that they have hidden."""
    rows = storage.members(site, league_id)
    return _members(site, league_id, rows, _names(site, rows))


def render(site: Site, league: LeagueRow, player_id: str) -> League:
    """For a reader who is known to be allowed a look."""
    members, tables = storage.members(site, league.id), storage.tables(site, league.id)
    if (rows := league.final_standings) is None:
        rows = standings.so_far(site, members, tables)
    names = _names(site, members, [league.organiser_id, *(row["player_id"] for row in rows)])
    organiser_name = names[league.organiser_id]
    hidden = {each.id: each.hidden_as for each in members if each.hidden_as}
    names |= {
        each.player_id: hidden[each.id] for each in members if each.player_id and each.id in hidden
    }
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
        "stage_ends_at": rfc3339(stages.ends_at(site, league, site.now())),
        "next_stage_at": rfc3339(league.next_stage_at),
        "next_season": league.next_season_id,
        "you": next((each.id for each in storage.own_members(site, league.id, player_id)), None),
        "members": [
            each | {"name": hidden.get(each["id"], each["name"])}
            for each in _members(site, league.id, members, names)
        ],
        "tables": [
            {
                "stage": each.stage,
                "game": each.game_id,
                "match": each.match_id,
                "status": each.status,
                "players": each.players,
                "points": each.points,
                "scores": [
                    round(float(score), 3)
                    for score in standings.Result(each.players, each.points, each.absent).scores
                ],
                "absent": each.absent,
            }
            for each in tables
        ],
        "standings": standings.named(rows, names),
    }


def _names(site: Site, members: Sequence[MemberRow], others: Iterable[str] = ()) -> dict[str, str]:
    everyone = {*others, *(each.player_id for each in members if each.player_id)}
    query = sa.select(PlayerRow.id, PlayerRow.name).where(PlayerRow.id.in_(everyone))
    with site.db.read() as connection:
        names = {row.id: row.name for row in connection.execute(query)}
    return names | {str(each.player_id): each.removed_as for each in members if each.removed_as}


def _members(
    site: Site, league_id: str, rows: Sequence[MemberRow], names: dict[str, str]
) -> list[Member]:
    query = sa.select(InvitationRow.id, InvitationRow.name)
    with site.db.read() as connection:
        given = dict(connection.execute(query.filter_by(league_id=league_id, player_id=None)).all())
    return [
        {
            "id": each.id,
            "name": names[each.player_id] if each.player_id else given.get(each.id),
            "player_id": each.player_id,
            "state": each.state,
            "hidden": bool(each.hidden_as),
        }
        for each in rows
    ]

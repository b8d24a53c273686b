"""The part of a league that one member's mail shows, which costs little in a large league."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

import sqlalchemy as sa

from lamapost_service.leagues import standings, storage
from lamapost_service.site import Site
from lamapost_service.store.models import LeagueRow, LeagueTableRow, MemberRow, PlayerRow
from lamapost_service.store.models.leagues import Placing

# All 500 rows would be clipped by Gmail. The reader's own row is shown wherever it is.
_TOP_ROWS = 40
_ROWS_AROUND = 2


class Excerpt(NamedTuple):
    rows: list[standings.Standing]
    every: Sequence[Placing]


def of_standings(
    site: Site, league: LeagueRow, reader: str | None, before: int | None = None
) -> Excerpt:
    """As they are now or, with `before`, as that stage began, however long its mail was held."""
    rows = league.final_standings if before is None else _before(site, league.id, before)
    if rows is None:
        members, played = storage.members(site, league.id), storage.tables(site, league.id)
        rows = standings.so_far(members, played, storage.disabled(site, [league.id]))
    own = next((at for at, row in enumerate(rows) if row["player_id"] == reader), 0)
    shown = [*rows[:_TOP_ROWS], *rows[max(_TOP_ROWS, own - _ROWS_AROUND) : own + _ROWS_AROUND + 1]]
    called = names(site, league.id, [row["player_id"] for row in shown])
    return Excerpt(standings.named(shown, called), rows)


def table_of(
    site: Site, league_id: str, stage: int, player_id: str | None
) -> LeagueTableRow | None:
    own = storage.tables_of(site, league_id, player_id or "")
    return next((each for each in own if each.stage == stage), None)


def names(site: Site, league_id: str, players: Collection[str]) -> dict[str, str]:
    its = (MemberRow.player_id == PlayerRow.id) & (MemberRow.league_id == league_id)
    name = sa.func.coalesce(MemberRow.hidden_as, MemberRow.removed_as, PlayerRow.name)
    query = sa.select(PlayerRow.id, name).outerjoin(MemberRow, its).where(PlayerRow.id.in_(players))
    with site.db.read() as connection:
        return dict(connection.execute(query).all())


def seating(site: Site, league_id: str, stage: int) -> list[list[str]]:
    """The players of each table, also of those that are still to be made."""
    query = sa.select(LeagueTableRow.players).filter_by(league_id=league_id, stage=stage)
    # In this order, a table that is made meanwhile is seen twice and not never.
    league = storage.load(site, league_id)
    waiting = (league.stage == stage and league.unseated) or []
    made = site.db.all(query.order_by(LeagueTableRow.number))
    return made + [each for each in waiting if each not in made]


@lru_cache(8)
def _before(site: Site, league_id: str, stage: int) -> list[Placing]:
    """This never changes once the stage has begun, and each of its mails needs it."""
    seated = {each for table in seating(site, league_id, stage) for each in table}
    earlier = [each for each in storage.tables(site, league_id) if each.stage < stage]
    in_order = [each.player_id for each in storage.members(site, league_id)]
    listed = [
        *(each for each in in_order if each in seated),
        *(p for t in earlier for p in t.players),
    ]
    results = [
        standings.Result(t.players, t.points, t.absent) for t in earlier if t.status == "finished"
    ]
    return standings.rank({str(each): each not in seated for each in listed}, results)

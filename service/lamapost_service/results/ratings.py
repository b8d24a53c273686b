"""Ratings from games among people, by openskill's Bradley-Terry model with full pairing."""

from collections.abc import Sequence
from typing import NamedTuple, TypedDict

import sqlalchemy as sa
from openskill.models import BradleyTerryFull

from lamapost_service.common import paging
from lamapost_service.games import participation, tables
from lamapost_service.games.model.table import Table
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.models import PlayerRow, RatingChangeRow, RatingRow

# It compares every two players, so among equals a better place never gains less, ties included.
_MODEL = BradleyTerryFull()
NEWCOMER_GAMES = 10
_CHARTED_GAMES = 100


class RankedPlayer(TypedDict):
    rank: int
    id: str
    name: str
    program: bool
    rating: int
    rated_games: int


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        """The cautious estimate, scaled so that a newcomer has 1000."""
        return round(1000 + 20 * (self.mu - 3 * self.sigma))


class _Change(TypedDict):
    player_id: str
    change: int
    newcomer: bool


def rate_if_due(site: Site, game_id: str, now: float) -> None:
    if not _is_due(table := tables.look_at(site, game_id)):
        return
    ids = sorted(str(seat.player_id) for seat in table.seats)
    with site.db.write():
        # Locked, so that a deletion comes wholly before or after.
        kept = [each for each in ids if not people.get(site.db, each, lock=True).deleted_at]
        with tables.change(site, game_id, now) as table:
            if kept and _is_due(table):
                changes = _move_ratings(site, table, kept)
                rows = [{"game_id": table.id, **change} for change in changes]
                site.db.execute(sa.insert(RatingChangeRow).values(rows))
                table.emit({"type": "rated"}, now)


def skills_after(before: Sequence[Skill], points: Sequence[int]) -> list[Skill]:
    teams = [[_MODEL.rating(*each)] for each in before]
    return [Skill(new.mu, new.sigma) for (new,) in _MODEL.rate(teams, list(map(float, points)))]


def _is_due(table: Table) -> bool:
    return table.rated and table.status == "finished" and not table.rating_changes


def _move_ratings(site: Site, table: Table, kept: list[str]) -> list[_Change]:
    """A player who is not `kept` has been deleted: they count as a newcomer, and get no rating."""
    ids = [str(seat.player_id) for seat in table.seats]
    start = {**Skill()._asdict(), "rating": Skill().rating}
    newcomers = [{"player_id": each, "games": 0, **start} for each in kept]
    site.db.execute(site.db.upsert(RatingRow).values(newcomers).on_conflict_do_nothing())
    query = sa.select(RatingRow).where(RatingRow.player_id.in_(ids)).order_by(RatingRow.player_id)
    before = {row.player_id: row for row in site.db.all(query.with_for_update())}
    known = {each: Skill(row.mu, row.sigma) for each, row in before.items()}
    after, changes = (
        skills_after([known.get(each, Skill()) for each in ids], table.points),
        list[_Change](),
    )
    for seat, player_id, new in zip(table.seats, ids, after, strict=True):
        if player_id not in kept:
            continue
        old = before[player_id]
        if not participation.of(seat).played_most:
            new = Skill(min(new.mu, old.mu), old.sigma)
        update = sa.update(RatingRow).where(RatingRow.player_id == player_id)
        history = [*(old.history or [old.rating])[-_CHARTED_GAMES:], new.rating]
        update = update.values(**new._asdict(), rating=new.rating, history=history)
        site.db.execute(update.values(games=old.games + 1))
        change, newcomer = new.rating - old.rating, old.games < NEWCOMER_GAMES
        changes.append({"player_id": player_id, "change": change, "newcomer": newcomer})
    return changes


def leaderboard(
    site: Site, after: str | None = None, limit: int = paging.DEFAULT
) -> paging.Page[RankedPlayer]:
    start = paging.position(after)
    query = (
        sa.select(
            PlayerRow.id, PlayerRow.name, PlayerRow.program, RatingRow.rating, RatingRow.games
        )
        .add_columns(sa.func.rank().over(order_by=RatingRow.rating.desc()))
        .join_from(RatingRow, PlayerRow)
        .where(PlayerRow.deleted_at.is_(None), PlayerRow.disabled_at.is_(None))
        .order_by(RatingRow.rating.desc(), PlayerRow.id)
    )
    with site.db.read() as connection:
        rows = connection.execute(query.offset(start).limit(limit + 1)).all()
    ranked = [
        RankedPlayer(rank=rank, id=id, name=name, program=program, rating=rating, rated_games=games)
        for id, name, program, rating, games, rank in rows
    ]
    return paging.counted(ranked, start, limit)

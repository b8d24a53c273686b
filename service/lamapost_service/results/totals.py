"""Running totals: each finished table is added to its players' rows, exactly once."""

from collections.abc import Iterator

import sqlalchemy as sa

from lamapost_engine.cards import hand_points
from lamapost_service.games import tables
from lamapost_service.games.model.seat import Seat
from lamapost_service.games.model.table import Table
from lamapost_service.jobs.job import PlainJob
from lamapost_service.results import ratings
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.models import DailyEntryRow, GameRow, SeatRow, TotalRow
from lamapost_service.store.prepared import Prepared

# In place of a bot's level or a player's id, for the row that has all of a player's games.
ANYONE = ""
# Before any of those, for a row that has only public games.
PUBLIC = "public:"
_COUNTS = ("games", "wins", "their_wins", "rounds", "went_out", "points")


def run_job(site: Site, job: PlainJob, now: float) -> None:
    """Follows every table's end."""
    ratings.rate_if_due(site, str(job.game_id), now)
    count(site, str(job.game_id))


def catch_up(site: Site, player_id: str) -> None:
    """For a reader who is quicker than the job, such as one who has just made the last move."""
    for (table_id,) in site.db.rows(_UNCOUNTED, player=player_id):
        count(site, table_id)


_PLAYER = sa.bindparam("player", type_=sa.Text)
# PostgreSQL would turn EXISTS into a join that begins with every seat the player has had.
_SEATS = sa.select(sa.func.count()).where(
    SeatRow.game_id == GameRow.id, SeatRow.player_id == _PLAYER
)
# Written out, because a partial index is used only for the very condition that made it.
_UNCOUNTED = Prepared(
    sa.select(GameRow.id).where(sa.text("uncounted"), _SEATS.scalar_subquery() > 0)
)
_GAMES = Prepared(sa.select(TotalRow.games).filter_by(player_id=_PLAYER, against=ANYONE))


def count(site: Site, table_id: str) -> None:
    if not (table := tables.look_at(site, table_id)).uncounted:
        return
    ids = sorted(seat.player_id for seat in table.seats if seat.player_id)
    taking = sa.update(GameRow).filter_by(id=table.id, uncounted=True).values(uncounted=False)
    with site.db.write():
        # Locked, so that a deletion comes wholly before or after.
        gone = {each for each in ids if people.get(site.db, each, lock=True).deleted_at}
        seats = [seat for seat in table.seats if seat.player_id not in gone]
        if site.db.execute(taking) and (rows := list(_rows(table, seats))):
            insert = site.db.upsert(TotalRow).values(rows)
            sums = {name: TotalRow.__table__.c[name] + insert.excluded[name] for name in _COUNTS}
            key = ["player_id", "against"]
            site.db.execute(insert.on_conflict_do_update(index_elements=key, set_=sums))
            if table.daily:
                _note_daily_result(site, table)


def has_finished_a_game(site: Site, player_id: str) -> bool:
    return bool(site.db.value(_GAMES, player=player_id))


def forget(site: Site, player_id: str) -> None:
    """Their own rows, and the row about them that each of their opponents has."""
    met = sa.select(TotalRow.against).filter_by(player_id=player_id)
    about = TotalRow.against.in_([player_id, PUBLIC + player_id])
    site.db.execute(sa.delete(TotalRow).where(about, TotalRow.player_id.in_(met)))
    for model in (TotalRow, DailyEntryRow):
        site.db.execute(sa.delete(model).filter_by(player_id=player_id))


def _rows(table: Table, seats: list[Seat]) -> Iterator[dict[str, object]]:
    """Bots of one level are one opponent."""
    rounds = [each for board in table.boards for each in board.started.rounds]
    won = {seat.level or seat.player_id for seat in seats if seat.seat in table.winners}
    for seat in (each for each in seats if each.player_id):
        own = {
            "player_id": seat.player_id,
            "games": 1,
            "wins": int(seat.player_id in won),
            "rounds": len(rounds),
            "went_out": sum(each.went_out == seat.seat for each in rounds),
            "points": sum(hand_points(each.hands[seat.seat]) for each in rounds),
        }
        for against in {ANYONE, *(s.level or s.player_id for s in seats if s is not seat)}:
            for prefix in ("", PUBLIC) if table.visibility == "public" else ("",):
                yield {**own, "against": f"{prefix}{against}", "their_wins": int(against in won)}


def _note_daily_result(site: Site, table: Table) -> None:
    """There is none for a player who left the rest to the stand-in."""
    seat = table.seats[0]
    if not seat.stand_in_choices:
        entry = sa.update(DailyEntryRow).filter_by(player_id=seat.player_id, date=table.daily)
        site.db.execute(entry.values(points=table.points[seat.seat]))

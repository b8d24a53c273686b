"""What the upgrade from 1.1.0 makes of leagues that had closed or were under way."""

import pytest
import sqlalchemy as sa

from lamapost_service.leagues import storage, views
from lamapost_service.maintenance import setup
from lamapost_service.store.models import LeagueRow, SeatRow
from tests.fixtures import make, stored

CLOSED = "(SELECT id FROM leagues WHERE name = 'finished league')"


@pytest.fixture
def upgraded(make_world, tmp_path):
    """1.1.0's finished league, changed by these statements and then upgraded.

    The stand-ins played its one table, which ended 12 to 4.
    """

    def upgraded(*statements):
        world = make_world(secret_key=make.KEY)
        stored.install("1.1.0.backup.gz", world.site, tmp_path)
        with world.site.db.write() as connection:
            for statement in statements:
                connection.execute(sa.text(statement))
        setup.open_database(world.site, migrate=True)
        (league_id,) = world.rows(sa.select(LeagueRow.id).filter_by(name="finished league"))[0]
        return world, views.render(world.site, storage.load(world.site, league_id), "")

    return upgraded


@pytest.mark.parametrize("status", ["finished", "cancelled"])
def test_a_closed_league_keeps_the_result_of_the_old_rule(upgraded, status):
    _, league = upgraded(f"UPDATE leagues SET status = '{status}' WHERE id = {CLOSED}")
    loser, winner = league["tables"][0]["players"]
    rows = [(r["rank"], r["player_id"], r["score"], r["winner"]) for r in league["standings"]]
    assert rows == [(1, winner, 1, status == "finished"), (2, loser, 0, False)]


def test_a_running_league_learns_who_answered_and_who_was_removed(upgraded):
    table = f"(SELECT game_id FROM league_tables WHERE league_id = {CLOSED})"
    second = f"(SELECT player_id FROM seats WHERE seat = 1 AND game_id = {table})"
    world, league = upgraded(
        f"UPDATE leagues SET status = 'active', stages = 2 WHERE id = {CLOSED}",
        f"UPDATE seats SET stand_in = 'missed' WHERE game_id = {table}",
        f"""UPDATE actions SET "by" = 'player' WHERE seat = 0 AND game_id = {table}""",
        f"UPDATE league_members SET state = 'removed' WHERE player_id = {second}",
    )
    (played,) = league["tables"]
    assert played["absent"] == played["players"][1:] and played["scores"] == [1, 0]
    names = sa.select(SeatRow.removed_as).filter_by(game_id=played["game"]).order_by(SeatRow.seat)
    assert [bool(name) for (name,) in world.rows(names)] == [False, True]

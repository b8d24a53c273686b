"""What the upgrade from 1.1.0 makes of leagues and games that were under way."""

import pytest
import sqlalchemy as sa
from alembic.operations import Operations
from alembic.runtime.migration import MigrationContext

from lamapost_service.store import migrations
from lamapost_service.store.migrations.versions import v17_fair_results as revision
from lamapost_service.store.models import LeagueTableRow
from lamapost_service.times import DAY
from tests.service.leagues.test_leagues import make, member, play_stage

ADDED = {
    "seats": ("asked", "own_choices", "stand_in_choices", "removed_as"),
    "league_members": ("removed_as",),
    "league_tables": ("absent",),
    "leagues": ("next_stage_at", "final_standings"),
}
CLASSIC = {"rounds_at_once": None}


def upgrade_again(world):
    with migrations.changing_tables(world.site.db) as connection:
        for table, columns in ADDED.items():
            for column in columns:
                connection.exec_driver_sql(f"ALTER TABLE {table} DROP COLUMN {column}")
        with Operations.context(MigrationContext.configure(connection)):
            revision.upgrade()


@pytest.mark.parametrize("status", ["finished", "cancelled"])
def test_a_closed_league_keeps_the_result_of_the_old_rule(world, anna, hide, club, status):
    path = make(anna, club[:2], stages=1 + (status == "cancelled"), stage_days=1)
    anna.post(f"{path}/members", {"members": [{"player": "hide"}]})
    hide.post(f"{path}/join")
    world.wait(DAY)
    if status == "cancelled":
        anna.post(f"{path}/cancel")
    world.site.db.execute(sa.update(LeagueTableRow).filter_by(stage=1).values(points=[3, 9]))
    upgrade_again(world)
    league = anna.get(path)
    first, second = league["tables"][0]["players"]
    rows = [(r["rank"], r["player_id"], r["score"], r["winner"]) for r in league["standings"]]
    assert rows == [
        (1, first, 1, status == "finished"),
        (2, hide.id, 0, False),
        (3, second, 0, False),
    ]
    assert league["tables"][0]["scores"] == [1, 0]


def test_a_running_league_learns_who_answered_and_who_was_removed(world, anna, club):
    path = make(anna, club[:3], table_size=3, stage_days=1, game=CLASSIC)
    berta, carles, dai, _ = club
    game = anna.get(path)["tables"][0]["game"]
    dai.put(f"/games/{game}/stand-in", {"active": True})
    moved = set()
    while len(moved) < 2:
        moved |= {each.id for each in (berta, carles) if each.move(game)}
        world.work()
    for each in (berta, carles):
        each.put(f"/games/{game}/stand-in", {"active": True})
    world.work()
    play_stage(world, [berta])
    anna.delete(f"{path}/members/{member(anna.get(path), dai)['id']}", 204)
    upgrade_again(world)
    dai.post(f"/games/{game}/messages", {"text": "Boo"}, 403)
    world.wait(DAY)
    first, second = anna.get(path)["tables"]
    assert first["absent"] == [dai.id] and berta.id not in second["absent"]

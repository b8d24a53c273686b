"""What a rollback carries over onto an earlier release's tables."""

import time

import pytest
import sqlalchemy as sa

from lamapost_service.accounts import profiles
from lamapost_service.common.times import DAY
from lamapost_service.leagues import changes, members
from lamapost_service.maintenance import game_checks
from lamapost_service.moderation import blocking, messages, operator_actions
from lamapost_service.privacy import deletion
from lamapost_service.store import migrations
from tests.fixtures import make, stored
from tests.receivers import LOOPBACK
from tests.service.backups.test_carry_over import run
from tests.workers.running import lamapost


@pytest.fixture
def world(make_world):
    return make_world(webhook_allow=LOOPBACK, secret_key=make.KEY)


def test_a_rollback_keeps_an_unsubscription_for_every_round_of_a_match(world, tmp_path):
    seats = "FROM seats JOIN games ON id = game_id WHERE name = 'match by mail' AND seat = 0"
    stored.install("1.1.0.sqlite3.gz", world.site, tmp_path)
    lamapost(world, "migrate")
    [(game, player)] = world.rows(sa.text(f"SELECT game_id, player_id {seats}"))
    profiles.set_game_mail(world.site, player, game, "none", world.now)
    lamapost(world, "rollback", "--yes")
    assert world.rows(sa.text(f"SELECT mail {seats}")) == [("none",)] * 3


def test_a_rollback_keeps_names_removals_and_a_closed_league(world, tmp_path):
    def rows(query):
        return world.rows(sa.text(query))

    stored.install("1.1.0.sqlite3.gz", world.site, tmp_path)
    run(world, *(f"UPDATE {each} SET visibility = 'public'" for each in ("leagues", "games")))
    lamapost(world, "migrate")
    site, now = world.site, world.now
    others = """SELECT l.id, organiser_id, m.id FROM leagues l, league_members m
        WHERE l.id = league_id AND player_id != organiser_id AND name ="""
    (league, organiser, seated), *_ = rows(f"{others} 'league by mail'")
    (waiting, its_organiser, unseated), *_ = rows(f"{others} 'waiting league'")
    members.remove(site, organiser, league, seated, now)
    members.remove(site, its_organiser, waiting, unseated, now)
    members.decline(site, organiser, league, now)
    changes.correct(site, organiser, league, {"visibility": "private"})
    operator_actions.rename(site, "ken", "Kenji", now)

    said = lamapost(world, "rollback", "--yes").stdout
    assert "(new names: 1, removed members: 2, members who left: 1, private or deleted" in said
    left = f"SELECT player_id FROM league_members WHERE league_id = '{league}' AND state = 'left'"
    assert rows(left) == [(organiser,)]
    both = f"SELECT id, state FROM league_members WHERE id IN ('{seated}', '{unseated}')"
    assert rows(both) == [(seated, "removed")]
    assert rows("SELECT id FROM leagues WHERE visibility = 'private'") == [(league,)]
    matches = f"SELECT match_id FROM league_tables WHERE league_id = '{league}'"
    rounds = rows(f"SELECT id FROM games WHERE match_id IN ({matches}) ORDER BY id")
    assert rows("SELECT id FROM games WHERE visibility = 'private' ORDER BY id") == rounds
    assert len(rounds) > 1 and rows("SELECT 1 FROM players WHERE name_key = 'kenji'")


@pytest.mark.parametrize("release", [pytest.param("1.0.0", marks=pytest.mark.slow), "1.1.0"])
def test_a_rollback_gives_back_no_access(world, tmp_path, release):
    def rows(query):
        with world.site.db.read() as connection:
            return [tuple(row) for row in connection.exec_driver_sql(query)]

    stored.install(f"{release}.sqlite3.gz", world.site, tmp_path)
    lamapost(world, "migrate")
    ids = dict(rows("SELECT name, id FROM players"))
    [(game, seq)] = rows("SELECT game_id, seq FROM events WHERE type = 'message'")
    messages.remove(world.site, None, game, f"{game}-{seq}", world.now)
    blocking.block(world.site, ids["ken"], ids["anna"], world.now)
    profiles.unsubscribe(world.site, ids["ken"], world.now)
    deletion.delete(world.site, ids["ona"], world.now)
    operator_actions.keep_disabled(world.site, ids["Núria"], world.now)
    with world.site.db.write() as connection:
        for statement in (
            f"DELETE FROM tokens WHERE player_id != '{ids['Núria']}'",
            "UPDATE players SET password_hash = 'new', mail_to = 'k@b.org' WHERE name = 'ken'",
            "UPDATE addresses SET key = 'k@b.org', address = 'k@b.org' WHERE key LIKE 'ken@%%'",
        ):
            connection.exec_driver_sql(statement)
    access = [
        *(f"SELECT id FROM {table} ORDER BY id" for table in ("tokens", "webhooks")),
        "SELECT player_id, address, confirmed_at FROM addresses ORDER BY address",
        "SELECT id, password_hash, mail_to FROM players ORDER BY id",
        "SELECT id FROM players WHERE mail = 'none' AND name = 'ken'",
        "SELECT * FROM blocks ORDER BY player_id",
        "SELECT seq FROM events WHERE type = 'message'",
        "SELECT id FROM players WHERE disabled_at IS NULL AND deleted_at IS NULL ORDER BY id",
    ]
    last = list(map(rows, access))

    said = lamapost(world, "rollback", "--yes").stdout
    assert not migrations.is_current(world.site.db)
    assert list(map(rows, access)) == last
    assert "deleted accounts: 1, disabled accounts: 1" in said and "damaged" not in said
    lamapost(world, "migrate")
    assert list(map(rows, access)) == last


@pytest.mark.slow
@pytest.mark.parametrize("release", stored.RELEASES[:-1])
def test_a_rollback_brings_back_nothing_of_a_deleted_account(world, tmp_path, release):
    def texts():
        (found := sa.MetaData()).reflect(world.site.db.engine)
        return {name: str(world.rows(table.select())) for name, table in found.tables.items()}

    stored.install(f"{release}.sqlite3.gz", world.site, tmp_path)
    lamapost(world, "migrate")
    people = world.rows(sa.text("SELECT id, name, mail_to FROM players WHERE deleted_at IS NULL"))
    traces = [text for (text,) in world.rows(sa.text("SELECT text FROM messages"))]
    assert traces
    world.now = time.time() + 365 * DAY
    for player_id, name, address in people:
        traces += [f"'{name}'", f'"{name}"', *filter(None, [address])]
        deletion.delete(world.site, player_id, world.now)

    assert f"deleted accounts: {len(people)}" in lamapost(world, "rollback", "--yes").stdout
    assert [(name, e) for name, text in texts().items() for e in traces if e in text] == []
    lamapost(world, "migrate")
    world.work()
    assert world.rows(sa.text("SELECT id FROM games WHERE status IN ('waiting', 'active')")) == []
    assert list(game_checks.faults(world.site, None)) == []

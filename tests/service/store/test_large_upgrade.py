"""An upgrade of more games than one batch holds."""

import logging
import re
import signal
import sys

import sqlalchemy as sa

from lamapost_service.store import migrations
from lamapost_service.store.migrations import batches
from tests.benchmarks.upgrading import fill
from tests.fixtures import make
from tests.service.store.test_upgrades import every_row

# The fixture has 26 games, of which 7 are later rounds of matches.
GAMES, TABLES = 26, 19
CHOICES = "SELECT substr(game_id, 9), seat, asked, own_choices, stand_in_choices FROM seats"
# By then, more has been written than SQLite keeps in memory.
KILLED_HALFWAY = """
import signal
from lamapost_service.store.migrations import batches
from lamapost_workers.cli import main

def kill(record):
    if record.getMessage().startswith("converting games and matches: 750 of"):
        signal.raise_signal(signal.SIGKILL)

batches._REPORT_EVERY = 250
batches.log.addFilter(kill)
main()
"""


def test_an_upgrade_shows_its_progress_and_treats_every_batch_alike(
    world, tmp_path, monkeypatch, caplog
):
    monkeypatch.setattr(batches, "_SIZE", 5)
    monkeypatch.setattr(batches, "_REPORT_EVERY", 20)
    fill(world.site, 2 * GAMES, tmp_path)
    with caplog.at_level(logging.INFO, "lamapost_service"):
        migrations.migrate(world.site.db)
    assert caplog.messages[0].startswith("upgrading the database from revision 14 to ")
    for task, total in (("counting choices in games", 52), ("converting games and matches", 38)):
        shown = re.findall(rf"{task}: (\d+) of {total}$", caplog.text, re.MULTILINE)
        assert list(map(int, shown)) == [*range(0, total, 20), total]
    assert world.rows(sa.text("SELECT count(*) FROM boards")) == [(2 * GAMES,)]
    assert world.rows(sa.text("SELECT count(*) FROM games")) == [(2 * TABLES,)]
    seats = world.rows(sa.text(CHOICES))
    assert any(each.own_choices for each in seats)
    assert {seats.count(each) for each in seats} == {2}


def test_a_kill_halfway_leaves_the_old_data_whole(each_database, make_world, make_host, tmp_path):
    site = {"database_url": each_database, "secret_key": make.KEY}
    world, host = make_world(**site), make_host(**site)
    fill(world.site, 80 * GAMES, tmp_path)
    before = every_row(world)
    usual, host.command = host.command, [sys.executable, "-c", KILLED_HALFWAY]
    assert host.run("migrate").returncode == -signal.SIGKILL
    host.command = usual
    assert every_row(world) == before
    assert host.run("migrate").returncode == 0
    assert world.rows(sa.text("SELECT count(*) FROM boards")) == [(80 * GAMES,)]

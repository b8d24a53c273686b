"""Nightly backups, the one before an upgrade, and going back to it."""

import os
from datetime import datetime

import pytest

from lamapost_service.backups import backup_files, kept, save_and_restore, upgrades
from lamapost_service.common.times import DAY, HOUR
from lamapost_service.config.settings import SetupError
from lamapost_service.store import migrations
from tests.fixtures import make, stored
from tests.service.store.test_upgrades import every_row
from tests.workers.running import lamapost

NOON = datetime(2031, 1, 1, 12).timestamp()


def names(world):
    return sorted(file.name for file in kept.folder(world.site).glob("*"))


def test_one_backup_is_made_each_night_after_three_and_restores(world, make_world, anna):
    for hour in range(15):
        kept.make_nightly(world.site, NOON + hour * HOUR)
    assert names(world) == [] and kept.newest(world.site) is None
    for hour in range(15, 39):
        kept.make_nightly(world.site, NOON + hour * HOUR)
    assert names(world) == ["nightly-2031-01-02.backup"]
    file = kept.newest(world.site)
    assert save_and_restore.last_saved(world.site) == kept.made_at(file) == NOON + 15 * HOUR
    assert file.stat().st_mode & 0o077 == file.parent.stat().st_mode & 0o077 == 0
    assert "players: 1" in lamapost(make_world(), "restore", file).stdout


def test_14_are_kept_and_no_other_backup_of_ours_outlasts_them(world):
    kept.make(world.site, NOON)
    kept.save(world.site, kept.BEFORE_UPGRADE, NOON)
    (kept.folder(world.site) / "mine.backup").touch()
    (left := kept.folder(world.site) / ".lamapost-killed").mkdir()
    os.utime(left, (NOON, NOON))
    for day in range(15):
        kept.make_nightly(world.site, NOON + day * DAY)
    assert len(names(world)) == 14 + 3
    kept.make_nightly(world.site, NOON + 15 * DAY)
    assert names(world) == [
        "mine.backup",
        *(f"nightly-2031-01-{d:02}.backup" for d in range(3, 17)),
    ]


def test_backups_by_hand_push_out_no_nightly_one_and_a_wrong_clock_not_the_newest(make_world):
    world = make_world(backups=2)
    for moment in (0, 400 * DAY, 401 * DAY, DAY):
        kept.make_nightly(world.site, NOON + moment)
    for second in range(3):
        kept.make(world.site, NOON + DAY + second)
    manual = [f"manual-2031-01-02-12000{second}.backup" for second in (1, 2)]
    assert names(world) == [*manual, "nightly-2031-01-02.backup", "nightly-2032-02-06.backup"]


def test_a_failure_is_recorded_and_the_backup_is_tried_again_that_day(world):
    kept.make_nightly(world.site, NOON)
    kept.folder(world.site).touch()
    with pytest.raises(SetupError):
        kept.make_nightly(world.site, NOON + DAY)
    assert kept.failure(world.site) == f"cannot write in {kept.folder(world.site)}: File exists"
    assert kept.newest(world.site) is None
    kept.folder(world.site).unlink()
    kept.make_nightly(world.site, NOON + DAY + HOUR)
    assert kept.failure(world.site) is None and names(world) == ["nightly-2031-01-02.backup"]


def test_backups_can_be_switched_off_and_still_be_asked_for(make_world):
    world = make_world(backups=0)
    for day in range(2):
        kept.make_nightly(world.site, NOON + day * DAY)
    assert names(world) == []
    assert "manual-" in lamapost(world, "backup").stdout
    assert backup_files.require_whole(kept.newest(world.site))


@pytest.fixture
def released(make_world, tmp_path):
    world = make_world(secret_key=make.KEY)
    stored.install("1.1.0.sqlite3.gz", world.site, tmp_path)
    return world


def test_an_upgrade_is_backed_up_first_and_one_command_goes_back(released):
    assert "no backup from before" in lamapost(released, "rollback", status=1).stderr
    before = every_row(released)
    lamapost(released, "migrate")
    released.player("newcomer")
    assert "Go back?" in lamapost(released, "rollback", stdin="n\n", status=1).stdout
    assert migrations.is_current(released.site.db)

    lamapost(released, "rollback", "--yes")
    after = every_row(released)
    # A consent that no app had collected may have been withdrawn since, so it is not brought back.
    assert set(after.pop("oauth_codes")[1]) < set(before.pop("oauth_codes")[1])
    assert after == before
    with released.site.db.read() as connection:
        assert migrations.revision(connection) == "14"
    assert "stays as it is" in lamapost(released, "rollback").stdout
    with backup_files.opened(kept.folder(released.site) / kept.BEFORE_ROLLBACK) as replaced:
        assert replaced.exec_driver_sql("SELECT 1 FROM players WHERE name = 'newcomer'").all()


def test_going_back_loses_nothing_if_the_upgrade_changed_no_table(world):
    lamapost(world, "backup", "--before-upgrade")
    anna = world.player("anna")
    assert "stays as it is" in lamapost(world, "rollback", "--yes").stdout
    assert anna.get("/me")["name"] == "anna"


def test_with_no_room_for_the_backup_nothing_is_upgraded(released):
    released.site.settings.data_dir.mkdir(exist_ok=True)
    kept.folder(released.site).touch()
    with pytest.raises(SetupError, match="not upgraded, because it could not be backed up"):
        upgrades.upgrade(released.site)
    assert not migrations.is_current(released.site.db)


def test_what_a_restore_replaces_is_saved_and_can_be_put_back(world, anna, tmp_path):
    lamapost(world, "backup", backup := tmp_path / "early.backup")
    late = world.player("newcomer")
    lamapost(world, "restore", "--replace", backup)
    late.get("/me", 401)
    (copy,) = kept.folder(world.site).glob("before-restore-*")
    lamapost(world, "restore", "--replace", copy)
    assert late.get("/me")["name"] == "newcomer"


def test_only_the_last_three_copies_from_before_a_restore_are_kept(world):
    made = [kept.make_before_restore(world.site, world.now + later) for later in range(4)]
    assert sorted(kept.folder(world.site).iterdir()) == made[1:]

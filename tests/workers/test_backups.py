import gzip
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
import sqlalchemy as sa
from click.testing import CliRunner

from lamapost_service.backups import backup_files
from lamapost_service.config.settings import SetupError
from lamapost_service.maintenance import setup
from lamapost_service.store import copies
from lamapost_service.store.models import BoardRow, JobRow, NoticeRow, OutcomeRow
from lamapost_workers.cli import main
from tests.fixtures import make, stored
from tests.workers.running import lamapost


@pytest.fixture
def backup(world, anna, tmp_path):
    setup.require_same_key(world.site)
    lamapost(world, "backup", path := tmp_path / "site.backup")
    return path


def lasting(world):
    """Every row but those that a backup notes, and that a restore changes to start turns again."""
    rows = world.dump()
    rows["facts"] = [row for row in rows["facts"] if "backed_up_" not in row]
    games = sa.select(*(column for column in BoardRow.__table__.c if column.name != "clock"))
    rows["boards"] = sorted(map(repr, world.rows(games)))
    rows["jobs"] = sorted(world.rows(sa.select(JobRow.id, JobRow.data).filter_by(turn=None)))
    lasts = NoticeRow.kind.not_in(["turn", "reminder"])
    rows["notices"] = sorted(map(repr, world.rows(sa.select(NoticeRow.__table__).where(lasts))))
    outcomes = sa.select(OutcomeRow.__table__).join(NoticeRow).where(lasts)
    rows["notice_outcomes"] = sorted(map(repr, world.rows(outcomes)))
    return rows


def test_a_site_goes_to_postgresql_and_back_with_every_view_equal(make_world, postgres, tmp_path):
    urls = [f"sqlite:///{tmp_path}/a", postgres.new_database(), f"sqlite:///{tmp_path}/b"]
    first, *later = (make_world(database_url=url, secret_key="one key") for url in urls)
    make.populate(first)
    seen, source = make.views(first), first
    for target in later:
        target.now = first.now
        piped = lamapost(source, "backup", "-").stdout_bytes
        assert lamapost(target, "restore", "-", stdin=piped).stderr == ""
        assert lasting(target) == lasting(source)
        assert make.views(target) == seen
        source = target


def test_a_backup_is_of_one_moment_while_play_goes_on(world, make_world, tmp_path, monkeypatch):
    anna, hide = world.player("anna"), world.player("hide")
    game, reflect = world.game(anna, hide), copies._reflect
    lamapost(world, "players", "list")
    before = lasting(world)

    def move_midway(connection):
        world.mover(game, anna, hide).move(game)
        return reflect(connection)

    def within_sqlites_copy(_connection, cursor, statement, *_):
        def move_once():
            cursor.connection.set_progress_handler(None, 0)
            world.mover(game, anna, hide).move(game)

        if statement.startswith("VACUUM"):
            cursor.connection.set_progress_handler(move_once, 200)

    sa.event.listen(sa.Engine, "before_cursor_execute", within_sqlites_copy)
    with monkeypatch.context() as patch, ExitStack() as stack:
        stack.callback(sa.event.remove, sa.Engine, "before_cursor_execute", within_sqlites_copy)
        patch.setattr(copies, "_reflect", move_midway)
        lamapost(world, "backup", tmp_path / "site.backup")
    copy = make_world(secret_key=world.site.settings.secret_key)
    lamapost(copy, "restore", tmp_path / "site.backup")
    assert lasting(copy) == before != lasting(world)


def test_restore_overwrites_a_site_with_data_only_when_told_to(world, backup):
    saved = lasting(world)
    world.player("hide")
    changed = world.dump()
    assert "--replace" in lamapost(world, "restore", backup, status=1).stderr
    assert world.dump() == changed
    assert "players: 1" in lamapost(world, "restore", "--replace", backup).stdout
    assert lasting(world) == saved


def test_restore_works_while_the_site_answers(world, anna, backup):
    done = threading.Event()

    def keep_busy():
        while not done.is_set():
            anna.create("easy")

    with ThreadPoolExecutor() as threads:
        busy = threads.submit(keep_busy)
        try:
            lamapost(world, "restore", "--replace", backup)
        finally:
            done.set()
        busy.result()
    game = world.game(anna, "easy")
    assert anna.move(game)


def test_restore_says_when_the_key_differs_and_the_site_still_starts(make_world, anna, backup):
    other = make_world(secret_key="another key")
    assert "secret key differs" in lamapost(other, "restore", backup).stderr
    setup.require_same_key(other.site)
    assert other.client(anna.token).get("/me")["name"] == "anna"


def edited(statement):
    def edit(path):
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.execute(statement)

    return edit


def replaced(old, new):
    return lambda path: path.write_bytes(path.read_bytes().replace(old, new))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b""), "not made by"),
        (lambda path: path.write_text("some notes\n" * 100), "not a whole backup"),
        (lambda path: path.write_bytes(path.read_bytes()[:50_000]), "not a whole backup"),
        (edited("PRAGMA application_id = 0"), "not made by"),
        (edited("UPDATE alembic_version SET version_num = 'later'"), "newer lamapost"),
        (edited("DROP TABLE tokens"), "checksum does not match"),
        (edited("PRAGMA user_version = 0"), "checksum does not match"),
        (replaced(b"anna@example.org", b"anne@example.org"), "checksum does not match"),
        (lambda path: path.write_bytes(gzip.compress(path.read_bytes())), "gunzip"),
        (lambda path: path.write_bytes(path.read_bytes() + b"\n"), "and should have"),
    ],
)
def test_a_bad_backup_is_named_and_changes_nothing(world, backup, spoil, cause):
    spoil(backup)
    before = world.dump()
    assert cause in lamapost(world, "restore", "--replace", backup, status=1).stderr
    assert world.dump() == before


@pytest.fixture
def released(tmp_path):
    path = tmp_path / "released.backup"
    path.write_bytes(stored.read("1.0.0.backup.gz"))
    return path


def test_a_backup_that_is_cut_by_any_length_is_refused(world, backup, released):
    before = world.dump()
    for whole in (backup.read_bytes(), released.read_bytes()):
        for kept in (-1, -1000, -4096, 100, 99, 5):
            refusal = lamapost(world, "restore", "--replace", "-", stdin=whole[:kept], status=1)
            assert "cut off" in refusal.stderr
    assert world.dump() == before


def test_a_change_to_any_byte_is_found(backup):
    whole = backup.read_bytes()
    for place in (*range(100), *range(100, len(whole), 4099), len(whole) - 1):
        backup.write_bytes(whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :])
        with pytest.raises(SetupError):
            backup_files.require_whole(backup)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (edited("DROP TABLE tokens"), "no such table"),
        (edited("DELETE FROM players WHERE name = 'anna'"), "points at no row"),
        (edited("UPDATE events SET data = '{' WHERE seq = 2"), "cannot be read"),
        (edited("DELETE FROM actions WHERE turn = 2"), "turn 2 is missing"),
    ],
)
def test_a_backup_from_before_checksums_is_read_and_replayed(world, released, spoil, cause):
    spoil(released)
    before = world.dump()
    assert cause in lamapost(world, "restore", released, status=1).stderr
    assert world.dump() == before


def test_a_whole_backup_from_before_checksums_opens(world, released):
    lamapost(world, "restore", released)
    assert "with a fault: 0" in lamapost(world, "check").stdout


def test_a_refused_backup_makes_no_site(backup, tmp_path):
    folder = tmp_path / "new"
    arguments = ["restore", "-", "--data-dir", str(folder)]
    assert "cut off" in CliRunner().invoke(main, arguments, backup.read_bytes()[:-1]).stderr
    assert not folder.exists()


def test_a_backup_has_every_table_of_the_models(world, backup):
    with closing(sqlite3.connect(backup)) as file:
        held = {name for (name,) in file.execute("SELECT name FROM sqlite_master")}
    assert held >= set(world.dump())


def test_a_backup_is_private_and_overwrites_no_file(world, backup):
    assert backup.stat().st_mode & 0o777 == 0o600
    assert "exists" in lamapost(world, "backup", backup, status=1).stderr
    missing = backup.parent / "no folder" / "site.backup"
    assert "No such file" in lamapost(world, "backup", missing, status=1).stderr


def test_a_database_with_no_site_gives_no_backup(world, tmp_path):
    with world.site.db.write() as connection:
        copies.empty(connection)
    before = set(tmp_path.iterdir())
    assert "no site" in lamapost(world, "backup", tmp_path / "site.backup", status=1).stderr
    assert set(tmp_path.iterdir()) == before

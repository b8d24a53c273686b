"""What cannot work stops at the start, in one sentence. What can work outlives its terminal."""

import gzip
import os
import signal
import socket
import sqlite3
from contextlib import closing

import psycopg
import pytest
from click.testing import CliRunner

from lamapost_workers.cli import main
from tests.fixtures.make import FOLDER
from tests.processes import LAMAPOST, Host, end
from tests.servers import eventually, program


@pytest.fixture(scope="module")
def commands(tmp_path_factory):
    """One for each way in which a command comes to the database."""
    with Host(tmp_path_factory.mktemp("empty")) as host:
        saved = host.folder / "saved"
        assert run(host, "migrate").exit_code == run(host, "backup", saved).exit_code == 0
    return [["migrate"], ["check"], ["players", "list"], ["restore", saved]]


@pytest.fixture
def site(tmp_path):
    """On SQLite, whichever database the other tests use."""
    with Host(tmp_path / "site") as host:
        yield host


def run(host, *arguments):
    return CliRunner().invoke(
        main, list(map(str, arguments)), env=host.environment(), catch_exceptions=False
    )


def refusal(host, commands):
    """The one sentence that stops each command, which the doctor says too."""
    results = [run(host, *command) for command in commands]
    ((status, said),) = {(each.exit_code, each.output) for each in results}
    assert (status, said.count("\n")) == (1, 1), said
    assert said.removeprefix("Error: ").strip() in run(host, "doctor").output
    return said


def test_an_old_sqlite_is_refused_before_a_database_is_made(site, commands, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    file = site.folder / "site.sqlite3"
    site.settings |= {"database_url": f"sqlite:///{file}", "secret_key": "key"}
    assert "SQLite 3.34.1, and lamapost needs 3.35" in refusal(site, commands)
    assert not file.exists()


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_database_that_is_not_utf8_is_refused_untouched(site, commands, postgres, encoding):
    url = postgres.new_database("template0", f"ENCODING {encoding} LOCALE 'C'")
    site.settings["database_url"] = url
    assert f"is in {encoding}, and lamapost needs UTF-8" in refusal(site, commands)
    with psycopg.connect(url) as connection:
        assert connection.execute("SELECT * FROM pg_stat_user_tables").fetchall() == []


def test_a_site_can_be_carried_out_of_a_database_that_is_not_utf8(site, postgres):
    site.settings["database_url"] = url = postgres.new_database("template0", "LOCALE 'C'")
    (old := site.folder / "old").write_bytes(
        gzip.decompress((FOLDER / "1.0.0.backup.gz").read_bytes())
    )
    assert run(site, "restore", old).exit_code == 0
    players = run(site, "players", "list").output
    with psycopg.connect(url) as connection:
        connection.execute("UPDATE pg_database SET encoding = 0 WHERE datname = current_database()")
    assert "SQL_ASCII" in run(site, "migrate").output
    assert run(site, "backup", site.folder / "saved").exit_code == 0
    site.settings["database_url"] = postgres.new_database()
    assert run(site, "restore", site.folder / "saved").exit_code == 0
    assert run(site, "players", "list").output == players


def test_a_postgresql_that_takes_no_writes_is_refused(site, commands, postgres):
    read_only = "?options=-c%20default_transaction_read_only%3Don"
    site.settings["database_url"] = postgres.new_database() + read_only
    assert "is read-only: point" in refusal(site, commands)


def test_a_database_that_is_away_is_named_without_its_password(site, commands):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        site.settings["database_url"] = (
            f"postgresql://u:hunter2@127.0.0.1:{deaf.getsockname()[1]}/x"
        )
        said = refusal(site, [*commands, ["backup", site.folder / "saved"]])
    assert "check that PostgreSQL runs" in said and "hunter2" not in said


def test_check_and_the_doctor_find_a_damaged_table_that_no_replay_reads(site):
    assert run(site, "migrate").exit_code == 0
    sound, damaged = site.folder / "data" / "lamapost.sqlite3", site.folder / "damaged.sqlite3"
    with closing(sqlite3.connect(sound)) as source:
        source.execute("VACUUM INTO ?", [str(damaged)])
    with closing(sqlite3.connect(damaged)) as database:
        ((page, size),) = database.execute(
            "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = 'events'"
        )
    with damaged.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))
    site.settings["database_url"] = f"sqlite:///{damaged}"
    assert "restore a backup" in refusal(site, [["check"]])


def test_a_lost_key_file_is_named(site):
    assert run(site, "migrate", "--new-key").exit_code == 0
    (file := site.folder / "data" / "secret_key").unlink()
    assert f"put that key back in {file}" in refusal(site, [["migrate"], ["check"]])


def test_a_data_folder_that_is_a_file_is_named(site, commands):
    (file := site.folder / "data").touch()
    commands = [*commands, ["check", "--data-dir", file], ["mail", "show"]]
    assert f"{file} is a file, where a folder is needed" in refusal(site, commands)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "mode"), [(".", 0o500), (".", 0), ("lamapost.sqlite3", 0o400), ("mail", 0o500)]
)
def test_what_this_user_cannot_write_is_named(site, name, mode):
    (site.folder / "data" / "mail").mkdir(parents=True)
    assert run(site, "migrate").exit_code == 0
    if os.geteuid() == 0:
        # Without these, root is held to a file's mode as any owner is.
        without = "-dac_override,-dac_read_search"
        site.command = [program("setpriv"), "--bounding-set", without, "--inh-caps", without]
        site.command.append(LAMAPOST)
    (path := site.folder / "data" / name).chmod(mode)
    served, examined = site.run("serve", "--port", 0), site.run("doctor")
    path.chmod(0o700)
    assert (served.returncode, served.stderr.count("\n"), examined.returncode) == (1, 1, 1)
    assert f"{path} is read-only or closed to this user: run" in served.stderr
    assert f"{path} is read-only or closed to this user: run" in examined.stdout


@pytest.mark.parametrize(
    "command", ["serve --port", "serve --port 0 --smtp-port", "web --port", "mail listen --port"]
)
def test_a_port_in_use_is_named_with_its_option(site, command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run(site, *command.split(), port := taken.getsockname()[1])
    assert (done.exit_code, done.output.count("\n")) == (1, 1)
    assert f"port {port} (Address already in use)" in done.output
    assert done.output.endswith(f"choose another {command.split()[-1]}\n")


@pytest.mark.parametrize("nohup", [True, False])
def test_a_hang_up_stops_each_process_cleanly_unless_it_runs_under_nohup(site, redis, nohup):
    site.settings["broker_url"] = redis.url
    assert run(site, "migrate").exit_code == 0
    # The tests may themselves run under nohup.
    inherited = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    try:
        site.command = [program("nohup"), LAMAPOST] if nohup else [LAMAPOST]
        started = [site.start("beat")]
        eventually(lambda: "beat is running" in site.log(), 120, "the start of beat")
        started += [site.start("worker"), site.start("mail", "listen", "--port", 0), site.serve()]
    finally:
        signal.signal(signal.SIGHUP, inherited)
    ready = ("is running at", "worker is running", "takes mail")
    eventually(lambda: all(each in site.log() for each in ready), 120, "the start of all four")
    for process in started:
        process.send_signal(signal.SIGHUP)
    if nohup:
        site.player("anna", email="anna@example.org")
        eventually(site.mails, about="the confirmation mail")
        assert [process.poll() for process in started] == [None] * 4
    statuses = [end(each, signal.SIGTERM) if nohup else each.wait(60) for each in started]
    assert statuses == [0] * 4 and "Traceback" not in site.log(), site.log()

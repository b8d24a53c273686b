"""`lamapost doctor`, against real servers on loopback."""

import shutil
import time

import pytest
import sqlalchemy as sa
from click.testing import CliRunner

from lamapost_service.backups import kept, save_and_restore
from lamapost_service.common.times import DAY
from lamapost_service.games.clocks import uptime
from lamapost_service.store.models import JobRow
from lamapost_workers.cli import main
from lamapost_workers.doctor import processes
from tests.dovecot import USER, Dovecot
from tests.processes import end
from tests.receivers import Receiver
from tests.servers import eventually, free_port
from tests.smtp_servers import Guarded
from tests.workers.running import lamapost


@pytest.fixture(scope="module")
def dovecot():
    with Dovecot() as server:
        yield server


@pytest.fixture
def impatient(monkeypatch):
    """For a site with no worker, whose sweep there is no use in waiting for."""
    monkeypatch.setattr(processes, "_SLACK_SECONDS", 0)


def doctor(environment):
    """What it says of each subject, with the level first."""
    result = CliRunner().invoke(main, ["doctor"], env=environment, catch_exceptions=False)
    said = {}
    for line in result.stdout.splitlines()[:-1]:
        subject = line[9:19].strip()
        said[subject] = f"{said.get(subject, '')}{line[:9].strip()}: {line[19:]}\n"
    assert result.exit_code == any("error: " in each for each in said.values())
    return said


def examine(world, **settings):
    own = {name: getattr(world.site.settings, name) for name in ("data_dir", "database_url")}
    given = own | {"sweep_seconds": 0.01} | settings
    return doctor({f"LAMAPOST_{name.upper()}": str(value) for name, value in given.items()})


def test_a_sound_site_is_ok_throughout_and_no_mail_is_sent(host, dovecot):
    with Guarded("secret") as smtp:
        host.settings |= {"smtp_url": smtp.url_for("us:secret"), "imap_url": dovecot.url()}
        host.settings |= {"base_url": host.url, "mail_from": USER}
        server = host.serve()
        assert host.call("backup", "site.backup").returncode == 0
        said = doctor(host.environment())
        assert (len(smtp.sign_ins), smtp.mails) == (1, [])
    del said["disk"]
    assert len(said) == 8 and all(each.startswith("ok: ") for each in said.values()), said

    other_key = doctor(host.environment(secret_key="another", smtp_url=""))
    assert "not the key" in other_key["database"] and "another lamapost" in other_key["base URL"]
    end(server)
    stopped = doctor(host.environment(smtp_url=""))
    assert "start `lamapost serve`" in stopped["workers"]
    assert "cannot be reached" in stopped["base URL"]


def test_it_tells_a_stopped_worker_from_a_stopped_beat(make_host, redis, monkeypatch):
    host = make_host(broker_url=redis.url)
    host.call("migrate")

    def says(words):
        return words in doctor(host.environment())["workers"]

    with monkeypatch.context() as patch:
        patch.setattr(processes, "_SLACK_SECONDS", 0)
        assert says("start `lamapost beat`")
        host.start("beat")
        eventually(lambda: says("start `lamapost worker`"))
    host.start("worker", "--queue", "moves")
    eventually(lambda: says("ok: "))
    assert doctor(host.environment())["Redis"].startswith("ok: ")


def test_it_names_a_queue_that_no_worker_takes_and_jobs_set_aside(world, anna, hide):
    world.now = time.time() - 600
    anna.create(hide)
    world.site.db.execute(sa.update(JobRow).filter_by(kind="tick").values(wake_at=None))
    uptime.note_sweep(world.site, time.time())
    said = examine(world, sweep_seconds=60)["workers"]
    assert "lamapost worker --queue mail" in said and "lamapost jobs list" in said


def test_it_says_that_mail_has_not_been_going(make_world, impatient):
    world = make_world(smtp_url=f"smtp://127.0.0.1:{free_port()}")
    world.now = time.time() - 600
    world.player("anna", email="anna@example.org")
    world.work()
    assert examine(world)["mail"].startswith("error: None has gone for 10 minutes")


def test_it_changes_no_row_and_makes_no_file(world, anna, tmp_path, impatient):
    def state():
        return world.dump(), sorted(tmp_path.rglob("*"))

    before = state()
    assert examine(world)["database"].startswith("ok: ")
    nowhere = {"data_dir": tmp_path / "none"}
    assert "no site" in examine(world, **nowhere, database_url="")["settings"]
    assert "SECRET_KEY is not set" in examine(world, **nowhere)["settings"]
    assert "no site" in examine(world, database_url=f"sqlite:///{tmp_path}/none.db")["database"]
    assert state() == before


def test_every_misspelt_name_and_wrong_value_is_named_without_its_secret():
    url = "smtp://us:hunter2@127.0.0.1:port"
    names = ("LAMAPOST_SMPT_URL", "LLAMAPOST_SMTP_URL", "lamapost_smtp_url")
    wrong = {"LAMAPOST_SMTP_URL": url, "LAMAPOST_PROXIES": "many", "OTHER_SMTP_URL": url}
    said = doctor(dict.fromkeys(names, url) | wrong)["settings"]
    for name in names:
        assert f"{name} is not a setting, and is ignored. Did you mean LAMAPOST_SMTP_URL?" in said
    assert "LAMAPOST_SMTP_URL: needs" in said and "LAMAPOST_PROXIES: must" in said
    assert "hunter2" not in said and "OTHER" not in said


def test_each_server_that_is_away_is_named_and_the_rest_still_checked(world):
    away = f"us:hunter2@127.0.0.1:{free_port()}"
    schemes = {"database": "postgresql", "broker": "redis", "smtp": "smtp", "imap": "imap"}
    said = examine(world, **{f"{name}_url": f"{each}://{away}" for name, each in schemes.items()})
    for subject, name in zip(("database", "Redis", "SMTP", "IMAP"), schemes, strict=True):
        assert said[subject].startswith("error: ") and f"{name.upper()}_URL" in said[subject]
    assert "Not checked" in said["workers"] and "hunter2" not in str(said)


def test_a_refused_login_says_to_check_the_password(world, dovecot, impatient):
    with Guarded("secret") as smtp:
        urls = {"smtp_url": smtp.url_for("us:wrong"), "imap_url": dovecot.url(password="wrong")}
        said = examine(world, **urls)
    assert "app password" in said["SMTP"] and "app password" in said["IMAP"]
    assert "LAMAPOST_MAIL_FROM" in said["settings"]


def test_a_database_that_is_behind_is_left_so(world):
    with world.site.db.write() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '1'")
    assert "lamapost migrate" in examine(world)["database"]
    assert world.rows(sa.text("SELECT version_num FROM alembic_version")) == [("1",)]


def test_a_base_url_that_redirects_is_not_followed(world, impatient, monkeypatch):
    with Receiver() as elsewhere, Receiver() as proxy:

        def redirect(handler):
            handler.server.got.append(handler.path)
            handler.send_response(302)
            handler.send_header("Location", elsewhere.url)
            handler.end_headers()

        monkeypatch.setattr(proxy.RequestHandlerClass, "do_GET", redirect, raising=False)
        said = examine(world, base_url=proxy.url.removesuffix("/hook"))["base URL"]
    assert f"redirects to '{elsewhere.url}'" in said
    assert (proxy.got, elsewhere.got) == (["/healthz"], [])


@pytest.mark.parametrize(("free", "level"), [(50, "error"), (500, "warning"), (5000, "ok")])
def test_the_disk_is_judged_by_its_free_space(world, impatient, monkeypatch, free, level):
    usage = shutil.disk_usage(".")._replace(free=free * 10**6)
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: usage)
    assert examine(world)["disk"].startswith(f"{level}: {free:,} MB are free")


def test_a_missing_or_old_backup_is_a_warning_with_its_age(world, impatient):
    assert examine(world)["backup"].startswith("warning: None is known")
    save_and_restore.note_saved(world.site, time.time() - 9 * DAY)
    assert examine(world)["backup"].startswith("warning: The last was made 9 days ago")


def test_a_backup_whose_file_is_gone_does_not_count(world, impatient, tmp_path):
    def said():
        return examine(world)["backup"]

    old, new = (kept.make(world.site, time.time() - days * DAY) for days in (9, 0))
    assert said().startswith("ok: The last was made")
    new.unlink()
    assert said().startswith("warning: The last one's file is gone") and "9 days ago" in said()
    old.unlink()
    lamapost(world, "backup", file := tmp_path / "còpia 100%25.backup")
    assert said().startswith("ok: The last was made")
    file.unlink()
    assert said().startswith("warning: The last one's file is gone, and none is kept")
    lamapost(world, "backup", "-")
    assert said().startswith("ok: The last was made")

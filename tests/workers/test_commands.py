import json
import socket
from pathlib import Path

import pytest
from click.testing import CliRunner

from lamapost_service.config import settings
from lamapost_workers.cli import main
from tests.engine.test_records import RECORD
from tests.servers import free_port

DAMAGED = {
    "wrong.json": (json.dumps({**RECORD, "winners": []}).encode(), "record: winners should be"),
    "cut.json": (json.dumps(RECORD).encode()[:500], "not JSON"),
    "empty.json": (b"", "not JSON"),
    "list.json": (b"[]", "record: expected an object"),
    "problem.json": (b'{"code": "game_not_finished"}', "record: this is some other JSON"),
    "binary.json": (b"\x89PNG\xff\xfe", "not text"),
    "deep.json": (b"[" * 100_000, "nested too deeply"),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_verify_accepts_a_sound_record(tmp_path, encoding):
    (path := tmp_path / "game.json").write_text(json.dumps(RECORD), encoding)
    result = CliRunner().invoke(main, ["verify", str(path)])
    assert (result.exit_code, result.output) == (0, f"{path}: ok\n")


def test_verify_prints_one_line_a_file_with_its_first_fault(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, (content, _) in DAMAGED.items():
        Path(name).write_bytes(content)
    result = CliRunner().invoke(main, ["verify", *DAMAGED, "missing.json", "-"], json.dumps(RECORD))
    faults = [f"{name}: {fault}" for name, (_, fault) in DAMAGED.items()]
    expected = [*faults, "missing.json: cannot be read", "-: ok"]
    assert result.exit_code == 1
    for line, start in zip(result.output.splitlines(), expected, strict=True):
        assert line.startswith(start)


def test_verify_refuses_a_huge_file_without_reading_it(tmp_path):
    with (path := tmp_path / "film.mkv").open("wb") as sparse:
        sparse.truncate(10**11)
    result = CliRunner().invoke(main, ["verify", str(path), "-"], b" " * 9_000_000)
    refusal = "too large to be a record: over 8 MB"
    assert (result.exit_code, result.output) == (1, f"{path}: {refusal}\n-: {refusal}\n")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://user:hunter2@host/db"),
        ("DATABASE_URL", "sqlite://"),
        ("BROKER_URL", "amqp://user:hunter2@host"),
        ("SMTP_URL", "smtp://user:hunter2@host:port"),
        ("BROKER_URL", "rediss://:hunter2@host?ssl_cert_reqs=maybe"),
        ("BROKER_URL", "rediss://:hunter2@host?ssl_ca_certs=/dev/null/roots.pem"),
        ("SMTP_URL", "smtp://"),
        ("IMAP_URL", "pop3://host"),
        ("BASE_URL", "example.org"),
        *(("BASE_URL", f"https://example.org/{p}") for p in ("a/..", "a//b", "a b", "a?b", "a#b")),
        ("MAIL_FROM", "nobody"),
        ("MAIL_FROM", "a@example.org\nBcc: b@example.org"),
        ("MAIL_LINKS", "maybe"),
        ("SWEEP_SECONDS", "nan"),
        ("SWEEP_SECONDS", "0"),
        ("MIN_TURN_SECONDS", "1.5"),
        ("WEBHOOK_ALLOW", "127.0.0.0/8,home"),
        ("DATA_DIR", "/dev/null/data"),
    ],
)
def test_a_wrong_setting_is_named_in_one_line_that_repeats_no_password(tmp_path, name, value):
    with pytest.raises(settings.SetupError, match=f"^LAMAPOST_{name}: .*$") as caught:
        settings.read_settings({"LAMAPOST_DATA_DIR": str(tmp_path), f"LAMAPOST_{name}": value})
    assert "hunter2" not in str(caught.value)


def test_the_generated_key_is_private_and_kept(tmp_path):
    first, second = (settings.read_settings({"LAMAPOST_DATA_DIR": str(tmp_path)}) for _ in "12")
    assert first.secret_key == second.secret_key == (tmp_path / "secret_key").read_text().strip()
    assert (tmp_path / "secret_key").stat().st_mode & 0o077 == 0


def test_the_settings_page_has_every_setting():
    page = (Path(__file__).parents[2] / "docs" / "settings.md").read_text()
    assert [name for name in settings._PARSERS if f"`{name}`" not in page] == []


def test_serve_names_what_stops_it_in_one_line(quick_host):
    (quick_host.folder / "junk.db").write_text("not a database" * 100)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for port, given, cause in [
            (taken.getsockname()[1], {}, "already in use"),
            (0, {"rate_limits": "sometimes"}, "LAMAPOST_RATE_LIMITS"),
            (0, {"database_url": "sqlite:///junk.db"}, "not a database"),
            (
                0,
                {"database_url": f"postgresql://127.0.0.1:{quick_host.port}/none"},
                "LAMAPOST_DATABASE_URL",
            ),
        ]:
            done = quick_host.call("serve", "--port", port, **given)
            assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
            assert cause in done.stderr


def test_a_command_in_the_wrong_folder_leaves_nothing_there(quick_host):
    for command in (["backup", "saved"], ["players", "list"]):
        assert "there is no site" in quick_host.call(*command).stderr
    assert list(quick_host.folder.iterdir()) == []


def test_migrate_takes_the_data_folder_that_the_other_commands_take(quick_host):
    (quick_host.folder / "club").mkdir()
    assert quick_host.call("migrate", "--data-dir", "club").returncode == 0
    assert [each.name for each in quick_host.folder.iterdir()] == ["club"]
    assert (quick_host.folder / "club" / "lamapost.sqlite3").exists()


def test_migrate_refuses_another_key_than_the_one_in_use(quick_host):
    assert "now goes with" in quick_host.call("migrate", "--new-key", secret_key="first").stdout
    assert "LAMAPOST_SECRET_KEY" in quick_host.call("migrate", secret_key="second").stderr


def test_processes_with_another_key_refuse_to_start(quick_host):
    quick_host.settings["broker_url"] = f"redis://127.0.0.1:{free_port()}"
    assert quick_host.call("migrate", "--new-key", secret_key="one key").returncode == 0
    for command in (["web", "--port", 0], ["worker"], ["beat"], ["serve", "--port", 0]):
        refused = quick_host.call(*command, secret_key="another key")
        assert refused.returncode == 1
        assert refused.stderr.startswith("Error: LAMAPOST_SECRET_KEY is not the key")

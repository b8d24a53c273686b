"""Settings from a file."""

import os
import subprocess
import sys
from unittest.mock import patch

import click
import pytest
from click.testing import CliRunner

from lamapost_service.config.settings import SetupError
from lamapost_workers.cli import main
from lamapost_workers.process import env_file
from tests.processes import LAMAPOST

KEY = "pa$$ ${HOME}#ñ"
PLAIN = f"LAMAPOST_SECRET_KEY={KEY}\nLAMAPOST_SMTP_URL=\n"


@pytest.fixture(autouse=True)
def file(tmp_path, monkeypatch):
    """Each test has a folder and an environment of its own."""
    monkeypatch.chdir(tmp_path)
    with patch.dict(os.environ):
        yield tmp_path / "site.env"


def run(*arguments, **environment):
    with patch.dict(os.environ, environment):
        return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.mark.parametrize(
    "saved",
    [
        PLAIN.encode(),
        PLAIN.replace("\n", "\r\n").encode("utf-8-sig"),
        PLAIN.replace("\n", "\r").encode("utf-16"),
        "# Configuració\n\n".encode("cp1252") + PLAIN.rstrip().encode(),
        f"export LAMAPOST_SECRET_KEY='{KEY}'\n  # it's off\nexport LAMAPOST_SMTP_URL=''".encode(),
        f' LAMAPOST_SECRET_KEY = "{KEY}"  # ours\n\tLAMAPOST_SMTP_URL = # later \n'.encode(),
    ],
)
def test_a_file_means_the_same_however_it_was_saved(file, saved):
    file.write_bytes(saved)
    assert env_file.read(file) == {"LAMAPOST_SECRET_KEY": KEY, "LAMAPOST_SMTP_URL": ""}


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (b'LAMAPOST_SECRET_KEY="hunter2', "close any quote"),
        (b"LAMAPOST_SECRET_KEY: hunter2", "NAME=value"),
        (b"hunter2", "NAME=value"),
        (b"LAMAPOST_SECRET_KEY=hunter2\0", "NAME=value"),
        (b"LAMAPOST_SECRET_KEY=hunter2\xf1", "as UTF-8"),
        (b"LAMAPOST_ENV_FILE=hunter2", "another env file"),
        (b"LAMAPOST_DATA_DIR=$HOME/hunter2", "not expanded"),
    ],
)
def test_a_line_that_cannot_be_read_is_named_and_not_repeated(file, line, said):
    file.write_bytes(b"A=1\n\n" + line + b'\nB=2"\n')
    with pytest.raises(SetupError, match=f"^line 3 of the env file .*{said}") as caught:
        env_file.read(file)
    assert "hunter2" not in str(caught.value)


def test_a_setting_without_its_prefix_is_refused_unless_it_is_also_there_with_it(file):
    file.write_text("SMTP_URL=smtp://theirs\n")
    with pytest.raises(SetupError, match="write LAMAPOST_SMTP_URL"):
        env_file.read(file)
    file.write_text("SMTP_URL=smtp://theirs\nLAMAPOST_SMTP_URL=smtp://ours\n")
    assert env_file.read(file)["LAMAPOST_SMTP_URL"] == "smtp://ours"


def test_the_environment_wins_unless_it_is_empty(file):
    file.write_text("LAMAPOST_A=file\nLAMAPOST_B=file\nLAMAPOST_C=\n")
    os.environ.update(LAMAPOST_ENV_FILE=str(file), LAMAPOST_A="real", LAMAPOST_B="")
    env_file.load()
    assert [os.environ.get(f"LAMAPOST_{name}") for name in "ABC"] == ["real", "file", None]


def test_the_file_is_named_anywhere_on_the_line_or_by_a_variable(file):
    file.write_text("LAMAPOST_DATA_DIR=club\n")
    for done in (
        run("--env-file", file, "mail", "show"),
        run("mail", "--env-file", file, "show"),
        run("mail", "show", "--env-file", file, LAMAPOST_ENV_FILE="missing"),
        run("mail", "show", LAMAPOST_ENV_FILE=str(file)),
    ):
        assert done.output == f"There is no mail in {file.parent}/club/mail yet.\n"


@pytest.mark.slow
def test_a_key_with_an_accent_is_the_same_key_in_an_ascii_locale(file):
    file.write_text(PLAIN, "utf-8")
    assert run("--env-file", file, "migrate").exit_code == 0
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    done = subprocess.run([LAMAPOST, "--env-file", file, "migrate"], env=ascii_only)
    assert done.returncode == 0


def test_every_command_takes_the_option():
    context = click.Context(main)
    commands = [main.get_command(context, name) for name in main.list_commands(context)]
    commands += [each for group in commands for each in getattr(group, "commands", {}).values()]
    assert [each for each in commands if "--env-file" not in each.get_help(context)] == []


@pytest.mark.parametrize(
    ("command", "status"),
    [("migrate", 1), ("players list", 1), ("bot easy", 1), ("mail receive", os.EX_TEMPFAIL)],
)
def test_a_missing_file_stops_a_command_before_it_makes_anything(file, command, status):
    done = run("--env-file", file, *command.split())
    assert (done.exit_code, done.output.count("\n")) == (status, 1)
    assert f"cannot read the env file {file}" in done.output and not any(file.parent.iterdir())


def test_the_doctor_sees_a_misspelt_name_in_the_file(file):
    file.write_text("LAMAPOST_SMPT_URL=smtp://mail\nLAMPOST_PROXIES=1\n")
    said = run("doctor", "--env-file", file).output
    assert "Did you mean LAMAPOST_SMTP_URL?" in said and "Did you mean LAMAPOST_PROXIES?" in said


@pytest.mark.slow
@pytest.mark.parametrize(
    "program", ["-m celery -A lamapost_workers worker", "-m lamapost_workers.wsgi"]
)
def test_celery_and_the_wsgi_app_read_the_file_too(file, program):
    file.write_text("LAMAPOST_PROXIES=many\n")
    os.environ["LAMAPOST_ENV_FILE"] = str(file)
    done = subprocess.run([sys.executable, *program.split()], capture_output=True, text=True)
    assert done.returncode == 1 and "LAMAPOST_PROXIES: must be" in done.stderr

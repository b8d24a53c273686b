"""lamapost, installed into a fresh venv outside the checkout, and played there.

`make lowest`, `make newest` and `make installs` run this, because it needs a package index.
"""

import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from standardwebhooks import Webhook

from tests.end_to_end.cluster import play_against_a_bot
from tests.processes import end
from tests.receivers import LOOPBACK, Receiver
from tests.servers import eventually, program

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
PINNED = ["--constraints", ROOT / "constraints.txt"]
PACKAGES = ["engine/lamapost_engine", "service/lamapost_service", "workers/lamapost_workers"]
NEWEST_PYTHON = "python3.15"
KANA = re.compile("[ぁ-ん]")


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def uv(*arguments):
    return run(Path(sys.executable).with_name("uv"), *arguments)


def lowest(folder):
    """The oldest version allowed of each dependency."""
    return ["--resolution", "lowest-direct", "--editable", ROOT]


def newest(folder):
    """As `make run` installs it, but on the newest Python."""
    return [*PINNED, "--editable", ROOT]


def wheel(folder):
    """Built from the source distribution, so that both are tried."""
    uv("build", "--python", sys.executable, "--out-dir", folder, ROOT)
    return [*PINNED, *folder.glob("*.whl")]


def git_url(folder):
    """Of a repository of its own, which also holds what is not yet committed."""
    git = [program("git"), "--git-dir", folder / "source.git", "--work-tree", ROOT]
    run(*git, "init")
    run(*git, "add", ROOT)
    run(*git, "-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-m", "All")
    return [*PINNED, f"git+{(folder / 'source.git').as_uri()}"]


@pytest.fixture(scope="module")
def venv(request, tmp_path_factory):
    """Its parameter gives the arguments of `pip install`."""
    folder = tmp_path_factory.mktemp("installed")
    python = program(NEWEST_PYTHON) if request.param is newest else sys.executable
    uv("venv", "--python", python, made := folder / "venv")
    uv("pip", "install", "--python", made, *request.param(folder))
    return made


@pytest.mark.parametrize("venv", [wheel, git_url], indirect=True)
def test_the_package_holds_every_file_of_the_source(venv):
    (installed,) = venv.glob("lib/*/site-packages")
    for source in (ROOT / each for each in PACKAGES):
        assert files_in(installed / source.name) == files_in(source)


def files_in(folder):
    found = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return {path.relative_to(folder) for path in found if path.is_file()}


@pytest.mark.parametrize("venv", [lowest, newest, wheel, git_url], indirect=True)
def test_a_game_is_played_alone(make_host, venv):
    play(make_host, venv)


@pytest.mark.parametrize("venv", [lowest, newest], indirect=True)
def test_a_game_is_played_with_postgresql_and_redis(make_host, venv, postgres, redis):
    play(make_host, venv, database_url=postgres.new_database(), broker_url=redis.url)


def play(make_host, venv, **settings):
    host = make_host(webhook_allow=LOOPBACK, metrics_token="secret", rate_limits="on", **settings)
    host.command = [venv / "bin/lamapost"]
    process = host.serve()

    anna = host.player("anna", email="anna@example.org", locale="ja")
    (mail,) = eventually(host.mails, about="the confirmation mail")
    token = re.search(r"/confirm/(\w+)", mail.get_body("plain").get_content())[1]
    anna.post("/email-confirmations", {"token": token})
    with Receiver() as receiver:
        hook = anna.post("/webhooks", {"url": receiver.url, "events": ["game_finished"]})
        play_against_a_bot(anna, "expert")
        ((_, headers, body),) = eventually(lambda: receiver.got, about="the webhook")
    assert Webhook(hook["secret"]).verify(body, headers)["type"] == "game_finished"
    (result,) = eventually(lambda: host.mails("result"), about="the result mail")
    page = host.http.get("/", headers={"Accept-Language": "ja"}, follow_redirects=True).text
    assert KANA.search(result.get_body("plain").get_content()) and KANA.search(page)
    static = re.findall(r'(?:href|src)="(/static/[^"]+)"', page)
    assert static

    for path in (*static, "/docs", "/docs/assets/swagger-ui.css", "/readyz"):
        assert host.http.get(path, follow_redirects=True).status_code == 200, path
    assert host.http.get("/openapi.yaml").content == (ROOT / "openapi.yaml").read_bytes()
    assert host.http.get("/metrics", headers={"Authorization": "Bearer secret"}).is_success
    assert end(process, signal.SIGTERM) == 0
    assert not re.search("WARNING|ERROR|Traceback", host.log()), host.log()

"""Run by `make clients`: clients made from openapi.yaml alone."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.clients import PASSWORD
from tests.processes import end
from tests.servers import eventually, program

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
SPEC = ROOT / "openapi.yaml"
AUTOPLAY = ROOT / "docs/examples/autoplay.py"
NODE_MODULES = ROOT / "tests/node/node_modules"
_EVERY_EVENT = {"id": "g-2", "game": "g", "at": "2027-01-08T19:04:00Z", "seat": 1}
# What a later release may send: a new field, and a new type of event.
LATER_PAGE = {
    "items": [
        {**_EVERY_EVENT, "type": "message", "text": "hola", "mood": "new field"},
        {**_EVERY_EVENT, "type": "llama_spat"},
    ],
    "next": "2",
}


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def generate(spec, folder):
    """Gives the folder, which then holds the package lamapost_client."""
    # Without its hooks, which only format the code, and warn where ruff is missing.
    (folder / "config.yaml").write_text("post_hooks: []\n")
    said = run(
        sys.executable,
        "-m",
        "openapi_python_client",
        "generate",
        "--path",
        spec,
        "--meta",
        "none",
        "--output-path",
        "lamapost_client",
        "--config",
        "config.yaml",
        "--fail-on-warning",
        cwd=folder,
    )
    assert "warning" not in said.lower()
    return folder


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    return generate(SPEC, tmp_path_factory.mktemp("generated"))


@contextmanager
def example_playing(client_folder, host, player):
    """Gives a check that is true once all the player's games are finished."""
    token = player.post("/tokens", {"login": player.name, "password": PASSWORD, "scopes": ["play"]})
    given = {"PYTHONPATH": str(client_folder), "TOKEN": token["token"], "NO_PROXY": "127.0.0.1"}
    command = [sys.executable, AUTOPLAY, host.url]

    def all_finished():
        assert process.poll() is None
        return all(view["status"] == "finished" for view in player.get("/games")["items"])

    with subprocess.Popen(command, env=os.environ | given, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline()
            yield all_finished
        finally:
            process.kill()


def test_python_client_has_every_operation(generated):
    modules = {path.stem for path in generated.glob("lamapost_client/api/*/[!_]*.py")}
    ids = {line.split()[-1] for line in SPEC.read_text().splitlines() if "operationId:" in line}
    assert modules == ids - {"receive_event"}


def test_python_client_types_known_events_and_survives_unknown_ones(generated):
    script = (
        "import json, sys; from lamapost_client.models import EventList;"
        "print(*(type(each).__name__ for each in EventList.from_dict(json.load(sys.stdin)).items))"
    )
    said = run(sys.executable, "-c", script, input=json.dumps(LATER_PAGE), cwd=generated)
    assert said.split() == ["MessageEvent", "OtherEvent"]


def test_example_program_plays_every_game_to_its_end_through_a_restart(generated, host):
    server = host.serve()
    anna = host.player("anna")
    games = [anna.create("steady")]
    with example_playing(generated, host, anna) as all_finished:
        end(server)
        host.serve()
        games.append(anna.create("easy", "steady"))
        eventually(all_finished, 600)
    for game in games:
        actions = [event["action"] for event in anna.events(game, "action")]
        assert {each["by"] for each in actions if each["seat"] == 0} - {"orders"} == {"player"}


def test_example_program_on_a_client_of_the_released_spec_plays_a_match(host, tmp_path):
    host.serve()
    anna = host.player("anna")
    match = anna.view(anna.create("steady", rounds_at_once=5))["match"]["id"]
    released = generate(ROOT / "tests/released/openapi.yaml", tmp_path)
    with example_playing(released, host, anna) as all_finished:
        eventually(all_finished, 600)
    assert anna.get(f"/matches/{match}")["winners"]


def test_typescript_types_compile_strictly_and_narrow_by_type(tmp_path):
    node = program("node")
    if not NODE_MODULES.is_dir():
        pytest.skip("the Node packages are missing: run npm install in tests/node")
    types = tmp_path / "lamapost.ts"
    said = run(node, NODE_MODULES / "openapi-typescript/bin/cli.js", SPEC, "-o", types)
    assert "warn" not in said.lower()
    (tmp_path / "usage.ts").write_text((ROOT / "tests/node/usage.ts").read_text())
    tsc = NODE_MODULES / "typescript/bin/tsc"
    run(node, tsc, "--strict", "--noEmit", "--lib", "es2020", "usage.ts", cwd=tmp_path)

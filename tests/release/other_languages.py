"""Run by `make clients` and `make java-client`: clients from openapi-generator play a game.

Each program in tests/languages signs up as anna, plays a bot by following the feed, and prints its
turns and the winners. Then it reads a page of events from a later release.
"""

import json
import os
import re
import shutil
import subprocess
from importlib.resources import files
from pathlib import Path

import pytest

from lamapost_service.api.operations import OPERATIONS
from tests.clients import PASSWORD, Client
from tests.release.generated_clients import LATER_PAGE, NODE_MODULES, ROOT, SPEC, run

pytestmark = pytest.mark.slow

GENERATOR = files("openapi_generator_cli") / "openapi-generator.jar"
PROGRAMS = ROOT / "tests/languages"
# From Debian's libgeronimo-annotation-1.3-spec-java. The generator's own jar has Jackson.
JAVA_ANNOTATIONS = Path("/usr/share/java/geronimo-annotation-1.3-spec.jar")
# A short run is over before the optimising compiler would have paid for itself.
JAVA = ("java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")


def generate(folder, *options):
    run(*JAVA, "-jar", GENERATOR, "generate", "-i", SPEC, "-o", folder, *options)
    return folder


def calls_left_out(sources, declaration):
    text = "".join(path.read_text() for path in sources)
    declared = {name.lower().strip("_") for name in re.findall(declaration, text)}
    names = (each.handler.__name__ for each in OPERATIONS)
    return [name for name in names if name.replace("_", "") not in declared]


@pytest.fixture
def play_with(host):
    def play(*command):
        host.serve()
        given = os.environ | {"NO_PROXY": "127.0.0.1"}
        whole = [*command, host.url, json.dumps(LATER_PAGE)]
        said = subprocess.check_output(whole, env=given, text=True, timeout=300).splitlines()
        anna = Client(host.http)
        anna.token = anna.post("/tokens", {"login": "anna", "password": PASSWORD})["token"]
        (view,) = anna.get("/games")["items"]
        moves = [event["action"] for event in anna.events(view["id"], "action")]
        assert view["status"] == "finished"
        assert said == [
            *(f"turn {move['turn']}" for move in moves if move["by"] == "player"),
            f"winners {view['winners']}",
            "hola",
            "unknown",
        ]

    return play


def test_typescript_client_has_every_call_compiles_strictly_and_plays(tmp_path, play_with):
    client = generate(tmp_path / "client", "-g", "typescript-fetch")
    assert calls_left_out(client.glob("apis/*.ts"), r"async (\w+)\(") == []
    shutil.copy(PROGRAMS / "play.ts", tmp_path)
    target = ("--target", "es2020", "--module", "commonjs")
    run("node", NODE_MODULES / "typescript/bin/tsc", "--strict", *target, "play.ts", cwd=tmp_path)
    play_with("node", tmp_path / "play.js")


def test_go_client_has_every_call_and_plays(tmp_path, play_with):
    client = generate(tmp_path / "client", "-c", ROOT / "clients/go.yaml")
    assert calls_left_out(client.glob("api_*.go"), r"APIService\) (\w+)\(ctx") == []
    (client / "play").mkdir()
    shutil.copy(PROGRAMS / "play.go", client / "play")
    # With the proxy off, this also shows that the client needs no other module.
    offline = os.environ | {"GOPROXY": "off", "CGO_ENABLED": "0"}
    run("go", "build", "-o", tmp_path / "play", "./play", cwd=client, env=offline)
    play_with(tmp_path / "play")


@pytest.mark.parametrize("language", ["go", "java"])
def test_every_call_is_generated_with_no_settings(tmp_path, language):
    generate(tmp_path, "-g", language, "--global-property", "apis,apiTests=false,apiDocs=false")
    sources = [*tmp_path.rglob("*.go"), *tmp_path.rglob("*.java")]
    assert calls_left_out(sources, r"(\w+?)(?:Execute|WithHttpInfo)\(") == []


def test_java_client_has_every_call_and_plays(tmp_path, play_with):
    assert JAVA_ANNOTATIONS.exists(), "install libgeronimo-annotation-1.3-spec-java"
    client = generate(tmp_path / "client", "-c", ROOT / "clients/java.yaml")
    sources = list(client.glob("src/main/**/*.java"))
    assert calls_left_out(sources, r"(\w+)WithHttpInfo\(") == []
    classes = ("-cp", f"{tmp_path}:{JAVA_ANNOTATIONS}:{GENERATOR}")
    run("javac", "-proc:none", *classes, "-d", tmp_path, PROGRAMS / "Play.java", *sources)
    play_with(*JAVA, *classes, "Play")

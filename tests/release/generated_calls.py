"""Run by `make clients`: Schemathesis makes up calls from openapi.yaml."""

import json
import os
import subprocess
import sys
import tomllib
from collections import defaultdict
from pathlib import Path
from urllib.parse import urlsplit

from lamapost_service.api.operations import OPERATIONS
from tests import spec_check
from tests.clients import Client
from tests.end_to_end.cluster import play_against_a_bot

SCHEMATHESIS = Path(sys.executable).with_name("schemathesis")
SPEC = Path(__file__).parents[2] / "openapi.yaml"
CONFIG = Path(__file__).with_name("schemathesis.toml")
HOOKS = Path(__file__).with_name("schemathesis_hooks.py")


def named(setting):
    """The operations for which the configuration has this setting."""
    groups = (each for each in tomllib.loads(CONFIG.read_text())["operations"] if setting in each)
    return {name for group in groups for name in group["include-operation-id"]}


def league_of_two(tester, other):
    members = [{"player_id": each.id} for each in (other, tester)]
    league = tester.post("/leagues", {"name": "Winter league", "members": members})
    return other.post(f"/leagues/{league['id']}/join")


def what_chance_would_not_find(tester):
    """The configuration gives these ids to the calls that need them."""
    play_against_a_bot(tester)
    (finished,) = tester.get("/games")["items"]
    other = Client(tester.http).sign_up("other")
    league, unwanted = league_of_two(tester, other), league_of_two(tester, other)
    return {
        "LEAGUE": league["id"],
        "MEMBER": league["members"][0]["id"],
        "LEAGUE_TO_START": league_of_two(tester, other)["id"],
        "LEAGUE_TO_CANCEL": league_of_two(tester, other)["id"],
        "LEAGUE_TO_DELETE": tester.post(f"/leagues/{unwanted['id']}/cancel")["id"],
        "INVITING": tester.create({"email": "invited@example.org"}),
        "GAME_TO_CHANGE": tester.create("easy", other),
        "PLAYER": tester.id,
        "FINISHED": finished["id"],
        "MESSAGE": tester.post(f"/games/{finished['id']}/messages", {"text": "hola"})["id"],
        "MATCH": tester.view(tester.create("steady", rounds_at_once=2))["match"]["id"],
    }


def test_schemathesis_finds_nothing_and_follows_links_into_a_game(make_host, tmp_path):
    # With no room for waiters, a request that would wait a minute is answered at once.
    host = make_host(max_waiters=0)
    host.serve()
    tester = Client(host.http).sign_up("tester", password="not the one in the examples")
    given = {"SCHEMATHESIS_HOOKS": str(HOOKS), "NO_PROXY": "127.0.0.1"}
    done = subprocess.run(
        [
            SCHEMATHESIS,
            "--config-file",
            CONFIG,
            "run",
            SPEC,
            "--url",
            host.url,
            "--no-color",
            "--header",
            f"Authorization: Bearer {tester.token}",
            "--report-har-path",
            "calls.har",
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=900,
        env=os.environ | given | what_chance_would_not_find(tester),
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert tester.get("/webhooks")["items"] == tester.get("/push-subscriptions")["items"] == []
    calls = json.loads((tmp_path / "calls.har").read_text())["log"]["entries"]
    statuses = defaultdict(set)
    for call in calls:
        method, path = call["request"]["method"], urlsplit(call["request"]["url"]).path
        if operation := spec_check.operation_at(method, path):
            statuses[operation["operationId"]].add(call["response"]["status"])
    assert statuses["take_action"] & {200, 409}
    assert {each.handler.__name__ for each in OPERATIONS} - statuses.keys() <= named("enabled")
    assert [name for name in named("parameters") if min(statuses[name]) >= 300] == []

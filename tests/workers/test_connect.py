import json
import shlex
import signal
import sys
from functools import partial
from types import SimpleNamespace

import httpx
import pytest
from click.testing import CliRunner

from lamapost_engine.bots import BOTS
from lamapost_engine.view_json import parse_view
from lamapost_workers.cli import main
from lamapost_workers.connect import remote
from tests.processes import end
from tests.servers import eventually, free_port
from tests.world import BASE_URL

# Keeps its views, and answers nonsense in a game called Bad.
PROGRAM = """
import json, os, sys
assert "LAMAPOST_TOKEN" not in os.environ
for line in sys.stdin:
    with open(sys.argv[1], "a") as views:
        views.write(line)
    view = json.loads(line)
    print("banana" if view["name"] == "Bad" else json.dumps(view["you"]["legal_actions"][0]))
    sys.stdout.flush()
"""


def python(source, *arguments):
    return shlex.join([sys.executable, "-c", source, *map(str, arguments)])


@pytest.fixture
def connect(world, monkeypatch):
    """Runs the command against the world's site, and presses Ctrl-C once there is no news."""

    def before(request):
        if "wait" in request.url.params:
            world.work()
            request.url = request.url.copy_remove_param("wait")
            request.extensions["would_wait"] = True

    def after(response):
        if response.request.extensions.get("would_wait"):
            response.read()
            if not response.json()["items"]:
                raise KeyboardInterrupt

    hooks = {"request": [before], "response": [after]}
    client = partial(httpx.Client, transport=httpx.WSGITransport(world.app), event_hooks=hooks)
    monkeypatch.setattr(remote, "httpx", SimpleNamespace(**vars(httpx) | {"Client": client}))
    monkeypatch.setattr(signal, "signal", lambda *_: None)

    def run(token, *arguments, url=BASE_URL):
        given = {"LAMAPOST_TOKEN": token}
        return CliRunner().invoke(main, ["connect", "--url", url, *arguments], env=given)

    return run


def on_turn(world, player, other, **more):
    game = world.game(player, other, **more)
    while not player.view(game)["you"]["legal_actions"]:
        other.move(game)
    return game


@pytest.mark.slow
def test_a_level_plays_every_game_and_match_to_the_end(connect, anna):
    games = [anna.create("easy"), anna.create("steady", "easy", rounds_at_once=2)]
    done = connect(anna.token, "steady")
    assert done.exit_code == 0, done.output
    assert [view["status"] for view in anna.get("/games")["items"]] == ["finished"] * 3
    assert "Playing as anna" in done.stderr and all(game in done.stdout for game in games)


@pytest.mark.parametrize("level", ["easy", "expert"])
def test_a_level_chooses_as_the_built_in_bot_does(connect, world, anna, hide, level):
    game = on_turn(world, anna, hide)
    view = anna.view(game)
    done = connect(anna.token, level)
    assert f"turn {view['turn']}: {BOTS[level](parse_view(view))}\n" in done.stdout


def test_a_program_reads_the_apis_views_with_the_results_of_a_match(connect, anna, tmp_path):
    match = anna.view(anna.create("steady", rounds_at_once=3))["match"]["id"]
    done = connect(anna.token, python(PROGRAM, tmp_path / "views"))
    assert anna.get(f"/matches/{match}")["status"] == "finished", done.output
    views = [json.loads(line) for line in (tmp_path / "views").read_text().splitlines()]
    assert {view["seats"][0]["name"] for view in views} == {"anna"}
    known = [len(parse_view(view).standing.results) for view in views]
    assert known == sorted(known) and known[0] < known[-1]


def test_invitations_are_accepted_only_on_request(connect, anna, hide):
    game = hide.create(anna)
    connect(anna.token, "steady")
    assert hide.view(game)["status"] == "waiting"
    assert f"{game}): joined" in connect(anna.token, "--accept", "steady").stdout
    assert hide.view(game)["status"] == "active"


def test_a_seat_lost_by_silence_is_taken_back_and_one_handed_over_is_not(
    connect, world, anna, hide
):
    lost = world.game(anna, hide, turn_seconds=3600)
    while not anna.view(lost)["seats"][0]["stand_in"]:
        hide.move(lost) or world.wait(3601)
    handed = world.game(anna, hide)
    anna.put(f"/games/{handed}/stand-in", {"active": True})
    connect(anna.token, "steady")
    assert [anna.view(game)["seats"][0]["stand_in"] for game in (lost, handed)] == [False, True]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("input(); print('banana')", "answered 'banana'"),
        ("""input(); print('{"type": "play", "card": "9"}')""", '"card": "9"'),
        ("import time; time.sleep(600)", "stalled: no answer in 0.6 s"),
        ("raise SystemExit(3)", "exited with status 3"),
    ],
)
def test_a_broken_program_is_named_with_the_game_and_moves_nothing(
    connect, world, anna, hide, source, said
):
    game = on_turn(world, anna, hide, name="Friday llamas")
    turn = anna.view(game)["turn"]
    done = connect(anna.token, "--timeout", "0.2" if "sleep" in source else "30", python(source))
    assert done.exit_code == 1 and "not given one legal answer" in done.stderr
    line = next(each for each in done.stderr.splitlines() if "The view was" in each)
    assert line.startswith(f"Friday llamas ({game}), turn {turn}: ")
    assert said in line.partition(python(source))[2]
    assert anna.view(game)["turn"] == turn


@pytest.mark.slow
def test_a_program_that_fails_in_one_game_goes_on_with_the_others(
    connect, world, anna, hide, tmp_path
):
    good = anna.create("steady")
    world.wait(1)
    bad = on_turn(world, anna, hide, name="Bad")
    done = connect(anna.token, python(PROGRAM, tmp_path / "views"))
    assert done.exit_code == 0 and anna.view(good)["status"] == "finished"
    assert done.stderr.count("answered 'banana'") == 2 and f"Bad ({bad}), turn" in done.stderr


@pytest.mark.parametrize("ending", ["/", "/api/v1", "/api/v1/", "/?lang=ca ", "/#top"])
def test_an_address_and_a_token_work_as_people_paste_them(connect, anna, ending):
    assert "Playing as anna" in connect(f" {anna.token}\r\n", "easy", url=BASE_URL + ending).stderr


def test_a_bad_start_names_its_cause(connect, anna):
    reader = anna.post("/tokens", {"scopes": ["read"]})["token"]
    for said, done in {
        "refuses the token": connect("lama_wrong", "easy"),
        "lacks the scope play": connect(reader, "easy"),
        "LAMAPOST_TOKEN must hold a token": connect("lama_é x", "easy"),
        "neither a program nor": connect(anna.token, "genius"),
        "not an address like": connect(anna.token, "easy", url="llama.example.org"),
        "does not answer as a lamapost site": connect(anna.token, "easy", url=f"{BASE_URL}/x"),
        "offers no sign-in": connect("", "easy", url=f"{BASE_URL}/x"),
        "cannot use": connect("", "--token-file", "no/such/folder", "easy"),
    }.items():
        assert done.exit_code and said in done.stderr, done.output


def test_an_address_that_never_answers_is_given_up(monkeypatch):
    monkeypatch.setattr(remote, "time", SimpleNamespace(sleep=lambda _: None))
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    url, given = f"http://127.0.0.1:{free_port()}", {"NO_PROXY": "*", "LAMAPOST_TOKEN": "lama_x"}
    done = CliRunner().invoke(main, ["connect", "--url", url, "easy"], env=given)
    assert done.exit_code == 1 and f"cannot reach {url}" in done.stderr


def test_the_bot_command_plays_through_a_restart_of_the_server_and_stops_cleanly(host, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    server = host.serve()
    anna, hide = host.player("anna"), host.player("hide")
    program = shlex.join([*host.command, "bot", "steady"])
    bot = host.start("connect", "--url", host.url, "--accept", program, token=anna.token)
    eventually(lambda: "Playing as anna" in host.log())
    end(server)
    host.serve()
    game = hide.create(anna)
    eventually(lambda: hide.view(game)["status"] == "active")
    hide.put(f"/games/{game}/stand-in", {"active": True})
    eventually(lambda: hide.view(game)["status"] == "finished", 300)
    assert "player" in {event["action"]["by"] for event in anna.events(game, "action")}
    assert end(bot, signal.SIGTERM) == 0 and "Traceback" not in host.log()

import json
import re
import shlex
import sys
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest
from click.testing import CliRunner

from lamapost_engine import DRAW, ONE_ROUND, QUIT, new_game
from lamapost_engine.bots.steady import steady
from lamapost_engine.cards import hand_points
from lamapost_engine.view_json import parse_view
from lamapost_workers.arena.deals import play, share_of, winners_of
from lamapost_workers.arena.entrants import seat
from lamapost_workers.commands.arena import arena
from lamapost_workers.commands.verify import verify
from tests.engine.positions import deal
from tests.engine.test_bots import holding


def run(*words):
    return CliRunner().invoke(arena, list(map(str, words)))


def match(*words):
    result = run(*words, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def python(*words):
    return shlex.join([sys.executable, *map(str, words)])


@pytest.mark.slow
def test_expert_beats_steady_and_steady_beats_easy_in_a_seeded_match():
    assert match("expert", "steady", "--games", 200)["bots"][0]["low"] > 0.7
    assert match("steady", "easy", "--games", 400)["bots"][0]["low"] > 0.55


def test_equal_bots_get_equal_shares_because_each_deal_is_played_from_every_seat():
    result = match("steady", "steady", "steady", "--games", 20)
    assert (result["games"], result["deals"]) == (21, 7)
    assert [bot["share"] for bot in result["bots"]] == pytest.approx([1 / 3] * 3)


@pytest.mark.slow
def test_the_result_depends_on_the_seed_and_not_on_the_processes():
    words = "easy", "steady:15", "steady:0", "--games", 60
    alone = match(*words, "--jobs", 1)["bots"]
    assert alone == match(*words, "--jobs", 3)["bots"] != match(*words, "--seed", 1)["bots"]


def test_the_table_gives_each_share_with_its_interval():
    lines = run("easy", "easy", "--games", 2).stdout.splitlines()
    assert re.fullmatch(r"easy +50\.0% +[\d.]+% to [\d.]+%", lines[1])
    assert lines[3].startswith("2 games")


def test_an_interval_is_the_usual_one_and_is_never_a_point():
    assert share_of([0, 1] * 5000) == pytest.approx((0.5, 0.4902, 0.5098), abs=1e-4)
    assert share_of([1] * 5).low < 0.6


def test_a_bot_plays_the_same_as_a_program_as_it_does_built_in():
    outside = python("-m", "lamapost_workers", "bot", "easy")
    result = match("easy", outside, "--games", 10, "--jobs", 1, "--timeout", 60)
    assert [bot["share"] for bot in result["bots"]] == [0.5, 0.5]


@pytest.mark.slow
def test_a_program_is_told_the_standing_of_a_match():
    outside = python("-m", "lamapost_workers", "bot", "expert")
    words = "--rounds-at-once", 3, "--games", 30, "--jobs", 1, "--timeout", 60
    result = match("routine:expert", f"routine:{outside}", *words)
    assert result["rounds_at_once"] == 3
    assert [bot["share"] for bot in result["bots"]] == [0.5, 0.5]


@pytest.mark.parametrize("length", [("--ends-at", 15), ("--rounds-at-once", 3)])
def test_saved_records_hold_and_tell_the_same_result(tmp_path, length):
    folder = tmp_path / "new"
    result = match("easy", "steady", *length, "--games", 6, "--jobs", 1, "--records", folder)
    assert CliRunner().invoke(verify, list(map(str, folder.iterdir()))).stdout.count(": ok") == 6
    wins = 0
    for record in (json.loads(path.read_text()) for path in folder.iterdir()):
        game = record if result["ends_at"] else record["rounds"][2]
        assert game["ends_at"] == result["ends_at"] in (15, None)
        winners = [game["seats"][seat]["name"] for seat in record["winners"]]
        wins += winners.count("easy") / len(winners)
    assert wins / 6 == pytest.approx(result["bots"][0]["share"])


def test_a_second_run_replaces_no_record(tmp_path):
    options = ("--games", 2, "--ends-at", 10, "--jobs", 1, "--records", tmp_path)
    match("easy", "easy", *options)
    before = {path: path.read_text() for path in tmp_path.iterdir()}
    refused = run("steady", "steady", *options)
    assert refused.exit_code == 1 and "already has records of seed 0" in refused.output
    match("steady", "steady", *options, "--seed", 1)
    assert {path: path.read_text() for path in before} == before


def test_the_rounds_of_a_match_take_turns_and_each_sees_those_that_have_finished():
    views = []
    bots = [lambda seen: views.append(seen) or steady(seen)] * 3
    play(bots, [deal(3, n) for n in range(4)], ONE_ROUND)
    assert [seen.turn for seen in views[:8]] == [1] * 4 + [2] * 4
    finished = [len(seen.standing.results) for seen in views]
    assert finished == sorted(finished) and set(finished) == {0, 1, 2, 3}


def test_a_match_is_won_on_the_points_of_all_its_rounds():
    deals = [deal(3, n) for n in range(5)]
    dealt = [[hand_points(hand) for hand in new_game(each).hands] for each in deals]
    totals = [sum(hands) for hands in zip(*dealt, strict=True)]
    assert winners_of(play([lambda _: QUIT] * 3, deals, ONE_ROUND)) == (totals.index(min(totals)),)


@pytest.mark.parametrize(
    ("name", "action"),
    [("steady:31", QUIT), ("routine:steady:31", DRAW), ("routine:10:steady:31", QUIT)],
)
def test_a_bot_under_routine_orders_is_asked_only_what_they_leave_open(name, action):
    assert seat(name, 1, ExitStack())(holding("llama", "3")) == action


def test_the_ten_line_bot_of_the_docs_plays_as_steady_does(tmp_path):
    docs = (Path(__file__).parents[2] / "docs/bots.md").read_text()
    (code,) = re.findall(r"```python\n(.*?)```", docs, re.DOTALL)
    assert len(code.splitlines()) <= 10
    (tmp_path / "my bot.py").write_text(code)
    result = match("steady:8", python(tmp_path / "my bot.py"), "--games", 40, "--timeout", 60)
    assert [bot["share"] for bot in result["bots"]] == [0.5, 0.5]


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("input(); exit(3)", "crashed: it exited with status 3"),
        ("input(); print('hello')", "answered 'hello', which is not a legal action"),
        ("""while input(): print('{"type": "play", "card": 1}', flush=True)""", "not a legal"),
        ("while True: print(end='x' * 999)", "answered 'xxx"),
    ],
)
def test_a_program_that_breaks_the_protocol_is_named_with_the_view(code, cause):
    result = run("steady", program := python("-c", code), "--timeout", 60, "--jobs", 1)
    *_, complaint, shown = result.stderr.splitlines()
    assert result.exit_code == 1
    assert program in complaint and cause in complaint
    assert parse_view(json.loads(shown)).legal_actions


def test_a_program_that_stalls_is_named_and_stopped(tmp_path):
    program = python("-c", "import signal; signal.pause()", tmp_path)
    result = run("steady", program, "--timeout", 0.1, "--jobs", 2)
    assert f"'{program}' stalled" in result.stderr
    running = (each.info["cmdline"] or [] for each in psutil.process_iter(["cmdline"]))
    assert not any(str(tmp_path) in words for words in running)


@pytest.mark.parametrize(
    ("bots", "cause"),
    [
        (["easy"], "name 2 to 6 bots, not 1"),
        (["easy"] * 7, "name 2 to 6 bots, not 7"),
        (["easy", "exprt"], "'exprt' is neither a program nor one of easy, steady, expert"),
        (["easy", ""], "'' is neither"),
        (["easy", "python 'bot"], "is not a command"),
        (["easy", "easy", "--ends-at", 20, "--rounds-at-once", 2], "is for classic games"),
        (["easy", "easy", "--records", Path(__file__, "games")], "cannot be made"),
        (["easy", "routine:exprt"], "'exprt' is neither"),
        (["easy", "routine:32:easy"], "a hand is worth 0 to 31 points"),
    ],
)
def test_a_bad_line_up_is_refused_in_one_line(bots, cause):
    result = run(*bots)
    assert result.exit_code == 1
    assert cause in result.stderr and len(result.stderr.splitlines()) == 1

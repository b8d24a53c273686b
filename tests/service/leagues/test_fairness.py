"""Who scores and who can win, and when a stage begins and ends."""

import csv

import pytest

from lamapost_service.common.times import DAY, HOUR, rfc3339
from lamapost_service.leagues import pacing
from lamapost_service.moderation import operator_actions
from tests.clients import PASSWORD
from tests.service.incoming_mail.post import text
from tests.service.leagues.test_leagues import ALL_GAME, make, member, play_stage
from tests.service.rigging import seconds
from tests.service.web.surfing import Surfer

CLASSIC = {"rounds_at_once": None}


def by_name(league, field):
    return {row["name"]: row[field] for row in league["standings"]}


def sheet(world, path):
    content = world.http.get(f"/api/v1{path}/standings.csv").content
    return list(csv.DictReader(content.decode("utf-8-sig").splitlines()))


@pytest.mark.parametrize("hands_over", [False, True])
def test_a_member_who_never_answers_scores_nothing(world, anna, hide, hands_over):
    path = make(anna, [hide, anna], stages=1, stage_days=1, visibility="public", game=CLASSIC)
    if hands_over:
        hide.put(f"/games/{anna.get(path)['tables'][0]['game']}/stand-in", {"active": True})
    play_stage(world, [anna])
    world.wait(DAY)
    league = anna.get(path)
    assert by_name(league, "score") == {"anna": 1, "hide": 0}
    assert league["tables"][0]["absent"] == [hide.id]
    rows = [(row["name"], row["missed"], row["winner"]) for row in sheet(world, path)]
    assert rows == [("anna", "0", "true"), ("hide", "1", "false")]
    for shown in (Surfer(world).open(path).text, text(world.mails("league_result", anna)[0])):
        assert "never answered at 1 table" in shown


def test_a_member_who_was_never_asked_is_not_absent(world, anna, hide):
    game = CLASSIC | {"routine": False}
    path = make(anna, [hide, anna], stages=1, stage_days=1, game=game)
    asked = world.mover(anna.get(path)["tables"][0]["game"], anna, hide)
    world.wait(DAY)
    assert anna.get(path)["tables"][0]["absent"] == [asked.id]


def go(world, path, organiser, player, way):
    if way == "left":
        player.post(f"{path}/decline")
    elif way == "removed":
        organiser.delete(f"{path}/members/{member(organiser.get(path), player)['id']}", 204)
    elif way == "disabled":
        operator_actions.set_disabled(world.site, player.id, True, world.now)
    else:
        player.post("/me/deletion", {"password": PASSWORD}, 204)


@pytest.mark.parametrize("way", ["left", "removed", "disabled", "deleted"])
def test_a_withdrawn_leader_ranks_last_and_is_marked(world, anna, club, way):
    path = make(anna, club[:3], table_size=3, visibility="public")
    play_stage(world, club[:3])
    leader = next(p for p in club if p.id == anna.get(path)["standings"][0]["player_id"])
    go(world, path, anna, leader, way)
    play_stage(world, [each for each in club[:3] if each is not leader])
    *others, last = anna.get(path)["standings"]
    assert (last["player_id"], last["rank"], last["winner"]) == (leader.id, 3, False)
    assert [row["withdrawn"] for row in sheet(world, path)] == ["false", "false", "true"]
    assert others[0]["winner"] and last["withdrawn"]
    for shown in (Surfer(world).open(path).text, text(world.mails("league_result", anna)[0])):
        # The rule has the word too.
        assert shown.count("withdrawn") == 2


def test_nobody_wins_if_everyone_has_gone(world, anna, club):
    path = make(anna, club[:2], visibility="public")
    play_stage(world, club[:2])
    for each in club[:2]:
        each.post(f"{path}/decline")
    world.work()
    assert by_name(anna.get(path), "winner") == {"berta": False, "carles": False}
    for shown in (Surfer(world).open(path).text, text(world.mails("league_result", anna)[0])):
        assert "Nobody wins" in shown


def test_a_result_never_changes_but_a_deleted_name_goes(world, anna, hide, club):
    path = make(anna, club[:2], stages=1)
    anna.post(f"{path}/members", {"members": [{"player": "hide"}]})
    hide.post(f"{path}/join")
    play_stage(world, club[:2])
    before = anna.get(path)["standings"]
    assert before[0]["winner"] and before[-1]["name"] == "hide"
    for player, way in zip([*club[:2], hide], ["disabled", "deleted", "deleted"], strict=True):
        go(world, path, anna, player, way)
    after = anna.get(path)["standings"]
    assert [row | {"name": ""} for row in after] == [row | {"name": ""} for row in before]
    assert not {"carles", "hide"} & {row["name"] for row in after}


def test_an_outage_lengthens_a_stage_by_as_much(world, anna, club):
    path = make(anna, club[:2], stage_days=3, game=CLASSIC)
    end = seconds(anna.get(path)["stage_ends_at"]) + 5 * DAY
    world.wait(2 * DAY)
    world.outage(5 * DAY)
    world.wait(DAY - 1)
    assert (anna.get(path)["stage"], anna.get(path)["stage_ends_at"]) == (1, rfc3339(end))
    world.wait(1)
    assert (anna.get(path)["stage"], anna.get(path)["stage_ends_at"]) == (2, rfc3339(end + 3 * DAY))


def test_a_stage_ends_though_everyone_is_on_holiday_and_nobody_wins_by_it(world, anna, club):
    path = make(anna, club[:2], stages=1, stage_days=1, game=CLASSIC)
    for each in club[:2]:
        each.patch("/me", {"holiday": {"until": rfc3339(world.now + 9 * DAY), "games": "stand_in"}})
    world.wait(DAY)
    league = anna.get(path)
    assert league["status"] == "finished" and league["tables"][0]["absent"]
    assert not any(row["winner"] for row in league["standings"])


def test_a_league_goes_on_when_the_shortest_turn_is_raised(make_world):
    world = make_world()
    players = [world.player(name) for name in ("anna", "hide")]
    path = make(players[0], players, game={"turn_seconds": HOUR})
    object.__setattr__(world.site.settings, "min_turn_seconds", DAY)
    play_stage(world, players)
    assert players[0].view(players[0].get(path)["tables"][1]["game"])["turn_seconds"] == DAY


@pytest.fixture
def limited(make_world, monkeypatch):
    """A site with limits, on which two players have used up their hour's league tables."""
    monkeypatch.setattr(pacing, "TABLES_AN_HOUR", 3)
    world = make_world(rate_limits="on")
    robots = [world.player(name) for name in ("one", "two")]
    for each in robots:
        each.patch("/me", {"default_orders": ALL_GAME})
    paths = [make(robots[0], robots, stages=4, visibility="public") for _ in range(2)]
    world.wait(0)
    return world, robots, paths


def test_leagues_that_play_themselves_share_one_pace_and_still_end(limited):
    world, robots, paths = limited

    def tables():
        return sum(len(robots[0].get(path)["tables"]) for path in paths)

    assert tables() == 3 and robots[0].get(paths[0])["next_stage_at"] == rfc3339(world.now + HOUR)
    assert "begins" in Surfer(world).open(paths[0]).text
    third = make(robots[1], robots, start=False)
    assert robots[1].send("POST", f"{third}/start").headers["Retry-After"] == str(HOUR)
    world.wait(HOUR)
    assert tables() == 6
    world.wait(HOUR)
    for league in map(robots[0].get, paths):
        assert (league["status"], league["next_stage_at"]) == ("finished", None)


def test_busy_members_do_not_hold_up_a_league_of_others(limited):
    world, robots, _ = limited
    people = [world.player(name) for name in ("anna", "hide")]
    path = make(people[0], [*people, *robots], table_size=4)
    play_stage(world, people)
    assert people[0].get(path)["stage"] == 2


def test_a_league_over_the_limit_on_games_spends_no_invitations(make_world):
    world = make_world(rate_limits="on")
    anna, _ = world.player("anna"), world.player("hide")
    world.site.limits.spend("games", anna.id, 30)
    anna.post("/leagues", {"name": "Winter", "members": [{"player": "hide"}]}, 429)
    allowance = world.site.limits.spend("league_invitations", anna.id)
    assert allowance.left == allowance.limit - 1

import csv
from concurrent.futures import ThreadPoolExecutor

import pytest

from lamapost_service.accounts.mail_tokens import MailToken
from lamapost_service.common.times import DAY
from lamapost_service.invitations import answers
from lamapost_service.jobs.job import Job
from lamapost_service.leagues import stages
from lamapost_service.store import facts
from tests.clients import PASSWORD
from tests.service.rigging import AUTO

QUICK = {"rounds_at_once": 2}
ALL_GAME = AUTO | {"until": "game"}


def make(organiser, players, start=True, **more):
    listed = [{"player": each.name} for each in players]
    body = {"name": "Winter", "table_size": 2, "stages": 2, "game": QUICK, "members": listed}
    path = f"/leagues/{organiser.post('/leagues', body | more, 201)['id']}"
    for each in players:
        each.post(f"{path}/join")
    if start:
        organiser.post(f"{path}/start")
    return path


def games(player, status):
    return player.call("GET", f"/games?status={status}")


def play_stage(world, players):
    """Everyone leaves orders for all of their table's rounds."""
    turns = [(each, games(each, "active")["items"]) for each in players]
    for player, running in turns:
        for game in running:
            player.send("PUT", f"/games/{game['id']}/orders", ALL_GAME)
    world.work()


def member(league, player):
    return next(each for each in league["members"] if each["player_id"] == player.id)


def test_only_a_name_is_needed(anna):
    league = anna.post("/leagues", {"name": "Winter"}, 201)
    assert (league["status"], league["stage"], league["visibility"]) == ("waiting", 0, "private")
    assert (league["table_size"], league["stages"], league["stage_days"]) == (4, 4, 21)
    assert league["game"].items() >= {"rounds_at_once": 5, "routine": True}.items()
    assert league["members"] == league["tables"] == league["standings"] == []
    assert anna.get("/leagues")["items"] == [league]
    assert "two members" in anna.post(f"/leagues/{league['id']}/start", status=409)["detail"]


@pytest.mark.parametrize(
    ("wrong", "field"),
    [
        ({"table_size": 7}, "table_size"),
        ({"stages": 0}, "stages"),
        ({"game": {"turn_seconds": 1}}, "game"),
        ({"game": {"opponents": []}}, "game"),
        ({"members": [{"bot": "easy"}]}, "members"),
        ({"members": [{"email": "a@example.org"}, {"player": "nobody"}]}, "members"),
        ({"members": [{"email": f"{n}@example.org"} for n in range(501)]}, "members"),
    ],
)
def test_bad_input_names_its_field_and_makes_nothing(anna, wrong, field):
    assert list(anna.post("/leagues", {"name": "Winter", **wrong}, 422)["errors"]) == [field]
    assert anna.get("/leagues")["items"] == []


def test_a_league_runs_to_its_standings_with_nothing_done_by_its_organiser(world, anna, club):
    path = make(anna, club)
    assert [each["status"] for each in anna.get(path)["tables"]] == ["active"] * 2
    play_stage(world, club)
    assert anna.get(path)["stage"] == 2
    play_stage(world, club)
    league = anna.get(path)
    assert league["status"] == "finished" and league["stage_ends_at"] is None
    assert len({frozenset(table["players"]) for table in league["tables"]}) == 4
    for table in league["tables"]:
        match = anna.get(f"/matches/{table['match']}")
        assert (match["points"], match["games"][0]["id"]) == (table["points"], table["game"])
        assert [seat["player_id"] for seat in match["games"][0]["seats"]] == table["players"]
        assert match["games"][0]["you"] is None
    assert [row["tables"] for row in league["standings"]] == [2] * 4
    assert sum(row["score"] for row in league["standings"]) == 4
    assert anna.get("/games")["items"] == []


def test_no_pause_or_holiday_holds_a_stage_past_its_days(world, anna, club):
    path = make(anna, club, stage_days=3, game={"rounds_at_once": None})
    for each in club:
        each.put(f"/games/{each.get('/games')['items'][0]['id']}/pause", {"active": True})
    world.wait(3 * DAY - 1)
    assert anna.get(path)["stage"] == 1
    world.wait(1)
    league = anna.get(path)
    assert [each["status"] for each in league["tables"]] == ["finished"] * 2 + ["active"] * 2
    assert league["tables"][0]["match"] is None and max(league["tables"][0]["points"]) >= 40
    world.wait(3 * DAY)
    assert anna.get(path)["status"] == "finished"


def test_a_stage_starts_once_however_many_workers_race(world, anna, club):
    path = make(anna, club, stages=3)
    world.now += 21 * DAY
    facts.put(world.site.db, "swept_at", world.now)
    job = Job("league", world.now, data={"league": anna.get(path)["id"]})
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: stages.run_job(world.site, job, world.now), range(4)))
    assert [each["stage"] for each in anna.get(path)["tables"]] == [1, 1, 2, 2]
    assert len(club[0].get("/games")["items"]) == 4


def test_a_worker_that_dies_while_seating_leaves_no_half_stage(world, anna, club, monkeypatch):
    path = make(anna, club)
    with monkeypatch.context() as patched:
        patched.setattr(stages.storage, "update", lambda *_, **__: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            play_stage(world, club)
    assert anna.get(path)["stage"] == 1 and len(club[0].get("/games")["items"]) == 2
    world.wait(21 * DAY)
    assert [each["stage"] for each in anna.get(path)["tables"]] == [1, 1, 2, 2]


def test_whoever_goes_keeps_their_row_and_a_late_joiner_enters_next(world, anna, hide, club):
    path = make(anna, club)
    berta, carles, dai, emi = club
    berta.delete(f"{path}/members/{member(anna.get(path), berta)['id']}", 204)
    carles.post("/me/deletion", {"password": PASSWORD}, 204)
    anna.post(f"{path}/members", {"members": [{"player": "hide"}]})
    hide.post(f"{path}/join")
    play_stage(world, [dai, emi])
    league = anna.get(path)
    assert set(league["tables"][-1]["players"]) == {dai.id, emi.id, hide.id}
    assert member(league, berta)["state"] == member(league, carles)["state"] == "left"
    played = {row["player_id"]: row["tables"] for row in league["standings"]}
    assert played == {each.id: 1 for each in club} | {hide.id: 0}


def test_a_league_ends_when_fewer_than_two_are_left(world, anna, club):
    path = make(anna, club[:2])
    club[0].post(f"{path}/decline")
    play_stage(world, club[1:2])
    assert (anna.get(path)["status"], anna.get(path)["stage"]) == ("finished", 1)


def test_a_removed_member_returns_only_if_invited_again(anna, club):
    path, berta = make(anna, club), club[0]
    target = f"{path}/members/{member(anna.get(path), berta)['id']}"
    club[1].delete(target, 403)
    anna.delete(target, 204)
    berta.post(f"{path}/join", status=403)
    anna.post(f"{path}/members", {"members": [{"player": "berta"}]})
    assert member(berta.post(f"{path}/join"), berta)["state"] == "joined"


def test_one_person_asked_in_several_ways_is_one_member(world, anna):
    berta = world.player("berta", mail=True)
    asked = {"members": [{"player": "berta"}, {"email": "Berta@example.org"}, {"player": "anna"}]}
    path = f"/leagues/{anna.post('/leagues', {'name': 'Winter', **asked})['id']}"
    before = anna.post(f"{path}/members", asked)["members"]
    assert [each["player_id"] for each in before] == [berta.id, None, anna.id]
    berta.post(f"{path}/join")
    after = anna.post(f"{path}/members", asked)["members"]
    assert [(m["name"], m["state"]) for m in after] == [("berta", "joined"), ("anna", "joined")]


def test_a_guest_joins_under_the_name_and_language_that_they_were_invited_with(world, anna):
    guest = {"email": "hide@example.org", "name": "秀", "locale": "ja"}
    league = anna.post("/leagues", {"name": "Winter", "members": [guest]})
    path, member_id = f"/leagues/{league['id']}", league["members"][0]["id"]
    assert anna.get(f"{path}/members")["items"][0]["email"] == guest["email"]
    mail_token = MailToken(address=guest["email"], league_id=league["id"])
    made = [answers.accept(world.site, mail_token, world.now, answers.Arrival()) for _ in range(2)]
    joined = {
        "id": member_id,
        "name": "秀",
        "player_id": made[0],
        "state": "joined",
        "hidden": False,
    }
    assert anna.get(path)["members"] == [joined] and made[0] == made[1]


def test_people_who_have_blocked_one_another_sit_apart(world, anna, club):
    club[0].put(f"/me/blocks/{club[1].id}", None, 204)
    path = make(anna, club, stages=3)
    world.wait(42 * DAY)
    tables = [set(each["players"]) for each in anna.get(path)["tables"]]
    assert len(tables) == 6 and {club[0].id, club[1].id} not in tables


def test_cancelling_ends_the_tables_and_all_that_was_due(world, anna, club):
    path = make(anna, club)
    club[0].post(f"{path}/cancel", status=403)
    league = anna.post(f"{path}/cancel")
    assert {league["status"], *(each["status"] for each in league["tables"])} == {"cancelled"}
    assert games(club[0], "active")["items"] == []
    world.wait(30 * DAY)
    assert anna.get(path) == league


def test_a_public_league_needs_no_token_and_shows_no_address(world, anna, hide, club):
    private, public = (make(anna, club[:2], visibility=each) for each in ("private", "public"))
    anna.post(f"{public}/members", {"members": [{"email": "secret@example.org"}]})
    for reader in (world.anyone, hide):
        reader.get(private, 404)
        assert "@" not in str(reader.get(public))
    hide.post(f"{public}/join", status=403)
    hide.get(f"{public}/members", 403)
    assert world.http.get(f"/api/v1{private}/standings.csv").status_code == 404
    sheet = world.http.get(f"/api/v1{public}/standings.csv")
    assert sheet.headers["Content-Type"] == "text/csv; charset=utf-8"
    rows = csv.DictReader(sheet.content.decode("utf-8-sig").splitlines())
    assert [(row["rank"], row["name"]) for row in rows] == [("1", "berta"), ("1", "carles")]

"""What an organiser can do once a league is made, and what they are told."""

import pytest

from lamapost_service.common.times import DAY
from lamapost_service.leagues import stages
from lamapost_service.leagues.changes import next_name
from lamapost_service.moderation import operator_actions
from lamapost_service.privacy import deletion
from tests.service.incoming_mail.post import text
from tests.service.leagues.test_leagues import make, member, play_stage
from tests.service.web.surfing import Surfer


@pytest.fixture
def club(world):
    return [world.player(name, mail=True) for name in ("berta", "carles", "dai", "emi")]


def test_a_change_reaches_only_the_stages_that_have_not_begun(world, anna, club):
    path = make(anna, club)
    before = anna.get(path)
    change = {"name": "Spring", "table_size": 4, "stage_days": 2, "game": {"rounds_at_once": 1}}
    club[0].patch(path, change, 403)
    after = anna.patch(path, change)
    assert (after["name"], after["game"]) == ("Spring", before["game"] | {"rounds_at_once": 1})
    assert all(after[key] == before[key] for key in ("tables", "stage_ends_at", "stages"))
    play_stage(world, club)
    table = anna.get(path)["tables"][-1]
    match = anna.get(f"/matches/{table['match']}")
    assert (len(table["players"]), len(match["games"]), match["name"]) == (4, 1, "Spring 2-1")
    assert "stages" in anna.patch(path, {"stages": 1, "name": "No"}, 422)["errors"]
    world.now += 2 * DAY + 1
    world.work()
    anna.patch(path, {"stages": 3}, 409)
    assert anna.patch(path, {"name": "Over"})["status"] == "finished"


def test_a_league_that_turns_private_takes_its_tables_with_it(anna, hide, club):
    path = make(anna, club, visibility="public")
    game = f"/games/{hide.get(path)['tables'][0]['game']}"
    hide.get(game)
    assert anna.patch(path, {"visibility": "private"})["game"]["visibility"] == "private"
    hide.get(path, status=404)
    hide.get(game, status=404)


def test_a_deleted_league_leaves_only_its_players_games(world, anna, hide, club):
    path = make(anna, club[:2], visibility="public")
    anna.post(f"{path}/members", {"members": [{"email": "guest@example.org"}]})
    league = anna.get(path)
    anna.delete(f"{path}/members/{member(league, club[1])['id']}")
    assert "Cancel it first" in anna.delete(path, status=409)["detail"]
    anna.post(f"{path}/cancel")
    club[0].delete(path, status=403)
    anna.delete(path)
    world.work()
    anna.get(path, status=404)
    game = f"/games/{league['tables'][0]['game']}"
    hide.get(game, status=404)
    assert Surfer(world).sign_in(club[0]).open(game).status == 200
    deletion.delete(world.site, club[1].id, world.now)
    assert club[1].name not in [seat["name"] for seat in club[0].get(game)["seats"]]
    assert "guest@example.org" not in str(world.dump())


def test_an_announcement_reaches_those_who_joined_and_nobody_else(world, anna, hide, club):
    path = make(anna, club[:3], start=False, visibility="public")
    anna.post(f"{path}/members", {"members": [{"player": "hide"}]})
    club[2].put(f"/me/blocks/{anna.id}")
    said = {"text": "Prizes <b>on</b> Friday.\n\nBring 100% cake."}
    club[0].post(f"{path}/announcements", said, 403)
    anna.post(f"{path}/announcements", {"text": " "}, 422)
    made = anna.post(f"{path}/announcements", said, 201)
    mails = world.mails("announcement")
    assert sorted(each["To"] for each in mails) == [each.email for each in club[:2]]
    assert "• Prizes <b>on</b> Friday.\n• Bring 100% cake." in text(mails[0])
    assert club[0].get(f"{path}/announcements")["items"] == [made]
    assert hide.get(f"{path}/announcements")["items"] == []
    deletion.delete(world.site, anna.id, world.now)
    assert "Prizes" not in str(world.dump())


def test_a_hidden_name_shows_nowhere_in_the_league_or_its_next_season(world, anna, hide, club):
    path = make(anna, club[:2], visibility="public")
    entry = f"{path}/members/{member(anna.get(path), club[0])['id']}"
    club[1].patch(entry, {"hidden": True}, 403)
    anna.patch(entry, {"hidden": True}, 204)
    play_stage(world, club[:2])
    league, following = hide.get(path), anna.post(f"{path}/next-season", status=201)
    seen = [league, following, *(hide.get(f"/matches/{t['match']}") for t in league["tables"])]
    assert len(seen) == 4
    assert all("Hidden name 1" in str(each) and "berta" not in str(each) for each in seen)
    assert anna.get(f"{path}/members")["items"][0]["name"] == "berta"
    anna.patch(entry, {"hidden": False}, 204)
    assert "berta" in str(hide.get(f"/games/{league['tables'][1]['game']}"))


def test_the_next_season_is_made_once_and_invites_those_who_stayed(world, anna, club):
    path = make(anna, [anna, *club[:2]], stage_days=9)
    club[1].post(f"{path}/decline")
    club[0].post(f"{path}/next-season", status=403)
    made, old = anna.post(f"{path}/next-season", status=201), anna.get(path)
    assert (made["name"], made["status"], made["id"]) == ("Winter 2", "waiting", old["next_season"])
    assert all(made[key] == old[key] for key in ("game", "stages", "stage_days", "table_size"))
    states = [(each["name"], each["state"]) for each in made["members"]]
    assert states == [("anna", "joined"), ("berta", "invited")]
    assert anna.post(f"{path}/next-season", status=201)["id"] == made["id"]
    assert [each["To"] for each in world.mails("league_invitation")] == [club[0].email]


@pytest.mark.parametrize(
    ("name", "following"),
    [("Winter 2026/27", "Winter 2027/28"), ("S09", "S10"), ("x" * 80, "x" * 78 + " 2")],
)
def test_a_seasons_number_goes_up(name, following):
    assert next_name(name) == following


def test_the_organiser_hears_of_each_stage_and_of_each_drop_out_once(world, anna, club):
    path = make(anna, club)
    assert "Members: 4. Tables: 2." in text(*world.mails("league_stage", anna.email))
    for step in ("decline", "join", "decline"):
        club[0].post(f"{path}/{step}")
    operator_actions.set_disabled(world.site, "carles", True, world.now)
    deletion.delete(world.site, club[2].id, world.now)
    told = " ".join(map(text, world.mails("league_drop_out", anna.email)))
    assert told.count("is out of the league") == 3
    assert "“berta”" in told and "“carles”" in told and "“dai”" not in told


def test_public_leagues_are_listed_until_they_are_cancelled(world, anna, hide):
    make(anna, [], start=False)
    path = make(anna, [], start=False, visibility="public", name="Open")
    assert [each["name"] for each in hide.get("/leagues?public=true")["items"]] == ["Open"]
    assert path in Surfer(world).sign_in(hide).open("/leagues/public").links
    anna.post(f"{path}/cancel")
    assert hide.get("/leagues?public=true")["items"] == []


def test_the_pages_do_all_of_this(world, anna, hide):
    path, surfer = make(anna, [hide], start=False), Surfer(world).sign_in(anna)
    before = anna.get(path)
    surfer.open(f"{path}/settings")
    surfer.press("Save", name="Spring")
    assert anna.get(path) == before | {"name": "Spring", "game": before["game"] | {"rated": False}}
    assert "<i>Hello</i>" in surfer.press("Send to the members", text="<i>Hello</i>").text
    surfer.open(f"{path}/members")
    assert "name hidden" in surfer.press("Hide the name").text
    surfer.open(path)
    page = surfer.press("Yes, cancel the league")
    assert "Spring 2" in surfer.press("Invite the members").text
    assert "deleted" in surfer.press("Yes, delete the league", on=page).text
    assert [each["name"] for each in anna.get("/leagues")["items"]] == ["Spring 2"]


def test_a_large_stage_is_seated_whole_though_its_start_is_cut_short(
    world, anna, club, monkeypatch
):
    monkeypatch.setattr(stages, "_TABLES_AT_ONCE", 1)
    with monkeypatch.context() as killed:
        killed.setattr(stages, "seat_rest", lambda *_: None)
        path = make(anna, club)
    assert anna.get(path)["tables"] == []
    world.wait(60)
    seated = [each for table in anna.get(path)["tables"] for each in table["players"]]
    assert sorted(seated) == sorted(each.id for each in club)
    assert len(world.mails("league_stage")) == 5
    play_stage(world, club)
    assert [table["stage"] for table in anna.get(path)["tables"]][:4] == [1, 1, 2, 2]


def test_outsiders_see_only_those_who_have_joined_a_public_league(world, anna, hide, club):
    path = make(anna, [hide], start=False, visibility="public")
    asked = [{"email": "olga@example.org", "name": "Olga"}, {"player": "berta"}]
    anna.post(f"{path}/members", {"members": asked})
    club[0].post(f"{path}/decline")
    (listed,) = club[1].get("/leagues", public="true")["items"]
    for seen in (listed, club[1].get(path), world.anyone.get(path)):
        assert [each["name"] for each in seen["members"]] == ["hide"]
    for insider in (anna, hide, club[0]):
        assert [each["name"] for each in insider.get(path)["members"]] == ["hide", "Olga", "berta"]


def test_a_hidden_name_does_not_link_to_its_players_page(world, anna, hide, club):
    path = make(anna, [hide, club[0]], game={"rounds_at_once": None})
    anna.patch(f"{path}/members/{member(anna.get(path), hide)['id']}", {"hidden": True})
    page = Surfer(world).sign_in(anna).open(f"/games/{anna.get(path)['tables'][0]['game']}")
    linked = [f"/players/{each.id}" in page.response.text for each in (hide, club[0])]
    assert linked == [False, True]

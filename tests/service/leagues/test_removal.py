"""Removal from a league holds on every path."""

import pytest

from lamapost_service.accounts import addresses
from lamapost_service.moderation import operator_actions
from tests.clients import PASSWORD
from tests.service.incoming_mail.post import answer, text
from tests.service.leagues.test_leagues import make, member, play_stage


@pytest.fixture
def removed(world, anna, hide, club):
    """Hide was removed after a first table. Gives the league, and that table's game."""
    players = [hide, *club[:2]]
    path = make(anna, players, start=False, table_size=3, visibility="public")
    anna.post(f"{path}/start")
    game = anna.get(path)["tables"][0]["game"]
    hide.post(f"/games/{game}/messages", {"text": "Hello"}, 201)
    play_stage(world, players)
    anna.delete(f"{path}/members/{member(anna.get(path), hide)['id']}", 204)
    return path, game


def test_they_cannot_talk_at_any_round_of_an_earlier_table(world, anna, hide, removed):
    for view in hide.get("/games")["items"]:
        hide.post(f"/games/{view['id']}/messages", {"text": "Boo"}, 403)
    answer(world, world.mails("league_stage", hide)[0], "say Boo")
    assert [each["text"] for each in anna.events(removed[1], "message")] == ["Hello"]


def test_they_neither_start_nor_join_a_rematch(hide, club, removed):
    path = f"/games/{removed[1]}/rematch"
    assert "removed" in hide.post(path, status=403)["detail"]
    rematch = club[0].post(path)
    assert [seat["name"] for seat in rematch["seats"]] == ["berta", "carles"]
    hide.post(path, status=403)
    hide.post(f"/games/{rematch['id']}/join", status=409)


def test_an_old_mail_does_not_bring_them_back(world, anna, hide, removed):
    answer(world, world.mails("league_stage", hide)[0], "join")
    assert member(anna.get(removed[0]), hide)["state"] == "removed"


def test_a_second_invitation_goes_with_them(world, anna, hide):
    path = make(anna, [hide], start=False)
    anna.post(f"{path}/members", {"members": [{"email": "hide@work.example"}]})
    addresses.adopt(world.site, hide.id, "hide@work.example", world.now)
    anna.delete(f"{path}/members/{member(anna.get(path), hide)['id']}", 204)
    hide.post(f"{path}/join", status=404)


def test_a_new_name_shows_nowhere_in_the_league(world, anna, hide, club, removed):
    path, game = removed
    hide.patch("/me", {"name": "Rude"})
    play_stage(world, club[:2])
    shown = [anna.get(each) for each in (path, f"{path}/members", f"/games/{game}/record")]
    shown += [anna.view(table["game"]) for table in shown[0]["tables"]]
    for each in map(str, [*shown, text(world.mails("league_result", anna)[0])]):
        assert "hide" in each and "Rude" not in each


def test_deleting_the_account_erases_the_name_that_was_kept(world, hide, removed):
    hide.post("/me/deletion", {"password": PASSWORD}, 204)
    world.work()
    assert "hide" not in str(world.dump())


def test_joining_again_lifts_it(anna, hide, removed):
    path, game = removed
    hide.patch("/me", {"name": "Kind"})
    anna.post(f"{path}/members", {"members": [{"player": "Kind"}]})
    assert member(hide.post(f"{path}/join"), hide)["name"] == "Kind"
    hide.post(f"/games/{game}/messages", {"text": "Sorry"}, 201)


def test_their_earlier_talk_keeps_the_name_too(anna, hide, removed):
    hide.patch("/me", {"name": "Rude"})
    assert [each["name"] for each in anna.events(removed[1], "message")] == ["hide"]


def test_the_operators_rename_replaces_the_name_that_was_kept(world, anna, hide, removed):
    operator_actions.rename(world.site, hide.id, "Renamed", world.now)
    for shown in map(str, (anna.get(removed[0]), anna.view(removed[1]))):
        assert "Renamed" in shown and "hide" not in shown

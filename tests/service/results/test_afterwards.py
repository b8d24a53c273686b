import json

from lamapost_engine import replay
from lamapost_engine.coach import review
from lamapost_service.api import games
from lamapost_service.results import ratings
from tests.clients import PASSWORD
from tests.service.rigging import QUIT, play, rig
from tests.service.store.test_migrations import without_additions


def won_by_seat_0(world, winner, loser, **settings):
    game = rig(world, world.game(winner, loser, **settings), "3", "L", points=(0, 39))
    winner.move(game, play(3))
    return game


def rating(player):
    return player.get(f"/players/{player.id}")["rating"]


def test_a_rated_game_moves_ratings_once(world):
    anna, hide = world.player("anna"), world.player("hide")
    won_by_seat_0(world, anna, hide)
    world.work()
    assert rating(anna) is None
    game = won_by_seat_0(world, anna, hide, rated=True)
    world.work()
    board = hide.get("/leaderboard")["items"]
    assert [(each["rank"], each["name"], each["rated_games"]) for each in board] == [
        (1, "anna", 1),
        (2, "hide", 1),
    ]
    assert rating(anna) > 1000 > rating(hide)
    ratings.rate_if_due(world.site, game, world.now)
    assert hide.get("/leaderboard")["items"] == board


def test_a_seat_that_the_stand_in_mostly_played_cannot_gain(world):
    anna, hide = world.player("anna"), world.player("hide")
    game = rig(world, world.game(anna, hide, rated=True), "3", "L", points=(0, 39))
    anna.put(f"/games/{game}/stand-in", {"active": True})
    world.work()
    assert (anna.view(game)["winners"], rating(anna)) == ([0], 1000)


def test_a_rematch_is_made_by_the_first_to_ask_and_joined_by_the_rest(world):
    anna, hide = world.player("anna"), world.player("hide")
    game = world.game(anna, hide, "easy", name="Fridays", turn_seconds=3600)
    assert hide.post(f"/games/{game}/rematch", status=409)["code"] == "game_not_finished"
    world.finish(game, anna, hide)
    offered = hide.post(f"/games/{game}/rematch")
    assert (offered["name"], offered["turn_seconds"], offered["status"]) == (
        "Fridays 2",
        3600,
        "waiting",
    )
    assert [seat["name"] for seat in offered["seats"]] == ["hide", "anna", "Easy bot"]
    joined = anna.post(f"/games/{game}/rematch")
    assert (joined["id"], joined["status"]) == (anna.view(game)["rematch"], "active")


def test_a_worker_reviews_a_players_own_decisions_only_once_the_game_is_over(world, monkeypatch):
    monkeypatch.setattr(games, "_REVIEW_WAIT_SECONDS", 0)
    anna = world.player("anna")
    game = world.game(anna, "steady", visibility="public")
    path = f"/games/{game}/review"
    assert anna.get(path, 409)["code"] == "game_not_finished"
    while anna.view(game)["status"] == "active":
        anna.move(game, QUIT)
        world.work()
    anna.get(path, 202)
    world.work()
    decisions = anna.get(path, 200)["items"]
    remarks = review(anna.get(f"/games/{game}/record"), 0)
    assert decisions and without_additions(decisions, remarks) == remarks
    world.player("spectator").get(path, 403)


def test_an_export_holds_ones_own_data_and_nobody_elses_secrets(world, anna, hide):
    finished, running = world.game(anna, hide), world.game(anna, hide)
    world.finish(finished, anna, hide)
    exported = anna.get("/me/export")
    by_id = {each["view"]["id"]: each for each in exported["games"]}
    assert exported["player"] == anna.get("/me")
    assert by_id[finished]["record"] == anna.get(f"/games/{finished}/record")
    assert by_id[running] == {
        "view": anna.view(running),
        "events": anna.events(running),
        "orders": None,
        "record": None,
    }
    assert hide.email not in json.dumps(exported) and "argon2" not in json.dumps(exported)


def test_deleting_an_account_leaves_other_peoples_games_whole(world, anna, hide):
    running, invited, made = world.game(hide, anna), hide.create(anna), anna.create(hide)
    anna.post("/me/deletion", {"password": "a wrong password"}, 403)
    anna.post("/me/deletion", {"password": PASSWORD}, 204)
    world.work()
    anna.get("/me", 401)
    assert "anna" not in str(world.dump())
    seat = hide.view(running)["seats"][1]
    assert (seat["state"], seat["stand_in"]) == ("left", True)
    assert (hide.view(invited)["seats"][1]["state"], hide.view(made)["status"]) == (
        "open",
        "cancelled",
    )
    winners = world.finish(running, hide)["winners"]
    assert list(replay(hide.get(f"/games/{running}/record"))[-1].winners) == winners
    world.player("anna", mail=True)


def test_deletion_without_a_password_asks_by_mail_first(world, anna):
    anna.post("/me/deletion", status=202)
    assert len(world.mails("deletion", anna)) == 1
    anna.get("/me")
    world.player("unreachable").post("/me/deletion", status=422)

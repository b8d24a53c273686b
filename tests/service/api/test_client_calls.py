"""What a third-party client needs beyond making moves."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.receivers import LOOPBACK, Receiver
from tests.servers import eventually
from tests.service.rigging import DAY, DRAW, HOUR, QUIT, table_of_two


def say(player, game, text, **options):
    return player.post(f"/games/{game}/messages", {"text": text}, **options)


def give_up(world, game, *players):
    while players[0].view(game)["status"] == "active":
        world.mover(game, *players).move(game, QUIT)


def test_games_sort_by_the_nearest_deadline_across_pages(world, anna, hide):
    slow, quick = (world.game(anna, hide, turn_seconds=each) for each in (DAY, HOUR))
    waiting, middling = anna.create(hide), world.game(anna, hide, turn_seconds=5 * HOUR)
    first = anna.get("/games", sort="deadline", limit=3)
    rest = anna.get("/games", sort="deadline", after=first["next"])
    assert [view["id"] for view in first["items"] + rest["items"]] == [
        quick,
        middling,
        slow,
        waiting,
    ]


@pytest.mark.parametrize("path", ["/events", "/games/{}/events"])
def test_a_list_of_some_types_moves_past_the_others(world, anna, hide, path):
    path = path.format(game := world.game(anna, hide))
    said = [say(hide, game, text) for text in "ab"]
    world.mover(game, anna, hide).move(game, DRAW)
    first = anna.get(path, types="message,paused", limit=1)
    rest = anna.get(path, types="message,paused", after=first["next"])
    assert first["items"] + rest["items"] == said
    assert anna.get(path, after=rest["next"])["items"] == []
    assert "'mesage'" in anna.get(path, 422, types="mesage")["detail"]


def test_a_spectator_waits_for_the_types_that_they_ask_for(world, anna, hide):
    game, watcher = world.game(anna, hide, visibility="public"), world.player("watcher")
    with ThreadPoolExecutor() as pool:
        asked = {"after": "now", "types": "message", "wait": 60}
        answer = pool.submit(watcher.get, f"/games/{game}/events", **asked)
        eventually(lambda: world.site.feed_watcher._waiting)
        world.mover(game, anna, hide).move(game, DRAW)
        said = say(hide, game, "hello")
        assert answer.result()["items"] == [said]


def test_events_name_the_game_the_speaker_the_inviter_and_the_winners(world, anna, hide):
    game = world.game(anna, hide, name="Friday")
    say(hide, game, "hello")
    give_up(world, game, anna, hide)
    last = {event["type"]: event for event in hide.get("/events")["items"]}
    assert {event["game_name"] for event in last.values()} == {"Friday"}
    assert (last["message"]["name"], last["invited"]["inviter"]) == ("hide", "anna")
    end = last["game_finished"]
    assert end["winner_names"] == [("anna", "hide")[seat] for seat in end["winners"]]


def test_whoever_declined_a_private_game_does_not_learn_who_took_the_seat(world, anna, hide):
    game = anna.create(hide)
    hide.post(f"/games/{game}/decline")
    code = {"invite_code": anna.view(game)["invite_code"]}
    world.player("secret").post(f"/games/{game}/join", code)
    assert "secret" not in str(hide.get("/events"))


def test_a_reminder_is_a_private_event_that_no_cursor_passes_over(world, anna, hide):
    game = table_of_two(world, anna, hide)
    say(hide, game, "hello")
    cursor = anna.get(f"/games/{game}/events", after="now")["next"]
    world.wait(DAY)
    (reminder,) = anna.get(f"/games/{game}/events", after=cursor)["items"]
    assert (reminder["type"], reminder["deadline"]) == ("reminder", anna.view(game)["deadline"])
    assert hide.events(game, "reminder") == []


def test_messages_come_newest_first_from_any_round_of_a_match(world, anna, hide):
    game = anna.create(hide, rounds_at_once=2)
    say(anna, game, "a")
    hide.post(f"/games/{game}/join")
    (other,) = {view["id"] for view in anna.get("/games")["items"]} - {game}
    say(hide, other, "b"), say(anna, game, "c")
    first = anna.get(f"/games/{other}/messages", limit=2)
    rest = anna.get(f"/games/{other}/messages", after=first["next"])
    assert [each["text"] for each in first["items"] + rest["items"]] == ["c", "b", "a"]
    assert rest["next"] is None


def test_a_deleted_message_is_gone_from_the_whole_database(make_world):
    world = make_world(webhook_allow=LOOPBACK)
    anna, hide, nuria = map(world.player, ("anna", "hide", "nuria"))
    game = world.game(anna, hide, nuria, rounds_at_once=2)
    key = {"headers": {"Idempotency-Key": "k"}}
    with Receiver() as receiver:
        nuria.post("/webhooks", {"url": receiver.url})
        rude, own = say(hide, game, "rude words", **key), say(hide, game, "second thoughts")
        world.work()
        nuria.delete(f"/games/{game}/messages/{rude['id']}", 403)
        anna.delete(f"/games/{game}/messages/{rude['id']}", 204)
        hide.delete(f"/games/{game}/messages/{own['id']}", 204)
        world.work()
    say(hide, game, "rude words", status=404, **key)
    hide.delete(f"/games/{game}/messages/{own['id']}", 404)
    assert not any(text in str(world.dump()) for text in ("rude words", "second thoughts"))
    assert [e["message"] for e in anna.events(game, "message_deleted")] == [rude["id"], own["id"]]


def test_only_a_message_can_be_deleted(world, anna, hide):
    game, other = world.game(anna, hide), world.game(hide, anna)
    for event in (anna.events(game)[0]["id"], say(hide, other, "elsewhere")["id"], "x-y"):
        anna.delete(f"/games/{game}/messages/{event}", 404)


def test_a_replay_has_every_turn_with_all_hands_once_the_game_is_over(world, anna, hide):
    game = world.game(anna, hide, rounds_at_once=1)
    anna.get(f"/games/{game}/replay", 409)
    dealt = [each.view(game)["you"]["hand"] for each in (anna, hide)]
    world.mover(game, anna, hide).move(game, DRAW)
    give_up(world, game, anna, hide)
    first = anna.get(f"/games/{game}/replay", limit=1)
    turns = first["items"] + anna.get(f"/games/{game}/replay", after=first["next"])["items"]
    assert [seat["hand"] for seat in turns[0]["seats"]] == dealt
    assert [each["action"]["type"] for each in turns] == ["draw", "quit", "quit"]
    draw = turns[0]["action"]
    assert turns[1]["seats"][draw["seat"]]["hand"] == sorted([*dealt[draw["seat"]], draw["card"]])
    world.player("stranger").get(f"/games/{game}/replay", 404)


def test_a_players_games_are_those_that_the_reader_may_see(world, anna, hide):
    public, shared = world.game(hide, "easy", visibility="public"), world.game(hide, anna)
    world.game(hide, "easy")
    anna.create({"email": hide.email})
    assert {view["id"] for view in anna.get(f"/players/{hide.id}/games")["items"]} == {
        public,
        shared,
    }
    anna.get("/players/nobody/games", 404)


def test_seats_show_the_rating_change_once_it_is_made(world, anna, hide):
    game = world.game(anna, hide, rated=True)
    give_up(world, game, anna, hide)
    assert [seat["rating_change"] for seat in anna.view(game)["seats"]] == [None, None]
    world.work()
    ratings = [anna.get(f"/players/{each.id}")["rating"] for each in (anna, hide)]
    assert [1000 + seat["rating_change"] for seat in anna.view(game)["seats"]] == ratings
    assert anna.events(game)[-1]["type"] == "rated"


def test_a_seat_shows_its_players_holiday_while_it_lasts(world, anna, hide):
    game, until = world.game(anna, hide, turn_seconds=14 * DAY), "2027-01-06T00:00:00Z"
    hide.patch("/me", {"holiday": {"until": until, "games": "wait"}})
    assert [seat["away_until"] for seat in anna.view(game)["seats"]] == [None, until]
    world.wait(2 * DAY)
    assert anna.view(game)["seats"][1]["away_until"] is None


def test_a_finished_game_keeps_who_was_a_program(world, anna):
    robot = world.player("robot", program=True)
    give_up(world, game := world.game(anna, robot), anna, robot)
    robot.patch("/me", {"program": False})
    assert [seat["program"] for seat in anna.view(game)["seats"]] == [False, True]


def test_an_opponent_can_be_named_by_id(anna, hide):
    assert anna.view(anna.create({"player_id": hide.id}))["seats"][1]["name"] == "hide"
    for wrong in ("nobody", anna.id):
        anna.post("/games", {"opponents": [{"player_id": wrong}]}, 422)


def test_a_seat_says_why_its_orders_stopped(world, anna, hide):
    game = table_of_two(world, anna, hide, "34L", "126L")
    anna.put(f"/games/{game}/orders", {"play": "if_only"})
    nothing = dict.fromkeys(["stand_in", "lapsed_orders", "missed_at"])
    nothing["holiday_overruled"] = False
    assert anna.get(f"/games/{game}/seat") == {"orders_stopped": "choice", **nothing}


@pytest.mark.parametrize("path", ["/games", "/events", "/players"])
def test_a_list_that_has_not_changed_is_not_sent_again(world, anna, path):
    held = {"If-None-Match": anna.send("GET", path).headers["ETag"]}
    assert anna.send("GET", path, headers=held).status_code == 304
    anna.create(world.player("hide"))
    assert anna.send("GET", path, headers=held).status_code == 200


@pytest.mark.parametrize(
    ("asked", "words"),
    [("ja-JP,en;q=0.5", "ラウンド"), ("ca", "rondes"), ("fr", "rounds"), ("", "rounds")],
)
def test_an_errors_detail_follows_accept_language(anna, asked, words):
    body = {"opponents": [{"bot": "easy"}], "rounds_at_once": 9}
    problem = anna.post("/games", body, 422, headers={"Accept-Language": asked})
    assert problem["detail"].startswith("rounds_at_once: ") and words in problem["detail"][16:]


def test_no_error_is_left_in_english_for_a_japanese_caller(world, anna):
    japanese = {"headers": {"Accept-Language": "ja"}}
    for caller, method, path, body, status in (
        (world.anyone, "GET", "/me", None, 401),
        (anna, "GET", "/games/none", None, 404),
        (anna, "POST", "/games", [], 400),
        (anna, "PATCH", "/me", {"locale": "xx"}, 422),
    ):
        assert not caller.call(method, path, body, status, **japanese)["detail"].isascii()

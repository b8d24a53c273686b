import pytest

from lamapost_service.accounts import addresses
from lamapost_service.common.times import DAY

OPEN = {"open": True}


def offers(organiser, game):
    listed = organiser.get(f"/games/{game}/seats")["items"]
    return [(each["state"], each["name"], each["email"]) for each in listed]


def test_an_organiser_with_no_seat_watches_and_sees_no_hand(world, anna, hide):
    game = world.game(anna, hide, "easy", seated=False, rounds_at_once=2)
    view = anna.view(game)
    assert [seat["name"] for seat in view["seats"]] == ["hide", "Easy bot"]
    assert (view["you"], view["organiser_name"]) == (None, "anna") and view["invite_code"]
    hide.move(game, {"type": "draw"})
    feed = anna.get("/events")["items"]
    draws = [e["action"] for e in feed if e["type"] == "action" and e["action"]["type"] == "draw"]
    assert draws and not any("card" in each for each in draws)
    assert "your_turn" not in [each["type"] for each in feed]
    assert [each["you"] for each in anna.get("/games")["items"]] == [None, None]
    anna.post(f"/games/{game}/actions", {"turn": 1, "type": "quit"}, 403)
    world.player("berta").get(f"/games/{game}", 404)


@pytest.mark.parametrize(
    ("seated", "count", "status"), [(False, 1, 422), (False, 6, 201), (True, 6, 422)]
)
def test_a_table_has_two_to_six_seats(anna, seated, count, status):
    anna.post("/games", {"opponents": [OPEN] * count, "seated": seated}, status)


def test_an_organiser_with_no_seat_hears_who_declined_and_of_the_expiry(world, hide):
    anna = world.player("anna", mail=True)
    game = anna.create(hide, {"email": "x@example.org", "name": "Xavi"}, OPEN, seated=False)
    hide.post(f"/games/{game}/decline")
    assert offers(anna, game) == [
        ("declined", "hide", None),
        ("invited", "Xavi", "x@example.org"),
        ("open", None, None),
    ]
    (declined,) = world.mails("declined", anna)
    assert "hide will not be playing" in declined.get_body("plain").get_content()
    world.wait(14 * DAY)
    assert len(world.mails("expiry", anna)) == len(world.mails("cancelled", anna)) == 1


def test_a_mistyped_address_is_replaced_once_and_reminded(world, anna, hide):
    game = anna.create({"email": "berta@exmaple.org"}, hide)
    world.work()
    for _ in range(2):
        anna.put(f"/games/{game}/seats/1", {"email": "berta@example.org"})
    assert len(world.mails("invitation", "berta@example.org")) == 1
    anna.post(f"/games/{game}/seats/1/remind", status=202)
    assert len(world.mails("invitation", "berta@example.org")) == 2
    assert "exmaple" not in str(offers(anna, game))
    hide.get(f"/games/{game}/seats", 403)
    hide.put(f"/games/{game}/seats/1", OPEN, 403)


@pytest.mark.parametrize(("seat", "status"), [(0, 403), (3, 404), (-1, 404), ("x", 404), (2, 422)])
def test_a_refused_replacement_changes_nothing(anna, hide, seat, status):
    game = anna.create(hide, {"email": "x@example.org"})
    before = anna.view(game)
    anna.put(f"/games/{game}/seats/{seat}", {"player": "hide"}, status)
    assert anna.view(game) == before


def test_a_bot_in_the_last_seat_starts_the_game_unrated(anna, hide):
    game = anna.create(hide, rated=True)
    view = anna.put(f"/games/{game}/seats/1", {"bot": "easy"})
    assert (view["status"], view["rated"]) == ("active", False)
    hide.get(f"/games/{game}", 404)
    anna.put(f"/games/{game}/seats/1", OPEN, 409)


def test_dropping_the_empty_seats_closes_the_rest_up_with_their_talk(world, anna, hide):
    game = anna.create(OPEN, {"email": "x@example.org"}, hide, OPEN, rated=True)
    assert "two players" in anna.post(f"/games/{game}/start", {"bots": False}, 409)["detail"]
    hide.post(f"/games/{game}/join")
    hide.post(f"/games/{game}/messages", {"text": "Hello"})
    view = anna.post(f"/games/{game}/start", {"bots": False})
    assert [(seat["seat"], seat["name"]) for seat in view["seats"]] == [(0, "anna"), (1, "hide")]
    assert view["rated"] and anna.view(game) == view
    said = [(e["seat"], e["name"]) for e in anna.get("/events")["items"] if e["type"] == "message"]
    assert said == [(1, "hide")]
    assert world.finish(game, anna, hide)["status"] == "finished"


def test_a_declined_seat_of_a_public_game_is_not_anyones(world, anna, hide):
    game, berta = anna.create(hide, visibility="public"), world.player("berta")
    hide.post(f"/games/{game}/decline")
    assert berta.get("/games", open=True)["items"] == []
    berta.post(f"/games/{game}/join", status=409)
    anna.put(f"/games/{game}/seats/1", OPEN)
    assert berta.post(f"/games/{game}/join")["status"] == "active"


@pytest.mark.parametrize("confirmed_first", [True, False])
def test_one_person_invited_twice_takes_one_seat_and_frees_the_other(
    world, anna, hide, confirmed_first
):
    game = anna.create({"email": "hide@example.org"}, hide)
    steps = [
        lambda: addresses.adopt(world.site, hide.id, "hide@example.org", world.now),
        lambda: hide.post(f"/games/{game}/join"),
    ]
    for step in steps if confirmed_first else steps[::-1]:
        step()
        world.work()
    assert offers(anna, game)[1:] == [("open", None, None), ("joined", "hide", None)]

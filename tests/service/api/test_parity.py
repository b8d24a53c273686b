"""Whatever a page shows or does, a call does."""

import pytest

from lamapost_service import __version__
from lamapost_service.accounts import addresses
from tests.service.rigging import DAY, QUIT, table_of_two
from tests.service.web.surfing import link

GUEST = "guest@example.org"
BY_LINK = [
    "/invitation-answers",
    "/league-invitation-answers",
    "/address-additions",
    "/unsubscriptions",
    "/deletion-confirmations",
]


def token(world, purpose, player=None, **about):
    return {"token": link(world, purpose, player, **about).rpartition("/")[2]}


def test_anyone_can_read_what_the_site_allows(make_world):
    assert make_world(sign_up="invitation", min_turn_seconds=300).anyone.get("/site") == {
        "version": __version__,
        "sign_up": "invitation",
        "watching": "players",
        "min_turn_seconds": 300,
        "locales": ["en", "ca", "de", "es", "ja"],
    }


def test_a_match_is_listed_once_under_its_own_status(world, anna, hide):
    def listed(reader, **query):
        found = reader.call("GET", "/matches", params=query)["items"]
        return [each["games"][0]["id"] for each in found]

    anna.create(hide)
    running = world.game(anna, "easy", rounds_at_once=2, visibility="public")
    world.finish(running, anna)
    world.wait(1)
    waiting = anna.create(hide, rounds_at_once=3)
    assert listed(anna) == [waiting, running]
    assert listed(anna, after=anna.get("/matches", limit=1)["next"]) == [running]
    assert (listed(anna, status="active"), listed(anna, status="finished")) == ([running], [])
    assert (listed(hide), listed(hide, public="true")) == ([waiting], [running])
    (watched,) = hide.get("/matches", public="true")["items"]
    assert [view["you"] for view in watched["games"]] == [None, None]


def test_a_rematch_takes_entropy(world, anna):
    game = world.game(anna, "easy", rounds_at_once=1)
    world.finish(game, anna)
    anna.post(f"/games/{game}/rematch", {"entropy": "a b"}, 422)
    again = anna.post(f"/games/{game}/rematch", {"entropy": "k3J"}, 201)["id"]
    world.finish(again, anna)
    assert anna.get(f"/games/{again}/record")["fairness"]["entropy"][0] == "k3J"


def test_a_seat_shows_only_its_player_a_missed_deadline_and_lapsed_orders(world, anna, hide):
    game = table_of_two(world, anna, hide, "34L", "126L")
    orders = anna.put(f"/games/{game}/orders", {"on": {"6": QUIT}, "until": "round"})
    anna.move(game, QUIT)
    deadline = hide.view(game)["deadline"]
    while hide.get(f"/games/{game}/seat")["missed_at"] is None:
        world.wait(DAY)
    assert hide.get(f"/games/{game}/seat")["missed_at"] == deadline
    while anna.view(game)["round"] == 1:
        hide.move(game, QUIT)
    own = anna.get(f"/games/{game}/seat")
    assert (own["lapsed_orders"], own["missed_at"]) == (orders, None)


def test_a_guest_reads_and_accepts_an_invitation_and_sees_no_hand(world, anna):
    game = anna.create({"email": GUEST})
    given, before = token(world, "invitation", game_id=game, address=GUEST), world.dump()
    assert world.anyone.post("/invitation-answers", given)["game"]["status"] == "waiting"
    assert world.dump() == before
    for _ in range(2):
        taken = world.anyone.post("/invitation-answers", given | {"accept": True, "name": "Marta"})
        assert (taken["game"]["status"], taken["game"]["you"]) == ("active", None)
        assert taken["game"]["seats"][taken["seat"]]["name"] == "Marta"


def test_a_guest_declines_an_invitation(world, anna):
    given = token(world, "invitation", game_id=anna.create({"email": GUEST}), address=GUEST)
    assert world.anyone.post("/invitation-answers", given | {"accept": False})["seat"] is None
    late = world.anyone.post("/invitation-answers", given | {"accept": True}, 409)
    assert late["code"] == "no_free_seat"


def test_a_link_adds_an_address_once(world, anna):
    given = token(world, "add-address", anna, address="anna@work.example")
    world.anyone.post("/address-additions", given, 202)
    world.anyone.post("/address-additions", given, 422)
    assert len(world.mails("confirm", "anna@work.example")) == 1


def test_a_link_stops_the_mail_of_one_game_or_all_or_a_strangers_invitations(world, anna, hide):
    game = world.game(anna, hide)
    given = token(world, "unsubscribe", anna, game_id=game)
    world.anyone.post("/unsubscriptions", given | {"only_game": True}, 204)
    assert anna.get(f"/games/{game}/mail")["mail"] == "none" != anna.get("/me")["mail"]
    world.anyone.post("/unsubscriptions", given, 204)
    assert anna.get("/me")["mail"] == "none"
    world.anyone.post("/unsubscriptions", token(world, "unsubscribe", address=GUEST), 204)
    assert addresses.is_muted(world.site, GUEST)


def test_a_link_confirms_a_deletion(world, anna):
    world.anyone.post("/deletion-confirmations", token(world, "delete", anna), 204)
    anna.get("/me", 401)


@pytest.mark.parametrize("path", BY_LINK)
def test_the_token_of_another_link_changes_nothing(world, anna, path):
    given, before = token(world, "confirm", anna, address=anna.email), world.dump()
    assert list(world.anyone.post(path, given, 422)["errors"]) == ["token"]
    assert world.dump() == before

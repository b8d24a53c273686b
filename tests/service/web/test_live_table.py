from dataclasses import replace

import pytest

from lamapost_service.common.limits import RATES
from tests.service.web.surfing import Surfer


def open_table(host, seats=2):
    view = host.view(host.create(*[{"open": True}] * seats, live=True, name="Sunday"))
    return view["id"], {"invite_code": view["invite_code"]}


def test_a_family_sits_down_by_name_and_the_host_starts(world, anna, surfer, stranger):
    surfer.open("/games/new?when=now")
    table = surfer.press("Show the code", ends_at="20", live_turn_seconds="30")
    assert table.find("div", **{"class": "qr"}) and "Start the game" not in table.text
    assert (
        "anna has a seat for you" in stranger.open(table.find("input", id="share")[0]["value"]).text
    )
    assert not stranger.page.find("input", type="password")
    assert "at this table has that name" in stranger.press("Take a seat", 409, name="Anna").text
    assert "You are in, Marta!" in stranger.press("Take a seat", name="Marta").text
    for _ in range(2):
        surfer.press("Add a bot", bot="steady")
    surfer.press("Remove", seat="4")
    assert surfer.press("Start the game").find("span", role="timer")
    view = anna.get(table.path)
    assert [seat["name"] for seat in view["seats"]] == ["anna", "Marta", "Steady bot"]
    assert (view["status"], view["ends_at"], view["turn_seconds"]) == ("active", 20, 30)
    (rules,) = {link for link in stranger.open(table.path).links if link.startswith("/rules")}
    assert "someone with 20 points" in stranger.open(rules).text


def test_a_guest_gets_a_free_name_and_keeps_the_account_by_an_address(world, anna, hide):
    game, code = open_table(anna)
    made = world.anyone.post(f"/games/{game}/guests", {"name": "Hide", **code}, 201)
    assert (made["player"]["name"], made["player"]["has_password"]) == ("Hide 2", False)
    assert made["game"]["you"]["seat"] == 1 and "invite_code" not in made["game"]
    world.client(made["token"]).patch("/me", {"email": "h@example.org"})
    assert len(world.mails("confirm", "h@example.org")) == 1


@pytest.mark.parametrize(
    ("fault", "error"),
    [
        ("code", "not_found"),
        ("slow", "forbidden"),
        ("full", "no_free_seat"),
        ("started", "game_not_active"),
        ("name", "name_taken"),
    ],
)
def test_whoever_gets_no_seat_gets_no_account(world, anna, fault, error):
    seat = "easy" if fault == "full" else {"open": True}
    game = anna.create(seat, live=fault != "slow")
    given = {"invite_code": anna.view(game)["invite_code"] + "x" * (fault == "code")}
    if fault == "started":
        anna.post(f"/games/{game}/start")
    before, given["name"] = world.dump(), "Easy bot" if fault == "name" else "Marta"
    assert world.anyone.send("POST", f"/games/{game}/guests", given).json()["code"] == error
    assert world.dump() == before


def test_a_guest_of_a_closed_site_has_only_the_table_and_its_rematch(world, anna):
    world.site.settings = replace(world.site.settings, sign_up="invitation")
    game, code = open_table(anna, 1)
    guest = world.client(
        world.anyone.post(f"/games/{game}/guests", {"name": "Marta", **code})["token"]
    )
    public = anna.create({"open": True}, visibility="public")
    guest.post("/games", {"opponents": [{"bot": "easy"}], "live": True}, 403)
    guest.post(f"/games/{public}/join", status=403)
    guest.get("/players", 403, q="anna")
    anna.post(f"/games/{game}/start")
    world.finish(game, anna, guest, turns=0)
    again = guest.post(f"/games/{game}/rematch")
    assert again["organiser"] == anna.id and "invite_code" not in again


def test_a_room_on_one_network_has_more_seats_than_sign_ups(make_world):
    world = make_world(rate_limits="on")
    anna = world.player("anna")
    game, code = open_table(anna)
    world.site.limits.spend("sign_ups", "127.0.0.1", RATES["sign_ups"].amount - 1)
    world.site.limits.spend("guests", "127.0.0.1", RATES["guests"].amount - 1)
    world.anyone.post(f"/games/{game}/guests", {"name": "Marta", **code}, 201)
    world.anyone.post(f"/games/{game}/guests", {"name": "Pau", **code}, 429)


def test_a_full_table_does_not_tell_its_host_to_wait(anna, surfer):
    game, _ = open_table(anna, 1)
    surfer.open(f"/games/{game}")
    page = surfer.press("Add a bot")
    assert "Every seat in this game is taken" in page.text and "Waiting for" not in page.text


def test_a_late_scan_says_that_the_seats_are_taken(world, anna):
    game, code = open_table(anna)
    anna.post(f"/games/{game}/start")
    page = Surfer(world).open(f"/games/{game}", params=code)
    assert "Every seat in this game is taken" in page.text and not page.find("input", name="name")


@pytest.mark.parametrize(
    ("people", "bots", "turn", "classic", "match"),
    [
        (4, 0, 86400, "about 100 days", "about 8 days"),
        (4, 0, 7 * 86400, "about 100 days", "about 8 days"),
        (2, 2, 86400, "about 50 days", "about 3 days"),
        (4, 0, 60, "about 2 hours", "about 8 minutes"),
        (1, 2, 60, None, None),
        (9, -1, 0, None, None),
    ],
)
def test_estimates_follow_the_table_and_the_turn(surfer, people, bots, turn, classic, match):
    asked = {"people": people, "bots": bots, "turn": turn}
    texts = surfer.http.get("/games/new/estimates", params=asked).json()
    assert (texts.get("ends_at-40"), texts.get("rounds-5")) == (classic, match)
    assert texts["live-40"] == "about 20 minutes"


def test_new_game_takes_only_the_length_of_its_kind(anna, surfer):
    for kind, ends_at, match in (("match", None, 3), ("classic", 20, None)):
        surfer.open("/games/new")
        page = surfer.press("Create the game", kind=kind, seat1="easy", rounds="3", ends_at="20")
        view = anna.get(page.path)["games"][0] if match else anna.get(page.path)
        assert (view["ends_at"], view["match"] and view["match"]["size"]) == (ends_at, match)

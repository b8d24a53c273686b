import pytest

from lamapost_service.games import tables
from lamapost_service.lobby import organising
from tests.clients import PASSWORD
from tests.service.web.tour import quit_to_the_end


def test_home_puts_the_most_urgent_game_first(world, anna, hide, surfer):
    public = hide.create({"open": True}, visibility="public")
    invitation = hide.create(anna)
    urgent = world.game(anna, "easy", turn_seconds=3600)
    slow = world.game(anna, "easy")
    waiting = anna.create(hide)
    page = surfer.open("/")
    listed = [link.removeprefix("/games/") for link in page.links if link.startswith("/games/")]
    assert listed == [urgent, slow, invitation, "new", "new?when=now", waiting, public]
    assert page.text.startswith("(2) Your turn")


def test_a_game_is_set_up_with_every_kind_of_opponent(world, anna, hide, surfer):
    surfer.open("/games/new?friend=%20hide%0A")
    seats = {
        "seat2": "friend",
        "friend2": "G <guest@example.org>",
        "seat3": "open",
        "seat5": "easy",
    }
    pace = {"kind": "classic", "turn_seconds": "3600", "spare_turns": "4"}
    view = anna.get(surfer.press("Create the game", name="Cousins", **seats, **pace).path)
    assert [s["state"] for s in view["seats"]] == ["joined", "invited", "invited", "open", "joined"]
    assert (view["name"], view["turn_seconds"], view["bank_seconds"]) == ("Cousins", 3600, 14400)
    assert len(world.mails("invitation", "guest@example.org")) == 1


@pytest.mark.parametrize(
    ("friend", "reason"),
    [("", "1 to 5 opponents"), ("nobody", "is called nobody"), ("a@b", "not a mail address")],
)
def test_a_refused_game_keeps_its_form(anna, surfer, friend, reason):
    surfer.open("/games/new")
    page = surfer.press("Create the game", 422, friend1=friend, name="Cousins", public="on")
    assert reason in page.text and not anna.get("/games")["items"]
    assert page.find("input", name="friend1", value=friend) and page.find("input", value="Cousins")
    assert page.find("input", name="public", checked=None)


def test_a_shared_link_leads_a_newcomer_to_a_seat(world, anna, surfer, stranger):
    game = anna.create({"open": True})
    shared = surfer.open(f"/games/{game}").find("input", id="share")[0]["value"]
    assert "anna invites you" in stranger.open(shared).text
    assert "Round 1" in stranger.press("Start playing", name="Marta", password=PASSWORD).text
    assert tables.look_at(world.site, game).seats[1].entropy


def share_link(creator, game):
    return f"/games/{game}?invite_code={creator.view(game)['invite_code']}"


def test_every_way_from_a_shared_link_to_signing_in_keeps_the_invitation(anna, hide, stranger):
    page = stranger.open(share_link(hide, hide.create({"open": True}, name="Cousins")))
    (login,) = {link for link in page.links if link.startswith("/login")}
    assert "hide invites you to “Cousins”" in stranger.open(login).text
    assert "Join the game" in stranger.press("Sign in", login="anna", password=PASSWORD).text


def test_a_wrong_code_tells_nothing_of_a_game(hide, surfer, stranger):
    address = share_link(hide, hide.create({"open": True}, name="Cousins")) + "x"
    assert "Cousins" not in stranger.open(address).text + surfer.open(address, 404).text


@pytest.mark.parametrize(("visibility", "status"), [("private", 409), ("public", 200)])
@pytest.mark.parametrize(
    ("end", "reason"), [(organising.start, "Every seat"), (organising.cancel, "was cancelled")]
)
def test_a_shared_link_says_why_it_came_too_late(
    world, hide, surfer, stranger, visibility, status, end, reason
):
    game = hide.create({"open": True}, visibility=visibility)
    address = share_link(hide, game)
    end(world.site, hide.id, game, world.now)
    assert reason in stranger.open(address).text and reason in surfer.open(address, status).text


def test_an_invitation_is_declined_at_its_table(anna, hide, surfer):
    game = hide.create(anna)
    surfer.open(f"/games/{game}")
    assert surfer.press("No, thank you").path == "/"
    assert hide.view(game)["seats"][1]["state"] == "open"


@pytest.mark.parametrize(
    ("buttons", "status"),
    [
        (["Start now, with bots in the empty seats"], "active"),
        (["Cancel the game", "Yes, cancel it"], "cancelled"),
    ],
)
def test_the_creator_starts_or_cancels(anna, hide, surfer, buttons, status):
    game = anna.create(hide)
    surfer.open(f"/games/{game}")
    for button in buttons:
        assert anna.view(game)["status"] == "waiting"
        surfer.press(button)
    assert anna.view(game)["status"] == status


def test_players_are_found_by_part_of_a_name(hide, surfer):
    assert f"/players/{hide.id}" in surfer.open("/players?q=HID").links
    assert surfer.http.get("/players/names?q=id").json() == ["hide"]


def test_a_rating_shows_on_the_leaderboard_and_the_players_page(world, anna, hide, surfer):
    quit_to_the_end(world, world.game(anna, hide, rated=True), anna, hide)
    rating = str(anna.get(f"/players/{hide.id}")["rating"])
    assert rating in surfer.open("/players").text
    assert rating in surfer.open(f"/players/{hide.id}").text


def test_a_player_is_blocked_and_unblocked_on_their_page(anna, hide, surfer):
    surfer.open(f"/players/{hide.id}")
    surfer.press("Block")
    assert [each["id"] for each in anna.get("/me/blocks")["items"]] == [hide.id]
    surfer.press("Unblock")
    assert not anna.get("/me/blocks")["items"]


def test_home_does_not_call_a_waiting_table_under_way(world, anna, hide, surfer):
    anna.create(hide, name="Cousins")
    assert "Under way" not in surfer.open("/").text
    anna.move(world.game(anna, hide, name="Friday"))
    order = ["Under way", "Friday", "Not started yet", "Cousins"]
    assert sorted(order, key=surfer.open("/").text.index) == order

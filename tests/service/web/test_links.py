import pytest

from lamapost_service.accounts import addresses, mail_tokens, profiles
from tests.clients import PASSWORD
from tests.service.web.surfing import Surfer, link

GUEST = "guest@example.org"
PURPOSES = [
    each for each in mail_tokens.LIFETIMES if not each.startswith(("reply", "bounce", "held"))
]


@pytest.fixture
def turn_link(world, anna, game):
    return link(world, "turn", anna, game_id=game, turn=anna.view(game)["turn"])


@pytest.fixture
def invitation(world, anna):
    game = anna.create({"email": GUEST, "name": "Guest"})
    return game, link(world, "invitation", game_id=game, address=GUEST)


@pytest.mark.parametrize("purpose", PURPOSES)
def test_opening_a_link_changes_nothing_and_leaves_no_trace(world, anna, game, stranger, purpose):
    about = {"game_id": game, "turn": anna.view(game)["turn"], "address": anna.email}
    league = anna.post("/leagues", {"name": "Winter"})["id"]
    if purpose == "ahead":
        about["pending"] = [["question", "an id", "3"]]
    address = link(world, purpose, anna, league_id=league, **about)
    before = world.dump()
    headers = stranger.open(f"{address}?action=quit").response.headers
    assert world.dump() == before
    assert (headers["Cache-Control"], headers["Referrer-Policy"]) == ("no-store", "no-referrer")
    assert "Set-Cookie" not in headers


@pytest.mark.parametrize("purpose", PURPOSES)
def test_a_token_serves_one_purpose(world, anna, stranger, purpose):
    token = link(world, "reply", anna, address=anna.email).rpartition("/")[2]
    assert "This link has expired" in stranger.open(f"/{purpose}/{token}", 404).text
    assert stranger.http.post(f"/{purpose}/{token}").status_code == 404


def test_a_link_speaks_its_players_language(anna, turn_link, stranger):
    anna.patch("/me", {"locale": "ja"})
    assert "あなたの番" in stranger.open(turn_link).text


def test_a_turn_link_has_the_tables_buttons(game, turn_link, surfer, stranger):
    assert stranger.open(turn_link).actions == surfer.open(f"/games/{game}").actions


def test_the_action_in_a_link_is_only_marked(turn_link, stranger):
    marked = stranger.open(f"{turn_link}?action=draw").find("button", **{"class": "suggested"})
    assert [button["value"] for button in marked] == ["draw"]


def test_a_turn_link_moves_once_and_then_shows_no_hand(anna, hide, game, turn_link, stranger):
    opened = stranger.open(turn_link)
    # The move is made in a second tab, so that the first one's presses are not repeats.
    stranger.open(turn_link)
    after = stranger.press("draw")
    drawn = anna.view(game)["history"][-1]["card"]
    assert f"You drew a {drawn}." in after.text
    hide.move(game, {"type": "draw"})
    turn = anna.view(game)["turn"]
    for page in (
        stranger.open(turn_link),
        stranger.press("draw", on=opened),
        stranger.press("quit", on=opened),
        stranger.press("auto", on=opened),
    ):
        assert not page.actions and "Your hand" not in page.html and "You drew" not in page.text
        assert "already" in page.text or "has passed" in page.text
    assert anna.view(game)["turn"] == turn


def test_auto_from_a_link_leaves_orders_that_take_the_turn(anna, game, turn_link, stranger):
    stranger.open(turn_link)
    stranger.press("auto")
    assert anna.get(f"/games/{game}/orders")["quit_at"] == 4
    assert anna.view(game)["history"][-1]["by"] == "orders"


def test_a_guest_chooses_a_name_and_is_not_signed_in(anna, invitation, stranger):
    game, address = invitation
    assert "anna invites you" in stranger.open(address).text
    assert "You have a seat, as Marta" in stranger.press("join", name="Marta").text
    assert anna.view(game)["seats"][1]["name"] == "Marta"
    assert "Your hand" not in stranger.open(address).html
    assert stranger.open(f"/games/{game}").path == "/login"


@pytest.mark.parametrize(("query", "locale"), [("", "ca"), ("?lang=ja", "ja")])
def test_a_guest_keeps_the_inviters_language_or_chooses_another(
    world, anna, stranger, query, locale
):
    anna.patch("/me", {"locale": "ca", "timezone": "Europe/Madrid"})
    game = anna.create({"email": GUEST})
    page = stranger.open(link(world, "invitation", game_id=game, address=GUEST) + query)
    assert page.find("html", lang=locale) and "?lang=en" in page.links
    stranger.press("join", name="Marta")
    guest = profiles.me(world.site, anna.view(game)["seats"][1]["player_id"], world.now)
    assert (guest["locale"], guest["timezone"]) == (locale, "Europe/Madrid")


def test_a_seated_guest_can_ask_for_a_sign_in_link(world, invitation, stranger):
    stranger.open(invitation[1])
    stranger.press("join")
    stranger.press("Mail me a sign-in link")
    assert len(world.mails("sign_in", GUEST)) == 1


def test_a_guests_bad_name_is_refused_and_kept(anna, invitation, stranger):
    stranger.open(invitation[1])
    assert stranger.press("join", 422, name="a@b").find("input", name="name", value="a@b")
    assert anna.view(invitation[0])["status"] == "waiting"


def test_a_declined_invitation_frees_the_seat(anna, invitation, stranger):
    opened = stranger.open(invitation[1])
    stranger.press("decline")
    assert anna.view(invitation[0])["seats"][1]["state"] == "open"
    assert "no longer holds a seat" in stranger.press("join", 409, on=opened).text


def test_a_back_link_tells_what_was_played_and_takes_the_seat(world, anna, game, stranger):
    anna.put(f"/games/{game}/stand-in", {"active": True})
    world.work()
    page = stranger.open(link(world, "back", anna, game_id=game))
    assert "(stand-in)" in page.text and "Your hand" not in page.html
    stranger.press("Take my seat back")
    assert not anna.view(game)["seats"][0]["stand_in"]


def test_a_confirm_link_confirms(world, stranger):
    anna = world.player("anna", email="anna@example.org")
    stranger.open(link(world, "confirm", anna, address=anna.email))
    stranger.press("Confirm this address")
    assert anna.get("/me")["email_confirmed"]


def test_an_add_address_link_adds_it(world, anna, stranger):
    stranger.open(link(world, "add-address", anna, address="work@example.org"))
    page = stranger.press("Add this address")
    assert "We have mailed work@example.org" in page.text and "is confirmed" not in page.text
    assert "work@example.org" in [each["email"] for each in anna.get("/me")["addresses"]]


def test_a_sign_in_link_works_once_and_not_from_another_site(world, anna, stranger):
    address = link(world, "sign-in", anna)
    assert stranger.http.post(address, headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403
    opened = stranger.open(address)
    assert "Signed in as anna" in stranger.press("Sign in").text
    Surfer(world).press("Sign in", 404, on=opened)


def test_a_reset_signs_every_other_browser_out(world, anna, surfer, stranger):
    address, other_site = link(world, "reset", anna), {"Sec-Fetch-Site": "cross-site"}
    forged = stranger.http.post(address, data={"password": "a forged one"}, headers=other_site)
    assert forged.status_code == 403
    stranger.open(address)
    stranger.press("Set the password", 422, password="short")
    stranger.press("Set the password", password="another password")
    assert surfer.open("/settings").path == "/login"
    assert surfer.press("Sign in", login="anna", password="another password").path == "/settings"


def test_a_delete_link_deletes(world, anna, stranger):
    stranger.open(link(world, "delete", anna))
    stranger.press("Delete my account")
    anna.get("/me", 401)


def test_a_welcome_link_signs_up_on_a_closed_site(make_world):
    world = make_world(sign_up="invitation")
    surfer = Surfer(world)
    surfer.open(link(world, "welcome", address=GUEST))
    assert "Hello, Marta!" in surfer.press("Start playing", name="Marta", password=PASSWORD).text
    assert addresses.owner(world.site, GUEST)


@pytest.mark.parametrize("encoding", ["data", "files"])
def test_one_click_unsubscribes_with_no_cookie_or_redirect(world, anna, game, encoding):
    anna.put(f"/games/{game}/mail", {"mail": "every_turn"})
    value = "One-Click" if encoding == "data" else (None, "One-Click")
    address = link(world, "unsubscribe", anna, game_id=game)
    assert world.http.post(address, **{encoding: {"List-Unsubscribe": value}}).status_code == 200
    assert (anna.get("/me")["mail"], anna.get(f"/games/{game}/mail")["mail"]) == ("none", None)


def test_one_game_can_be_unsubscribed_alone(world, anna, game, stranger):
    stranger.open(link(world, "unsubscribe", anna, game_id=game))
    assert "This game's mail has stopped" in stranger.press("Stop only this game's mail").text
    assert anna.get("/me")["mail"] == "every_turn"
    assert anna.get(f"/games/{game}/mail")["mail"] == "none"


def test_someone_with_no_account_can_stop_invitations(world, stranger):
    assert "Press the button" in stranger.open(link(world, "unsubscribe", address=GUEST)).text
    stranger.press("Stop all mail")
    assert addresses.is_muted(world.site, GUEST)

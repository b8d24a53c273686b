"""The guardian's pages, and what a child's browser can open."""

import pytest

from tests.clients import PASSWORD
from tests.service.incoming_mail.post import links
from tests.service.web.surfing import Surfer, link


@pytest.mark.slow
def test_a_parent_adds_a_child_seats_them_and_switches_there_and_back(world, anna, surfer):
    surfer.open("/settings/children")
    surfer.press("Add a child", name="Mia")
    (mia,) = anna.get("/me/children")["items"]
    assert surfer.open("/games/new").find("option", value=mia["id"])
    table = surfer.press("Create the game", seat1=mia["id"], kind="classic")
    assert "Mia" in table.text and f"/players/{mia['id']}" not in table.html
    home = surfer.open("/")
    for _ in range(2):
        assert "Hello, Mia!" in surfer.press("Play as Mia", on=home).text
    surfer.open("/settings/account", 403)
    page = surfer.open(table.path)
    assert "Mia Switch back" in page.text
    (button,) = (each for each in page.buttons if each.text == "Switch back")
    assert "plain" not in button.attributes["class"]
    childs_cookie = dict(surfer.http.cookies)
    for _ in range(2):
        back = surfer.press("Switch back", on=page)
        assert back.path == table.path and "Signed in as anna" in back.text
    surfer.press("Sign out")
    surfer.http.cookies.update(childs_cookie)
    assert surfer.open("/settings").path == "/login"


def test_a_tablet_is_signed_in_as_the_child_alone(world, anna, hide, mia, adopt, surfer):
    leo = adopt(anna, "Leo")
    surfer.open(f"/settings/children/{mia.id}")
    url = surfer.press("Make a link for their device").find("input", id="link")[0]["value"]
    tablet = Surfer(world).sign_in(anna)
    tablet.open(url)
    home = tablet.press("Sign in")
    assert "Hello, Mia!" in home.text and "Switch back" not in home.text
    Surfer(world).open(url, 404)
    for address in home.links:
        if address.startswith("/") and address != "/docs":
            tablet.open(address)
    for address in (
        *("/settings", "/settings/mail", "/settings/export", "/settings/programs", "/device"),
        *("/settings/children", "/games/new", "/leagues/new", "/players", f"/players/{hide.id}"),
    ):
        tablet.open(address, 403)
    tablet.open(f"/children/{leo.id}", 404)
    sent = {"csrf_token": home.find("input", name="csrf_token")[0]["value"]}
    assert "Hello, Mia!" in tablet.http.post("/switch-back", data=sent).text
    game = hide.create({"email": "x@example.org"})
    invitation = link(world, "invitation", game_id=game, address="x@example.org")
    as_mia = sent | {"account": mia.id, "answer": "join"}
    assert tablet.http.post(invitation, data=as_mia).status_code == 403
    surfer.open(f"/settings/children/{mia.id}")
    surfer.press("Sign all their devices out")
    assert "Mia" not in tablet.open("/").text


@pytest.mark.parametrize("rules", [{}, {"rounds_at_once": 2}])
def test_a_table_that_waits_for_a_child_switches_to_them_and_back(world, anna, mia, surfer, rules):
    game = world.game(anna, mia.seat, "easy", seated=False, **rules)
    match = anna.view(game)["match"]
    table = surfer.open(f"/matches/{match['id']}" if match else f"/games/{game}")
    assert table.find("form", id="switch")
    action = table.find("button", form="switch")[0]["formaction"]
    sent = {"csrf_token": table.find("input", name="csrf_token")[0]["value"]}
    assert surfer.http.post(action, data=sent).url.path == table.path
    childs = surfer.open(table.path)
    assert "draw" in childs.actions and "Play as" not in childs.text
    assert surfer.press("Switch back").path == table.path


def test_a_share_link_seats_a_child_and_then_the_parent(hide, mia, surfer):
    made = hide.post("/games", {"opponents": [{"open": True}] * 2})
    surfer.open(f"/games/{made['id']}?invite_code={made['invite_code']}")
    assert "Take a seat for Mia" not in surfer.press("Take a seat for Mia").text
    surfer.press("Join the game")
    assert [seat["name"] for seat in mia.view(made["id"])["seats"]] == ["hide", "Mia", "anna"]


@pytest.mark.parametrize("live", [True, False])
def test_a_child_who_opens_a_share_link_is_told_whom_to_ask(anna, mia, surfer, live):
    made = anna.post("/games", {"opponents": [{"open": True}] * 2, "live": live})
    address = f"/games/{made['id']}?invite_code={made['invite_code']}"
    assert "ask your grown-up" not in surfer.open(address).text
    surfer.open("/settings/children")
    surfer.press("Play as Mia")
    assert "ask your grown-up" in surfer.open(address).text


def test_an_invitation_names_children_only_to_their_signed_in_guardian(world, hide, mia, surfer):
    game = hide.create({"email": "home@example.org"})
    address = link(world, "invitation", game_id=game, address="home@example.org")
    assert "Mia" not in Surfer(world).open(address).text
    surfer.open(address)
    assert "Mia has a seat." in surfer.press("Take a seat for Mia").text
    assert mia.view(game)["status"] == "active"


@pytest.mark.slow
def test_the_links_in_a_childs_mail_lead_to_the_childs_table(world, anna, mia, surfer):
    world.player("Mia", mail="namesake@example.org")
    game = world.game(anna, mia.seat, "easy", seated=False, rounds_at_once=1)
    turn = next(each for each in links(world.mails("turn")[0]) if "/turn/" in each)
    assert surfer.http.post(turn, data={"form": "sign_in"}).status_code == 403
    assert not world.mails("sign_in")
    surfer.open(next(each for each in surfer.open(turn).links if "/children/" in each))
    assert surfer.press("Play as Mia").path.startswith("/matches/")
    world.finish(game, mia, turns=0)
    (result,) = world.mails("result")
    assert surfer.open(next(u for u in links(result) if "review" in u)).path.endswith("/review")


@pytest.mark.slow
def test_a_childs_page_changes_hands_over_and_deletes(world, anna, mia, surfer):
    surfer.open(f"/settings/children/{mia.id}")
    surfer.press("Save", 409, name="anna")
    surfer.press("Save", name="Mimi", locale="ca")
    assert (mia.get("/me")["name"], mia.get("/me")["locale"]) == ("Mimi", "ca")
    page = surfer.press("Hand the account over", email="mia@example.org", current_password=PASSWORD)
    assert "mia@example.org awaits confirmation" in page.text
    assert "mia@example.org" not in surfer.press("Remove this address").text
    assert surfer.press("Delete the child's account").path == "/settings/children"
    mia.get("/me", 401)

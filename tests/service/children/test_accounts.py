"""Adding, changing, disabling, exporting, deleting and handing over a child's account."""

import pytest

from lamapost_service.accounts import children
from lamapost_service.moderation import operator_actions
from tests.clients import PASSWORD
from tests.service.incoming_mail.post import hand_in, links, reply_to
from tests.service.web.surfing import link

OWN = {"email": "mia@example.org", "current_password": PASSWORD}


def token_in(mail, purpose):
    return {"token": next(u for u in links(mail) if f"/{purpose}/" in u).rpartition("/")[2]}


def test_a_child_is_added_listed_and_changed(anna, mia, adopt):
    leo = adopt(anna, "Leo", locale="ja")
    assert anna.get("/me/children")["items"] == [
        {"id": leo.id, "name": "Leo", "locale": "ja"},
        {"id": mia.id, "name": "Mia", "locale": "en"},
    ]
    assert mia.get("/tokens/current")["scopes"] == ["play"]
    anna.patch(mia.path, {"name": "Mimi", "mail": "digest"})
    me = mia.get("/me")
    assert (me["name"], me["mail"], me["child"], me["rights"]) == ("Mimi", "digest", True, [])
    assert anna.email not in str(me) and anna.get("/me")["mail"] == "every_turn"
    assert anna.patch(mia.path, {"name": "LEO"}, 409)["code"] == "name_taken"


@pytest.mark.parametrize(("name", "status"), [("mia", 409), ("hide", 409), ("a@b", 422), ("", 422)])
def test_a_bad_name_changes_nothing(world, anna, hide, mia, name, status):
    before = world.dump()["players"]
    anna.post("/me/children", {"name": name}, status)
    assert world.dump()["players"] == before


def test_a_child_counts_as_a_sign_up(make_world):
    anna = make_world(rate_limits="on").player("anna")
    for number in range(19):
        anna.post("/me/children", {"name": f"Child {'x' * number}"}, 201)
    anna.post("/me/children", {"name": "One more"}, 429)


def test_an_account_has_only_so_many_children(anna, mia, monkeypatch):
    monkeypatch.setattr(children, "MOST", 1)
    assert "name" in anna.post("/me/children", {"name": "Leo"}, 422)["errors"]


def test_a_child_is_disabled_and_enabled_with_their_guardian(world, anna, hide, mia, adopt):
    leo, game = adopt(anna, "Leo"), world.game(anna, mia.seat, hide)
    operator_actions.set_disabled(world.site, leo.id, True, world.now - 1)
    operator_actions.set_disabled(world.site, "anna", True, world.now)
    world.work()
    mia.get("/me", 401)
    assert hide.view(game)["seats"][1]["stand_in"]
    operator_actions.set_disabled(world.site, "anna", False, world.now)
    mia.get("/me", 200)
    leo.get("/me", 401)


def test_the_export_has_the_childs_own_games(world, anna, mia):
    game = world.game(anna, mia.seat, "easy", seated=False)
    (child,) = anna.get("/me/export")["children"]
    assert child["player"]["name"] == "Mia"
    assert [each["view"] for each in child["games"]] == [mia.view(game)]


@pytest.mark.parametrize("whole_family", [False, True])
def test_deletion_leaves_nothing_of_the_child(world, anna, hide, mia, whole_family):
    game = world.game(anna, mia.seat, hide)
    mia.post(f"/games/{game}/messages", {"text": "I am Mia"})
    if whole_family:
        anna.post("/me/deletion", {"password": PASSWORD}, 204)
    else:
        anna.delete(mia.path, 204)
        anna.delete(mia.path, 404)
        assert anna.get("/me/children")["items"] == []
    world.work()
    mia.get("/me", 401)
    assert hide.view(game)["seats"][1]["stand_in"]
    assert "Mia" not in str(world.dump()) and "mia@" not in str(world.dump())


def test_a_reset_of_the_guardians_password_signs_the_child_out(world, anna, mia):
    unused = anna.post(f"{mia.path}/sign-in-links")["url"].rpartition("/")[2]
    token = link(world, "reset", anna).rpartition("/")[2]
    world.anyone.post("/password-resets", {"token": token, "password": "another password"})
    mia.get("/me", 401)
    world.anyone.post("/sign-ins", {"token": unused}, 422)


@pytest.mark.parametrize("by_reply", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_a_handover_makes_an_ordinary_account(world, anna, hide, mia, by_reply):
    game = world.game(anna, mia.seat, "easy", seated=False)
    (old,) = world.mails("turn")
    anna.put(f"{mia.path}/handover", OWN, 202)
    (mail,) = world.mails("confirm", OWN["email"])
    assert mail["X-Lamapost-For"] is None and hide.get("/players", q="mia")["items"] == []
    if by_reply:
        hand_in(world, reply_to(mail, "confirm"))
    else:
        world.anyone.post("/email-confirmations", token_in(mail, "confirm"))
    mia.get("/me", 401)
    anna.post(f"{mia.path}/tokens", None, 404)
    (mail,) = world.mails("sign_in", OWN["email"])
    grown = world.client(world.anyone.post("/sign-ins", token_in(mail, "sign-in"))["token"])
    before = grown.view(game)["turn"]
    hand_in(world, reply_to(old, "quit"))
    assert grown.view(game)["turn"] == before
    assert world.mails("turn", OWN["email"])[0]["X-Lamapost-For"] is None
    grown.create(hide)
    assert hide.get("/players", q="mia")["items"][0]["id"] == mia.id


def test_a_name_that_was_taken_meanwhile_gets_a_number_at_the_handover(world, anna, mia):
    other = world.player("Mia")
    anna.put(f"{mia.path}/handover", OWN)
    world.anyone.post("/email-confirmations", token_in(world.mails("confirm")[0], "confirm"))
    assert other.get(f"/players/{mia.id}")["name"].startswith("Mia ")


def test_a_handover_needs_proof_and_another_address_and_can_be_called_off(world, anna, mia):
    anna.put(f"{mia.path}/handover", {"email": OWN["email"]}, 422)
    anna.put(f"{mia.path}/handover", OWN | {"email": anna.email}, 422)
    anna.put(f"{mia.path}/handover", OWN)
    (mail,) = world.mails("confirm")
    anna.delete(f"{mia.path}/handover", 204)
    world.anyone.post("/email-confirmations", token_in(mail, "confirm"), 422)
    world.game(anna, mia.seat, "easy", seated=False)
    assert world.mails("turn", anna)


def test_a_closed_site_takes_children_but_hands_none_over(world, anna, mia, adopt, close_site):
    anna.put(f"{mia.path}/handover", OWN)
    close_site()
    world.anyone.post("/email-confirmations", token_in(world.mails("confirm")[0], "confirm"), 403)
    anna.put(f"{adopt(anna, 'Leo').path}/handover", OWN, 403)

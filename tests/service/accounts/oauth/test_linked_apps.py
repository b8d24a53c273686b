"""What a linked app can do, and how the link ends."""

import pytest
from oauthlib.oauth2 import InvalidGrantError

from lamapost_service.api.operations import OPERATIONS
from tests.clients import PASSWORD
from tests.oauth_apps import App, answer
from tests.receivers import LOOPBACK, Receiver
from tests.service.incoming_mail.post import text
from tests.service.web.surfing import link
from tests.workers.running import lamapost


@pytest.fixture
def world(make_world):
    return make_world(webhook_allow=LOOPBACK)


@pytest.fixture
def receiver():
    with Receiver() as server:
        yield server


def test_play_is_enough_to_play(world, hide, surfer, app, receiver):
    linked = app.link(surfer)
    linked.post("/webhooks", {"url": receiver.url, "events": ["match_finished"]})
    invited = hide.create({"player": "anna"})
    linked.post(f"/games/{invited}/join")
    linked.post(f"/games/{invited}/messages", {"text": "Hello"})
    match = linked.view(world.game(linked, "easy", rounds_at_once=2))["match"]["id"]
    for view in linked.get(f"/matches/{match}")["games"]:
        world.finish(view["id"], linked)
    assert [each.json["match"] for each in receiver.got] == [match]
    assert invited in [each["id"] for each in linked.get("/games")["items"]]
    assert "Hello" in [each.get("text") for each in linked.get("/events")["items"]]
    linked.patch("/me", {"locale": "ja"}, 403)
    linked.post("/tokens", {}, 403)
    linked.delete("/tokens/current", 204)
    linked.get("/games", 401)


def test_no_call_shows_an_address_to_an_app_without_account(world, anna, hide, surfer, app):
    linked = app.link(surfer)
    games = anna.create({"email": "guest@example.org"}, hide), world.game(anna, hide)
    read = set()
    for operation in (each for each in OPERATIONS if each.method == "GET"):
        for subject in (*games, anna.id):
            reply = linked.send("GET", operation.path.replace("{id}", subject))
            assert "@example.org" not in reply.text, operation.path
            read |= {operation.path} if reply.is_success else set()
    assert {"/me", "/events", "/games/{id}", "/players/{id}"} <= read


def test_other_tokens_see_the_address(world, anna, surfer, app):
    pasted = world.client(anna.post("/tokens", {"scopes": ["play"]})["token"])
    assert pasted.get("/me")["email"] == app.link(surfer, "account").get("/me")["email"]
    assert pasted.get("/me")["email"] == anna.email


@pytest.mark.parametrize("scope", ["read", "play", "account"])
def test_any_token_can_read_and_end_itself(world, anna, scope):
    made = anna.post("/tokens", {"scopes": [scope]})
    holder = world.client(made["token"])
    assert holder.get("/tokens/current")["id"] == made["id"]
    holder.delete("/tokens/current", 204)
    holder.get("/tokens/current", 401)
    assert anna.get("/tokens/current")["app_id"] is None


def test_settings_lists_each_app_once_with_its_last_use(world, anna, surfer, app):
    first, second = app.link(surfer), app.link(surfer, "read")
    assert "Llama chat Never used." in surfer.open("/settings/programs").text
    first.get("/me")
    page = surfer.open("/settings/programs")
    assert page.text.count("Llama chat") == 1 and "Llama chat Last used" in page.text
    assert "Llama chat" not in surfer.press("Unlink this app").text
    first.get("/me", 401)
    second.get("/me", 401)


@pytest.mark.parametrize("how", ["unlink", "revoke", "sign out", "reset"])
def test_an_apps_tokens_and_webhooks_end_with_the_link(world, anna, surfer, app, receiver, how):
    linked = app.link(surfer, "play account")
    derived = world.client(linked.post("/tokens", {})["token"])
    for holder, path in ((linked, "/app"), (derived, "/derived"), (anna, "/own")):
        holder.post("/webhooks", {"url": receiver.url + path})
    reset = {"token": link(world, "reset", anna).rpartition("/")[2], "password": PASSWORD}
    {
        "unlink": lambda: anna.delete(f"/me/apps/{app.id}", 204),
        "revoke": lambda: app.revoke(linked.token),
        "sign out": lambda: linked.delete("/tokens/current"),
        "reset": lambda: world.anyone.post("/password-resets", reset),
    }[how]()
    linked.get("/me", 401)
    derived.get("/me", 401)
    owner = world.client(anna.post("/tokens", {"login": "anna", "password": PASSWORD})["token"])
    owner.create({"open": True})
    world.work()
    assert [each.path for each in receiver.got] == ["/hook/own"]


def test_unlinking_leaves_other_apps_and_ends_a_consent_not_yet_used(world, anna, surfer, app):
    other = App(world.http)
    app.link(surfer)
    other.link(surfer)
    code = app.code_in(answer(surfer, app.consent_url()))
    anna.delete(f"/me/apps/{app.id}")
    anna.delete(f"/me/apps/{app.id}", 404)
    with pytest.raises(InvalidGrantError):
        app.exchange(code)
    assert [each["id"] for each in anna.get("/me/apps")["items"]] == [other.id]


def test_an_app_cannot_point_the_players_own_webhook_at_itself(anna, surfer, app, receiver):
    hook = "/webhooks/" + anna.post("/webhooks", {"url": receiver.url})["id"]
    app.link(surfer, "account").patch(hook, {"url": receiver.url + "/app"}, 403)


def test_links_are_exported_and_deleted_with_the_account(world, anna, surfer, app, receiver):
    app.link(surfer).post("/webhooks", {"url": receiver.url})
    assert app.id in [each["app_id"] for each in anna.get("/me/export")["tokens"]]
    anna.post("/me/deletion", {"password": PASSWORD})
    left = world.dump()
    assert left["oauth_codes"] == left["tokens"] == left["webhooks"] == []


def test_a_link_survives_a_backup(world, make_world, surfer, app, receiver, tmp_path):
    linked = app.link(surfer, "play account")
    derived = world.client(linked.post("/tokens", {})["token"])
    hook = derived.post("/webhooks", {"url": receiver.url})["id"]
    lamapost(world, "backup", tmp_path / "site.backup")
    copy = make_world(secret_key=world.site.settings.secret_key)
    lamapost(copy, "restore", tmp_path / "site.backup")
    assert copy.client(derived.token).get("/webhooks")["items"][0]["id"] == hook
    copy.client(linked.token).delete(f"/me/apps/{app.id}")
    assert copy.dump()["webhooks"] == []


def test_a_new_password_ends_apps_and_says_that_own_tokens_go_on(
    world, anna, surfer, app, receiver
):
    linked = app.link(surfer, "play account")
    derived = world.client(linked.post("/tokens", {})["token"])
    linked.post("/webhooks", {"url": receiver.url})
    unused = app.code_in(answer(surfer, app.consent_url()))
    anna.patch("/me", {"password": "another password", "current_password": PASSWORD})
    linked.get("/me", 401)
    derived.get("/me", 401)
    with pytest.raises(InvalidGrantError):
        app.exchange(unused)
    assert anna.get("/me/apps")["items"] == anna.get("/webhooks")["items"] == []
    said = " ".join(text(world.mails("password")[-1]).split())
    assert "Linked apps and all other browsers have been signed out" in said
    assert "tokens that you made yourself still work" in said

import pytest

from lamapost_service.common.times import rfc3339
from tests.clients import PASSWORD
from tests.service.rigging import HOUR


def made(world, player, **wanted):
    return world.client(player.post("/tokens", wanted, 201)["token"])


@pytest.mark.parametrize("header", [None, "Bearer", "Bearer lama_x", "Basic YTpi"])
def test_a_call_without_a_known_token_is_unauthenticated(world, header):
    response = world.anyone.send("GET", "/me", headers=header and {"Authorization": header})
    assert (response.status_code, response.headers["WWW-Authenticate"]) == (401, "Bearer")


def test_a_wrong_password_and_an_unknown_name_get_the_same_answer(world, anna):
    first, second = (
        world.anyone.post("/tokens", {"login": login, "password": "wrong"}, 401)
        for login in ("anna", "nobody")
    )
    assert first == second


@pytest.mark.parametrize(
    ("scope", "statuses"),
    [("read", [200, 403, 403]), ("play", [200, 201, 403]), ("account", [403, 403, 200])],
)
def test_each_scope_opens_only_its_own_calls(world, anna, scope, statuses):
    body = {"login": "anna", "password": PASSWORD, "scopes": [scope]}
    client = world.client(world.anyone.post("/tokens", body)["token"])
    calls = [
        ("GET", "/games"),
        ("POST", "/games", {"opponents": [{"bot": "easy"}]}),
        ("GET", "/tokens"),
    ]
    assert [client.send(*call).status_code for call in calls] == statuses


def test_a_token_never_makes_a_wider_or_longer_one(world, anna):
    made(world, anna, scopes=["play"]).post("/tokens", {"scopes": ["play"]}, 403)
    ends = rfc3339(world.now + HOUR)
    narrow = made(world, anna, scopes=["account", "read"], expires_at=ends)
    narrow.post("/tokens", {"scopes": ["play"]}, 403)
    child = narrow.post("/tokens", {"expires_at": rfc3339(world.now + 9 * HOUR)})
    assert (child["scopes"], child["expires_at"]) == (["read", "account"], ends)


def test_a_token_expires(world, anna):
    client = made(world, anna, expires_at=rfc3339(world.now + HOUR))
    client.get("/me")
    world.now += HOUR
    client.get("/me", 401)


def test_a_token_shows_its_label_and_last_use_and_can_be_taken_back(world, anna, hide):
    world.now += 1
    client = made(world, anna, label="my client")
    assert anna.get("/tokens")["items"][0]["last_used_at"] is None
    client.get("/me")
    listed = anna.get("/tokens")["items"][0]
    assert (listed["label"], listed["last_used_at"]) == ("my client", rfc3339(world.now))
    hide.delete(f"/tokens/{listed['id']}", 404)
    anna.delete(f"/tokens/{listed['id']}", 204)
    client.get("/me", 401)


def test_another_origin_may_call_with_a_bearer_token_but_not_with_cookies(world, anna):
    preflight = world.http.options("/api/v1/games", headers={"Origin": "https://client.example"})
    assert "Authorization" in preflight.headers["Access-Control-Allow-Headers"]
    for response in (preflight, anna.send("GET", "/me"), world.anyone.send("GET", "/me")):
        assert response.headers["Access-Control-Allow-Origin"] == "*"
        assert "Access-Control-Allow-Credentials" not in response.headers

import pytest
from limits import parse

from lamapost_service.common.limits import RATES
from tests.clients import PASSWORD


@pytest.fixture
def world(make_world):
    return make_world(rate_limits="on")


def guests(number):
    return {"opponents": [{"email": f"guest{number}-{each}@example.org"} for each in range(5)]}


@pytest.mark.parametrize(
    ("path", "body", "allowed"),
    [
        ("/players", lambda n: {"name": f"p{n}", "password": PASSWORD}, 19),
        ("/tokens", lambda n: {"login": "anna", "password": "wrong"}, 20),
        ("/tokens", lambda n: {"login": f"p{n}", "password": "wrong"}, 30),
        ("/games", lambda n: {"opponents": [{"open": True}]}, 30),
        ("/games", guests, 12),
    ],
)
def test_too_many_tries_are_refused_and_change_nothing(world, anna, path, body, allowed):
    assert 429 not in [anna.send("POST", path, body(n)).status_code for n in range(allowed)]
    before = world.dump()
    refused = anna.send("POST", path, body(allowed))
    assert (refused.status_code, refused.json()["code"]) == (429, "rate_limited")
    assert int(refused.headers["Retry-After"]) > 0
    assert world.dump() == before


def test_talk_is_limited(world, anna):
    path = f"/games/{anna.create('easy')}/messages"
    statuses = [anna.send("POST", path, {"text": "hi"}).status_code for _ in range(21)]
    assert statuses == [201] * 20 + [429]


def test_each_token_has_its_own_allowance_and_is_told_what_is_left(world, anna, monkeypatch):
    other = world.client(anna.post("/tokens", {})["token"])
    monkeypatch.setitem(RATES, "requests", parse("2/minute"))
    answers = [client.send("GET", "/me") for client in (anna, anna, anna, other)]
    told = [(each.status_code, each.headers["RateLimit-Remaining"]) for each in answers]
    assert told == [(200, "1"), (200, "0"), (429, "0"), (200, "1")]

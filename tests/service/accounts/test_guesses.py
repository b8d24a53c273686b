"""The limit on wrong passwords."""

import pytest
from limits import parse

from lamapost_service.common.limits import RATES
from tests.clients import PASSWORD


@pytest.fixture
def world(make_world, monkeypatch):
    monkeypatch.setitem(RATES, "sign_ins_from_client", parse("1000/minute"))
    return make_world(rate_limits="on")


def sign_in(world, login, password="wrong"):
    answer = world.anyone.send("POST", "/tokens", {"login": login, "password": password})
    return answer.status_code, answer.json().get("code"), answer.json().get("detail", "")[:18]


def prove(player, password="wrong"):
    body = {"password": PASSWORD, "current_password": password}
    return player.send("PATCH", "/me", body).status_code


def test_an_account_has_twenty_wrong_tries_by_all_names_and_paths_together(world, anna, hide):
    for _ in range(6):
        sign_in(world, "Anna")
        sign_in(world, anna.email)
        assert prove(anna) == 403
    assert prove(anna) == 403
    assert sign_in(world, "anna", PASSWORD)[0] == 201
    sign_in(world, "anna")
    assert [sign_in(world, login, PASSWORD)[0] for login in ("anna", anna.email)] == [401, 401]
    assert prove(anna, PASSWORD) == 429
    assert sign_in(world, "hide", PASSWORD)[0] == 201


def test_right_passwords_use_up_nothing(world, anna):
    assert {(sign_in(world, "anna", PASSWORD)[0], prove(anna, PASSWORD)) for _ in range(21)} == {
        (201, 200)
    }
    assert [sign_in(world, "anna")[0] for _ in range(21)] == [401] * 20 + [429]


def test_the_limit_shows_neither_who_exists_nor_whose_an_address_is(world, anna, hide):
    logins = ("anna", anna.email, hide.email, "nobody", "nobody@example.org", anna.id)
    first, *others = ([sign_in(world, login) for _ in range(22)] for login in logins)
    assert [status for status, *_ in first] == [401] * 20 + [429] * 2
    assert others == [first] * 5

import re

import pytest

from lamapost_service.common.times import HOUR
from tests.clients import PASSWORD
from tests.service.incoming_mail.post import text


def mailed_code(world):
    return re.search(r"\d{3} \d{3} \d{3}", text(world.mails("sign_in")[-1]))[0]


def ask(world):
    world.anyone.post("/sign-in-mails", {"login": "anna"}, 202)
    return mailed_code(world)


def type_in(world, code, status, login="anna"):
    return world.anyone.post("/code-sign-ins", {"login": login, "code": code}, status)


def wrong(code):
    return str((int(code[0]) + 1) % 10) + code[1:]


def test_a_code_signs_in_the_browser_that_it_is_typed_into(world, anna, stranger):
    stranger.open("/forgot?next=/settings/mail")
    stranger.press("Mail me a sign-in link", login="anna")
    code = mailed_code(world)
    assert "five tries" in stranger.press("Sign in", 422, code=wrong(code)).text
    page = stranger.press("Sign in", code=code.replace(" ", ""))
    assert page.response.url.path == "/settings/mail" and "Signed in as anna" in page.text


def test_a_code_works_once_in_digits_of_any_width_and_only_for_its_account(world, anna, hide):
    code = ask(world)
    assert type_in(world, code, 422, "hide") == type_in(world, code, 422, "nobody")
    wide = code.translate(str.maketrans("0123456789 ", "０１２３４５６７８９　"))
    assert world.client(type_in(world, wide, 201)["token"]).get("/me")["id"] == anna.id
    type_in(world, code, 422)


@pytest.mark.parametrize(("tries", "status"), [(4, 201), (5, 422)])
def test_five_wrong_tries_end_a_code_even_with_rate_limits_off(world, anna, tries, status):
    code = ask(world)
    type_in(world, "12", 422)
    for _ in range(tries):
        type_in(world, wrong(code), 422)
    type_in(world, code, status)


def test_a_code_ends_with_a_newer_one_an_hour_or_a_new_password(world, anna):
    older, newer = ask(world), ask(world)
    type_in(world, older, 422)
    world.wait(HOUR)
    type_in(world, newer, 422)
    code = ask(world)
    anna.patch("/me", {"password": PASSWORD, "current_password": PASSWORD})
    type_in(world, code, 422)

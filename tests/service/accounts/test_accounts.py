import re

import pytest

from lamapost_service.accounts import mail_tokens
from tests.clients import PASSWORD
from tests.service.rigging import DAY, HOUR
from tests.shortcuts import SHIPPED_HASHER


def token_for(world, purpose, player, address=None):
    mail_token = mail_tokens.MailToken(player.id, address=address or player.email)
    return mail_tokens.issue(world.site, purpose, mail_token, "seed", world.now)


def confirm(world, player, address=None, status=200):
    body = {"token": token_for(world, "confirm", player, address)}
    return world.anyone.post("/email-confirmations", body, status)


def sign_in(world, login, password=PASSWORD, status=201):
    return world.anyone.post("/tokens", {"login": login, "password": password}, status)


def test_a_new_player_has_the_settings_that_they_gave(world):
    me = world.player("ひで", locale="ja", timezone="asia/tokyo", email="Hide@Example.org").get(
        "/me"
    )
    assert (me["name"], me["locale"], me["timezone"]) == ("ひで", "ja", "Asia/Tokyo")
    assert (me["email"], me["email_confirmed"]) == ("Hide@example.org", False)


@pytest.mark.parametrize("twin", ["STRASSE", "ｓｔｒａßｅ", " straße ", "stra\u200bße"])
def test_names_are_unique_after_folding(world, twin):
    world.player("Straße")
    body = {"name": twin, "password": PASSWORD}
    assert world.anyone.post("/players", body, 409)["code"] == "name_taken"


def test_neither_passwords_nor_tokens_are_stored(world, anna):
    stored = str(world.dump())
    assert "$argon2id$" in stored
    assert PASSWORD not in stored and anna.token not in stored


def test_passwords_are_hashed_at_the_cost_that_owasp_asks_for():
    assert SHIPPED_HASHER.hash(PASSWORD).startswith("$argon2id$v=19$m=19456,t=2,p=1$")


def test_the_link_in_the_mail_confirms_the_address(world):
    anna = world.player("anna", email="anna@example.org")
    (mail,) = world.mails(to=anna)
    token = re.search(r"/confirm/(\w+)", mail.get_body("plain").get_content())[1]
    sign_in(world, anna.email, status=401)
    world.anyone.post("/email-confirmations", {"token": token}, 200)
    assert anna.get("/me")["email_confirmed"]
    sign_in(world, "ANNA@example.org")


def test_an_address_claims_nothing_until_it_is_confirmed(world):
    first, second = (world.player(name, email="one@example.org") for name in "ab")
    confirm(world, second)
    assert confirm(world, first, status=409)["code"] == "email_taken"
    assert not world.player("c", email="one@example.org").get("/me")["email_confirmed"]


def test_a_confirmation_has_one_purpose_and_expires(world):
    anna = world.player("anna", email="anna@example.org")
    body = {"token": token_for(world, "confirm", anna)}
    world.anyone.post("/sign-ins", body, 422)
    world.now += 8 * DAY
    assert "token" in world.anyone.post("/email-confirmations", body, 422)["errors"]


@pytest.mark.parametrize("change", [{"email": "new@example.org"}, {"password": "another password"}])
def test_a_new_address_or_password_needs_the_current_password(world, anna, change):
    assert "current_password" in anna.patch("/me", change, 422)["errors"]
    anna.patch("/me", {**change, "current_password": "a wrong password"}, 403)
    assert anna.get("/me")["email"] == anna.email
    anna.patch("/me", {**change, "current_password": PASSWORD})
    sign_in(world, "anna", change.get("password", PASSWORD))


def test_the_old_address_lasts_until_the_new_one_is_confirmed(world, anna):
    me = anna.patch("/me", {"email": "new@example.org", "current_password": PASSWORD})
    assert (me["email"], me["email_confirmed"]) == ("new@example.org", False)
    sign_in(world, anna.email)
    confirm(world, anna, "new@example.org")
    assert [each["email"] for each in anna.get("/me")["addresses"]] == ["new@example.org"]
    sign_in(world, anna.email, status=401)


def test_a_link_for_an_address_that_was_replaced_confirms_nothing(world):
    anna = world.player("anna", email="typo@example.org")
    anna.patch("/me", {"email": "anna@example.org", "current_password": PASSWORD})
    confirm(world, anna, "typo@example.org", 422)


def test_a_player_can_add_and_remove_addresses(world, anna):
    anna.post("/me/addresses", {"email": "work@example.org", "current_password": PASSWORD})
    confirm(world, anna, "work@example.org")
    assert anna.get("/me")["email"] == anna.email
    sign_in(world, "work@example.org")
    anna.delete(f"/me/addresses/{anna.email}", 403)
    anna.delete("/me/addresses/WORK@example.org")
    sign_in(world, "work@example.org", status=401)


def test_settings_change_all_together_or_not_at_all(world, anna, hide):
    change = {"name": "HIDE", "locale": "ca", "email": "new@example.org"}
    before = anna.get("/me")
    assert anna.patch("/me", {**change, "current_password": PASSWORD}, 409)["code"] == "name_taken"
    assert anna.get("/me") == before


def test_a_sign_in_by_mail_works_once_and_stands_for_the_password_briefly(world, anna):
    body = {"token": token_for(world, "sign-in", anna)}
    fresh = world.client(world.anyone.post("/sign-ins", body)["token"])
    world.anyone.post("/sign-ins", body, 422)
    fresh.patch("/me", {"password": "another password"})
    world.now += HOUR
    fresh.patch("/me", {"password": "a third password"}, 422)


def test_a_reset_works_once_and_revokes_every_token(world, anna):
    body = {"token": token_for(world, "reset", anna), "password": "another password"}
    world.anyone.post("/password-resets", body, 204)
    world.anyone.post("/password-resets", body, 422)
    anna.get("/me", 401)
    sign_in(world, "anna", "another password")


@pytest.mark.parametrize("path", ["/sign-in-mails", "/reset-mails"])
def test_asking_for_a_link_does_not_show_who_has_an_account(world, anna, path):
    for login in ("anna", "nobody", "nobody@example.org"):
        world.anyone.post(path, {"login": login}, 202)
    assert [mail["To"].addresses[0].addr_spec for mail in world.mails()] == [anna.email]


def test_players_are_found_by_part_of_their_name_and_never_by_address(world, anna, hide):
    world.player("Joanna 100%")
    for text, names in {
        "ANN": ["anna", "Joanna 100%"],
        "%": ["Joanna 100%"],
        "example": [],
    }.items():
        assert [each["name"] for each in hide.get("/players", q=text)["items"]] == names


def test_sign_up_can_be_closed(make_world):
    body = {"name": "anna", "password": PASSWORD}
    assert (
        make_world(sign_up="invitation").anyone.post("/players", body, 403)["code"] == "forbidden"
    )

import json

import pytest
import sqlalchemy as sa

from lamapost_service.accounts import addresses, sent_forms
from lamapost_service.store.models import TokenRow
from tests.clients import PASSWORD
from tests.servers import free_port
from tests.service.web.surfing import Surfer, link


def test_a_new_language_applies_at_once(anna, surfer):
    surfer.open("/settings")
    assert "保存しました" in surfer.press("Save", locale="ja", timezone="Asia/Tokyo").text
    assert anna.get("/me")["timezone"] == "Asia/Tokyo"


def test_deadlines_are_in_the_players_zone(anna, game, surfer):
    anna.patch("/me", {"timezone": "Asia/Tokyo"})
    assert anna.view(game)["deadline"] == "2027-01-07T12:00:00Z"
    assert "Jan 7 21:00" in surfer.open(f"/games/{game}").text
    anna.patch("/me", {"timezone": "Europe/Berlin", "locale": "de"})
    assert "13:00 MEZ" in surfer.open(f"/games/{game}").text


def test_the_kind_of_mail_is_chosen(anna, surfer):
    surfer.open("/settings/mail")
    surfer.press("Save", mail="digest")
    assert anna.get("/me")["mail"] == "digest"


def test_a_new_main_address_needs_the_password(anna, surfer):
    surfer.open("/settings/mail")
    new = {"form": "main_address", "email": "new@example.org"}
    assert "Give your current password" in surfer.press("Save", 422, **new).text
    surfer.press("Save", current_password=PASSWORD, **new)
    assert anna.get("/me")["email"] == "new@example.org"


def test_saving_a_main_address_says_what_became_of_it_and_of_the_old(world, anna, surfer):
    addresses.adopt(world.site, anna.id, "work@example.org", world.now)
    surfer.open("/settings/mail")
    for email, note in [
        (anna.email, f"Mail goes to {anna.email}, which is already confirmed."),
        ("work@example.org", f"Mail now goes to work@example.org, and {anna.email} is removed."),
        ("", "You have no main address now"),
    ]:
        page = surfer.press("Save", form="main_address", email=email, current_password=PASSWORD)
        assert note in page.text and "We have mailed" not in page.text


def test_choosing_mail_with_no_address_says_that_none_can_come(world, surfer):
    for each, warned in [(surfer, False), (Surfer(world).sign_in(world.player("marta")), True)]:
        each.open("/settings/mail")
        assert ("no mail can come" in each.press("Save", mail="digest").text) == warned
        assert "no mail can come" not in each.press("Save", mail="none").text


def test_zones_go_by_country_and_city_and_an_old_name_is_kept(anna, surfer):
    anna.patch("/me", {"locale": "ca", "timezone": "US/Eastern"})
    page = surfer.open("/settings")
    assert "Japó · Tòquio (" in page.text and not page.find("option", value="US/Pacific")
    surfer.press("Desa")
    assert anna.get("/me")["timezone"] == "US/Eastern"


def test_another_address_is_added_and_removed(anna, surfer):
    surfer.open("/settings/mail")
    surfer.press("Add this address", email="work@example.org", current_password=PASSWORD)
    assert len(anna.get("/me")["addresses"]) == 2
    surfer.press("Remove")
    assert [each["email"] for each in anna.get("/me")["addresses"]] == [anna.email]


def test_quiet_hours_are_set_refused_and_removed(anna, surfer):
    surfer.open("/settings/away")
    surfer.press("Save", start="23:00", end="07:00")
    assert "to 10 hours" in surfer.press("Save", 422, end="12:00").text
    assert anna.get("/me")["quiet_hours"] == {"start": "23:00", "end": "07:00"}
    surfer.press("Remove")
    assert anna.get("/me")["quiet_hours"] is None


def test_a_holiday_ends_when_its_day_begins_in_the_players_zone(anna, surfer):
    anna.patch("/me", {"timezone": "Asia/Tokyo"})
    surfer.open("/settings/away")
    assert "Write a date like" in surfer.press("Go on holiday", 422, holiday="01/02/2027").text
    surfer.press("Go on holiday", holiday="2027-01-10")
    assert anna.get("/me")["holiday"] == {"until": "2027-01-09T15:00:00Z", "games": "wait"}
    surfer.press("I am back")
    assert anna.get("/me")["holiday"] is None


def test_default_orders_are_set_and_cleared(anna, surfer):
    surfer.open("/settings/away")
    surfer.press("Set this routine", quit_at="7")
    assert anna.get("/me")["default_orders"]["quit_at"] == 7
    surfer.press("Clear my default routine")
    assert anna.get("/me")["default_orders"] is None


def test_a_new_password_signs_other_browsers_out(world, anna, surfer):
    other = Surfer(world).sign_in(anna)
    surfer.open("/settings/account")
    page = surfer.press("Set the password", password="another password", current_password=PASSWORD)
    assert page.path == "/settings/account" and other.open("/settings").path == "/login"


def test_a_fresh_sign_in_by_mail_needs_no_old_password(world, anna, stranger):
    stranger.open(link(world, "sign-in", anna))
    stranger.press("Sign in")
    assert not stranger.open("/settings/account").find("input", name="current_password")
    stranger.press("Set the password", password="another password")
    world.anyone.post("/tokens", {"login": "anna", "password": "another password"}, 201)


def test_a_token_is_shown_once_and_can_be_revoked(world, surfer):
    surfer.open("/settings/programs")
    secret = surfer.press("Make a token", scopes="read").find("input", id="secret")[0]["value"]
    program = world.client(secret)
    program.get("/games")
    program.get("/tokens", 403)
    page = surfer.open("/settings/programs")
    assert secret not in page.html
    (made,) = (each for each in world.rows(sa.select(TokenRow)) if each.scopes == ["read"])
    assert page.find("details", id=f"revoke_token-step-{made.id}") and "stops working" in page.text
    surfer.press("Remove this token", id=made.id)
    program.get("/games", 401)


def test_a_webhook_is_added_tested_switched_and_removed(make_world):
    world = make_world(webhook_allow="127.0.0.0/8")
    anna = world.player("anna")
    surfer = Surfer(world).sign_in(anna)
    surfer.open("/settings/programs")
    assert "not a URL" in surfer.press("Add a webhook", 422, url="nonsense").text
    assert "whsec_" in surfer.press("Add a webhook", url=f"http://127.0.0.1:{free_port()}/").html
    assert "test · on its way" in surfer.press("Send a test").text
    surfer.press("Turn off")
    (hook,) = anna.get("/webhooks")["items"]
    assert not hook["active"]
    assert surfer.page.find("details", id=f"delete_webhook-step-{hook['id']}")
    surfer.press("Remove this webhook")
    assert not anna.get("/webhooks")["items"]


def test_the_export_is_a_download(game, surfer):
    page = surfer.open("/settings/export")
    assert page.response.headers["Content-Disposition"].startswith("attachment")
    assert json.loads(page.html)["games"][0]["view"]["id"] == game


def test_deletion_needs_the_password(anna, surfer):
    surfer.open("/settings/account")
    surfer.press("Delete my account", 403, password="wrong password")
    anna.get("/me")
    assert "is deleted" in surfer.press("Delete my account", password=PASSWORD).text
    anna.get("/me", 401)


@pytest.mark.parametrize(
    ("button", "listing"), [("Make a token", "/tokens"), ("Add a webhook", "/webhooks")]
)
def test_a_reload_makes_no_second_secret(make_world, button, listing):
    world = make_world(webhook_allow="127.0.0.0/8")
    anna = world.player("anna")
    surfer, url = Surfer(world).sign_in(anna), f"http://127.0.0.1:{free_port()}/"
    form, before = surfer.open("/settings/programs"), len(anna.get(listing)["items"])
    world.now += 1
    secret = surfer.press(button, url=url).find("input", id="secret")
    assert surfer.press(button, on=form, url=url).find("input", id="secret") == secret
    world.now += sent_forms.ANSWER_LASTS + 1
    assert "nothing new was done" in surfer.press(button, 409, on=form, url=url).text
    assert len(anna.get(listing)["items"]) == before + 1
    surfer.open("/settings/programs")
    assert surfer.press(button, url=url).find("input", id="secret") not in ([], secret)


def test_an_account_is_marked_as_a_programs_under_programs(anna, surfer):
    unticked = surfer.open("/settings/programs")
    surfer.press("Save", program="on")
    assert "A program plays" not in surfer.open("/settings").text
    surfer.press("Save")
    assert anna.get("/me")["program"]
    surfer.press("Save", on=unticked)
    assert not anna.get("/me")["program"]

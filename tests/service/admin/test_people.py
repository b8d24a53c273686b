import json
import time

import pytest

from lamapost_service.accounts import addresses, mail_failures, tokens
from lamapost_service.maintenance import setup
from lamapost_service.moderation import operator_log, operators
from tests.clients import PASSWORD
from tests.service.incoming_mail.post import answer, links, text
from tests.service.web.surfing import Surfer
from tests.workers.running import lamapost

PAGES = ("/admin", "/admin/", "/admin/people", "/admin/inbox", "/admin/log")


def logged(world):
    """Without the operator's own promotion."""
    entries = operator_log.listing(world.site)["items"]
    return {(e.action, e.operator, e.player) for e in entries if e.player != "rosa"}


def test_to_anyone_else_the_pages_are_like_any_unknown_address(world, surfer, rosa):
    for other in (surfer, Surfer(world)):
        unknown = other.open("/nowhere", 404).text
        for address in (*PAGES, f"/admin/people/{rosa.id}", "/admin/inbox/1"):
            assert other.open(address, 404).text == unknown
            assert other.http.post(address).status_code == 404
        assert other.http.delete("/admin").status_code == 404
    assert (
        world.http.get("/admin", headers={"Authorization": f"Bearer {rosa.token}"}).status_code
        == 404
    )


def test_an_operator_who_is_signed_out_is_offered_the_way_back(world):
    assert "/login?next=/admin" in Surfer(world).open("/admin", 404).links


@pytest.mark.slow
def test_promote_and_demote_open_and_close_the_pages(world, anna, surfer):
    setup.require_same_key(world.site)
    assert lamapost(world, "players", "promote", "ANNA").stdout == "anna is an operator.\n"
    assert "/admin" in surfer.open("/").links
    for address in PAGES:
        surfer.open(address)
    lamapost(world, "players", "demote", anna.email)
    surfer.open("/admin", 404)
    entries = lamapost(world, "players", "log", "anna", "--json").stdout.splitlines()
    assert [json.loads(each)["action"] for each in entries] == ["demote", "promote"]
    child = anna.post("/me/children", {"name": "Pip"})
    assert "cannot be" in lamapost(world, "players", "promote", child["id"], status=1).stderr


@pytest.mark.slow
def test_a_link_in_an_operators_mail_asks_for_the_sign_in_first(world, rosa):
    (mail,) = world.mails("operator_action", rosa)
    browser = Surfer(world)
    browser.open(links(mail)[0])
    assert browser.press("Sign in", login="rosa", password=PASSWORD).path == "/admin"


def test_people_are_found_with_their_children_and_why_their_mail_fails(world, anna, hide, desk):
    child = anna.post("/me/children", {"name": "Pip"})
    mail_failures.note(world.site, hide.id, hide.email, "full", "552 over quota", world.now)
    assert "Pip child Looked after by anna" in desk.open("/admin/people").text
    assert "anna" not in desk.open("/admin/people?q=HIDE@").text
    failing = desk.open("/admin/people?group=failing").text
    assert "hide@example.org The mailbox is full" in failing and "anna" not in failing
    assert "552 over quota" in desk.open(f"/admin/people/{hide.id}").text
    assert "Players whom mail does not reach: 1" in desk.open("/admin").text
    assert f"/admin/people/{child['id']}" in desk.open(f"/admin/people/{anna.id}").links
    assert "sign-in link" not in desk.open(f"/admin/people/{child['id']}").text


@pytest.mark.slow
def test_an_operator_invites_to_the_site(world, anna, desk):
    desk.open("/admin/people")
    assert "pol@example.org" in desk.press("Send the invitation", email="pol@example.org").text
    assert "player's already" in desk.press("Send the invitation", 422, email=anna.email).text
    assert [mail["To"] for mail in world.mails("welcome")] == ["pol@example.org"]


def test_a_sign_in_link_goes_to_the_player_alone(world, anna, desk):
    desk.open(f"/admin/people/{anna.id}")
    page = desk.press("Mail them a sign-in link")
    (mail,) = world.mails("sign_in", anna)
    assert "/sign-in/" not in page.html and "/sign-in/" in links(mail)[0]
    assert logged(world) == {("sign_in_link", "rosa", "anna")}
    assert "An operator has sent you a link" in text(world.mails("operator_action", anna)[0])


@pytest.mark.parametrize("bounced", [False, True])
def test_a_corrected_address_must_be_confirmed_and_the_old_one_is_told(world, anna, desk, bounced):
    if bounced:
        addresses.mute(world.site, anna.email, "bounced", world.now)
    desk.open(f"/admin/people/{anna.id}")
    before = world.dump()["addresses"]
    for wrong in ("rosa@example.org", "anna", "a@example.org\r\nBcc: b@example.org"):
        desk.press("Use this address", 422, email=wrong)
    assert world.dump()["addresses"] == before and not logged(world)
    desk.press("Use this address", email="new@example.org")
    (old,) = world.mails("operator_action", anna.email)
    assert "a new mail address" in text(old) and "new@example.org" not in text(old)
    assert world.mails("operator_action", "new@example.org")
    assert addresses.owner(world.site, anna.email) == anna.id
    answer(world, world.mails("confirm", "new@example.org")[0], "confirm")
    assert [each["email"] for each in anna.get("/me")["addresses"]] == ["new@example.org"]


def test_renaming_and_disabling_are_logged_and_told_once(world, anna, desk):
    page = desk.open(f"/admin/people/{anna.id}")
    desk.press("Use this name", 409, name="Rosa")
    desk.press("Use this name", name="Aina")
    desk.press("Disable this account")
    desk.press("Disable this account", on=page)
    anna.get("/me", 401)
    told = " ".join(map(text, mails := world.mails("operator_action", anna)))
    assert len(mails) == 2 and "renamed the account “anna”" in told and "has disabled" in told
    desk.press("Let them back in")
    assert anna.get("/me")["name"] == "Aina"
    assert logged(world) == {(each, "rosa", "Aina") for each in ("rename", "disable", "enable")}
    assert "Aina was renamed from “anna”." in desk.open("/admin/log").text


@pytest.mark.slow
def test_a_large_invitation_is_allowed(make_world):
    world = make_world(rate_limits="on")
    rosa, pol = world.player("rosa", mail=True), world.player("pol")
    operators.set_operator(world.site, rosa.id, True, world.now)
    for table in range(3):
        pol.create(*({"email": f"f{table}{seat}@example.org"} for seat in range(4)))
    assert len(world.mails("invitation")) == 10
    desk = Surfer(world).sign_in(rosa)
    assert "Invitations that wait for you: 2" in desk.open("/admin/people?group=held").text
    desk.open(f"/admin/people/{pol.id}")
    desk.press("Allow the invitations")
    assert len(world.mails("invitation")) == 12


@pytest.mark.parametrize("form", ["disable", "promote"])
@pytest.mark.slow
def test_an_operator_cannot_lock_themselves_out(desk, rosa, form):
    desk.open(f"/admin/people/{rosa.id}")
    wanted = "true" if form == "disable" else "false"
    assert "another operator" in desk.press("Use this name", 403, form=form, active=wanted).text


def test_sensitive_actions_need_a_fresh_sign_in(world, anna, desk):
    person, health = desk.open(f"/admin/people/{anna.id}"), desk.open("/admin")
    world.now += tokens.FRESH_SECONDS
    tried = [(person, each.text.strip()) for each in person.buttons if each.text != "Sign out"]
    tried.append((health, "Download, with all hands and move links"))
    for page, label in tried:
        assert "Sign in again first" in desk.press(label, 403, on=page).text
    assert len(tried) == 6 and not logged(world)
    desk.open(person.path)
    assert desk.press("Sign in again", password=PASSWORD).path == person.path
    desk.press("Make them an operator")
    assert anna.get("/me")["operator"]


@pytest.mark.slow
def test_the_commands_do_what_the_page_does(world, anna):
    setup.require_same_key(world.site)
    lamapost(world, "players", "sign-in-link", "anna")
    lamapost(world, "players", "set-address", "anna", "new@example.org")
    assert logged(world) == {("sign_in_link", None, "anna"), ("address", None, "anna")}
    # Commands go by the real clock.
    world.now = time.time()
    assert world.mails("confirm", "new@example.org")
    world.player("pol")
    assert "no confirmed" in lamapost(world, "players", "sign-in-link", "pol", status=1).stderr


def test_a_bounced_league_invitation_shows_by_its_organiser_and_not_its_address(world, anna, desk):
    members = [{"email": f"{name}@example.org"} for name in ("gone", "well")]
    league = anna.post("/leagues", {"name": "Club", "members": members})
    assert "came back" not in desk.open("/admin/people").text
    addresses.mute(world.site, "gone@example.org", "bounced", world.now)
    for group in ("all", "failing"):
        text = desk.open(f"/admin/people?group={group}").text
        assert "anna 1" in text.partition("League invitations that came back")[2]
        assert "gone@" not in text
    anna.post(f"/leagues/{league['id']}/cancel")
    assert "came back" not in desk.open("/admin/people").text

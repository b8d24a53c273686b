"""A page keeps what was typed or asked for, and says why when it cannot go on."""

import pytest

from lamapost_service.common.times import DAY
from lamapost_service.moderation import operator_actions
from lamapost_service.store import people
from tests.clients import PASSWORD
from tests.oauth_apps import App
from tests.service.web.tour import match_of, quit_to_the_end


def test_someone_signed_in_is_not_shown_the_sign_up_form(surfer):
    assert surfer.open("/sign-up").path == "/"
    assert surfer.open("/sign-up?next=/rules").path == "/rules"


def test_a_wrong_device_code_stays_in_its_field(surfer):
    page = surfer.open("/device?user_code=BCDF-GHJ", None)
    assert page.status >= 400 and page.find("input", name="user_code", value="BCDF-GHJ")


@pytest.mark.parametrize("by_code", [False, True])
def test_signing_out_on_the_consent_page_keeps_the_request(world, hide, surfer, by_code):
    app = App(world.http)
    surfer.open(app.start_device()["verification_uri_complete"] if by_code else app.consent_url())
    assert surfer.press("Sign out").path == "/login"
    page = surfer.press("Sign in", login=hide.name, password=PASSWORD)
    assert "asks to use your account, hide" in page.text


def test_a_player_with_no_password_is_not_asked_for_it(world, anna, surfer):
    people.update(world.site.db, anna.id, password_hash=None)
    world.now += DAY
    assert not surfer.open("/settings/account").find("input", name="current_password")
    refused = surfer.press("Set the password", 422, password=PASSWORD)
    assert "so sign in by mail again" in refused.text and "current password" not in refused.text


def test_a_started_matchs_share_link_leads_to_the_whole_match(anna, hide, surfer):
    game = anna.create({"open": True}, rounds_at_once=2)
    code = anna.view(game)["invite_code"]
    hide.post(f"/games/{game}/join", {"invite_code": code})
    page = surfer.open(f"/games/{game}?invite_code={code}")
    assert page.path == f"/matches/{match_of(anna, game)['id']}"


def test_a_visitor_who_taps_a_table_is_told_why_to_sign_in(world, anna, hide, stranger):
    game = world.game(anna, hide, visibility="public")
    assert "Sign in to see this table" in stranger.open(f"/games/{game}").text
    assert "this table" not in stranger.open("/games/new").text


def test_a_disabled_organisers_table_cannot_be_joined(world, anna, hide, surfer):
    public, inviting = hide.create({"open": True}, visibility="public"), hide.create(anna)
    operator_actions.set_disabled(world.site, hide.name, True, world.now)
    assert "Join the game" not in surfer.open(f"/games/{public}").text
    anna.get("/me")
    before = world.dump()
    for game in (public, inviting):
        assert anna.post(f"/games/{game}/join", status=403)["code"] == "forbidden"
    assert world.dump() == before


@pytest.mark.parametrize("visibility", ["private", "public"])
@pytest.mark.parametrize("more", [{}, {"rounds_at_once": 1}])
def test_a_late_tap_on_rematch_is_told_why_and_leads_on(
    world, anna, hide, surfer, visibility, more
):
    game = world.game(anna, hide, visibility=visibility, **more)
    view = quit_to_the_end(world, game, anna, hide)
    surfer.open(f"/matches/{view['match']['id']}" if more else f"/games/{game}")
    hide.post(f"/games/{hide.post(f'/games/{game}/rematch')['id']}/start")
    page = surfer.press("Rematch")
    assert "The rematch went ahead without you." in page.text and "/games/new" in page.links
    assert "Every seat" not in page.text and "Take a seat" not in page.text
    assert ("Go to the rematch" in page.text) == (visibility == "public")


def test_a_declined_rematch_is_still_offered_while_it_has_a_seat(world, anna, hide, game, surfer):
    quit_to_the_end(world, game, anna, hide)
    again = hide.post(f"/games/{game}/rematch")["id"]
    anna.post(f"/games/{again}/decline")
    surfer.open(f"/games/{game}")
    assert surfer.press("Take a seat in the rematch").path == f"/games/{again}"

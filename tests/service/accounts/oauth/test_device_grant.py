import pytest
from oauthlib.oauth2 import OAuth2Error

from tests.oauth_apps import DEVICE_GRANT, App
from tests.service.web.surfing import Surfer


def refusal(app, started):
    with pytest.raises(OAuth2Error) as refused:
        app.poll(started)
    return refused.value.error


def test_a_device_waits_for_consent_and_gets_one_token(world, anna, surfer):
    app = App(world.http, redirect_uris=[], grant_types=[DEVICE_GRANT])
    started = app.start_device()
    assert refusal(app, started) == "authorization_pending"
    assert refusal(app, started) == "slow_down"
    page = surfer.open(started["verification_uri_complete"])
    assert page.actions == ["allow", "deny"]
    assert started["user_code"] in page.text and "Llama chat" in page.text
    world.now += started["interval"]
    assert refusal(app, started) == "authorization_pending"
    assert "You have allowed" in surfer.press("allow").text
    token = app.poll(started)
    assert token["scope"] == ["play"]
    assert world.client(token["access_token"]).get("/me")["id"] == anna.id
    assert refusal(app, started) == "invalid_grant"


def test_a_denied_device_is_told_so(surfer, app):
    started = app.start_device()
    surfer.open(started["verification_uri_complete"])
    surfer.press("deny")
    assert refusal(app, started) == "access_denied"


@pytest.mark.parametrize("allowed", [False, True])
def test_a_device_code_expires(world, surfer, app, allowed):
    started = app.start_device()
    page = surfer.open(started["verification_uri_complete"])
    if allowed:
        surfer.open(started["verification_uri_complete"])
        surfer.press("allow")
    world.now += started["expires_in"]
    assert refusal(app, started) == "expired_token"
    assert "wrong, used or expired" in surfer.press("allow", 422, on=page).text


def test_a_code_is_read_as_people_type_it(surfer, app):
    started = app.start_device()
    code = started["user_code"]
    wide = "".join(chr(ord(each) + 0xFEE0) for each in code)
    for typed in (code.lower(), code.replace("-", ""), f" {code.replace('-', ' ')}\u00a0", wide):
        page = surfer.open(started["verification_uri"], params={"user_code": typed})
        assert page.actions == ["allow", "deny"]


def test_the_first_answer_stands(world, anna, hide, surfer, app):
    started, other = app.start_device(), Surfer(world).sign_in(hide)
    page = surfer.open(started["verification_uri_complete"])
    other.open(started["verification_uri_complete"])
    surfer.press("allow")
    surfer.press("allow", on=page)
    other.press("allow", 422)
    assert world.client(app.poll(started)["access_token"]).get("/me")["id"] == anna.id


def test_a_device_code_is_of_no_use_to_another_client(world, surfer, app):
    started = app.start_device()
    surfer.open(started["verification_uri_complete"])
    surfer.press("allow")
    assert refusal(App(world.http), started) == "invalid_grant"
    assert app.poll(started)


def test_a_device_gets_only_the_grant_and_scopes_that_it_registered(world):
    assert App(world.http, scope="read").start_device("play")["error"] == "invalid_scope"
    assert App(world.http).start_device("admin")["error"] == "invalid_scope"
    code_only = App(world.http, grant_types=["authorization_code"])
    assert code_only.start_device()["error"] == "unauthorized_client"


def test_guessing_codes_is_limited(make_world):
    world = make_world(rate_limits="on")
    surfer, started = Surfer(world).sign_in(world.player("anna")), App(world.http).start_device()
    for _ in range(20):
        surfer.open("/device?user_code=AAAA-AAAA", 422)
    assert "allow" not in surfer.open(started["verification_uri_complete"], 429).actions


def test_a_poll_that_is_sent_with_basic_credentials_and_again_without_counts_once(world, app):
    started = app.start_device()
    form = {"grant_type": DEVICE_GRANT, "device_code": started["device_code"], "client_id": app.id}
    for _ in range(2):
        for auth in ((app.id, ""), None):
            polled = world.http.post("/oauth/token", data=form, auth=auth)
            assert polled.json()["error"] == "authorization_pending"
        world.now += started["interval"]

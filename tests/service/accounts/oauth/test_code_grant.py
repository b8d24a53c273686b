import httpx
import pytest
from oauthlib.oauth2 import AccessDeniedError, InvalidGrantError, OAuth2Error

from lamapost_service.accounts.oauth import codes
from lamapost_service.common.times import DAY
from tests.oauth_apps import REDIRECT, App, answer, query_of
from tests.service.web.tour import MARKUP


def test_consent_gives_an_ordinary_token_under_the_apps_name_for_a_year(world, anna, surfer, app):
    token = app.exchange(app.code_in(answer(surfer, app.consent_url())))
    assert (token["token_type"], token["scope"]) == ("Bearer", ["play"])
    assert token["expires_in"] == 365 * DAY
    linked = world.client(token["access_token"])
    current = linked.get("/tokens/current")
    assert (current["label"], current["app_id"]) == ("Llama chat", app.id)
    assert current in anna.get("/tokens")["items"]
    world.now += 365 * DAY - 1
    assert linked.get("/me")["id"] == anna.id
    world.now += 1
    linked.get("/me", 401)


def test_the_consent_page_says_who_asks_for_what_and_where_the_answer_goes(world, anna, surfer):
    app = App(world.http, client_name=MARKUP)
    page = surfer.open(app.consent_url("play"))
    assert page.actions == ["allow", "deny"] and not page.find("img")
    assert all(each in page.text for each in (MARKUP, "app.example", "Play and talk"))
    assert "Manage your account" not in page.text
    assert "frame-ancestors 'none'" in page.response.headers["Content-Security-Policy"]
    assert "Manage your account" in surfer.open(app.consent_url("account")).text
    assert "Play and talk" not in surfer.open(app.consent_url("read")).text
    anna.patch("/me", {"locale": "ja"})
    assert "許可する" in surfer.open(app.consent_url()).text


def test_only_the_consent_page_lets_a_form_lead_to_another_site(surfer, app):
    def policy(url):
        return surfer.open(url).response.headers["Content-Security-Policy"]

    assert "form-action" not in policy(app.consent_url())
    assert "form-action 'self'" in policy("/settings")


def test_no_consent_is_given_by_a_link_or_by_another_sites_form(world, surfer, app):
    before = world.dump()
    surfer.open(app.consent_url(action="allow"))
    assert surfer.http.post(app.consent_url(), data={"action": "allow"}).status_code == 403
    assert world.dump() == before


def test_a_denial_goes_back_to_the_app(anna, surfer, app):
    with pytest.raises(AccessDeniedError):
        app.code_in(answer(surfer, app.consent_url(), "deny"))
    assert anna.get("/me/apps")["items"] == []


@pytest.mark.parametrize(("registered", "granted"), [({}, "play"), ({"scope": "read"}, "read")])
def test_naming_no_scope_never_gives_every_scope(world, surfer, registered, granted):
    linked = App(world.http, **registered).link(surfer, scope=None)
    assert linked.get("/tokens/current")["scopes"] == [granted]


def test_a_code_works_once_and_its_second_use_ends_the_token(world, surfer, app):
    code = app.code_in(answer(surfer, app.consent_url()))
    linked = world.client(app.exchange(code)["access_token"])
    with pytest.raises(InvalidGrantError):
        app.exchange(code)
    linked.get("/me", 401)


def test_a_code_soon_expires(world, surfer, app):
    code = app.code_in(answer(surfer, app.consent_url()))
    world.now += codes.CODE_SECONDS
    with pytest.raises(InvalidGrantError):
        app.exchange(code)


@pytest.mark.parametrize(
    ("changed", "error"),
    [
        ({"code_verifier": "x" * 64}, "invalid_grant"),
        ({"code_verifier": "é" * 64}, "invalid_request"),
        ({"code_verifier": None}, "invalid_request"),
        ({"redirect_uri": "https://app.example/other"}, "invalid_grant"),
        ({"redirect_uri": None}, "invalid_grant"),
    ],
)
def test_a_code_is_bound_to_its_verifier_and_address(anna, surfer, app, changed, error):
    code = app.code_in(answer(surfer, app.consent_url()))
    with pytest.raises(OAuth2Error) as refused:
        app.exchange(code, **changed)
    assert refused.value.error == error
    assert anna.get("/me/apps")["items"] == []


def test_a_code_is_bound_to_its_client_and_its_grant(world, surfer, app):
    code = app.code_in(answer(surfer, app.consent_url()))
    with pytest.raises(InvalidGrantError):
        App(world.http).exchange(code, code_verifier=app.verifier)
    with pytest.raises(InvalidGrantError):
        app.poll({"device_code": code})
    assert app.exchange(code)


@pytest.mark.parametrize(
    ("changed", "error"),
    [
        ({"code_challenge": None, "code_challenge_method": None}, "invalid_request"),
        ({"code_challenge_method": "plain"}, "invalid_request"),
        ({"code_challenge": "short"}, "invalid_request"),
        ({"scope": "play admin"}, "invalid_scope"),
    ],
)
def test_a_faulty_request_goes_back_to_the_app_with_its_state(surfer, app, changed, error):
    reply = surfer.http.get(app.consent_url(**changed), follow_redirects=False)
    location = reply.headers["Location"]
    assert location.startswith(REDIRECT + "?")
    assert (query_of(location)["error"], query_of(location)["state"]) == (error, "a b&c")


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("&code_challenge_method=S256", "", "invalid_request"),
        ("response_type=code", "response_type=token", "unsupported_response_type"),
        ("response_type=code", "", "invalid_request"),
    ],
)
def test_there_is_no_flow_but_the_code_with_s256(surfer, app, old, new, error):
    reply = surfer.http.get(app.consent_url().replace(old, new), follow_redirects=False)
    assert query_of(reply.headers["Location"])["error"] == error


def test_a_client_gets_no_more_scopes_than_it_registered(world, surfer):
    url = App(world.http, scope="play").consent_url("account")
    reply = surfer.http.get(url, follow_redirects=False)
    assert query_of(reply.headers["Location"])["error"] == "invalid_scope"


def test_a_visitor_who_has_not_signed_in_leaves_for_another_site_only_by_choice(stranger, app):
    page = stranger.open(app.consent_url("admin"), 400, follow_redirects=False)
    (back,) = (each for each in page.links if each.startswith(REDIRECT))
    assert query_of(back)["error"] == "invalid_scope" and "app.example" in page.text


@pytest.mark.parametrize(
    "address",
    [
        "https://app.example/back/",
        "https://app.example/back?more=1",
        "https://app.example:8443/back",
        "https://app.example.other.example/back",
        "http://127.0.0.1:5000/other",
        "http://127.0.0.1:80@other.example/back",
        "http://127.0.0.1.other.example/back",
        "http://127.0.0.1:99999/back",
        "http://[/back",
    ],
)
def test_an_address_that_was_not_registered_gets_a_page_and_no_redirect(world, surfer, address):
    app = App(world.http, redirect_uris=[REDIRECT, "http://127.0.0.1/back"])
    sound = app.consent_url("play", address)
    for url in (sound, sound.replace("=code&", "=token&"), app.consent_url("admin", address)):
        page = surfer.open(url, 400, follow_redirects=False)
        assert "allow" not in page.actions
        assert not any(each.startswith("http") and "error=" in each for each in page.links)


def test_an_unknown_client_gets_a_page_and_no_redirect(surfer, app):
    url = app.consent_url().replace(app.id, "nobody")
    assert "invalid_client" in surfer.open(url, 400, follow_redirects=False).text


@pytest.mark.parametrize(
    ("registered", "used"),
    [
        ("http://127.0.0.1/back", "http://127.0.0.1:49152/back"),
        ("http://[::1]:1234/back", "http://[::1]:4321/back"),
        ("http://localhost:80/back?a=1", "http://localhost:8080/back?a=1"),
        ("org.example.app:/back", "org.example.app:/back"),
    ],
)
def test_an_app_on_the_device_may_take_any_port_or_its_own_scheme(world, surfer, registered, used):
    app = App(world.http, redirect_uris=[registered])
    location = answer(surfer, app.consent_url(redirect_uri=used))
    assert location.startswith(used)
    assert app.exchange(app.code_in(location), used)


@pytest.mark.parametrize("action", ["allow", "deny"])
def test_the_answer_names_the_site(surfer, app, action):
    back = httpx.URL(answer(surfer, app.consent_url(), action))
    assert back.params["iss"] == app.server["issuer"]


def test_offline_access_is_dropped_and_no_scope_is_answered_as_play(world, surfer):
    linked = App(world.http, scope="read offline_access").link(surfer, scope="offline_access read")
    assert linked.get("/tokens/current")["scopes"] == ["read"]
    made = world.http.post("/oauth/register", json={"redirect_uris": ["https://a.example/back"]})
    assert made.json()["scope"] == "play"

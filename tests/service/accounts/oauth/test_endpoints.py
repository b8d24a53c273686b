"""Discovery, registration and revocation, and what a faulty request gets."""

import re

import httpx
import pytest
import sqlalchemy as sa
from authlib.oauth2.rfc8414 import AuthorizationServerMetadata

from lamapost_service.accounts.oauth import clients
from lamapost_service.common.times import DAY
from lamapost_service.maintenance import pruning
from lamapost_service.store.models import TokenRow
from tests.oauth_apps import DEVICE_GRANT, REDIRECT, App, answer

NONSENSE = ("", "\0", "é\u202e\r\n", '"\\', "%ff", "x" * 3000, "[", "𝔵 𝔶")
ERRORS = {
    "invalid_request",
    "invalid_client",
    "invalid_grant",
    "invalid_scope",
    "unsupported_grant_type",
    "unsupported_token_type",
    "authorization_pending",
    "slow_down",
}


def test_discovery_is_valid_and_open_to_any_origin(make_world):
    world = make_world(base_url="https://llamas.example")
    reply = world.http.get("/.well-known/oauth-authorization-server")
    AuthorizationServerMetadata(reply.json()).validate()
    assert reply.json()["issuer"] == "https://llamas.example"
    assert reply.headers["Access-Control-Allow-Origin"] == "*"
    preflight = world.http.options("/oauth/token")
    assert preflight.is_success and preflight.headers["Access-Control-Allow-Origin"] == "*"


def test_registration_says_what_it_made_of_a_librarys_habits(world):
    asked = {
        "client_name": "ラマ",
        "redirect_uris": [REDIRECT],
        "grant_types": ["authorization_code", "refresh_token"],
        "token_endpoint_auth_method": "client_secret_basic",
        "logo_uri": "https://app.example/logo.png",
    }
    made = world.http.post("/oauth/register", json=asked).json()
    assert (made["client_name"], made["grant_types"]) == ("ラマ", ["authorization_code"])
    assert made["token_endpoint_auth_method"] == "none" and "client_secret" not in made


@pytest.mark.parametrize(
    "uris",
    [
        [],
        REDIRECT,
        [4],
        ["/back"],
        ["javascript:alert(1)"],
        ["data:text/html,x"],
        ["http://app.example/back"],
        ["https://app.example/#part"],
        ["https://me:secret@app.example/"],
        ["https://app.example/a b"],
        ["https://[/"],
    ],
)
def test_registration_refuses_an_address_that_is_not_safe(world, uris):
    reply = world.http.post("/oauth/register", json={"redirect_uris": uris})
    assert (reply.status_code, reply.json()["error"]) == (400, "invalid_redirect_uri")


def test_registration_names_other_faults(world):
    before, sound = world.dump(), {"redirect_uris": [REDIRECT]}
    faulty = [
        {"client_name": 4},
        {"client_name": "x" * 81},
        {"client_name": "a\0b"},
        {"scope": "admin"},
        {"scope": ["play"]},
        {"grant_types": ["password"]},
        {"grant_types": None},
    ]
    for fault in faulty:
        reply = world.http.post("/oauth/register", json=sound | fault)
        assert (reply.status_code, reply.json()["error"]) == (400, "invalid_client_metadata")
        assert next(iter(fault)) in reply.json()["error_description"]
    for body in (b"", b"[]", b"{", b"\xff"):
        reply = world.http.post("/oauth/register", content=body)
        assert (reply.status_code, reply.json()["error"]) == (400, "invalid_client_metadata")
    assert world.dump() == before


def test_registration_is_limited(make_world):
    world = make_world(rate_limits="on")
    replies = [
        world.http.post("/oauth/register", json={"redirect_uris": [REDIRECT]}) for _ in range(21)
    ]
    assert [each.status_code for each in replies] == [201] * 20 + [429]
    assert int(replies[-1].headers["Retry-After"]) > 0


def test_clients_that_nobody_uses_are_pruned(world, surfer, app):
    def remaining(days):
        pruning.prune(world.site, world.now + days * DAY)
        return [each for each in (app, unused) if clients.find(world.site, each.id)]

    unused = App(world.http)
    unused.start_device()
    app.link(surfer)
    assert remaining(29) == [app, unused] and world.dump()["oauth_codes"] == []
    assert remaining(30) == remaining(729) == [app]
    assert remaining(730) == []


def test_only_its_own_client_revokes_a_token(world, anna, surfer, app):
    linked = app.link(surfer)
    App(world.http).revoke(linked.token)
    app.revoke(anna.token)
    assert linked.get("/me")["id"] == anna.get("/me")["id"]
    for _ in range(2):
        assert app.revoke(linked.token).status_code == 200
        linked.get("/me", 401)


@pytest.mark.parametrize("hint", ["refresh_token", "something_else"])
def test_a_wrong_hint_does_not_keep_a_token_alive(surfer, app, hint):
    linked = app.link(surfer)
    assert app.post("revocation_endpoint", token=linked.token, token_type_hint=hint).is_success
    linked.get("/me", 401)


def test_a_client_may_name_itself_by_basic_authentication(world, app):
    reply = world.http.post("/oauth/device", auth=(app.id, ""), data={"scope": "play"})
    assert "device_code" in reply.json()


@pytest.mark.parametrize(
    ("form", "error"),
    [
        ({}, "invalid_request"),
        ({"grant_type": "password"}, "unsupported_grant_type"),
        ({"grant_type": "refresh_token"}, "unsupported_grant_type"),
        ({"grant_type": "authorization_code"}, "invalid_request"),
        ({"grant_type": "authorization_code", "code": "x"}, "invalid_grant"),
        ({"grant_type": "authorization_code", "code": ["x", "y"]}, "invalid_request"),
        ({"grant_type": "authorization_code", "code": "x", "client_id": "x"}, "invalid_client"),
        ({"grant_type": DEVICE_GRANT}, "invalid_request"),
        ({"grant_type": DEVICE_GRANT, "device_code": "x"}, "invalid_grant"),
        ({"grant_type": DEVICE_GRANT, "device_code": "x", "client_id": "x"}, "invalid_client"),
    ],
)
def test_a_faulty_token_request_gets_the_error_that_the_rfc_names(app, form, error):
    reply = app.post("token_endpoint", **form)
    assert reply.json()["error"] == error
    assert reply.status_code in ((400, 401) if error == "invalid_client" else (400,))


def test_a_client_that_is_refused_is_told_why(world, app):
    for request, cause in (
        ({"json": {"client_id": app.id}}, "Missing 'client_id'"),
        ({"auth": (app.id, "secret")}, "Send no secret"),
        ({"data": {"client_id": "x"}}, "does not exist"),
    ):
        refusal = world.http.post("/oauth/device", **request).json()
        assert refusal["error"] == "invalid_client" and cause in refusal["error_description"]


def test_nonsense_is_taken_or_else_refused_with_a_code_and_no_token(world, surfer, app):
    code = app.code_in(answer(surfer, app.consent_url()))
    exchange = {"code": code, "code_verifier": "v" * 50, "redirect_uri": REDIRECT, "scope": "play"}
    forms = [
        ("token_endpoint", {"grant_type": "authorization_code", **exchange}),
        ("token_endpoint", {"grant_type": DEVICE_GRANT, **app.start_device()}),
        ("device_authorization_endpoint", {"scope": "play"}),
        ("revocation_endpoint", {"token": "x", "token_type_hint": "access_token"}),
    ]
    for endpoint, form in forms:
        for name in (*form, "client_id", "client_secret"):
            for text in NONSENSE:
                tokens = world.rows(sa.select(TokenRow.id))
                if not (reply := app.post(endpoint, **form | {name: text})).is_success:
                    assert reply.status_code in (400, 401), (endpoint, name, text)
                    assert reply.json()["error"] in ERRORS, (endpoint, name, text)
                    assert world.rows(sa.select(TokenRow.id)) == tokens
        url, before = app.server[endpoint], world.dump()
        for reply in (
            world.http.get(url),
            world.http.post(url, json=form),
            world.http.post(url, data=form, headers={"Authorization": "Basic %%%"}),
            world.http.post(url, content=b"\xff=\xff&&=", auth=("\0", "é")),
        ):
            assert reply.is_client_error and reply.json()["error"] in ERRORS
        assert world.dump() == before


def test_nonsense_in_a_request_for_consent_is_refused_and_changes_nothing(world, surfer, app):
    sound, before = surfer.open(app.consent_url()).response.url, world.dump()
    sent_back = {
        "response_type": {"unsupported_response_type", "invalid_request"},
        "scope": {"invalid_scope", "invalid_request"},
    }
    for name in sound.params:
        for text in NONSENSE:
            reply = surfer.http.get(sound.copy_set_param(name, text), follow_redirects=False)
            if reply.status_code == 200:
                # The state is the app's own, and an empty parameter is one that was left out.
                assert name == "state" or not text, (name, text)
            elif reply.status_code == 400:
                shown = re.search("<code>invalid_(request|client)</code>", reply.text)
                assert shown or (text == "\0" and "could not be read" in reply.text), (name, text)
            else:
                assert reply.status_code == 303, (name, text)
                assert reply.headers["Location"].startswith(REDIRECT)
                error = httpx.URL(reply.headers["Location"]).params["error"]
                assert error in sent_back.get(name, {"invalid_request"}), (name, text)
    assert world.dump() == before


def test_discovery_is_also_where_openid_libraries_look(world, app):
    assert world.http.get("/.well-known/openid-configuration").json() == app.server

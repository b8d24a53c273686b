import pytest

from lamapost_service.common.times import DAY
from tests.clients import PASSWORD
from tests.service.web.surfing import Surfer


def test_a_newcomer_plays_two_bots_in_two_clicks(world, stranger):
    stranger.open("/")
    stranger.press("Start playing", name="anna", password=PASSWORD)
    table = stranger.press("Play against two bots")
    world.work()
    assert "quit" in stranger.open(table.path).actions
    assert "Easy bot" in table.text and "Steady bot" in table.text


def test_signing_up_takes_the_browsers_language_and_zone(world, stranger):
    stranger.open("/?lang=ca")
    stranger.press("Comença a jugar", name="anna", password=PASSWORD, timezone="Europe/Madrid")
    token = world.anyone.post("/tokens", {"login": "anna", "password": PASSWORD})["token"]
    me = world.client(token).get("/me")
    assert (me["locale"], me["timezone"]) == ("ca", "Europe/Madrid")


def test_an_unknown_zone_from_the_script_does_not_stop_a_sign_up(stranger):
    stranger.open("/")
    home = stranger.press("Start playing", name="anna", password=PASSWORD, timezone="Etc/Unknown")
    assert "Hello, anna!" in home.text


def test_a_refused_form_keeps_what_was_typed_but_not_the_password(anna, stranger):
    stranger.open("/")
    page = stranger.press("Start playing", 409, name="ANNA", password=PASSWORD, email="a@b.org")
    assert "Somebody already has that name" in page.text
    assert page.find("input", name="name", value="ANNA", **{"aria-invalid": "true"})
    assert page.find("input", name="email", value="a@b.org")
    assert PASSWORD not in page.html


def test_a_refusal_is_in_the_visitors_language(stranger):
    stranger.http.headers["Accept-Language"] = "ja-JP,ja;q=0.9"
    stranger.open("/login")
    assert "パスワードが違います" in stranger.press("ログイン", 403, login="a", password="b").text
    assert "正しくない値です" in stranger.press("ログイン", 422, login="", password="b").text


def test_a_closed_site_offers_no_sign_up(make_world):
    page = Surfer(make_world(sign_up="invitation")).open("/")
    assert "by invitation only" in page.text and not page.find("input", name="password")


def test_signing_in_leads_to_the_page_that_was_wanted(anna, stranger):
    assert stranger.open("/settings/mail").path == "/login"
    assert stranger.press("Sign in", login=anna.email, password=PASSWORD).path == "/settings/mail"


@pytest.mark.parametrize(
    "wanted", ["//evil.test", "https://evil.test/", "/\\evil.test", "/\t/evil.test", "javascript:1"]
)
def test_a_redirect_after_signing_in_stays_on_the_site(anna, stranger, wanted):
    stranger.open("/login", params={"next": wanted})
    page = stranger.press("Sign in", login="anna", password=PASSWORD)
    assert page.response.history[0].headers["Location"] == "/"


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_the_cookie_is_hidden_from_scripts_and_other_sites(world, anna, scheme):
    page = Surfer(world, f"{scheme}://lamapost.test").sign_in(anna).page
    cookie = page.response.history[0].headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "SameSite=Lax" in cookie and "Expires=" in cookie
    assert ("; Secure" in cookie) == (scheme == "https")


def test_signing_out_ends_a_copy_of_the_cookie_too(surfer, stranger):
    stranger.http.cookies.update(surfer.http.cookies)
    assert stranger.open("/settings").path == "/settings"
    surfer.press("Sign out")
    assert stranger.open("/settings").path == "/login"


def test_the_cookie_is_no_use_in_the_api(surfer):
    answer = surfer.http.get("/api/v1/me")
    assert answer.status_code == 401 and "Set-Cookie" not in answer.headers


def test_a_form_with_another_browsers_token_changes_nothing(world, hide, surfer):
    theirs = Surfer(world).sign_in(hide).page.find("input", name="csrf_token")[0]["value"]
    before, home = world.dump(), surfer.page
    for token in ("", "é.é.é", theirs[:-2], theirs):
        page = surfer.press("Play against two bots", 403, on=home, csrf_token=token)
        assert "out of date" in page.text
    assert world.dump() == before


def test_a_form_left_open_for_a_week_still_works(surfer, monkeypatch):
    from itsdangerous import TimestampSigner

    later = TimestampSigner("").get_timestamp() + 7 * DAY
    monkeypatch.setattr(TimestampSigner, "get_timestamp", lambda _: later)
    assert surfer.press("Play against two bots").path.startswith("/games/")


def test_asking_for_a_link_does_not_show_who_has_an_account(world, anna, stranger):
    answers = []
    for login in ("anna", "nobody"):
        stranger.open("/forgot")
        answers.append(stranger.press("sign_in", login=login).text)
    assert answers[0] == answers[1] and "on its way" in answers[0]
    assert len(world.mails("sign_in")) == 1


def test_an_unknown_address_gets_a_page_in_the_players_language(anna, surfer):
    anna.patch("/me", {"locale": "ca"})
    assert "A les meves partides" in surfer.open("/nowhere", 404).text

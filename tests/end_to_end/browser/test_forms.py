"""Forms in a real browser: double clicks on a slow line, and the ways in for a guest."""

import time

import pytest
from playwright.sync_api import expect

from lamapost_engine.orders import routine
from lamapost_service.accounts import addresses, profiles
from tests.clients import PASSWORD
from tests.end_to_end.browser.test_playing import press_named
from tests.end_to_end.conftest import PHONE
from tests.service.rigging import rig
from tests.service.web.surfing import link
from tests.service.web.tour import match_of

expect.set_options(timeout=60_000)


@pytest.fixture
def posts(world):
    """Slows the line: each form is acted on at once, and its answer takes a second to come."""
    seen, quick = [], world.app.wsgi_app

    def slow(environ, start_response):
        if environ["REQUEST_METHOD"] != "POST" or environ["PATH_INFO"].startswith("/api/"):
            return quick(environ, start_response)
        seen.append(environ["PATH_INFO"])
        answer = quick(environ, start_response)
        time.sleep(1)
        return answer

    world.app.wsgi_app = slow
    return seen


@pytest.fixture
def visitor(browser, address):
    contexts = []

    def open_page(path, **options):
        contexts.append(browser.new_context(base_url=address, **PHONE | options))
        contexts[-1].set_default_timeout(90_000)
        page = contexts[-1].new_page()
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()


def click_twice(page, label):
    """By the mouse, since a locator's click would wait for the first one's page."""
    button = page.get_by_role("button", name=label, exact=True)
    button.hover()
    for _ in range(2):
        page.mouse.down()
        page.mouse.up()
        time.sleep(0.25)


@pytest.mark.parametrize("scripts", [True, False])
def test_double_clicks_on_a_slow_line_act_once_and_succeed(world, anna, posts, visitor, scripts):
    page = visitor("/", java_script_enabled=scripts)
    page.get_by_label("Your name").fill("Marta")
    page.get_by_label("Password").fill(PASSWORD)
    click_twice(page, "Start playing")
    expect(page.get_by_text("Hello, Marta!")).to_be_visible()

    page.goto(link(world, "sign-in", anna))
    click_twice(page, "Sign in")
    expect(page.get_by_text("Signed in as anna")).to_be_visible()

    click_twice(page, "Play against two bots")
    expect(page.locator("#game")).to_be_visible()
    assert len(anna.get("/games")["items"]) == 1

    game = world.game(anna, world.player("hide"))
    page.goto(f"/games/{game}")
    page.get_by_label("Your message").fill("Good luck")
    click_twice(page, "Say")
    expect(page.locator(".talk li")).to_have_count(1)

    before = len(anna.get("/tokens")["items"])
    page.goto("/settings/programs")
    page.locator("#token-step > summary").click()
    click_twice(page, "Make a token")
    assert world.client(page.locator("#secret").input_value()).get("/me")["name"] == "anna"
    assert len(anna.get("/tokens")["items"]) == before + 1
    assert len(anna.events(game, "message")) == 1
    assert len(posts) > len(set(posts)), "no form was sent twice"


def test_a_message_whose_answer_was_lost_is_not_said_again(world, anna, hide, phone):
    game = world.game(anna, hide)
    page, held = phone(anna, f"/games/{game}"), []
    page.route(f"**/games/{game}", lambda route: held.append(route), times=1)
    page.get_by_label("Your message").fill("Hello")
    say = page.get_by_role("button", name="Say", exact=True)
    say.click()
    expect(say).to_have_attribute("aria-busy", "true")
    while not held:
        page.wait_for_timeout(20)
    held[0].fetch()
    held[0].abort()
    expect(page.get_by_text("That did not get through")).to_be_visible()
    expect(page.locator(".talk li")).to_have_count(1)
    expect(say).not_to_have_attribute("aria-busy", "true")
    say.press("Enter")
    expect(page.get_by_label("Your message")).to_have_value("")
    assert len(anna.events(game, "message")) == 1
    page.get_by_label("Your message").fill("Hello")
    say.press("Enter")
    expect(page.locator(".talk li")).to_have_count(2)


def test_one_person_keeps_one_account_with_an_old_carrier_address(world, hide, visitor):
    carrier = "ta..ro.@docomo.ne.jp"
    page = visitor("/")
    page.get_by_label("Your name").fill("Taro")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_label("Mail address").fill('"ta..ro."@docomo.ne.jp')
    page.get_by_role("button", name="Start playing").click()
    expect(page.get_by_text(f"{carrier} awaits confirmation")).to_be_visible()

    game = hide.create({"email": carrier}, {"email": "nuria@example.org", "name": "Núria"})
    page.goto(link(world, "invitation", game_id=game, address=carrier))
    page.get_by_role("button", name="Join as Taro").click()
    page.wait_for_url(f"**/games/{game}")
    seat = hide.view(game)["seats"][1]
    assert (seat["name"], seat["player_id"]) == ("Taro", addresses.owner(world.site, carrier))

    invitation = link(world, "invitation", game_id=game, address="nuria@example.org")
    guest = visitor(invitation, timezone_id="Europe/Andorra")
    guest.get_by_role("button", name="Join the game").click()
    expect(guest.get_by_text("You have a seat, as Núria")).to_be_visible()
    nuria = profiles.me(world.site, hide.view(game)["seats"][2]["player_id"], world.now)
    assert nuria["timezone"] == "Europe/Andorra"


def test_a_friends_name_is_suggested_as_it_is_typed(phone, anna, hide):
    page = phone(anna, "/games/new")
    page.locator("[name=friend1]").fill("hi")
    expect(page.locator("datalist option")).to_have_text(["hide"])


def test_a_move_after_talking_does_not_scroll_to_the_talk(phone, anna):
    page = phone(anna, f"/games/{anna.create({'open': True})}", java_script_enabled=False)
    page.get_by_label("Your message").fill("Hello")
    press_named(page, "Say")
    assert page.url.endswith("#talk")
    page.click("#start-step summary")
    press_named(page, "Start now")
    assert "#" not in page.url


def test_an_answer_ahead_is_marked_in_its_round(world, phone, anna, hide):
    game = world.game(anna, hide, rounds_at_once=1)
    rig(world, game, "34444", "235L", top="2", to_move=1)
    anna.put(f"/games/{game}/orders", routine().to_json())
    page = phone(anna, f"/matches/{match_of(anna, game)['id']}")
    question = page.get_by_role("group", name="If a 3 comes up")
    question.get_by_role("button", name="Play a 4").click()
    expect(question.get_by_role("button", pressed=True)).to_contain_text("Play a 4")

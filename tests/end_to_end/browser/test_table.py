"""The table on a phone: it changes in place, tells what happened, and fits the first screen."""

import pytest
from playwright.sync_api import expect

from lamapost_service.common.times import DAY
from tests.clients import PASSWORD
from tests.service.web.test_coming_back import DRAW, QUIT, turn_to
from tests.service.web.tour import MARKUP, match_of

expect.set_options(timeout=60_000)


@pytest.fixture
def game(world, anna, hide):
    return turn_to(anna, world.game(anna, hide), hide)


@pytest.fixture
def page(phone, anna, game):
    """anna's table, on her turn. The test fails if it is ever loaded anew."""
    page, loads = phone(anna, f"/games/{game}"), []
    page.on("load", loads.append)
    yield page
    assert not loads


def top_of(part):
    return round(part.bounding_box()["y"])


def test_ones_own_move_keeps_the_scroll_and_the_draft_and_is_spoken(page):
    page.get_by_label("Your message").fill("half a thou")
    page.evaluate("scrollTo(0, 60)")
    before = top_of(page.locator(".felt"))
    page.get_by_role("button", name="Draw a card").press("Enter")
    expect(page.locator("#announcer")).to_contain_text("You drew a")
    expect(page.get_by_label("Your message")).to_have_value("half a thou")
    expect(page.locator(".felt:focus-within")).to_have_count(1)
    assert top_of(page.locator(".felt")) == before


def test_anothers_move_and_talk_keep_half_edited_orders_and_the_focus(anna, hide, game, page):
    anna.move(game, DRAW)
    expect(page.get_by_text("Waiting for hide")).to_be_visible()
    page.get_by_text("Routine off", exact=True).click()
    page.get_by_text("Write my own routine").click()
    page.get_by_label("When a card fits").select_option("ask")
    limit = page.get_by_label("Most points to quit with")
    limit.fill("1")
    before = top_of(limit)
    hide.post(f"/games/{game}/messages", {"text": "Watch this"})
    hide.move(game, DRAW)
    for spoken in ("Watch this", "hide drew a card.", "Your turn"):
        expect(page.locator("#announcer")).to_contain_text(spoken)
    assert abs(top_of(limit) - before) <= 1
    page.keyboard.type("2")
    page.get_by_label("When no card fits").select_option("ask")
    anna.get(f"/games/{game}/orders", 404)
    page.get_by_role("button", name="Set this routine").click()
    expect(page.get_by_role("status")).to_be_visible()
    orders = anna.get(f"/games/{game}/orders")
    assert (orders["play"], orders["quit_at"]) == ("ask", 12)


@pytest.mark.parametrize("how", ["removal", "block", "deletion"])
def test_talk_that_leaves_the_page_leaves_the_spoken_log_too(world, anna, hide, game, page, how):
    said = hide.post(f"/games/{game}/messages", {"text": "An unkind word"})
    anna.post(f"/games/{game}/messages", {"text": "Mine stays"})
    spoken = page.locator("#announcer")
    for words in ("An unkind word", "Mine stays"):
        expect(spoken).to_contain_text(words)
    {
        "removal": lambda: hide.delete(f"/games/{game}/messages/{said['id']}"),
        "block": lambda: anna.put(f"/me/blocks/{hide.id}"),
        "deletion": lambda: hide.post("/me/deletion", {"password": PASSWORD}),
    }[how]()
    anna.post(f"/games/{game}/messages", {"text": "That is better"})
    expect(spoken).to_contain_text("That is better")
    assert "unkind" not in page.content() and "Mine stays" in spoken.text_content()


def test_offline_the_page_says_so_keeps_the_words_and_catches_up(anna, hide, game, page):
    message = page.get_by_label("Your message")
    page.context.set_offline(True)
    expect(page.locator("#offline")).to_be_visible()
    message.fill("From a tunnel")
    message.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("did not get through")
    hide.post(f"/games/{game}/messages", {"text": "Still there?"})
    page.context.set_offline(False)
    expect(page.locator("#offline")).to_be_hidden()
    expect(page.locator(".talk p")).to_have_text(["Still there?"])
    message.press("Enter")
    expect(page.locator(".talk p")).to_have_text(["Still there?", "From a tunnel"])
    expect(message).to_have_value("")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_message_that_gets_through_ends_the_offline_note(phone, anna, game):
    page = phone(anna, "/rules")
    page.route("**/live?*", lambda route: None)
    page.get_by_role("link", name="Games", exact=True).click()
    page.locator(f"a[href='/games/{game}']").click()
    page.wait_for_load_state()
    page.evaluate("dispatchEvent(new Event('offline'))")
    expect(page.locator("#offline")).to_be_visible()
    page.get_by_label("Your message").fill("Out of the tunnel")
    page.get_by_label("Your message").press("Enter")
    expect(page.locator(".talk p")).to_have_text(["Out of the tunnel"])
    assert page.locator("#offline").count() == 0


def test_a_draft_outlasts_earlier_messages_and_another_page(phone, anna, hide, game):
    for number in range(15):
        hide.post(f"/games/{game}/messages", {"text": f"Number {number}"})
    page = phone(anna, f"/games/{game}")
    page.get_by_label("Your message").fill("half a thou")
    page.get_by_role("link", name="Earlier messages").click()
    expect(page.locator(".talk li")).to_have_count(15)
    page.get_by_role("button", name="Draw a card").click()
    expect(page.get_by_text("Waiting for hide")).to_be_visible()
    expect(page.locator(".talk li")).to_have_count(15)
    page.get_by_role("link", name="All moves").click()
    page.get_by_role("link", name="←").click()
    expect(page.get_by_label("Your message")).to_have_value("half a thou")


def test_news_that_arrives_off_the_screen_shows_a_sign_and_outlasts_a_move(
    world, phone, anna, hide
):
    match = match_of(anna, world.game(anna, hide, rounds_at_once=4))
    first, *_ = [turn_to(anna, view["id"], hide) for view in match["games"]]
    page = phone(anna, f"/matches/{match['id']}")
    sign, draw = page.locator("#news-sign"), page.locator("#round-D [value=draw]")
    draw.scroll_into_view_if_needed()
    expect(sign).to_be_hidden()
    anna.move(first, QUIT)
    hide.move(first, QUIT)
    expect(sign).to_be_in_viewport()
    draw.click()
    expect(page.get_by_role("status")).to_contain_text("Round D: You drew")
    expect(page.locator("#ending-A")).to_be_in_viewport(ratio=1)
    expect(sign).to_be_hidden()
    page.get_by_role("button", name="Got it").click()
    expect(page.locator("#ending-A")).to_have_count(0)


def test_no_sign_points_up_at_news_that_lies_below_the_result(world, phone, anna, hide):
    game = turn_to(anna, world.game(anna, hide, rounds_at_once=1), hide)
    page = phone(anna, f"/matches/{anna.view(game)['match']['id']}")
    page.set_viewport_size({"width": 390, "height": 400})
    anna.move(game, QUIT)
    hide.move(game, QUIT)
    expect(page.locator("#news .ending")).to_have_count(1)
    expect(page.locator("#news")).not_to_be_in_viewport()
    expect(page.locator("#news-sign")).to_be_hidden()


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_an_endings_cards_turn_over_unless_motion_is_reduced(phone, anna, hide, game, motion):
    anna.move(game, QUIT)
    hide.move(game, QUIT)
    page = phone(anna, f"/games/{game}", reduced_motion=motion)
    face, back = (page.locator("#news .left .card").nth(number) for number in (0, 1))
    expect(face).to_have_css("animation-name", "none" if motion == "reduce" else "face-up")
    expect(back).to_have_css("opacity", "0")
    expect(face).to_be_in_viewport(ratio=1)


def test_markup_stays_text_and_news_spares_what_is_being_typed(world, phone, anna):
    other = world.player(MARKUP)
    game = anna.create(other, name=MARKUP)
    page = phone(anna, f"/games/{game}")
    page.get_by_label("Your message").fill("half a thou")
    other.post(f"/games/{game}/join")
    other.post(f"/games/{game}/messages", {"text": MARKUP})
    expect(page.locator(".talk p")).to_have_text(MARKUP)
    expect(page.locator("#announcer")).to_contain_text(f"{MARKUP} sat down.")
    expect(page.get_by_label("Your message")).to_have_value("half a thou")
    expect(page.get_by_label("Your message")).to_be_focused()
    assert MARKUP in page.title() and not page.locator("img").count()


def test_a_spectator_sees_the_game_start_and_the_first_talk_arrive(world, phone, anna, hide):
    game = anna.create({"open": True}, visibility="public")
    page = phone(world.player("marta"), f"/games/{game}")
    hide.post(f"/games/{game}/join")
    expect(page.get_by_text("Top card")).to_be_visible()
    hide.post(f"/games/{game}/messages", {"text": "Hello, gallery"})
    expect(page.locator(".talk p")).to_have_text("Hello, gallery")


def test_a_notice_goes_when_the_game_has_moved_on(anna, hide, game, phone):
    page = phone(anna, f"/games/{game}")
    anna.move(game, DRAW)
    # Sent as a page with no script would, so that the note comes with the page.
    with page.expect_navigation():
        page.locator("form:has([value=set_orders])").evaluate("(form) => form.submit()")
    expect(page.get_by_role("status")).to_have_text("Your routine is set.")
    hide.move(game, QUIT)
    expect(page.get_by_role("status")).to_have_count(0)


def test_a_big_step_shows_its_warning_before_its_button(world, phone, anna):
    game = world.game(anna, "easy")
    page = phone(anna, f"/games/{game}")
    page.get_by_text("Mail and leaving").click()
    button = page.get_by_role("button", name="Hand my seat to the stand-in")
    expect(button).to_be_hidden()
    page.get_by_text("Let the stand-in play").click()
    expect(page.get_by_text("within seconds")).to_be_visible()
    button.click()
    expect(page.get_by_text("The stand-in is playing for you.")).to_be_visible()


def test_cancelling_takes_a_second_step_after_its_warning(phone, anna):
    game = anna.create({"open": True}, rounds_at_once=2)
    page = phone(anna, f"/matches/{anna.view(game)['match']['id']}")
    page.get_by_role("button", name="Cancel the game").click()
    expect(page.get_by_text("cannot be undone")).to_be_visible()
    assert anna.view(game)["status"] == "waiting"
    page.get_by_role("button", name="Yes, cancel it").click()
    expect(page.locator(".prompt strong")).to_have_text("The game was cancelled.")


def test_spare_time_leads_to_its_explanation(page):
    page.get_by_role("link", name="2 days spare").click()
    expect(page.get_by_text("uses up spare time")).to_be_in_viewport()


def test_a_note_follows_a_form_to_the_page_that_it_leads_to(phone, anna, hide):
    page = phone(hide, f"/games/{anna.create(hide)}")
    page.get_by_role("button", name="No, thank you").click()
    expect(page.get_by_role("status")).to_contain_text("You have declined")


def test_a_move_in_another_round_keeps_the_readers_place(world, phone, anna, hide):
    match = match_of(anna, world.game(anna, hide, rounds_at_once=3))
    *_, last = [turn_to(hide, view["id"], anna) for view in match["games"]]
    page = phone(anna, f"/matches/{match['id']}")
    message = page.get_by_label("Your message")
    message.fill("half a thou")
    before = top_of(message)
    hide.move(last, DRAW)
    expect(page.locator(".round").first).to_have_id("round-C")
    expect(page.locator("#announcer")).to_contain_text("Round C: hide drew a card.")
    assert abs(top_of(message) - before) <= 1
    expect(message).to_be_focused()


@pytest.mark.parametrize("rounds", [None, 5])
def test_coming_back_to_six_seats_ones_turn_is_on_the_first_screen(world, phone, anna, rounds):
    others = [world.player(f"Maria Montserrat Puig {number}") for number in range(5)]
    settings = {"rounds_at_once": rounds} if rounds else {}
    game = world.game(anna, *others, name="The cousins' long winter championship", **settings)
    for each in (anna, *others):
        each.put(f"/games/{game}/orders", {"play": "same_first", "stuck": "quit"})
    if rounds:
        game = match_of(anna, game)["games"][1]["id"]
    turn_to(anna, game, *others)
    world.wait(3 * DAY + 60)
    turn_to(anna, game, *others)
    others[0].post(f"/games/{game}/messages", {"text": "There you are"})
    world.game(anna, "easy")
    view = anna.view(game)
    page = phone(anna, f"/matches/{view['match']['id']}" if rounds else f"/games/{game}")
    expect(page.get_by_text("You missed the deadline")).to_be_in_viewport(ratio=1)
    for locale in ("en", "ca", "ja"):
        anna.patch("/me", {"locale": locale})
        page.reload()
        for part in (".prompt strong", ".top-card", ".hand", ".choices", "#news"):
            expect(page.locator(part).first, locale).to_be_in_viewport(ratio=1, timeout=5000)
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_no_badge_covers_a_card_in_a_rounds_result(world, phone, anna, hide, game):
    anna.move(game, QUIT)
    hide.move(game, QUIT)
    page = phone(anna, f"/games/{game}/history?round=1")
    stacks = page.locator(".result .small-cards > span:has(small)").all()
    assert stacks
    for stack in stacks:
        card, badge = (stack.locator(part).bounding_box() for part in ("svg", "small"))
        assert badge["x"] >= card["x"] + card["width"]


@pytest.mark.parametrize("rounds", [None, 6])
def test_a_first_load_is_under_100_kb_and_all_from_this_site(world, phone, address, anna, rounds):
    settings = {"rounds_at_once": rounds, "routine": True} if rounds else {}
    game = world.game(anna, *["easy"] * 5, **settings)
    if not rounds:
        anna.put(f"/games/{game}/orders", {"play": "same_first", "stuck": "draw"})
        world.work()
    for _ in range(15):
        anna.post(f"/games/{game}/messages", {"text": "ラマ" * 250})
    anna.patch("/me", {"locale": "ja"})
    view = anna.view(game)
    page = phone(anna, f"/matches/{view['match']['id']}" if rounds else f"/games/{game}")
    loaded = page.evaluate("""performance.getEntries().filter((each) => "decodedBodySize" in each)
        .map((each) => [each.name, each.decodedBodySize])""")
    assert len(loaded) > 4 and all(name.startswith(f"{address}/") for name, _ in loaded)
    assert sum(size for _, size in loaded) < 100_000

"""What only a browser shows: what covers or pushes away what, a slow line, and local time."""

from playwright.sync_api import expect

from lamapost_service.accounts import tokens
from tests.end_to_end import family
from tests.end_to_end.conftest import PHONE
from tests.oauth_apps import App
from tests.service.web.test_coming_back import QUIT, turn_to
from tests.service.web.tour import match_of, quit_to_the_end

expect.set_options(timeout=60_000)


def test_five_unseen_endings_leave_the_move_on_the_first_screen(world, phone, anna, hide):
    players = anna, hide, world.player("Marta"), world.player("Montserrat")
    match = match_of(anna, world.game(*players, rounds_at_once=6))
    *over, last = (view["id"] for view in match["games"])
    for game in over:
        quit_to_the_end(world, game, *players)
    turn_to(anna, last, *players[1:])
    page = phone(anna, "/rules")
    anna.patch("/me", {"locale": "de"})
    page.goto(f"/matches/{match['id']}")
    expect(page.locator("#news .ending")).to_have_count(5)
    expect(page.locator(".choices")).to_be_in_viewport(ratio=1, timeout=5000)


def test_after_the_last_move_rematch_is_in_sight_and_no_note_floats(world, phone, anna, hide):
    game = turn_to(hide, world.game(anna, hide, rounds_at_once=1), anna)
    hide.move(game, QUIT)
    page = phone(anna, f"/matches/{match_of(anna, game)['id']}")
    page.get_by_role("button", name="Quit the round").click()
    expect(page.get_by_role("button", name="Rematch")).to_be_in_viewport(ratio=1)
    assert page.locator("#notes .note").count() == 0


def test_on_a_slow_line_only_what_was_typed_since_stays_in_the_box(world, phone, anna, hide):
    game = world.game(anna, hide)
    page, held = phone(anna, f"/games/{game}"), []
    page.route(f"**/games/{game}", lambda route: held.append(route), times=1)
    box = page.get_by_label("Your message")
    box.fill("Hello")
    box.press("Enter")
    while not held:
        page.wait_for_timeout(20)
    box.press_sequentially(" and")
    held[0].continue_()
    expect(page.locator(".talk p")).to_have_text(["Hello"])
    expect(box).to_have_value("and")


def test_two_bots_of_one_level_keep_their_whole_names(world, phone, anna):
    game = world.game(anna, *["steady"] * 5)
    page = phone(anna, "/rules")
    anna.patch("/me", {"locale": "de"})
    page.goto(f"/games/{game}")
    is_cut = "(names) => names.map((name) => name.scrollWidth > name.clientWidth)"
    assert page.locator(".seats .seat > strong").evaluate_all(is_cut) == [False] * 5


def test_a_tag_is_not_broken_inside_a_word(world, phone, anna, hide):
    others = hide, world.player("Marta"), world.player("Pau")
    game = turn_to(hide, world.game(anna, *others), anna, *others[1:])
    hide.move(game, QUIT)
    page = phone(anna, "/rules")
    anna.patch("/me", {"locale": "de"})
    page.goto(f"/games/{game}")
    tag = page.locator(".seat .tag", has_text="ausgestiegen")
    assert tag.bounding_box()["height"] < 24


def test_a_guest_adds_an_address_without_leaving_the_table(world, browser, address, anna):
    view = anna.view(anna.create({"open": True}, live=True, ends_at=10))
    path = f"/games/{view['id']}"
    with browser.new_context(base_url=address, **PHONE) as context:
        page = context.new_page()
        family.sit_down(page, f"{path}?invite_code={view['invite_code']}", "Marta")
        anna.post(f"{path}/start")
        guest_id = anna.get(path)["seats"][1]["player_id"]
        guest = world.client(tokens.issue(world.site, guest_id, world.now)["token"])
        world.finish(view["id"], anna, guest, turns=0)
        page.reload()
        for email, told in (("marta@example", ".wrong"), ("marta@example.org", "[role=status]")):
            page.get_by_label("Mail address").fill(email)
            family.tap(page, "Add this address")
            expect(page.locator(f"#notes {told}")).to_contain_text("address")
            expect(page).to_have_url(address + path)
    assert len(world.mails("confirm", "marta@example.org")) == 1


def test_a_visitor_reads_a_deadline_in_the_browsers_zone(world, browser, address, anna, hide):
    members = [{"player_id": each.id} for each in (anna, hide)]
    league = anna.post("/leagues", {"name": "Club", "visibility": "public", "members": members})
    hide.post(f"/leagues/{league['id']}/join")
    anna.post(f"/leagues/{league['id']}/start")
    with browser.new_context(base_url=address, timezone_id="Asia/Tokyo", **PHONE) as context:
        page = context.new_page()
        page.goto(f"/leagues/{league['id']}")
        expect(page.get_by_text("ends by")).to_contain_text("21:00 GMT+9")


def test_the_review_appears_by_itself_once_it_is_made(world, phone, anna, hide):
    game = world.game(anna, hide)
    quit_to_the_end(world, game, anna, hide)
    page = phone(anna, f"/games/{game}/review")
    expect(page.get_by_text("still thinking")).to_be_visible()
    world.work()
    expect(page.get_by_text("still thinking")).to_have_count(0)


def test_a_devices_code_stays_on_one_line(world, phone, anna):
    code = App(world.http).start_device()["user_code"]
    shown = phone(anna, f"/device?user_code={code}").get_by_text(code, exact=True)
    shown.evaluate("(code) => code.parentElement.style.width = '4rem'")
    assert shown.evaluate("(code) => code.getClientRects().length") == 1

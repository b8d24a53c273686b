"""Away from the table, on a phone: finding a game, and pages that say what did happen."""

from playwright.sync_api import expect

from tests.clients import PASSWORD
from tests.service.web.surfing import link
from tests.service.web.tour import quit_to_the_end

expect.set_options(timeout=60_000)


def test_next_game_goes_round_all_that_wait_and_older_games_open_in_view(world, phone, anna, hide):
    for number in range(11):
        world.now += 1
        game = world.game(anna, hide, name=f"Old {number}", rounds_at_once=1)
        quit_to_the_end(world, game, anna, hide)
    for hours in range(1, 6):
        world.game(anna, "easy", name=f"Game {hours}", turn_seconds=hours * 3600)
    page, visited = phone(anna, "/"), []
    page.get_by_role("link", name="Older games").click()
    expect(page.get_by_text("Old 0")).to_be_in_viewport()
    page.locator(".due a").first.click()
    for _ in range(5):
        visited.append(page.locator(".heading h1").inner_text())
        with page.expect_navigation():
            page.get_by_role("link", name="Next game (4)").click()
    assert visited == [f"Game {hours}" for hours in range(1, 6)]
    expect(page.get_by_text("You have been round")).to_be_in_viewport()


def test_pages_about_mail_say_only_what_has_happened(world, phone, anna):
    page = phone(anna, link(world, "add-address", anna, address="work@example.org"))
    page.get_by_role("button", name="Add this address").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("One more step")
    page.goto("/settings/mail")
    expect(page.get_by_text(f"removes {anna.email} from your account")).to_be_visible()
    form = page.locator("form:has([value=main_address])")
    form.get_by_label("Main address").fill("work@example.org")
    form.get_by_label("Your current password").fill(PASSWORD)
    form.get_by_role("button").click()
    expect(page.get_by_role("status")).to_contain_text("We have mailed that address")
    expect(page.locator(".entries .tag")).to_have_text(["main once confirmed", "main"])
    page.goto(link(world, "unsubscribe", anna))
    expect(page.get_by_text("Nothing has changed yet")).to_be_visible()
    page.get_by_role("button", name="Stop all mail").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Mail has stopped")


def test_back_to_the_answer_of_a_form_shows_its_page(world, phone, anna):
    page = phone(anna, "/")
    page.evaluate("navigator.serviceWorker.ready")
    page.goto(link(world, "unsubscribe", anna))
    page.get_by_role("button", name="Stop all mail").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Mail has stopped")
    page.goto("/rules")
    assert page.go_back().ok and "/unsubscribe/" in page.url


def test_a_tab_follows_a_switch_that_another_tab_made(world, phone, anna, hide):
    mia = anna.post("/me/children", {"name": "Mia"})["id"]
    game = world.game(anna, hide, {"player_id": mia})
    first = phone(anna, f"/children/{mia}")
    first.get_by_role("button", name="Play as Mia").click()
    expect(first.get_by_role("heading", level=1)).to_have_text("Hello, Mia!")
    second = first.context.new_page()
    second.goto(f"/games/{game}")
    first.get_by_role("button", name="Switch back").click()
    expect(first.get_by_role("heading", level=1)).to_have_text("Hello, anna!")
    hide.post(f"/games/{game}/messages", {"text": "Good luck"})
    expect(second.locator("footer")).to_contain_text("Signed in as anna.", timeout=60_000)

"""People at a live table, each with a phone of their own."""

from tests.clients import PASSWORD

PHONE = {"viewport": {"width": 360, "height": 720}}


def tap(page, name):
    page.get_by_role("button", name=name).first.click()


def open_table(page, name, points):
    """Sign up, make a live table, and give the link in its QR code."""
    page.goto("/")
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    tap(page, "Start playing")
    page.get_by_role("link", name="Play now").click()
    page.locator(f"[name=ends_at][value='{points}']").check()
    tap(page, "Show the code")
    return page.locator("#share").input_value()


def sit_down(page, link, name):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    tap(page, "Take a seat")
    page.get_by_text(f"You are in, {name}!").wait_for()


def turn_on(page):
    """None once the game is over."""
    return page.evaluate("Number(document.querySelector('[data-turn]')?.dataset.turn) || null")


def wait_for_turn_after(turn, *pages):
    for page in pages:
        page.locator(f"[data-turn]:not([data-turn='{turn}']), .over").wait_for()


def mover(pages):
    """Waits for the bots. Gives None once the game is over."""
    while turn_on(pages[0]):
        if page := next((each for each in pages if each.locator(".choosing").count()), None):
            return page
        pages[0].wait_for_timeout(50)
    return None

"""People in Chromium, against `lamapost serve`."""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.clients import PASSWORD
from tests.end_to_end.conftest import PHONE
from tests.end_to_end.test_deploy import start_proxy
from tests.processes import end
from tests.servers import eventually, free_port

PATIENCE = 90_000
expect.set_options(timeout=PATIENCE)


@pytest.fixture
def open_browser(host, browser):
    """Opens a phone's browser. The test fails on any script error, dialog or breach of policy."""
    host.serve()
    faults = []
    with ExitStack() as stack:

        def open_one(**options):
            settings = {"base_url": host.url, **PHONE, **options}
            context = stack.enter_context(browser.new_context(**settings))
            context.set_default_timeout(PATIENCE)
            page = context.new_page()
            page.on("pageerror", faults.append)
            page.on("dialog", faults.append)
            page.on("console", lambda line: "Policy" in line.text and faults.append(line.text))
            return page

        yield open_one
    assert not faults


def press(page, button):
    with page.expect_navigation():
        button.click()


def move(page, button):
    button.click()
    expect(page.locator("main")).not_to_have_attribute("aria-busy", "true")


def press_named(page, name):
    press(page, page.get_by_role("button", name=name))


def sign_up(page, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    press_named(page, "Start playing")


def sign_in(page, player, address):
    page.goto(address)
    page.fill("[name=login]", player.name)
    page.fill("[name=password]", PASSWORD)
    press_named(page, "Sign in")


def link_in(host, kind, purpose, to):
    mail = eventually(lambda: host.mails(kind, to), about=f"the {kind} mail")[0]
    text = mail.get_body(("html",)).get_content()
    return re.search(rf"{host.url}/{purpose}/\w+", text)[0]


@pytest.fixture
def behind_caddy(tmp_path, host):
    """A browser's options for reaching the site through the shipped Caddyfile."""
    port = free_port()
    host.settings |= {"base_url": f"https://localhost:{port}", "proxies": 1}
    proxy = start_proxy(tmp_path, {"DOMAIN": "localhost"}, port, host.port)
    try:
        eventually(lambda: "certificate obtained" in (tmp_path / "proxy.log").read_text())
        # The certificate is from Caddy's own authority, under which Chromium starts no worker.
        trust = {"ignore_https_errors": True, "service_workers": "block"}
        yield {"base_url": host.settings["base_url"], **trust}
    finally:
        end(proxy)


def test_two_people_and_a_bot_see_each_others_moves_through_caddy(behind_caddy, open_browser):
    anna, hide = open_browser(**behind_caddy), open_browser(**behind_caddy)
    waits = []
    anna.on("requestfinished", lambda sent: "&wait" in sent.url and waits.append(sent.response()))
    anna.goto("/")
    sign_up(anna, "anna")
    anna.get_by_role("link", name="New game with friends").click()
    anna.get_by_label("Opponent 1").select_option("open")
    anna.get_by_label("Opponent 2").select_option("steady")
    anna.get_by_label("The classic game").check()
    press_named(anna, "Create the game")

    hide.goto(anna.get_by_label("Share this link").input_value())
    sign_up(hide, "hide")

    # Neither page is ever reloaded: a turn can only arrive by itself.
    people = {"anna": anna, "hide": hide}
    over = {name: page.get_by_role("button", name="Rematch") for name, page in people.items()}
    heard = set()

    def mover():
        return next((name for name in people if "Your turn" in people[name].title()), None)

    while (name := eventually(lambda: mover() or (over["anna"].count() and "nobody"))) in people:
        page, other = people[name], people["hide" if name == "anna" else "anna"]
        # Quitting, after a first move, keeps the game short.
        if name not in heard:
            heard.add(name)
            move(page, page.locator("[name=action]").first)
            expect(other.locator("#announcer")).to_contain_text(re.compile(f"{name} (played|drew)"))
        else:
            move(page, page.locator("[name=action][value=quit]"))
    assert heard == set(people)
    assert any(each.json()["news"] for each in waits)
    for name, page in people.items():
        expect(over[name]).to_be_visible()
        expect(page.get_by_role("img", name="Points by round")).to_be_visible()


def test_a_match_is_played_to_its_end_on_a_phone_with_no_page_load(host, open_browser):
    anna, page = host.player("anna"), open_browser()
    sign_in(page, anna, "/games/new")
    expect(page.locator("[data-estimate=basis]")).to_contain_text("for 2 people")
    page.get_by_label("Opponent 1").select_option("easy")
    expect(page.locator("[data-estimate=basis]")).to_contain_text("in one sitting")
    press_named(page, "Create the game")
    loads = []
    page.on("load", loads.append)
    page.locator("#routine summary").click()
    page.get_by_role("button", name="Switch routine off").click()
    expect(page.get_by_role("status")).to_contain_text("off in every round")
    # Against bots, the talk shows only once something has been said.
    first = anna.get(f"/matches/{page.url.rpartition('/')[2]}")["games"][0]
    anna.post(f"/games/{first['id']}/messages", {"text": "Hello"})
    page.get_by_label("Your message").fill("half a thou")

    buttons, rematch = page.locator("[name=action]"), page.get_by_role("button", name="Rematch")
    answered = 0
    while True:
        expect(buttons.or_(rematch).first).to_be_visible()
        if rematch.count():
            break
        others_wait = page.locator("[data-due]").count() > 1
        # Quitting, after a first few moves, keeps the match short.
        move(page, (buttons if answered < 3 else page.locator("[name=action][value=quit]")).first)
        answered += 1
        if others_wait:
            expect(page.locator("[name=action][value=quit]").first).to_be_in_viewport(ratio=1)
    assert answered >= 3 and not loads
    expect(page.get_by_label("Your message")).to_have_value("half a thou")
    match = anna.get(f"/matches/{page.url.rpartition('/')[2]}")
    expect(page.locator(".standing tbody strong")).to_have_text(list(map(str, match["points"])))


def test_a_guest_goes_from_the_mail_to_a_first_move_without_script(host, open_browser):
    anna, address = host.player("anna"), "guest@example.org"
    game = anna.create({"email": address})
    guest = open_browser(java_script_enabled=False)
    guest.goto(link_in(host, "invitation", "invitation", address))
    guest.get_by_label("Your name").fill("Marta")
    press_named(guest, "Join the game")
    anna.move(game)

    guest.goto(link_in(host, "turn", "turn", address))
    guest.get_by_role("button", name="Draw a card").focus()
    with guest.expect_navigation():
        guest.keyboard.press("Enter")
    expect(guest.get_by_role("status")).to_contain_text("You drew a")
    assert anna.view(game)["history"][-1]["seat"] == 1

    press_named(guest, "Mail me a sign-in link")
    guest.goto(link_in(host, "sign_in", "sign-in", address))
    press_named(guest, "Sign in")
    guest.goto(f"/games/{game}")
    expect(guest.get_by_role("list", name="Your hand")).to_be_visible()

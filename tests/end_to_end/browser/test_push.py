"""The service worker and the page for notifications, in Chromium against `lamapost serve`."""

import json
import struct

import pytest
from playwright.sync_api import expect

from tests.clients import PASSWORD
from tests.processes import end
from tests.push_devices import Device
from tests.receivers import LOOPBACK
from tests.servers import eventually

# The headless shell refuses every notification. The whole browser would call its maker's servers.
BROWSER = "chromium"
BROWSER_FLAGS = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
PATIENCE = 90_000
expect.set_options(timeout=PATIENCE)
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
    .map((each) => each.body).sort()"""
COUNT_SHOWN = """() => {
  const show = registration.showNotification.bind(registration);
  self.shown = 0;
  registration.showNotification = (...given) => show(...given).then(() => { self.shown += 1; });
}"""
# Chromium would subscribe at Google's push service, so it is handed one of ours.
OWN_PUSH_SERVICE = """
const given = %s;
const made = { endpoint: given.endpoint, toJSON: () => given, unsubscribe: async () => true };
PushManager.prototype.getSubscription = async () => (localStorage.key64 ? made : null);
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  localStorage.key64 = applicationServerKey;
  return made;
};
"""


@pytest.fixture
def host(make_host):
    return make_host(webhook_allow=LOOPBACK)


@pytest.fixture
def server(host):
    return host.serve()


@pytest.fixture
def locale():
    return "en"


@pytest.fixture
def anna(host, server, locale):
    return host.player("anna", locale=locale)


@pytest.fixture
def page(host, browser, anna, locale):
    """anna's phone, signed in. The test fails on any script error."""
    faults = []
    with browser.new_context(base_url=host.url, viewport={"width": 360, "height": 740}) as context:
        context.set_default_timeout(PATIENCE)
        context.grant_permissions(["notifications"])
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.goto(f"/login?lang={locale}")
        page.fill("[name=login]", anna.name)
        page.fill("[name=password]", PASSWORD)
        with page.expect_navigation():
            page.press("[name=password]", "Enter")
        yield page
    assert not faults


def worker_address(page):
    return page.evaluate("navigator.serviceWorker.controller?.scriptURL ?? ''")


def deliverer(page, host):
    """Hands a push to the service worker through DevTools, as the push service would."""
    devtools, found = page.context.new_cdp_session(page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: found.extend(e["registrations"])
    )
    devtools.send("ServiceWorker.enable")
    eventually(lambda: worker_address(page) and found)
    where = {"origin": host.url, "registrationId": found[0]["registrationId"]}
    (worker,) = page.context.service_workers
    worker.evaluate(COUNT_SHOWN)

    def deliver(message):
        before = worker.evaluate("shown")
        devtools.send("ServiceWorker.deliverPushMessage", where | {"data": json.dumps(message)})
        # Chromium forgets a notification if it is asked for the list while it puts that one up.
        eventually(lambda: worker.evaluate("shown") > before)

    return deliver


def test_a_player_turns_notifications_on_and_each_replaces_the_last_of_its_game(host, anna, page):
    with Device() as device:
        page.add_init_script(OWN_PUSH_SERVICE % json.dumps(device.subscription))
        page.goto("/settings/notifications")
        page.get_by_role("button", name="Turn on for this device").click()
        expect(page.get_by_text("Notifications are on for this device.")).to_be_visible()
        expect(page.get_by_text("this device", exact=True)).to_be_visible()
        assert page.evaluate("localStorage.key64") == anna.get("/push-key")["public_key"]
        anna.create("steady")
        (turn,) = eventually(lambda: device.messages)

    deliver = deliverer(page, host)
    deliver(turn)
    eventually(lambda: page.evaluate(SHOWN) == [turn["body"]])
    deliver(turn | {"body": "Newer"})
    eventually(lambda: page.evaluate(SHOWN) == ["Newer"])
    deliver(turn | {"body": "Other", "url": f"{host.url}/games/other"})
    eventually(lambda: page.evaluate(SHOWN) == ["Newer", "Other"])
    page.goto(turn["url"])
    eventually(lambda: page.evaluate(SHOWN) == ["Other"])


def test_the_page_says_why_notifications_cannot_be_turned_on(page):
    no_push = "delete window.PushManager;"
    on_iphone = "{ standalone: { value: false }, maxTouchPoints: { value: 5 } }"
    # Each adds to those before it.
    for script, reason in [
        ("Object.defineProperty(Notification, 'permission', { value: 'denied' })", "are blocked"),
        (no_push, "has no push notifications"),
        (f"Object.defineProperties(navigator, {on_iphone})", "Add to Home Screen"),
        ("Object.defineProperty(window, 'isSecureContext', { value: false })", "only over HTTPS"),
    ]:
        page.add_init_script(script)
        page.goto("/settings/notifications")
        expect(page.get_by_text(reason)).to_be_visible()
        expect(page.get_by_role("button", name="Turn on")).to_be_hidden()


@pytest.mark.parametrize("locale", ["ca"])
def test_the_site_installs_and_offline_shows_a_plain_page_in_the_players_language(
    server, anna, page
):
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    icons = json.loads(manifest["data"])["icons"]
    assert {each["sizes"] for each in icons} == {"192x192", "512x512"}
    for icon in icons:
        width, height = struct.unpack(">II", page.request.get(icon["src"]).body()[16:24])
        assert icon["sizes"] == f"{width}x{height}"

    page.goto(f"/games/{anna.create('steady', name='Sunday')}")
    eventually(lambda: worker_address(page).endswith("lang=ca"))
    page.reload()
    assert "Sunday" in page.content()
    end(server)
    page.reload()
    expect(page.get_by_role("heading", name="Sense connexió")).to_be_visible()
    assert "Sunday" not in page.content() and page.evaluate("caches.keys()") == []


def test_the_worker_renews_a_subscription_that_the_browser_has_dropped(page, anna):
    with Device() as old, Device() as new:
        page.add_init_script(OWN_PUSH_SERVICE % json.dumps(old.subscription))
        page.goto("/settings/notifications")
        page.get_by_role("button", name="Turn on for this device").click()
        expect(page.get_by_text("Notifications are on for this device.")).to_be_visible()
        page.context.service_workers[0].evaluate(
            """(given) => {
              PushManager.prototype.getSubscription = async () => null;
              PushManager.prototype.subscribe = async () => given;
              const event = new Event("pushsubscriptionchange");
              event.waitUntil = () => {};
              dispatchEvent(event);
            }""",
            new.subscription,
        )

        def endpoints():
            return [each["endpoint"] for each in anna.get("/push-subscriptions")["items"]]

        eventually(lambda: endpoints() == [new.url])

"""Push renews itself, and never ends in silence."""

import pytest

from lamapost_service.common.times import DAY
from lamapost_service.maintenance.pruning import prune
from tests.push_devices import Device

RENEWAL = "/settings/notifications/renewal"


@pytest.fixture
def browser(surfer, device):
    """anna's, with notifications on."""
    surfer.open("/settings/notifications")
    surfer.press("Turn on for this device", endpoint=device.url, **device.subscription["keys"])
    return surfer


def report(browser, device, **headers):
    sent = device.subscription if device else {}
    return browser.http.post(RENEWAL, json=sent, headers=headers).json()["state"]


def endpoints(player):
    return [each["endpoint"] for each in player.get("/push-subscriptions")["items"]]


def days_pass(world, days):
    world.wait(days * DAY)
    prune(world.site, world.now)


@pytest.mark.parametrize(("choice", "mails"), [("every_turn", 1), ("digest", 1), ("none", 0)])
def test_a_subscription_that_is_gone_is_told_and_renewed(
    world, anna, hide, browser, device, choice, mails
):
    anna.patch("/me", {"mail": choice})
    device.answer = 410
    hide.create(anna)
    assert len(world.mails("push_off")) == mails and anna.get("/me")["push_ended_at"]
    assert "Notifications have stopped" in browser.open("/").text
    assert report(browser, device) == report(browser, None) == "stale"
    with Device() as fresh:
        assert report(browser, fresh) == "on"
    assert (endpoints(anna), anna.get("/me")["push_ended_at"]) == ([fresh.url], None)


def test_a_subscription_that_the_browser_changes_replaces_the_old(world, anna, browser):
    with Device() as fresh:
        assert report(browser, fresh, **{"Sec-Fetch-Site": "cross-site"}) == "off"
        assert report(browser, fresh) == "on"
    assert (endpoints(anna), world.mails("push_off")) == ([fresh.url], [])


def test_what_was_turned_off_stays_off_and_is_not_told(world, anna, browser, device, stranger):
    browser.press("Turn off")
    assert report(browser, device) == report(stranger, device) == "off"
    assert (endpoints(anna), world.mails("push_off")) == ([], [])


def test_push_lasts_while_the_browser_is_used_and_its_end_is_told(world, anna, browser, device):
    days_pass(world, 80)
    assert "lamapost=" in browser.http.post(RENEWAL, json=device.subscription).headers["Set-Cookie"]
    days_pass(world, 80)
    assert endpoints(anna) == [device.url]
    days_pass(world, 10)
    assert (endpoints(anna), len(world.mails("push_off"))) == ([], 1)
    days_pass(world, 14)
    assert anna.get("/me")["push_ended_at"] is None

import pytest

from lamapost_service.i18n.languages import translations
from lamapost_service.notifications.webhooks import failures
from tests.service.web.surfing import Surfer


def test_the_page_makes_and_changes_a_webhook_with_a_filter(anna, surfer, receiver):
    surfer.open("/settings/programs")
    made = surfer.press("Add a webhook", url=receiver.url, **{"event-message": "on"})
    (hook,) = anna.get("/webhooks")["items"]
    assert hook["events"] == ["message"]
    page = surfer.open(next(each for each in made.links if hook["id"] in each))
    assert "checked" in page.find("input", name="event-message")[0]
    ticks = {"event-message": "on", "event-your_turn": "on"}
    refused = surfer.press("Save the webhook", 422, url="ftp://a", **ticks)
    assert refused.find("input", name="url", value="ftp://a")
    assert "checked" in refused.find("input", name="event-your_turn")[0]
    assert anna.get("/webhooks")["items"] == [hook]
    surfer.press("Save the webhook", url=receiver.url + "/new", format="ntfy", **ticks)
    (changed,) = anna.get("/webhooks")["items"]
    assert (changed["url"], changed["format"]) == (receiver.url + "/new", "ntfy")
    assert set(changed["events"]) == {"message", "your_turn"}


def test_the_page_shows_the_next_try_and_sends_again(world, anna, surfer, hook, receiver):
    receiver.answer = 500
    anna.post(f"{hook}/test")
    world.wait(100)
    page = surfer.open(f"/settings/programs{hook}")
    assert "The receiver answered 500. Next try:" in page.text
    receiver.answer = 204
    surfer.press("Send again")
    world.work()
    page = surfer.open(f"/settings/programs{hook}")
    assert "delivered" in page.text and "Next try" not in page.text


def test_nobody_else_has_the_page(world, hide, hook):
    Surfer(world).sign_in(hide).open(f"/settings/programs{hook}", 404)


def test_a_repaired_webhook_says_that_it_is_still_off(world, anna, surfer, hook, receiver):
    receiver.answer = 410
    anna.post(f"{hook}/test")
    (mail,) = world.mails("webhook_off", anna)
    assert "/settings/programs" in mail.get_body("plain").get_content()
    assert "This webhook is off" in surfer.open("/settings/programs").text
    surfer.open(f"/settings/programs{hook}")
    assert "This webhook is off" in surfer.press("Save the webhook", url=receiver.url + "/a").text
    assert "This webhook is off" not in surfer.press("Turn on").text and anna.get(hook)["active"]
    anna.patch("/me", {"locale": "de"})
    assert "Der Empfänger hat mit 410 geantwortet." in surfer.open("/settings/programs").text


@pytest.mark.parametrize(
    "name", [each for each in dir(failures) if each.isupper() and "_" not in (each[0], each[-1])]
)
def test_every_failure_is_shown_in_its_own_translation(name):
    facts = {"host": "a.example", "status": 301, "seconds": 10, "reason": "it has expired"}
    message = getattr(failures, name)
    translated = translations("de").gettext(message) % facts
    assert failures.in_language("de", message % facts) == translated != message % facts

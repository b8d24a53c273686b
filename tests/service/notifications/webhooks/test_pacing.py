import re

import pytest
from werkzeug.http import http_date

from lamapost_service.common.times import DAY, HOUR, rfc3339
from tests.world import START


def busy(retry_after, status=429):
    def answer(handler):
        handler.send_response(status)
        handler.send_header("Retry-After", retry_after)
        handler.end_headers()

    return answer


def burst(world, player, seconds):
    """An event a second."""
    for _ in range(seconds):
        player.create({"open": True})
        world.wait(1)


@pytest.mark.parametrize(
    ("answer", "seconds"),
    [(busy("600"), 600), (busy(http_date(START + 600), 503), 600), (busy("9" * 400), DAY)],
)
def test_retry_after_holds_the_whole_webhook(world, anna, hook, receiver, answer, seconds):
    receiver.answer = answer
    burst(world, anna, 5)
    anna.post(f"{hook}/test")
    next_tries = {each["next_attempt_at"] for each in anna.get(f"{hook}/deliveries")["items"]}
    assert next_tries == {rfc3339(START + seconds)}
    receiver.answer = 204
    world.wait(seconds - 6)
    assert len(receiver.got) == 1
    world.wait(1)
    assert {each["status"] for each in anna.get(f"{hook}/deliveries")["items"]} == {"delivered"}


@pytest.mark.parametrize(
    "header", ["", "soon", "-5", "nan", "0", "Mon, 01 Jan 0001 00:00:00 +2300"]
)
def test_a_retry_after_that_asks_for_no_wait_leaves_the_schedule(
    world, anna, hook, receiver, header
):
    receiver.answer = busy(header)
    anna.post(f"{hook}/test")
    world.wait(2)
    assert len(receiver.got) == 2


@pytest.mark.parametrize("status", [404, 429, 500])
def test_a_failing_receiver_is_not_tried_for_each_event(world, anna, hook, receiver, status):
    receiver.answer = status
    burst(world, anna, 15)
    assert len(receiver.got) == 4


def test_a_404_that_lasts_an_hour_switches_the_webhook_off(world, anna, hook, receiver):
    receiver.answer = 404
    anna.post(f"{hook}/test")
    world.wait(HOUR - 1)
    assert anna.get(hook)["active"]
    world.wait(HOUR)
    assert not anna.get(hook)["active"] and len(world.mails("webhook_off", anna)) == 1


def test_a_404_that_passes_is_forgotten(world, anna, hook, receiver):
    for _ in range(2):
        receiver.answer = 404
        anna.post(f"{hook}/test")
        world.wait(60)
        receiver.answer = 204
        world.wait(2 * HOUR)
    assert [each["status"] for each in anna.get(f"{hook}/deliveries")["items"]] == ["delivered"] * 2


@pytest.mark.parametrize(("filler", "requests"), [("", 1), ("*" * 200, 3)])
def test_a_chat_gets_its_backlog_in_few_messages(world, anna, hide, receiver, filler, requests):
    game = world.game(anna, hide, name="Friday")
    made = anna.post("/webhooks", {"url": receiver.url, "format": "discord"})
    receiver.answer = busy("600")
    for number in range(9):
        hide.post(f"/games/{game}/messages", {"text": f"line {number}{filler}"})
        world.mover(game, anna, hide).move(game, {"type": "draw"})
        world.wait(10)
    receiver.answer = 204
    world.wait(HOUR)
    messages = [each.json["content"] for each in receiver.got[1:]]
    assert len(messages) == requests
    assert re.findall(r"line (\d)", "".join(messages)) == list("012345678")
    assert all(len(each) <= 2000 and each.count("your turn") <= 1 for each in messages)
    assert "your turn" in messages[0] and messages[0].endswith(f"/games/{game}")
    listed = anna.get(f"/webhooks/{made['id']}/deliveries")["items"]
    assert {each["status"] for each in listed} == {"delivered"}

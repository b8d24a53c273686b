import base64
import hmac
import time
from itertools import pairwise

import sqlalchemy as sa
from standardwebhooks import Webhook

from lamapost_service.common.times import DAY, HOUR
from lamapost_service.notifications.webhooks import deliveries
from lamapost_service.store.models import NoticeRow
from tests import spec_check
from tests.receivers import Receiver


def only_delivery(player, hook):
    [delivery] = player.get(f"{hook}/deliveries")["items"]
    return delivery


def test_delivery_is_signed_by_the_standard(world, receiver):
    world.now = time.time()
    anna = world.player("アンナ")
    made = anna.post("/webhooks", {"url": receiver.url})
    queued = anna.post(f"/webhooks/{made['id']}/test", status=202)
    world.work()
    [(_, headers, body)] = receiver.got
    owner = {"id": anna.id, "name": "アンナ"}
    assert Webhook(made["secret"]).verify(body, headers) == {**queued["event"], "owner": owner}
    key = base64.b64decode(made["secret"].removeprefix("whsec_"))
    signed = f"{queued['id']}.{int(world.now)}.".encode() + body
    digest = base64.b64encode(hmac.digest(key, signed, "sha256")).decode()
    assert headers["webhook-signature"] == f"v1,{digest}"


def test_webhook_gets_its_owners_feed_and_no_more(world, anna, hide, hook, receiver):
    game = world.game(anna, hide)
    for _ in range(4):
        world.mover(game, anna, hide).move(game, {"type": "draw"})
    world.game(hide, "easy")
    sent = [each.json for each in receiver.got]
    for event in sent:
        spec_check.validator("#/components/schemas/WebhookEvent").validate(event)
        assert event.pop("owner") == {"id": anna.id, "name": "anna"}
    assert sent == anna.get("/events")["items"]
    draws = [event["action"] for event in sent if event["type"] == "action"]
    assert {(draw["seat"], "card" in draw) for draw in draws} == {(0, True), (1, False)}


def test_each_webhook_gets_the_types_that_it_chose(world, anna, hide, receiver):
    for kind in ("joined", "game_started"):
        anna.post("/webhooks", {"url": f"{receiver.url}/{kind}", "events": [kind]})
    world.game(anna, hide)
    got = sorted((each.path, each.json["type"]) for each in receiver.got)
    assert got == [("/hook/game_started", "game_started"), ("/hook/joined", "joined")]


def test_fanning_out_twice_sends_once(world, anna, hide, hook, receiver):
    anna.create(hide)
    [events] = world.rows(sa.select(NoticeRow).filter_by(kind="events"))
    world.work()
    deliveries.fan_out(world.site, anna.id, events.data["span"], world.now)
    world.work()
    assert [each.json["type"] for each in receiver.got] == ["game_created", "invited"]


def test_failure_is_retried_soon_under_the_same_id_until_it_is_taken(world, anna, hook, receiver):
    receiver.answer = 500
    anna.post(f"{hook}/test")
    world.wait(10 - world.site.settings.sweep_seconds)
    failing = only_delivery(anna, hook)
    assert (failing["status"], failing["attempts"]) == ("pending", 2)
    assert failing["error"] == "The receiver answered 500."
    assert anna.get(hook)["failing_since"]
    receiver.answer = 200
    world.wait(4 * DAY)
    taken = only_delivery(anna, hook)
    assert (taken["status"], taken["response_status"], taken["error"]) == ("delivered", 200, None)
    assert [each.headers["webhook-id"] for each in receiver.got] == [taken["id"]] * 3
    assert len({each.headers["webhook-timestamp"] for each in receiver.got}) == 3
    assert anna.get(hook)["failing_since"] is None


def test_webhook_that_fails_for_three_days_is_switched_off_and_its_owner_told_once(
    world, anna, hook, receiver
):
    receiver.answer = 503
    anna.post(f"{hook}/test")
    world.wait(DAY)
    anna.post(f"{hook}/test")
    world.wait(2 * DAY - 1)
    assert anna.get(hook)["active"]
    world.wait(HOUR)
    assert not anna.get(hook)["active"]
    assert {each["status"] for each in anna.get(f"{hook}/deliveries")["items"]} == {"failed"}
    tries = len(receiver.got)
    anna.create({"open": True})
    world.wait(DAY)
    assert len(receiver.got) == tries
    [mail] = world.mails("webhook_off", to=anna)
    assert "127.0.0.1" in mail.get_body("plain").get_content()


def test_retries_back_off_for_three_days_while_the_webhook_takes_others(
    world, anna, hook, receiver
):
    refused = anna.post(f"{hook}/test")["id"]

    def picky(handler):
        handler.send_response(500 if handler.headers["webhook-id"] == refused else 204)
        handler.end_headers()

    receiver.answer = picky
    for _ in range(4):
        world.wait(DAY)
        anna.post(f"{hook}/test")
    tries = [each.headers for each in receiver.got if each.headers["webhook-id"] == refused]
    times = [int(headers["webhook-timestamp"]) for headers in tries]
    gaps = [later - earlier for earlier, later in pairwise(times)]
    assert gaps == sorted(gaps)
    assert 3 * DAY <= sum(gaps) < 3 * DAY + HOUR
    assert anna.get(f"{hook}/deliveries")["items"][-1]["status"] == "failed"
    assert anna.get(hook)["active"]


def test_gone_switches_off_at_once_and_a_test_then_gets_one_try(world, anna, hook, receiver):
    receiver.answer = 410
    for tries in (1, 2):
        anna.post(f"{hook}/test")
        world.wait(HOUR)
        assert (len(receiver.got), anna.get(hook)["active"]) == (tries, False)
    receiver.answer = 204
    assert anna.patch(hook, {"active": True})["failing_since"] is None
    anna.create({"open": True})
    world.work()
    assert receiver.got[-1].json["type"] == "game_created"


def test_delivery_is_sent_again_on_request(world, anna, hook, receiver):
    delivery = anna.post(f"{hook}/test")["id"]
    world.work()
    assert anna.post(f"{hook}/deliveries/{delivery}/resend", status=202)["status"] == "pending"
    world.work()
    first, second = receiver.got
    assert first == second
    assert only_delivery(anna, hook)["status"] == "delivered"


def test_delivery_that_a_dead_worker_had_taken_is_sent_later(world, anna, hook, receiver):
    anna.post(f"{hook}/test")
    assert deliveries.claim(world.site, anna.id, hook.rpartition("/")[2], world.now)
    world.work()
    assert receiver.got == []
    world.wait(15)
    assert len(receiver.got) == 1


def test_receiver_that_is_down_is_a_failure_like_any_other(world, anna):
    with Receiver() as stopped:
        hook = "/webhooks/" + anna.post("/webhooks", {"url": stopped.url})["id"]
    anna.post(f"{hook}/test")
    world.work()
    delivery = only_delivery(anna, hook)
    assert (delivery["status"], delivery["response_status"]) == ("pending", None)
    assert "refused" in delivery["error"]

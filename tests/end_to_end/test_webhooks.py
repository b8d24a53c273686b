import select

from standardwebhooks import Webhook

from lamapost_service.notifications.webhooks.jobs import THREADS_AN_OWNER
from lamapost_workers.background.concurrency import THREADS
from tests.processes import end
from tests.receivers import LOOPBACK, Receiver, hang
from tests.servers import eventually


def test_every_event_arrives_under_its_id_though_the_server_is_killed_while_sending(make_host):
    host = make_host(webhook_allow=LOOPBACK)
    server = host.serve()
    anna = host.player("anna")
    with Receiver(hang) as receiver:
        made = anna.post("/webhooks", {"url": receiver.url})
        anna.create({"open": True}, {"email": "hide@example.org"})
        [cut_off, *_] = eventually(lambda: list(receiver.got))
        anna.create({"open": True})
        end(server)
        receiver.answer, receiver.got = 204, []
        host.serve()
        feed = {event["id"] for event in anna.get("/events")["items"]}
        eventually(lambda: {each.json["id"] for each in receiver.got} == feed)
    assert len(feed) == 3
    signer = Webhook(made["secret"])
    ids = {signer.verify(body, head)["id"]: head["webhook-id"] for _, head, body in receiver.got}
    assert ids[cut_off.json["id"]] == cut_off.headers["webhook-id"]


def test_hanging_receivers_hold_few_threads_and_no_turn_or_other_webhook(make_host):
    host = make_host(webhook_allow=LOOPBACK)
    host.serve()
    anna, hide = host.player("anna"), host.player("hide")
    held, most_held = set(), []

    def count_and_hang(handler):
        # A try that timed out has closed its connection, and holds no thread.
        held.add(handler.connection)
        most_held.append(sum(map(is_open, list(held))))
        hang(handler)

    with Receiver(count_and_hang) as hanging, Receiver() as quick:
        hooks = [anna.post("/webhooks", {"url": hanging.url})["id"] for _ in range(10)]
        hide.post("/webhooks", {"url": quick.url, "events": ["message"]})
        for number in range(THREADS["webhook"] + 1):
            anna.post(f"/webhooks/{hooks[number % 10]}/test")
        eventually(lambda: len(most_held) >= THREADS_AN_OWNER)
        game = anna.create("steady")
        eventually(lambda: anna.move(game))
        eventually(lambda: anna.view(game)["you"]["legal_actions"], about="the bot's answer")
        hide.post(f"/games/{hide.create('easy')}/messages", {"text": "hola"})
        eventually(lambda: quick.got)
    assert max(most_held) == THREADS_AN_OWNER


def is_open(connection):
    return not select.select([connection], [], [], 0)[0]

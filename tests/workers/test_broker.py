from queue import SimpleQueue

from lamapost_workers.background import broker


def test_a_message_can_be_acknowledged_after_its_connection_is_gone(make_world, redis):
    """A pool thread may take up a task only once the worker has connected anew."""
    site = make_world(broker_url=redis.url).site
    with broker.connect(site) as app, app.connection_for_read() as connection:
        broker.send(app, "tick", "a job")
        message = connection.default_channel.basic_get("moves")
    redis.stop()
    message.ack()
    assert message.acknowledged


def test_a_job_that_is_due_soon_is_sent_by_its_latest_timer(monkeypatch):
    sent = SimpleQueue()
    monkeypatch.setattr(broker, "send", lambda app, kind, job_id: sent.put(job_id))
    sender = broker._BackgroundSender(None)
    sender.send_after("tick", "tick.1", 600)
    first = sender._timers["tick.1"]
    sender.send_after("tick", "tick.1", 0)
    assert sent.get(timeout=60) == "tick.1" and first.finished.is_set()

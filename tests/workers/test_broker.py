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

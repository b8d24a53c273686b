import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from lamapost_service.notifications.outgoing_mail import delivery, smtp_session
from tests.servers import eventually
from tests.smtp_servers import Guarded, Picky

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data")


def send(world):
    delivery.deliver(world.site.settings, "us+a@example.org", "a@example.org", b"To: a\r\n\r\nb")


def test_many_mails_from_many_threads_share_one_sign_in(make_world):
    with Guarded("right") as server, ThreadPoolExecutor(4) as pool:
        list(pool.map(send, [make_world(smtp_url=server.url_for("me:right"))] * 12))
    assert (len(server.mails), len(server.sign_ins)) == (12, 1)


class TwoASession(Picky):
    async def handle_MAIL(self, server, session, envelope, address, options):
        session.count = getattr(session, "count", 0) + 1
        if session.count <= 2:
            return await super().handle_MAIL(server, session, envelope, address, options)
        if self.refusals["then"] is None:
            server.transport.close()
        return self.refusals["then"] or "250 OK"


@pytest.mark.parametrize("then", [None, "421 4.4.2 Too many messages", "530 5.7.0 Sign in again"])
def test_a_session_that_the_server_ends_is_replaced_and_no_mail_goes_twice(make_world, then):
    with TwoASession(then=then) as server:
        world = make_world(smtp_url=server.url)
        for _ in range(5):
            send(world)
    assert len(server.mails) == 5


def test_an_idle_session_is_ended(make_world, monkeypatch):
    class Polite(Picky):
        goodbyes = 0

        async def handle_QUIT(self, server, session, envelope):
            self.goodbyes += 1
            return "221 Bye"

    monkeypatch.setattr(smtp_session, "IDLE_SECONDS", 0.05)
    with Polite() as server:
        send(make_world(smtp_url=server.url))
        eventually(lambda: server.goodbyes)
        assert server.goodbyes == 1


@pytest.mark.slow
def test_only_the_answer_to_a_whole_message_may_take_long(make_world, monkeypatch, caplog):
    class Slow(Picky):
        hangs = True

        async def handle_MAIL(self, *given):
            await asyncio.sleep(60 * self.hangs)
            return await super().handle_MAIL(*given)

        async def handle_DATA(self, *given):
            await asyncio.sleep(1.5)
            return await super().handle_DATA(*given)

    monkeypatch.setattr(smtp_session, "TIMEOUT_SECONDS", 1)
    with Slow() as server:
        world = make_world(smtp_url=server.url)
        world.game(world.player("anna", mail=True), "easy")
        assert "takes no mail" in caplog.text and "timed out" in caplog.text
        server.hangs = False
        world.wait(60)
    assert len(server.mails) == 1

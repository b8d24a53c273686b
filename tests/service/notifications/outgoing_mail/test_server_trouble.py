"""The whole site backs off from an SMTP server that takes no mail."""

import dataclasses

import pytest

from lamapost_service.common.times import HOUR
from lamapost_service.invitations.site import Newcomer, invite
from lamapost_service.maintenance import statistics
from tests.smtp_servers import Guarded, Picky

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data")


def write_to(world, *names):
    invite(world.site, [Newcomer(f"{name}@example.org") for name in names], True, world.now)
    world.work()


def trouble_seconds(world):
    return statistics.read(world.site, world.now).mail_trouble_seconds


def test_a_wrong_password_is_tried_for_the_site_and_not_for_each_mail(make_world, caplog):
    with Guarded("right") as server:
        world = make_world(smtp_url=server.url_for("me:wrong"))
        write_to(world, *"abcde")
        world.wait(60)
        assert (len(server.sign_ins), trouble_seconds(world)) == (5, 60)
        world.wait(HOUR)
        assert len(server.sign_ins) == 14
        server.secret = "wrong"
        world.wait(600)
    assert (len(server.mails), trouble_seconds(world)) == (5, 0)
    (error,) = [each.message for each in caplog.records if each.levelname == "ERROR"]
    assert "535" in error


def test_new_settings_are_tried_at_once_and_the_waiting_mail_follows(make_world):
    with Guarded("right") as server:
        world = make_world(smtp_url=server.url_for("me:wrong"))
        write_to(world, *"abc")
        world.wait(HOUR)
        mended = dataclasses.replace(world.site.settings, smtp_url=server.url_for("me:right"))
        world.site.settings = mended
        write_to(world, "d")
        world.wait(1)
    # The mail that made the last try keeps its own wait.
    assert len(server.mails) == 3


def test_a_paused_account_is_tried_seldom_however_much_mail_waits(make_world):
    with Picky(DATA="554 Message rejected: Sending paused for this account") as server:
        world = make_world(smtp_url=server.url)
        write_to(world, *"abcdefghijkl")
        world.wait(60)
        # Each try is made with both senders.
        assert len(server.mails) <= 2 * 8 and trouble_seconds(world) == 60
        server.refusals, server.mails = {}, []
        world.wait(600)
    assert len(server.mails) == 12


class Selective(Picky):
    """Refuses only mail to those whose address begins with x."""

    def refusal(self, command, envelope):
        return envelope.rcpt_tos[:1] >= ["x"] and self.refusals.get(command)


@pytest.mark.parametrize(
    ("refusal", "refused", "longest_delay"),
    [
        ({"RCPT": "450 4.1.2 Domain not found"}, ["x1", "x2", "x3"], 0),
        ({"DATA": "554 5.7.1 Not this one"}, ["x1"], 0),
        ({"DATA": "554 5.7.1 Not this one"}, ["x1", "x2", "x3"], 62),
    ],
)
def test_mail_that_is_always_refused_does_not_stop_the_rest(
    make_world, refusal, refused, longest_delay
):
    with Selective(**refusal) as server:
        world = make_world(smtp_url=server.url)
        write_to(world, *refused)
        world.wait(1022)
        write_to(world, "anna")
        world.wait(longest_delay)
    assert [mail["To"] for mail in server.mails].count("anna@example.org") == 1

"""An outage lengthens what waits for an answer, as it does turns."""

import pytest

from lamapost_service.accounts import mail_tokens
from lamapost_service.errors import ServiceError
from lamapost_service.games.clocks import uptime
from lamapost_service.invitations.site import Newcomer, invite
from lamapost_service.maintenance import pruning
from lamapost_service.moderation import roster
from tests.service.rigging import DAY, HOUR


def test_a_waiting_game_has_14_days_of_running_and_two_of_them_after_its_warning(world, anna, hide):
    game = anna.create(hide)
    world.wait(DAY)
    world.outage(20 * DAY)
    world.wait(11 * DAY - 1)
    assert not world.mails("expiry", anna)
    world.wait(1)
    assert world.mails("expiry", anna)
    world.outage(5 * DAY)
    world.wait(2 * DAY - 1)
    assert anna.view(game)["status"] == "waiting"
    world.wait(1)
    assert anna.view(game)["status"] == "cancelled"


@pytest.mark.parametrize("hold", ["paused", "asleep"])
def test_a_pause_or_a_sleep_has_30_days_of_running(world, anna, hide, hold):
    game = world.game(anna, hide, turn_seconds=HOUR, bank_seconds=0)
    if hold == "paused":
        for player in (anna, hide):
            player.put(f"/games/{game}/pause", {"active": True})
    while not anna.view(game)[hold]:
        world.wait(HOUR)
    world.outage(40 * DAY)
    world.wait(30 * DAY - 1)
    assert anna.view(game)[hold]
    world.wait(1)
    assert not anna.view(game)[hold]


@pytest.mark.parametrize("purpose", mail_tokens.OUTLAST_OUTAGES)
def test_an_invitations_token_lasts_its_time_of_running(world, purpose):
    site, mail_token = world.site, mail_tokens.MailToken(address="guest@example.org")
    world.outage(3 * DAY)
    token = mail_tokens.issue(site, purpose, mail_token, "seed", world.now)
    for _ in range(2):
        world.wait(DAY)
        world.now += 200 * DAY
        assert mail_tokens.find(site, purpose, token, world.now) == mail_token
        uptime.note_sweep(site, world.now)
    world.wait(mail_tokens.LIFETIMES[purpose] - 2 * DAY - 1)
    pruning.prune(site, world.now)
    assert mail_tokens.find(site, purpose, token, world.now) == mail_token
    world.wait(1)
    with pytest.raises(ServiceError):
        mail_tokens.find(site, purpose, token, world.now)
    world.wait(HOUR)
    pruning.prune(site, world.now)
    assert not world.dump()["tickets"]


def test_a_sign_in_link_keeps_its_date(world, anna):
    token = mail_tokens.issue(
        world.site, "sign-in", mail_tokens.MailToken(anna.id), "seed", world.now
    )
    world.outage(2 * HOUR)
    with pytest.raises(ServiceError):
        mail_tokens.find(world.site, "sign-in", token, world.now)


def test_a_site_invitation_stays_outstanding(world):
    site = world.site
    invite(site, [Newcomer("guest@example.org")], False, world.now)
    world.outage(30 * DAY)
    for wait, outstanding in ((21 * DAY - 1, 1), (1, 0)):
        world.wait(wait)
        pruning.prune(site, world.now)
        assert len(roster.invited(site, "", world.now)) == outstanding
        assert len(world.dump()["invitations"]) == outstanding

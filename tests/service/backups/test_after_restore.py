import pytest

from lamapost_service.backups import save_and_restore
from lamapost_service.maintenance import game_checks
from tests.service.incoming_mail.post import answer, offered, text, unchanged_by
from tests.service.rigging import DAY, HOUR, seconds


@pytest.fixture
def path(tmp_path):
    (made := tmp_path / "site.backup").touch()
    return made


def restore(world, path):
    """Gives the mail that follows."""
    sent = len(world.mails())
    save_and_restore.restore(world.site, path, replace=True)
    world.wait(600)
    return world.mails()[sent:]


def test_a_waiting_turn_is_mailed_again_with_all_its_time(world, anna, hide, path):
    game = world.game(anna, hide, turn_seconds=DAY, bank_seconds=0)
    mover = world.mover(game, anna, hide)
    world.wait(23 * HOUR)
    turn = mover.view(game)["turn"]
    save_and_restore.back_up(world.site, path)
    world.wait(5 * DAY)
    restored_at = world.now
    (mail,) = restore(world, path)
    assert (mail["X-Lamapost-Kind"], mail["To"].addresses[0].addr_spec) == ("turn", mover.email)
    view = mover.view(game)
    assert (view["turn"], seconds(view["deadline"])) == (turn, restored_at + DAY)
    assert list(game_checks.faults(world.site, world.now)) == []
    reminders = len(world.mails("reminder"))
    world.wait(23 * HOUR)
    assert len(world.mails("reminder")) == reminders + 1
    answer(world, mail, offered(mail)[0])
    assert mover.view(game)["turn"] > turn


def test_a_reply_to_mail_from_the_lost_time_is_told_that_it_no_longer_works(
    world, anna, hide, path
):
    game = world.game(anna, hide, name="Sunday")
    world.wait(600)
    save_and_restore.back_up(world.site, path)
    world.mover(game, anna, hide).move(game)
    world.wait(600)
    lost = world.mails("turn")[-1]
    restore(world, path)
    (told,) = unchanged_by(world, lambda: answer(world, lost, offered(lost)[0]))
    assert "no longer works" in text(told) and "Sunday" not in told.as_string()
    assert answer(world, lost, "thank you") == []
    assert answer(world, lost, "draw", sender="stranger@example.org") == []


def test_a_turn_whose_mail_was_still_queued_is_mailed_once(world, anna, hide, path):
    game = world.game(anna, hide)
    world.mover(game, anna, hide).move(game)
    save_and_restore.back_up(world.site, path)
    world.wait(600)
    assert [mail["X-Lamapost-Kind"] for mail in restore(world, path)] == ["turn"]


def test_a_match_has_one_mail_and_fresh_deadlines_in_every_round(world, anna, path):
    game = world.game(anna, "steady", rounds_at_once=3, turn_seconds=DAY, bank_seconds=0)
    world.wait(HOUR)
    save_and_restore.back_up(world.site, path)
    restored_at = world.now
    (mail,) = restore(world, path)
    assert mail["X-Lamapost-Kind"] == "turn" and anna.view(game)["match"]["size"] == 3
    assert [seconds(each["deadline"]) for each in anna.get("/games")["items"]] == [
        restored_at + DAY
    ] * 3


def test_a_paused_game_stays_paused_and_is_not_mailed(world, anna, hide, path):
    game = world.game(anna, hide)
    for each in (anna, hide):
        each.put(f"/games/{game}/pause", {"active": True})
    world.wait(600)
    save_and_restore.back_up(world.site, path)
    before = anna.view(game)
    assert restore(world, path) == [] and anna.view(game) == before

"""News is told once, through an upgrade, a retry, and two mails at one moment."""

import pytest
from alembic import op
from alembic.operations import Operations
from alembic.runtime.migration import MigrationContext

from lamapost_engine import Action
from lamapost_service.common.times import DAY, HOUR
from lamapost_service.games import moves
from lamapost_service.incoming_mail.receiving import receive
from lamapost_service.notifications.outgoing_mail import delivery
from lamapost_service.store import migrations, people
from lamapost_service.store.migrations.versions.release_1_2 import v25_news_marks
from tests.service.incoming_mail.post import answer, reply_to, text
from tests.service.notifications.outgoing_mail.test_story import ENDING, rounds_of
from tests.service.rigging import DRAW, QUIT, play, rig, table_of_two
from tests.smtp_servers import Picky


def match_of_three(world):
    """Anna is to move in each round, and can be followed by hide going out with a 3."""
    anna, hide = world.player("anna", mail=True), world.player("hide")
    rounds = rounds_of(anna, world.game(anna, hide, rounds_at_once=3, turn_seconds=14 * DAY))
    for each in rounds:
        rig(world, each, "345L", "3", top="3")
    world.wait(HOUR)
    return anna, hide, rounds


def go_out(world, anna, hide, game):
    anna.move(game, play("3"))
    world.now += 1
    hide.move(game, play("3"))
    world.now += 1


def add_marks_as_an_upgrade_does(world):
    with (
        migrations.changing_tables(world.site.db) as connection,
        Operations.context(MigrationContext.configure(connection)),
    ):
        op.drop_table("news_marks")
        v25_news_marks.upgrade()


def test_after_an_upgrade_a_match_tells_what_followed_the_last_own_move(world):
    anna, hide, (first, second, third) = match_of_three(world)
    go_out(world, anna, hide, first)
    anna.move(third, DRAW)
    go_out(world, anna, hide, second)
    hide.post(f"/games/{first}/messages", {"text": "Two in a row"})
    hide.move(third, DRAW)
    add_marks_as_an_upgrade_does(world)
    world.wait(HOUR)
    told = text(world.mails("turn", anna)[-1])
    assert ENDING.findall(told) == ["B"] and "Two in a row" in told and "To talk," not in told


def test_after_an_upgrade_a_classic_game_tells_what_followed_the_last_own_move(world):
    anna, hide = world.player("anna", mail=True), world.player("hide")
    game = rig(world, world.game(anna, hide), "1", "2", top="1")
    while anna.view(game)["round"] < 3:
        world.mover(game, anna, hide).move(game, QUIT)
    if world.mover(game, anna, hide) is hide:
        hide.move(game, DRAW)
    add_marks_as_an_upgrade_does(world)
    world.wait(HOUR)
    assert ENDING.findall(text(world.mails("turn", anna)[-1])) == ["2"]


def test_a_retried_mail_says_the_same(make_world):
    with Picky() as server:
        world = make_world(smtp_url=server.url)
        anna, hide, rounds = match_of_three(world)
        server.refusals, server.mails = {"DATA": "451 4.3.0 Try later"}, []
        go_out(world, anna, hide, rounds[0])
        world.wait(HOUR)
        server.refusals = {}
        world.wait(DAY)
    assert len(server.mails) > 2 and len({text(mail) for mail in server.mails}) == 1
    assert ENDING.findall(text(server.mails[-1])) == ["A"]


@pytest.mark.parametrize("fails", [False, True])
def test_of_two_mails_at_one_moment_only_one_tells_an_ending(world, monkeypatch, fails):
    anna, hide, rounds = match_of_three(world)
    status, deliver = reply_to(world.mails("turn", anna)[-1], "status"), delivery.deliver

    def while_another_is_written(*mail):
        monkeypatch.setattr(delivery, "deliver", deliver)
        receive(world.site, status, world.now)
        world.work()
        if fails:
            raise delivery.Stuck("try later")
        deliver(*mail)

    monkeypatch.setattr(delivery, "deliver", while_another_is_written)
    go_out(world, anna, hide, rounds[0])
    world.wait(HOUR)
    assert world.mails("answer", anna)
    assert ENDING.findall("".join(map(text, world.mails(to=anna)))) == ["A"]


@pytest.mark.parametrize("was_on_the_web", [False, True])
def test_talk_is_not_lost_when_a_reply_settles_a_turn_that_no_mail_has_told(world, was_on_the_web):
    anna, hide = world.player("anna", mail=True), world.player("hide")
    game = table_of_two(world, anna, hide, "3456L", "126L")
    if was_on_the_web:
        anna.move(game, DRAW)
        hide.move(game, DRAW)
    world.wait(HOUR)
    mail = world.mails("turn", anna)[-1]
    hide.post(f"/games/{game}/messages", {"text": "Welcome Grandma"})
    answer(world, mail, "draw")
    hide.move(game, DRAW)
    receive(world.site, reply_to(mail, "routine"), world.now)
    world.wait(DAY / 2)
    assert "".join(map(text, world.mails(to=anna))).count("Welcome Grandma") == 1


def test_a_turn_mail_says_who_is_on_holiday(world):
    anna, hide, rounds = match_of_three(world)
    go_out(world, anna, hide, rounds[0])
    holiday = {"since": world.now, "until": world.now + 3 * DAY, "games": "wait"}
    people.update(world.site.db, hide.id, holiday=holiday)
    world.wait(HOUR)
    told = text(world.mails(to=anna)[-1])
    assert "hide is on holiday until January 7." in told
    assert "Points for those cards: anna 19." in told


@pytest.mark.parametrize("turn_mail_follows", [False, True])
def test_a_receipt_leaves_the_hands_to_a_turn_mail_that_follows(world, turn_mail_follows):
    anna, hide = world.player("anna", mail=True), world.player("hide")
    first, second = rounds_of(anna, world.game(anna, hide, rounds_at_once=2))
    rig(world, first, "345L", "126L", top="3")
    rig(world, second, "345L", "126L", top="3", to_move=1)
    world.wait(HOUR)
    mail = world.mails("turn", anna)[-1]
    if turn_mail_follows:
        moves.act(
            world.site,
            hide.id,
            second,
            hide.view(second)["turn"],
            Action("draw"),
            world.now,
            by_mail=True,
        )
    receive(world.site, reply_to(mail, "rename Anna Vidal"), world.now)
    world.wait(HOUR)
    (receipt,) = world.mails("done", anna)
    assert ("3 4 5 llama" in text(receipt)) != turn_mail_follows
    assert (world.mails("turn", anna)[-1]["X-Lamapost-Turns"].count(",") == 1) == turn_mail_follows

"""When a reply is unclear or late, nothing is played that was not meant."""

from contextlib import closing

import pytest

from tests.service.incoming_mail.post import answer, hand_in, links, moves_of, text, unchanged_by
from tests.world import World

OFFER = "Did you mean “draw”? Reply “yes”."


def let_two_turns_pass(turn):
    for player in (turn.mover, turn.other):
        player.move(turn.game, {"type": "draw"})


def test_a_typo_is_offered_and_yes_takes_it(world, turn):
    (sent,) = unchanged_by(world, lambda: answer(world, turn.mail, "darw"))
    assert OFFER in text(sent)
    answer(world, sent, "yes")
    assert [e["action"]["type"] for e in turn.mover.events(turn.game, "action")] == ["draw"]


def test_a_typo_beside_another_command_is_offered_too(world, turn):
    (sent,) = answer(world, turn.mail, "darw\nsay good luck")
    assert OFFER in text(sent) and len(turn.mover.events(turn.game, "message")) == 1
    answer(world, sent, "yes")
    assert moves_of(turn.mover, turn.game) == [1]


@pytest.mark.parametrize(
    ("locale", "typo", "yes"), [("ca", "rboa", "Sí, gràcies"), ("ja", "darw", "はい")]
)
def test_an_offer_is_made_and_taken_in_the_players_language(world, turn, locale, typo, yes):
    turn.mover.patch("/me", {"locale": locale})
    (sent,) = answer(world, turn.mail, typo)
    assert sent["Content-Language"] == locale and "Did you mean" not in text(sent)
    answer(world, sent, yes)
    assert moves_of(turn.mover, turn.game) == [1]


def test_yes_never_plays_a_later_turn(world, turn):
    (sent,) = answer(world, turn.mail, "darw")
    let_two_turns_pass(turn)
    unchanged_by(world, lambda: answer(world, sent, "yes"))


def test_a_typo_in_reply_to_an_old_mail_is_not_offered_for_the_present_turn(world, turn):
    let_two_turns_pass(turn)
    (sent,) = answer(world, turn.mail, "darw")
    assert OFFER not in text(sent)
    (sent,) = unchanged_by(world, lambda: answer(world, sent, "yes"))
    assert "offered nothing" in text(sent)


def test_yes_beside_a_move_is_a_filler_unless_another_move_was_offered(world, turn):
    (sent,) = answer(world, turn.mail, "darw")
    unchanged_by(world, lambda: answer(world, sent, "yes\nquit"))
    answer(world, turn.mail, "yes\nquit")
    assert moves_of(turn.mover, turn.game) == [1]


@pytest.mark.parametrize(
    ("content_type", "cause"),
    [("application/pkcs7-mime", "S/MIME"), ("application/ms-tnef", "winmail.dat")],
)
def test_a_body_that_cannot_be_read_gets_its_cause_named(world, turn, content_type, cause):
    head = f"From: {turn.mover.email}\nTo: {turn.mail['Reply-To']}\nContent-Type: {content_type}"
    (sent,) = unchanged_by(world, lambda: hand_in(world, f"{head}\n\nAAAA".encode()))
    assert cause in text(sent)


@pytest.mark.parametrize("body", ["quit\nauto", "routine\nquit", "draw\nauto"])
def test_a_stale_move_sets_no_orders(world, turn, body):
    let_two_turns_pass(turn)
    (sent,) = unchanged_by(world, lambda: answer(world, turn.mail, body))
    assert "Routine was not changed" in text(sent)


def test_a_yes_that_may_be_taken_back_has_the_move_offered_again(world, turn):
    (sent,) = answer(world, turn.mail, "darw")
    (again,) = unchanged_by(world, lambda: answer(world, sent, "yes\nWarte mal"))
    assert OFFER in text(again)
    answer(world, again, "Yes please. Thanks, Anna")
    assert moves_of(turn.mover, turn.game) == [1]


@pytest.mark.parametrize(("mail_links", "end"), [("on", "?action=quit"), ("off", "=quit%0D%0A")])
def test_an_offer_starts_with_the_button_of_its_move(tmp_path, mail_links, end):
    with closing(World(tmp_path, mail_links=mail_links)) as world:
        players = [world.player(name, mail=True) for name in ("anna", "hide")]
        (mail,) = world.mails("turn", world.mover(world.game(*players), *players))
        (sent,) = unchanged_by(world, lambda: answer(world, mail, "I quit\nSmoking"))
        assert links(sent)[0].endswith(end) and links(sent).count(links(sent)[0]) == 2

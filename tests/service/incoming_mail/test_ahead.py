"""`ahead` answers the question that a mail asked about a round which waits for someone else."""

from types import SimpleNamespace

import pytest

from lamapost_engine.orders import Orders
from lamapost_service.accounts import mail_tokens
from lamapost_service.accounts.mail_tokens import MailToken
from lamapost_service.i18n.command_words import QUESTION
from lamapost_service.notifications.outgoing_mail import reply_addresses
from tests.service.incoming_mail.post import answer, hand_in, text


@pytest.fixture
def asked(world, anna, hide):
    """A round that waits for Hide, and a way to reply to a mail that asked Anna about it."""
    first = world.game(anna, hide, rounds_at_once=2)
    rounds = anna.get(f"/matches/{anna.view(first)['match']['id']}")["games"]
    view = next(each for each in rounds if not each["you"]["legal_actions"])
    game, label = view["id"], view["match"]["label"]
    anna.put(f"/games/{game}/orders", Orders().with_routine(None).to_json())

    def question():
        return anna.get(f"/games/{game}/question")["question"]

    pending = [[QUESTION, question()["id"], label]]
    mail_token = MailToken(anna.id, first, None, anna.email, {}, pending)
    token = mail_tokens.issue(world.site, "reply", mail_token, "a mail", world.now)
    head = f"From: {anna.email}\nTo: {reply_addresses.address_for(world.site.settings, token)}\n"

    def reply(body):
        sent = hand_in(world, f"{head}\n{body.format(label)}".encode())
        return [each for each in sent if each["X-Lamapost-Kind"] in ("answer", "done")]

    return SimpleNamespace(game=game, label=label, reply=reply, held=lambda: question()["answer"])


@pytest.mark.parametrize(
    "line", ["ahead {}: quit", "Ahead: I quit", "per endavant {}: em planto", "予約 {}: 降りる"]
)
def test_the_answer_is_kept_and_nothing_moves(anna, asked, line):
    assert asked.reply(line) == []
    assert asked.held() == {"type": "quit"} and anna.events(asked.game, "action") == []


@pytest.mark.parametrize("line", ["ahead F: quit", "ahead {}: soon", "yes"])
def test_another_round_another_word_or_yes_is_no_answer(asked, line):
    assert len(asked.reply(line)) == 1 and asked.held() is None


@pytest.mark.parametrize("line", ["{}: quit", "ahead {}: quit\nHang on"])
def test_a_plain_move_or_a_doubt_is_offered_as_the_answer(world, asked, line):
    (sent,) = asked.reply(line)
    assert f"Did you mean “ahead {asked.label}: quit”?" in text(sent) and asked.held() is None
    answer(world, sent, "yes")
    assert asked.held() == {"type": "quit"}


def test_it_never_takes_a_turn_that_has_come(anna, hide, asked):
    anna.delete(f"/games/{asked.game}/orders")
    hide.move(asked.game, {"type": "draw"})
    (sent,) = asked.reply("ahead {}: quit")
    assert "Your turn has come" in text(sent) and len(anna.events(asked.game, "action")) == 1

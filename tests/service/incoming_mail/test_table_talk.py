"""What someone writes beside a move reaches the table or is offered."""

from urllib.parse import unquote

import pytest

from tests.service.incoming_mail.post import answer, links, moves_of, text, unchanged_by

WORDS = "Pol, you are going DOWN! 😈"
MOVE = f"Hi all,\nI'll draw a card.\n{WORDS}\nLove, Gran\n\nSent from my iPad"
ASKS = "Send these words to the table?"


def reply(world, mail, body):
    """Gives the answers."""
    sent = answer(world, mail, body)
    return [each for each in sent if each["X-Lamapost-Kind"] in ("answer", "done")]


def said(turn):
    return [event["text"] for event in turn.other.events(turn.game, "message")]


def choice(turn):
    return turn.mover.get("/me")["mail_talk"]


@pytest.mark.parametrize(
    ("word", "posted", "chosen"),
    [
        *((yes, [WORDS], "send") for yes in ("Yes please", "Sí", "はい")),
        *((no, [], "never") for no in ("No", "No, thanks", "No, gràcies", "いいえ")),
        ("No, that was for you alone.", [], "never"),
    ],
)
def test_the_first_words_are_asked_about_and_the_answer_lasts(world, turn, word, posted, chosen):
    assert choice(turn) == "ask"
    (sent,) = reply(world, turn.mail, MOVE)
    assert moves_of(turn.mover, turn.game) == [1] and said(turn) == []
    assert sent["X-Lamapost-Kind"] == "answer" and f"• {WORDS}\n\n{ASKS}" in text(sent)
    assert "Gran" not in text(sent) and "Top card" not in text(sent)
    assert reply(world, sent, word) == []
    assert (said(turn), choice(turn)) == (posted, chosen)


def test_the_buttons_write_yes_and_no_and_a_second_yes_posts_nothing(world, turn):
    (sent,) = reply(world, turn.mail, MOVE)
    yes, no = (unquote(link).partition("body=")[2].strip() for link in links(sent))
    assert (yes, no) == ("yes", "no")
    reply(world, sent, yes)
    reply(world, sent, yes)
    assert said(turn) == [WORDS]


def test_a_yes_that_may_be_taken_back_has_the_words_offered_again(world, turn):
    (sent,) = reply(world, turn.mail, MOVE)
    (again,) = unchanged_by(world, lambda: reply(world, sent, "yes\nWarte mal"))
    reply(world, again, "yes")
    assert said(turn) == [WORDS]


def test_with_send_the_words_are_in_the_mail_that_the_move_causes(world, turn):
    turn.mover.patch("/me", {"mail_talk": "send"})
    (sent,) = answer(world, turn.mail, MOVE)
    assert (sent["X-Lamapost-Kind"], sent["To"]) == ("turn", turn.other.email)
    assert WORDS in text(sent) and said(turn) == [WORDS]


def test_with_never_a_move_has_no_answer(world, turn):
    turn.mover.patch("/me", {"mail_talk": "never"})
    assert reply(world, turn.mail, MOVE) == []
    assert moves_of(turn.mover, turn.game) == [1] and said(turn) == []


@pytest.mark.parametrize("chosen", ["ask", "send"])
@pytest.mark.parametrize("move", ["", "I'll play the 4.\nI'll play the 5.", "B: draw"])
def test_words_with_no_move_made_are_only_offered_and_decide_nothing(world, turn, chosen, move):
    turn.mover.patch("/me", {"mail_talk": chosen})
    (sent,) = unchanged_by(world, lambda: reply(world, turn.mail, f"{move}\n{WORDS}"))
    if "Did you mean" in text(sent):
        (sent,) = reply(world, sent, "no")
    assert ASKS in text(sent)
    reply(world, sent, "yes")
    assert said(turn)[0].endswith(WORDS) and choice(turn) == chosen


def test_words_beside_a_stale_move_are_not_sent(world, turn):
    turn.mover.patch("/me", {"mail_talk": "send"})
    turn.mover.move(turn.game, {"type": "draw"})
    (sent,) = unchanged_by(world, lambda: reply(world, turn.mail, MOVE))
    assert ASKS in text(sent)


def test_words_for_a_public_game_are_only_offered(world, anna, hide):
    game = world.game(anna, hide, visibility="public")
    mover = world.mover(game, anna, hide)
    mover.patch("/me", {"mail_talk": "send"})
    (sent,) = reply(world, world.mails("turn", mover)[-1], MOVE)
    assert "anyone can read" in text(sent) and mover.events(game, "message") == []
    reply(world, sent, "no")
    assert moves_of(mover, game) == [1] and mover.get("/me")["mail_talk"] == "send"


def test_an_offered_move_comes_first_and_the_talk_is_offered_afterwards(world, turn):
    (first,) = reply(world, turn.mail, "draw\nThe kids loved the beach.")
    assert "Did you mean “draw”?" in text(first) and ASKS not in text(first)
    (second,) = reply(world, first, "yes")
    assert moves_of(turn.mover, turn.game) == [1] and said(turn) == [] and ASKS in text(second)
    reply(world, second, "yes")
    assert said(turn) == ["The kids loved the beach."]


def test_a_long_text_is_offered_whole_and_posted_in_pieces(world, turn):
    turn.mover.patch("/me", {"mail_talk": "send"})
    story = " ".join(f"We had rain for {n} days in the garden." for n in range(10, 30))
    (sent,) = reply(world, turn.mail, f"I'll draw a card.\n{story}")
    assert story in text(sent) and said(turn) == []
    reply(world, sent, "yes")
    assert " ".join(said(turn)) == story and len(said(turn)) == 2


def test_offered_words_are_in_no_log_and_go_with_the_account(world, turn, caplog):
    caplog.set_level("DEBUG", "lamapost_service")
    reply(world, turn.mail, MOVE)
    assert "going DOWN" in str(world.dump())
    (asked,) = [m for m in answer(world, turn.mail, "delete my account") if "deletion" in str(m)]
    answer(world, asked, "delete my account")
    assert "going DOWN" not in str(world.dump()) + caplog.text


def test_the_choice_is_on_the_settings_page_and_in_the_export(surfer, anna):
    surfer.open("/settings/mail")
    surfer.press("Save", mail_talk="never")
    assert anna.get("/me/export")["player"]["mail_talk"] == "never"
    assert anna.send("PATCH", "/me", {"mail_talk": "always"}).status_code == 422

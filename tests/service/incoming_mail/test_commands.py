"""The commands that are not moves."""

import re

import pytest

from lamapost_service.accounts import addresses, profiles
from lamapost_service.common.times import DAY
from lamapost_service.i18n.command_words import words_of
from lamapost_service.i18n.languages import LOCALES
from lamapost_service.incoming_mail.commands import COMMANDS
from lamapost_service.incoming_mail.reading import read
from lamapost_service.incoming_mail.requests import said_in
from lamapost_service.jobs import notices
from lamapost_service.jobs.notices import Notice
from lamapost_service.notifications.outgoing_mail.writing import guide
from lamapost_service.notifications.outgoing_mail.writing.words import Words
from tests.service.incoming_mail.post import answer, kinds, text, unchanged_by
from tests.service.incoming_mail.reading import mails as made


def test_an_address_is_confirmed_by_a_reply_from_that_very_address(world):
    anna = world.player("anna", email="Anna@example.org")
    (mail,) = world.mails("confirm")
    assert unchanged_by(world, lambda: answer(world, mail, "confirm", "x@example.org")) == []
    (asked,) = unchanged_by(world, lambda: answer(world, mail, "What is this?\nstatus"))
    (done,) = answer(world, asked, "確認")
    assert anna.get("/me")["email_confirmed"]
    assert done["To"] == "Anna@example.org"


def test_an_address_that_another_player_has_is_not_confirmed(world, hide):
    anna = world.player("anna", email=hide.email)
    answer(world, world.mails("confirm")[0], "confirm")
    assert not anna.get("/me")["email_confirmed"]


def invite(world, anna, **guest):
    game = anna.create({"email": "guest@example.org", **guest})
    return game, world.mails("invitation")[-1]


def test_join_makes_a_guests_account_and_seats_them(world, anna):
    game, mail = invite(world, anna, name="Núria", locale="ca")
    (refused,) = unchanged_by(world, lambda: answer(world, mail, "join", anna.email))
    assert "sent to someone else" in text(refused)
    (asked,) = unchanged_by(world, lambda: answer(world, mail, "help\ndraw"))
    assert "Per fer «roba», primer cal" in text(asked) and "Com s'hi juga" in text(asked)
    answer(world, mail, "M'hi apunto!\nlanguage ja")
    view = anna.view(game)
    assert (view["status"], view["seats"][1]["name"]) == ("active", "Núria")
    (status,) = answer(world, mail, "status")
    assert "手札" in text(status)


def test_join_seats_the_player_who_has_the_address(world, anna, hide):
    game, mail = invite(world, anna, email=hide.email)
    answer(world, mail, "join")
    assert anna.view(game)["seats"][1]["player_id"] == hide.id


def test_a_move_in_answer_to_an_invitation_is_not_made(world, anna, hide):
    game = anna.create(hide)
    answer(world, world.mails("invitation")[0], "join\ndraw")
    assert (anna.view(game)["status"], anna.view(game)["turn"]) == ("active", 1)


@pytest.mark.parametrize("by_name", [True, False])
def test_decline_frees_the_seat_and_the_creator_is_told(world, anna, hide, by_name):
    game = anna.create(hide if by_name else {"email": "guest@example.org"})
    (mail,) = world.mails("invitation")
    answer(world, mail, "decline")
    answer(world, mail, "join")
    assert anna.view(game)["seats"][1]["state"] == "open"
    assert [each["To"] for each in world.mails("declined")] == [anna.email]
    assert kinds(world.mails(to=mail["To"])) == ["invitation", "done", "answer"]


def test_the_creator_cannot_decline_their_own_seat(world, anna):
    answer(world, invite(world, anna)[1], "decline")
    (sent,) = unchanged_by(world, lambda: answer(world, world.mails("declined")[0], "decline"))
    assert "Cancel it instead" in text(sent)


def test_a_guest_who_unsubscribes_is_not_invited_again(world, anna):
    assert answer(world, invite(world, anna)[1], "unsubscribe") == []
    invite(world, anna)
    assert len(world.mails("invitation")) == 1


def test_unsubscribe_outranks_a_games_own_choice(world, turn):
    profiles.set_game_mail(world.site, turn.mover.id, turn.game, "every_turn", world.now)
    answer(world, turn.mail, "draw\nunsubscribe")
    turn.other.move(turn.game, {"type": "draw"})
    world.wait(4 * DAY)
    assert world.mails(to=turn.mover)[-1] is turn.mail


@pytest.mark.parametrize("word", ["subscribe", "Dona’m d’alta!", "配信再開"])
def test_subscribe_undoes_unsubscribe(world, turn, word):
    answer(world, turn.mail, "draw\nunsubscribe")
    assert kinds(answer(world, turn.mail, word)) == ["answer"]
    turn.other.move(turn.game, {"type": "draw"})
    world.wait(300)
    assert len(world.mails("turn", turn.mover)) == 2


def test_the_answer_to_subscribe_takes_the_move_whose_mail_was_never_sent(world, turn):
    answer(world, turn.mail, "draw\nunsubscribe")
    turn.other.move(turn.game, {"type": "draw"})
    world.wait(300)
    answer(world, answer(world, turn.mail, "subscribe")[0], "draw")
    assert turn.mover.view(turn.game)["turn"] == 4


def test_subscribe_outranks_that_games_own_choice(world, turn):
    profiles.set_game_mail(world.site, turn.mover.id, turn.game, "none", world.now)
    answer(world, turn.mail, "draw\nsubscribe")
    turn.other.move(turn.game, {"type": "draw"})
    world.wait(300)
    assert len(world.mails("turn", turn.mover)) == 2


@pytest.mark.parametrize(("reason", "stays"), [("unsubscribed", False), ("bounced", True)])
def test_subscribe_lifts_a_mute_unless_it_is_for_a_bounce(world, turn, reason, stays):
    addresses.mute(world.site, turn.mover.email, reason, world.now)
    unchanged_by(world, lambda: answer(world, turn.mail, "subscribe", "other@example.org"))
    answer(world, turn.mail, "subscribe")
    assert addresses.is_muted(world.site, turn.mover.email) == stays


def test_a_guest_who_subscribes_is_invited_again(world, anna):
    _, mail = invite(world, anna)
    answer(world, mail, "unsubscribe")
    assert kinds(answer(world, mail, "subscribe")) == ["done"]
    invite(world, anna)
    assert len(world.mails("invitation")) == 2


def test_table_talk_is_carried_in_the_next_turn_mail(world, turn):
    (sent,) = answer(world, turn.mail, "draw\nsay Bon dia, <b>Hide</b>!")
    assert f"{turn.mover.name}: “Bon dia, <b>Hide</b>!”" in text(sent)


def test_auto_plays_the_turn_and_the_next_mail_says_what_it_did(world, turn):
    answer(world, turn.mail, "auto")
    assert turn.mover.view(turn.game)["turn"] > 1
    while len(mails := world.mails("turn", turn.mover)) == 1:
        assert turn.other.move(turn.game, {"type": "quit"})
        world.wait(300)
    assert turn.mover.view(turn.game)["round"] > 1
    assert re.search("(went out in|Everyone quit) round 1", text(mails[-1]))
    assert re.search("Routine .* for you|You had to quit", text(mails[-1]))


def test_auto_and_manual_work_out_of_turn_and_from_an_old_mail(world, turn):
    orders = f"/games/{turn.game}/orders"
    answer(world, turn.mail, "draw")
    assert kinds(answer(world, turn.mail, "auto 8")) == ["done"]
    assert turn.mover.get(orders).items() >= {"quit_at": 8, "stuck": "draw"}.items()
    answer(world, turn.mail, "manual")
    turn.mover.get(orders, 404)


def test_back_wakes_the_game_and_repeats_nothing_that_was_told(world, anna):
    game = world.game(anna, "easy", bank_seconds=0)
    while not anna.view(game)["asleep"]:
        world.wait(DAY)
    notice = world.mails("stand_in")[-1]
    assert "the game sleeps" in text(notice)
    (summary,) = [m for m in answer(world, notice, "back") if m["X-Lamapost-Kind"] == "answer"]
    assert "The stand-in" not in text(summary) and "Top card" in text(summary)
    assert not anna.view(game)["seats"][0]["stand_in"]


def test_help_lists_the_commands_and_the_rules(world, turn):
    (sent,) = unchanged_by(world, lambda: answer(world, turn.mail, "help"))
    assert "“auto 8”" in text(sent) and "Fewest points wins" in text(sent)
    assert "“subscribe”" in text(sent)


@pytest.mark.parametrize("locale", LOCALES)
def test_the_table_the_words_and_the_help_have_the_same_commands(locale):
    assert set(COMMANDS) == set(words_of(locale)["commands"])
    listed = " ".join(
        line.rpartition(": ")[0] for line in guide.commands(Words(locale, "UTC")).lines
    )
    quoted = re.findall("[“„«「](.+?)[”“»」]", listed)
    typed = [each.replace(" / ".join(LOCALES), "ca") for each in quoted]
    said = [said_in(read(made.mail(each.replace("…", "Anna"))), True).requests for each in typed]
    assert all(said)
    assert {request.name for each in said for request in each} == set(COMMANDS)


@pytest.mark.parametrize(
    ("body", "deletes"),
    [
        ("delete my account", True),
        ("esborra el meu compte", True),
        ("削除する", True),
        ("確認", True),
        ("確認します。\n少々お待ちください。", False),
        ("I confirm", False),
        ("yes", False),
        ("confrim", False),
    ],
)
def test_only_its_own_words_delete_an_account(world, anna, body, deletes):
    anna.post("/me/deletion", {}, 202)
    (mail,) = world.mails("deletion")
    assert "reply “delete my account”" in text(mail)
    sent = answer(world, mail, body)
    assert kinds(sent) == ["deleted" if deletes else "answer"]
    assert ("is deleted" if deletes else "was not deleted") in text(sent[0])
    anna.get("/me", 401 if deletes else 200)


def test_asking_for_deletion_on_another_mail_brings_the_question(world, turn):
    sent = unchanged_by(world, lambda: answer(world, turn.mail, "delete my account"))
    assert sorted(kinds(sent)) == ["deletion", "done"]


def test_an_account_is_deleted_by_confirming_that_mail_and_no_other(world, turn):
    turn.mover.post("/me/deletion", {}, 202)
    answer(world, turn.mail, "confirm")
    turn.mover.get("/me")
    answer(world, world.mails("deletion")[0], "confirm")
    turn.mover.get("/me", 401)


def test_the_operators_welcome_is_taken_by_a_reply(world, anna):
    data = {"kind": "welcome", "address": "new@example.org", "locale": "ca"}
    notices.store(world.site, Notice(data), world.now)
    (done,) = answer(world, world.mails("welcome")[0], "m'hi apunto")
    assert (done["To"], done["Content-Language"]) == ("new@example.org", "ca")

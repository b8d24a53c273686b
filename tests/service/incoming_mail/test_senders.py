"""Whose a reply is: spellings of a mailbox, second addresses, and mail with no token."""

import pytest
from marshmallow import ValidationError

from lamapost_service.accounts import addresses, mail_tokens
from lamapost_service.backups import save_and_restore
from lamapost_service.common.times import DAY
from lamapost_service.games.clocks import uptime
from lamapost_service.inputs.fields import Address
from tests.clients import PASSWORD
from tests.service.incoming_mail.post import (
    answer,
    hand_in,
    kinds,
    links,
    moves_of,
    reply_to,
    text,
    unchanged_by,
)

WORK = "work@example.com"
CARRIERS = [f"{local}@docomo.example.jp" for local in ("a..b", "a.", '"a..b"', '"a."')]


def first_turn(world, address):
    player = world.player("mover", mail=address)
    game = world.game(player, "easy")
    return player, game, world.mails("turn")[-1]


def shows_no_game(mail, game):
    return (
        not mail["X-Lamapost-Game"] and game["name"] not in text(mail) and "hand" not in text(mail)
    )


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Anna+llama@example.org", "anna@EXAMPLE.org", True),
        ("anna+a@example.org", "anna+b+c@example.org", True),
        ("an.na@gmail.com", "a.nna+x@gmail.com", True),
        ("an.na@example.org", "anna@example.org", False),
        ("an.na@gmail.com.example.org", "anna@gmail.com.example.org", False),
        ("anna@example.org", "anna@example.com", False),
        ("+a@example.org", "+b@example.org", False),
    ],
)
def test_case_a_tag_and_gmails_dots_make_no_other_mailbox(one, other, same):
    assert addresses.same_mailbox(one, other) == same


def test_another_spelling_moves_and_is_answered_at_the_confirmed_address(world):
    player, game, mail = first_turn(world, "an.na+llama@gmail.com")
    (sent,) = answer(world, mail, "status", "anna@gmail.com")
    assert sent["To"] == player.email
    answer(world, mail, "quit", "anna@gmail.com")
    assert len(moves_of(player, game)) == 1


def test_a_spelling_that_is_another_players_never_acts(world, anna):
    player, game, mail = first_turn(world, "anna+kid@example.org")
    (sent,) = unchanged_by(world, lambda: answer(world, mail, "quit\nstatus", anna.email))
    assert sent["To"] == anna.email and shows_no_game(sent, player.view(game))


def test_whoever_answers_anothers_mail_is_told_and_its_player_is_asked_nothing(world, turn):
    (sent,) = unchanged_by(world, lambda: answer(world, turn.mail, "draw", turn.other.email))
    assert sent["To"] == turn.other.email and "sent to someone else" in text(sent)
    assert shows_no_game(sent, turn.mover.view(turn.game))
    assert answer(world, turn.mail, "Nice hand", turn.other.email) == []


@pytest.mark.parametrize("header", ["In_Reply_To", "References"])
def test_a_reply_to_from_is_matched_by_the_message_id(world, turn, header):
    thread = turn.mail["References"]
    ids = {"In_Reply_To": thread, header: f"{thread} {turn.mail['Message-ID']}"}
    answer(world, turn.mail, "draw", To=turn.mail["From"], **ids)
    assert moves_of(turn.mover, turn.game) == [1]


def test_a_games_thread_id_matches_nothing(world, turn):
    raw = reply_to(turn.mail, "draw", To=turn.mail["From"], In_Reply_To=turn.mail["References"])
    (sent,) = unchanged_by(world, lambda: hand_in(world, raw))
    assert "could not tell which" in text(sent) and shows_no_game(sent, turn.mover.view(turn.game))
    assert hand_in(world, raw) == []


def test_private_mail_to_the_plain_address_gets_nothing(world, turn):
    headers = {"To": turn.mail["From"], "In_Reply_To": "<a@example.org>"}
    assert answer(world, turn.mail, "Lunch on Sunday at mine", **headers) == []


@pytest.mark.parametrize("form", ["{} {}", "{}%2B{}", "<{} {}>", '"{} {}'])
def test_a_plus_that_a_mailto_handler_spoilt_is_understood(world, turn, form):
    to = form.format(*turn.mail["Reply-To"].split("+"))
    to = to.replace("@", '"@') if to.startswith('"') else to
    hand_in(world, f"From: {turn.mover.email}\nTo: {to}\n\ndraw\n".encode())
    assert moves_of(turn.mover, turn.game) == [1]


def notice_of(world, turn, body="draw"):
    (notice,) = unchanged_by(world, lambda: answer(world, turn.mail, body, WORK))
    assert notice["To"] == turn.mover.email and WORK in text(notice)
    return notice


def test_a_move_from_a_second_address_is_made_once_both_have_confirmed(world, turn):
    notice = notice_of(world, turn, "quit")
    assert answer(world, turn.mail, "draw", WORK) == []
    (confirmation,) = answer(world, notice, "confirm")
    assert addresses.owner(world.site, WORK) is None and moves_of(turn.mover, turn.game) == []
    (told,) = [each for each in answer(world, confirmation, "confirm") if each["To"] == WORK]
    assert "has been played" in text(told)
    assert [e["action"]["type"] for e in turn.mover.events(turn.game, "action")] == ["draw"]


def test_a_held_move_is_made_when_the_address_is_confirmed_by_its_link(world, turn):
    (confirmation,) = answer(world, notice_of(world, turn), "confirm")
    token = links(confirmation)[0].rpartition("/")[2]
    addresses.confirm(
        world.site, mail_tokens.find(world.site, "confirm", token, world.now), world.now
    )
    assert moves_of(turn.mover, turn.game) == [1]


def test_a_held_move_never_plays_a_later_turn(world, turn):
    (confirmation,) = answer(world, notice_of(world, turn, "quit"), "confirm")
    for player in (turn.mover, turn.other):
        player.move(turn.game, {"type": "draw"})
    (told,) = [each for each in answer(world, confirmation, "confirm") if each["To"] == WORK]
    assert "was not played" in text(told) and told["X-Lamapost-Turn"] == "3"


def test_the_new_address_cannot_add_itself_and_the_player_hears_why(world, turn):
    notice = notice_of(world, turn)
    (again,) = unchanged_by(world, lambda: answer(world, notice, "confirm", WORK))
    assert again["To"] == turn.mover.email and "cannot add itself" in text(again)
    assert kinds(answer(world, again, "confirm")) == ["confirm"]


@pytest.mark.parametrize("body", ["OK", "yes", "はい", "Who is that?"])
def test_acknowledging_the_notice_adds_no_address(world, turn, body):
    notice = notice_of(world, turn)
    (sent,) = unchanged_by(world, lambda: answer(world, notice, body))
    assert "No address was added" in text(sent)


def test_after_a_restore_the_waiting_turn_has_a_new_mail_that_works(world, turn, tmp_path):
    world.wait(0)
    save_and_restore.back_up(world.site, tmp_path / "backup")
    deadline = turn.mover.view(turn.game)["deadline"]
    answer(world, turn.mail, "draw")
    (lost,) = world.mails("turn", turn.other)
    world.now += 5 * DAY
    save_and_restore.restore(world.site, tmp_path / "backup", replace=True)
    uptime.note_sweep(world.site, world.now)
    _, again = world.mails("turn", turn.mover)
    assert turn.mover.view(turn.game)["deadline"] > deadline
    assert "Jan 12" in text(again) and "Jan 7" in text(turn.mail)
    (told,) = unchanged_by(world, lambda: answer(world, lost, "draw"))
    assert "no longer works" in text(told)
    answer(world, again, "quit")
    assert [e["action"]["type"] for e in turn.mover.events(turn.game, "action")] == ["quit"]


def test_a_new_main_address_gets_a_mail_for_the_waiting_turn(world, turn):
    turn.mover.patch("/me", {"email": WORK, "current_password": PASSWORD})
    answer(world, world.mails("confirm", WORK)[0], "confirm")
    (mail,) = world.mails("turn", WORK)
    answer(world, mail, "draw")
    assert moves_of(turn.mover, turn.game) == [1]


def test_an_address_that_bounced_is_answered_and_told_how_to_get_mail_again(world, turn):
    addresses.mute(world.site, turn.mover.email, "bounced", world.now)
    (sent,) = answer(world, turn.mail, "status")
    assert "If it works again, reply “confirm”" in text(sent)


@pytest.mark.parametrize("typed", CARRIERS)
def test_an_old_carrier_address_is_invited_by_mail_and_plays_as_a_guest(world, turn, typed):
    sent = answer(world, turn.mail, f"new game {typed}")
    (invitation,) = [each for each in sent if each["X-Lamapost-Kind"] == "invitation"]
    local, domain = typed.replace('"', "").split("@")
    assert dict(invitation.raw_items())["To"] == f'"{local}"@{domain}'
    answer(world, invitation, "join")
    assert world.mails("done")[-1]["To"] == invitation["To"]
    assert addresses.owner(world.site, f"{local}@{domain}")


@pytest.mark.parametrize("typed", CARRIERS)
def test_an_old_carrier_address_signs_up_is_invited_and_replies(world, anna, typed):
    stored = typed.replace('"', "")
    player = world.player("keitai", email=typed)
    sign = "From: {}\nTo: {}\n\n{}\n".format
    hand_in(world, sign(typed, world.mails("confirm")[0]["Reply-To"], "confirm").encode())
    assert (player.get("/me")["email"], player.get("/me")["email_confirmed"]) == (stored, True)
    game = anna.create({"email": stored})
    hand_in(world, sign(stored, world.mails("invitation")[0]["Reply-To"], "join").encode())
    assert anna.view(game)["seats"][1]["name"] == "keitai"


@pytest.mark.parametrize(
    "typed", [".a@example.jp", '"a..b@example.jp', '"a .b."@example.jp', "a.@jp", "a.@x..jp"]
)
def test_no_other_irregular_address_is_taken(typed):
    with pytest.raises(ValidationError):
        Address().deserialize(typed)

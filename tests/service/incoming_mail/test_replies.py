"""Who may move by mail, and what each kind of reply gets."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from lamapost_service.common.times import DAY
from lamapost_service.incoming_mail.reading import reply
from lamapost_service.incoming_mail.reading.trimming import LARGEST_MAIL
from lamapost_service.incoming_mail.receiving import receive
from tests.service.incoming_mail.post import (
    answer,
    hand_in,
    kinds,
    offered,
    reply_to,
    text,
    unchanged_by,
)


def draws(turn):
    return [e["action"]["turn"] for e in turn.mover.events(turn.game, "action")]


def test_a_move_that_is_taken_gets_no_answer(world, turn):
    (sent,) = answer(world, turn.mail, "Hello!\ndraw\nDraw.")
    assert draws(turn) == [1]
    assert (sent["X-Lamapost-Kind"], sent["To"]) == ("turn", turn.other.email)


def test_the_reply_address_is_short_enough_and_survives_a_change_of_case(make_world):
    world = make_world(mail_from=f"{'L' * 37}@Example.net")
    anna = world.player("anna", mail=True)
    game = world.game(anna, "easy")
    (mail,) = world.mails("turn")
    assert len(mail["Reply-To"].partition("@")[0]) <= 64
    answer(world, mail, "quit", sender="ANNA@example.org", To=mail["Reply-To"].swapcase())
    assert anna.view(game)["turn"] > int(mail["X-Lamapost-Turn"])


@pytest.mark.parametrize(
    ("body", "why"),
    [
        ("Nice weather", "no command"),
        ("draw?", "no command"),
        ("juga 9", "its card (1 to 6, or llama)"),
        ("auto 100", "0 to 31 points"),
        ("idioma fr", "or its language"),
        ("subscribe\nunsubscribe", "rule each other out"),
        ("draw\nquit", "more than one move"),
        ("auto\nmanual", "rule each other out"),
        ("auto 99", "0 to 31 points"),
        ("say " + "a" * 501, "1 to 500 characters"),
        ("draw\nquit\nauto", "Routine was not changed"),
        ("decline", "already started"),
    ],
    ids=lambda value: value[:20],
)
def test_a_reply_in_doubt_changes_nothing_and_is_told_why(world, turn, body, why):
    (sent,) = unchanged_by(world, lambda: answer(world, turn.mail, body))
    assert (sent["X-Lamapost-Kind"], sent["To"]) == ("answer", turn.mover.email)
    assert why in text(sent)


def test_an_illegal_move_is_answered_with_a_mail_that_takes_a_legal_one(world, turn):
    card = next(card for card in "135" if f"play {card}" not in offered(turn.mail))
    (sent,) = unchanged_by(world, lambda: answer(world, turn.mail, f"play {card}"))
    assert "does not fit" in text(sent) or "do not hold" in text(sent)
    answer(world, sent, "draw")
    assert draws(turn) == [1]


@pytest.mark.parametrize("locale", ["ca", "ja"])
def test_a_refusal_is_in_the_players_language(world, turn, locale):
    turn.mover.patch("/me", {"locale": locale})
    (sent,) = answer(world, turn.mail, "decline")
    assert "started" not in text(sent) and "did not work" not in text(sent)


@pytest.mark.parametrize("late", ["draw", "quit"])
def test_an_answer_to_yesterdays_mail_never_plays_todays_turn(world, turn, late):
    answer(world, turn.mail, "draw")
    turn.other.move(turn.game, {"type": "draw"})
    (sent,) = unchanged_by(world, lambda: answer(world, turn.mail, late))
    assert (sent["X-Lamapost-Kind"], sent["X-Lamapost-Turn"]) == ("answer", "3")
    answer(world, sent, "draw")
    assert draws(turn) == [1, 2, 3]


def test_an_answer_sent_out_of_turn_cannot_play_the_turn_to_come(world, turn):
    answer(world, turn.mail, "draw")
    (status,) = answer(world, turn.mail, "status")
    turn.other.move(turn.game, {"type": "draw"})
    assert kinds(unchanged_by(world, lambda: answer(world, status, "draw"))) == ["answer"]


def test_a_message_acts_once_however_many_threads_bring_it(world, turn):
    raw = reply_to(turn.mail, "say hello\nstatus")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: receive(world.site, raw, world.now), range(8)))
    assert len(turn.mover.events(turn.game, "message")) == len(world.mails("answer")) == 1


def test_a_message_is_not_counted_as_taken_unless_its_effect_is_committed(world, turn, monkeypatch):
    raw = reply_to(turn.mail, "say hello\ndraw")
    with monkeypatch.context() as broken, pytest.raises(ZeroDivisionError):
        broken.setattr("lamapost_service.games.turns.play_on", lambda *_: 1 / 0)
        hand_in(world, raw)
    hand_in(world, raw)
    assert draws(turn) == [1]
    assert len(turn.mover.events(turn.game, "message")) == 1


@pytest.mark.parametrize(
    "headers",
    [
        {"Auto_Submitted": "auto-replied"},
        {"Subject": "Out of office: Your turn"},
        {"To": f"lamapost+{'a' * 26}@localhost", "From": "stranger@example.org"},
        {"To": "lamapost@localhost", "From": "stranger@example.org", "In_Reply_To": "<a@b>"},
        {"To": "lamapost@localhost", "Auto_Submitted": "auto-replied", "In_Reply_To": "<a@b>"},
        {"To": "somebody@localhost", "In_Reply_To": "<a@b>"},
        {"From": "anna@example.org, hide@example.org"},
    ],
    ids=str,
)
def test_robots_strangers_and_mail_for_others_get_silence(world, turn, headers):
    assert unchanged_by(world, lambda: answer(world, turn.mail, "draw", **headers)) == []


def test_a_token_of_another_purpose_moves_nothing(world, turn):
    link = turn.mail["List-Unsubscribe"].strip("<>").rpartition("/")[2]
    for address in (turn.mail["Return-Path"].strip("<>"), f"lamapost+{link}@localhost"):
        (sent,) = unchanged_by(world, lambda a=address: answer(world, turn.mail, "draw", To=a))
        assert "no longer works" in text(sent)


def test_a_token_expires(world, turn):
    world.now += 121 * DAY
    world.work()
    (sent,) = answer(world, turn.mail, "status")
    assert "no longer works" in text(sent) and not sent["X-Lamapost-Game"]


def test_the_envelopes_token_outranks_the_headers(world, turn):
    hand_in(world, reply_to(turn.mail, "draw"), "lamapost+wrong@localhost")
    assert draws(turn) == []
    hand_in(world, reply_to(turn.mail, "draw", To="list@example.org"), turn.mail["Reply-To"])
    assert draws(turn) == [1]


@pytest.mark.parametrize("raw", [b"", b"\xff\x00" * 99, b"To: lamapost+\x00@x\nFrom: a@b\n\ndraw"])
def test_bytes_that_are_no_mail_are_dealt_with(world, raw):
    assert hand_in(world, raw) == []


def test_an_oversized_reply_changes_nothing(world, turn):
    raw = reply_to(turn.mail, "draw") + b"\n" * LARGEST_MAIL
    assert unchanged_by(world, lambda: hand_in(world, raw)) == []


def test_the_body_is_read_only_for_a_good_token_or_a_confirmed_sender(world, turn, monkeypatch):
    bodies = []
    monkeypatch.setattr(
        reply, "written_in", lambda mail, *_: bodies.append(mail) or reply.Written()
    )
    answer(world, turn.mail, "draw", "someone@example.org", To="lamapost+wrong@localhost")
    assert bodies == []
    answer(world, turn.mail, "draw")
    assert len(bodies) == 1


@pytest.mark.parametrize(
    ("results", "moves"),
    [
        (["mx.example.net; dkim=pass header.d=example.org"], True),
        (["mx.example.net; dmarc=fail", "mx.example.net; dmarc=pass"], False),
        (["other.example.net; dmarc=pass"], False),
        ([], False),
    ],
)
def test_a_named_server_must_vouch_for_the_sender(make_world, results, moves):
    world = make_world(mail_authserv_id="mx.example.net")
    anna = world.player("anna", mail=True)
    game = world.game(anna, "easy")
    (mail,) = world.mails("turn")
    head = "".join(f"Authentication-Results: {each}\n" for each in results).encode()
    hand_in(world, head + reply_to(mail, "quit"))
    assert (anna.view(game)["turn"] > int(mail["X-Lamapost-Turn"])) == moves


def test_answers_to_one_address_are_rationed_and_moves_are_not(make_world):
    world = make_world(rate_limits="on")
    anna = world.player("anna", mail=True)
    game = world.game(anna, "easy")
    (mail,) = world.mails("turn")
    assert sum(len(answer(world, mail, "I am a robot")) for _ in range(14)) == 10
    answer(world, mail, "quit")
    assert anna.view(game)["turn"] > int(mail["X-Lamapost-Turn"])

"""A child's mail goes to the guardian, and a reply acts for the child."""

import pytest

from lamapost_service.accounts import addresses
from lamapost_service.common.times import DAY, HOUR, rfc3339
from lamapost_service.grammar.interpreting import interpret
from tests.clients import PASSWORD
from tests.service.incoming_mail.post import hand_in, html, offered, reply_to, text


@pytest.fixture
def alone(world, anna, mia):
    """Starts a game that waits for Mia, and in which her guardian has no seat."""
    return lambda: world.game(anna, mia.seat, "easy", seated=False)


def test_two_children_and_their_parent_each_get_their_own_turn(world, anna, mia, adopt):
    leo = adopt(anna, "Leo")
    game, threads = world.game(anna, mia.seat, leo.seat), set()
    for _ in range(3):
        mover, mail = world.mover(game, anna, mia, leo), world.mails("turn", anna)[-1]
        is_child = mover is not anna
        assert mail["X-Lamapost-For"] == (mover.id if is_child else None)
        assert (f"For “{mover.name}”" in mail["Subject"]) == is_child
        for body in (text(mail), html(mail)):
            assert (f"This mail is for {mover.name}" in body) == is_child
        threads.add(mail["References"])
        hand_in(world, reply_to(mail, offered(mail)[0]))
        assert anna.view(game)["history"][-1]["seat"] == mover.view(game)["you"]["seat"]
        world.wait(HOUR)
    assert len(threads) == 3


def test_a_move_in_the_childs_name_is_offered_and_is_no_table_talk(world, mia, alone):
    game = alone()
    before = mia.view(game)
    (answer,) = hand_in(world, reply_to(world.mails("turn")[0], "Mia draws a card."))
    assert mia.view(game) == before and "Mia draws" not in text(answer)
    hand_in(world, reply_to(answer, "yes"))
    assert len(mia.view(game)["you"]["hand"]) == len(before["you"]["hand"]) + 1


@pytest.mark.parametrize(
    ("locale", "words", "move"),
    [
        ("de", "Mia legt das Lama.", "play llama"),
        ("de", "Mia steigt aus", "quit"),
        ("es", "Mia se planta", "quit"),
        ("ca", "La Mia juga el 4", "play 4"),
        *(("de", each, "None") for each in ("Opa zieht", "Mia zieht um", "Mia zieht nicht")),
        *(("en", each, "None") for each in ("Mia played the 4", "If Mia draws")),
    ],
)
def test_only_the_childs_own_move_now_is_offered(locale, words, move):
    action, sure, _ = interpret(words, "Mia", locale, None)
    assert (str(action), sure) == (move, False)


@pytest.mark.parametrize(
    "command",
    [
        *("delete my account", "rename Zoe", "timezone Asia/Tokyo", "language ja", "holiday 3"),
        *("confirm", "new game x@example.org", "rematch", "join"),
    ],
)
def test_a_reply_changes_no_account_and_starts_nothing(world, anna, mia, alone, command):
    alone()
    before = anna.get("/me"), mia.get("/me"), world.dump()["games"]
    (answer,) = hand_in(world, reply_to(world.mails("turn")[0], command))
    assert answer["X-Lamapost-For"] == mia.id and "cannot do this" in text(answer)
    assert (anna.get("/me"), mia.get("/me"), world.dump()["games"]) == before


def test_a_reply_from_an_unknown_address_is_put_to_the_guardian(world, anna, mia, alone):
    game = alone()
    before = mia.view(game)["turn"]
    (asked,) = hand_in(world, reply_to(world.mails("turn")[0], "quit", "anna@work.example"))
    assert (asked["To"], asked["X-Lamapost-For"]) == (anna.email, None)
    assert mia.view(game)["turn"] == before


def test_the_guardians_quiet_hours_and_holiday_hold(world, anna, mia, alone):
    anna.patch("/me", {"quiet_hours": {"start": "11:00", "end": "14:00"}})
    game = alone()
    assert not world.mails("turn")
    anna.patch("/me", {"quiet_hours": None})
    assert len(world.mails("turn")) == 1
    turn = mia.view(game)["turn"]
    anna.patch("/me", {"holiday": {"until": rfc3339(world.now + 9 * DAY), "games": "wait"}})
    world.wait(8 * DAY)
    assert mia.view(game)["turn"] == turn and not world.mails("reminder")


def test_unsubscribing_reaches_from_guardian_to_child_and_not_back(world, anna, mia, alone):
    alone()
    (mail,) = world.mails("turn")
    hand_in(world, reply_to(mail, "unsubscribe"))
    assert (anna.get("/me")["mail"], mia.get("/me")["mail"]) == ("every_turn", "none")
    hand_in(world, reply_to(mail, "subscribe"))
    game = world.game(anna, "easy")
    mia.put(f"/games/{mail['X-Lamapost-Game']}/mail", {"mail": "every_turn"})
    (own,) = [each for each in world.mails("turn") if each["X-Lamapost-Game"] == game]
    hand_in(world, reply_to(own, "unsubscribe"))
    before = len(world.mails())
    alone()
    world.wait(2 * DAY)
    assert len(world.mails()) == before


def test_a_bounce_stops_the_childs_mail_and_a_new_address_takes_it_over(world, anna, mia, alone):
    first = alone()
    (old,) = world.mails("turn")
    addresses.mute(world.site, anna.email, "bounced", world.now)
    second = alone()
    assert len(world.mails("turn")) == 1
    anna.patch("/me", {"email": "new@example.org", "current_password": PASSWORD})
    addresses.adopt(world.site, anna.id, "new@example.org", world.now)
    moved = world.mails("turn", "new@example.org")
    assert {(m["X-Lamapost-Game"], m["X-Lamapost-For"]) for m in moved} == {
        (first, mia.id),
        (second, mia.id),
    }
    before = mia.view(first)["turn"]
    hand_in(world, reply_to(old, "quit", "new@example.org"))
    assert mia.view(first)["turn"] == before


def test_mail_that_a_strangers_table_causes_is_marked_too(world, anna, hide, mia):
    made = hide.post("/games", {"opponents": [{"open": True}] * 2})
    anna.post(f"/games/{made['id']}/join", mia.seat | {"invite_code": made["invite_code"]})
    hide.put(f"/games/{made['id']}/seats/1", {"bot": "easy"})
    (mail,) = world.mails("withdrawn", anna)
    assert mail["X-Lamapost-For"] == mia.id and "For “Mia”" in mail["Subject"]


def test_a_childs_name_does_not_make_a_reply_look_automatic(world, anna, mia, alone):
    anna.patch(mia.path, {"name": "Out of office: draw"})
    game = alone()
    hand_in(world, reply_to(world.mails("turn")[0], "quit"))
    seat = mia.view(game)["you"]["seat"]
    own = [e["action"] for e in mia.events(game, "action") if e["action"]["seat"] == seat]
    assert [each["type"] for each in own] == ["quit"]

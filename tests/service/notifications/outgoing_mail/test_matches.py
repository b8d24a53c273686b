"""A match is told in few mails, each about all of its rounds."""

from urllib.parse import urlsplit

import pytest

from lamapost_service.common.times import DAY, HOUR
from tests.service.incoming_mail.post import answer, kinds, links, text, turns_in
from tests.service.notifications.outgoing_mail.test_settings import move_house
from tests.service.rigging import DRAW


def rounds_of(player, game):
    match = player.get(f"/matches/{player.view(game)['match']['id']}")
    return {view["match"]["label"]: view for view in match["games"]}


def waiting(player, game):
    rounds = rounds_of(player, game).items()
    return {label: view["turn"] for label, view in rounds if view["you"]["legal_actions"]}


@pytest.fixture
def match(world, anna, hide):
    """Rounds A and C wait for anna, and B and D for hide."""
    game = world.game(anna, hide, rounds_at_once=4)
    for label, view in rounds_of(anna, game).items():
        if (mover := world.mover(view["id"], anna, hide)) is (hide if label in "AC" else anna):
            mover.move(view["id"], DRAW)
    world.wait(HOUR)
    return game


def test_one_mail_shows_every_round_that_waits_each_with_its_buttons(world, anna, match):
    (mail,), rounds = world.mails("turn", anna), rounds_of(anna, match)
    assert turns_in(mail) == waiting(anna, match) and list(turns_in(mail)) == ["A", "C"]
    assert mail["X-Lamapost-Game"] == match
    assert mail["X-Lamapost-Match"] == rounds["A"]["match"]["id"]
    pages = [urlsplit(url).path for url in links(mail) if "/turn/" in url]
    actions = [len(rounds[label]["you"]["legal_actions"]) for label in turns_in(mail)]
    assert [pages.count(page) for page in dict.fromkeys(pages)] == actions
    for label in turns_in(mail):
        assert f": {' '.join(rounds[label]['you']['hand'])}\n" in text(mail)


def test_further_rounds_are_gathered_in_one_mail_that_is_held_no_longer_than_the_delay(
    world, anna, hide, match
):
    for label in waiting(hide, match):
        hide.move(rounds_of(hide, match)[label]["id"], DRAW)
        world.wait(100)
    world.wait(world.site.settings.mail_delay_seconds - 200)
    assert [len(turns_in(mail)) for mail in world.mails("turn", anna)] == [2, 4]
    world.wait(HOUR)
    assert len(world.mails("turn", anna)) == 2


def test_a_move_in_one_round_does_not_put_off_the_mail_of_another(world, anna, hide, match):
    rounds = rounds_of(anna, match)
    hide.move(rounds["B"]["id"], DRAW)
    world.wait(world.site.settings.mail_delay_seconds - 1)
    anna.move(rounds["A"]["id"], DRAW)
    world.wait(1)
    assert list(turns_in(world.mails("turn", anna)[-1])) == ["B", "C"]


def test_one_absence_brings_one_reminder_and_one_word_of_the_stand_in(world, anna, match):
    world.wait(3 * DAY)
    mails = world.mails(to=anna)
    assert (kinds(mails).count("reminder"), kinds(mails).count("stand_in")) == (1, 1)
    assert turns_in(world.mails("reminder", anna)[0]) == turns_in(world.mails("turn", anna)[0])


def test_the_word_of_the_stand_in_names_each_round_whose_time_ran_out(world, anna, match):
    world.wait(3 * DAY)
    (mail,) = world.mails("stand_in", anna)
    assert "ran out in round A and round C." in text(mail)


def test_the_rules_in_a_matchs_mail_do_not_end_it_at_40_points(world, anna, match):
    anna.create({"email": "guest@example.org"}, rounds_at_once=5)
    (invitation,) = world.mails("invitation", "guest@example.org")
    asked = [invitation, world.mails("turn", anna)[0]]
    for mail in [invitation, *(answer(world, each, "help")[0] for each in asked)]:
        assert "rounds are added up" in text(mail) and "has 40 points" not in text(mail)


def test_a_match_has_one_result_mail_with_the_matchs_points(world, anna, hide, match):
    for player in (anna, hide, anna):
        while waiting(player, match):
            for label in waiting(player, match):
                player.move(rounds_of(player, match)[label]["id"], {"type": "quit"})
    world.wait(HOUR)
    (mail,) = world.mails("result", anna)
    whole = anna.get(f"/matches/{mail['X-Lamapost-Match']}")
    assert mail["X-Lamapost-Game"] == match and whole["status"] == "finished"
    for name, points in zip(("anna", "hide"), whole["points"], strict=True):
        assert f"• {name}: {points} points" in text(mail)


def test_the_digest_lists_a_match_once_with_an_address_for_all_its_rounds(make_world):
    world = make_world(mail_links="off")
    anna = world.player("anna", mail=True)
    anna.patch("/me", {"mail": "digest"})
    game = world.game(anna, "easy", rounds_at_once=3, name="Maple")
    world.wait(DAY)
    (digest,), before = world.mails(), waiting(anna, game)
    assert text(digest).count("Maple") == 1 and text(digest).count("[Round") == 3
    answer(world, digest, "A: draw\nC: draw", To=urlsplit(links(digest)[0]).path)
    after = waiting(anna, game)
    assert [after.get(label) == turn for label, turn in before.items()] == [False, True, False]


@pytest.mark.parametrize(
    ("settings", "said", "unsaid"),
    [
        ({}, "the classic game", "Routine"),
        ({"rounds_at_once": 5}, "a match: its 5 rounds", "Routine"),
        ({"rounds_at_once": 5, "routine": True}, "Routine turns are played for you", "classic"),
    ],
)
def test_an_invitation_says_what_kind_of_game_it_is(world, anna, settings, said, unsaid):
    anna.create({"email": "guest@example.org"}, **settings)
    (mail,) = world.mails("invitation")
    assert said in text(mail) and unsaid not in text(mail)
    assert ("X-Lamapost-Match" in mail) == bool(settings)


def test_an_answer_shows_the_match_as_it_now_stands_and_takes_the_next_reply(world, anna, match):
    (mail,) = world.mails("turn", anna)
    played, left = turns_in(mail)
    (heard,) = [m for m in answer(world, mail, f"{played}: draw\nstatus") if m["To"] == anna.email]
    assert list(turns_in(heard)) == [left]
    assert f"[Round {left}]" in text(heard) and f"[Round {played}]" not in text(heard)
    answer(world, heard, "draw")
    assert waiting(anna, match) == {}


def test_a_new_address_gets_one_mail_for_all_the_rounds(world, anna, match):
    move_house(world, anna, "new@example.org")
    (mail,) = world.mails("turn", "new@example.org")
    answer(world, mail, "\n".join(f"{label}: draw" for label in turns_in(mail)))
    assert waiting(anna, match) == {}

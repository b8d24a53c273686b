"""What a mail says first, how long it is, and what it says of moves made for its reader."""

import pytest

from lamapost_service.common.times import DAY, HOUR
from tests.service.incoming_mail.post import html, text
from tests.service.rigging import rig, table_of_two

ROUTINE = {"play": "if_only", "draw_above": 9, "stuck": "ask", "until": "game"}
LONGEST_NAME = "🦙" * 80


def test_talk_comes_first_then_what_routine_did_then_the_decision(world, anna, hide):
    game = table_of_two(world, anna, hide, "13", "46L", top="2")
    anna.put(f"/games/{game}/orders", ROUTINE)
    hide.post(f"/games/{game}/messages", {"text": "Take that"})
    hide.move(game, {"type": "play", "card": "4"})
    world.wait(HOUR)
    plain = text(world.mails("turn", anna)[-1])
    parts = ["Take that", "Routine played a 3 for you.", "hide played a 4.", "Top card"]
    places = [plain.index(part) for part in parts]
    assert places == sorted(places)


def test_a_long_digest_stops_before_gmail_would_clip_it(world, anna):
    anna.patch("/me", {"mail": "digest", "locale": "ja"})
    for _ in range(25):
        world.game(anna, "easy", name=LONGEST_NAME)
    world.game(anna, "easy", name="Urgent", turn_seconds=DAY - HOUR, bank_seconds=0)
    world.wait(DAY - 2 * HOUR)
    (mail,) = world.mails("digest")
    assert len(mail.as_bytes()) < 100_000 and 5 < text(mail).count(LONGEST_NAME) < 25
    assert "1通に収まらない" in text(mail) and "Urgent" in text(mail)


def test_the_largest_match_with_the_longest_hands_and_talk_is_not_clipped(make_world):
    world = make_world(mail_links="off")
    anna = world.player("anna", mail=True, locale="ja")
    game = world.game(anna, "easy", rounds_at_once=6, name=LONGEST_NAME)
    for view in anna.get(f"/matches/{anna.view(game)['match']['id']}")["games"]:
        rig(world, view["id"], "123456L" * 6, "12", top="3")
    for _ in range(12):
        anna.post(f"/games/{game}/messages", {"text": "🦙" * 500})
    world.wait(HOUR)
    mail = world.mails("turn")[-1]
    assert html(mail).count("×6") == 6 * 7 and len(mail.as_bytes()) < 100_000
    assert max(map(len, mail.as_bytes().splitlines())) <= 998


@pytest.mark.parametrize(("locale", "name"), [("ca", "Bot mitjà"), ("ja", "中級ボット")])
def test_bots_are_named_in_the_readers_language(world, locale, name):
    world.game(world.player("anna", mail=True, locale=locale), "steady")
    (mail,) = world.mails()
    assert name in text(mail) and "Steady" not in text(mail) + html(mail)

"""What a table's mail tells, in how many words, and that it tells each thing once."""

import re
from itertools import pairwise
from urllib.parse import parse_qs, urlsplit

import pytest

from lamapost_service.common.times import DAY, HOUR
from tests.service.incoming_mail.post import answer, links, text, turns_in
from tests.service.rigging import play, rig

ENDING = re.compile(r"(?:went out in|Everyone quit) round (\w)")


def own_words(mail):
    parts = text(mail).split("\n\n")
    return sum(
        len(p.split()) for p in parts if not (ENDING.search(p) or p.startswith("Table talk"))
    )


def allowed(mail):
    return 90 + 35 * (mail.get("X-Lamapost-Turns", "").count(","))


def rounds_of(player, game):
    match = player.get(f"/matches/{player.view(game)['match']['id']}")
    return [view["id"] for view in match["games"]]


def play_by_mail(world, count=4):
    players = [world.player(name, mail=True) for name in ("anna", "pol", "hide", "mei")[:count]]
    game = world.game(*players, rounds_at_once=5, routine=True, name="Friday llamas")
    players[1].post(f"/games/{game}/messages", {"text": "Good luck, all"})
    while not world.mails("result"):
        for player in players:
            world.wait(DAY / count)
            mail = (world.mails(to=player) or [None])[-1]
            if mail and mail["X-Lamapost-Turns"]:
                moves = re.findall("(?:Your choices|Reply with one line): “(.+?)”", text(mail))
                answer(
                    world, mail, "\n".join(map(": ".join, zip(turns_in(mail), moves, strict=True)))
                )
    return players


def test_a_match_by_mail_tells_each_ending_and_each_remark_once_in_few_words(world):
    for player in play_by_mail(world):
        mails = [m for m in world.mails(to=player) if m["X-Lamapost-Kind"] != "invitation"]
        whole = "".join(map(text, mails))
        assert sorted(ENDING.findall(whole)) == list("ABCDE")
        assert whole.count("Good luck, all") == (player.name != "pol")
        assert whole.count("To talk,") == 1
        assert all(own_words(mail) <= allowed(mail) for mail in world.mails("turn", player))
        times = [mail["Date"].datetime.timestamp() for mail in world.mails("round", player)]
        assert all(later - earlier >= DAY for earlier, later in pairwise(times))


@pytest.mark.parametrize(
    ("locale", "talk"), [("en", "To talk,"), ("de", "Zum Plaudern"), ("es", "Para charlar")]
)
@pytest.mark.parametrize("mail_links", ["on", "off"])
@pytest.mark.parametrize("rounds", [1, 6])
def test_the_first_turn_mail_for_six_with_long_hands_keeps_to_its_words(
    make_world, mail_links, rounds, locale, talk
):
    world = make_world(mail_links=mail_links)
    anna = world.player("anna", mail=True)
    anna.patch("/me", {"mail": "none", "locale": locale})
    game = world.game(anna, *["easy"] * 5, rounds_at_once=rounds, name="Friday llamas")
    for view in anna.get(f"/matches/{anna.view(game)['match']['id']}")["games"]:
        rig(world, view["id"], "11223456L", *["12"] * 5, top="3")
    anna.patch("/me", {"mail": "every_turn"})
    world.wait(HOUR)
    mail = world.mails("turn")[0]
    assert len(turns_in(mail)) == rounds and talk in text(mail)
    assert own_words(mail) <= allowed(mail)


@pytest.mark.parametrize(
    ("choice", "kinds"), [("every_turn", ["round"]), ("digest", ["digest"]), ("none", [])]
)
def test_an_ending_is_told_when_no_turn_waits(world, anna, hide, choice, kinds):
    game = world.game(anna, hide, rounds_at_once=2, turn_seconds=14 * DAY)
    first, second = rounds_of(anna, game)
    anna.patch("/me", {"mail": choice})
    if anna.view(second)["you"]["legal_actions"]:
        anna.move(second, {"type": "quit"})
    for player in (anna, hide, anna):
        if player.view(first)["you"]["legal_actions"]:
            player.move(first, {"type": "quit"})
    world.wait(3 * DAY)
    told = [m["X-Lamapost-Kind"] for m in world.mails(to=anna) if "A" in ENDING.findall(text(m))]
    assert told == kinds


@pytest.fixture(params=["on", "off"])
def asked(request, make_world):
    """A world with or without links, anna's mail that asks about round B, and her answer to it."""
    world = make_world(mail_links=request.param)
    anna, hide = world.player("anna", mail=True), world.player("hide")
    first, second = rounds_of(anna, world.game(anna, hide, rounds_at_once=2, routine=True))
    # The first mail spends its words on explaining routine.
    rig(world, first, "34555", "126L", top="3")
    world.wait(HOUR)
    anna.move(first, play("3"))
    rig(world, first, "34555", "126L", top="3")
    rig(world, second, "4L", "1122334", top="4", to_move=1)
    world.wait(HOUR)

    def held():
        return anna.get(f"/games/{second}/question")["question"]["answer"]

    return world, world.mails("turn", anna)[-1], held


def test_a_button_answers_the_question_ahead(asked):
    world, mail, held = asked
    url = [each for each in links(mail) if "ahead" in each][-1]
    page = world.http.get(url).text if url.startswith("http") else ""
    assert held() is None
    if page:
        assert "your hand is worth 5 to 9" in page
        form = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page))
        assert world.http.post(url, data=form | {"answer": "quit"}).status_code == 200
    else:
        heard = answer(world, mail, parse_qs(urlsplit(url).query)["body"][0])
        assert [text(each) for each in heard] == []
    assert held() == {"type": "quit"}


def test_a_dear_hand_is_asked_about_the_cheap_one_that_it_may_become(asked):
    world, mail, held = asked
    assert "What if nothing fits and your hand is worth 5 to 9?" in text(mail)
    assert "Optional: reply “ahead B: …” with “draw” or “quit”." in text(mail)
    assert own_words(mail) <= allowed(mail)
    answer(world, mail, "ahead B: quit")
    assert held() == {"type": "quit"}

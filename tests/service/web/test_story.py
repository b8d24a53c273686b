"""What a visit tells first, and how long it stays."""

import re

import pytest

from lamapost_engine.rules import ONE_ROUND
from lamapost_service.results import reviews
from tests.service.rigging import DRAW, QUIT, rig
from tests.service.web.surfing import Surfer, link
from tests.service.web.test_match import Match
from tests.service.web.tour import match_of, quit_to_the_end


@pytest.fixture
def match(world, anna, hide):
    return Match(world, anna, hide, visibility="public")


def endings_on(page):
    return re.findall(r'id="(?:earlier-)?ending-(\w)"', page.html)


def test_talk_comes_first_then_endings_then_the_decision(world, anna, hide, match, surfer):
    quit_to_the_end(world, match.b, anna, hide)
    hide.post(f"/games/{match.b}/messages", {"text": "Ha!"})
    text = surfer.open(match.path).text
    told = "hide: Ha!", "Everyone quit round B. You were left with", "Draw a card"
    assert sorted(told, key=text.index) == list(told)


def test_an_ending_outlasts_looks_and_goes_with_the_button(world, anna, hide, match, surfer):
    quit_to_the_end(world, match.b, anna, hide)
    for _ in range(2):
        page = surfer.open(match.path)
        assert endings_on(page) == ["B"]
    ended = page.html.partition('<section id="round-B"')[2].partition("</section>")[0]
    assert ">new<" in ended and "You quit the round." in ended
    assert endings_on(surfer.press("Got it")) == [] and ">new<" not in surfer.page.html
    assert endings_on(Surfer(world).sign_in(hide).open(match.path)) == ["B"]


def test_a_move_marks_only_what_its_page_showed(world, anna, hide, match, surfer):
    surfer.open(match.path)
    quit_to_the_end(world, match.b, anna, hide)
    assert endings_on(surfer.press("draw")) == ["B"]
    assert endings_on(surfer.press("draw")) == []


@pytest.mark.parametrize("by_link", [False, True])
def test_a_move_that_ends_a_round_says_so(world, anna, hide, match, surfer, by_link):
    rig(world, match.b, "34", "12", quit=(False, True), rules=ONE_ROUND)
    view = anna.view(match.b)
    mailed = link(world, "turn", anna, game_id=match.b, turn=view["turn"])
    surfer.open(mailed if by_link else match.path)
    page = surfer.press("quit", game=match.b, turn=view["turn"])
    assert "You quit the round. The round is over." in page.text and endings_on(page) == ["B"]


def test_a_link_shows_talk_only_while_its_turn_lasts(world, anna, hide, match, stranger):
    mailed = link(world, "turn", anna, game_id=match.a, turn=anna.view(match.a)["turn"])
    hide.post(f"/games/{match.a}/messages", {"text": "Between us"})
    assert "hide: Between us" in stranger.open(mailed).text
    stranger.press("draw")
    hide.move(match.a, DRAW)
    hide.post(f"/games/{match.a}/messages", {"text": "Between us"})
    text = stranger.open(mailed).text
    assert "Between us" not in text and "It is your turn." in text and "Waiting for" not in text


def test_a_classic_game_that_has_no_mark_tells_only_what_followed_ones_last_move(
    world, anna, hide, surfer
):
    game = world.game(anna, hide)
    while anna.view(game)["round"] < 2:
        world.mover(game, anna, hide).move(game, QUIT)
    assert endings_on(surfer.open(f"/games/{game}")) == ["1"]
    while world.mover(game, anna, hide) is hide:
        hide.move(game, DRAW)
    anna.move(game, DRAW)
    assert endings_on(surfer.open(f"/games/{game}")) == []


def test_the_standing_marks_the_leader_here_and_at_home(world, anna, hide, match, surfer):
    assert "★" not in surfer.open(match.path).text + surfer.open("/").text
    quit_to_the_end(world, match.b, anna, hide)
    points = dict(zip(("anna", "hide"), match_of(anna, match.a)["points"], strict=True))
    leaders = [name for name in points if points[name] < max(points.values())]
    for address in (match.path, "/"):
        text = surfer.open(address).text
        assert re.findall(r"★ (\w+) \d", text) == leaders
        assert all(f"{name} {total}" in text for name, total in points.items())


def test_routine_is_explained_before_it_is_named_and_then_no_more(world, anna, hide, surfer):
    match = match_of(anna, world.game(anna, hide, rounds_at_once=6, routine=True))
    text = surfer.open(f"/matches/{match['id']}").text
    assert text.lower().index("routine") == text.index("Routine takes your obvious turns")
    assert "obvious turns" not in surfer.press("Got it").html.partition('id="rounds"')[0]


def test_a_program_reads_the_same_story_and_marks_it(world, anna, hide, match, surfer):
    hide.post(f"/games/{match.a}/messages", {"text": "Ha!"})
    quit_to_the_end(world, match.b, anna, hide)
    hide.post(f"/games/{match.a}/messages", {"text": "Again!"})
    story = anna.get(f"/games/{match.c}/story")
    assert story["said"][-1]["text"] == "Again!" and story["lead"] and story["result"] is None
    assert [each["game"] for each in story["endings"]] == [match.b]
    before = world.dump()
    for wrong in ("", "x", "1.1.1.1", "99999", "１"):
        anna.put(f"/games/{match.a}/seen", {"seen": wrong}, 422)
    assert world.dump() == before
    for seen in (story["seen"], "1"):
        anna.put(f"/games/{match.a}/seen", {"seen": seen}, 204)
        after = anna.get(f"/games/{match.a}/story")
        assert after["said"] == after["endings"] == endings_on(surfer.open(match.path)) == []
    marta = world.player("marta")
    watched = marta.get(f"/games/{match.a}/story")
    assert "anna was left with" in watched["endings"][0]["text"] and watched["said"] == []
    marta.put(f"/games/{match.a}/seen", {"seen": story["seen"]}, 403)


def test_a_match_has_one_review_and_its_rematch_a_tally(world, anna, hide, match, surfer):
    anna.get(f"{match.path}/review", 409)
    for game in match.rounds:
        quit_to_the_end(world, game, anna, hide)
        reviews.make(world.site, game, 0)
    whole, parts = (
        anna.get(f"{match.path}/review"),
        [anna.get(f"/games/{g}/review") for g in match.rounds],
    )
    assert whole["own_moves"] == sum(each["own_moves"] for each in parts)
    assert whole["items"] == [
        each | {"game": game, "match_label": label}
        for game, label, part in zip(match.rounds, "ABC", parts, strict=True)
        for each in part["items"]
    ]
    page = surfer.open(f"{match.path}/review")
    assert [each for each in page.links if "replay" in each] == [
        f"/games/{each['game']}/replay?turn={each['turn']}"
        for each in reviews.lessons(whole["items"])
    ]
    assert "%" not in page.text and "percent" not in page.text
    world.player("marta").get(f"{match.path}/review", 403)

    again = hide.post(f"/games/{match.a}/rematch")
    anna.post(f"/games/{again['id']}/join")
    for view in match_of(anna, again["id"])["games"]:
        quit_to_the_end(world, view["id"], hide, anna)
    tally = anna.get(f"/games/{again['id']}/story")["tally"]
    text = surfer.open(f"/matches/{again['match']['id']}").text
    assert tally["played"] == 2 and f"hide {tally['wins'][0]}" in text.partition("2 matches")[2]


def test_only_ones_own_costly_and_teachable_decisions_are_lessons_and_each_slip_once():
    def decision(cost, by="player", played=QUIT, expert=DRAW):
        return {"cost": cost, "by": by, "played": played, "expert": expert}

    card = {"type": "play", "card": "3"}
    slips = [(DRAW, card), (QUIT, DRAW), (card, card), (DRAW, QUIT), (QUIT, DRAW)]
    costs = (0.04, 0.3, 0.05, 0.1, 0.2)
    real = [decision(cost, "player", *slip) for cost, slip in zip(costs, slips, strict=True)]
    others = [decision(0.02), decision(0.5, "orders"), decision(0.5, played=card)]
    assert reviews.lessons(others) == []
    assert [each["cost"] for each in reviews.lessons(real + others)] == [0.3, 0.1, 0.05]


def test_the_moves_do_not_repeat_an_ending_or_a_result(world, anna, hide, game, match, surfer):
    def shown(page):
        return re.sub("<li [^>]* hidden>.*?</li>", "", page.html)

    last = f"Everyone quit round {len(quit_to_the_end(world, game, anna, hide)['rounds'])}."
    for page in (surfer.open(f"/games/{game}"), surfer.press("Got it")):
        assert shown(page).count(last) == 1
        assert len(re.findall(r"(You|hide) (wins?|share)", shown(page))) == 1
    quit_to_the_end(world, match.b, anna, hide)
    assert shown(surfer.open(f"/games/{match.b}")).count("Everyone quit round B.") == 1

from itertools import permutations

import pytest

from lamapost_engine import replay
from lamapost_engine.match import Standing
from lamapost_engine.view import view
from lamapost_service.i18n.languages import LOCALES
from lamapost_service.results import reviews
from lamapost_service.results.reasons import why
from tests.engine.positions import position, random_game
from tests.service.rigging import DRAW, QUIT, play
from tests.service.web.surfing import Surfer
from tests.service.web.tour import match_of, quit_to_the_end


@pytest.mark.parametrize(
    ("hands", "more", "played", "expert", "said"),
    [
        (("3", "12"), {}, QUIT, play("3"), "The 3 was your last card"),
        (("3L", "12"), {"quit": (False, True)}, QUIT, play("3"), "Everyone else had quit"),
        (("3L", "12"), {"points": (30, 0)}, QUIT, play("3"), "took you to 43 points"),
        (("13", "12"), {}, DRAW, play("3"), "from 4 points to 1 point."),
        (("33", "12"), {}, QUIT, play("3"), "instead of taking 3 points"),
        (("334", "12"), {}, play("3"), play("4"), "worth 3 points, and the 3 left it worth 7"),
        (("34", "12"), {}, play("4"), play("3"), "the 4 still fitted"),
        (("344", "12"), {}, play("3"), play("4"), "held a card that fits on it"),
        (("6L", "1255"), {}, QUIT, DRAW, "16 points, though everyone still in the round held 4"),
        (("6L", "1"), {"points": (24, 0)}, QUIT, DRAW, "chance to stay below"),
        (("1", "2255"), {"points": (5, 35)}, DRAW, QUIT, "on 6 points with nobody ahead"),
        (("1", "2255"), {"points": (29, 0)}, DRAW, QUIT, "could take you to 40"),
        (("1", "2"), {}, DRAW, QUIT, "down to 1 card,"),
        (("1", "2255", "6"), {"quit": (False, False, True)}, DRAW, QUIT, "Only one opponent"),
        (("1L", "2255", "666"), {}, DRAW, QUIT, "11 points, and a new card could add up to 6"),
    ],
)
def test_the_reason_is_drawn_from_the_position(hands, more, played, expert, said):
    assert said in why("en", view(position(*hands, **more), 0), played, expert)


def test_a_round_of_a_match_does_not_end_at_forty():
    seen = view(position("6L", "1", points=(24, 0)), 0, Standing((), 3))
    assert "40" not in why("en", seen, QUIT, DRAW)


def test_any_two_legal_actions_have_one_sentence_in_each_language():
    for game in (each for seats in (2, 4) for each in random_game(seats, 1)[:-1]):
        seen = view(game, game.to_move)
        for played, expert in permutations([each.to_json() for each in seen.legal_actions], 2):
            said = {why(locale, seen, played, expert) for locale in LOCALES}
            assert len(said) == len(LOCALES)
            assert all(
                each.count(".") + each.count("。") == 1 and "None" not in each for each in said
            )


def reviewed(world, player, game):
    reviews.make(world.site, game, 0)
    page = Surfer(world).sign_in(player).open(f"/games/{game}/review")
    return player.get(f"/games/{game}/review", 200), page.text


def test_a_decision_shows_the_table_as_it_was_seen_and_why(world, anna, hide):
    quit_to_the_end(world, game := world.game(anna, hide), anna, hide)
    anna.patch("/me", {"locale": "ja"})
    review, text = reviewed(world, anna, game)
    positions = replay(anna.get(f"/games/{game}/record"))
    assert review["items"] and review["own_moves"] >= len(review["items"])
    for each in review["items"]:
        then = positions[each["turn"] - 1]
        assert (each["by"], each["draw_pile"]) == ("player", len(then.draw_pile))
        assert [(seat["cards"], seat["quit"], seat["points"]) for seat in each["seats"]] == list(
            zip(map(len, then.hands), then.quit, then.points, strict=True)
        )
        assert each["why"].endswith("。")
    lessons = reviews.lessons(review["items"])
    assert lessons and all(each["why"] in text for each in lessons)


def test_a_round_shows_the_match_points_of_the_rounds_before(world, anna, hide, monkeypatch):
    monkeypatch.setattr("lamapost_engine.coach.NOISE", -1)
    games = match_of(anna, world.game(anna, hide, rounds_at_once=5))["games"]
    points, shown = [0, 0], []
    for game in (each["id"] for each in games):
        world.now += 60
        ended = quit_to_the_end(world, game, anna, hide)
        for each in reviewed(world, anna, game)[0]["items"]:
            shown.append([seat["points"] for seat in each["seats"]])
            assert shown[-1] == points
        points = [
            sum(pair) for pair in zip(points, (s["points"] for s in ended["seats"]), strict=True)
        ]
    assert any(map(any, shown))


def test_moves_by_orders_are_not_called_yours(world, anna):
    anna.patch(
        "/me",
        {"default_orders": {"play": "same_first", "quit_at": 31, "stuck": "quit", "until": "game"}},
    )
    review, text = reviewed(world, anna, world.game(anna, "steady"))
    assert review["own_moves"] == 0 and {each["by"] for each in review["items"]} == {"orders"}
    assert "played for you" in text and "Your choice" not in text


def test_someone_who_made_no_move_is_not_praised(world, anna):
    game = world.game(anna, "steady")
    anna.put(f"/games/{game}/stand-in", {"active": True})
    world.work()
    review, text = reviewed(world, anna, game)
    assert (review["items"], review["own_moves"]) == ([], 0)
    assert "played for you" in text and "costly" not in text

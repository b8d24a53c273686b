import pytest

from lamapost_engine import DRAW, QUIT, Action, view
from lamapost_engine.bots import BOTS
from lamapost_service.games import tables
from lamapost_service.results import hints, tips
from tests.engine.positions import position
from tests.service.rigging import rig

THREE = Action("play", "3")
HE_HAS_QUIT = {"quit": (False, True)}


def test_a_hint_is_the_experts_move_whatever_the_hidden_cards(world, anna):
    game, found = world.game(anna, "easy"), []
    for hidden in ("1122", "56LL"):
        rig(world, game, "345L", hidden, top="3")
        found.append(anna.get(f"/games/{game}/hint"))
    seen = view(tables.look_at_board(world.site, game).game, 0)
    assert found[0] == found[1] and found[0]["action"] == BOTS["expert"](seen).to_json()
    anna.patch("/me", {"locale": "ja"})
    assert not anna.get(f"/games/{game}/hint")["why"].isascii()


def test_there_is_no_hint_among_people_for_a_watcher_or_out_of_turn(world, anna, hide):
    game = world.game(anna, hide, "easy")
    world.mover(game, anna, hide).get(f"/games/{game}/hint", 403)
    hide.put(f"/games/{game}/stand-in", {"active": True})
    anna.get(f"/games/{game}/hint", 403)
    game = rig(world, world.game(anna, "easy", visibility="public"), "345L", "126L", top="3")
    hide.get(f"/games/{game}/hint", 403)
    anna.move(game)
    assert anna.get(f"/games/{game}/hint", 409)["code"] == "not_your_turn"


@pytest.mark.parametrize(
    ("hands", "more", "action", "words"),
    [
        (("3", "126"), {}, THREE, "your last card"),
        (("35", "126"), HE_HAS_QUIT, THREE, "Everyone else has quit"),
        (("34", "126"), {}, THREE, "stays the same"),
        (("3L", "126"), {}, THREE, "from 13 points to 10 points"),
        (("33L", "126"), {}, THREE, "you keep another"),
        (("3L", "126"), {}, DRAW, "saves it for later"),
        (("5L", "126"), {"points": (25, 0)}, DRAW, "to 40 points or more"),
        (("5L", "126"), {}, DRAW, "cost 15 points, and nobody is about to go out"),
        (("5L", "12"), {}, DRAW, "for certain"),
        (("3", "126"), {}, QUIT, "no new card to play on"),
        (("1", "12"), {}, QUIT, "nearly out"),
        (("1", "126"), {}, QUIT, "costs 1 point, and stops your last opponent"),
        (("1", "126", "126"), {}, QUIT, "could add to that"),
    ],
)
def test_a_reason_is_a_fact_of_the_position(hands, more, action, words):
    assert words in hints.why("en", view(position(*hands, top="3", **more), 0), action)


def test_a_first_game_tells_each_rule_where_it_comes_up_and_a_second_does_not(world, anna):
    game = world.game(anna, "steady", ends_at=30)

    def tip(*hands, **more):
        return anna.get(f"/games/{rig(world, game, *hands, **more) if hands else game}/tip")["tip"]

    assert "top card's value, or the next" in tip("345L", "126", top="3")
    assert "Draw, which ends your turn" in tip("15L", "126", top="3")
    assert "last card ends the round" in tip("3", "126", top="3")
    assert "Everyone else has quit" in tip("345", "126", top="3", **HE_HAS_QUIT)
    rig(world, game, "56L", "556", top="5")
    anna.move(game, {"type": "play", "card": "6"})
    world.work()
    assert "The llama comes after the 6" in tip()
    anna.move(game, {"type": "quit"})
    world.work()
    assert "When someone has 30, the game ends" in tip()
    world.finish(game, anna, turns=0)
    game = world.game(anna, "easy")
    assert tip("345L", "126", top="3") is None


def test_a_player_who_is_never_stuck_learns_how_a_hand_counts(world, anna):
    seen = anna.view(rig(world, world.game(anna, "easy"), "33L", "126", top="3"))
    history = [{"seat": seen["you"]["seat"], "type": "play"}]
    told = [tips.rule_for({**seen, "history": history * moves}) for moves in (1, 2, 3)]
    assert ["the llama counts 10" in each for each in told] == [False, True, False]


@pytest.mark.parametrize("kind", [{}, {"rounds_at_once": 1}])
def test_a_page_has_the_rule_and_a_hint_that_lapses_with_the_move(world, anna, surfer, kind):
    game = rig(world, world.game(anna, "easy", **kind), "345L", "126L", top="3")
    match, hint = anna.view(game)["match"], anna.get(f"/games/{game}/hint")
    page = surfer.open(f"/matches/{match['id']}" if match else f"/games/{game}")
    assert anna.get(f"/games/{game}/tip")["tip"] in page.text and hint["why"] not in page.text
    (asking,) = (page.path + each for each in page.links if each.startswith("?hint="))
    assert hint["why"] in surfer.open(asking).text
    marked = [b for b in surfer.page.buttons if "suggested" in b.attributes.get("class", "")]
    assert [b.attributes["value"] for b in marked] == [" ".join(hint["action"].values())]
    surfer.press("draw")
    world.work()
    assert "suggested" not in surfer.open(asking).html

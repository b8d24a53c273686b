import pytest

from lamapost_engine.orders import routine
from lamapost_service.games import orders
from tests.engine.positions import cards
from tests.service.rigging import AUTO, DRAW, QUIT, play, rig


@pytest.fixture
def deal(world, anna, hide):
    """Anna has routine, and waits for Hide, who has none."""

    def deal(own="34444", other="235L", top="2", **more):
        game = world.game(anna, hide)
        rig(world, game, own, other, top=top, to_move=1, **more)
        anna.put(f"/games/{game}/orders", routine().to_json())
        return game

    return deal


def question(player, game):
    return player.get(f"/games/{game}/question")["question"]


def answer(player, game, action, status=204, asked=None):
    body = {"id": (asked or question(player, game))["id"], "action": action}
    return player.put(f"/games/{game}/question", body, status)


def last_own_move(player, game):
    move = [each for each in player.view(game)["history"] if each["seat"] == 0][-1]
    return move["type"], move.get("card"), move["by"]


def test_an_answer_is_shown_and_then_played_by_orders(anna, hide, deal):
    game = deal()
    asked, seen_by_hide = question(anna, game), hide.view(game)
    assert asked == {
        "id": asked["id"],
        "top_card": "3",
        "choices": [play("3"), play("4"), DRAW, QUIT],
        "answer": None,
    }
    answer(anna, game, DRAW)
    answer(anna, game, play("4"))
    assert question(anna, game) == asked | {"answer": play("4")}
    assert hide.view(game) == seen_by_hide
    hide.move(game, play("3"))
    assert last_own_move(anna, game) == ("play", "4", "orders")


def test_the_question_tells_nothing_of_hidden_cards(anna, deal):
    first = question(anna, deal("12456L", "2233", draw_pile=cards("1" * 7)))
    second = question(anna, deal("12456L", "55LL", draw_pile=cards("4" * 7)))
    assert first | {"id": None} == second | {"id": None}


def test_there_is_none_on_ones_own_turn_or_without_routine(anna, hide, deal):
    game = deal()
    assert question(hide, game) is None
    hide.move(game, play("3"))
    assert (question(anna, game), question(hide, game)) == (None, None)


def test_an_answer_that_arrives_with_the_turn_takes_it(anna, hide, deal):
    game = deal()
    asked = question(anna, game)
    hide.move(game, play("3"))
    answer(anna, game, play("4"), asked=asked)
    assert last_own_move(anna, game) == ("play", "4", "orders")


def test_an_answer_about_an_earlier_hand_or_another_game_is_stale(world, anna, hide, deal):
    game, other = deal(), deal()
    asked = question(anna, game)
    assert answer(anna, other, DRAW, 409, asked)["code"] == "stale_turn"
    hide.move(game, play("2"))
    assert last_own_move(anna, game) == ("play", "3", "orders")
    before = world.dump()
    assert answer(anna, game, DRAW, 409, asked)["code"] == "stale_turn"
    assert world.dump() == before


def test_an_action_that_is_not_a_choice_is_refused(anna, deal):
    game = deal()
    assert answer(anna, game, play("6"), 422)["code"] == "illegal_action"
    assert question(anna, game)["answer"] is None


def test_an_answer_outlasts_the_moves_that_it_makes(anna, hide, deal):
    game = deal("11", "3345", top="3", draw_pile=cards("1211"))
    answer(anna, game, DRAW)
    for card in "33":
        hide.move(game, play(card))
        assert last_own_move(anna, game)[::2] == ("draw", "orders")
    assert anna.view(game)["you"]["hand"] == ["1", "1", "1", "2"]


def test_a_move_in_person_ends_the_answer(anna, hide, deal):
    game = deal("34444", "2235")
    answer(anna, game, play("4"))
    anna.put(f"/games/{game}/orders", {"until": "game"})
    hide.move(game, play("2"))
    anna.move(game, DRAW)
    hide.move(game, play("3"))
    assert anna.view(game)["to_move"] == 0


def test_an_answer_to_draw_is_not_followed_once_the_hand_is_cheaper(anna, hide, deal):
    game = deal("16", "2555", top="4")
    assert question(anna, game)["top_card"] is None
    answer(anna, game, DRAW)
    hide.move(game, play("5"))
    assert last_own_move(anna, game) == ("play", "6", "orders")
    hide.move(game, DRAW)
    assert anna.view(game)["you"]["legal_actions"] == [DRAW, QUIT]


def test_no_orders_overwrite_an_answer_and_clearing_them_removes_it(world, anna, hide, deal):
    kept, cleared = deal(), deal()
    for game in (kept, cleared):
        answer(anna, game, play("4"))
    orders.set_routine(world.site, anna.id, kept, 12, world.now)
    anna.put(f"/games/{kept}/orders", routine(0).to_json())
    assert anna.get(f"/games/{kept}/orders") == routine(0).to_json()
    anna.delete(f"/games/{cleared}/orders")
    for game, card in ((kept, "4"), (cleared, "3")):
        anna.put(f"/games/{game}/orders", AUTO)
        assert question(anna, game) is None
        hide.move(game, play("3"))
        assert last_own_move(anna, game) == ("play", card, "orders")

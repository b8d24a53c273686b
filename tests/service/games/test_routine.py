import pytest

from tests.service.rigging import AUTO, table_of_two

IF_ONLY = {"play": "if_only", "draw_above": 9, "until": "game"}
ROUTINE = {
    "on": {},
    "play": "same_first",
    "ask_many_at": 8,
    "ask_last_copy_at": 5,
    "quit_at": 0,
    "draw_above": 9,
    "stuck": "ask",
    "until": "game",
}


def test_routine_is_armed_in_every_round_for_those_with_no_default_orders(world, anna, hide):
    hide.patch("/me", {"default_orders": {"quit_at": 1}})
    game = world.game(anna, hide, routine=True, rounds_at_once=2)
    for view in anna.get(f"/matches/{anna.view(game)['match']['id']}")["games"]:
        assert anna.get(f"/games/{view['id']}/orders") == ROUTINE
        assert hide.get(f"/games/{view['id']}/orders")["play"] == "ask"


def test_routine_that_was_cleared_is_not_armed_again_in_the_next_round(world, anna, hide):
    game = world.game(anna, hide, routine=True)
    anna.delete(f"/games/{game}/orders")
    present = anna.view(game)["round"]
    for player in (hide, anna):
        player.put(f"/games/{game}/orders", AUTO)
    assert anna.view(game)["round"] == present + 1
    anna.get(f"/games/{game}/orders", 404)


@pytest.mark.parametrize(
    ("orders", "hand", "taken"),
    [
        (ROUTINE, "16L", "draw"),
        (ROUTINE, "34L", "play"),
        (ROUTINE, "126", None),
        (ROUTINE, "1236L", None),
        (IF_ONLY, "1236L", "play"),
        (IF_ONLY, "34L", None),
    ],
)
def test_routine_takes_all_but_real_choices_and_looks_like_the_player(
    world, anna, hide, orders, hand, taken
):
    game = table_of_two(world, anna, hide, hand, "126L")
    anna.put(f"/games/{game}/orders", orders)
    seen = [(move["type"], move["by"]) for move in hide.view(game)["history"]]
    assert seen == ([(taken, "player")] if taken else [])


def test_orders_for_another_round_are_stale_and_change_nothing(world, anna, hide):
    game = world.game(anna, hide)
    assert anna.put(f"/games/{game}/orders", AUTO | {"round": 2}, 409)["code"] == "stale_turn"
    anna.get(f"/games/{game}/orders", 404)
    assert "round" not in anna.put(f"/games/{game}/orders", {"quit_at": 1, "round": 1})


@pytest.mark.parametrize("wrong", [{"draw_above": 32}, {"draw_above": "9"}, {"round": 1}])
def test_default_orders_that_make_no_sense_are_refused(anna, wrong):
    assert next(iter(wrong)) in anna.patch("/me", {"default_orders": wrong}, 422)["detail"]

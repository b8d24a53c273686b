from lamapost_engine.orders import routine
from lamapost_service.games import orders
from lamapost_service.notifications.mail.replies import queue_answer
from tests.service.mail.post import answer
from tests.service.rigging import AUTO, QUIT, play, rig

ROUTINE = routine().to_json()


def waiting_for_hide(world, anna, hide, **settings):
    game = world.game(anna, hide, **settings)
    hide.delete(f"/games/{game}/orders")
    return rig(world, game, "345L", "126L", top="3", to_move=1)


def test_routine_holds_again_once_auto_has_played_its_round(world, anna, hide):
    game = waiting_for_hide(world, anna, hide)
    anna.put(f"/games/{game}/orders", ROUTINE | {"draw_above": 12})
    anna.put(f"/games/{game}/orders", AUTO)
    assert anna.get(f"/games/{game}/orders")["play"] == "same_first"
    hide.move(game, QUIT)
    assert anna.view(game)["round"] == 2
    assert anna.get(f"/games/{game}/orders") == ROUTINE | {"draw_above": 12}


def test_a_choice_made_ahead_and_the_threshold_leave_each_other_alone(world, anna, hide):
    game = waiting_for_hide(world, anna, hide, rounds_at_once=1, routine=True)
    seat = world.site, anna.id, game
    for threshold in (12, 0):
        orders.choose_ahead(*seat, {"on": {"3": play("4")}, "limit": 6}, world.now)
        orders.set_routine(*seat, threshold, world.now)
        ahead = {"on": {"3": play("4")}, "quit_at": 6, "draw_above": 6}
        assert anna.get(f"/games/{game}/orders") == ROUTINE | ahead
        orders.choose_ahead(*seat, {"on": {}, "limit": None}, world.now)
        assert anna.get(f"/games/{game}/orders") == ROUTINE | {"draw_above": threshold}


def test_routine_by_mail_keeps_the_choices_that_came_through_the_api(world, anna, hide):
    game = waiting_for_hide(world, anna, hide, rounds_at_once=1, routine=True)
    chosen = ROUTINE | {"on": {"3": play("4")}, "quit_at": 6, "draw_above": 6}
    anna.put(f"/games/{game}/orders", chosen)
    queue_answer(world.site, anna.id, game, anna.email, {"kind": "answer"}, world.now)
    answer(world, world.mails("answer", anna)[-1], "routine 12")
    assert anna.get(f"/games/{game}/orders") == chosen

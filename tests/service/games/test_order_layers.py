from lamapost_engine.orders import routine
from lamapost_service.notifications.outgoing_mail.replies import queue_answer
from tests.service.incoming_mail.post import answer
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


def reply(world, player, game, text):
    queue_answer(world.site, player.id, game, player.email, {"kind": "answer"}, world.now)
    answer(world, world.mails("answer", player)[-1], text)
    return " ".join(world.mails(to=player)[-1].get_body(("plain",)).get_content().split())


def test_a_new_threshold_leaves_auto_alone_and_routine_itself_ends_it(world, anna, hide):
    game = waiting_for_hide(world, anna, hide)
    anna.put(f"/games/{game}/orders", AUTO)
    assert "those come first" in reply(world, anna, game, "routine 0")
    assert anna.get(f"/games/{game}/orders")["stuck"] == "draw"
    assert "worth 0 or less. To stop" in reply(world, anna, game, "routine")
    assert anna.get(f"/games/{game}/orders") == ROUTINE | {"draw_above": 0}


def test_routine_by_mail_keeps_the_choices_that_came_through_the_api(world, anna, hide):
    game = waiting_for_hide(world, anna, hide, rounds_at_once=1, routine=True)
    chosen = ROUTINE | {"on": {"3": play("4")}, "quit_at": 6, "draw_above": 6}
    anna.put(f"/games/{game}/orders", chosen)
    reply(world, anna, game, "routine 12")
    assert anna.get(f"/games/{game}/orders") == chosen | {"draw_above": 12}

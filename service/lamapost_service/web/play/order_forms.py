"""The table's forms about standing orders: presets, one's own, and the question ahead."""

from flask import request
from werkzeug import Response

from lamapost_engine.orders import Orders, auto
from lamapost_service.errors import ServiceError
from lamapost_service.games import matches, orders, questions, views
from lamapost_service.i18n.languages import N_
from lamapost_service.inputs.play import QuestionAnswer
from lamapost_service.web.forms import see
from lamapost_service.web.play import standing_orders
from lamapost_service.web.play.moving import action_named
from lamapost_service.web.play.table_forms import forms
from lamapost_service.web.visits import Visit, this_page


@forms
def auto_orders(visit: Visit, game_id: str) -> None:
    given = standing_orders.read_for_round()
    orders.put(visit.site, visit.player, game_id, auto(), visit.now, given.round)


@forms
def set_orders(visit: Visit, game_id: str) -> str:
    given = standing_orders.read_for_round()
    orders.put(visit.site, visit.player, game_id, given.orders, visit.now, given.round)
    return _what_became_of_them(visit, game_id)


@forms
def renew_orders(visit: Visit, game_id: str) -> str:
    given = standing_orders.read_for_round()
    private = views.private(visit.site, visit.player, game_id)
    if not (again := private.orders or private.lapsed_orders):
        raise ServiceError("not_found", N_("You have no routine in this game."))
    orders.put(visit.site, visit.player, game_id, Orders.from_json(again), visit.now, given.round)
    return _what_became_of_them(visit, game_id)


@forms
def clear_orders(visit: Visit, game_id: str) -> str:
    orders.clear(visit.site, visit.player, game_id, visit.now)
    return N_("Routine is off.")


@forms
def routine_orders(visit: Visit, game_id: str) -> str:
    given = standing_orders.read_for_round()
    threshold = given.orders.draw_above
    orders.set_routine(visit.site, visit.player, game_id, threshold, visit.now, given.round)
    return N_("Routine is on.")


@forms
def routine_in_all_rounds(visit: Visit, game_id: str) -> str:
    # One transaction, so that all the rounds get their orders or none does.
    with visit.site.db.write():
        for each in _running_rounds(visit, game_id):
            routine_orders(visit, each)
    return N_("Routine is on in every round.")


@forms
def clear_all_rounds(visit: Visit, game_id: str) -> str:
    for each in _running_rounds(visit, game_id):
        orders.clear(visit.site, visit.player, each, visit.now)
    return N_("Routine is off in every round.")


@forms
def answer_ahead(visit: Visit, game_id: str) -> Response:
    action = action_named(request.form.get("answer", ""))
    given = QuestionAnswer().load({"id": request.form.get("id", ""), "action": action})
    questions.answer(visit.site, visit.player, game_id, given["id"], given["action"], visit.now)
    return see(f"{this_page()}#question-{game_id}")


def _what_became_of_them(visit: Visit, game_id: str) -> str:
    """Orders take a turn that waits as they are set, and may lapse with it."""
    if views.private(visit.site, visit.player, game_id).orders:
        return N_("Your routine is set.")
    return N_("Your routine was followed at once, and has already ended.")


def _running_rounds(visit: Visit, game_id: str) -> list[str]:
    """A game that is over stands for itself, so that the error says why nothing can be set."""
    match = matches.of(visit.site, visit.player, views.get(visit.site, visit.player, game_id))
    running = [view["id"] for view in match["games"] if view["status"] == "active"] if match else []
    return running or [game_id]

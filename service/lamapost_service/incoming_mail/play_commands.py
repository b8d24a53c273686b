"""Commands about a running game: moves, standing orders, talk and pauses."""

from collections.abc import Callable
from functools import partial

from lamapost_engine import orders as presets
from lamapost_service.errors import ServiceError
from lamapost_service.games import absence, moves, orders, tables, talk, views
from lamapost_service.games.model.view_types import View
from lamapost_service.i18n.languages import N_
from lamapost_service.incoming_mail.context import Context
from lamapost_service.incoming_mail.requests import Request
from lamapost_service.inputs.play import GivenOrders, NewMessage, OrdersInput

_TURN_PASSED = N_("The mail that you answered is not about the present turn, so no move was made.")
_NO_ORDERS = N_("Routine was not changed, since your move was not made.")
_NO_SUCH_ROUND = N_("This match has no such round, so %(command)s was left out.")
_WHICH_ROUND = N_(
    "That mail showed several rounds. Which is %(command)s for? Put the round's letter first, "
    "as in %(example)s."
)


def move(context: Context, request: Request) -> None:
    answer, label, turns = context.answer, request.label, context.turns
    if context.in_match and not label:
        context.unmoved |= set(turns or context.rounds())
        if turns:
            answer.explain(_WHICH_ROUND, request, example=[*request[:2], min(turns)])
        else:
            answer.explain(_TURN_PASSED)
        return
    site, player_id, game_id = context.seat
    board = None
    try:
        with tables.change(site, game_id, context.now) as table:
            seat = tables.own_seat(table, player_id)
            if not (board := next((each for each in table.boards if each.label == label), None)):
                answer.explain(_NO_SUCH_ROUND, request)
                return
            # A round that the mail did not show has turn 0, which is never the present one.
            turn = turns.get(label, 0)
            is_new = moves.take(site, board, seat, turn, request.action, context.now, by_mail=True)
    except ServiceError as refusal:
        context.unmoved.add(label)
        round_is_over = label and board and board.status == "finished"
        if refusal.code != "stale_turn" and not round_is_over:
            raise
        context.has_stale_move = True
        answer.explain(_TURN_PASSED, request)
        return
    if is_new:
        context.unmoved.discard(label)
        answer.mention(N_("Your move %(command)s was made."), request)
    else:
        context.unmoved.add(label)
        context.has_stale_move = True
        answer.explain(N_("You had made that move already, and its turn has passed."), request)


def auto(context: Context, request: Request) -> None:
    quit_at = _hand_worth(request, presets.AUTO_QUIT_AT)
    if not (before := _put(context, request, partial(orders.put, orders=presets.auto(quit_at)))):
        return
    message = (
        N_("Routine plays every turn in the rounds that are left. To take over, reply %(manual)s.")
        if context.in_match and not request.label
        else N_(
            "Routine plays every turn for the rest of this round. To take over, reply %(manual)s."
        )
    )
    if any(view["you"] and view["you"]["legal_actions"] for view in before):
        # On the player's own turn it is a move, and a move needs no answer.
        context.answer.mention(message, request)
    else:
        context.answer.tell(message, request)


def routine(context: Context, request: Request) -> None:
    threshold = _hand_worth(request, 0) if request.argument else None
    if not (ordered := _put(context, request, partial(orders.set_routine, threshold=threshold))):
        return
    now_held = [views.private(*context.player, view["id"]) for view in ordered]
    # Routine may have finished a round at once, and a finished round has no orders.
    known = (each.threshold for each in now_held if each.threshold is not None)
    worth = next(known, presets.ROUTINE_DRAW_ABOVE if threshold is None else threshold)
    if any(each.orders and each.orders["until"] != "game" for each in now_held):
        message = N_(
            "When nothing fits, routine asks if your hand is worth %(worth)d or less. Where you "
            "left instructions for one round, those come first. To end them, reply %(routine)s."
        )
    else:
        message = N_(
            "Routine takes your obvious turns. When nothing fits, it asks if your hand is worth "
            "%(worth)d or less. To stop, reply %(manual)s."
        )
    context.answer.tell(message, request, worth=worth)


def manual(context: Context, request: Request) -> None:
    if rounds := _ordered_rounds(context, request):
        for view in rounds.values():
            orders.clear(*context.player, view["id"], context.now)
        context.answer.tell(N_("Routine is off. Each turn is yours to play."), request)


def back(context: Context, request: Request) -> None:
    absence.set_stand_in(*context.seat, False, context.now)
    context.answer.tell(N_("Welcome back! The seat is yours."))
    context.answer.show_game()


def say(context: Context, request: Request) -> None:
    talk.say(*context.seat, NewMessage().load({"text": request.argument})["text"], context.now)
    context.answer.mention(N_("The table has your message."))


def pause(context: Context, request: Request) -> None:
    absence.set_pause(*context.seat, True, context.now)
    context.answer.tell(
        N_("The game is paused. To go on, reply %(resume)s or make a move.")
        if _is_paused(context)
        else N_("You have asked for a pause. It begins once everyone has asked for it.")
    )


def resume(context: Context, request: Request) -> None:
    was_paused = _is_paused(context)
    absence.set_pause(*context.seat, False, context.now)
    context.answer.explain(
        N_("The pause is over, and the game goes on.")
        if was_paused
        else N_("The game is not paused, and you are not asking for a pause.")
    )


def status(context: Context, request: Request) -> None:
    context.answer.show_game()


def _named_rounds(context: Context, request: Request) -> dict[str, View]:
    """The round of the request's label or, with no label, all of them."""
    # Where the game is not the player's any more, `views.get` refuses and says why.
    rounds = context.rounds() or {"": views.get(*context.seat)}
    if not request.label:
        return rounds
    if request.label in rounds:
        return {request.label: rounds[request.label]}
    context.answer.explain(_NO_SUCH_ROUND, request)
    return {}


def _ordered_rounds(context: Context, request: Request) -> dict[str, View]:
    """Orders with no label are for the unfinished rounds that have none under their own."""
    rounds = _named_rounds(context, request)
    unfinished = {label: view for label, view in rounds.items() if view["status"] != "finished"}
    if request.label or not unfinished:
        return rounds
    return {label: view for label, view in unfinished.items() if label not in context.own_orders}


def _put(context: Context, request: Request, give: Callable[..., object]) -> list[View]:
    """Gives the rounds that have the orders now, as they stood before."""
    if context.has_stale_move and not request.label:
        context.answer.explain(_NO_ORDERS)
        return []
    ordered = []
    for label, view in _ordered_rounds(context, request).items():
        if label and view["status"] == "waiting":
            # Only round A exists yet, so the others would be left out unnoticed.
            raise ServiceError("game_not_active", N_("The match has not started yet."))
        if label in context.unmoved:
            # The orders would take the very turn that the player meant to take otherwise.
            context.answer.explain(_NO_ORDERS, request._replace(label=label))
        else:
            give(*context.player, view["id"], now=context.now)
            ordered.append(view)
    return ordered


def _hand_worth(request: Request, default: int) -> int:
    given: GivenOrders = OrdersInput().load({"quit_at": int(request.argument or default)})
    return given.orders.quit_at


def _is_paused(context: Context) -> bool:
    return any(view["paused"] for view in context.rounds().values())

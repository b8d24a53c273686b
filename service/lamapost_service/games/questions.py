"""The question ahead: what routine is likeliest to ask next in a round, and the player's answer."""

from functools import lru_cache
from hashlib import sha256
from typing import TypedDict

import orjson

from lamapost_engine import Action, View, questions, view
from lamapost_engine.cards import VALUES, Card
from lamapost_engine.json_types import ActionJson
from lamapost_engine.questions import Answer, question_about
from lamapost_service.errors import ServiceError
from lamapost_service.games import order_layers, orders, tables
from lamapost_service.games.model.seat import Seat
from lamapost_service.games.model.table import Board
from lamapost_service.i18n.languages import N_
from lamapost_service.site import Site


class Question(TypedDict):
    """What you would do on `top_card` or, if that is null, when nothing fits. While your hand is
    worth more than 9, null asks about a later hand that is worth 5 to 9."""

    id: str
    top_card: Card | None
    choices: list[ActionJson]
    answer: ActionJson | None


def get(site: Site, player_id: str, game_id: str) -> Question | None:
    board = tables.look_at_board(site, game_id)
    return of(board, tables.own_seat(board.table, player_id))


def of(board: Board, seat: Seat) -> Question | None:
    """It is made from the seat's own view alone, so the same view gives the same question."""
    in_force = order_layers.in_force(board.of(seat))
    if board.status != "active" or seat.is_machine or not (in_force and in_force.is_routine):
        return None
    seen = view(board.started, seat.seat)
    if (question := _likeliest(orjson.dumps(in_force.to_json()), seen)) is None:
        return None
    given = order_layers.answer_of(board.of(seat))
    return {
        "id": id_of(board, seen, question.top_card),
        "top_card": question.top_card,
        "choices": [each.to_json() for each in question.choices],
        "answer": given.action.to_json() if given and given.answers(question, seen.hand) else None,
    }


@lru_cache(maxsize=512)
def _likeliest(orders_text: bytes, seen: View) -> questions.Question | None:
    """It plays the round out many times, and a move in one round redraws all of a match's."""
    return questions.likeliest(order_layers.parsed(orders_text), seen)


def held_answer(board: Board, seat: Seat) -> Answer | None:
    """The answer that holds for the seat's present hand. It may be to an earlier question."""
    given = order_layers.answer_of(board.of(seat))
    if given is None or board.started.quit[seat.seat]:
        return None
    return given if given.holds_for(board.started.hands[seat.seat]) else None


def answer(
    site: Site, player_id: str, game_id: str, question_id: str, action: Action, now: float
) -> None:
    """Any question about the present hand can be answered, though another is likelier by now."""
    with tables.change(site, game_id, now) as table:
        seat, board = tables.own_seat(table, player_id), table.board(game_id)
        tables.require_status(board, "active")
        seen = view(board.started, seat.seat)
        tops = {id_of(board, seen, top): top for top in (None, *VALUES)}
        if question_id not in tops:
            message = N_("Your hand has changed since that question, so your answer was not kept.")
            raise ServiceError("stale_turn", message, turn=seen.turn)
        if order_layers.in_force(board.of(seat)) is None:
            message = N_("Routine is off in this round, so your answer was not kept.")
            raise ServiceError("stale_turn", message, turn=seen.turn)
        top, choices = question_about(seen, tops[question_id])
        if action not in choices:
            message = N_("That is not one of the question's choices.")
            listed = [each.to_json() for each in choices]
            raise ServiceError("illegal_action", message, legal_actions=listed)
        board.of(seat).ahead = {"top_card": top, "action": action.to_json(), "hand": [*seen.hand]}
        orders.note_given(board, seat)


def id_of(board: Board, seen: View, top: Card | None) -> str:
    # A hand changes only by its holder's moves, and may come back to the same cards.
    moves = sum(move.seat == seen.seat for move in seen.history)
    about = f"{board.id} {seen.seat} {seen.round} {moves} {seen.hand} {top}"
    return sha256(about.encode()).hexdigest()[:16]

"""A person takes their turn."""

from typing import NamedTuple

from lamapost_engine import Action, legal_actions
from lamapost_service.errors import ServiceError
from lamapost_service.games import absence, participation, storage, tables, turns, views
from lamapost_service.games.model.seat import Seat
from lamapost_service.games.model.table import Board
from lamapost_service.games.model.view_types import View
from lamapost_service.i18n.languages import N_
from lamapost_service.site import Site


class Outcome(NamedTuple):
    view: View
    replayed: bool


def act(
    site: Site,
    player_id: str,
    game_id: str,
    turn: int,
    action: Action,
    now: float,
    by_mail: bool = False,
) -> Outcome:
    """`by_mail` says that the player is not at the table, so their next mail is not held back."""
    with tables.change(site, game_id, now) as table:
        seat, board = tables.own_seat(table, player_id), table.board(game_id)
        replayed = not take(site, board, seat, turn, action, now, by_mail)
    return Outcome(views.render(board, seat), replayed)


def take(
    site: Site, board: Board, seat: Seat, turn: int, action: Action, now: float, by_mail: bool
) -> bool:
    """In a table that is open for a change. False if the move was made before."""
    if _sent_before(site, board, seat, turn, action):
        return False
    _check(board, seat, turn, action)
    absence.show_up(board.table, seat, now)
    seat.acted_at = None if by_mail else now
    own = board.of(seat)
    own.seen_event, own.orders_stopped, own.ahead = board.turn_event, None, None
    participation.note_own_move(seat)
    turns.move(site, board, action, "player", now)
    return True


def _sent_before(site: Site, board: Board, seat: Seat, turn: int, action: Action) -> bool:
    if board.game is None or not 0 < turn < board.game.turn:
        return False
    (taken,) = storage.moves(site.db, board.id, turn)
    return (taken.seat, taken.by, taken.action) == (seat.seat, "player", action)


def _check(board: Board, seat: Seat, turn: int, action: Action) -> None:
    tables.require_status(board, "active")
    game = board.started
    if turn != game.turn:
        message = N_("That is not the current turn: the game is at turn %(turn)d.")
        raise ServiceError("stale_turn", message, turn=game.turn)
    if seat.seat != game.to_move:
        raise ServiceError("not_your_turn", N_("It is not your turn."))
    if action not in (legal := legal_actions(game)):
        if action.card is None and game.draw_pile:
            why = N_("The last player left in a round cannot draw.")
        elif action.card is None:
            why = N_("The draw pile is empty.")
        elif action.card in game.hands[seat.seat]:
            why = N_("That card does not fit: play the top card's value or the next one.")
        else:
            why = N_("You do not hold that card.")
        raise ServiceError("illegal_action", why, legal_actions=[each.to_json() for each in legal])

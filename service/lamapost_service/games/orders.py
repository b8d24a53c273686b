"""Setting, reading and clearing a seat's orders on one board."""

from collections.abc import Iterator
from contextlib import contextmanager

from lamapost_engine.json_types import OrdersJson
from lamapost_engine.orders import Orders
from lamapost_service.errors import ServiceError
from lamapost_service.games import absence, order_layers, participation, tables
from lamapost_service.games.model.seat import BoardSeat, Seat
from lamapost_service.games.model.table import Board
from lamapost_service.i18n.languages import N_
from lamapost_service.site import Site


def put(
    site: Site, player_id: str, game_id: str, orders: Orders, now: float, round: int | None = None
) -> OrdersJson:
    with _giving(site, player_id, game_id, now, round) as own:
        order_layers.put(own, orders)
    return orders.to_json()


def set_routine(
    site: Site,
    player_id: str,
    game_id: str,
    threshold: int | None,
    now: float,
    round: int | None = None,
) -> None:
    with _giving(site, player_id, game_id, now, round) as own:
        order_layers.set_routine(own, threshold)


def get(site: Site, player_id: str, game_id: str) -> OrdersJson:
    board = tables.look_at_board(site, game_id)
    if orders := order_layers.in_force(board.of(tables.own_seat(board.table, player_id))):
        return orders.to_json()
    raise ServiceError("not_found", N_("You have no routine in this game."))


def clear(site: Site, player_id: str, game_id: str, now: float) -> None:
    with tables.change(site, game_id, now) as table:
        order_layers.clear(table.board(game_id).of(tables.own_seat(table, player_id)))


@contextmanager
def _giving(
    site: Site, player_id: str, game_id: str, now: float, round: int | None
) -> Iterator[BoardSeat]:
    """With `round`, orders are refused once the board is in another."""
    with tables.change(site, game_id, now) as table:
        seat, board = tables.own_seat(table, player_id), table.board(game_id)
        tables.require_status(board, "active", "waiting")
        tables.require_not_daily(table)
        # A waiting game shows round 0, and orders left then are for round 1.
        present = (board.game.round,) if board.game else (0, 1)
        if round is not None and round not in present:
            message = N_("That was meant for another round: the game is in round %(round)d.")
            raise ServiceError("stale_turn", message, round=present[0])
        yield board.of(seat)
        note_given(board, seat)


def note_given(board: Board, seat: Seat) -> None:
    """Whoever leaves orders or answers a question is taking part."""
    participation.note_orders_given(seat)
    absence.forget_misses(seat)
    if board.clock and board.mover is seat:
        board.of(seat).seen_event = board.turn_event

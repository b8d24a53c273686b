"""The one way to look at a game. The API, pages, mail and exports get these dictionaries."""

import hmac
import math
from typing import NamedTuple

from lamapost_engine import view as engine_view
from lamapost_engine.deal import commitment
from lamapost_engine.json_types import OrdersJson, SeatJson, ViewJson, YouJson
from lamapost_engine.orders import Orders, Reason
from lamapost_engine.view import SeatView as EngineSeat
from lamapost_service.common.times import rfc3339
from lamapost_service.common.values import MailChoice, OrdersStop, StandInReason
from lamapost_service.games import due_times, order_layers, tables
from lamapost_service.games.model.seat import Seat
from lamapost_service.games.model.table import Board, Table
from lamapost_service.games.model.view_types import OrganisersPart, PlaceInMatch, SeatView, View
from lamapost_service.site import Site


class Private(NamedTuple):
    """What only a seat's own player may know, beyond the view."""

    orders: OrdersJson | None
    orders_stopped: OrdersStop | None
    stand_in: StandInReason | None
    mail: MailChoice | None
    lapsed_orders: OrdersJson | None
    missed_at: float | None
    holiday_overruled: bool
    # Routine's threshold, even while orders such as `auto` lie over it.
    threshold: int | None
    # Why `orders` leave the present turn to the player.
    why_asked: Reason | None


def get(site: Site, player_id: str, game_id: str, invite_code: str | None = None) -> View:
    return seen_by(player_id, board_for(site, player_id, game_id, invite_code))


def board_for(site: Site, player_id: str, game_id: str, invite_code: str | None = None) -> Board:
    board = tables.look_at_board(site, game_id)
    admit(board.table, player_id, invite_code)
    return board


def admit(table: Table, player_id: str, invite_code: str | None) -> Seat | None:
    """As `tables.reader`, but with its code a waiting game can be seen before it is joined.

    Someone who is not signed in has the empty id, and sees only what is public.
    """
    if player_id and table.status == "waiting" and has_code(table, invite_code):
        return table.seat_of(player_id)
    return tables.reader(table, player_id)


def private(site: Site, player_id: str, game_id: str) -> Private:
    board = tables.look_at_board(site, game_id)
    return private_of(board, tables.reader(board.table, player_id) or Seat(0))


def private_of(board: Board, seat: Seat) -> Private:
    own = board.of(seat)
    orders, routine = order_layers.in_force(own), order_layers.routine_of(own)
    return Private(
        orders.to_json() if orders else None,
        own.orders_stopped,
        seat.stand_in,
        seat.mail,
        own.lapsed_orders and shown_orders(own.lapsed_orders),
        seat.missed_at,
        seat.holiday_overruled,
        routine.draw_above if routine else None,
        orders.why_asks(engine_view(board.game, seat.seat)) if orders and board.game else None,
    )


def shown_orders(stored: OrdersJson) -> OrdersJson:
    """With every field, though they were stored before some existed."""
    return Orders.from_json(stored).to_json()


def has_code(table: Table, code: str | None) -> bool:
    return hmac.compare_digest((code or "").encode(), table.invite_code.encode())


def seen_by(player_id: str, board: Board) -> View:
    """For a player who is known to be allowed a look, whether or not they have a seat."""
    view = render(board, board.table.seat_of(player_id))
    if player_id == board.table.organiser_id:
        view["invite_code"] = board.table.invite_code
    elif not view["you"]:
        for seat in board.table.seats:
            if is_nameless_to_outsiders(board.table, seat):
                view["seats"][seat.seat]["name"] = None
    return view


def is_nameless_to_outsiders(table: Table, seat: Seat) -> bool:
    """Someone who is invited by address has not agreed to be named in public."""
    return table.visibility == "public" and bool(seat.address)


def render(board: Board, reader: Seat | None) -> View:
    table, number = board.table, reader.seat if reader else None
    seen = engine_view(board.game, number).to_json() if board.game else _undealt(table, number)
    if board.status == "cancelled":
        seen["to_move"] = None
        if seen["you"]:
            seen["you"]["legal_actions"] = []
    organises = reader and reader.player_id == table.organiser_id
    code: OrganisersPart = {"invite_code": table.invite_code} if organises else {}
    return {
        **seen,
        **code,
        "id": board.id,
        "name": table.name,
        "organiser": table.organiser_id,
        "organiser_name": table.organiser.name,
        "league": table.league_id,
        "visibility": table.visibility,
        "turn_seconds": table.turn_seconds,
        "bank_seconds": table.bank_seconds,
        "stand_in_level": table.stand_in_level,
        "rated": table.rated,
        "over_rating_limit": table.over_rating_limit,
        "routine": table.routine,
        "live": table.live,
        "daily": table.daily,
        "match": place_in_match(board),
        "created_at": rfc3339(board.created_at),
        "finished_at": rfc3339(board.finished_at),
        "status": board.status,
        "paused": board.hold == "paused",
        "asleep": board.hold == "asleep",
        "all_away": board.hold == "all_away",
        "deadline": rfc3339(board.deadline),
        "hand_over_at": rfc3339(due_times.hand_over(board)),
        "top_card": seen["top_card"] or None,
        "first_card": seen["first_card"] or None,
        "seats": [_seat(board, each, seen["seats"][each.seat]) for each in table.seats],
        "commitment": commitment(board.secret),
        "rematch": table.rematch_for(reader),
    }


def place_in_match(board: Board) -> PlaceInMatch | None:
    match_id, size = board.table.match_id, len(board.table.secrets)
    return {"id": match_id, "label": board.label, "size": size} if match_id else None


def _seat(board: Board, seat: Seat, seen: SeatJson) -> SeatView:
    table = board.table
    # Until an invitation by address is accepted, nothing tells whose address it is.
    person = seat.person if seat.shown_player_id else None
    over = table.status == "finished"
    holidays_count = board.status in ("waiting", "active") and not table.live
    holiday = person.holiday if person and holidays_count else None
    away_until = holiday["until"] if holiday and holiday["until"] > table.as_of else None
    return {
        **seen,
        "name": seat_name(table, seat),
        "player_id": seat.shown_player_id,
        "kind": "bot" if seat.level else "player",
        "level": seat.level,
        "program": seat.was_program if over else bool(person and person.program),
        "child": bool(person and person.guardian_id),
        "state": seat.state,
        "declined": seat.state == "open" and not seat.is_for_anyone,
        "stand_in": bool(seat.stand_in),
        "wants_pause": seat.wants_pause and not board.finished_at,
        "bank_left": math.ceil(board.bank_left(seat) - 0.001),
        "rating_change": table.rating_changes.get(seat.player_id or ""),
        "newcomer": seat.player_id in table.newcomers,
        "away_until": rfc3339(away_until),
    }


def seat_name(table: Table, seat: Seat) -> str | None:
    if seat.level:
        twins = [each.seat for each in table.seats if each.level == seat.level]
        number = f" {twins.index(seat.seat) + 1}" if len(twins) > 1 else ""
        return f"{seat.level.title()} bot{number}"
    if seat.invitation and seat.address:
        return seat.invitation.name
    return seat.person.name if seat.person else None


def _undealt(table: Table, reader: int | None) -> ViewJson:
    you: YouJson = {"seat": reader or 0, "hand": [], "hand_points": 0, "legal_actions": []}
    return {
        "ends_at": table.rules.shown_ends_at,
        "turn": 1,
        "round": 0,
        "to_move": None,
        "top_card": "",
        "first_card": "",
        "draw_pile": 0,
        "history": [],
        "seats": [EngineSeat(0, False, 0).to_json(seat.seat) for seat in table.seats],
        "rounds": [],
        "you": None if reader is None else you,
        "winners": [],
    }

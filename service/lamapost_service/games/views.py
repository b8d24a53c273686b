"""The one way to look at a game. Every door, mail and export gets these dictionaries."""

import hmac
import math
from functools import partial
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from lamapost_engine import view as engine_view
from lamapost_engine.deal import commitment
from lamapost_engine.json_types import OrdersJson, SeatJson, ViewJson, YouJson
from lamapost_engine.orders import Orders
from lamapost_engine.view import SeatView as EngineSeat
from lamapost_service import paging
from lamapost_service.games import due_times, storage, tables
from lamapost_service.games.table import Seat, Table
from lamapost_service.games.view_types import PlaceInMatch, SeatView, View
from lamapost_service.site import Site
from lamapost_service.store.columns import GameStatus, MailChoice, OrdersStop, StandInReason
from lamapost_service.store.models import BlockRow, GameRow, PlayerRow, SeatRow
from lamapost_service.times import rfc3339


class Private(NamedTuple):
    """What only a seat's own player may know, beyond the view."""

    orders: OrdersJson | None
    orders_stopped: OrdersStop | None
    stand_in: StandInReason | None
    mail: MailChoice | None
    lapsed_orders: OrdersJson | None
    missed_at: float | None
    holiday_overruled: bool


def get(site: Site, player_id: str, game_id: str, invite_code: str | None = None) -> View:
    table = tables.look_at(site, game_id)
    admit(table, player_id, invite_code)
    return seen_by(player_id, table)


def admit(table: Table, player_id: str, invite_code: str | None) -> Seat | None:
    """As `tables.reader`, but with its code a waiting game can be seen before it is joined.

    Someone who is not signed in has the empty id, and sees only what is public.
    """
    if player_id and table.status == "waiting" and has_code(table, invite_code):
        return table.seat_of(player_id)
    return tables.reader(table, player_id)


def private(site: Site, player_id: str, game_id: str) -> Private:
    return private_of(tables.reader(tables.look_at(site, game_id), player_id) or Seat(0))


def private_of(seat: Seat) -> Private:
    orders = shown_orders(seat.orders) if seat.orders else None
    lapsed = shown_orders(seat.lapsed_orders) if seat.lapsed_orders else None
    return Private(
        orders,
        seat.orders_stopped,
        seat.stand_in,
        seat.mail,
        lapsed,
        seat.missed_at,
        seat.holiday_overruled,
    )


def shown_orders(stored: OrdersJson) -> OrdersJson:
    """With every field, though they were stored before some existed."""
    return Orders.from_json(stored).to_json()


def has_code(table: Table, code: str | None) -> bool:
    return hmac.compare_digest((code or "").encode(), table.invite_code.encode())


def listing(
    site: Site,
    player_id: str,
    *,
    after: str | None = None,
    limit: int = paging.DEFAULT,
    turn: str | None = None,
    status: GameStatus | None = None,
    invited: bool | None = None,
    open: bool = False,
    public: bool = False,
    sort: str | None = None,
    only: sa.ColumnElement[bool] | None = None,
) -> paging.Page[View]:
    """The player's games or, with `open` or `public`, anyone's. Newest first, unless sorted."""
    query = storage.GAMES if only is None else storage.GAMES.where(only)
    mine = (SeatRow.game_id == GameRow.id) & (SeatRow.player_id == player_id)
    # Written out, because a partial index is used only for the very condition that made it.
    if open:
        query = query.where(sa.text("in_lobby"), ~_keeps_out(player_id))
    if public:
        query = query.where(sa.text("visibility = 'public'"))
    if open or public:
        blocked = sa.select(BlockRow.blocked_id).filter_by(player_id=player_id)
        query = query.where(~_waits_for_a_disabled_organiser())
        query = query.where(GameRow.organiser_id.not_in(blocked))
    if turn or invited is not None:
        query = query.join(SeatRow, mine)
    elif not (open or public):
        query = query.where(GameRow.id.in_(own_games(player_id)))
    if turn:
        query = query.where(GameRow.to_move == SeatRow.seat, GameRow.deadline.is_not(None))
    if invited is not None:
        is_invited = (SeatRow.state == "invited") & (GameRow.status == "waiting")
        query = query.where(is_invited if invited else ~is_invited)
    if status:
        query = query.where(GameRow.status == status)
    seen = partial(seen_by, player_id)
    if sort == "deadline":
        start = paging.position(after)
        query = query.order_by(GameRow.deadline.nulls_last(), GameRow.created_at.desc(), GameRow.id)
        found = storage.load_many(site, query.offset(start).limit(limit + 1))
        return paging.counted(list(map(seen, found)), start, limit)
    query = paging.newest_first(query, GameRow.created_at, GameRow.id, after, limit)
    return paging.page(storage.load_many(site, query), limit, seen)


def own_games(player_id: str) -> sa.CompoundSelect[str]:
    """A league's organiser finds its tables through the league."""
    made = aliased(GameRow)
    return sa.union_all(
        sa.select(SeatRow.game_id).filter_by(player_id=player_id),
        sa.select(made.id).filter_by(organiser_id=player_id, league_id=None),
    )


def of_player(
    site: Site,
    reader_id: str,
    player_id: str,
    after: str | None = None,
    limit: int = paging.DEFAULT,
) -> paging.Page[View]:
    """Those games that a player has joined and the reader may see. Newest first."""
    readers = aliased(SeatRow)
    reader_sits = sa.exists().where(readers.game_id == GameRow.id, readers.player_id == reader_id)
    query = storage.GAMES.join(SeatRow, SeatRow.game_id == GameRow.id).where(
        SeatRow.player_id == player_id,
        SeatRow.state.in_(["joined", "left"]),
        (GameRow.visibility == "public") | (GameRow.organiser_id == reader_id) | reader_sits,
    )
    query = paging.newest_first(query, GameRow.created_at, GameRow.id, after, limit)
    return paging.page(storage.load_many(site, query), limit, partial(seen_by, reader_id))


def seen_by(player_id: str, table: Table) -> View:
    """For a player who is known to be allowed a look, whether or not they have a seat."""
    view = render(table, table.seat_of(player_id))
    if player_id == table.organiser_id:
        view["invite_code"] = table.invite_code
    return view


def _keeps_out(player_id: str) -> sa.ColumnElement[bool]:
    """Whether a game's organiser, or someone who has joined it, has blocked this player."""
    other = aliased(SeatRow)
    joined = sa.select(other.player_id).where(other.game_id == GameRow.id, other.state == "joined")
    blocks = sa.exists().where(BlockRow.blocked_id == player_id)
    return blocks.where(BlockRow.player_id == GameRow.organiser_id) | blocks.where(
        BlockRow.player_id.in_(joined.correlate(GameRow))
    )


def _waits_for_a_disabled_organiser() -> sa.ColumnElement[bool]:
    organiser = aliased(PlayerRow)
    disabled = organiser.id == GameRow.organiser_id, organiser.disabled_at.is_not(None)
    return (GameRow.status == "waiting") & sa.exists().where(*disabled)


def waiting_for(site: Site, player_id: str) -> list[View]:
    """The games in which it is this player's turn, the nearest deadline first."""
    return listing(site, player_id, turn="mine", sort="deadline", limit=paging.MOST)["items"]


def render(table: Table, reader: Seat | None) -> View:
    number = reader.seat if reader else None
    seen = engine_view(table.game, number).to_json() if table.game else _undealt(table, number)
    if table.status == "cancelled":
        seen["to_move"] = None
        if seen["you"]:
            seen["you"]["legal_actions"] = []
    view: View = {
        "id": table.id,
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
        "match": _place_in_match(table),
        "created_at": rfc3339(table.created_at),
        "finished_at": rfc3339(table.finished_at),
        "status": table.status,
        "paused": table.hold == "paused",
        "asleep": table.hold == "asleep",
        "all_away": table.hold == "all_away",
        "deadline": rfc3339(table.deadline),
        "hand_over_at": rfc3339(due_times.hand_over(table)),
        "turn": seen["turn"],
        "round": seen["round"],
        "to_move": seen["to_move"],
        "top_card": seen["top_card"] or None,
        "first_card": seen["first_card"] or None,
        "draw_pile": seen["draw_pile"],
        "history": seen["history"],
        "seats": [_seat(table, each, seen["seats"][each.seat]) for each in table.seats],
        "rounds": seen["rounds"],
        "you": seen["you"],
        "winners": seen["winners"],
        "commitment": commitment(bytes.fromhex(table.secret)),
        "rematch": table.rematch_for(reader),
    }
    if reader and reader.player_id == table.organiser_id:
        view["invite_code"] = table.invite_code
    return view


def _place_in_match(table: Table) -> PlaceInMatch | None:
    if table.match_id and table.match_label and table.match_size:
        return {"id": table.match_id, "label": table.match_label, "size": table.match_size}
    return None


def _seat(table: Table, seat: Seat, seen: SeatJson) -> SeatView:
    # Until an invitation by address is accepted, nothing tells whose address it is.
    person = None if seat.address else seat.person
    over = table.status == "finished"
    holiday = person.holiday if person and table.status in ("waiting", "active") else None
    away_until = holiday["until"] if holiday and holiday["until"] > table.as_of else None
    return {
        **seen,
        "name": seat_name(table, seat),
        "player_id": seat.player_id if person else None,
        "kind": "bot" if seat.level else "player",
        "level": seat.level,
        "program": seat.was_program if over else bool(person and person.program),
        "state": seat.state,
        "stand_in": bool(seat.stand_in),
        "wants_pause": seat.wants_pause,
        "bank_left": math.ceil(seat.bank_left - 0.001),
        "rating_change": table.rating_changes.get(seat.player_id or ""),
        "newcomer": seat.player_id in table.newcomers,
        "away_until": rfc3339(away_until),
    }


def seat_name(table: Table, seat: Seat) -> str | None:
    if seat.level:
        twins = [each.seat for each in table.seats if each.level == seat.level]
        number = f" {twins.index(seat.seat) + 1}" if len(twins) > 1 else ""
        return f"{seat.level.title()} bot{number}"
    if seat.address:
        return seat.guest.get("name") if seat.guest else None
    return seat.person.name if seat.person else None


def _undealt(table: Table, reader: int | None) -> ViewJson:
    you: YouJson = {"seat": reader or 0, "hand": [], "hand_points": 0, "legal_actions": []}
    return {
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

"""The one way to move, and how the turn passes on. These functions change an open table."""

from lamapost_engine import QUIT, Action, Move, act, legal_actions, new_game, view
from lamapost_engine.bots import BOTS
from lamapost_engine.match import Standing, match_winners
from lamapost_engine.orders import Orders
from lamapost_service.games import holds, participation, timekeeping
from lamapost_service.games.table import Seat, Table
from lamapost_service.jobs.job import Job
from lamapost_service.site import Site
from lamapost_service.store import feeds, rated_games
from lamapost_service.store.columns import OrdersStop
from lamapost_service.times import DAY

RATED_A_WEEK = 5


def start_game(table: Table, now: float) -> None:
    table.status, table.game = "active", new_game(table.deal, table.rules)
    table.rated = table.rated and len(table.people) == len(table.seats)
    table.emit({"type": "game_started"}, now)
    _start_round(table, now)


def limit_rating_if_just_started(site: Site, table: Table, now: float) -> None:
    """Any two players count, or a third account would be a way round the limit."""
    if table.rated and any(each.event["type"] == "game_started" for each in table.new_events):
        players = [str(seat.player_id) for seat in table.people]
        # So that games which start at the same moment count each other.
        feeds.lock(site.db, [*table.followers, *table.unseated])
        if rated_games.most_shared(site.db, players, now - 7 * DAY) >= RATED_A_WEEK:
            for each in table.all_rounds:
                each.rated, each.over_rating_limit = False, True


def move(site: Site, table: Table, action: Action, by: str, now: float) -> None:
    """Take a legal action for the seat to move. People, orders and bots all come through here."""
    if table.hold:
        # A person's move ends a hold, whose time the clock must not charge.
        holds.settle(table, now)
    before, seat = table.started, table.mover
    table.game = after = act(before, action, by)
    timekeeping.charge(site, table, seat, now)
    card = before.draw_pile[0] if action.type == "draw" else action.card
    taken = Move(before.turn, seat.seat, action.type, card, by)
    table.new_moves.append(taken)
    table.emit({"type": "action", "action": taken.to_json()}, now)
    if action.type == "draw":
        _lapse_orders([seat], "draw")
    if len(after.rounds) > len(before.rounds):
        table.emit({"type": "round_ended", "result": after.rounds[-1].to_json()}, now)
        _lapse_orders(table.seats, "round")
        (_finish if after.finished else _start_round)(table, now)


def play_on(site: Site, table: Table, now: float, bots: bool) -> None:
    """Take the turns that need no person, and tell the person whose turn it then is.

    Bots and stand-ins think only in a worker, which passes `bots`.
    """
    while table.status == "active" and not table.hold:
        seat = table.mover
        if seat.is_machine:
            if not bots:
                return
            move_for(site, table, now)
        elif action := QUIT if legal_actions(table.started) == (QUIT,) else _ordered(table, seat):
            move(site, table, action, "orders", now)
        else:
            if table.clock is None:
                timekeeping.start(table, now)
            seat.asked = True
            table.notify("turn", seat)
            return


def move_for(site: Site, table: Table, now: float) -> None:
    """Move as the seat's bot, or as its stand-in, who follows the player's orders first."""
    seat = table.mover
    bot = BOTS[seat.level or table.stand_in_level]
    standing = Standing(table.match.results, len(table.match.rounds)) if table.match else None
    if (action := _ordered(table, seat)) is None:
        action = bot(seen := view(table.started, seat.seat, standing))
        if not seat.level:
            participation.note_stand_in_move(seat, seen)
    move(site, table, action, "bot" if seat.level else "stand_in", now)


def conclude_if_just_over(table: Table, now: float) -> None:
    """A game, or a match with all its rounds, has one result and one rating."""
    ended = [each for each in table.all_rounds if each.new_moves]
    if not ended or not table.is_over:
        return
    if table.match:
        points = table.match.points
        winners = list(match_winners(points))
        ended[-1].emit(
            {
                "type": "match_finished",
                "match": table.match.id,
                "points": points,
                "winners": winners,
            },
            now,
        )
    first = table.all_rounds[0]
    for seat in first.people:
        first.notify("result", seat)
    first.report_to_league(now)
    if first.rated:
        first.new_jobs.append(Job("rating", now, first.id))


def _ordered(table: Table, seat: Seat) -> Action | None:
    if seat.orders is None:
        return None
    seen = view(table.started, seat.seat)
    if (action := Orders.from_json(seat.orders).decide(seen)) is None:
        seat.orders_stopped = "choice" if seen.legal_actions[0].card else "stuck"
    else:
        participation.note_ordered_move(seat, seen)
    return action


def _lapse_orders(seats: list[Seat], occasion: OrdersStop) -> None:
    for seat in seats:
        if seat.orders and seat.orders["until"] in ("draw", occasion):
            seat.orders, seat.lapsed_orders, seat.orders_stopped = None, seat.orders, occasion


def _start_round(table: Table, now: float) -> None:
    game = table.started
    table.emit(
        {
            "type": "round_started",
            "round": game.round,
            "top_card": game.top_card,
            "to_move": table.mover.seat,
        },
        now,
    )
    for seat in table.people:
        if seat.orders is None and seat.person and seat.person.default_orders:
            seat.orders, seat.orders_stopped = seat.person.default_orders, None
            participation.note_default_orders(seat, seat.orders)


def _finish(table: Table, now: float) -> None:
    table.status, table.finished_at = "finished", now
    table.emit({"type": "game_finished", "winners": list(table.started.winners)}, now)
    for seat in table.seats:
        seat.orders, seat.lapsed_orders, seat.wants_pause = None, None, False
        seat.was_program = bool(seat.person and seat.person.program)

"""The one way to move, and how the turn passes on. These functions change an open table."""

from lamapost_engine import QUIT, Action, Move, act, legal_actions, new_game, view
from lamapost_engine.bots import BOTS
from lamapost_engine.json_types import OrdersJson
from lamapost_engine.orders import Orders, routine
from lamapost_service.common.times import DAY
from lamapost_service.games import due_times, holds, order_layers, participation, timekeeping
from lamapost_service.games.model.events import Event
from lamapost_service.games.model.seat import Seat
from lamapost_service.games.model.table import Board, Table
from lamapost_service.jobs.job import Job
from lamapost_service.site import Site
from lamapost_service.store import feeds, rated_games
from lamapost_service.store.database import new_id

RATED_A_WEEK = 5


def start(table: Table, now: float) -> None:
    table.status = "active"
    table.rated = table.rated and len(table.people) == len(table.seats)
    for _ in table.secrets[1:]:
        table.add_board(new_id(), now)
    table.emit({"type": "game_started"}, now)
    for board in table.boards:
        board.game = new_game(board.deal, table.rules)
        _start_round(board, now)
        for seat in table.people if table.routine else ():
            if not (board.of(seat).for_game or _default_orders(table, seat)):
                board.of(seat).for_game = routine().to_json()


def limit_rating_if_just_started(site: Site, table: Table, now: float) -> None:
    """Any two players count, or a third account would be a way round the limit."""
    if table.rated and table.has_just("game_started"):
        players = [str(seat.player_id) for seat in table.people]
        # So that games which start at the same moment count each other.
        feeds.lock(site.db, [*table.followers, *table.unseated])
        if rated_games.most_shared(site.db, players, now - 7 * DAY) >= RATED_A_WEEK:
            table.rated, table.over_rating_limit = False, True


def move(site: Site, board: Board, action: Action, by: str, now: float) -> None:
    """Take a legal action for the seat to move. People, orders and bots all come through here."""
    if board.hold:
        # A person's move ends a hold, whose time the clock must not charge.
        holds.update(board.table, now)
    before, seat = board.started, board.mover
    board.game = after = act(before, action, by)
    timekeeping.charge(site, board, seat, now)
    card = before.draw_pile[0] if action.type == "draw" else action.card
    taken = Move(before.turn, seat.seat, action.type, card, by)
    board.new_moves.append(taken)
    board.emit({"type": "action", "action": taken.to_json()}, now)
    if action.type == "draw":
        order_layers.lapse(board.of(seat), "draw")
    if len(after.rounds) > len(before.rounds):
        board.emit({"type": "round_ended", "result": after.rounds[-1].to_json()}, now)
        for each in board.table.seats:
            order_layers.lapse(board.of(each), "round")
        (_finish if after.finished else _start_round)(board, now)


def play_on(site: Site, board: Board, now: float, bots: bool) -> None:
    """Take the turns that need no person, and tell the person whose turn it then is.

    Bots and stand-ins think only in a worker, which passes `bots`.
    """
    while board.status == "active" and not board.hold:
        seat = board.mover
        if seat.is_machine:
            if not bots or (board.new_moves and due_times.bots_pause(board.table)):
                return
            move_for(site, board, now)
        elif action := QUIT if legal_actions(board.started) == (QUIT,) else _ordered(board):
            move(site, board, action, "orders", now)
        else:
            if board.clock is None:
                timekeeping.start(board, now)
            seat.asked = True
            board.notify("turn", seat)
            return


def move_for(site: Site, board: Board, now: float) -> None:
    """Move as the seat's bot, or as its stand-in, who follows the player's orders first."""
    seat, table = board.mover, board.table
    if (action := _ordered(board)) is None:
        seen = view(board.started, seat.seat, table.standing())
        action = BOTS[seat.level or table.stand_in_level](seen)
        if not seat.level:
            participation.note_stand_in_move(seat, seen)
    move(site, board, action, "bot" if seat.level else "stand_in", now)


def conclude_if_just_over(table: Table, now: float) -> None:
    """A table has one result and one rating, once its last board has finished."""
    if table.status != "active" or table.running:
        return
    table.status, table.finished_at = "finished", now
    for seat in table.seats:
        seat.wants_pause, seat.was_program = False, bool(seat.person and seat.person.program)
    if table.match_id:
        finished: Event = {
            "type": "match_finished",
            "match": table.match_id,
            "points": table.points,
            "winners": table.winners,
        }
        [board for board in table.boards if board.new_moves][-1].emit(finished, now)
    for seat in table.people:
        table.notify("result", seat)
    table.report_to_league(now)
    # The job also adds the table to its players' totals.
    table.uncounted = True
    table.new_jobs.append(Job("rating", now, table.id))


def _ordered(board: Board) -> Action | None:
    seat, own = board.mover, board.of(board.mover)
    if (orders := order_layers.in_force(own)) is None:
        return None
    seen = view(board.started, seat.seat)
    if (action := order_layers.decide(own, seen)) is None:
        own.orders_stopped = "choice" if seen.legal_actions[0].card else "stuck"
    else:
        participation.note_ordered_move(seat, orders, seen)
    return action


def _start_round(board: Board, now: float) -> None:
    game = board.started
    board.emit(
        {
            "type": "round_started",
            "round": game.round,
            "top_card": game.top_card,
            "to_move": board.mover.seat,
        },
        now,
    )
    for seat in board.table.people:
        own, default = board.of(seat), _default_orders(board.table, seat)
        if default and not (own.for_now or own.for_game):
            order_layers.put(own, Orders.from_json(default))
            participation.note_default_orders(seat, default)


def _default_orders(table: Table, seat: Seat) -> OrdersJson | None:
    """They are for slow games. Whoever sits at a live table has come to play their own cards."""
    return seat.person.default_orders if seat.person and not (table.live or table.daily) else None


def _finish(board: Board, now: float) -> None:
    board.finished_at = now
    board.emit({"type": "game_finished", "winners": list(board.started.winners)}, now)
    for own in map(board.of, board.table.seats):
        own.for_now = own.for_game = own.lapsed_orders = None

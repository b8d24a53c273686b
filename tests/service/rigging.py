"""Putting a stored game into a chosen position."""

from datetime import datetime

from lamapost_service.games import tables
from lamapost_service.store.models import ReviewRow
from tests.engine.positions import position

DRAW, QUIT = {"type": "draw"}, {"type": "quit"}
AUTO = {"play": "same_first", "quit_at": 4, "stuck": "draw"}
HOUR, DAY = 3600, 86400


def play(card):
    return {"type": "play", "card": card}


def seconds(time):
    return datetime.fromisoformat(time).timestamp()


def rig(world, game, *hands, **more):
    """As `position`, with seat 0's turn starting now. The game's record no longer replays."""
    with tables.change(world.site, game, world.now) as table:
        board = table.board(game)
        now = board.started
        kept = {"dealer": now.dealer, "turn": now.turn}
        board.game, board.clock = position(*hands, **kept | more), None
    with world.site.db.write() as connection:
        # The result mail would otherwise replay the record to review it.
        blank = [{"game_id": game, "seat": seat, "decisions": []} for seat in range(len(hands))]
        connection.execute(world.site.db.upsert(ReviewRow).on_conflict_do_nothing(), blank)
    return game


def table_of_two(world, anna, hide, *hands, top="3", **settings):
    return rig(world, world.game(anna, hide, **settings), *hands or ("345L", "126L"), top=top)

"""A finished game turn by turn, with every hand open."""

from typing import TypedDict

from lamapost_engine import Game, Move, act, new_game
from lamapost_engine.json_types import MoveJson
from lamapost_service.common import paging
from lamapost_service.games import storage, tables
from lamapost_service.results import records
from lamapost_service.site import Site


class OpenSeat(TypedDict):
    seat: int
    hand: list[str]
    quit: bool
    points: int


class Position(TypedDict):
    turn: int
    round: int
    top_card: str
    draw_pile: int
    seats: list[OpenSeat]
    action: MoveJson


def listing(
    site: Site, player_id: str, game_id: str, after: str | None = None, limit: int = paging.MOST
) -> paging.Page[Position]:
    board = tables.look_at_board(site, game_id)
    tables.reader(board.table, player_id)
    records.require_finished(board)
    start, game, found = paging.position(after), new_game(board.deal, board.table.rules), []
    for move in storage.moves(site.db, game_id)[: start + limit + 1]:
        if move.turn > start:
            found.append(_position(game, move))
        game = act(game, move.action, move.by)
    return paging.counted(found, start, limit)


def _position(game: Game, move: Move) -> Position:
    return {
        "turn": game.turn,
        "round": game.round,
        "top_card": game.top_card,
        "draw_pile": len(game.draw_pile),
        "seats": [
            {"seat": seat, "hand": list(hand), "quit": game.quit[seat], "points": game.points[seat]}
            for seat, hand in enumerate(game.hands)
        ],
        "action": move.to_json(),
    }

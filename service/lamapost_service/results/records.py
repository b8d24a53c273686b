"""A finished game's or match's record."""

from collections.abc import Sequence

from lamapost_engine import write_record
from lamapost_engine.json_types import MatchRecordJson, RecordJson
from lamapost_engine.record import write_match_record
from lamapost_service.errors import ServiceError
from lamapost_service.games import matches, storage, tables, views
from lamapost_service.games.model.table import Board, Table
from lamapost_service.i18n.languages import N_
from lamapost_service.site import Site


def get(site: Site, player_id: str, game_id: str) -> RecordJson:
    board = tables.look_at_board(site, game_id)
    tables.reader(board.table, player_id)
    return of_board(site, board)


def of_match(site: Site, player_id: str, match_id: str) -> MatchRecordJson:
    table = matches.table_of(site, player_id, match_id)
    require_finished(table)
    return write_match_record(list(of_boards(site, table.boards).values()))


def require_finished(of: Table | Board) -> None:
    if of.status != "finished":
        raise ServiceError("game_not_finished", N_("The game is not over yet."))


def of_board(site: Site, board: Board) -> RecordJson:
    return of_boards(site, [board])[board.id]


def of_boards(site: Site, boards: Sequence[Board]) -> dict[str, RecordJson]:
    """By the board's id."""
    moves, written = storage.moves_of(site.db, boards), {}
    for board in boards:
        require_finished(board)
        table = board.table
        names = [views.seat_name(table, seat) or "" for seat in table.seats]
        written[board.id] = write_record(board.deal, names, moves[board.id], table.rules)
    return written

import random
from statistics import median

from lamapost_engine import ONE_ROUND, classic, new_game
from lamapost_engine.orders import Orders, routine
from lamapost_service.lobby import pace
from tests.benchmarks.pace import Board, looks
from tests.engine.positions import deal

_MOST_ERROR_PERCENT = 25


def run(report):
    """The estimates on the New game page, against games that are simulated on the engine."""
    games, matches, moves = report.size(200, 2), report.size(400, 2), []
    for seats in range(2, 7):
        moves.append(_medians(_moves(seats, seed) for seed in range(games)))
        for people in range(2, seats + 1):
            table = f"{people} people and {seats - people} bots"
            found = _medians(_classic_days(people, seats, seed) for seed in range(games))
            _compare(report, f"classic, {table}", found, pace.CLASSIC_DAYS[people, seats - people])
            found = _medians(_match_days(people, seats, seed) for seed in range(matches))
            _compare(report, f"match, {table}", found, pace.MATCH_DAYS[people, seats - people])
    for seats, found in enumerate(moves, 2):
        _compare(report, f"moves, {seats} seats", found, pace.MOVES)


def _compare(report, label, found, shown):
    error = max(abs(ours / theirs - 1) for ours, theirs in zip(shown, found, strict=True))
    label += f": {', '.join(f'{each:.3g}' for each in found)}"
    report.figure(label, 100 * error, "% off", most=None if report.quick else _MOST_ERROR_PERCENT)


def _medians(rows):
    return [median(column) for column in zip(*rows, strict=True)]


def _longest_game(seats, seed):
    """Nobody's choices depend on the end, so each shorter game is the start of this one."""
    return Board(new_game(deal(seats, seed), classic(pace.POINTS[-1])), Orders())


def _note_ends(ends, game, value):
    ends += [value for points in pace.POINTS[len(ends) :] if max(game.points) >= points]


def _moves(seats, seed):
    board, ends, count = _longest_game(seats, seed), [], 0
    while not board.game.finished:
        board.move()
        _note_ends(ends, board.game, count := count + 1)
    return ends


def _classic_days(people, seats, seed):
    board, ends = _longest_game(seats, seed), []
    for day, seat in looks(people, 1, random.Random(seed)):
        while _can_move(board, seat, people):
            board.move()
            _note_ends(ends, board.game, day)
        if board.game.finished:
            return ends
    raise AssertionError("the looks never end")


def _match_days(people, seats, seed):
    """Rounds do not affect each other, so each shorter match is the first rounds of this one."""
    chance, ends = random.Random(seed), []
    deals = [deal(seats, chance.random()) for _ in pace.ROUNDS]
    boards = [Board(new_game(each, ONE_ROUND), routine()) for each in deals]
    for day, seat in looks(people, 1, chance):
        for board in boards:
            while _can_move(board, seat, people):
                board.move()
        while boards and boards[0].game.finished:
            boards.pop(0)
            ends.append(day)
        if not boards:
            return ends
    raise AssertionError("the looks never end")


def _can_move(board, seat, people):
    """Bots have the last seats, and need nobody to look in."""
    return not board.game.finished and (board.game.to_move == seat or board.game.to_move >= people)

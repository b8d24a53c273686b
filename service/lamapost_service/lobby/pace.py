"""How long a game takes, for whoever is choosing which kind to make. See docs/pace.md.

The figures are medians of simulated games, and the `lengths` benchmark measures them again.
"""

from lamapost_service.common.times import DAY

POINTS = (10, 20, 30, 40, 60, 100)
ROUNDS = (1, 2, 3, 4, 5, 6)

# By the number of people and of bots, when everyone looks in once a day. For each of `POINTS`,
# played turn by turn:
CLASSIC_DAYS: dict[tuple[int, int], tuple[float, ...]] = {
    (2, 0): (21, 42, 71, 101, 174, 385),
    (2, 1): (13, 26, 43, 60, 107, 204),
    (2, 2): (11, 22, 35, 48, 80, 153),
    (2, 3): (9.0, 18, 30, 42, 69, 123),
    (2, 4): (9.1, 18, 26, 36, 60, 107),
    (3, 0): (21, 39, 64, 91, 156, 313),
    (3, 1): (17, 35, 52, 75, 122, 229),
    (3, 2): (14, 29, 45, 66, 105, 185),
    (3, 3): (14, 26, 39, 52, 87, 153),
    (4, 0): (23, 48, 74, 102, 168, 316),
    (4, 1): (19, 38, 59, 86, 138, 246),
    (4, 2): (18, 33, 51, 70, 114, 204),
    (5, 0): (23, 47, 74, 106, 173, 311),
    (5, 1): (22, 42, 64, 89, 143, 253),
    (6, 0): (27, 51, 78, 104, 172, 304),
}
# For each of `ROUNDS`, with routine and no answers ahead:
MATCH_DAYS: dict[tuple[int, int], tuple[float, ...]] = {
    (2, 0): (1.7, 2.4, 2.8, 3.4, 3.6, 4.1),
    (2, 1): (1.9, 2.4, 2.9, 3.2, 3.4, 3.7),
    (2, 2): (1.9, 2.4, 2.8, 3.0, 3.3, 3.6),
    (2, 3): (1.9, 2.6, 2.9, 3.1, 3.3, 3.5),
    (2, 4): (1.7, 2.3, 2.7, 2.9, 3.0, 3.2),
    (3, 0): (3.3, 4.4, 5.2, 5.8, 6.3, 6.8),
    (3, 1): (3.4, 4.5, 5.3, 5.7, 6.0, 6.3),
    (3, 2): (3.6, 4.6, 5.0, 5.5, 5.9, 6.1),
    (3, 3): (3.1, 4.3, 4.8, 5.2, 5.5, 5.7),
    (4, 0): (4.8, 6.3, 7.5, 7.9, 8.5, 9.0),
    (4, 1): (5.0, 6.5, 7.1, 7.7, 8.1, 8.7),
    (4, 2): (4.8, 6.0, 6.8, 7.4, 7.6, 7.7),
    (5, 0): (6.4, 8.4, 9.4, 10, 11, 11),
    (5, 1): (6.0, 7.9, 8.6, 9.0, 9.6, 9.8),
    (6, 0): (7.3, 9.5, 10, 11, 12, 12),
}
# For each of `POINTS`. The number of seats makes little difference.
MOVES = (39, 80, 126, 176, 285, 542)
# Assumed. It gives the game to 40 the 20 minutes that its box promises.
SECONDS_A_MOVE = 7


def between_looks(turn_seconds: int) -> int:
    """People look in once a day, or more often if they would otherwise miss their turns."""
    return min(turn_seconds, DAY)


def over_days(match: bool, people: int, bots: int, turn_seconds: int) -> dict[int, float]:
    """Seconds, by rounds or by points. Empty for a table at which nobody waits for a person."""
    lengths, days = (ROUNDS, MATCH_DAYS) if match else (POINTS, CLASSIC_DAYS)
    found = zip(lengths, days.get((people, bots), ()), strict=False)
    return {length: looks * between_looks(turn_seconds) for length, looks in found}


def live() -> dict[int, float]:
    """Seconds, by points."""
    return {points: moves * SECONDS_A_MOVE for points, moves in zip(POINTS, MOVES, strict=True)}

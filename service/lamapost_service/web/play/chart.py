"""Where charts put their lines and bars: a game's scores, a rating, and a daily deal's spread."""

from collections import Counter
from typing import NamedTuple

from lamapost_service.games.model.view_types import View
from lamapost_service.results.daily_results import Daily

_LEFT, _RIGHT, _TOP, _BOTTOM = 30, 345, 12, 176
_MOST_ROUND_LABELS = 12
_BARS = 8
_BARS_TOP, _BARS_BOTTOM = 18, 96


class Chart(NamedTuple):
    # Positions by round and by points, for the axes, and each seat's line.
    rounds: dict[int, int]
    levels: dict[int, int]
    lines: list[list[tuple[int, int]]]


class Bar(NamedTuple):
    label: str
    players: int
    is_yours: bool
    x: int
    y: int
    width: int
    height: int


def plot(view: View) -> Chart:
    totals = [
        [0, *(result["seats"][seat]["points"] for result in view["rounds"])]
        for seat in range(len(view["seats"]))
    ]
    last, highest = len(view["rounds"]), max(map(max, totals))

    def x(number: int) -> int:
        return _LEFT + (_RIGHT - _LEFT) * number // last

    def y(points: int) -> int:
        return int(_BOTTOM - (_BOTTOM - _TOP) * points / highest)

    return Chart(
        {number: x(number) for number in range(1, last + 1, last // _MOST_ROUND_LABELS + 1)},
        {points: y(points) for points in range(0, highest + 1, 10)},
        [[(x(number), y(points)) for number, points in enumerate(line)] for line in totals],
    )


def ratings(history: list[int]) -> Chart | None:
    """One line, between the round numbers that enclose it."""
    if len(history) < 2:
        return None
    step = 50 * ((max(history) - min(history)) // 250 + 1)
    low, high = min(history) // step * step, (max(history) // step + 1) * step

    def y(rating: int) -> int:
        return int(_BOTTOM - (_BOTTOM - _TOP) * (rating - low) / (high - low))

    across = (_RIGHT - _LEFT) / (len(history) - 1)
    line = [(int(_LEFT + across * number), y(rating)) for number, rating in enumerate(history)]
    return Chart({}, {rating: y(rating) for rating in range(low, high + 1, step)}, [line])


def spread(daily: Daily) -> list[Bar]:
    """Each bar spans a multiple of five points."""
    if not daily["spread"]:
        return []
    span, counts = 5 * (daily["spread"][-1]["points"] // (5 * _BARS) + 1), Counter[int]()
    for each in daily["spread"]:
        counts[each["points"] // span] += each["players"]
    bars, width = [], (_RIGHT + _LEFT // 2) // _BARS
    for at in range(_BARS):
        height = max(1, (_BARS_BOTTOM - _BARS_TOP) * counts[at] // max(counts.values()))
        is_yours = daily["you"] is not None and daily["you"] // span == at
        box = at * width + 2, _BARS_BOTTOM - height, width - 4, height
        bars.append(Bar(f"{at * span}–{(at + 1) * span - 1}", counts[at], is_yours, *box))
    return bars

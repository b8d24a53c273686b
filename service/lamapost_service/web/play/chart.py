"""Where the chart of a game's scores puts its lines."""

from typing import NamedTuple

from lamapost_service.games.model.view_types import View

_LEFT, _RIGHT, _TOP, _BOTTOM = 30, 345, 12, 176
_MOST_ROUND_LABELS = 12


class Chart(NamedTuple):
    # Positions by round and by points, for the axes, and each seat's line.
    rounds: dict[int, int]
    levels: dict[int, int]
    lines: list[list[tuple[int, int]]]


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

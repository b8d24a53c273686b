"""Quiet hours that change during a turn. Pure: every moment is an argument.

They count from the moment of the change. So that moving them along cannot stall a game, a change
never brings the quiet time in any 24 hours of the turn above the most that one may set.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise, takewhile

from lamapost_service.common.times import DAY, HOUR
from lamapost_service.games.clocks.clock import Clock, QuietHours, Span

LONGEST_QUIET = 10 * HOUR


def follow(clock: Clock, quiet: tuple[str, str, str] | None, now: float) -> None:
    if quiet == (tuple(clock.quiet) if clock.quiet else None):
        return
    past = _between(clock.quiet_spans(), clock.started, now)
    wanted = _between(QuietHours(*quiet).spans(now), now, now + DAY) if quiet else []
    # After one day no 24 hours reach back before the change, so the new hours count in full.
    clock.quiet, clock.quiet_from = quiet, now + DAY
    clock.quiet_before = _joined([*past, *_allowed(past, wanted, now)])


def _allowed(past: list[Span], wanted: list[Span], now: float) -> Iterator[Span]:
    """As much of the coming day's quiet time as keeps the bound, the earliest first."""
    # The moments at which the past day's quiet time becomes 24 hours old, and stops counting.
    freed = [(start + DAY, end + DAY) for start, end in _between(past, now - DAY, now)]
    spare = LONGEST_QUIET - sum(end - start for start, end in freed)
    for start, end in pairwise(sorted({edge for span in (*freed, *wanted) for edge in span})):
        if _between(freed, start, end):
            spare += end - start
        if _between(wanted, start, end) and (length := min(spare, end - start)) > 0:
            spare -= length
            yield start, start + length


def _between(spans: Iterable[Span], since: float, until: float) -> list[Span]:
    begun = takewhile(lambda span: span[0] < until, spans)
    cut = ((max(start, since), min(end, until)) for start, end in begun)
    return [(start, end) for start, end in cut if start < end]


def _joined(spans: list[Span]) -> list[Span]:
    """So that many changes within one quiet stretch do not make the stored clock grow."""
    joined: list[Span] = []
    for start, end in spans:
        touches = joined and start <= joined[-1][1]
        joined.append((joined.pop()[0] if touches else start, end))
    return joined

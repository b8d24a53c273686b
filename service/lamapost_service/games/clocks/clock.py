"""The arithmetic of one turn's clock. Pure: every moment is an argument."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta
from heapq import merge
from typing import NamedTuple, TypeAlias
from zoneinfo import ZoneInfo

Span: TypeAlias = tuple[float, float]


class QuietHours(NamedTuple):
    """A daily stretch of wall-clock time, as HH:MM in a zone. It may cross midnight."""

    start: str
    end: str
    zone: str

    def spans(self, since: float) -> Iterator[Span]:
        """Every quiet stretch from the day before `since`, without end."""
        zone = ZoneInfo(self.zone)
        start, end = time.fromisoformat(self.start), time.fromisoformat(self.end)
        day = datetime.fromtimestamp(since, zone).date() - timedelta(days=1)
        while True:
            last_day = day + timedelta(days=end < start)
            begins = datetime.combine(day, start, zone).timestamp()
            yield begins, max(begins, datetime.combine(last_day, end, zone).timestamp())
            day += timedelta(days=1)

    def over_at(self, moment: float) -> float:
        """The end of the quiet stretch that holds this moment, or the moment itself."""
        start, end = next(span for span in self.spans(moment) if span[1] > moment)
        return end if start <= moment else moment


@dataclass
class Clock:
    """Runs from `started`, but for quiet hours, a holiday and `stops` (pauses and outages)."""

    started: float
    quiet: tuple[str, str, str] | None = None
    holiday: Span | None = None
    stops: list[Span] = field(default_factory=list)
    # Once quiet hours have changed, `quiet` counts from this moment, and these spans before it.
    quiet_from: float = 0
    quiet_before: list[Span] = field(default_factory=list)
    # How long the turn waited for holidays that have since been ended or replaced.
    holidays_waited: float = 0
    extension: float = 0
    # What it had run before `started`, if the system's clock has stepped back since.
    carried: float = 0
    # The turn's notice, while its mail may be late.
    notice_id: str | None = None
    # When the turn's mail first failed and, while it has not gone, how long the clock waits for it.
    mail_stuck_since: float | None = None
    waits_for_mail_until: float | None = None
    reminded: bool = False

    def stop(self, start: float, end: float) -> None:
        kept = [span for span in self.stops if not start <= span[0] <= span[1] <= end]
        self.stops = [*kept, (start, end)]

    def follow_holiday(self, holiday: Span | None, now: float) -> None:
        if self.holiday and tuple(self.holiday) != holiday:
            since, until = self.holiday[0], min(self.holiday[1], now)
            self.stop(since, until)
            self.holidays_waited += max(0, until - max(since, self.started))
        self.holiday = holiday

    def step_back(self, before: float, now: float) -> None:
        """What was called `before` is now called `now`. The time that was used stays the same."""
        self.carried = self.used(before) + self.extension
        self.started, self.stops = now, []
        self.quiet_from, self.quiet_before = 0, []
        if self.mail_stuck_since:
            self.mail_stuck_since = min(self.mail_stuck_since, now)
        if self.waits_for_mail_until:
            self.waits_for_mail_until -= before - now

    def reaches(self, seconds: float) -> float:
        """The moment at which the clock will have run for this long."""
        moment, left = self.started, seconds + self.extension - self.carried
        for start, end in self._still():
            if start - moment >= left:
                break
            left -= max(0, start - moment)
            moment = max(moment, end)
        return moment + left

    def used(self, now: float) -> float:
        """How long the clock has run."""
        moment, ran = self.started, self.carried - self.extension
        for start, end in self._still():
            if start >= now:
                break
            ran += max(0, start - moment)
            moment = max(moment, end)
        return ran + max(0, now - moment)

    def quiet_spans(self) -> Iterator[Span]:
        """In order, and without end while there are quiet hours."""
        yield from ((start, end) for start, end in self.quiet_before)
        if self.quiet:
            since = max(self.started, self.quiet_from)
            daily = QuietHours(*self.quiet).spans(since)
            yield from ((max(start, since), end) for start, end in daily if end > since)

    def _still(self) -> Iterable[Span]:
        once = [*self.stops, self.holiday] if self.holiday else self.stops
        if not (once or self.quiet or self.quiet_before):
            return ()
        return merge(sorted((start, end) for start, end in once), self.quiet_spans())

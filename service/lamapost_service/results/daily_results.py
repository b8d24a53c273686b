"""How a day's deal went: for the reader, for the expert and for everyone."""

import statistics
from datetime import UTC, date, datetime, timedelta
from typing import TypedDict

import sqlalchemy as sa

from lamapost_service.i18n.languages import translations
from lamapost_service.results import totals
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.models import DailyDealRow, DailyEntryRow, GameRow
from lamapost_service.store.prepared import Prepared

_THEIRS = DailyEntryRow.player_id == sa.bindparam("player")
_THAT_DAY = DailyEntryRow.date == sa.bindparam("date")
_IS_FINISHED = DailyEntryRow.points.is_not(None)
_OWN = Prepared(
    sa.select(DailyEntryRow.points, GameRow.match_id, GameRow.status)
    .join(GameRow, GameRow.id == DailyEntryRow.game_id)
    .where(_THEIRS, _THAT_DAY)
)
_SPREAD = Prepared(
    sa.select(DailyEntryRow.points, sa.func.count())
    .where(_THAT_DAY, _IS_FINISHED)
    .group_by(DailyEntryRow.points)
    .order_by(DailyEntryRow.points)
)
_FINISHED_DAYS = Prepared(sa.select(DailyEntryRow.date).where(_THEIRS, _IS_FINISHED))


class DailyCount(TypedDict):
    """How many players finished with these points."""

    points: int
    players: int


class Daily(TypedDict):
    """A day's deal, in match points. Others' points are held back until you or the day finish."""

    date: str
    players: int
    median: float | None
    expert: int | None
    you: int | None
    spread: list[DailyCount]
    streak: int
    share: str | None
    match: str | None
    playing: bool


class DailyEntry(TypedDict):
    """A daily deal that you began. It has no `points` unless you finished it yourself."""

    date: str
    game: str
    points: int | None


def today(now: float) -> date:
    return datetime.fromtimestamp(now, UTC).date()


def get(site: Site, player_id: str, now: float, day: date | None = None) -> Daily:
    day = day or today(now)
    totals.catch_up(site, player_id)
    own = site.db.rows(_OWN, player=player_id, date=str(day))
    you, match_id, status = own[0] if own else (None, None, None)
    spread: list[DailyCount] = [
        {"points": points, "players": players}
        for points, players in site.db.rows(_SPREAD, date=str(day))
    ]
    points = [each["points"] for each in spread for _ in range(each["players"])]
    is_open = status == "finished" or day < today(now)
    expert = sa.select(DailyDealRow.expert).filter_by(date=str(day))
    # A streak is not broken while there is still time to play.
    streak = _streak(site, player_id, day, may_skip_it=day == today(now))
    return {
        "date": str(day),
        "players": len(points),
        "median": statistics.median(points) if is_open and points else None,
        "expert": site.db.first(expert) if is_open else None,
        "you": you,
        "spread": spread if is_open else [],
        "streak": streak,
        "share": None if you is None else _line_to_share(site, player_id, day, you, streak),
        "match": match_id,
        "playing": status == "active",
    }


def entries(site: Site, player_id: str) -> list[DailyEntry]:
    own = sa.select(DailyEntryRow).filter_by(player_id=player_id).order_by(DailyEntryRow.date)
    return [{"date": e.date, "game": e.game_id, "points": e.points} for e in site.db.all(own)]


def _streak(site: Site, player_id: str, day: date, may_skip_it: bool) -> int:
    """The days in a row, up to this one, whose deals the player has finished."""
    days = {each for (each,) in site.db.rows(_FINISHED_DAYS, player=player_id)}
    if may_skip_it and str(day) not in days:
        day -= timedelta(1)
    streak = 0
    while str(day - timedelta(streak)) in days:
        streak += 1
    return streak


def _line_to_share(site: Site, player_id: str, day: date, points: int, streak: int) -> str:
    """It has nothing about the cards, the rounds, or anyone else's points."""
    words = translations(people.get(site.db, player_id).locale)
    parts = [
        "🦙 " + words.gettext("Daily deal %(date)s") % {"date": day},
        words.ngettext("%(num)d point", "%(num)d points", points) % {"num": points},
    ]
    if streak > 1:
        in_a_row = words.ngettext("%(num)d day in a row", "%(num)d days in a row", streak)
        parts.append(in_a_row % {"num": streak})
    if site.settings.base_url:
        parts.append(f"{site.settings.base_url}/daily")
    return " · ".join(parts)

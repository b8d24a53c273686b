"""Going away from all of one's games at once: they wait, or the stand-in plays."""

from typing import TypedDict, get_args

from lamapost_service.common.times import DAY, rfc3339
from lamapost_service.common.values import Holiday, HolidayChoice
from lamapost_service.errors import InvalidField
from lamapost_service.games import player_changes
from lamapost_service.i18n.languages import N_
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.models import PlayerRow

CHOICES = get_args(HolidayChoice)
YEAR = 365 * DAY
WAIT_A_YEAR = 30 * DAY


class WantedHoliday(TypedDict):
    until: float
    games: HolidayChoice


class ShownHoliday(TypedDict):
    until: str
    games: HolidayChoice


def take(site: Site, player_id: str, wanted: WantedHoliday | None, now: float) -> None:
    """Start a holiday now, in place of any other; None comes home."""
    with site.db.write():
        waited = _waited(people.lock_living(site.db, player_id), now, until=now)
        holiday: Holiday | None = {"since": now, **wanted} if wanted else None
        if holiday and not now < holiday["until"] <= now + YEAR:
            raise InvalidField(
                "holiday", N_("A holiday must end in the future, and within a year.")
            )
        if holiday and holiday["games"] == "wait":
            if holiday["until"] - now > (left := _left(waited)):
                message = N_("Games wait for at most 30 days a year, and you have %(days)d left.")
                raise InvalidField("holiday", message, days=int(left // DAY))
            waited.append((now, holiday["until"]))
        people.update(site.db, player_id, holiday=holiday, holidays_waited=waited)
        player_changes.queue_ticks(site, player_id, now, visible=True)
        player_changes.wake_held_notices(site, player_id, now)


def show(player: PlayerRow, now: float) -> ShownHoliday | None:
    if player.holiday is None or player.holiday["until"] <= now:
        return None
    return {"until": rfc3339(player.holiday["until"]), "games": player.holiday["games"]}


def seconds_left(player: PlayerRow, now: float) -> int:
    """How much longer games would wait for this player."""
    return int(_left(_waited(player, now, until=now + YEAR)))


def _waited(player: PlayerRow, now: float, until: float) -> list[tuple[float, float]]:
    """The stretches for which games waited, from a year ago to `until`."""
    spans = ((max(start, now - YEAR), min(end, until)) for start, end in player.holidays_waited)
    return [(start, end) for start, end in spans if start < end]


def _left(waited: list[tuple[float, float]]) -> float:
    return max(0, WAIT_A_YEAR - sum(end - start for start, end in waited))

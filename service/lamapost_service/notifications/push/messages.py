"""What a push says. A locked screen shows it to anyone, so it never names a card."""

from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from babel import dates, lists

from lamapost_service.accounts import mail_tokens
from lamapost_service.common.times import DAY
from lamapost_service.games import tables
from lamapost_service.games.model.seat import Seat
from lamapost_service.games.model.table import Board, Table
from lamapost_service.i18n.languages import N_, space
from lamapost_service.jobs.job import MailJob
from lamapost_service.notifications import story_news
from lamapost_service.notifications.marks import Mark
from lamapost_service.notifications.narration import round_name, say
from lamapost_service.notifications.story import Story
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.models import PlayerRow

_MOST_ENDINGS, _MOST_SAID = 3, 100
_TEST_LASTS = 600
_NEWS_LASTS = 3 * DAY


class Message(NamedTuple):
    title: str
    body: str
    url: str
    # Until when a push service keeps it for a device that is switched off.
    expires_at: float


def write(
    site: Site, job: MailJob, table: Table | None, player: PlayerRow, now: float
) -> Message | None:
    """None if it is no longer worth sending."""
    kind, base = job.data["kind"], mail_tokens.base_url(site)
    if kind == "test":
        works = say(player.locale, N_("Notifications work on this device."))
        return Message("lamapost", works, f"{base}/settings/notifications", now + _TEST_LASTS)
    table = table or tables.look_at(site, str(job.game_id))
    seat = table.seat_of(player.id)
    if seat is None or seat.state == "left":
        return None
    waiting = table.waiting_for(player.id)
    if kind == "invitation":
        sentences = _invitation(site, table, seat, player.locale)
    elif kind == "result":
        sentences = _news(site, job, table, seat, player.locale) + _result(
            table, seat, player.locale
        )
    elif kind == "round":
        if sentences := _news(site, job, table, seat, player.locale):
            sentences += _turn(waiting, seat, player)
    elif _still_holds(kind, table, seat, waiting):
        # Each push replaces the one before, so any of these three says all that the others would.
        sentences = _news(site, job, table, seat, player.locale)
        sentences += _absence(seat, player.locale) + _turn(waiting, seat, player)
    else:
        return None
    if not sentences:
        return None
    return Message(
        table.name,
        space(player.locale).join(sentences),
        f"{base}/matches/{table.match_id}" if table.match_id else f"{base}/games/{table.id}",
        max((each.deadline or now + _NEWS_LASTS for each in waiting), default=now + _NEWS_LASTS),
    )


def _still_holds(kind: str, table: Table, seat: Seat, waiting: list[Board]) -> bool:
    if kind == "stand_in":
        return bool((seat.missed or _is_handed_over(seat)) and table.running)
    return bool(waiting) and (kind == "turn" or seat.reminded)


def _invitation(site: Site, table: Table, seat: Seat, locale: str) -> list[str]:
    if table.status != "waiting" or seat.state != "invited":
        return []
    invites = (
        N_("%(name)s invites you to a match.")
        if table.match_id
        else N_("%(name)s invites you to a game.")
    )
    return [say(locale, invites, name=people.get(site.db, table.organiser_id).name)]


def _result(table: Table, seat: Seat, locale: str) -> list[str]:
    over = N_("The match is over.") if table.match_id else N_("The game is over.")
    result = Story(locale, table, seat).result()
    return [say(locale, over), result.text if result else ""]


def _news(site: Site, job: MailJob, table: Table, seat: Seat, locale: str) -> list[str]:
    """The last thing said, and the last endings. The jobs for each device share one mark."""
    mark = Mark(site, "push", table, seat, job.data.get("part_of", job.id))
    news = story_news.read(site, locale, table, seat, since=mark.since)
    endings = Story(locale, table, seat).endings(news.told)[-_MOST_ENDINGS:]
    if not (endings or (news.said and job.data["kind"] != "round")):
        return []
    mark.advance()
    said = [f"{each.name}: “{_shorten(each.text)}”" for each in news.said[-1:]]
    return [*said, *(each.headline for each in endings[:-1]), *(each.line for each in endings[-1:])]


def _shorten(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _MOST_SAID else f"{text[:_MOST_SAID]}…"


def _is_handed_over(seat: Seat) -> bool:
    return seat.holiday_overruled and seat.stand_in == "holiday"


def _absence(seat: Seat, locale: str) -> list[str]:
    if _is_handed_over(seat):
        return [say(locale, N_("Another player has let the stand-in play during your holiday."))]
    if seat.stand_in == "missed":
        return [say(locale, N_("Your time ran out again, so a stand-in has your seat."))]
    if seat.missed:
        return [say(locale, N_("Your time ran out, so a stand-in moved for you."))]
    return []


def _turn(waiting: list[Board], seat: Seat, player: PlayerRow) -> list[str]:
    if not waiting:
        return []
    locale = player.locale
    if labels := [round_name(locale, each.label) for each in waiting if each.label]:
        turn = (
            N_("It is still your turn in %(rounds)s.")
            if seat.reminded
            else N_("It is your turn in %(rounds)s.")
        )
    else:
        turn = N_("It is still your turn.") if seat.reminded else N_("It is your turn.")
    soonest = min(each.deadline for each in waiting if each.deadline)
    return [
        say(locale, turn, rounds=lists.format_list(labels, locale=locale)),
        say(locale, N_("Deadline: %(time)s."), time=_local_time(soonest, player)),
    ]


def _local_time(moment: float, player: PlayerRow) -> str:
    local = datetime.fromtimestamp(moment, ZoneInfo(player.timezone))
    day = dates.format_skeleton("MMMEd", local, local.tzinfo, locale=player.locale)
    return f"{day} {local:%H:%M}" + (" UTC" if player.timezone == "UTC" else "")

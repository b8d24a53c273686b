"""Messages, names and times, in the visitor's language and time zone."""

from datetime import date, datetime
from functools import lru_cache
from typing import Any
from zoneinfo import ZoneInfo

from babel import dates, numbers
from markupsafe import Markup

from lamapost_engine import CLASSIC
from lamapost_engine.json_types import ActionJson
from lamapost_service.common.times import DAY, HOUR
from lamapost_service.errors import ServiceError
from lamapost_service.games.model.view_types import SeatView, View
from lamapost_service.i18n import durations, zones
from lamapost_service.i18n.languages import N_, NAMES, translations
from lamapost_service.notifications import narration
from lamapost_service.notifications.webhooks import failures
from lamapost_service.web.visits import this_visit

LANGUAGES = NAMES
_MAIL = {
    "every_turn": N_("A mail for every turn"),
    "digest": N_("One mail a day"),
    "none": N_("No mail"),
}


def gettext(message: str, **facts: Any) -> str:
    text = translations(this_visit().locale).gettext(message)
    return text % facts if facts else text


def ngettext(one: str, many: str, count: int) -> str:
    return translations(this_visit().locale).ngettext(one, many, count)


def sole_invitee(entries: list[dict[str, str]]) -> str:
    """What a correction starts from, if only one seat or member can be meant."""
    if len(entries) != 1 or entries[0]["state"] != "invited" or not entries[0]["email"]:
        return ""
    return ('"{name}" <{email}>' if entries[0]["name"] else "{email}").format_map(entries[0])


def explain(refusal: ServiceError) -> str:
    return gettext(refusal.message, **durations.in_language(this_visit().locale, refusal.facts))


def failure(of_a_delivery: str) -> str:
    return failures.in_language(this_visit().locale, of_a_delivery)


def bots() -> dict[str, str]:
    locale = this_visit().locale
    return {level: narration.say(locale, name) for level, name in narration.BOT_NAMES.items()}


def mail_choices() -> dict[str, str]:
    return {choice: gettext(name) for choice, name in _MAIL.items()}


def mail_saved(choice: str | None) -> str:
    """The note after a choice of mail. None is a game's choice to follow the settings."""
    me = this_visit().account
    reached = any(a["main"] and a["confirmed"] and not a["bounced"] for a in me["addresses"])
    if reached or me["child"] or (choice or me["mail"]) == "none":
        return N_("Saved.")
    return N_("Saved, but no mail can come until you have a confirmed main address that works.")


def card_name(card: str) -> str:
    return narration.card_name(this_visit().locale, card)


def action_name(action: ActionJson) -> str:
    if action["type"] == "play":
        return gettext("Play a %(card)s", card=card_name(action["card"]))
    return gettext("Draw a card") if action["type"] == "draw" else gettext("Quit the round")


def seat_name(seat: SeatView) -> str:
    return narration.seat_name(this_visit().locale, seat)


def player_name(name: str) -> str:
    return narration.player_name(this_visit().locale, name)


def organiser_name(view: View) -> str:
    return player_name(view["organiser_name"])


def narrator(view: View) -> narration.Narrator:
    return narration.Narrator(this_visit().locale, view)


def outcome(view: View) -> str:
    """Of a match's round this says who had the fewest points, since nobody has won yet."""
    return narrator(view).event({"type": "game_finished", "winners": view["winners"]})


def round_title(view: View, number: int | None = None) -> str:
    """A match's rounds go by their labels, and those of a classic game by number."""
    if view["match"]:
        return gettext("Round %(label)s", label=view["match"]["label"])
    return gettext("Round %(round)d", round=number or view["round"])


def invitation(view: View) -> str:
    if view["match"]:
        return gettext("%(name)s invites you to a match of L.L.A.M.A.", name=organiser_name(view))
    return gettext("%(name)s invites you to a game of L.L.A.M.A.", name=organiser_name(view))


def kind(view: View) -> str:
    """Whether this is a match, and whether it starts with routine turns."""
    if not view["match"]:
        said = [gettext("A classic game, with routine turns.")] if view["routine"] else []
        if view["ends_at"] != CLASSIC.ends_at:
            said.append(gettext("The game ends at %(points)d points.", points=view["ends_at"]))
        return narration.joined(this_visit().locale, said)
    size = view["match"]["size"]
    if view["routine"]:
        text = ngettext(
            "A match of %(num)d round, with routine turns.",
            "A match of %(num)d rounds at once, with routine turns.",
            size,
        )
    else:
        text = ngettext(
            "A match of %(num)d round, without routine turns.",
            "A match of %(num)d rounds at once, without routine turns.",
            size,
        )
    return text % {"num": size}


def moment(time: str) -> str:
    """With its zone, since a browser may be in another than the player's settings."""
    local = _local(time)
    text = f"{day(time)} {local:%H:%M} {zones.short_name(local, this_visit().locale)}"
    # A visitor has no settings, so the script puts it in the browser's zone.
    return text if this_visit().me else Markup('<time datetime="{}">{}</time>').format(time, text)


def day(time: str) -> str:
    visit, local = this_visit(), _local(time)
    this_year = local.year == datetime.fromtimestamp(visit.now, local.tzinfo).year
    return _day(visit.locale, "MMMEd" if this_year else "yMMMEd", local.date())


def calendar_day(text: str) -> str:
    """A date that is the same in every time zone."""
    return _day(this_visit().locale, "yMMMd", date.fromisoformat(text))


@lru_cache(maxsize=1024)
def _day(locale: str, skeleton: str, day: date) -> str:
    return dates.format_skeleton(skeleton, day, locale=locale)


def _local(time: str) -> datetime:
    return datetime.fromisoformat(time).astimezone(ZoneInfo(this_visit().timezone))


def duration(seconds: float) -> str:
    return durations.duration(this_visit().locale, seconds)


def time_left(time: str) -> str:
    """A page is not read anew often enough to count seconds."""
    left = seconds_left(time)
    return duration(left) if left >= 60 else gettext("less than a minute")


def seconds_left(time: str) -> float:
    return max(0, datetime.fromisoformat(time).timestamp() - this_visit().now)


def estimate(seconds: float) -> str:
    """Rounded, so that it claims no more than a median can."""
    size = next((size for size in (DAY, HOUR, 60) if seconds >= 1.5 * size), 1)
    step = size * (1 if seconds < 15 * size else 5 if seconds < 100 * size else 10)
    return gettext("about %(time)s", time=duration(round(seconds / step) * step))


def score(value: float) -> str:
    return numbers.format_decimal(value, "0.000", locale=this_visit().locale)


def decimal(value: float) -> str:
    return numbers.format_decimal(value, "0.#", locale=this_visit().locale)


def percent(share: float) -> str:
    return numbers.format_percent(max(0, share), "0.0%", locale=this_visit().locale)

"""Sentences, cards and times in the reader's language and zone."""

from datetime import date, datetime, time
from functools import cache, lru_cache
from zoneinfo import ZoneInfo

from babel import Locale, dates, lists

from lamapost_service.i18n.command_words import spellings
from lamapost_service.i18n.languages import space, translations
from lamapost_service.i18n.zones import short_name
from lamapost_service.notifications.narration import card_name

_babel = cache(Locale.parse)


@lru_cache(maxsize=256)
def _day(day: date, locale: str) -> str:
    return dates.format_skeleton("MMMEd", datetime.combine(day, time()), locale=locale)


class Words:
    """Called like gettext's `_`, with the values of the placeholders."""

    def __init__(self, locale: str, timezone: str) -> None:
        self.locale, self._zone = locale, timezone
        self._catalogue = translations(locale)

    def __call__(self, message: str, **facts: object) -> str:
        return self._catalogue.gettext(message) % facts

    def ngettext(self, one: str, many: str, n: int, **facts: object) -> str:
        return self._catalogue.ngettext(one, many, n) % {"n": n, **facts}

    def card(self, card: str) -> str:
        return card_name(self.locale, card)

    def points(self, points: int) -> str:
        return self.ngettext("%(n)d point", "%(n)d points", points)

    def spelling(self, command: str, argument: object = "") -> str:
        return spellings(self.locale)[command].format(argument)

    def line(self, command: str, argument: object = "", label: str = "") -> str:
        """A command as a line of a reply. In a match, `label` is its round's."""
        spelt = self.spelling(command, argument)
        return f"{label}: {spelt}" if label else spelt

    def typed(self, command: str, argument: object = "", label: str = "") -> str:
        """A command, in the quotes of this language."""
        _ = self
        return _("“%(text)s”", text=self.line(command, argument, label))

    def joined(self, sentences: list[str]) -> str:
        return space(self.locale).join(filter(None, sentences))

    def listed(self, items: list[str], either: bool = False) -> str:
        return lists.format_list(items, "or" if either else "standard", _babel(self.locale))

    def moment(self, rfc3339: str) -> str:
        local = datetime.fromisoformat(rfc3339).astimezone(ZoneInfo(self._zone))
        day = _day(local.date(), self.locale)
        return f"{day} {local:%H:%M} ({short_name(local, self.locale)})"

    def duration(self, seconds: float) -> str:
        text = dates.format_timedelta(int(seconds), threshold=2, locale=self.locale)
        # Babel puts a space after the number, which a Japanese sentence has no use for.
        return text.replace(" ", space(self.locale))

"""What one clause says, if every word in it is accounted for."""

import itertools
import re
from enum import IntEnum
from functools import cache, cached_property
from typing import Literal, NamedTuple

from lamapost_engine.actions import DRAW, QUIT, Action, play
from lamapost_service.grammar import patterns
from lamapost_service.grammar.patterns import either, term
from lamapost_service.i18n.command_words import words_of

MAX_CLAUSE = 100
# Fillers overlap, so a longer run of them would have too many readings to try.
MAX_FILLERS = 5
TAKE_TEXT = ("text", "talk")


class Command(NamedTuple):
    name: str
    argument: str | None = None


Meaning = Action | Command


class Strength(IntEnum):
    """As `command_words.Entry` describes them."""

    LIKELY = 0
    BARE = 1
    EVERYDAY = 2
    PLAIN = 3
    SURE = 4


STRENGTHS: dict[Literal["sure", "plain", "everyday", "bare", "likely"], Strength] = {
    "sure": Strength.SURE,
    "plain": Strength.PLAIN,
    "everyday": Strength.EVERYDAY,
    "bare": Strength.BARE,
    "likely": Strength.LIKELY,
}


class Phrase(NamedTuple):
    meaning: Meaning
    strength: Strength
    # The words that it takes for a name, as in "draw thanks Anna".
    names: str = ""


class Language:
    """Each pattern is compiled when it is first needed."""

    def __init__(self, locale: str) -> None:
        self.locale = locale
        self.words = words = words_of(locale)
        self._space = " " if words["spaced"] else ""
        self._numbers = {
            word: number for number, spelt in words["numbers"].items() for word in spelt.split("|")
        }
        self._forms = [
            (name, strength, either(words, entry[key]))
            for key, strength in STRENGTHS.items()
            for name, entry in words["commands"].items()
            if key in entry and entry.get("argument") not in TAKE_TEXT
        ]

    def phrase(self, text: str) -> Phrase | None:
        match = self._command.fullmatch(text)
        if not match:
            return None
        found = {group: value for group, value in match.groupdict().items() if value is not None}
        name, strength, _ = self._forms[next(int(g[4:]) for g in found if g.startswith("form"))]
        if strength is Strength.BARE and not (
            self._before_bare.fullmatch(match["before"])
            and self._after_bare.fullmatch(match["after"])
        ):
            return None
        group = next((group for group in found if group.startswith("argument")), None)
        return Phrase(self._meaning(name, match, group), strength, match["names"] or "")

    def courtesy(self, text: str) -> str | None:
        match = self._courteous.fullmatch(text + self._space)
        return match and (match["names"] or "")

    def _meaning(self, name: str, match: re.Match[str], group: str | None) -> Meaning:
        if group is None:
            return {"draw": DRAW, "quit": QUIT}.get(name) or Command(name)
        spelt, kind = match[group], self.words["commands"][name].get("argument")
        if kind == "card":
            # Some words are cards only before a particle, so each is matched where it stands.
            rest, end = match.string[match.start(group) :], len(spelt)
            found = ((card, re.match(names, rest)) for card, names in patterns.cards().items())
            return play(min((abs(each.end() - end), card) for card, each in found if each)[1])
        if kind == "language":
            codes = patterns.language_names().items()
            return Command(name, next(code for code, names in codes if re.fullmatch(names, spelt)))
        return Command(name, self._numbers.get(spelt) or str(int(spelt)))

    @cached_property
    def _command(self) -> re.Pattern[str]:
        words, space, counter = self.words, self._space, itertools.count()

        def form(pattern: str, strength: Strength) -> str:
            # With no verb, another language's word for a card may be any word of this one.
            own = (self.locale,)
            cards = patterns.cards() if strength > Strength.BARE else patterns.cards(own)
            arguments = {
                "card": "|".join(cards.values()),
                "number": "|".join(["-?[0-9]{1,9}", *self._numbers]),
                "language": "|".join(patterns.language_names().values()),
            }
            return patterns.TERM.sub(
                lambda kind: f"(?P<argument{next(counter)}>{arguments[kind[1]]})", pattern
            )

        forms = "|".join(
            f"(?P<form{n}>{form(pattern, strength)})"
            for n, (_, strength, pattern) in enumerate(self._forms)
        )
        before = term(words, "before", "opening")
        after = term(words, "after", "greetings", "courtesies")
        return re.compile(
            f"(?P<before>(?:{before}{space}){{0,{MAX_FILLERS}}}?)(?:{forms})"
            f"(?P<after>(?:{space}{after}){{0,{MAX_FILLERS}}}(?:{space}{self._named})?)"
        )

    @cached_property
    def _courteous(self) -> re.Pattern[str]:
        fillers = term(self.words, "before", "after", "greetings", "courtesies")
        return re.compile(
            f"(?:{fillers}{self._space}){{0,{MAX_FILLERS}}}(?:{self._named}{self._space})?"
        )

    @cached_property
    def _before_bare(self) -> re.Pattern[str]:
        return re.compile(f"(?:{term(self.words, 'before')}{self._space})*")

    @cached_property
    def _after_bare(self) -> re.Pattern[str]:
        return re.compile(f"(?:{self._space}{term(self.words, 'after_bare')})*")

    @property
    def _named(self) -> str:
        return either(self.words, [f"<greetings>(?P<names>(?:{self._space}<name>){{1,2}})"])


@cache
def language(locale: str) -> Language:
    return Language(locale)

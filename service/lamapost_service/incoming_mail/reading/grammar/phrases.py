"""What one clause says, if every word in it is accounted for."""

import itertools
import re
from enum import IntEnum
from functools import cache, cached_property, lru_cache
from typing import Literal, NamedTuple

from lamapost_engine.actions import DRAW, QUIT, Action, play
from lamapost_service.i18n.command_words import MOVES, Words
from lamapost_service.incoming_mail.reading.grammar import patterns
from lamapost_service.incoming_mail.reading.grammar.patterns import WORDS, either, term

MAX_CLAUSE = 100
# Fillers overlap, so a longer run of them would have too many readings to try.
MAX_FILLERS = 5
ENTRIES = WORDS["en"]["commands"]
TAKE_TEXT = [name for name, entry in ENTRIES.items() if entry.get("argument") in ("text", "talk")]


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
    def __init__(self, words: Words) -> None:
        self._words = words
        self._space = " " if words["spaced"] else ""
        self._forms = [
            (name, strength, either(words, entry[key]))
            for key, strength in STRENGTHS.items()
            for name, entry in words["commands"].items()
            if key in entry and name not in TAKE_TEXT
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
        return Phrase(_meaning(name, match, group), strength, match["names"] or "")

    def courtesy(self, text: str) -> str | None:
        match = self._courteous.fullmatch(text + self._space)
        return match and (match["names"] or "")

    @cached_property
    def _command(self) -> re.Pattern[str]:
        words, space, counter = self._words, self._space, itertools.count()
        forms = patterns.TERM.sub(
            lambda kind: f"(?P<argument{next(counter)}>{patterns.ARGUMENTS[kind[1]]})",
            "|".join(f"(?P<form{n}>{form})" for n, (_, _, form) in enumerate(self._forms)),
        )
        before = term(words, "before", "opening")
        after = term(words, "after", "greetings", "courtesies")
        return re.compile(
            f"(?P<before>(?:{before}{space}){{0,{MAX_FILLERS}}}?)(?:{forms})"
            f"(?P<after>(?:{space}{after}){{0,{MAX_FILLERS}}}(?:{space}{self._named})?)"
        )

    @cached_property
    def _courteous(self) -> re.Pattern[str]:
        fillers = term(self._words, "before", "after", "greetings", "courtesies")
        return re.compile(
            f"(?:{fillers}{self._space}){{0,{MAX_FILLERS}}}(?:{self._named}{self._space})?"
        )

    @cached_property
    def _before_bare(self) -> re.Pattern[str]:
        return re.compile(f"(?:{term(self._words, 'before')}{self._space})*")

    @cached_property
    def _after_bare(self) -> re.Pattern[str]:
        return re.compile(f"(?:{self._space}{term(self._words, 'after_bare')})*")

    @property
    def _named(self) -> str:
        return either(self._words, [f"<greetings>(?P<names>(?:{self._space}<name>){{1,2}})"])


LANGUAGES = [Language(words) for words in WORDS.values()]


@lru_cache(maxsize=1024)
def phrase_of(text: str) -> Phrase | None:
    if len(text) > MAX_CLAUSE:
        return None
    found = None
    for language in LANGUAGES:
        phrase = language.phrase(text)
        if phrase and phrase.strength > Strength.LIKELY:
            return phrase
        found = found or phrase
    return found


@lru_cache(maxsize=1024)
def courtesy_of(text: str) -> str | None:
    """If it is all greetings, thanks and fillers, the words that it takes for a name."""
    found = (each.courtesy(text) for each in LANGUAGES if len(text) <= MAX_CLAUSE)
    return min((names for names in found if names is not None), key=len, default=None)


def is_courteous(text: str) -> bool:
    return courtesy_of(text) is not None


def moves_named(text: str) -> set[str]:
    """Each move that is spoken of, as `str(action)`, and "play" for its verb."""
    return {move for move, pattern in _mentions().items() if pattern.search(text)}


def _meaning(name: str, match: re.Match[str], group: str | None) -> Meaning:
    if group is None:
        return {"draw": DRAW, "quit": QUIT}.get(name) or Command(name)
    spelt, kind = match[group], ENTRIES[name].get("argument")
    if kind == "card":
        # Some words are cards only before a particle, so each is matched where it stands.
        rest = match.string[match.start(group) :]
        return play(next(card for card, names in patterns.CARDS.items() if re.match(names, rest)))
    if kind == "language":
        codes = patterns.LANGUAGES.items()
        return Command(name, next(code for code, names in codes if re.fullmatch(names, spelt)))
    return Command(name, patterns.NUMBERS.get(spelt) or str(int(spelt)))


@cache
def _mentions() -> dict[str, re.Pattern[str]]:
    def stem(words: Words, move: str) -> str:
        return patterns.as_words(words, either(words, [words["commands"][move].get("stem", "")]))

    verbs = {move: "|".join(stem(words, move) for words in WORDS.values()) for move in MOVES}
    # "One" is seldom the card, nor is a number that counts something.
    seldom, counter = (patterns.anywhere(each).pattern for each in ("seldom_card", "counters"))
    cards = {
        f"play {card}": f"(?<![a-z0-9])(?!{seldom})(?:{names})(?![a-z0-9:]| ?{counter})"
        for card, names in patterns.CARDS.items()
    }
    return {move: re.compile(pattern) for move, pattern in (verbs | cards).items()}

"""Which languages a text is in, judged by their common words.

A language that the text does not show has no say, so adding one leaves the others as sure as they
were.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from lamapost_service.grammar import patterns
from lamapost_service.grammar.phrases import language
from lamapost_service.grammar.signatures import CONTACT
from lamapost_service.grammar.text_commands import core
from lamapost_service.i18n.command_words import spellings, words_of
from lamapost_service.i18n.folding import fold
from lamapost_service.i18n.languages import LOCALES

WORD = re.compile(r"[^\W\d_]++(?:['·-][^\W\d_]++)*+")
# Where a script with no spaces meets Latin letters, as in "drawします".
SCRIPT_CHANGE = re.compile(r"(?<=[a-z])(?=[\u3000-\uffff])|(?<=[\u3000-\uffff])(?=[a-z])")


def languages_of(lines: Sequence[str], expected: Sequence[str]) -> tuple[str, ...]:
    """The `expected` ones that it shows, then as few others as account for its common words."""
    shown = _shown(lines)
    chosen = [each for each in dict.fromkeys(expected) if shown[each]]
    while any(new := _not_in(chosen, shown)):
        chosen.append(LOCALES[new.index(max(new))])
    # "Ja" is a word of Catalan too, but only German has it as a command.
    first, spelling = _first_line(lines), _spelling_the_first(lines)
    is_foreign = spelling and not set(spelling) & set(chosen)
    if is_foreign and not any(language(each).phrase(first) for each in chosen):
        chosen.append(spelling[0])
    # Whatever their language, people try English words.
    return tuple(chosen or dict.fromkeys([*expected, "en"]))


def next_likeliest(lines: Sequence[str], chosen: tuple[str, ...]) -> tuple[str, ...]:
    """Those that each account for all its common words, as Spanish may beside Catalan."""
    shown = _shown(lines)
    words = set().union(*shown.values())
    whole = tuple(each for each in dict.fromkeys([*chosen, *LOCALES]) if shown[each] == words)
    return whole if whole and len(words) > 1 else chosen


def main_language(lines: Sequence[str], expected: Sequence[str]) -> str | None:
    """The one that it shows most, or None if that could be either of two."""
    shown, spelling = _shown(lines), _spelling_the_first(lines)
    weights = {
        each: (len(shown[each]), each in spelling, _phrases_spelt(lines, each))
        for each in LOCALES
        if shown[each]
    }
    likeliest = [each for each, weight in weights.items() if weight == max(weights.values())]
    only = likeliest[0] if len(likeliest) == 1 else None
    return next((each for each in expected if each in likeliest), only)


def _phrases_spelt(lines: Sequence[str], locale: str) -> int:
    """Each word of "Sí, me apunto" is Catalan too, but only Spanish puts them in that order."""
    text = " ".join(["", *WORD.findall(fold(" ".join(lines))), ""])
    return sum(f" {each} " in text for each in _commands(locale) if " " in each)


def _shown(lines: Sequence[str]) -> dict[str, set[str]]:
    text = CONTACT.sub(" ", " ".join(map(fold, lines)))
    words = set(WORD.findall(text if text.isascii() else SCRIPT_CHANGE.sub(" ", text)))
    shown: dict[str, set[str]] = {locale: set() for locale in LOCALES}
    for word in words:
        for locale in _languages_with(word):
            shown[locale].add(word)
    return shown


@lru_cache(maxsize=2048)
def _languages_with(word: str) -> list[str]:
    return [each for each in LOCALES if _common(each).fullmatch(word)]


def _not_in(chosen: list[str], shown: dict[str, set[str]]) -> list[int]:
    """For each language, how many words it would account for that the chosen ones do not."""
    known = set().union(*(shown[each] for each in chosen))
    return [len(shown[each] - known) for each in LOCALES]


def _first_line(lines: Sequence[str]) -> str:
    return next((core(line) for line in lines if line.strip()), "")


def _spelling_the_first(lines: Sequence[str]) -> list[str]:
    """The languages in which the first line is a command, as our mail spells it."""
    first = _first_line(lines)
    return [each for each in LOCALES if first in _commands(each)]


@cache
def _commands(locale: str) -> set[str]:
    return {fold(each) for each in spellings(locale).values()}


@cache
def _common(locale: str) -> re.Pattern[str]:
    """With the words of its commands, so that those work for everyone."""
    words = words_of(locale)
    spelt = {re.escape(word) for each in _commands(locale) for word in WORD.findall(each)}
    return re.compile(patterns.either(words, ["<common>", *sorted(spelt)]))

"""Which languages a text is in, judged by their common words.

A language that the text does not show has no say, so adding one leaves the others as sure as they
were.
"""

import re
from collections.abc import Sequence
from functools import cache

from lamapost_service.grammar import patterns
from lamapost_service.grammar.signatures import CONTACT
from lamapost_service.grammar.text_commands import core
from lamapost_service.i18n.command_words import spellings, words_of
from lamapost_service.i18n.folding import fold
from lamapost_service.i18n.languages import LOCALES

WORD = re.compile(r"[^\W\d_]++(?:['·-][^\W\d_]++)*+|🦙")
# Where a script with no spaces meets Latin letters, as in "drawします".
SCRIPT_CHANGE = re.compile(r"(?<=[a-z])(?=[\u3000-\uffff])|(?<=[\u3000-\uffff])(?=[a-z])")


def languages_of(lines: Sequence[str], expected: Sequence[str]) -> tuple[str, ...]:
    """The `expected` ones that it shows, then as few others as account for its common words."""
    shown = _shown(lines)
    chosen = [each for each in dict.fromkeys(expected) if shown[each]]
    while True:
        known = set().union(*(shown[each] for each in chosen))
        best = max(LOCALES, key=lambda each: len(shown[each] - known))
        if shown[best] <= known:
            # Whatever their language, people try English words.
            return tuple(chosen or dict.fromkeys([*expected, "en"]))
        chosen.append(best)


def main_language(lines: Sequence[str], expected: Sequence[str]) -> str | None:
    """The one that it shows most, or None if that could be either of two."""
    counts = {locale: len(words) for locale, words in _shown(lines).items()}
    likeliest = [each for each in LOCALES if counts[each] == max(counts.values()) > 0]
    only = likeliest[0] if len(likeliest) == 1 else None
    return next((each for each in expected if each in likeliest), only)


def _shown(lines: Sequence[str]) -> dict[str, set[str]]:
    text = CONTACT.sub(" ", " ".join(map(fold, lines)))
    words = set(WORD.findall(text if text.isascii() else SCRIPT_CHANGE.sub(" ", text)))
    # "Ja" is a word of Catalan too, but only German has it as a command.
    first = next((core(line) for line in lines if line.strip()), "")
    return {
        locale: set(filter(_common(locale).fullmatch, words))
        | ({f"command {first}"} if first in _commands(locale) else set())
        for locale in LOCALES
    }


@cache
def _commands(locale: str) -> set[str]:
    return {fold(each) for each in spellings(locale).values()}


@cache
def _common(locale: str) -> re.Pattern[str]:
    """With the words of its commands, so that those work for everyone."""
    words = words_of(locale)
    spelt = {re.escape(word) for each in _commands(locale) for word in WORD.findall(each)}
    return re.compile(patterns.either(words, ["<common>", *sorted(spelt)]))

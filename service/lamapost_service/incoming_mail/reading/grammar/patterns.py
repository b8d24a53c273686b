"""The words files as regular expressions, each compiled when it is first needed."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import cast

from lamapost_engine.cards import VALUES
from lamapost_service.i18n.command_words import Words, words_of
from lamapost_service.i18n.languages import LOCALES

TERM = re.compile(r"(?<!\?P)<([a-z_]+)>")
WARNINGS = ("condition", "later", "earlier", "hedge", "reported", "others", "negation")
NOTHING = "(?!)"

WORDS = {locale: words_of(locale) for locale in LOCALES}
CARDS = {c: "|".join([c, *(w["cards"][c] for w in WORDS.values() if w["cards"])]) for c in VALUES}
LANGUAGES = {
    code: "|".join([code, *(w["languages"][code] for w in WORDS.values() if w["languages"])])
    for code in WORDS
}
NUMBERS = {
    word: number
    for words in WORDS.values()
    for number, spelt in words["numbers"].items()
    for word in spelt.split("|")
}
PLACES = {
    place: "|".join(words["places"][place] for words in WORDS.values() if words["places"])
    for place in WORDS["en"]["places"]
}
ARGUMENTS = {
    "card": "|".join(CARDS.values()),
    "number": "|".join(["-?[0-9]{1,9}", *NUMBERS]),
    "language": "|".join(LANGUAGES.values()),
    "place": "|".join(PLACES.values()),
    "text": ".+?",
}


def either(words: Words, patterns: Iterable[str]) -> str:
    """One group for the patterns, with every term written out but the argument."""

    def written_out(term: re.Match[str]) -> str:
        return term[0] if term[1] in ARGUMENTS else either(words, _term(words, term[1]))

    return f"(?:{TERM.sub(written_out, '|'.join(patterns)) or NOTHING})"


def term(words: Words, *names: str) -> str:
    return either(words, (f"<{name}>" for name in names))


def in_any_language(name: str) -> str:
    """An entry of `[grammar]` as one group, which may match inside a word."""
    return f"(?:{'|'.join(term(words, name) for words in WORDS.values())})"


def as_words(words: Words, pattern: str) -> str:
    """The pattern, kept from matching inside a word or a number."""
    return f"(?<![a-z0-9']){pattern}(?![a-z0-9'])" if words["spaced"] else pattern


@cache
def anywhere(name: str, then: str = "") -> re.Pattern[str]:
    """An entry of `[grammar]` in all languages at once, since people mix them."""
    each = (as_words(words, term(words, name)) for words in WORDS.values())
    return re.compile(f"(?:{'|'.join(each)}){then}")


def _term(words: Words, name: str) -> list[str]:
    if name == "any_card":
        return [ARGUMENTS["card"]]
    if name == "any_article":
        return [each for other in WORDS.values() for each in other["terms"].get("article", [])]
    if name == "warning":
        return [f"<{each}>" for each in WARNINGS]
    grammar = cast(Mapping[str, list[str]], words["grammar"])
    return words["terms"][name] if name in words["terms"] else grammar.get(name, [])

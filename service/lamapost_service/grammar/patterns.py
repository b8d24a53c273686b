"""The words files as regular expressions."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import cast

from lamapost_engine.cards import VALUES
from lamapost_service.i18n.command_words import Words, words_of
from lamapost_service.i18n.languages import LOCALES

TERM = re.compile(r"(?<!\?P)<([a-z_]+)>")
ARGUMENTS = ("card", "number", "language", "place", "text")
WARNINGS = ("condition", "later", "earlier", "hedge", "reported", "others", "negation")
NOTHING = "(?!)"


def either(words: Words, patterns: Iterable[str]) -> str:
    """One group for the patterns, with every term written out but the argument."""

    def written_out(term: re.Match[str]) -> str:
        return term[0] if term[1] in ARGUMENTS else either(words, _term(words, term[1]))

    joined = "|".join(patterns)
    for letter, typed in words["letters"].items():
        joined = joined.replace(letter, f"(?:{typed})")
    return f"(?:{TERM.sub(written_out, joined) or NOTHING})"


def term(words: Words, *names: str) -> str:
    return either(words, (f"<{name}>" for name in names))


def as_words(words: Words, pattern: str) -> str:
    """The pattern, kept from matching inside a word or a number."""
    return f"(?<![a-z0-9']){pattern}(?![a-z0-9'])" if words["spaced"] else pattern


@cache
def cards(locales: tuple[str, ...] = LOCALES) -> dict[str, str]:
    """Each card's pattern in these languages."""
    return _joined(VALUES, [words_of(each)["cards"] for each in locales])


@cache
def language_names() -> dict[str, str]:
    """Each language's pattern: its code, and what any language calls it."""
    return _joined(LOCALES, [words_of(each)["languages"] for each in LOCALES])


def _joined(keys: Iterable[str], tables: list[dict[str, str]]) -> dict[str, str]:
    return {key: "|".join([key, *(each[key] for each in tables if key in each)]) for key in keys}


def _term(words: Words, name: str) -> list[str]:
    if name == "any_card":
        return list(cards().values())
    if name == "any_article":
        return [each for other in LOCALES for each in words_of(other)["terms"].get("article", [])]
    if name == "warning":
        return [f"<{each}>" for each in WARNINGS]
    grammar = cast(Mapping[str, list[str]], words["grammar"])
    return words["terms"][name] if name in words["terms"] else grammar[name]

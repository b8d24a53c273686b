"""Commands that take the rest of their line as it was typed, and those that allow no variation."""

import bisect
import re
from functools import cache

from lamapost_service.grammar.patterns import either
from lamapost_service.grammar.phrases import TAKE_TEXT, Command
from lamapost_service.grammar.vocabulary import (
    Vocabulary,
)
from lamapost_service.i18n.command_words import words_of
from lamapost_service.i18n.folding import INVISIBLE, fold

MAX_LENGTH = 80
OPENING = "\"'`*_“”„«‹「『【〝"
CLOSING = "\"'`*_“”»›」』】〟〞"
STOPS = ".!,;。、~〜→ "


def core(line: str) -> str:
    """The folded line inside its quotes and punctuation; nothing if too long for a command."""
    text = fold(line)
    if len(text) > MAX_LENGTH:
        return ""
    text = text.rstrip(STOPS).lstrip("¡")
    # Only pairs are taken off: a mark on the left alone is a bullet or somebody's quote prefix.
    while _is_quoted(text):
        text = text[1:-1].rstrip(STOPS).lstrip("¡ ")
    return text


def exact_command(line: str, vocabulary: Vocabulary) -> Command | None:
    text = core(line)
    exact = (each for locale in vocabulary.locales for each in _exact(locale))
    return next((command for pattern, command in exact if pattern.fullmatch(text)), None)


def text_command(line: str, vocabulary: Vocabulary) -> Command | None:
    line = line.strip()
    if _is_quoted(line):
        line = line[1:-1]
    folded = fold(line)
    for pattern, name in (each for locale in vocabulary.locales for each in _with_text(locale)):
        if match := pattern.fullmatch(folded):
            text = _as_typed(line, len(folded[: match.start(1)].rstrip()), match.end(1))
            if words_of("en")["commands"][name].get("argument") == "talk":
                return Command(name, text)
            if "?" not in folded:
                return Command(name, text[1:-1] if _is_quoted(text) else text)
    return None


def _is_quoted(text: str) -> bool:
    return len(text) > 2 and text[0] in OPENING and text[-1] in CLOSING


def _as_typed(line: str, start: int, end: int) -> str:
    """The part of the line that lies between two places in its folded form."""

    def folded_length(place: int) -> int:
        return len(fold(line[:place]))

    places = range(len(line) + 1)
    first, last = (bisect.bisect(places, n, key=folded_length) - 1 for n in (start, end))
    text = line[first:last].replace("\0", "").strip()
    return text if INVISIBLE.sub("", text) else ""


@cache
def _exact(locale: str) -> list[tuple[re.Pattern[str], Command]]:
    found, words = [], words_of(locale)
    for name, entry in words["commands"].items():
        if "exact" in entry:
            found.append((re.compile(either(words, entry["exact"])), Command(name)))
        if entry.get("argument") == "whether bare":
            found.append((re.compile(fold(entry["spelling"])), Command(name, "bare")))
    return found


@cache
def _with_text(locale: str) -> list[tuple[re.Pattern[str], str]]:
    words = words_of(locale)
    return [
        (re.compile(either(words, [pattern]).replace("<text>", "(.+?)")), name)
        for name, entry in words["commands"].items()
        if entry.get("argument") in TAKE_TEXT
        for pattern in entry["plain"]
    ]

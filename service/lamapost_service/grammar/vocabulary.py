"""The languages that one reply is read in, and their words."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache

from lamapost_service.grammar import patterns
from lamapost_service.grammar.phrases import MAX_CLAUSE, Phrase, Strength, language
from lamapost_service.i18n.command_words import MOVES, words_of
from lamapost_service.i18n.languages import LOCALES

# These do not follow the language of the text: names, and what a mail program or an employer adds.
OF_EVERY_LANGUAGE = {
    *("names", "workplace", "in_signature", "footers", "disclaimer", "legal", "personal"),
    *("postscript", "other_accent"),
}


class Entry:
    """One entry of `[grammar]` in several languages, with the methods of a compiled pattern."""

    def __init__(self, locales: Sequence[str], name: str, then: str) -> None:
        self._patterns = [_compiled(locale, name, then) for locale in locales]
        self.pattern = "|".join(each.pattern for each in self._patterns)

    def search(self, text: str) -> re.Match[str] | None:
        for pattern in self._patterns:
            if found := pattern.search(text):
                return found
        return None

    def match(self, text: str) -> re.Match[str] | None:
        for pattern in self._patterns:
            if found := pattern.match(text):
                return found
        return None

    def fullmatch(self, text: str) -> re.Match[str] | None:
        for pattern in self._patterns:
            if found := pattern.fullmatch(text):
                return found
        return None

    def finditer(self, text: str) -> Iterator[re.Match[str]]:
        return (match for each in self._patterns for match in each.finditer(text))

    def removed_from(self, text: str) -> str:
        """With a space for each character that a match covers."""
        for match in self.finditer(text):
            text = text[: match.start()] + " " * len(match[0]) + text[match.end() :]
        return text


class Vocabulary:
    """Where two languages give a clause a meaning, the earlier one counts."""

    def __init__(self, locales: tuple[str, ...]) -> None:
        self.locales = locales
        self._entries: dict[tuple[str, str], Entry] = {}
        self.phrase_of = lru_cache(maxsize=256)(self._phrase_of)
        self.courtesy_of = lru_cache(maxsize=256)(self._courtesy_of)

    def __getitem__(self, name: str) -> Entry:
        return self._entries.get((name, "")) or self.followed(name, "")

    def followed(self, name: str, then: str) -> Entry:
        """An entry of `[grammar]` as whole words, with a pattern after it."""
        if (name, then) not in self._entries:
            locales = LOCALES if name in OF_EVERY_LANGUAGE else self.locales
            self._entries[name, then] = Entry(locales, name, then)
        return self._entries[name, then]

    def group(self, name: str) -> str:
        """An entry of `[grammar]` as one group, which may match inside a word."""
        return f"(?:{'|'.join(patterns.term(words_of(each), name) for each in self.locales)})"

    def is_courteous(self, text: str) -> bool:
        return self.courtesy_of(text) is not None

    def moves_named(self, text: str) -> set[str]:
        """Each move that is spoken of, as `str(action)`, and "play" for its verb."""
        return {move for move, pattern in self._mentions.items() if pattern.search(text)}

    def _phrase_of(self, text: str) -> Phrase | None:
        if len(text) > MAX_CLAUSE:
            return None
        found = None
        for locale in self.locales:
            phrase = language(locale).phrase(text)
            if phrase and phrase.strength > Strength.LIKELY:
                return phrase
            found = found or phrase
        return found

    def _courtesy_of(self, text: str) -> str | None:
        """If it is all greetings, thanks and fillers, the words that it takes for a name."""
        if not text:
            return ""
        found = (language(each).courtesy(text) for each in self.locales if len(text) <= MAX_CLAUSE)
        return min((names for names in found if names is not None), key=len, default=None)

    @cached_property
    def _mentions(self) -> dict[str, re.Pattern[str]]:
        def stem(locale: str, move: str) -> str:
            words = words_of(locale)
            pattern = patterns.either(words, [words["commands"][move].get("stem", "")])
            return patterns.as_words(words, pattern)

        verbs = {move: "|".join(stem(each, move) for each in self.locales) for move in MOVES}
        # "One" is seldom the card, nor is a number that counts something.
        seldom, counter = self["seldom_card"].pattern, self["counters"].pattern
        cards = {
            f"play {card}": f"(?<![a-z0-9])(?!{seldom})(?:{names})(?![a-z0-9:]| ?(?:{counter}))"
            for card, names in patterns.cards(self.locales).items()
        }
        return {move: re.compile(pattern) for move, pattern in (verbs | cards).items()}


# How many mixtures of languages are kept ready. Their large patterns are shared.
MOST_VOCABULARIES = 24


@lru_cache(maxsize=MOST_VOCABULARIES)
def vocabulary_of(locales: tuple[str, ...]) -> Vocabulary:
    return Vocabulary(locales)


EVERY_LANGUAGE = Vocabulary(LOCALES)


@cache
def _compiled(locale: str, name: str, then: str) -> re.Pattern[str]:
    words = words_of(locale)
    return re.compile(patterns.as_words(words, patterns.term(words, name)) + then)

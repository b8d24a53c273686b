"""What a clause that is no command probably meant. A guess is offered, and never acted on."""

import re
from collections.abc import Iterator, Set
from dataclasses import replace
from functools import cache
from itertools import takewhile

from lamapost_engine.actions import Action
from lamapost_service.grammar.clauses import Clause
from lamapost_service.grammar.patterns import WARNINGS
from lamapost_service.grammar.phrases import MAX_CLAUSE, Meaning, Phrase, Strength
from lamapost_service.grammar.vocabulary import Vocabulary, vocabulary_of
from lamapost_service.i18n.command_words import spellings, words_of
from lamapost_service.i18n.folding import fold
from lamapost_service.i18n.languages import LOCALES

WORD = re.compile("[a-z]{3,}")
SHORTEST_FOREIGN = 4


def guesses_for(clause: Clause) -> set[Meaning]:
    text, vocabulary = clause.text, clause.vocabulary
    if clause.courteous or len(text) > MAX_CLAUSE:
        return set()
    if request := vocabulary.followed("asks_leave", " ").match(text):
        return _moves([text[request.end() :]], vocabulary)
    if clause.question or clause.has(*(kind for kind in WARNINGS if kind != "hedge")):
        return set()
    phrases = filter(None, _corrected(text, vocabulary))
    starts = re.finditer(f" |{vocabulary.group('word_end')}", text)
    return {phrase.meaning for phrase in phrases if phrase.strength > Strength.LIKELY} or _moves(
        [text[start.end() :] for start in starts], vocabulary
    )


def told_of(clause: Clause, own_names: Set[str]) -> set[Meaning]:
    """The move in "Mia draws a card", as a parent answers the mail that is for Mia."""
    words, vocabulary = clause.text.split(), clause.vocabulary
    # An article may come first, as in "la Mia".
    start = 0 if words and words[0] in own_names else 1
    name = list(takewhile(own_names.__contains__, words[start:]))
    if not name or clause.question or len(clause.text) > MAX_CLAUSE:
        return set()
    rest = " ".join(words[start + len(name) :])
    own_words = [
        own + rest.removeprefix(told)
        for locale in vocabulary.locales
        for told, own in words_of(locale)["third_person"].items()
        if f"{rest} ".startswith(f"{told} ")
    ]
    is_led_into = start and replace(clause, text=words[0]).has(*WARNINGS)
    return set() if is_led_into else _moves(own_words, vocabulary)


def _moves(endings: list[str], vocabulary: Vocabulary) -> set[Meaning]:
    """A sentence that ends in a move, as in "the best thing for me is to draw"."""
    return {
        phrase.meaning
        for phrase in map(vocabulary.phrase_of, endings)
        if phrase and isinstance(phrase.meaning, Action) and phrase.strength >= Strength.PLAIN
    }


@cache
def _known_words(locale: str) -> list[str]:
    """Our mail asks for the imperative, but people write of themselves."""
    spelt = " ".join([*spellings(locale).values(), *words_of(locale)["grammar"]["misspelt"]])
    return sorted({*WORD.findall(fold(spelt))})


def _corrected(text: str, vocabulary: Vocabulary) -> Iterator[Phrase | None]:
    # A mistyped word alone does not show its language.
    is_alone = len(WORD.findall(text)) == 1 and len(text) >= SHORTEST_FOREIGN
    for word in WORD.finditer(text):
        for locale in LOCALES if is_alone else vocabulary.locales:
            reader = vocabulary if locale in vocabulary.locales else vocabulary_of((locale,))
            for known in _known_words(locale):
                if _is_one_slip(word[0], known):
                    yield reader.phrase_of(text[: word.start()] + known + text[word.end() :])


def _is_one_slip(typed: str, known: str) -> bool:
    """One letter more, fewer or wrong, or two that changed places."""
    if typed == known or abs(len(typed) - len(known)) > 1:
        return False
    for _ in ("start", "end"):
        same = len(list(takewhile(bool, map(str.__eq__, typed, known))))
        typed, known = typed[same:][::-1], known[same:][::-1]
    return max(len(typed), len(known)) == 1 or (len(typed) == 2 and typed == known[::-1])

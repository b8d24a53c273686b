"""What a clause that is no command probably meant. A guess is offered, and never acted on."""

import re
from collections.abc import Iterator
from itertools import takewhile

from lamapost_engine.actions import Action
from lamapost_service.i18n.command_words import spellings
from lamapost_service.i18n.folding import fold
from lamapost_service.incoming_mail.reading.grammar.clauses import Clause
from lamapost_service.incoming_mail.reading.grammar.patterns import (
    WARNINGS,
    WORDS,
    anywhere,
    in_any_language,
)
from lamapost_service.incoming_mail.reading.grammar.phrases import (
    MAX_CLAUSE,
    Meaning,
    Strength,
    phrase_of,
)

WORD = re.compile("[a-z]{3,}")
SPELT = " ".join(fold(each) for table in map(spellings, WORDS) for each in table.values())
# Our mail asks for the imperative, but people write of themselves.
VOCABULARY = sorted({*WORD.findall(f"{SPELT} {in_any_language('misspelt')}")})
WORD_START = re.compile(f" |{in_any_language('word_end')}")


def guesses_for(clause: Clause) -> set[Meaning]:
    text = clause.text
    if clause.courteous or len(text) > MAX_CLAUSE:
        return set()
    if request := anywhere("asks_leave", " ").match(text):
        return _moves([text[request.end() :]])
    if clause.question or clause.has(*(kind for kind in WARNINGS if kind != "hedge")):
        return set()
    phrases = filter(None, map(phrase_of, _corrected(text)))
    return {phrase.meaning for phrase in phrases if phrase.strength > Strength.LIKELY} or _moves(
        [text[start.end() :] for start in WORD_START.finditer(text)]
    )


def _moves(endings: list[str]) -> set[Meaning]:
    """A sentence that ends in a move, as in "the best thing for me is to draw"."""
    return {
        phrase.meaning
        for phrase in map(phrase_of, endings)
        if phrase and isinstance(phrase.meaning, Action) and phrase.strength >= Strength.PLAIN
    }


def _corrected(text: str) -> Iterator[str]:
    for word in WORD.finditer(text):
        for known in VOCABULARY:
            if _is_one_slip(word[0], known):
                yield text[: word.start()] + known + text[word.end() :]


def _is_one_slip(typed: str, known: str) -> bool:
    """One letter more, fewer or wrong, or two that changed places."""
    if typed == known or abs(len(typed) - len(known)) > 1:
        return False
    for _ in ("start", "end"):
        same = len(list(takewhile(bool, map(str.__eq__, typed, known))))
        typed, known = typed[same:][::-1], known[same:][::-1]
    return max(len(typed), len(known)) == 1 or (len(typed) == 2 and typed == known[::-1])

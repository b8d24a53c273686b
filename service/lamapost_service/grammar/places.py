"""Rounds that are named by their place in the mail, as in "the 4 in the first"."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from lamapost_service.grammar.labels import NO_LABEL, Labels, Letters, Segment
from lamapost_service.grammar.patterns import NOTHING
from lamapost_service.grammar.vocabulary import MOST_VOCABULARIES, Vocabulary
from lamapost_service.i18n.command_words import words_of

# The label of a place that the mail does not have, such as the third of two.
NOT_SHOWN = "?"


class Rounds:
    """Finds the rounds that are named by their places or their letters."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary, self._letters = vocabulary, Letters(vocabulary)
        tables = [words_of(each)["places"] for each in vocabulary.locales]
        self._places = {
            place: "|".join(each[place] for each in tables if place in each) or NOTHING
            for place in words_of("en")["places"]
        }

    def segments_of(self, folded: str, among_labels: bool, shown: Sequence[str]) -> list[Segment]:
        """As `Letters.segments_of`. `shown` are the labels of the mail's rounds, in its order."""
        placed = list(self._led(folded, shown)) if shown else []
        if shown and len(placed) == 1:
            placed = list(self._followed(folded, shown))
        if len(placed) < 2:
            return self._letters.segments_of(folded, among_labels)
        return [
            Segment(outer.labels if inner.labels == NO_LABEL else inner.labels, inner.text)
            for outer in placed
            for inner in self._by_letter(outer, among_labels)
        ]

    def _by_letter(self, segment: Segment, among_labels: bool) -> list[Segment]:
        """The "a" of "in the second a 4" is no letter."""
        found = self._letters.segments_of(segment.text, among_labels)
        starts_with_letter = segment.labels != NO_LABEL and not found[0].text
        return [segment] if starts_with_letter else found

    def _led(self, folded: str, shown: Sequence[str]) -> Iterator[Segment]:
        """A place names a round only before a command, or as a heading."""
        cuts = list(self._before.finditer(folded))
        named, start = NO_LABEL, 0
        for cut, end in zip(cuts, [*(e.start() for e in cuts[1:]), len(folded)], strict=False):
            clauses = self._letters.clauses(folded[cut.end() : end])
            if clauses[0].phrase if clauses else cut["mark"] == ":":
                yield Segment(named, self._letters.unjoined(folded[start : cut.start()]))
                named, start = self._labels(cut[0], shown), cut.end()
        yield Segment(named, folded[start:])

    def _followed(self, folded: str, shown: Sequence[str]) -> Iterator[Segment]:
        start = 0
        for cut in self._behind.finditer(folded):
            text = folded[start : cut.start()]
            if (clauses := self._letters.clauses(text)) and clauses[-1].phrase:
                yield Segment(self._labels(cut[0], shown), text + cut["ending"])
                start = cut.end()
        yield Segment(NO_LABEL, folded[start:])

    def _labels(self, words: str, shown: Sequence[str]) -> Labels:
        places = self._places.items()
        place = next(each for each, spelt in places if re.search(f"(?<![a-z])(?:{spelt})", words))
        if place == "all" or (place == "both" and len(shown) == 2):
            return tuple(shown)
        if place == "last":
            return (shown[-1],)
        is_shown = place.isdigit() and int(place) <= len(shown)
        return (shown[int(place) - 1] if is_shown else NOT_SHOWN,)

    def _pattern(self, name: str) -> str:
        any_place = "|".join(self._places.values())
        return self._vocabulary.group(name).replace("<place>", f"(?:{any_place})(?![a-z])")

    @cached_property
    def _before(self) -> re.Pattern[str]:
        start = self._letters.clause_start
        return re.compile(f"{start}{self._pattern('place_before')} ?(?P<mark>[-:,、=]?) ?")

    @cached_property
    def _behind(self) -> re.Pattern[str]:
        return re.compile(
            f" {self._pattern('place_behind')}(?: {self._vocabulary.group('after_bare')})?"
            f"(?P<ending> ?[.!?]++|(?= ?[,;]| {self._letters.joiner} |$))"
        )


@lru_cache(maxsize=MOST_VOCABULARIES)
def rounds_in(vocabulary: Vocabulary) -> Rounds:
    return Rounds(vocabulary)

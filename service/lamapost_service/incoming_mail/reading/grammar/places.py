"""Rounds that are named by their place in the mail, as in "the 4 in the first"."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from lamapost_service.incoming_mail.reading.grammar import labels
from lamapost_service.incoming_mail.reading.grammar.clauses import clauses_of, tidied
from lamapost_service.incoming_mail.reading.grammar.labels import AND, NO_LABEL, Labels, Segment
from lamapost_service.incoming_mail.reading.grammar.patterns import (
    ARGUMENTS,
    PLACES,
    in_any_language,
)

# The label of a place that the mail does not have, such as the third of two.
NOT_SHOWN = "?"


def segments_of(folded: str, among_labels: bool, shown: Sequence[str]) -> list[Segment]:
    """As `labels.segments_of`. `shown` are the labels of the mail's rounds, in its order."""
    placed = list(_led(folded, shown)) if shown else []
    if shown and len(placed) == 1:
        placed = list(_followed(folded, shown))
    if len(placed) < 2:
        return labels.segments_of(folded, among_labels)
    return [
        Segment(outer.labels if inner.labels == NO_LABEL else inner.labels, inner.text)
        for outer in placed
        for inner in _by_letter(outer, among_labels)
    ]


def _by_letter(segment: Segment, among_labels: bool) -> list[Segment]:
    """The "a" of "in the second a 4" is no letter."""
    found = labels.segments_of(segment.text, among_labels)
    starts_with_letter = segment.labels != NO_LABEL and not found[0].text
    return [segment] if starts_with_letter else found


def _led(folded: str, shown: Sequence[str]) -> Iterator[Segment]:
    """A place names a round only before a command, or as a heading."""
    cuts = list(_before().finditer(folded))
    named, start = NO_LABEL, 0
    for cut, end in zip(cuts, [*(each.start() for each in cuts[1:]), len(folded)], strict=False):
        clauses = clauses_of(tidied(_unjoined(folded[cut.end() : end])))
        if clauses[0].phrase if clauses else cut["mark"] == ":":
            yield Segment(named, _unjoined(folded[start : cut.start()]))
            named, start = _labels(cut[0], shown), cut.end()
    yield Segment(named, folded[start:])


def _followed(folded: str, shown: Sequence[str]) -> Iterator[Segment]:
    start = 0
    for cut in _behind().finditer(folded):
        text = folded[start : cut.start()]
        if (clauses := clauses_of(tidied(text))) and clauses[-1].phrase:
            yield Segment(_labels(cut[0], shown), text + cut["ending"])
            start = cut.end()
    yield Segment(NO_LABEL, folded[start:])


def _unjoined(text: str) -> str:
    return labels.CONJUNCTION.sub("", text)


def _labels(words: str, shown: Sequence[str]) -> Labels:
    place = next(
        place for place, spelt in PLACES.items() if re.search(f"(?<![a-z])(?:{spelt})", words)
    )
    if place == "all" or (place == "both" and len(shown) == 2):
        return tuple(shown)
    if place == "last":
        return (shown[-1],)
    is_shown = place.isdigit() and int(place) <= len(shown)
    return (shown[int(place) - 1] if is_shown else NOT_SHOWN,)


def _pattern(name: str) -> str:
    return in_any_language(name).replace("<place>", f"(?:{ARGUMENTS['place']})(?![a-z])")


@cache
def _before() -> re.Pattern[str]:
    return re.compile(f"{labels.CLAUSE_START}{_pattern('place_before')} ?(?P<mark>[-:,、=]?) ?")


@cache
def _behind() -> re.Pattern[str]:
    return re.compile(
        f" {_pattern('place_behind')}(?: {in_any_language('after_bare')})?"
        f"(?P<ending> ?[.!?]++|(?= ?[,;]| {AND} |$))"
    )

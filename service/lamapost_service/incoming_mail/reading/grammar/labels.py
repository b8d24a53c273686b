"""The parts of a line that are about one round of a match, as in `A: 4, B: draw`."""

import re
from functools import cache
from typing import NamedTuple

from lamapost_service.incoming_mail.reading.grammar.clauses import Clause, clauses_of, tidied
from lamapost_service.incoming_mail.reading.grammar.guesses import guesses_for
from lamapost_service.incoming_mail.reading.grammar.patterns import WORDS, in_any_language
from lamapost_service.incoming_mail.reading.grammar.phrases import moves_named

Labels = tuple[str | None, ...]
NO_LABEL: Labels = (None,)

AND = in_any_language("label_and")
LETTERS = f"(?:[a-f](?: ?[,&+/、] ?|(?![a-z]) ?{AND}(?:(?<![a-z])| ))){{0,5}}[a-z](?![a-z'])"
# With nothing but a space after them, the other letters are words, kisses or short for "ok".
LOOSE_LETTER = "[a-hjl-np-tvz]"
_AFTER_AND = "|".join(
    f"(?<= {each} )" for w in WORDS.values() for each in w["grammar"]["label_and"]
)
CLAUSE_START = f"(?:^|(?<=[,.!?;、。])|(?<=[,.!?;、。] )|{_AFTER_AND})"
CONJUNCTION = re.compile(f" {AND} $")


class Segment(NamedTuple):
    """Folded text, and the rounds that it is about."""

    labels: Labels
    text: str


def segments_of(folded: str, among_labels: bool) -> list[Segment]:
    """`among_labels` says that the reply has other labels, so `a 4 please` is about round A."""
    found = list(_leading().finditer(folded))
    cuts = [cut for n, cut in enumerate(found) if _is_label(cut, found[n + 1 :], among_labels)]
    if not cuts:
        return _with_labels_behind(folded)
    labels = [NO_LABEL, *map(_letters, cuts)]
    starts = [0, *(cut.end() for cut in cuts)]
    ends = [*(cut.start() for cut in cuts), len(folded)]
    spans = zip(labels, starts, ends, strict=True)
    return [Segment(each, CONJUNCTION.sub("", folded[start:end])) for each, start, end in spans]


def _is_label(cut: re.Match[str], later: list[re.Match[str]], among_labels: bool) -> bool:
    """A letter with no mark after it is a label only before a command, or a try at one."""
    if not cut["loose"]:
        return True
    line, head = cut.string, cut.string[: cut.start()].rstrip()
    if cut["loose"] == "a" and head:
        # It is an article in "B: play a 4" and in "B: draw, a 4 would help".
        in_list = re.match(f"{LOOSE_LETTER}(?: |[1-6])", line) is not None
        if not (
            (among_labels and head.endswith((".", "!", ";"))) or (in_list and head.endswith(","))
        ):
            return False
    end = next((each.start() for each in later if each["loose"] != "a"), len(line))
    clause = _first_clause(line[cut.end() : end])
    if clause is None:
        return False
    if clause.phrase is None:
        is_article = cut["loose"] == "a" and not among_labels
        return not (head or is_article) and _is_botched_move(line[cut.end() : end])
    if cut["loose"] != "a" or among_labels or " " not in clause.text:
        return True
    with_article = _first_clause(line[cut.start() : end])
    return with_article is None or with_article.phrase is None


def _is_botched_move(folded: str) -> bool:
    """As "qiut" and "play 7" are. Without its label, nobody would be told that it was lost."""
    first, *others = clauses_of(tidied(CONJUNCTION.sub("", folded)))
    is_short = not others and first.text.count(" ") < 2
    return is_short and bool(guesses_for(first) or moves_named(first.text))


def _first_clause(folded: str) -> Clause | None:
    return next(iter(clauses_of(tidied(CONJUNCTION.sub("", folded)))), None)


def _with_labels_behind(folded: str) -> list[Segment]:
    segments, start = [], 0
    for cut in _trailing().finditer(folded):
        segments.append(Segment(_letters(cut), folded[start : cut.start()] + cut["ending"]))
        start = cut.end()
    rest = folded[start:]
    if segments and not segments[-1].text.endswith((".", "!", "?")):
        # The sentence goes on, perhaps with a condition.
        labels, text = segments.pop()
        return [*segments, Segment(labels, text + rest)]
    return [*segments, Segment(NO_LABEL, rest)]


def _letters(cut: re.Match[str]) -> Labels:
    named = next(value for group, value in cut.groupdict().items() if value and group != "ending")
    letters = re.findall(r"(?<![a-z])[a-z](?![a-z])", re.sub(f" {AND} ", " ", named))
    return tuple(letter.upper() for letter in letters)


@cache
def _leading() -> re.Pattern[str]:
    names = ("round", "label_before", "label_after", "after_label_a")
    round_, before, after, after_a = map(in_any_language, names)
    forms = (
        # round B - draw
        rf"{CLAUSE_START}(?:{before} )?{round_}s?(?!(?<=[a-z])[a-z]) ?(?!i )(?P<named>{LETTERS})"
        rf"(?: ?{after})?(?: ?[-:,、.)=→–—])?",
        # in B I'll draw
        rf"{CLAUSE_START}{before} (?P<led>[b-f](?![a-z'])|a(?= ?[,:]| {after_a}))[,:]?",
        # B: draw, B) draw, Bは引く
        rf"[(\[【]?(?P<marked>{LETTERS})(?: ?(?::(?![-()])|[)\]】=→]|->)| ?{after}[,、]?)",
        # B - draw, B. draw, B, draw
        rf"{CLAUSE_START}(?P<dashed>(?![ikxou]){LETTERS})(?: ?[-–—]|\. |[,、])",
        # b draw, B4
        rf"(?P<loose>{LOOSE_LETTER})(?: |(?=[1-6ぁ-ヶ一-龥]))",
    )
    return re.compile(rf"(?<![a-z0-9'.:;(-])(?:{'|'.join(forms)}) ?")


@cache
def _trailing() -> re.Pattern[str]:
    behind, round_ = in_any_language("label_behind"), in_any_language("round")
    return re.compile(
        rf" {behind} (?:{round_}s? )?(?!i\b)(?P<named>{LETTERS})"
        rf"(?: {in_any_language('after_bare')})?(?P<ending> ?[.!?]++|(?= ?[,;]| {AND} |$))"
    )

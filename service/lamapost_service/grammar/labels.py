"""The parts of a line that are about one round of a match, as in `A: 4, B: draw`."""

import re
from functools import cached_property
from typing import NamedTuple

from lamapost_service.grammar.clauses import Clause, clauses_of, tidied
from lamapost_service.grammar.guesses import guesses_for
from lamapost_service.grammar.vocabulary import Vocabulary
from lamapost_service.i18n.command_words import words_of

Labels = tuple[str | None, ...]
NO_LABEL: Labels = (None,)
# With nothing but a space after them, the other letters are words, kisses or short for "ok".
LOOSE_LETTER = "[a-hjl-np-tvz]"


class Segment(NamedTuple):
    """Folded text, and the rounds that it is about."""

    labels: Labels
    text: str


class Letters:
    """Finds the rounds that are named by their letters."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.joiner = joiner = vocabulary.group("label_and")
        self._list = (
            f"(?:[a-f](?: ?[,&+/、] ?|(?![a-z]) ?{joiner}(?:(?<![a-z])| ))){{0,5}}[a-z](?![a-z'])"
        )
        ands = (word for e in vocabulary.locales for word in words_of(e)["grammar"]["label_and"])
        after_and = "".join(f"|(?<= {word} )" for word in ands)
        self.clause_start = f"(?:^|(?<=[,.!?;、。])|(?<=[,.!?;、。] ){after_and})"
        self._conjunction = re.compile(f" (?:{joiner}|[/|]) $")

    def segments_of(self, folded: str, among_labels: bool) -> list[Segment]:
        """`among_labels` says that the reply has other labels, so `a 4 please` is about round A."""
        found = list(self._leading.finditer(folded))
        cuts = [c for n, c in enumerate(found) if self._is_label(c, found[n + 1 :], among_labels)]
        if not cuts:
            return self._with_labels_behind(folded)
        labels = [NO_LABEL, *map(self._letters, cuts)]
        starts = [0, *(cut.end() for cut in cuts)]
        ends = [*(cut.start() for cut in cuts), len(folded)]
        spans = zip(labels, starts, ends, strict=True)
        return [Segment(each, self.unjoined(folded[start:end])) for each, start, end in spans]

    def unjoined(self, text: str) -> str:
        """Without the "and" that leads to the next round."""
        return self._conjunction.sub("", text)

    def clauses(self, folded: str) -> list[Clause]:
        return clauses_of(tidied(self.unjoined(folded)), self.vocabulary)

    def _is_label(self, cut: re.Match[str], later: list[re.Match[str]], among_labels: bool) -> bool:
        """A letter with no mark after it is a label only before a command, or a try at one."""
        if not cut["loose"]:
            return True
        line, head = cut.string, cut.string[: cut.start()].rstrip()
        if cut["loose"] == "a" and head:
            # It is an article in "B: play a 4" and in "B: draw, a 4 would help".
            in_list = re.match(f"{LOOSE_LETTER}(?: |[1-6])", line) is not None
            if not (
                (among_labels and head.endswith((".", "!", ";")))
                or (in_list and head.endswith(","))
            ):
                return False
        end = next((each.start() for each in later if each["loose"] != "a"), len(line))
        clause = self._first_clause(line[cut.end() : end])
        if clause is None:
            return False
        if clause.phrase is None:
            is_article = cut["loose"] == "a" and not among_labels
            return not (head or is_article) and self._is_botched_move(line[cut.end() : end])
        if cut["loose"] != "a" or among_labels or " " not in clause.text:
            return True
        with_article = self._first_clause(line[cut.start() : end])
        return with_article is None or with_article.phrase is None

    def _is_botched_move(self, folded: str) -> bool:
        """As "qiut" and "play 7" are. Without its label, nobody would be told that it was lost."""
        first, *others = self.clauses(folded)
        is_short = not others and first.text.count(" ") < 2
        return is_short and bool(guesses_for(first) or first.moves_named)

    def _first_clause(self, folded: str) -> Clause | None:
        return next(iter(self.clauses(folded)), None)

    def _with_labels_behind(self, folded: str) -> list[Segment]:
        segments, start = [], 0
        for cut in self._trailing.finditer(folded):
            segments.append(
                Segment(self._letters(cut), folded[start : cut.start()] + cut["ending"])
            )
            start = cut.end()
        rest = folded[start:]
        if segments and not segments[-1].text.endswith((".", "!", "?")):
            # The sentence goes on, perhaps with a condition.
            labels, text = segments.pop()
            return [*segments, Segment(labels, text + rest)]
        return [*segments, Segment(NO_LABEL, rest)]

    def _letters(self, cut: re.Match[str]) -> Labels:
        named = next(
            value for group, value in cut.groupdict().items() if value and group != "ending"
        )
        letters = re.findall(r"(?<![a-z])[a-z](?![a-z])", re.sub(f" {self.joiner} ", " ", named))
        return tuple(letter.upper() for letter in letters)

    @cached_property
    def _leading(self) -> re.Pattern[str]:
        names = ("round", "label_before", "label_after", "after_label_a")
        round_, before, after, after_a = map(self.vocabulary.group, names)
        start = self.clause_start
        forms = (
            # round B - draw
            rf"{start}(?:{before} )?{round_}s?(?!(?<=[a-z])[a-z]) ?(?!i )(?P<named>{self._list})"
            rf"(?: ?{after})?(?: ?[-:,、.)=→–—])?",
            # in B I'll draw
            rf"{start}{before} (?P<led>[b-f](?![a-z'])|a(?= ?[,:]| {after_a}))[,:]?",
            # B: draw, B) draw, Bは引く
            rf"[(\[【]?(?P<marked>{self._list})(?: ?(?::(?![-()])|[)\]】=→]|->)| ?{after}[,、]?)",
            # B - draw, B. draw, B, draw
            rf"{start}(?P<dashed>(?![ikxouy]){self._list})(?: ?[-–—]|\. |[,、])",
            # A - 4 / B - draw
            r"(?<= )(?P<spaced>[b-f]) [-–—] ",
            # b draw, B4
            rf"(?P<loose>{LOOSE_LETTER})(?: |(?=[1-6ぁ-ヶ一-龥]))",
        )
        return re.compile(rf"(?<![a-z0-9'.:;(-])(?:{'|'.join(forms)}) ?")

    @cached_property
    def _trailing(self) -> re.Pattern[str]:
        behind, round_ = self.vocabulary.group("label_behind"), self.vocabulary.group("round")
        return re.compile(
            rf" {behind} (?:{round_}s? )?(?!i\b)(?P<named>{self._list})"
            rf"(?: {self.vocabulary.group('after_bare')})?"
            rf"(?P<ending> ?[.!?]++|(?= ?[,;]| {self.joiner} |$))"
        )

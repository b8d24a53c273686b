"""All of a reply's own text as statements in order, each with its kind and its round."""

import re
from collections.abc import Iterator, Sequence
from unicodedata import normalize

from lamapost_service.grammar.clauses import Clause, clauses_of, tidied
from lamapost_service.grammar.detection import languages_of, next_likeliest
from lamapost_service.grammar.guesses import told_of
from lamapost_service.grammar.kinds import Names, kind_of
from lamapost_service.grammar.labels import NO_LABEL, Labels, Segment
from lamapost_service.grammar.phrases import Command
from lamapost_service.grammar.places import rounds_in
from lamapost_service.grammar.quotes import CUT, QUOTE
from lamapost_service.grammar.signatures import (
    DASHES,
    footer_lines,
    signature_lines,
)
from lamapost_service.grammar.statements import Kind, Setting, Statement
from lamapost_service.grammar.text_commands import exact_command, text_command
from lamapost_service.grammar.vocabulary import (
    Vocabulary,
    vocabulary_of,
)
from lamapost_service.i18n.folding import fold

# A bullet may be our own, or somebody's way to quote. Emphasis has no space after its mark.
BULLET = re.compile(r"[-+=•·・#~>|»:<–—]|\* (?!.*\*)")
ITEM = re.compile(r"\s*+(?P<number>\d)(?:[.)] ++|[．）] *+)(?=\S)(?P<label>(?=\w[:：]))?")
INITIAL = re.compile(r"(?<!\w)[A-Z]\.(?= ?[A-Z])")
# The space in "z. B.", whose last letter would be taken for a round's.
ABBREVIATION = re.compile(r"(?<=(?<![a-z0-9])[g-z]\.) (?=[a-z]\.)")
EMOTICON = re.compile(r"(?::-?[)(dp]|<3)(?: |$)")
SEPARATOR = re.compile(r"[.!,;:] ++|[。！、：]")
# How many of them are tried for the start of a command that takes text.
MOST_SEPARATORS = 6
QUOTATION = re.compile(
    r"(?:[\"`“„«»「『]|(?<!\w)['‚])([^\"`“”„«»「」『』]{1,100})(?:[\"`“”«»」』]|'(?!\w))"
)
# Faces and signs that may say "wait", "no" or "only joking".
WARY_SIGNS = re.compile("[🤔🤨🤷🛑✋⏸⏳⌛🔙↩👎🙃😜🤪😝🤥❌❎🚫⛔🙅✖]")


def readings_of(lines: Sequence[str], setting: Setting) -> Iterator[list[Statement]]:
    """In the languages that it shows, and then in any that it could be in instead."""
    lines = _unnumbered(lines)
    footers = footer_lines(lines)
    own = [line for number, line in enumerate(lines) if number not in footers]
    chosen = languages_of(own, setting.languages)
    yield _statements_in(lines, footers, setting, vocabulary_of(chosen))
    if (others := next_likeliest(own, chosen)) != chosen:
        yield _statements_in(lines, footers, setting, vocabulary_of(others))


def _statements_in(
    lines: Sequence[str], footers: dict[int, Kind], setting: Setting, vocabulary: Vocabulary
) -> list[Statement]:
    standing = signature_lines(lines, setting.own_names, vocabulary) | footers
    rounds = rounds_in(vocabulary)
    segments = (
        each
        for text in map(fold, lines)
        if text.strip(QUOTE)
        for each in rounds.segments_of(text, False, ())
    )
    among_labels = setting.labels and any(e.labels not in (NO_LABEL, ("A",)) for e in segments)
    reader = _Reader(setting, vocabulary, among_labels)
    for number, line in enumerate(lines):
        reader.read(line, number, standing.get(number))
    return reader.statements


def _unnumbered(lines: Sequence[str]) -> Sequence[str]:
    """The numbers of a list are no cards, though the 4 in "4. Thanks!" is."""
    items = [ITEM.match(line) for line in lines]
    is_list = {1, 2} <= {int(item["number"]) for item in items if item}
    return [
        line[item.end() :] if item and (is_list or item["label"] is not None) else line
        for line, item in zip(lines, items, strict=True)
    ]


class _Reader:
    def __init__(self, setting: Setting, vocabulary: Vocabulary, among_labels: bool) -> None:
        self._setting, self._vocabulary, self._among_labels = setting, vocabulary, among_labels
        self.statements: list[Statement] = []
        # A label on a line above, with no move yet.
        self._heading: Labels = NO_LABEL
        # Below a signature's dashes nothing is a command, until a quote ends the signature.
        self._below_dashes = False
        self._number, self._typed = 0, ""

    def read(self, line: str, number: int, standing: Kind | None) -> None:
        self._number, self._typed, text = number, line, fold(line)
        if line == QUOTE or DASHES.fullmatch(text):
            self._below_dashes = line != QUOTE
        elif line == CUT or standing:
            self._add_line(standing or Kind.UNREAD)
        elif not text:
            return
        elif self._is_signed_with(line):
            self._add_line(Kind.NAME)
        elif self._below_dashes:
            self._add_clauses(line)
        elif command := exact_command(line, self._vocabulary) or text_command(
            line, self._vocabulary
        ):
            self._add_line(Kind.COMMAND, command)
        else:
            self._add_clauses_and_command(line)

    def _is_signed_with(self, line: str) -> bool:
        """Initials would be taken for a round's letter, or for the end of a sentence."""
        expected = bool(self.statements) and _signs_off(self.statements[-1])
        if not (expected and INITIAL.search(line)) or self._vocabulary.moves_named(fold(line)):
            return False
        return self._names().is_name(fold(INITIAL.sub("", line)), expected)

    def _add_clauses_and_command(self, line: str) -> None:
        """As in "draw, say good luck". "Well, say I draw" has no command."""
        for cut in list(SEPARATOR.finditer(line))[:MOST_SEPARATORS]:
            if command := text_command(line[cut.end() :], self._vocabulary):
                kinds = self._add_clauses(line[: cut.end()])
                may_lead = Kind.COMMAND in kinds or cut[0][0] not in ",、;"
                # Our own mail has such lines, where a player's name may look like a command.
                may_lead = may_lead and not line.lstrip().startswith("•")
                if may_lead and kinds <= {Kind.COMMAND, Kind.COURTESY, Kind.REMARK}:
                    self._add_line(Kind.COMMAND, command)
                else:
                    self._add_line(Kind.FRAME)
                return
        self._add_clauses(line)

    def _add_line(self, kind: Kind, command: Command | None = None) -> None:
        clause = Clause("", ".", ".", 0, False, self._vocabulary)
        where = (self._number, self._typed, self._next_sentence())
        self.statements.append(Statement(clause, kind, *where, meaning=command))

    def _add_clauses(self, line: str) -> set[Kind]:
        text, first = ABBREVIATION.sub("", fold(line)), len(self.statements)
        bullet = None if EMOTICON.match(text) else BULLET.match(text)
        mark = bullet[0] if bullet else ""
        text = text.removeprefix(mark).strip()
        segments = [Segment(NO_LABEL, text)]
        if self._setting.labels:
            rounds = rounds_in(self._vocabulary)
            segments = rounds.segments_of(text, self._among_labels, self._setting.shown)
        for labels, source in segments:
            self._heading = labels if labels != NO_LABEL else self._heading
            if found := list(self._statements(source, mark)):
                self.statements += found
                self._heading = NO_LABEL
        if WARY_SIGNS.search(text):
            self._add_line(Kind.HESITATION)
        if self._vocabulary["postscript"].search(text):
            self._add_line(Kind.POSTSCRIPT)
        return {each.kind for each in self.statements[first:]}

    def _statements(self, source: str, bullet: str) -> Iterator[Statement]:
        clauses = clauses_of(tidied(source), self._vocabulary)
        cited = _cited(source, self._vocabulary)
        names, first = self._names(), self._next_sentence()
        last = self.statements[-1] if self.statements else None
        accented = self._vocabulary["other_accent"].finditer(normalize("NFC", self._typed.lower()))
        misleading = [fold(each[0]) for each in accented]
        may_command = not self._below_dashes and bullet in ("", "-", "* ", "・")
        for clause in clauses:
            sentence = [each for each in clauses if each.sentence == clause.sentence]
            signed_off = last is not None and _signs_off(last)
            kind = kind_of(clause, sentence, names, signed_off)
            if kind is Kind.COMMAND and not may_command:
                kind = Kind.UNKNOWN
            last = Statement(clause, kind, self._number, self._typed, first + clause.sentence)
            last.labels, last.told = self._heading, told_of(clause, self._setting.own_names)
            last.set_apart = clause.text in cited or (bool(bullet) and last.labels == NO_LABEL)
            last.set_apart |= any(word in clause.text.split() for word in misleading)
            is_other = kind is Kind.NAME or clause.is_all("pleasantries") or clause.question
            # The "one" of "Easy one" is no card.
            is_other = is_other or (kind is Kind.COURTESY and clause.mentions("seldom_card"))
            if clause.phrase and may_command and not is_other:
                last.meaning = clause.phrase.meaning
            yield last

    def _names(self) -> Names:
        return Names(self._typed, self._setting.own_names, self._vocabulary)

    def _next_sentence(self) -> int:
        return self.statements[-1].sentence + 1 if self.statements else 0


def _signs_off(statement: Statement) -> bool:
    """Whether a name is expected next."""
    clause = statement.clause
    ends_so = clause.vocabulary.followed("sign_offs", "$").search(clause.text) is not None
    return ends_so and statement.kind in (Kind.COURTESY, Kind.COMMAND)


def _cited(text: str, vocabulary: Vocabulary) -> set[str]:
    """The clauses that stand in quotation marks, and so may be someone's.

    Our mail puts its commands in quotation marks, so a line may start with a short one.
    """
    first_word = next((place for place, each in enumerate(text) if each.isalnum()), 0)
    return {
        clause.text
        for each in QUOTATION.finditer(text)
        for clause in clauses_of(tidied(each[1]), vocabulary)
        if each.start() > first_word or clause.mentions("speaker")
    }

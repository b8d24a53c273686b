"""What the sender of a reply wrote for people to read, in the very characters that they typed."""

import itertools
import re
from collections.abc import Iterator, Sequence

from lamapost_service.grammar.certainty import SHORT_CLAUSE
from lamapost_service.grammar.clauses import LINK
from lamapost_service.grammar.commands import Written
from lamapost_service.grammar.guesses import guesses_for
from lamapost_service.grammar.kinds import is_to_a_rival
from lamapost_service.grammar.labels import NO_LABEL
from lamapost_service.grammar.quotes import QUOTE
from lamapost_service.grammar.signatures import CONTACT, DASHES, RULE
from lamapost_service.grammar.statements import Kind, Statement
from lamapost_service.grammar.vocabulary import (
    EVERY_LANGUAGE,
)
from lamapost_service.i18n.folding import fold

SAYS_SOMETHING = (Kind.REMARK, Kind.CHAT, Kind.FRAME, Kind.UNKNOWN, Kind.MISGIVING)
OPENING = "\"'([“‘«「『（¿¡*"
# What still belongs to the words before it: marks, emoji and faces.
CLOSING = re.compile(r"(?:\s*+(?:[:;]-?[DPp](?!\w)|<3|[(（]\w[)）]|[^\w\s]))*+")
LOOSE_END = re.compile(r"[,;、，(（「“\s–—-]*+")


def talk_in(written: Written) -> str:
    """Without commands, greetings, thanks, signatures and footers."""
    by_line = itertools.groupby(written.statements, lambda each: each.line)
    lines = {number: list(statements) for number, statements in by_line}
    parts = (
        part
        for number in _above_the_signature(written.lines, lines)
        for part in _typed(lines[number], _chosen(lines[number], written))
    )
    return "\n".join(parts)


def own_words_in(written: Written) -> str:
    """Whole lines, for a person who is asked for help. Empty if they hold only formalities."""
    added = (Kind.COMMAND, Kind.FOOTER, Kind.SIGNATURE, Kind.UNREAD)
    own = [each for each in written.statements if each.kind not in added]
    if all(each.kind in (Kind.COURTESY, Kind.HESITATION, Kind.NAME) for each in own):
        return ""
    return "\n".join({each.line: each.typed for each in own}.values())


def _above_the_signature(typed: Sequence[str], lines: dict[int, list[Statement]]) -> Iterator[int]:
    """Below dashes or a legal notice, only a postscript counts. A name ends its paragraph."""
    has_ended = has_begun = is_signed = False
    for number, line in enumerate(typed):
        text, statements = fold(line), lines.get(number, [])
        kinds = {each.kind for each in statements}
        if line == QUOTE:
            has_ended = is_signed = False
        elif not text:
            is_signed = False
        elif DASHES.fullmatch(text) or (has_begun and RULE.fullmatch(text)) or _is_legal(text):
            has_ended = True
        elif Kind.SIGNATURE in kinds:
            has_ended = has_begun
        elif statements and (Kind.POSTSCRIPT in kinds or not (has_ended or is_signed)):
            below = fold(typed[number + 1]) if typed[number + 1 :] else ""
            is_signed = has_begun and _signs(statements)
            has_begun = has_begun or bool(kinds - {Kind.COURTESY, Kind.NAME, Kind.FOOTER})
            if not (has_begun and _heads_contacts(statements, below)):
                yield number


def _is_legal(text: str) -> bool:
    is_personal = EVERY_LANGUAGE["personal"].search(text)
    words = {each[0] for each in EVERY_LANGUAGE["legal"].finditer(text)}
    return bool(EVERY_LANGUAGE["disclaimer"].search(text)) and (len(words) > 1 or not is_personal)


def _signs(line: list[Statement]) -> bool:
    """Whether the line is a name or a sign-off with one, and does not call someone."""
    last = line[-1]
    is_formal = all(each.kind in (Kind.COURTESY, Kind.NAME) for each in line)
    has_name = last.kind is Kind.NAME or last.clause.mentions("sign_offs")
    calls = last.kind is Kind.NAME and last.clause.end == ","
    return is_formal and has_name and not (calls or last.clause.mentions("worth_telling"))


def _heads_contacts(line: list[Statement], below: str) -> bool:
    """A name that we do not know, or a title, above or beside an address or a number."""
    is_sentence = line[-1].clause.end == "." or any(e.kind is not Kind.UNKNOWN for e in line)
    return not is_sentence and bool(CONTACT.search(f"{fold(line[0].typed)} {below}"))


def _chosen(line: list[Statement], written: Written) -> list[bool]:
    """Whether each statement is talk. A sentence is whole but for its commands and formalities."""
    chosen: list[bool] = []
    for _, group in itertools.groupby(line, lambda each: each.sentence):
        sentence = list(group)
        says = [_says_something(each, sentence, written) for each in sentence]
        chosen += [
            says[place] or (any(says) and _goes_with_talk(sentence, place))
            for place in range(len(sentence))
        ]
    return chosen


def _says_something(own: Statement, sentence: list[Statement], written: Written) -> bool:
    clause = own.clause
    if own.meaning or not any(map(str.isalpha, clause.text)):
        return False
    if own.kind is Kind.COURTESY:
        return clause.mentions("worth_telling") and not _has_command_after(own, sentence)
    if own.kind not in SAYS_SOMETHING or _is_about_the_command(own, written):
        return False
    # "Nothing fits, so I draw" is one move. Its reason may also give the hand away.
    is_reason = own.kind is Kind.REMARK and any(each.meaning for each in sentence)
    return not is_reason or clause.mentions("others") or is_to_a_rival(clause)


def _has_command_after(own: Statement, sentence: list[Statement]) -> bool:
    """As "Sorry I'm late, draw" has, where the courtesy only leads up to the move."""
    later = itertools.dropwhile(lambda each: each is not own, sentence)
    return any(each.meaning for each in later) and own.clause.mentions("apologies")


def _is_about_the_command(own: Statement, written: Written) -> bool:
    """A try at one, such as "darw" or "play 7", or a few words that take it back."""
    clause = own.clause
    if own.labels != NO_LABEL and set(own.labels) <= set(written.unread):
        return True
    if written.guesses and (own.told or guesses_for(clause)):
        return True
    if len(clause.text.encode()) > SHORT_CLAUSE:
        return False
    is_try = own.kind is Kind.UNKNOWN and clause.text.count(" ") < 2 and clause.moves_named
    return own.kind is Kind.MISGIVING or bool(is_try) or clause.is_all("refuses")


def _goes_with_talk(sentence: list[Statement], place: int) -> bool:
    """As the name in "Pol, you cheat" does, and not the one in "You cheat, love, Gran"."""
    own = sentence[place]
    if own.kind is Kind.NAME:
        return not (place and _is_formality(sentence[place - 1]))
    is_filler = own.kind in (Kind.COURTESY, Kind.HESITATION) and not _is_formality(own)
    return is_filler and not any(each.meaning for each in sentence)


def _is_formality(own: Statement) -> bool:
    clause = own.clause
    is_formal = clause.mentions("greetings", "sign_offs") and not clause.mentions("apologies")
    return own.kind is Kind.COURTESY and is_formal and not clause.mentions("worth_telling")


def _typed(line: list[Statement], chosen: list[bool]) -> Iterator[str]:
    """Each run of chosen clauses, cut from the line as it was typed."""
    if not any(chosen):
        return
    typed = line[0].typed
    spans = [(s, talk) for s, talk in zip(_spans(line), chosen, strict=True) if s]
    for is_talk, run in itertools.groupby(spans, lambda each: each[1]):
        if is_talk:
            found = [span for span, _ in run]
            start, end = len(typed[: found[0][0]].rstrip(OPENING)), found[-1][1]
            closing = CLOSING.match(typed, end)
            assert closing
            loose = LOOSE_END.match(closing[0][::-1])
            assert loose
            yield typed[start : closing.end() - loose.end()]


def _spans(line: list[Statement]) -> Iterator[tuple[int, int] | None]:
    """Where each clause was typed. Tidying keeps its letters and digits, and their order."""
    typed = line[0].typed
    letters = [
        (letter, piece.span())
        for piece in re.finditer(".[\u0300-\u036f\u3099\u309a\uff9e\uff9f]{0,3}", typed)
        for letter in fold(piece[0])
        if letter.isalnum()
    ]
    skeleton, at = "".join(letter for letter, _ in letters), 0
    for statement in line:
        found = []
        for number, part in enumerate(statement.clause.text.split(LINK)):
            if number and (link := _link_from(typed, letters[at:])):
                found.append(link)
                at += sum(span[1] <= link[1] for _, span in letters[at:])
            wanted = "".join(filter(str.isalnum, part))
            if wanted and (start := skeleton.find(wanted, at)) >= 0:
                at = start + len(wanted)
                found += [letters[start][1], letters[at - 1][1]]
        yield (found[0][0], found[-1][1]) if found else None


def _link_from(typed: str, letters: list[tuple[str, tuple[int, int]]]) -> tuple[int, int] | None:
    link = re.compile("[!-~]++").search(typed, letters[0][1][0]) if letters else None
    return link.span() if link else None

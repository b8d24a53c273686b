"""What a reply's own lines come to: what is done, and what is only offered."""

from collections.abc import Sequence
from typing import NamedTuple

from lamapost_engine.actions import Action
from lamapost_service.grammar.certainty import (
    ALWAYS,
    Certainty,
    certainty_of,
    makes_moves,
)
from lamapost_service.grammar.guesses import guesses_for
from lamapost_service.grammar.lines import readings_of
from lamapost_service.grammar.phrases import (
    Command,
    Meaning,
    Strength,
)
from lamapost_service.grammar.statements import Kind, Setting, Statement

# A typo is looked for only at the start, where no name or footer can be taken for one.
GUESSED_CLAUSES = 4
# Each command is held against all the text, so any beyond these are left in doubt.
MOST_COMMANDS = 40
YES, NO, DECLINE = Command("yes"), Command("no"), Command("decline")
# It accepts an invitation, but not a move that was offered.
LOOSE_YES = Command("yes", "amid chat")


class Said(NamedTuple):
    label: str | None
    meaning: Meaning


class Written(NamedTuple):
    said: tuple[Said, ...] = ()
    # What is likely meant: at most one for each round.
    guesses: tuple[Said, ...] = ()
    # Beside what was said, the labels of lines in which nothing was understood.
    unread: tuple[str, ...] = ()
    statements: Sequence[Statement] = ()
    # The sender's own, which the statements name by their numbers.
    lines: Sequence[str] = ()


def meaning_of(line: str) -> Meaning | None:
    """What a line would do if it were a whole reply."""
    return next((each.meaning for each in written([line], Setting()).said), None)


def move_in(line: str) -> Said | None:
    """The one move that a line is, with its round's label."""
    said = written([line], Setting()).said
    return said[0] if len(said) == 1 and isinstance(said[0].meaning, Action) else None


def written(lines: Sequence[str], setting: Setting) -> Written:
    readings = (_written(lines, each) for each in readings_of(lines, setting))
    first = next(readings)
    return first if first.said else next((each for each in readings if each.said), first)


def _written(lines: Sequence[str], statements: list[Statement]) -> Written:
    if _refuses(statements):
        return Written((Said(None, NO),), statements=statements, lines=lines)
    places = [place for place, each in enumerate(statements) if each.meaning]
    certain: list[Said] = []
    likely: list[Said] = []
    unsure: set[str | None] = set()
    for place in places[:MOST_COMMANDS]:
        statement = statements[place]
        meaning = statement.meaning
        assert meaning
        certainty = certainty_of(statements, place, strictly=makes_moves(meaning))
        if meaning == YES and certainty is Certainty.CERTAIN:
            meaning = _consent(statements, place)
        each_round = [Said(label, meaning) for label in statement.labels if meaning]
        if certainty is Certainty.CERTAIN:
            certain += each_round
        if certainty is not Certainty.NONE and _is_worth_offering(statement):
            likely += each_round
        if makes_moves(meaning) and (certainty is not Certainty.CERTAIN or places[MOST_COMMANDS:]):
            unsure.update(statement.labels)
    # One move in doubt puts in doubt any other that could be for the same round.
    held = [each for each in certain if makes_moves(each.meaning) and unsure & {None, each.label}]
    # Beside a move, "not this time" takes that back, and must not give up a seat.
    is_about_move = any(makes_moves(each.meaning) for each in statements)
    unmeant = [each for each in certain if is_about_move and each.meaning == DECLINE]
    said = tuple(dict.fromkeys(each for each in certain if each not in (*held, *unmeant)))
    likely = [each for each in likely if each not in (*said, *unmeant)]
    return Written(said, *_left_over(said, likely, statements), statements, lines)


def _refuses(statements: list[Statement]) -> bool:
    """Beside a command, "no" is a second thought, so it is an answer only where there is none."""
    if any(each.meaning or each.clause.moves_named for each in statements):
        return False
    clauses = (each.clause for each in statements if each.kind not in ALWAYS)
    first = next(clauses, None)
    return first is not None and first.is_all("refuses") and not first.question


def _consent(statements: list[Statement], place: int) -> Command | None:
    """A "yes" takes an offer, but not in "Yes, draw" nor in "OK. Should I quit?".

    Above a move on a line of its own it stands, since only the offer shows whether the two agree.
    """
    own = statements[place]
    others = [each for each in statements if each.meaning != YES]
    strange = [each for each in others if each.kind is not Kind.COMMAND]
    if (
        any(each.meaning and each.line == own.line for each in others)
        or any(each.clause.moves_named for each in strange)
        or any(isinstance(each.meaning, Action) for each in _guessed(strange))
    ):
        return None
    return YES if certainty_of(statements, place, True) is Certainty.CERTAIN else LOOSE_YES


def _left_over(
    said: Sequence[Said], likely: list[Said], statements: list[Statement]
) -> tuple[tuple[Said, ...], tuple[str, ...]]:
    """A doubted or mistyped move must not be lost because another line was understood."""
    moved = {each.label for each in said if isinstance(each.meaning, Action)}
    answered = {each.label for each in said if each.label} | ({None} if moved else set())
    unread: dict[str | None, list[Statement]] = {}
    for each in statements:
        for label in set(each.labels) - answered:
            unread.setdefault(label, []).append(each)
    has_changed = any(each.kind in (Kind.HESITATION, Kind.MISGIVING) for each in statements)
    guesses = []
    for label, group in unread.items():
        found = [each for each in likely if each.label == label]
        found = found or [each for each in _guessed(group) if each.label == label]
        moves = [each for each in found if makes_moves(each.meaning)]
        found = moves if said or moves else found
        # Of two moves, the second is meant only if the writer changed their mind.
        if found and None not in moved and (len(set(found)) == 1 or (has_changed and moves)):
            guesses.append(found[-1])
    labelled = [each for each in guesses if each.label]
    return tuple(labelled or guesses), tuple(sorted(filter(None, unread))) if said else ()


def _is_worth_offering(statement: Statement) -> bool:
    """An everyday word such as "back" in the midst of chat is not."""
    phrase = statement.clause.phrase
    everyday = phrase is not None and phrase.strength in (Strength.BARE, Strength.EVERYDAY)
    return makes_moves(statement.meaning) or not everyday


def _guessed(statements: list[Statement]) -> list[Said]:
    unread = [each for each in statements if each.kind not in ALWAYS - {Kind.REMARK}]
    unread = [each for each in unread if not each.clause.courteous]
    first_line = [each for each in unread if each.line == unread[0].line][:GUESSED_CLAUSES]
    # Of another player, "Anna draws" would be a condition.
    untold = (each.clause for each in first_line if not each.told)
    if any(each.has("condition", "later", "reported") for each in untold):
        return []
    return [
        Said(label, meaning)
        for each in first_line
        if each.meaning is None
        for meaning in each.told or guesses_for(each.clause)
        for label in each.labels
    ]

"""The lines that are a signature or a footer. Any other line among them is read like the rest."""

import itertools
import re
from collections.abc import Iterator, Sequence, Set

from lamapost_service.grammar.kinds import WORD, Names
from lamapost_service.grammar.labels import NO_LABEL
from lamapost_service.grammar.phrases import Strength
from lamapost_service.grammar.places import rounds_in
from lamapost_service.grammar.statements import Kind
from lamapost_service.grammar.vocabulary import (
    EVERY_LANGUAGE,
    Vocabulary,
)
from lamapost_service.i18n.folding import fold

DASHES = re.compile(r"(?:- )?--|[—–]{1,2}|__")
RULE = re.compile(r"[-=_*~+#/─━―ー〜☆★◆◇■□●○・ ]{5,}")
CONTACT = re.compile(
    r"(?<![!-~])[!-~]*?(?:\w@\w|://|www\.|\w\.(?:com|org|net|cat|co|edu)\b)[!-~]*+"
    r"|〒|\d(?:[ ().-]{0,2}\d){8}"
)
ADDRESS_IN_BRACKETS = re.compile(r"<?(?:https?|mailto):[!-~]*+")
SENTENCE_END = re.compile(r"(?<=\w\w[.!?]) |[。\n]")
# In bytes. A line of this length with no full stop was probably wrapped.
WRAPPED = 50
FEWEST_LEGAL_WORDS = 2


def footer_lines(lines: Sequence[str]) -> dict[int, Kind]:
    """Those that a program or an employer added, in whatever language, by their numbers."""
    folded = [fold(line) for line in lines]
    found = {n: Kind.FOOTER for each in _paragraphs(folded) for n in _legal_footer(each, folded)}
    for number, (text, below) in enumerate(itertools.pairwise([*folded, ""])):
        # One of our buttons, as a mail program turns it into plain text.
        is_button = text.endswith("→") and ADDRESS_IN_BRACKETS.match(below)
        bare = ADDRESS_IN_BRACKETS.sub("", text).strip(" .。!-*_[]()")
        if is_button or RULE.fullmatch(text) or EVERY_LANGUAGE["footers"].fullmatch(bare):
            found[number] = Kind.FOOTER
    return found


def signature_lines(
    lines: Sequence[str], own_names: Set[str], vocabulary: Vocabulary
) -> dict[int, Kind]:
    folded = [fold(line) for line in lines]
    runs = (_signature(each, lines, folded, own_names, vocabulary) for each in _paragraphs(folded))
    return dict.fromkeys(itertools.chain(*runs), Kind.SIGNATURE)


def _paragraphs(folded: list[str]) -> list[list[int]]:
    runs = itertools.groupby(range(len(folded)), lambda number: bool(folded[number]))
    return [list(run) for filled, run in runs if filled]


def _signature(
    paragraph: list[int],
    lines: Sequence[str],
    folded: list[str],
    own_names: Set[str],
    vocabulary: Vocabulary,
) -> Iterator[int]:
    """A run of names and titles, if it has an address or a workplace, or dashes announce it."""

    def has_proof(number: int) -> bool:
        return bool(
            CONTACT.search(folded[number]) or vocabulary["workplace"].search(folded[number])
        )

    def is_title(number: int) -> bool:
        names = Names(lines[number], own_names, vocabulary)
        text = CONTACT.sub(" ", folded[number])
        if vocabulary["misgiving"].search(text) or vocabulary["postscript"].match(text):
            return False
        phrase = vocabulary.phrase_of(text.strip(" .!。"))
        is_courteous = vocabulary.is_courteous(text.strip(" .,!。"))
        if (phrase and phrase.strength > Strength.BARE) or is_courteous:
            return bool(CONTACT.search(folded[number]))
        text = vocabulary["in_signature"].removed_from(vocabulary["workplace"].removed_from(text))
        words = WORD.findall(re.sub(r"(?<!\w)(?=\w*?\d)\w++", " ", text))
        is_plain = not text.rstrip().endswith(("?", "!", ":"))
        return is_plain and names.allows(" ".join(word for word in words if len(word) > 1))

    # Most paragraphs have no address, workplace or dashes, and `is_title` is slow.
    if not any(has_proof(n) or _is_announced(n, folded) for n in paragraph):
        return
    for is_run, group in itertools.groupby(paragraph, is_title):
        run = list(group)
        # A card above the name is the move, and so is one with a round's letter.
        while (
            run and _may_be_a_move(folded[run[0]], vocabulary) and not _is_announced(run[0], folded)
        ):
            del run[0]
        if is_run and any(map(has_proof, run)):
            yield from run
        elif is_run:
            yield from (n for n in run if _is_announced(n, folded) and WORD.search(folded[n]))


def _may_be_a_move(text: str, vocabulary: Vocabulary) -> bool:
    if vocabulary.phrase_of(text.strip(" .!。*")):
        return True
    return rounds_in(vocabulary).segments_of(text, True, ())[-1].labels != NO_LABEL


def _is_announced(number: int, folded: list[str]) -> bool:
    above = folded[number - 1] if number else ""
    return bool(DASHES.fullmatch(above) or (number > 1 and RULE.fullmatch(above)))


def _legal_footer(paragraph: list[int], folded: list[str]) -> Iterator[int]:
    """It says "by mistake" and "ignore" too, so each of its sentences must sound like one."""
    passages: list[list[int]] = []
    for number in paragraph:
        above = folded[number - 1] if passages else ""
        if len(above.encode()) >= WRAPPED and not above.endswith((".", "!", "?", "。")):
            passages[-1].append(number)
        else:
            passages.append([number])
    whole = " ".join(folded[number] for number in paragraph)
    if len({each[0] for each in EVERY_LANGUAGE["legal"].finditer(whole)}) < FEWEST_LEGAL_WORDS:
        return
    begun = False
    for passage in passages:
        text = " ".join(folded[number] for number in passage)
        begun = begun or EVERY_LANGUAGE["disclaimer"].search(text) is not None
        sentences = filter(WORD.search, SENTENCE_END.split(text))
        is_legal = all(map(EVERY_LANGUAGE["legal"].search, sentences))
        if begun and is_legal and not EVERY_LANGUAGE["personal"].search(text):
            yield from passage

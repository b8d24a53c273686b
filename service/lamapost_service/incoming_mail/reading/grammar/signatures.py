"""The lines that are a signature or a footer. Any other line among them is read like the rest."""

import itertools
import re
from collections.abc import Iterator, Sequence, Set

from lamapost_service.i18n.folding import fold
from lamapost_service.incoming_mail.reading.grammar.kinds import WORD, Names
from lamapost_service.incoming_mail.reading.grammar.labels import NO_LABEL, segments_of
from lamapost_service.incoming_mail.reading.grammar.patterns import anywhere
from lamapost_service.incoming_mail.reading.grammar.phrases import Strength, is_courteous, phrase_of
from lamapost_service.incoming_mail.reading.grammar.statements import Kind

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


def standing_lines(lines: Sequence[str], own_names: Set[str]) -> dict[int, Kind]:
    """The kind of each such line, by its number."""
    folded = [fold(line) for line in lines]
    found: dict[int, Kind] = {}
    for filled, run in itertools.groupby(range(len(lines)), lambda number: bool(folded[number])):
        if filled:
            paragraph = list(run)
            found |= dict.fromkeys(_signature(paragraph, lines, folded, own_names), Kind.SIGNATURE)
            found |= dict.fromkeys(_legal_footer(paragraph, folded), Kind.FOOTER)
    for number, (text, below) in enumerate(itertools.pairwise([*folded, ""])):
        # One of our buttons, as a mail program turns it into plain text.
        is_button = text.endswith("→") and ADDRESS_IN_BRACKETS.match(below)
        bare = ADDRESS_IN_BRACKETS.sub("", text).strip(" .。!-*_[]()")
        if is_button or RULE.fullmatch(text) or anywhere("footers").fullmatch(bare):
            found[number] = Kind.FOOTER
    return found


def _signature(
    paragraph: list[int], lines: Sequence[str], folded: list[str], own_names: Set[str]
) -> Iterator[int]:
    """A run of names and titles, if it has an address or a workplace, or dashes announce it."""

    def is_title(number: int) -> bool:
        names, text = Names(lines[number], own_names), CONTACT.sub(" ", folded[number])
        if anywhere("misgiving").search(text) or anywhere("postscript").match(text):
            return False
        phrase = phrase_of(text.strip(" .!。"))
        if (phrase and phrase.strength > Strength.BARE) or is_courteous(text.strip(" .,!。")):
            return bool(CONTACT.search(folded[number]))
        text = anywhere("in_signature").sub(" ", anywhere("workplace").sub(" ", text))
        words = WORD.findall(re.sub(r"(?<!\w)(?=\w*?\d)\w++", " ", text))
        is_plain = not text.rstrip().endswith(("?", "!", ":"))
        return is_plain and names.allows(" ".join(word for word in words if len(word) > 1))

    for is_run, group in itertools.groupby(paragraph, is_title):
        run = list(group)
        # A card above the name is the move, and so is one with a round's letter.
        while run and _may_be_a_move(folded[run[0]]) and not _is_announced(run[0], folded):
            del run[0]
        proofs = (CONTACT.search(folded[n]) or anywhere("workplace").search(folded[n]) for n in run)
        if is_run and any(proofs):
            yield from run
        elif is_run:
            yield from (n for n in run if _is_announced(n, folded) and WORD.search(folded[n]))


def _may_be_a_move(text: str) -> bool:
    return bool(phrase_of(text.strip(" .!。*"))) or segments_of(text, True)[-1].labels != NO_LABEL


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
    if len({each[0] for each in anywhere("legal").finditer(whole)}) < FEWEST_LEGAL_WORDS:
        return
    begun = False
    for passage in passages:
        text = " ".join(folded[number] for number in passage)
        begun = begun or anywhere("disclaimer").search(text) is not None
        sentences = filter(WORD.search, SENTENCE_END.split(text))
        is_legal = all(map(anywhere("legal").search, sentences))
        if begun and is_legal and not anywhere("personal").search(text):
            yield from passage

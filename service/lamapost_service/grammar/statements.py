"""One part of a reply's own text, and the kinds that it can be of."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from lamapost_service.grammar.clauses import Clause
from lamapost_service.grammar.labels import NO_LABEL, Labels
from lamapost_service.grammar.phrases import Meaning


class Setting(NamedTuple):
    """What is known of a reply beside its text."""

    # Whether it is to a match, where `a 4` is round A and not a card.
    labels: bool = True
    # The labels of the rounds that the answered mail showed, in its order.
    shown: Sequence[str] = ()
    # The words that its sender may sign with.
    own_names: Set[str] = frozenset()
    # Its sender's language and the answered mail's, which come before any other.
    languages: Sequence[str] = ("en",)


class Kind(Enum):
    COMMAND = auto()
    COURTESY = auto()  # a greeting, thanks, an apology or a filler
    HESITATION = auto()  # "hmm", which is harmless only before a move
    REMARK = auto()  # a finished remark about this game
    CHAT = auto()  # a sentence about everyday life that does not point at the move
    NAME = auto()
    SIGNATURE = auto()
    FOOTER = auto()  # a phone's, or a company's legal one
    FRAME = auto()  # it may make a quotation, a question or a plan of the move
    MISGIVING = auto()  # it may take the move back
    POSTSCRIPT = auto()
    UNREAD = auto()  # it stands for text that was too long to read
    UNKNOWN = auto()


@dataclass
class Statement:
    """A clause, or a whole line such as a footer's."""

    clause: Clause
    kind: Kind
    line: int
    # Its line as it was typed.
    typed: str
    # Sentences are numbered through the whole reply.
    sentence: int
    labels: Labels = NO_LABEL
    meaning: Meaning | None = None
    # The moves that it tells of the player by name, which are only ever offered.
    told: Set[Meaning] = frozenset()
    # Whether it stands in quotation marks after other words, or behind a bullet, or has an
    # accent that makes it another word.
    set_apart: bool = False

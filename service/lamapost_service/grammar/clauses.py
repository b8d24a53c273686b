"""A line cut into sentences and clauses, without its emoji and emphasis."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from lamapost_service.grammar.phrases import Phrase
from lamapost_service.grammar.vocabulary import MOST_VOCABULARIES, Vocabulary

LINK = "<link>"
JAPANESE = "[ぁ-ヶー一-龥]"
# Each is replaced in turn, in folded text.
TIDYING = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<![!-~])[!-~]*?(?:://|www\.|\w@\w)[!-~]*+", LINK),
        (r" ?(?:→|->|⇒|➡)[.!]*+$", ""),
        # An opening question mark must not make a question of the sentence before it.
        (r"(?<=\w) ?¿(?=[^.!?¿]*+\?)", ","),
        (r"¿(?=[^.!?¿]*+\?)", ""),
        ("[❓❔¿]", "?"),
        ("[❌❎🚫⛔🙅✖]", " ✗ "),
        (r"[:;=]'?-?[()dpo/*|]++(?!\w)|(?<!\w)<3++| :3$", ";"),
        (r"\^[_.o-]*+\^|(?<!\w)(?:t_t|-_-|>_?<)", ";"),
        (r"m?\((?:[^()a-z0-9ぁ-んァ-ヶ一-龥]|[otv笑泣汗涙]){1,12}\)[mノ/]?", ";"),
        ("(?![🦙✗])[\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]", ";"),
        (" ?🦙 ?", " 🦙 "),
        (r"\(([^()]*+)\)", r";\1;"),
        (r"(?<![a-z0-9])'([^']++)'(?![a-z0-9])", r"\1"),
        (r"[\"`*_“”„«»‹›「」『』【】〝〟〞¡]|(?<![~〜])[~〜]++$", ""),
        (f"(?<={JAPANESE})[~〜]++ ", ";"),
        (r"\.{2,}|[・。]{2,}| -++ |[—–]|(?<=[a-z])- | -(?=[a-z])|(?<=[a-z0-9])~++ ", ";"),
        (" {2,}", " "),
        (" ?[,、] ?", ", "),
        (f"(?<={JAPANESE})(?<![をの]) (?={JAPANESE})(?![をではにも])", ","),
        (f" (?={JAPANESE})|(?<={JAPANESE}) |(?<={JAPANESE},) ", ""),
    )
]
SENTENCE = re.compile(r"((?:[^.!?。]|\.(?=[!-~])(?![.!?;]))++)([.!?。;\s]*+)")
# "No, thank you" and "go ahead and draw" are cut apart like any others, and joined again.
MOST_JOINED = 3


@dataclass
class Clause:
    text: str
    # The mark before it, which is "." at the start of a sentence and "" before a conjunction.
    gap: str
    # The mark after it: "." for any that ends a sentence, and "" at the open end of a line.
    end: str
    sentence: int
    question: bool
    vocabulary: Vocabulary

    @cached_property
    def phrase(self) -> Phrase | None:
        return self.vocabulary.phrase_of(self.text)

    @cached_property
    def courteous(self) -> bool:
        return self.vocabulary.is_courteous(self.text)

    @cached_property
    def moves_named(self) -> set[str]:
        return self.vocabulary.moves_named(self.text)

    def has(self, *kinds: str) -> bool:
        """Whether it holds a word of one of these entries of the grammar, outside a courtesy."""
        return self.mentions(*kinds) and not self.courteous

    def mentions(self, *kinds: str) -> bool:
        return any(self.vocabulary[kind].search(self.text) for kind in kinds)

    def starts_with(self, kind: str) -> bool:
        return self.vocabulary[kind].match(self.text) is not None

    def is_all(self, kind: str) -> bool:
        return self.vocabulary[kind].fullmatch(self.text) is not None


def tidied(folded: str) -> str:
    for pattern, replacement in TIDYING:
        folded = pattern.sub(replacement, folded)
    return folded.strip()


def clauses_of(text: str, vocabulary: Vocabulary) -> list[Clause]:
    """The clauses of tidied text."""
    clauses = []
    for number, (sentence, ending) in enumerate(SENTENCE.findall(text)):
        pieces = _pieces(sentence, vocabulary)
        asks = "?" in ending or text.startswith("?")
        question = asks and not (pieces and vocabulary["asks_after"].fullmatch(pieces[-1][1]))
        last = sentence.rstrip()[-1:]
        stop = "." if ending.strip() else last if last in ",;:" else ""
        ends = [*(gap for gap, _ in pieces[1:]), stop]
        clauses += [
            Clause(piece, gap, end, number, question, vocabulary)
            for (gap, piece), end in zip(pieces, ends, strict=False)
        ]
    return clauses


def _pieces(sentence: str, vocabulary: Vocabulary) -> list[tuple[str, str]]:
    spans: list[tuple[int, int]] = []
    start = 0
    for cut in _cuts(vocabulary).finditer(f"{sentence};"):
        end = cut.end() if cut["keep"] else cut.start()
        if sentence[start:end].strip():
            spans.append((start, end))
        start = cut.end()
    pieces: list[tuple[str, str]] = []
    first = 0
    while first < len(spans):
        start = spans[first][0]
        texts = [sentence[start:end].strip() for _, end in spans[first : first + MOST_JOINED]]
        longest_first = range(len(texts) - 1, 0, -1)
        last = next((n for n in longest_first if _belongs_together(texts[n], vocabulary)), 0)
        gap = sentence[spans[first - 1][1] : start].strip()[:1] if first else "."
        pieces.append((gap, texts[last]))
        first += last + 1
    return pieces


def _belongs_together(text: str, vocabulary: Vocabulary) -> bool:
    if ";" in text:
        return False
    return bool(vocabulary.phrase_of(text) or vocabulary["takes_back"].fullmatch(text))


@lru_cache(maxsize=MOST_VOCABULARIES)
def _cuts(vocabulary: Vocabulary) -> re.Pattern[str]:
    starts, ends = vocabulary["clause_start"].pattern, vocabulary["clause_end"].pattern
    return re.compile(f"[,;]|:(?<![0-9]:)|:(?![0-9])|(?P<keep>{ends})|(?={starts})")

"""What kind of text a clause is. A harmless kind must be recognised; the rest is unknown."""

import re
from collections.abc import Set

from lamapost_service.grammar.clauses import LINK, Clause
from lamapost_service.grammar.phrases import (
    Strength,
)
from lamapost_service.grammar.statements import Kind
from lamapost_service.grammar.vocabulary import (
    Vocabulary,
)
from lamapost_service.i18n.folding import fold

WORD = re.compile(r"[^\W\d_]++(?:['’-][^\W\d_]++)*+")
MOST_NAMES = 3
# In bytes, which makes it about as many words in Japanese as in English.
SHORTEST_CHAT = 13
SHORTEST_NEWS = 17
# Each clause of chat is held against all the others of its sentence.
MOST_CHAT_CLAUSES = 12


class Names:
    """The evidence that a word of one line is a name."""

    def __init__(self, typed: str, own: Set[str], vocabulary: Vocabulary) -> None:
        self._own, self._vocabulary = own, vocabulary
        self.capitalised = {fold(word) for word in WORD.findall(typed) if word[0].isupper()}

    def knows(self, word: str) -> bool:
        return word in self._own or self._vocabulary["names"].fullmatch(word) is not None

    def allows(self, text: str) -> bool:
        """Whether it can be a name where one is expected, as after "Hi" or "Love,"."""
        return all(
            self.knows(word) or (word in self.capitalised and not self._is_ordinary(word))
            for word in WORD.findall(self._vocabulary["beside_name"].removed_from(text))
        )

    def is_name(self, text: str, expected: bool) -> bool:
        """Where none is expected, a capital proves nothing: every sentence starts with one."""
        if self._vocabulary["misgiving"].search(text):
            return False
        text = self._vocabulary["beside_name"].removed_from(text)
        words = WORD.findall(text)
        if not 0 < len(words) <= MOST_NAMES or WORD.sub("", text).strip(" .,&-"):
            return False
        return (expected or self.knows(words[0])) and self.allows(text)

    def _is_ordinary(self, word: str) -> bool:
        kinds = ("misgiving", "takes_back", "hesitations", "hedge", "later", "wary", "small_words")
        return any(self._vocabulary[kind].fullmatch(word) for kind in (*kinds, "not_names"))


def signing_names(text: str) -> set[str]:
    """The words that someone of this name may sign with."""
    names = WORD.findall(fold(text))
    return {*names, "".join(names[:2])}


def kind_of(clause: Clause, sentence: list[Clause], names: Names, signed_off: bool) -> Kind:
    phrase, courtesy = clause.phrase, clause.vocabulary.courtesy_of(clause.text)
    is_card = phrase is not None and phrase.strength <= Strength.BARE
    # Any capitalised word is a name in "Zofka, you lucky thing".
    is_called = clause is sentence[0] and clause.end == "," and len(sentence) > 1
    signed_off = signed_off or (is_called and not phrase and is_to_a_rival(sentence[1]))
    is_greeted = clause is not sentence[0] and sentence[0].starts_with("greetings")
    if (not phrase or (is_card and (signed_off or is_greeted))) and _signs(
        clause, names, signed_off
    ):
        return Kind.NAME
    if clause.is_all("pleasantries") and not (clause.question or clause.mentions("misgiving")):
        return Kind.COURTESY
    if phrase and phrase.strength > Strength.LIKELY and names.allows(phrase.names):
        return Kind.FRAME if clause.question else Kind.COMMAND
    if not phrase and courtesy is None and _is_open_remark(clause):
        return Kind.REMARK
    if _hesitates(clause):
        return Kind.HESITATION
    if clause.is_all("takes_back"):
        return Kind.MISGIVING
    if courtesy is not None and names.allows(courtesy):
        return Kind.HESITATION if clause.question else Kind.COURTESY
    if clause.mentions("misgiving"):
        return Kind.MISGIVING
    if clause.is_all("hands_over") and not clause.question:
        return Kind.COURTESY
    if clause.end == ":" or clause.mentions("reported", "frame") or LINK in clause.text:
        return Kind.FRAME
    if _is_remark(clause, names):
        return Kind.REMARK
    if _is_chat(clause, sentence, names):
        is_sorry = any(each.mentions("apologies") for each in sentence)
        return Kind.COURTESY if is_sorry and clause.mentions("excuses") else Kind.CHAT
    off_the_game = clause.mentions("topics", "household") and not clause.mentions("game")
    may_frame = clause.mentions("condition", "later", "hedge", "announces") and not off_the_game
    return Kind.FRAME if clause.question or may_frame else Kind.UNKNOWN


def is_to_a_rival(clause: Clause) -> bool:
    return clause.starts_with("rivals") and clause.mentions("contest")


def is_unfinished(clause: Clause) -> bool:
    return clause.vocabulary.followed("unfinished", "$").search(clause.text) is not None


def _signs(clause: Clause, names: Names, signed_off: bool) -> bool:
    is_plain = not (clause.question or clause.end == ":")
    return is_plain and not clause.courteous and names.is_name(clause.text, signed_off)


def _hesitates(clause: Clause) -> bool:
    rest = clause.vocabulary["hesitations"].removed_from(clause.text)
    return rest != clause.text and clause.vocabulary.courtesy_of(" ".join(rest.split())) == ""


def _is_remark(clause: Clause, names: Names) -> bool:
    """It says something about the game, in the words that such remarks use."""
    if clause.question or clause.mentions("hedge"):
        return False
    if not clause.mentions("remarks"):
        is_sentence = len(clause.text.encode()) >= SHORTEST_CHAT and not clause.starts_with(
            "continues"
        )
        is_sentence = is_sentence and clause.mentions("game") and clause.mentions("finished")
        if not is_sentence or clause.mentions("wary", "points_at"):
            return False
    if clause.end not in (".", ";") and is_unfinished(clause):
        return False
    rest = _words_outside(clause, names, "game", "remarks", "small_words")
    if len(rest) != 1 or not clause.mentions("remarks"):
        return not rest
    # One word more is room for "a truly awful hand", but not for "a close game at Anfield".
    is_elsewhere = clause.mentions("topics", "household", "condition", "later", "earlier")
    is_wary = clause.vocabulary["wary"].search(rest[0]) or clause.starts_with("hope")
    is_object = rest[0] in names.capitalised or clause.text.endswith(rest[0])
    return not (is_elsewhere or is_wary or is_object)


def _is_open_remark(clause: Clause) -> bool:
    """Its start shows it to be about the game or a rival, so its other words may be any."""
    if clause.starts_with("game_subjects"):
        is_remark = not clause.mentions("wary", "later")
    else:
        is_remark = is_to_a_rival(clause)
    warnings = ("misgiving", "reported", "frame", "hedge", "condition", "stalls", "other_sense")
    if not is_remark or clause.question or clause.end == ":" or clause.mentions(*warnings):
        return False
    names_a_move = clause.moves_named - {"play llama"}
    return not names_a_move and (clause.end in (".", ";") or not is_unfinished(clause))


def _is_chat(clause: Clause, sentence: list[Clause], names: Names) -> bool:
    if len(sentence) > MOST_CHAT_CLAUSES:
        return False
    if clause.mentions("wary", "points_at", "hedge", "game") or clause.starts_with("condition"):
        return False
    if any(each.mentions("stalls") or each.starts_with("requests") for each in sentence):
        return False
    opening = next((each for each in sentence if not each.is_all("pleasantries")), clause)
    if opening.starts_with("continues"):
        return False
    if sum(len(each.text.encode()) for each in sentence) < SHORTEST_CHAT:
        return False
    if not sentence[-1].mentions("finished"):
        return False
    if _has_topic(clause) or _is_news(clause, sentence, names):
        return True
    is_homely = clause.mentions("household") and clause.mentions("everyday_words")
    has_topic = is_homely or any(map(_has_topic, sentence))
    return has_topic and not _words_outside(
        clause, names, "small_words", "household", "everyday_words"
    )


def _has_topic(clause: Clause) -> bool:
    """A time alone is none, since it may say when to move."""
    text = clause.text
    if not clause.mentions("gatherings"):
        text = clause.vocabulary["times"].removed_from(text)
    return clause.vocabulary["topics"].search(text) is not None


def _is_news(clause: Clause, sentence: list[Clause], names: Names) -> bool:
    """A sentence on any subject, whose form is not that of taking something back."""
    if len(clause.text.encode()) < SHORTEST_NEWS:
        return False
    names_someone = any(names.is_name(each.text, False) for each in sentence)
    return clause.starts_with("news") or (names_someone and clause.starts_with("you"))


def _words_outside(clause: Clause, names: Names, *kinds: str) -> list[str]:
    """Those that are neither a name nor part of a match of one of these entries."""
    rest = list(clause.text)
    for kind in kinds:
        for match in clause.vocabulary[kind].finditer(clause.text):
            rest[match.start() : match.end()] = " " * len(match[0])
    words = WORD.findall("".join(rest))
    return [word for word in words if not names.knows(word.removesuffix("'s"))]

"""Whether the text around a command lets it stand as the writer's wish for this turn.

A move stands only if every other part of the reply is of a kind that its wording allows.
"""

from enum import Enum

from lamapost_engine.actions import QUIT, Action
from lamapost_service.grammar.kinds import is_to_a_rival, is_unfinished
from lamapost_service.grammar.labels import NO_LABEL
from lamapost_service.grammar.phrases import Meaning, Strength
from lamapost_service.grammar.statements import Kind, Statement
from lamapost_service.i18n.command_words import ORDERS

ALWAYS = {Kind.COMMAND, Kind.COURTESY, Kind.REMARK, Kind.NAME, Kind.SIGNATURE, Kind.FOOTER}
# By whether the wording is unmistakable.
BEFORE = {
    False: ALWAYS | {Kind.HESITATION},
    True: ALWAYS | {Kind.HESITATION, Kind.CHAT, Kind.UNKNOWN},
}
AFTER = {False: ALWAYS, True: ALWAYS | {Kind.CHAT}}
# In bytes, which makes it about as many words in Japanese as in English.
SHORT_CLAUSE = 21
SHORT_ORDER = 12
# Room for "and" or "only" before a condition's first word.
CONDITION_STARTS_BY = 6


class Certainty(Enum):
    NONE = "none"
    DOUBTFUL = "doubtful"
    CERTAIN = "certain"


def makes_moves(meaning: Meaning | None) -> bool:
    return meaning is not None and (isinstance(meaning, Action) or meaning.name in ORDERS)


def certainty_of(statements: list[Statement], place: int, strictly: bool) -> Certainty:
    """`strictly` is for what cannot be undone. Any other command answers for its own line."""
    own = statements[place]
    if own.meaning is None:
        return Certainty.NONE
    if own.clause.phrase is None:
        # An answer ahead becomes a move later, so it can be taken back like one.
        is_ahead = not isinstance(own.meaning, Action) and own.meaning.name == "ahead"
        in_doubt = is_ahead and any(each.kind not in AFTER[True] for each in statements)
        return Certainty.DOUBTFUL if in_doubt else Certainty.CERTAIN
    before, after = (
        [each for each in side if _bears_on(each, own)]
        for side in (statements[:place], statements[place + 1 :])
    )
    if _is_ruled_out(own, before, after):
        return Certainty.NONE
    stands = own.kind is Kind.COMMAND and not own.set_apart and own.clause.end != ":"
    stands = stands and (_stands_in_reply if strictly else _stands_in_line)(own, before, after)
    return Certainty.CERTAIN if stands else Certainty.DOUBTFUL


def _bears_on(other: Statement, own: Statement) -> bool:
    """The sentence after another round's letter is about that round, unless it reaches further."""
    if other.labels == NO_LABEL or set(own.labels) & set(other.labels):
        return True
    if own.labels == NO_LABEL and isinstance(own.meaning, Action):
        return True
    clause = other.clause
    if other.kind in ALWAYS:
        return False
    is_first = clause.sentence == 0 and clause.gap == "."
    if is_first and clause.starts_with("hedge") and len(clause.text.encode()) <= SHORT_CLAUSE:
        return False
    reaches = other.kind is Kind.MISGIVING or clause.mentions("reported", "frame", "points_at")
    is_try = other.meaning or clause.moves_named or " " not in clause.text
    return reaches or not (is_first and is_try)


def _is_ruled_out(own: Statement, before: list[Statement], after: list[Statement]) -> bool:
    """A condition, another turn or reported speech in its own sentence is not even offered."""
    for other in reversed(before):
        clause = other.clause
        # What comes before "but" has no hold on what follows it.
        if other.sentence != own.sentence or own.clause.starts_with("contrast"):
            break
        if other.kind not in ALWAYS and clause.has("condition", "later", "reported"):
            return True
    for other in after:
        clause = other.clause
        if other.sentence == own.sentence and other.kind not in ALWAYS:
            conditions = clause.vocabulary["condition"].finditer(clause.text)
            is_short = len(clause.text.encode()) <= SHORT_CLAUSE
            if any(each.start() <= CONDITION_STARTS_BY for each in conditions):
                return True
            if clause.has("reported") or (is_short and clause.has("later")):
                return True
    return False


def _stands_in_line(own: Statement, before: list[Statement], after: list[Statement]) -> bool:
    strength = _strength(own)
    if any(each.clause.is_all("takes_back") for each in after) or _is_led_into(before):
        return False
    for other in (*before, *after):
        clause, same_sentence = other.clause, other.sentence == own.sentence
        if same_sentence and (clause.has("hedge") or clause.end == ":") and not clause.courteous:
            return False
        if other.kind in ALWAYS or clause.courteous or strength is Strength.SURE:
            continue
        in_reach = same_sentence if strength is Strength.PLAIN else other.line == own.line
        is_talk = clause.has("talk") and not (clause.question or clause.has("others"))
        if in_reach and not (is_talk and strength is not Strength.BARE):
            return False
    return True


def _stands_in_reply(own: Statement, before: list[Statement], after: list[Statement]) -> bool:
    sure = _strength(own) is Strength.SURE
    # With its round's letter, a move is part of no other sentence, so chat may follow it.
    # "A: 4" may still answer a quiz, so there the chat must be a line to someone.
    named = {each.sentence for each in after if each.kind is Kind.NAME}
    is_to_someone = all(each.sentence in named for each in after if each.kind is Kind.CHAT)
    may_follow = AFTER[sure or (own.labels != NO_LABEL and (is_to_someone or not _is_number(own)))]
    # Neither has "put me on auto" another sense, and chat often gives its reason.
    is_order = not isinstance(own.meaning, Action) and len(own.clause.text.encode()) > SHORT_ORDER
    may_lead = BEFORE[sure] | ({Kind.CHAT} if is_order else set())
    others = [*before, *after]
    return (
        all(each.kind in may_lead for each in before)
        and all(each.kind in may_follow and not _speaks_against(each, own) for each in after)
        and not any(_is_chance_command(each) for each in others)
        and not (_is_led_into(before) or _runs_on(own, after) or _is_part_of_more(own, before))
        and not _is_inverted(own, after)
        and not _is_anothers(own, before, after)
        and not _has_another_sense(own, before, others)
    )


def _strength(statement: Statement) -> Strength:
    phrase = statement.clause.phrase
    return phrase.strength if phrase else Strength.SURE


def _is_number(own: Statement) -> bool:
    """A card with no verb of the game, as in "4 please"."""
    is_card = isinstance(own.meaning, Action) and own.meaning.card is not None
    has_verb = _strength(own) is Strength.SURE or "play" in own.clause.moves_named
    return is_card and not has_verb


def _is_chance_command(other: Statement) -> bool:
    """Beside a move, "not this time" and "I'm in" are about the move, and no invitation."""
    meaning = other.meaning
    if meaning is None or isinstance(meaning, Action):
        return False
    is_everyday = _strength(other) is Strength.EVERYDAY and " " in other.clause.text
    return meaning.name == "decline" or (is_everyday and meaning.name != "back")


def _speaks_against(other: Statement, own: Statement) -> bool:
    """As "I have no 4" does after "play 4", and "The 5 is safer"."""
    if other.kind is not Kind.REMARK:
        return False
    if other.clause.starts_with("contrast") or other.clause.mentions("regret"):
        return True
    if not isinstance(own.meaning, Action):
        return bool(other.clause.moves_named)
    is_about_others = is_to_a_rival(other.clause) and not other.clause.moves_named
    if is_about_others or other.clause.starts_with("hope"):
        return False
    if other.clause.moves_named and not other.clause.mentions("remarks"):
        return True
    cards = {each for each in other.clause.moves_named if " " in each} - {str(own.meaning)}
    is_another_card = own.meaning.type == "play" and bool(cards)
    return is_another_card or other.clause.mentions(f"against_{own.meaning.type}")


def _is_led_into(before: list[Statement]) -> bool:
    """Whether the words just before it are the start of its sentence."""
    last = next((each for each in reversed(before) if each.clause.text), None)
    if last is None or last.clause.end in (".", ";") or last.meaning:
        return False
    clause = last.clause
    if last.kind in ALWAYS or last.kind is Kind.HESITATION:
        return (clause.is_all("contrast") and not clause.end) or (
            is_unfinished(clause) and not clause.courteous
        )
    return is_unfinished(clause) or clause.has("condition", "later", "reported")


def _runs_on(own: Statement, after: list[Statement]) -> bool:
    """Whether its sentence may go on, as "I'll take a card" does with "to the neighbours"."""
    if not after or own.clause.end in (".", ";") or after[0].kind is not Kind.CHAT:
        return False
    following = after[0]
    is_joined = following.line == own.line or following.typed.lstrip()[:1].islower()
    return is_joined and not following.clause.mentions("own_sentence")


def _is_inverted(own: Statement, after: list[Statement]) -> bool:
    """A verb before its subject may ask ("Muss ich ziehen") or suppose ("Ziehe ich, habe ich…")."""
    if own.clause.gap != "." or own.labels != NO_LABEL:
        return False
    goes_on = any(each.sentence == own.sentence and each.kind is Kind.REMARK for each in after)
    return own.clause.starts_with("asks_leave") or (goes_on and own.clause.starts_with("inverted"))


def _is_part_of_more(own: Statement, before: list[Statement]) -> bool:
    """Whether it may end a sentence that says something else: "One more bad card and I quit"."""
    last = before[-1] if before else None
    if last is None or last.clause.end in (".", ";"):
        return False
    clause, sure = own.clause, _strength(own) is Strength.SURE
    awaits = clause.vocabulary.followed("awaits_verb", "$").search(last.clause.text)
    if awaits and not (last.clause.end or last.meaning or clause.mentions("speaker")):
        return True
    if last.kind is Kind.UNKNOWN:
        if last.line != own.line and not last.clause.end and not last.clause.has("talk", "topics"):
            # An open line above it may introduce it, as a colon would.
            return True
        is_own = last.clause.has("talk", "own_sentence", "topics", "household")
        return not is_own or last.clause.has("others", "earlier") or clause.starts_with("adds")
    if last.kind is Kind.REMARK and not sure:
        is_plain = last.clause.mentions("remarks") and not clause.starts_with("adds")
        return not is_plain or _is_number(own)
    return (
        clause.starts_with("adds")
        and last.kind in (Kind.CHAT, Kind.REMARK)
        and not last.clause.mentions("remarks")
    )


def _is_anothers(own: Statement, before: list[Statement], after: list[Statement]) -> bool:
    """Whether it may be advice to someone, or someone's words or score."""
    clause, strength = own.clause, _strength(own)
    names = [each.clause for each in before if each.kind in (Kind.NAME, Kind.SIGNATURE)]
    if not clause.is_all("imperative"):
        # In "Take that, Pol! 4" the name ends a sentence that is said to Pol.
        names = [each for each in names if (each.gap, each.end) != (",", ".")]
    if strength is not Strength.SURE and names:
        return True
    if before and before[0].kind is Kind.NAME:
        return True
    if any(each.kind is Kind.NAME and each.sentence == own.sentence for each in before):
        return True
    if not (clause.is_all("imperative") or strength is Strength.BARE):
        return False
    is_request = clause.mentions("after_bare")
    if after and after[0].kind is Kind.NAME and clause.end == "," and not is_request:
        return True
    hails = (each for each in before if each.line == own.line and each.clause.is_all("hail"))
    return any(e.kind is Kind.UNKNOWN or e.clause.is_all("hands_over") for e in before) or (
        clause.is_all("imperative")
        and any(each.sentence == own.sentence or not is_request for each in hails)
    )


def _has_another_sense(own: Statement, before: list[Statement], others: list[Statement]) -> bool:
    """A wording that names nothing of the game may be about a picture, a train or a count."""
    strength, clauses = _strength(own), [each.clause for each in others]
    if strength is Strength.BARE and isinstance(own.meaning, Action):
        sentence = [*(each.clause for each in before if each.sentence == own.sentence), own.clause]
        if any(each.starts_with("surprise") for each in sentence):
            return True
    vague_remarks = (
        e for e in before if e.kind is Kind.REMARK and not e.clause.mentions("remarks")
    )
    if _is_number(own) and any(vague_remarks):
        return True
    is_leaving = strength is Strength.EVERYDAY and own.meaning == QUIT
    if is_leaving and any(each.mentions("away", "excuses") for each in clauses):
        return True
    if own.clause.mentions("homonyms"):
        # One may get off a bus or tell of a theft, so only talk of the game may lead up to it.
        leading = (each.clause for each in before if each.kind not in BEFORE[False])
        chat = (each.clause for each in others if each.kind not in ALWAYS)
        is_away = own.meaning == QUIT and any(each.mentions("away") for each in chat)
        if is_away or not all(each.mentions("game") for each in leading):
            return True
    names_card = isinstance(own.meaning, Action) and own.meaning.card is not None
    is_vague = strength is not Strength.SURE or not (names_card or own.clause.mentions("pieces"))
    is_strange = any(
        each.kind is Kind.UNKNOWN and not each.clause.has("talk", "game", "household", "topics")
        for each in before
    )
    if is_vague and is_strange:
        return True
    is_vague = is_vague or own.clause.mentions("two_senses")
    return is_vague and any(each.mentions("other_sense") for each in clauses)

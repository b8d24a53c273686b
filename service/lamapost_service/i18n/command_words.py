"""The words of mail commands, from each language's `locales/*/words.toml`.

A pattern is a regular expression over text in lower case with no accents, and a list of patterns
means any one of them. In a pattern, `<name>` stands for that entry of `[terms]` or `[grammar]`;
`<card>`, `<number>`, `<language>`, `<place>` and `<text>` for the argument; and `<any_card>`,
`<any_article>` and `<warning>` for the cards, the articles and the words that call for care, in
every language.

A file needs only `llama` and each command's `spelling`, which counts where it has no patterns.
English also says what argument a command takes. A new command needs an entry in every file.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal, NotRequired, TypedDict, cast

from lamapost_engine.cards import LLAMA, VALUES
from lamapost_service.i18n.folding import fold
from lamapost_service.i18n.languages import read_toml, space

MOVES = ("play", "draw", "quit")
# The commands that have moves made.
ORDERS = ("auto", "routine")
# The entries of a reply's `MailToken.pending` that are no offered commands.
QUESTION, TALK, FOR_OPERATOR = "question", "talk", "for operator"

# `text` loses a closing "please" and is never a question, while `talk` stays as it was typed.
# `whether bare` is the argument "bare" if the line is the spelling and nothing more.
Argument = Literal["card", "number", "optional number", "language", "text", "talk", "whether bare"]


class Entry(TypedDict):
    """One command. The more often a wording means something else, the less may stand beside it."""

    spelling: str  # what our mail asks for, with `{}` for the argument
    argument: NotRequired[Argument]
    stem: NotRequired[str]  # finds talk of a move
    exact: NotRequired[list[str]]  # the whole line, with not a word more
    sure: NotRequired[list[str]]  # counts beside any chat: "I'll play the 4"
    plain: NotRequired[list[str]]  # its sentence must be about the game: "draw"
    everyday: NotRequired[list[str]]  # its whole line must be: "I'm out"
    bare: NotRequired[list[str]]  # its line may hold nothing else but courtesies: "4"
    likely: NotRequired[list[str]]  # only ever offered: "I give up"


class Grammar(TypedDict):
    common: list[str]  # single words that show a text to be in this language, shared ones too
    before: list[str]  # fillers that may lead a command
    opening: list[str]  # greetings that may too, unless it is bare: "hi 5" is no move
    after: list[str]  # fillers that may follow one
    after_bare: list[str]  # the few that may follow a bare one: "4 please", but not "3 cheers"
    greetings: list[str]  # courtesies that a name may follow
    courtesies: list[str]
    hands_over: list[str]  # "your turn", which is a courtesy only after the move
    asks_after: list[str]  # questions that are only courtesies
    asks_leave: list[str]  # how a question starts that is likely a request
    clause_start: list[str]  # where a clause starts with no comma
    clause_end: list[str]
    adds: list[str]  # "and", after which the subject may still be someone else
    contrast: list[str]
    talk: list[str]  # words that show a clause to be about the game, or an excuse
    condition: list[str]
    later: list[str]  # another turn, another game, or a habit
    earlier: list[str]
    hedge: list[str]
    reported: list[str]  # someone's words, or the rules
    speaker: list[str]  # it shows words in quotation marks to be a person's, and not our mail's
    others: list[str]  # someone or something else is the subject
    negation: list[str]
    unfinished: list[str]  # a last word that waits for a verb
    awaits_verb: list[str]  # the same, but only at the open end of a line, above a mere "ziehen"
    inverted: list[str]  # a start that may be a condition's, if a remark follows: "ziehe ich"
    other_accent: list[str]  # as typed, the words that are a move only without their accent: "robó"
    refuses: list[str]  # a whole clause that is "no" to our question
    takes_back: list[str]  # a whole clause that cancels what came before
    misgiving: list[str]  # words that leave a move in doubt: "let me check first"
    hesitations: list[str]  # fillers that do so only after it: "hmm", "actually"
    surprise: list[str]  # before a bare card, it makes a remark of it: "oh no, a llama!"
    frame: list[str]  # words that may make an example or a quotation of a move
    points_at: list[str]  # "this" and "that", which may be the move
    announces: list[str]  # "here is", after which a move may be an example
    postscript: list[str]
    pleasantries: list[str]  # longer greetings, thanks and apologies, as whole clauses
    worth_telling: list[str]  # courtesies that say more than hello or thanks: "well played"
    apologies: list[str]
    excuses: list[str]  # beside an apology, they make chat a part of it: "I was at work"
    # A remark has a word of `remarks` or `game`, and besides those only `small_words`.
    remarks: list[str]
    game: list[str]
    pieces: list[str]  # the nouns of `game`, which leave a verb no other sense
    small_words: list[str]
    hope: list[str]  # how a remark starts that is only a wish
    regret: list[str]  # a remark after a move that speaks against it: "that's too risky"
    against_play: list[str]  # the same for one move: "I have no 4"
    against_draw: list[str]
    against_quit: list[str]
    # Chat has one of `topics`, no word of `wary`, and does not start with one of `continues`.
    topics: list[str]
    times: list[str]  # topics that may only say when to move, unless one of `gatherings` is near
    gatherings: list[str]
    requests: list[str]  # how a clause starts that may tell us what to do with the move
    household: list[str]  # they may have a say in the move, so they need `everyday_words`
    everyday_words: list[str]
    wary: list[str]
    finished: list[str]  # how a statement ends, in a language where that shows
    continues: list[str]
    stalls: list[str]  # words of delay and repair, which neither chat nor an open remark may have
    # Chat needs no topic if it starts with one of `news`, or with `you` beside someone's name.
    news: list[str]
    you: list[str]
    game_subjects: list[str]  # "this deck": what follows is a remark, in any words
    # A word to a rival starts with one of `rivals` and has a word of `contest`.
    rivals: list[str]
    contest: list[str]
    other_sense: list[str]  # beside them, "I'll draw" may be about a picture
    two_senses: list[str]  # the same goes for these, though they name a piece: "take a card"
    homonyms: list[str]  # sure wordings that no chat may come before: "ich steige aus"
    names: list[str]  # common names, which count with no sign-off before them
    beside_name: list[str]  # initials, titles and kisses
    not_names: list[str]  # the shapes of words that are no names, even with a capital
    sign_offs: list[str]  # after them, any capitalised word may be a name
    workplace: list[str]  # words that show lines to be a signature
    in_signature: list[str]  # what a signature may hold with no capital
    footers: list[str]  # whole lines that a mail program adds
    # A legal footer starts at a `disclaimer`. Each sentence has a `legal` word and none `personal`.
    disclaimer: list[str]
    legal: list[str]
    personal: list[str]
    seldom_card: list[str]  # a card's word that is more often something else: "one"
    counters: list[str]  # after a number, they show that it is no card
    round: list[str]  # "round" in "round B"
    label_before: list[str]  # "in" in "in B, draw"
    label_after: list[str]  # "は" in "Bは引く"
    label_behind: list[str]  # "in" in "draw in B"
    place_before: list[str]  # "in the first", with `<place>` for the word, before its move
    place_behind: list[str]  # the same after its move
    after_label_a: list[str]  # what shows the "a" of "in a" to be a round, and no article
    away: list[str]  # beside them, "I'm out" may mean not at home
    hail: list[str]  # a whole clause that speaks to someone by name: "hey Bob"
    imperative: list[str]  # a whole move that could be advice to them: "play the 4"
    label_and: list[str]  # "and" in "A and B: draw"
    misspelt: list[str]  # plain words, beside the spellings, in which a typo is looked for
    word_end: list[str]  # where a word may end with no space
    # A server's banner has one of `cautions` or `first_contact`, or `outside` near `mail_words`.
    cautions: list[str]
    first_contact: list[str]
    outside: list[str]
    mail_words: list[str]
    banner_advice: list[str]
    own_sentence: list[str]  # words that show a clause to be a sentence of its own
    # How mail programs start a quote: "On Monday, Anna wrote:", "From:" and "Original message".
    before_date: list[str]
    wrote: list[str]
    header_names: list[str]
    quote_titles: list[str]
    # The subject of automatic mail: anywhere before a colon, as a whole prefix, or as a first word.
    automatic_subject: list[str]
    automatic_prefix: list[str]
    automatic_opening: list[str]
    # In a list of opponents: "with", "and", and the word that marks a bot's name.
    opponents_lead: list[str]
    opponents_and: list[str]
    bot: list[str]


class Words(TypedDict):
    spaced: bool  # from `language.toml`
    llama: str  # the llama in a spelling
    # Patterns for letters of `[terms]`, `[grammar]` and `[commands]`, as "ue?" is for "ü".
    letters: dict[str, str]
    cards: dict[str, str]
    languages: dict[str, str]
    numbers: dict[str, str]
    # By a round's place among those that a mail shows: "1" to "6", "last", "both" and "all".
    places: dict[str, str]
    # The verbs of a move as a parent writes them after the child's name, and as the child would.
    third_person: dict[str, str]
    terms: dict[str, list[str]]
    grammar: Grammar
    commands: dict[str, Entry]


@cache
def words_of(locale: str) -> Words:
    """Read on first use. What the file leaves out is empty."""
    found = read_toml(locale, "words.toml")
    optional = ("letters", "cards", "languages", "numbers", "places", "third_person", "terms")
    tables: dict[str, object] = {name: {} for name in optional}
    tables |= found
    grammar = {name: [] for name in Grammar.__annotations__} | found.get("grammar", {})
    words = cast(Words, tables | {"grammar": grammar, "spaced": bool(space(locale))})
    grammar["refuses"] = grammar["refuses"] or [_as_pattern(words["commands"]["no"])]
    words["terms"].setdefault("name", [])
    english = words if locale == "en" else words_of("en")
    for name, entry in words["commands"].items():
        if argument := english["commands"][name].get("argument"):
            entry["argument"] = argument
        if not entry.keys() & {"exact", "sure", "plain", "everyday", "bare"} and name != "no":
            entry["exact" if name == "delete" else "plain"] = [_as_pattern(entry)]
    return words


def _as_pattern(entry: Entry) -> str:
    spelling, argument = re.escape(fold(entry["spelling"])), entry.get("argument")
    if argument == "optional number":
        return f"{spelling}(?: <number>)?"
    return spelling.replace(r"\{\}", "<text>" if argument == "talk" else f"<{argument}>")


@cache
def spellings(locale: str) -> dict[str, str]:
    """By `str(action)` or a command's name. `{}` stands for the argument."""
    return dict(_spellings(words_of(locale)))


def _spellings(words: Words) -> Iterator[tuple[str, str]]:
    for name, entry in words["commands"].items():
        spelling, argument = entry["spelling"], entry.get("argument")
        if argument == "card":
            for card in VALUES:
                yield f"{name} {card}", spelling.format(words["llama"] if card == LLAMA else card)
        else:
            yield name, spelling
        if argument == "optional number":
            yield f"{name} N", f"{spelling} {{}}"

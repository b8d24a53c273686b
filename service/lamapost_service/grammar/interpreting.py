"""The move in a text that came without a mail around it."""

import re
from typing import NamedTuple

from lamapost_engine.actions import Action
from lamapost_service.grammar.banners import without_banner
from lamapost_service.grammar.commands import written
from lamapost_service.grammar.kinds import signing_names
from lamapost_service.grammar.quotes import unquoted
from lamapost_service.grammar.statements import Setting

# A chat writes a command as /play, and Telegram's groups as /play@llama_bot.
_SLASH_COMMAND = re.compile(r"^[ \t]*+/(\w++)(?:@\w++)?", re.MULTILINE)


class Interpretation(NamedTuple):
    action: Action | None
    # Whether a reply would make the move, and not only be offered it.
    sure: bool
    # The labels of the other rounds for which the text has a move.
    others: frozenset[str]


def interpret(text: str, name: str, locale: str, label: str | None) -> Interpretation:
    """As a player's reply to a mail about one round, whose `label` is None outside a match."""
    setting = Setting(label is not None, [label] if label else (), signing_names(name), (locale,))
    lines = _SLASH_COMMAND.sub(r"\1", text).splitlines()
    reading = written(list(unquoted(without_banner(lines))), setting)
    every = (each for each in (*reading.said, *reading.guesses) if isinstance(each.meaning, Action))
    others = frozenset(each.label for each in every if each.label and each.label != label)
    for found, sure in ((reading.said, True), (reading.guesses, False)):
        meanings = {each.meaning for each in found if each.label in (None, label)}
        if moves := [each for each in meanings if isinstance(each, Action)]:
            if len(moves) == 1:
                return Interpretation(moves[0], sure, others)
            break
    return Interpretation(None, False, others)

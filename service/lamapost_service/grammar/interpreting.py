"""The move in a text that came without a mail around it."""

from typing import NamedTuple

from lamapost_engine.actions import Action
from lamapost_service.grammar.banners import without_banner
from lamapost_service.grammar.commands import written
from lamapost_service.grammar.kinds import signing_names
from lamapost_service.grammar.quotes import unquoted
from lamapost_service.grammar.statements import Setting


class Interpretation(NamedTuple):
    action: Action | None
    # Whether a reply would make the move, and not only be offered it.
    sure: bool


def interpret(text: str, name: str, locale: str, label: str | None) -> Interpretation:
    """As a player's reply to a mail about one round, whose `label` is None outside a match."""
    setting = Setting(label is not None, [label] if label else (), signing_names(name), (locale,))
    reading = written(list(unquoted(without_banner(text.splitlines()))), setting)
    for found, sure in ((reading.said, True), (reading.guesses, False)):
        meanings = {each.meaning for each in found if each.label in (None, label)}
        if moves := [each for each in meanings if isinstance(each, Action)]:
            return (
                Interpretation(moves[0], sure) if len(moves) == 1 else Interpretation(None, False)
            )
    return Interpretation(None, False)

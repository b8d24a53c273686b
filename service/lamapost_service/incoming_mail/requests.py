"""What a reply asks for, with moves and other commands in one form."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from lamapost_engine import Action
from lamapost_service.i18n.command_words import MOVES
from lamapost_service.incoming_mail.reading import NOT_SHOWN, Command, Reply, move_in


class Request(NamedTuple):
    name: str
    argument: str = ""
    # The round of a match that it is for. A game that is no match has one round, labelled "".
    label: str = ""

    @property
    def action(self) -> Action:
        return Action(self.name, self.argument or None)


class Said(NamedTuple):
    requests: list[Request]
    guesses: list[Request]
    unread_labels: tuple[str, ...]
    unreadable: str | None
    talk: str
    own_words: str
    # Whether it names a round by a place that the mail does not have.
    miscounts: bool
    reply: Reply


def said_in(reply: Reply, in_match: bool, name: str = "", shown: Iterable[str] = ()) -> Said:
    """Reads the body, which takes a while for a long mail. Call it outside any transaction."""
    reply = (reply.to_rounds(shown) if in_match else reply.without_labels).signed_by(name)
    unlabelled: tuple[Action | Command, ...] = (*reply.moves, *reply.commands)
    by_label = {"": unlabelled, **reply.by_round}
    requests = [_request(each, label) for label, said in by_label.items() for each in said]
    guesses = [_request(meaning, label or "") for label, meaning in reply.guesses]
    if miscounts := any(each.label == NOT_SHOWN for each in (*requests, *guesses)):
        # Its writer counts the rounds in another way, so no place that it names can be trusted.
        requests, guesses = [each for each in requests if not each.label], []
    unread, words = (reply.unread_labels, reply.unreadable), (reply.talk, reply.own_words)
    return Said(requests, guesses, *unread, *words, miscounts, reply)


def labelled(request: Request, turns: Mapping[str, int]) -> Request:
    """A move with no label is for the round that the mail showed, if it showed just one."""
    if request.name in MOVES and not request.label and len(turns) == 1:
        return request._replace(label=next(iter(turns)))
    return request


def _request(meaning: Action | Command, label: str) -> Request:
    if isinstance(meaning, Action):
        return Request(meaning.type, meaning.card or "", label)
    if meaning.name == "ahead":
        its_label, move = move_in(meaning.argument or "") or (None, "")
        return Request("ahead", str(move), its_label or "")
    return Request(meaning.name, meaning.argument or "", label)

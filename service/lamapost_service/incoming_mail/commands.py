"""The table of mail commands, and running those of one reply."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from marshmallow import ValidationError

from lamapost_service.accounts import rights
from lamapost_service.errors import ServiceError
from lamapost_service.games.model.view_types import own_seat_in
from lamapost_service.i18n.command_words import MOVES, ORDERS
from lamapost_service.i18n.languages import N_
from lamapost_service.incoming_mail import account_commands as account
from lamapost_service.incoming_mail import ahead, for_operator, pending
from lamapost_service.incoming_mail import lobby_commands as lobby
from lamapost_service.incoming_mail import play_commands as play
from lamapost_service.incoming_mail.context import Context, NoGame
from lamapost_service.incoming_mail.requests import Request, Said, labelled
from lamapost_service.incoming_mail.table_talk import TableTalk
from lamapost_service.invitations import targets

MOST_REPEATS = 5
# Refused in a reply to a child's mail, so that it changes neither their account nor the guardian's.
_OF_THE_ACCOUNT = (
    "confirm", "join", "decline", "language", "rename", "timezone", "holiday", "delete",
)  # fmt: skip
Handler = Callable[[Context, Request], None]

_UNREADABLE = {
    "encrypted": N_(
        "Your reply is encrypted, or signed in a way that hides its text (S/MIME or PGP), so we "
        "could not read it. Please send it again with no encryption or signing."
    ),
    "winmail": N_(
        "Your reply came as a winmail.dat file, Outlook's rich text, so we could not read it. "
        "Please send it again as plain text or HTML."
    ),
}
_NO_COMMAND = N_("We found no command in your reply, so nothing has changed.")
_IN_DOUBT = N_("We were not sure what you meant, so nothing has changed yet.")
_HOW_TO_WRITE = N_(
    "Write a command above any quote or signature, and not as a question. If you did, check its "
    "card (1 to 6, or llama), its number (0 to 31) or its language."
)
# These mails want their own word. An “OK” may only mean that the warning has been read.
_OWN_WORD_ONLY = {
    "reply-delete": account.NOT_DELETED,
    "reply-add-address": N_("No address was added. To add it, answer that mail with %(confirm)s."),
}
_TWO_MOVES = N_("Your reply holds more than one move, so none was made. Please send just one.")
_TWO_FOR_A_ROUND = N_("%(moves)s are different moves, so none was made. Please send just one.")
_LINE_UNREAD = N_("We found no move in its line, so none was made.")
_AT_ODDS = N_("Your reply asks for things that rule each other out, so none of them was done.")
_TOO_MANY = N_("One reply can repeat a command %(most)d times. The rest were left out.")
_NOTHING_DONE = N_("Nothing has changed.")
_MISCOUNTED = N_(
    "We could not tell which of that mail's rounds you meant, so no move was made. Put the "
    "round's letter first, as in %(example)s."
)
_NO_GAME = N_("The mail that you answered is not about one game, so nothing was done in any.")


class Entry(NamedTuple):
    run: Handler
    # Two different requests on one topic rule each other out. With no topic, a command may repeat.
    topic: str | None
    # Whether it works from an invited address, or one that is being confirmed.
    for_guests: bool = False
    # Whether a round's label narrows it to that round.
    by_round: bool = False


def _yes(context: Context, request: Request) -> None:
    """Reached only if there was nothing to agree to: see `_with_consent`."""
    nothing_offered = N_("That mail offered nothing to say yes to, so nothing has changed.")
    context.answer.explain(_OWN_WORD_ONLY.get(context.purpose, nothing_offered))


def _no(context: Context, request: Request) -> None:
    context.answer.explain(_OWN_WORD_ONLY.get(context.purpose, _NOTHING_DONE))


# They run in this order. Each comes after whatever makes it possible, table talk before the move
# that mails it, and a pause after the move that would end it.
COMMANDS = {
    "yes": Entry(_yes, "yes", for_guests=True),
    "no": Entry(_no, "yes", for_guests=True),
    "confirm": Entry(account.confirm, "confirm", for_guests=True),
    "join": Entry(lobby.join, "invitation", for_guests=True),
    "decline": Entry(lobby.decline, "invitation", for_guests=True),
    "language": Entry(account.language, "language", for_guests=True),
    "rename": Entry(account.rename, "name"),
    "timezone": Entry(account.timezone, "zone"),
    "back": Entry(play.back, "seat"),
    "resume": Entry(play.resume, "pause"),
    "say": Entry(play.say, None),
    "manual": Entry(play.manual, "orders", by_round=True),
    "play": Entry(play.move, "move", by_round=True),
    "draw": Entry(play.move, "move", by_round=True),
    "quit": Entry(play.move, "move", by_round=True),
    "auto": Entry(play.auto, "orders", by_round=True),
    "routine": Entry(play.routine, "orders", by_round=True),
    "ahead": Entry(ahead.answer, "ahead", by_round=True),
    "pause": Entry(play.pause, "pause"),
    "holiday": Entry(account.holiday, "holiday"),
    "rematch": Entry(lobby.rematch, "rematch"),
    "new game": Entry(lobby.new_game, None),
    "subscribe": Entry(account.subscribe, "mail", for_guests=True),
    "unsubscribe": Entry(account.unsubscribe, "mail", for_guests=True),
    "status": Entry(play.status, "status", for_guests=True),
    "games": Entry(lobby.games, "games"),
    "operator": Entry(for_operator.send, "operator", for_guests=True),
    "help": Entry(account.show_help, "help", for_guests=True),
    "delete": Entry(account.delete, "delete"),
}


def run(context: Context, said: Said) -> None:
    """Do all that can be done, and leave in `context.answer` what its sender must be told."""
    talk, asked = TableTalk(context, said.talk), _with_refusal(context, said.requests)
    requests = _settled(context, _with_consent(context, _without_ahead(context, asked), talk))
    if said.miscounts:
        context.unmoved |= set(context.turns)
        context.answer.explain(_MISCOUNTED, example=["draw", "", min(context.turns)])
    unread = [label for label in said.unread_labels if label in context.turns]
    for label in unread:
        context.unmoved.add(label)
        context.answer.explain(_LINE_UNREAD, Request("", "", label))
    for name in COMMANDS:
        named = [request for request in requests if request.name == name]
        if COMMANDS[name].topic is None and len(named) > MOST_REPEATS:
            context.answer.explain(_TOO_MANY, most=MOST_REPEATS)
            del named[MOST_REPEATS:]
        for request in named:
            if name in (*MOVES, *ORDERS):
                talk.beside(partial(_attempt, context, request))
            elif name in ("yes", "no") and talk.is_asked:
                _attempt(context, request, lambda _, word: talk.decide(word.name == "yes"))
            else:
                _attempt(context, request)
    # With `auto`, a turn that has no line of its own is taken already.
    if unread or not any(request.name == "auto" and not request.label for request in requests):
        for guess in said.guesses or _joining_meant(context, requests):
            _offer(context, guess)
    if not said.miscounts and (not said.requests or (context.answer.offers and not requests)):
        _explain_no_command(context, said)
    for_operator.offer(context, said)
    talk.offer({request.name for request in asked})


def _with_refusal(context: Context, requests: list[Request]) -> list[Request]:
    """To an offer, “no, thanks” is a no. It leaves a game only where joining was offered."""
    offered = {each.name for each in pending.offers(context.mail_token)}
    if not (offered or pending.talk(context.mail_token)) or offered & {"join", "decline"}:
        return requests
    return [Request("no") if each.name == "decline" else each for each in requests]


def _without_ahead(context: Context, requests: list[Request]) -> list[Request]:
    """Offers a move as an answer ahead, if it is for the round of the mail's question."""
    kept = []
    for request in requests:
        if request.name in MOVES and (meant := ahead.meant_by(context, request)):
            _offer(context, meant)
        else:
            kept.append(request)
    return kept


def _with_consent(context: Context, requests: list[Request], talk: TableTalk) -> list[Request]:
    """`yes` stands for what the mail offered or asked. Beside other commands it may be a filler."""
    others = [request for request in requests if request.name != "yes"]
    requests = [each._replace(label="") if each.name == "yes" else each for each in requests]
    if len(others) == len(requests):
        return requests
    if talk.is_asked:
        # After a “yes” that other words may take back, the talk is offered again.
        return [each for each in requests if each.name != "yes" or not each.argument]
    asked = _asked(context)
    if Request("yes") not in requests and any(each.name in (*MOVES, *ORDERS) for each in asked):
        # The words beside that “yes” may take it back, so the move is offered again.
        for request in asked:
            _offer(context, request)
        return others
    return [*others, *asked] or [Request("yes")]


def _asked(context: Context) -> list[Request]:
    if offers := pending.offers(context.mail_token):
        return offers
    if context.purpose == "reply-confirm":
        return [Request("confirm")]
    if context.mail_token.league_id:
        is_invited = targets.of(context.site, context.mail_token).state == "invited"
        return [Request("join")] if is_invited else []
    views = [view for view in context.rounds().values() if view["you"]]
    invited = any(own_seat_in(view)["state"] == "invited" for view in views)
    is_open = context.purpose == "reply-welcome" or (context.mail_token.game_id and not views)
    return [Request("join")] if invited or is_open else []


def _joining_meant(context: Context, requests: list[Request]) -> list[Request]:
    """Whoever answers an invitation with `confirm` most likely means to take the seat."""
    confirms = {request.name for request in requests} == {"confirm"}
    return [Request("join")] if confirms and _asked(context) == [Request("join")] else []


def _settled(context: Context, asked: list[Request]) -> list[Request]:
    """Each request once, for its round, and without those that rule each other out."""
    requests = list(dict.fromkeys(_normal(context, request) for request in asked))
    if Request("confirm", "bare") in requests:
        requests = [request for request in requests if request != Request("confirm")]
    counts = Counter((COMMANDS[request.name].topic, request.label) for request in requests)
    context.own_orders = {label for topic, label in counts if topic == "orders" and label}
    settled = []
    for request in requests:
        topic, where = COMMANDS[request.name].topic, Request("", "", request.label)
        if topic is None or counts[topic, request.label] == 1:
            settled.append(request)
        elif topic == "move" and request.label:
            context.unmoved.add(request.label)
            rivals = [each for each in requests if each.name in MOVES and each.label == where.label]
            context.answer.explain(_TWO_FOR_A_ROUND, where, moves=[each[:2] for each in rivals])
        elif topic == "move":
            context.unmoved |= set(context.rounds())
            context.answer.explain(_TWO_MOVES)
        else:
            context.answer.explain(_AT_ODDS, where)
    return settled


def _normal(context: Context, request: Request) -> Request:
    if COMMANDS[request.name].by_round:
        return labelled(request, context.turns)
    return request._replace(label="")


def _attempt(context: Context, request: Request, run: Handler | None = None) -> None:
    """A command that is refused changes nothing, whatever it had done by then."""
    entry = COMMANDS[request.name]
    if not (entry.for_guests or context.own_address):
        context.answer.explain(account.NOT_YET, request)
        return
    try:
        with context.undone_if_refused():
            if request.name in _OF_THE_ACCOUNT and context.purpose != "reply-confirm":
                rights.require(context.site, context.player_id or "", "account")
            (run or entry.run)(context, request)
    except NoGame:
        context.answer.explain(_NO_GAME)
    except ServiceError as refusal:
        context.answer.refuse(request, refusal.message, refusal.facts)
    except ValidationError as fault:
        context.answer.refuse(request, _first_message(fault.messages), {})
    if not entry.by_round:
        context.look_again()


def _first_message(messages: object) -> str:
    if isinstance(messages, dict):
        return _first_message(next(iter(messages.values())))
    return _first_message(messages[0]) if isinstance(messages, list) else str(messages)


def _offer(context: Context, guess: Request) -> None:
    """Deleting an account and adding an address are done on their own mail, and never offered."""
    if guess.name in ("yes", "no", "delete", "operator") or context.purpose in _OWN_WORD_ONLY:
        return
    guess = _normal(context, guess)
    if guess.name in MOVES and guess.label not in context.turns:
        return
    if COMMANDS[guess.name].for_guests or context.own_address:
        context.answer.offers = list(dict.fromkeys([*context.answer.offers, guess]))
        context.answer.ask()


def _explain_no_command(context: Context, said: Said) -> None:
    answer = context.answer
    if said.unreadable:
        answer.explain(_UNREADABLE[said.unreadable])
    elif context.purpose in _OWN_WORD_ONLY:
        answer.explain(_OWN_WORD_ONLY[context.purpose])
    elif answer.offers:
        answer.explain(_IN_DOUBT)
    else:
        answer.explain(_NO_COMMAND)
        if context.own_address:
            answer.explain(_HOW_TO_WRITE)

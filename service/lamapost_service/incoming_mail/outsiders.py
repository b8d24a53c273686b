"""Mail that may not act: it answers no mail of ours, or comes from someone else than the player."""

from collections import Counter

from marshmallow import ValidationError

from lamapost_service.accounts import addresses, held_moves, profiles
from lamapost_service.i18n.command_words import MOVES
from lamapost_service.i18n.languages import N_
from lamapost_service.incoming_mail import for_operator
from lamapost_service.incoming_mail.context import Context
from lamapost_service.incoming_mail.reading import Reply
from lamapost_service.incoming_mail.requests import labelled, said_in
from lamapost_service.inputs.fields import Address
from lamapost_service.jobs.payloads import MailPayload
from lamapost_service.notifications.outgoing_mail import replies
from lamapost_service.site import Site

NO_TOKEN = N_(
    "We could not tell which of our mails you were answering, so nothing has changed. To move, "
    "use Reply on the mail about that turn."
)
UNKNOWN_TOKEN = N_("The mail that you answered no longer works, so nothing has changed.")
NOT_YOURS = N_("The mail that you answered was sent to someone else, so nothing has changed.")
_NOBODY_READS = N_("A program reads the mail to this address, so no person has seen yours.")


def tell_sender(site: Site, reply: Reply, sender: str, why: str, now: float) -> None:
    """Only a confirmed address hears back, and of no game: about its command, or its words."""
    if (player_id := addresses.owner(site, sender)) is None:
        return
    data: MailPayload = {"kind": "answer", "told": [{"message": why}], "no_games": True}
    if not (said := said_in(reply, in_match=True)).requests:
        if not (words := for_operator.words_in(site, said)):
            return
        data["told"], data["for_operator"] = [{"message": _NOBODY_READS}], words
    with site.db.write():
        if replies.is_new(site, now, "unmatched", sender, reply.message_id):
            replies.queue_answer(site, player_id, None, sender, data, now)


def ask_player(context: Context, reply: Reply, token: str) -> None:
    """Ask the player whether this address is theirs too, and hold its moves until it proves so."""
    site, sender, now = context.site, context.sender, context.now
    if not (player_id := context.player_id) or not _is_address(sender):
        return
    # Only a child's guardian can add an address, and no move of the child's waits for that.
    reader_id = addresses.reader_for(site, player_id)
    player_id, moves = reader_id, _moves(context, reply) if reader_id == player_id else []
    # The notice itself may be answered from the new address, which cannot vouch for itself.
    again = context.purpose == "reply-add-address" and context.from_addressee
    data: MailPayload = {"kind": "stranger", "held": bool(moves), "again": again}
    with site.db.write():
        if not profiles.lock(site, player_id):
            return
        if moves and replies.is_new(site, now, "held", token, sender, reply.message_id):
            held_moves.hold(site, player_id, sender, moves, now)
        if replies.is_new(site, now, "stranger", token, sender):
            replies.queue_answer(site, player_id, None, sender, data, now)


def _moves(context: Context, reply: Reply) -> list[held_moves.Move]:
    """Those that leave no doubt: one for a round, in a round that the mail showed."""
    if not context.turns:
        return []
    requests = context.read(reply).requests
    moves = {labelled(each, context.turns) for each in requests if each.name in MOVES}
    counts, rounds = Counter(move.label for move in moves), context.rounds()
    return [
        held_moves.Move(rounds[move.label]["id"], context.turns[move.label], move.action)
        for move in sorted(moves)
        if counts[move.label] == 1 and move.label in context.turns and move.label in rounds
    ]


def _is_address(sender: str) -> bool:
    try:
        Address().deserialize(sender)
    except ValidationError:
        return False
    return True

"""Passing the words of a reply that has no command to the operators, if their writer agrees.

That takes a word of its own, since the answer's `yes` may be about a move or the table's talk.
"""

import secrets

from lamapost_service.i18n.languages import N_
from lamapost_service.incoming_mail import pending
from lamapost_service.incoming_mail.context import Context
from lamapost_service.incoming_mail.requests import Request, Said
from lamapost_service.incoming_mail.table_talk import CONTROLS
from lamapost_service.moderation import operators, reports
from lamapost_service.notifications.outgoing_mail import replies
from lamapost_service.site import Site


def words_in(site: Site, said: Said) -> list[str] | None:
    """What an answer can offer to pass on, as an id and the text."""
    text = CONTROLS.sub("", said.own_words).strip()
    if not (text and operators.exist(site)):
        return None
    return [secrets.token_hex(12), reports.without_secrets(text)[: reports.LONGEST]]


def offer(context: Context, said: Said) -> None:
    """Call this after the reply's commands have run."""
    answer, names = context.answer, {request.name for request in said.requests}
    earlier = pending.for_operator(context.mail_token)
    if "operator" in names and earlier:
        return
    # A reply that is only a likely command, such as “darw”, was not meant for a person.
    if names <= {"operator", "help"} and (said.talk or not said.guesses):
        answer.for_operator = words_in(context.site, said)
    if not answer.for_operator and names <= {"yes"} and answer.asks:
        # That may have been a try at agreeing.
        answer.for_operator = earlier
    if answer.for_operator:
        answer.ask()
    elif "operator" in names:
        how = N_("To reach the operator, reply with what you want to tell them, and no command.")
        answer.explain(how)


def send(context: Context, request: Request) -> None:
    """Only words that the answered mail quoted. Any beside the command are left to `offer`."""
    if not (offered := pending.for_operator(context.mail_token)):
        return
    site, now, (words_id, text) = context.site, context.now, offered
    if replies.is_new(site, now, "for operator", words_id):
        if context.own_address:
            reports.send(*context.player, "mail", text, reports.Topic(), now)
        else:
            reports.send_as_stranger(site, "mail", context.sender, text, context.sender, now)
    context.answer.tell(N_("Thank you. Your message is in the operator's inbox."))

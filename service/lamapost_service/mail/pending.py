"""What the answered mail left open, from its ticket's `pending`."""

from collections.abc import Sequence

from lamapost_service.accounts.tickets import Ticket
from lamapost_service.command_words import QUESTION, TALK
from lamapost_service.jobs.payloads import OfferedTalk
from lamapost_service.mail.requests import Request


def offers(ticket: Ticket) -> list[Request]:
    """The commands that `yes` stands for."""
    return [Request(*each) for each in ticket.pending or () if each[0] not in (QUESTION, TALK)]


def talk(ticket: Ticket) -> OfferedTalk | None:
    """Beside an offered command, the mail has not asked about these words yet."""
    if not (entry := _entry(ticket, TALK)):
        return None
    talk_id, text, decides = entry
    return {"id": talk_id, "text": text, "decides": bool(decides)}


def question(ticket: Ticket) -> list[str]:
    """The id of the question ahead and its round's label, or nothing."""
    return list(_entry(ticket, QUESTION))


def _entry(ticket: Ticket, name: str) -> Sequence[str]:
    return next((each[1:] for each in ticket.pending or () if each[0] == name), ())

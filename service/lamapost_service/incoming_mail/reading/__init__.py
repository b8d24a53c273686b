"""The reply reader: the bytes of a mail in, what it says out."""

from lamapost_service.grammar.commands import move_in
from lamapost_service.grammar.phrases import Command
from lamapost_service.grammar.places import NOT_SHOWN
from lamapost_service.incoming_mail.reading.authentication import Authentication
from lamapost_service.incoming_mail.reading.bounces import Bounce
from lamapost_service.incoming_mail.reading.mime import MAX_BYTES, Unreadable
from lamapost_service.incoming_mail.reading.reply import Reply, read, vouches

__all__ = [
    "MAX_BYTES",
    "NOT_SHOWN",
    "Authentication",
    "Bounce",
    "Command",
    "Reply",
    "Unreadable",
    "move_in",
    "read",
    "vouches",
]

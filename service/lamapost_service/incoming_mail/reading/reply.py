"""Everything that one mail says."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from email.utils import parsedate_to_datetime
from functools import cached_property
from typing import Literal

from lamapost_engine.actions import Action
from lamapost_service.grammar.commands import Said, Written
from lamapost_service.grammar.detection import main_language
from lamapost_service.grammar.kinds import signing_names
from lamapost_service.grammar.phrases import Command
from lamapost_service.grammar.statements import Kind, Setting, Statement
from lamapost_service.incoming_mail.reading.authentication import (
    Authentication,
    authentication_of,
    is_from_own_tenant,
)
from lamapost_service.incoming_mail.reading.automatic import is_automatic
from lamapost_service.incoming_mail.reading.body import why_unreadable, written_in
from lamapost_service.incoming_mail.reading.bounces import Bounce, bounce_of
from lamapost_service.incoming_mail.reading.headers import Headers
from lamapost_service.incoming_mail.reading.mime import Part, parse
from lamapost_service.incoming_mail.reading.talk import own_words_in, talk_in

RECIPIENT_HEADERS = (
    *("delivered-to", "x-original-to", "envelope-to", "x-envelope-to", "x-delivered-to"),
    *("x-rcpt-to", "x-forwarded-to", "apparently-to", "to", "cc", "bcc", "resent-to"),
)


@dataclass(frozen=True)
class Reply:
    """Addresses are in lower case. Automatic mail has neither moves nor commands."""

    sender: str | None
    recipients: tuple[str, ...]
    message_id: str
    automatic: bool
    bounce: Bounce | None
    authentication: Authentication | None
    references: tuple[str, ...]
    _mail: Part = field(repr=False, compare=False)
    _labels: bool = True
    _shown: tuple[str, ...] = ()
    _player: str = ""
    _languages: tuple[str, ...] = ("en",)

    @property
    def headers(self) -> Headers:
        return self._mail.headers

    @property
    def moves(self) -> tuple[Action, ...]:
        """Those with no round's label. More than one means that the reply is in two minds."""
        return tuple(each for each in self._under(None) if isinstance(each, Action))

    @property
    def commands(self) -> tuple[Command, ...]:
        return tuple(each for each in self._under(None) if isinstance(each, Command))

    @property
    def by_round(self) -> Mapping[str, tuple[Action | Command, ...]]:
        """What was said under each label from A to Z, whether or not there is such a round."""
        return {label: self._under(label) for label, _ in self._written.said if label}

    @cached_property
    def without_labels(self) -> "Reply":
        """The same reply to a game that is no match, where `a 4` is a card and not round A."""
        return replace(self, _labels=False)

    def to_rounds(self, labels: Iterable[str]) -> "Reply":
        """The same reply to a mail that showed these rounds, of which one is "the first"."""
        return replace(self, _shown=tuple(sorted(labels)))

    def signed_by(self, name: str) -> "Reply":
        """The same reply from a player of this name, who may sign with it."""
        return replace(self, _player=name)

    def expected_in(self, *languages: str) -> "Reply":
        """The same reply, read first in its sender's language and in the answered mail's."""
        return replace(self, _languages=languages)

    @property
    def language(self) -> str | None:
        """The one that the sender's own words are in, if they show it."""
        added = (Kind.FOOTER, Kind.SIGNATURE, Kind.NAME)
        own = {each.line: each.typed for each in self.statements if each.kind not in added}
        return main_language(list(own.values()), self._languages)

    @property
    def guesses(self) -> tuple[Said, ...]:
        """The likely meaning for each round, to be offered and never acted on."""
        return self._written.guesses

    @property
    def statements(self) -> Sequence[Statement]:
        """All of the sender's own text in order, each part with its kind."""
        return self._written.statements

    @property
    def talk(self) -> str:
        """What the sender wrote for people to read, as they typed it."""
        return talk_in(self._written)

    @property
    def own_words(self) -> str:
        """More than `talk`, since a question or a greeting is part of a call for help."""
        return own_words_in(self._written)

    @property
    def unread_labels(self) -> tuple[str, ...]:
        """Those of lines that meant nothing, in a reply whose other lines did."""
        return self._written.unread

    @property
    def unreadable(self) -> Literal["encrypted", "winmail"] | None:
        """Why nothing could be read, if the form of the body is the cause."""
        return None if self._written.said or self.guesses else why_unreadable(self._mail)

    @property
    def utc_offset(self) -> timedelta | None:
        """Of the mail's Date."""
        try:
            return parsedate_to_datetime(self._mail.headers.first("date")[:100]).utcoffset()
        except (ValueError, OverflowError):
            return None

    def _under(self, label: str | None) -> tuple[Action | Command, ...]:
        return tuple(meaning for its_label, meaning in self._written.said if its_label == label)

    @cached_property
    def _written(self) -> Written:
        """Read on first use, since the body is the costly part and a stranger's is not wanted."""
        if self.automatic:
            return Written()
        # The From header without its domain holds the sender's name, or something like it.
        sender = self._mail.headers.decoded("from").rpartition("@")[0]
        own_names = signing_names(f"{sender} {self._player}")
        setting = Setting(self._labels, self._shown, own_names, self._languages)
        return written_in(self._mail, setting)


def read(raw: bytes) -> Reply:
    """Read any bytes at all. Raises `Unreadable` for a mail that is over the limits."""
    mail = parse(raw)
    senders = mail.headers.addresses("from")
    bounce = bounce_of(mail)
    ids = mail.headers.ids("message-id")
    return Reply(
        sender=senders[0] if len(senders) == 1 else None,
        recipients=mail.headers.addresses(*RECIPIENT_HEADERS),
        message_id=ids[0] if ids else f"sha256:{hashlib.sha256(raw).hexdigest()}",
        automatic=bounce is not None or is_automatic(mail),
        bounce=bounce,
        authentication=authentication_of(mail.headers),
        references=mail.headers.ids("in-reply-to", "references"),
        _mail=mail,
    )


def vouches(reply: Reply, authserv_id: str) -> bool:
    """Whether the named server wrote results that bear out the From domain."""
    results = reply.authentication
    if is_from_own_tenant(reply.headers, authserv_id):
        return True
    if results is None or reply.sender is None:
        return False
    return results.vouches(authserv_id, reply.sender.rpartition("@")[2])

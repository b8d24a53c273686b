"""The words beside a reply's commands: posted at the table, or offered to their writer."""

import re
import secrets
import textwrap
from collections.abc import Callable, Set
from contextlib import suppress

from marshmallow import ValidationError

from lamapost_service.accounts import profiles
from lamapost_service.errors import ServiceError
from lamapost_service.games import talk
from lamapost_service.games.model.view_types import own_seat_in
from lamapost_service.i18n.languages import N_
from lamapost_service.incoming_mail import pending
from lamapost_service.incoming_mail.context import Context
from lamapost_service.inputs.play import NewMessage
from lamapost_service.notifications.outgoing_mail import replies

LONGEST_MESSAGE = 500
CONTROLS = re.compile(
    "[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e\u2066-\u2069\ufffe\uffff]"
)
# Whoever sends one of these wants no further question.
_PARTING = {"decline", "unsubscribe", "delete", "operator"}


class _NoMove(Exception):
    """It undoes talk that was posted for a move which was then not made."""


class TableTalk:
    """Of one reply. It also holds the words that an earlier answer kept or offered."""

    def __init__(self, context: Context, text: str) -> None:
        self._context = context
        self._text = CONTROLS.sub("", text).strip()
        self._earlier = pending.talk(context.mail_token)
        # Whether `yes` and `no` are about the earlier words.
        self.is_asked = self._earlier is not None and not pending.offers(context.mail_token)
        self._has_moved = False

    def beside(self, move: Callable[[], None]) -> None:
        """Try a move. Talk that is sent unasked goes first, so that the move's mail has it."""
        if self._has_moved or not (self._text or self._earlier):
            move()
            return
        before = self._turns()
        if self._goes_unasked():
            with (
                suppress(_NoMove, ServiceError, ValidationError),
                self._context.undone_if_refused(),
            ):
                self._post(self._text)
                move()
                if self._turns() == before:
                    raise _NoMove
                self._text, self._has_moved = "", True
                return
        move()
        self._has_moved = self._turns() != before

    def decide(self, send: bool) -> None:
        """The writer's answer about the words that were offered."""
        context, offered = self._context, self._earlier
        assert offered
        if not send:
            context.answer.mention(N_("Your words were not sent."))
        elif replies.is_new(context.site, context.now, "talk", offered["id"]):
            self._post(offered["text"])
        else:
            context.answer.tell(N_("The table has those words already."))
        if offered["decides"]:
            profiles.set_plain(*context.player, context.now, mail_talk="send" if send else "never")
        self._earlier = None
        if not send:
            # Any new words only go with the answer, as in "No, that was for you".
            self._text = ""

    def offer(self, names: Set[str]) -> None:
        """Have the answer ask about whatever has not been posted. `names` are the commands."""
        context, earlier = self._context, self._earlier
        if not (self._text or earlier) or names & _PARTING or not self._is_seated():
            return
        choice = self._choice()
        if choice == "never" and (names or context.answer.offers):
            self._text = ""
        if earlier and self.is_asked:
            # Words that were offered and passed over are asked about again only if the reply
            # may have been a try at an answer.
            if "yes" in names or not (names or self._text):
                context.answer.offer_talk(earlier)
                return
            earlier = None
        if text := "\n".join(filter(None, (earlier and earlier["text"], self._text))):
            decides = self._has_moved or bool(earlier and earlier["decides"])
            decides = decides and choice == "ask"
            talk_id = secrets.token_hex(12)
            context.answer.offer_talk({"id": talk_id, "text": text, "decides": decides})

    def _goes_unasked(self) -> bool:
        """A longer text is more likely to hold a footer that we do not know."""
        if not 0 < len(self._text) <= LONGEST_MESSAGE or self._choice() != "send":
            return False
        return all(view["visibility"] == "private" for view in self._context.rounds().values())

    def _post(self, text: str) -> None:
        pieces = [text]
        if len(text) > LONGEST_MESSAGE:
            pieces = textwrap.wrap(text, LONGEST_MESSAGE, replace_whitespace=False)
        for piece in pieces:
            message = NewMessage().load({"text": piece})
            talk.say(*self._context.seat, message["text"], self._context.now)
        self._context.answer.mention(N_("The table has your message."))

    def _is_seated(self) -> bool:
        context = self._context
        view = next(iter(context.rounds().values()), None)
        if context.is_guest or not (view and view["you"]) or view["status"] == "cancelled":
            return False
        return own_seat_in(view)["state"] == "joined"

    def _choice(self) -> str:
        return profiles.mail_talk(*self._context.player)

    def _turns(self) -> list[tuple[int, str]]:
        return [(view["turn"], view["status"]) for view in self._context.rounds().values()]

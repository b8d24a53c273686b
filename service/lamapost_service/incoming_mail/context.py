"""One reply to one of our mails: what that mail was about, and who may answer it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property

from lamapost_service.accounts import addresses, profiles
from lamapost_service.accounts.mail_tokens import MailToken
from lamapost_service.errors import ServiceError
from lamapost_service.games import tables, views
from lamapost_service.games.model.table import Board
from lamapost_service.games.model.view_types import View
from lamapost_service.incoming_mail.answer import Answer
from lamapost_service.incoming_mail.reading import Reply
from lamapost_service.incoming_mail.requests import Said, said_in
from lamapost_service.invitations import answers, targets
from lamapost_service.site import Site


class NoGame(Exception):
    """The command needs a game, and the mail that it answers has none."""


class Context:
    def __init__(
        self, site: Site, purpose: str, mail_token: MailToken, sender: str, now: float
    ) -> None:
        self.site, self.purpose, self.sender, self.now = site, purpose, sender, now
        self.mail_token = _with_invited_player(site, mail_token, sender)
        self._by_address = mail_token.player_id is None
        self.answer = Answer()
        self._reply: Reply | None = None
        # The rounds whose move was not made, and those that have orders under their own label.
        self.unmoved: set[str] = set()
        self.own_orders: set[str] = set()
        self.has_stale_move = False
        # The language of the answer, if its reader has no account to say so.
        self.guest_locale: str | None = None

        # Only a match's mail has `turns`, so there the table need not be read.
        board = self._board() if mail_token.turns is None else None
        label = board.label if board else ""
        self.in_match = bool(label) or mail_token.turns is not None
        self.turns: Mapping[str, int] = mail_token.turns or (
            {label: mail_token.turn} if mail_token.turn else {}
        )

    @property
    def player_id(self) -> str | None:
        """An invitation by address is for whoever has confirmed that address by now."""
        return self.mail_token.player_id or addresses.owner(self.site, str(self.mail_token.address))

    def look_again(self) -> None:
        """Call this when the account's addresses may have changed."""
        vars(self).pop("own_address", None)

    @cached_property
    def own_address(self) -> str | None:
        """The player's confirmed address that the reply came from, if it came from one."""
        player_id = self.player_id
        return player_id and addresses.own_spelling(self.site, player_id, self.sender)

    @property
    def from_addressee(self) -> bool:
        """From the address that the mail token names, in a spelling that is nobody else's."""
        named = str(self.mail_token.address)
        return self.sender == named.lower() or (
            addresses.same_mailbox(self.sender, named)
            and addresses.owner(self.site, self.sender) in (None, self.player_id)
        )

    @property
    def may_act(self) -> bool:
        proves_address = self.purpose == "reply-confirm" or self.mail_token.player_id is None
        return bool(self.own_address) or (proves_address and self.from_addressee)

    @property
    def is_guest(self) -> bool:
        """Whether the sender has only been invited or asked to confirm, and has yet to agree."""
        return not self.own_address or (
            self._by_address and answers.is_unclaimed(self.site, self.mail_token)
        )

    @property
    def player(self) -> tuple[Site, str]:
        """The first arguments of a use case about this player."""
        return self.site, str(self.player_id)

    @property
    def seat(self) -> tuple[Site, str, str]:
        """The first arguments of a use case about this player in this game."""
        if self.mail_token.game_id is None:
            raise NoGame
        return *self.player, self.mail_token.game_id

    def read(self, reply: Reply) -> Said:
        """Reads the body, which takes a while for a long mail. Call it outside any transaction."""
        if player_id := self.player_id:
            name, locale = profiles.name_and_locale(self.site, player_id)
        else:
            name, locale = "", targets.of(self.site, self.mail_token).reader.locale
        said = said_in(reply.expected_in(locale), self.in_match, name, self.turns)
        self._reply = said.reply
        return said

    @property
    def arrival(self) -> answers.Arrival:
        """What the reply tells of a guest's language and time zone."""
        if (reply := self._reply) is None:
            return answers.Arrival()
        return answers.Arrival(written_in=reply.language, utc_offset=reply.utc_offset)

    @contextmanager
    def undone_if_refused(self) -> Iterator[None]:
        """A fault in the block undoes what it saved, and what it noted for the answer."""
        before = self.mail_token, self.guest_locale, self.answer.copy()
        try:
            with self.site.db.savepoint():
                yield
        except Exception:
            self.mail_token, self.guest_locale, self.answer = before
            raise

    def rounds(self) -> dict[str, View]:
        """As they stand now, by label."""
        if (board := self._board()) is None:
            return {}
        return {each.label: views.seen_by(str(self.player_id), each) for each in board.table.boards}

    def _board(self) -> Board | None:
        """The one that the mail was about, unless the player has no business with it any more."""
        with suppress(ServiceError):
            if (player_id := self.player_id) and (game_id := self.mail_token.game_id):
                board = tables.look_at_board(self.site, game_id)
                tables.reader(board.table, player_id)
                return board
        return None


def _with_invited_player(site: Site, mail_token: MailToken, sender: str) -> MailToken:
    """A player who is invited under another spelling of their mailbox needs no second account."""
    invited = str(mail_token.address)
    is_invitation = mail_token.game_id or mail_token.league_id
    if mail_token.player_id or not is_invitation or addresses.owner(site, invited):
        return mail_token
    if addresses.same_mailbox(sender, invited) and (owner := addresses.owner(site, sender)):
        theirs = mail_token._replace(player_id=owner)
        # Unless they sit at the table already, and the invitation holds another seat.
        has_two = answers.is_unclaimed(site, mail_token) and not answers.is_unclaimed(site, theirs)
        return mail_token if has_two else theirs
    return mail_token

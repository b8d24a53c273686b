"""A mail being written: its reader, its parts so far, and the tokens that lead back."""

from collections.abc import Mapping
from functools import cached_property
from urllib.parse import quote

from lamapost_engine import CLASSIC
from lamapost_service.accounts import mail_tokens
from lamapost_service.accounts.mail_tokens import MailToken
from lamapost_service.games.model.view_types import View
from lamapost_service.jobs.job import MailJob
from lamapost_service.leagues.views import Summary
from lamapost_service.notifications.marks import Mark
from lamapost_service.notifications.outgoing_mail import OUR_MAIL_MARK, reply_addresses
from lamapost_service.notifications.outgoing_mail.recipients import Addressee
from lamapost_service.notifications.outgoing_mail.writing.blocks import (
    Block,
    Button,
    Buttons,
    Link,
    Text,
)
from lamapost_service.notifications.outgoing_mail.writing.words import Words
from lamapost_service.site import Site

# The seed of a token that serves many mails, which saves a row for each.
ANY_MAIL = "any mail"


class Letter:
    """With a view, the letter is part of that game's thread. Otherwise it may be of a league's."""

    def __init__(
        self, site: Site, job: MailJob, to: Addressee, now: float, view: View | None = None
    ) -> None:
        self.site, self.job, self.to, self.now, self.view = site, job, to, now, view
        self.words = Words(to.locale, to.timezone)
        self.league: Summary | None = None
        self.heading = ""
        self.blocks: list[Block] = []
        self.footer: list[Block] = []
        # What counts as told once the letter has gone.
        self.marks: list[Mark] = []
        # Stored together, just before the letter goes.
        self.tokens: dict[str, tuple[str, MailToken]] = {}
        self.turn: int | None = None
        self.turns: Mapping[str, int] | None = None
        self.reply_token: str | None = None
        self.reply_to: str | None = None
        self.unsubscribe_url: str | None = None
        self.mail_token = MailToken(to.player_id, view["id"] if view else None, None, to.address)

    @property
    def game(self) -> View:
        assert self.view is not None
        return self.view

    @property
    def ends_at(self) -> int | None:
        """The points that end its game, or its league's games. A match has none."""
        if self.view:
            return self.view["ends_at"]
        game = self.league["game"] if self.league else {}
        return None if game.get("rounds_at_once") else game.get("ends_at") or CLASSIC.ends_at

    @property
    def topic(self) -> str | None:
        """The name of the game or the league."""
        about = self.view or self.league
        return about["name"] if about else None

    @property
    def subject(self) -> str:
        # Gmail starts a new thread when the subject changes, so a game has one in any language.
        # Its name stays after our mark, a colon and a quote, where it can neither be read as a
        # command nor make a reply look like an out-of-office answer.
        about = f"“{self.topic}”" if self.topic and not self.to.is_stranger else self.heading
        if self.to.via_guardian:
            _ = self.words
            about = _("For “%(name)s”", name=self.to.name) + f" · {about}"
        return f"{OUR_MAIL_MARK}: {about}"

    def words_so_far(self) -> int:
        texts = [block.plain() for block in (*self.blocks, *self.footer)]
        return len(" ".join([OUR_MAIL_MARK, self.topic or "", "·", self.heading, *texts]).split())

    def add(self, *blocks: Block) -> None:
        self.blocks += blocks

    def take_replies(
        self,
        purpose: str = "reply",
        turn: int | None = None,
        turns: Mapping[str, int] | None = None,
    ) -> None:
        """A move in a reply is good for this turn only or, in a match, for these turns.

        `turns` goes by a round's label, and the letter's own game must be round A.
        """
        self.turn, self.turns = turn, turns
        mail_token = self.mail_token._replace(
            turn=turn, turns=None if turns is None else dict(turns)
        )
        self.reply_token = self._token(purpose, mail_token)
        self.reply_to = reply_addresses.address_for(self.site.settings, self.reply_token)

    def address(self, purpose: str, mail_token: MailToken, seed: str | None = None) -> str:
        token = self._token(purpose, mail_token, seed)
        return reply_addresses.address_for(self.site.settings, token)

    def link(
        self, purpose: str, mail_token: MailToken | None = None, seed: str | None = None
    ) -> str:
        token = self._token(purpose, mail_token or self.mail_token, seed)
        return f"{self._base_url}/{purpose}/{token}"

    @cached_property
    def _base_url(self) -> str:
        return mail_tokens.base_url(self.site)

    def _token(self, purpose: str, mail_token: MailToken, seed: str | None = None) -> str:
        token = mail_tokens.derive(self.site, purpose, mail_token, seed or self.job.id)
        self.tokens[token] = purpose, mail_token
        return token

    def mailto(
        self,
        command: str,
        address: str | None = None,
        label: str = "",
        subject: str | None = None,
        argument: str = "",
    ) -> str:
        subject = quote(subject or f"Re: {self.subject}")
        body = quote(self.words.line(command, argument, label) + "\r\n")
        # Some desktops turn a bare + into a space.
        to = quote(str(address or self.reply_to), safe="@")
        return f"mailto:{to}?subject={subject}&body={body}"

    def offer(self, purpose: str, **labels: str) -> None:
        """Buttons by their commands. All open one page or, with links off, write the reply."""
        url = self.link(purpose) if self.site.settings.mail_links else None
        buttons = [
            Button(label, url or self.mailto(command), main=not number)
            for number, (command, label) in enumerate(labels.items())
        ]
        self.add(Buttons(buttons, [Link(buttons[0].label, url).plain()] if url else []))

    def offer_unsubscribe(self) -> None:
        _ = self.words
        if self.site.settings.mail_links:
            self.unsubscribe_url = self.link("unsubscribe", seed=ANY_MAIL)
            self.footer.append(Link(_("Stop these mails"), self.unsubscribe_url))
        else:
            # A header's line has at most 998 bytes, which a game's name could fill.
            self.unsubscribe_url = self.mailto("unsubscribe", subject="lamapost")
            stop = _("To stop these mails, reply %(stop)s.", stop=_.typed("unsubscribe"))
            self.footer.append(Text(stop, small=True))

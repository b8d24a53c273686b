"""Taking replies from an IMAP mailbox, which may be someone's own and is never changed."""

import logging
import re
import ssl
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from datetime import date, timedelta
from imaplib import IMAP4
from itertools import chain
from time import monotonic
from typing import Any
from urllib.parse import unquote, urlsplit

from lamapost_service.config.settings import MAX_TURN_SECONDS, Settings
from lamapost_service.games.clocks import uptime
from lamapost_service.incoming_mail.reading.trimming import LARGEST_MAIL, Trimmer
from lamapost_service.incoming_mail.receiving import receive
from lamapost_service.notifications.outgoing_mail import credentials, health, replies, unfetched
from lamapost_service.site import Site
from lamapost_service.wsgi.error_handling import as_refusal
from lamapost_workers.process.repeating import repeating

log = logging.getLogger(__name__)
# Below this level the library logs all that it sends, passwords and tokens too.
logging.getLogger("imapclient").setLevel(logging.WARNING)

TIMEOUT_SECONDS = 30
LONGEST_WAIT_SECONDS = 600
PIECE_BYTES = 4 * 2**20
# For a server that does not mark the folder (RFC 6154).
_SPAM_NAMES = re.compile(
    r"(?:inbox[./]|\[g(?:oogle )?mail\]/)?"
    r"(?:spam(?:verdacht)?|junk(?:[ -]e-?mail)?|bulk(?: mail)?)",
    re.IGNORECASE,
)


class SignInRefused(Exception):
    """The server's words, or why it was not asked."""


class NotFetched(Exception):
    """The connection may be of no more use after this."""


class Inbox:
    def __init__(self, client: Any, account: str, folder: str) -> None:
        self._client, self._account, self._folder = client, account, folder
        self._select(folder)

    def open_spam(self) -> bool:
        """Turn to the spam folder, and say whether there is one besides the folder that is read."""
        folders = [(flags, str(name)) for flags, _, name in self._client.list_folders()]
        marked = (name for flags, name in folders if b"\\junk" in map(bytes.lower, flags))
        named = (name for _, name in folders if _SPAM_NAMES.fullmatch(name))
        if (spam := next(chain(marked, named), None)) in (None, self._folder):
            return False
        self._select(str(spam))
        return True

    def _select(self, folder: str) -> None:
        state = self._client.select_folder(folder, readonly=True)
        # A UID means something only in one folder, and for as long as its UIDVALIDITY stays.
        self.identity = f"{self._account}/{folder};{state[b'UIDVALIDITY']}"

    def after(self, uid: int | None) -> list[int]:
        """With no UID to go by, what is recent enough to be about a turn that still runs."""
        if uid is None:
            since = date.today() - timedelta(days=1, seconds=MAX_TURN_SECONDS)
            return sorted(self._client.search(["SINCE", since]))
        # A range up to * always holds the last message, however old.
        return sorted(each for each in self._client.search(["UID", f"{uid + 1}:*"]) if each > uid)

    def message(self, uid: int) -> bytes:
        """Empty if it has gone meanwhile or is too large, and without its photos if it is large."""
        trimmer = Trimmer()
        while trimmer.size <= LARGEST_MAIL:
            trimmer.add(piece := self._piece(uid, trimmer.size))
            if len(piece) != PIECE_BYTES:
                break
        if trimmer.size > LARGEST_MAIL:
            log.info("message %d of the mailbox is too large to be read", uid)
            return b""
        return trimmer.result()

    def _piece(self, uid: int, start: int) -> bytes:
        try:
            fetched = self._client.fetch([uid], [f"BODY.PEEK[]<{start}.{PIECE_BYTES}>"]).get(
                uid, {}
            )
            raw = next((data for key, data in fetched.items() if key.startswith(b"BODY[")), None)
            if raw is None and not start and uid in self._client.search(["UID", uid]):
                raise IMAP4.error("the server sent no text")
        except (IMAP4.error, OSError, ValueError) as fault:
            raise NotFetched(str(fault)[:300] or type(fault).__name__) from fault
        return raw or b""


@contextmanager
def opened(settings: Settings) -> Iterator[Inbox]:
    from imapclient import IMAPClient

    parts = urlsplit(str(settings.imap_url))
    context = None if parts.scheme == "imap" else ssl.create_default_context()
    client = IMAPClient(
        parts.hostname,
        parts.port,
        ssl=parts.scheme == "imaps",
        ssl_context=context,
        timeout=TIMEOUT_SECONDS,
    )
    try:
        if parts.scheme == "imap+starttls":
            client.starttls(context)
        user = _sign_in(client, settings)
        yield Inbox(client, f"{user}@{parts.hostname}", unquote(parts.path.strip("/")) or "INBOX")
        with suppress(IMAP4.error, OSError):
            client.logout()
    finally:
        with suppress(OSError):
            client.shutdown()


def _sign_in(client: Any, settings: Settings) -> str:
    def offers(mechanism: str) -> bool:
        return bool(client.has_capability(f"AUTH={mechanism}"))

    ours = credentials.for_server(str(settings.imap_url), settings.mail_token_command, offers)
    # XOAUTH2 refuses with one more challenge, which wants an empty line.
    responses = iter([ours.response])
    try:
        if not ours.is_token and (ours.user + ours.secret).isascii():
            client.login(ours.user, ours.secret)
        elif ours.is_token or offers("PLAIN"):
            client.sasl_login(ours.mechanism, lambda challenge: next(responses, b""))
        else:
            raise SignInRefused("the server takes no user name or password that is not ASCII")
    except IMAP4.error as fault:
        # imapclient gives the server's words as Python writes bytes.
        said = re.sub(r"""^b(['"])(.*)\1$""", r"\2", str(fault))
        raise SignInRefused(ours.hidden_in(said)) from None
    return ours.user


def poll(site: Site) -> None:
    """Two processes may do this at once, since no message acts twice."""
    began = site.now()
    with ExitStack() as connection:
        inbox = connection.enter_context(opened(site.settings))

        def reopen(spam: bool) -> Inbox:
            nonlocal inbox
            connection.close()
            inbox = connection.enter_context(opened(site.settings))
            if spam:
                inbox.open_spam()
            return inbox

        is_read = _read(site, inbox, "mailbox", lambda: reopen(spam=False))
        try:
            if inbox.open_spam():
                is_read &= _read(site, inbox, "spam", lambda: reopen(spam=True))
        except IMAP4.error as fault:
            # A folder that never opens must not give every turn more time.
            log.warning("the spam folder cannot be read: %.300s", fault)
    # A stand-in waits for the next poll, in case the failure was only a broken connection.
    if is_read:
        uptime.note_mailbox_read(site, began)


def _read(site: Site, inbox: Inbox, role: unfetched.Role, reopen: Callable[[], Inbox]) -> bool:
    """Whether every new message in the open folder could be fetched."""
    folder, is_read = unfetched.Folder(role, inbox.identity), True
    again = [each.uid for each in unfetched.listing(site, folder) if each.is_due(site.now())]
    new = inbox.after(replies.last_read(site, folder))
    for uid in sorted({*again, *new}):
        is_taken = _take(site, inbox, folder, uid)
        if uid in again and is_taken:
            unfetched.forget(site, folder, uid)
        if uid in new:
            replies.note_read(site, folder, uid)
            is_read &= is_taken
        # Some servers hang up on a message that they cannot read.
        if not is_taken and (inbox := reopen()).identity != folder.identity:
            return False
    return is_read


def _take(site: Site, inbox: Inbox, folder: unfetched.Folder, uid: int) -> bool:
    """Whether the message could be fetched."""
    try:
        receive(site, inbox.message(uid), site.now())
    except NotFetched as fault:
        again = unfetched.note(site, folder, uid, site.now())
        outcome = "will be tried again" if again else "is given up"
        log.warning("message %d of the mailbox cannot be fetched, and %s: %s", uid, outcome, fault)
        return False
    except Exception as fault:
        if as_refusal(fault).code == "unavailable":
            raise
        # A message that always fails must not hold up those behind it.
        log.error("message %d of the mailbox is passed over", uid)
    return True


class Poller:
    """Polls less and less often while the sign-in is refused, lest the account be locked."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._wait = self._not_before = 0.0

    def step(self) -> None:
        if monotonic() < self._not_before:
            return
        try:
            poll(self._site)
        except Exception as fault:
            if isinstance(fault, SignInRefused):
                self._wait = min(LONGEST_WAIT_SECONDS, 2 * max(1, self._wait))
                self._not_before = monotonic() + self._wait
            health.note_poll(self._site, fault, self._site.now())
            raise
        self._wait = 0
        health.note_poll(self._site, None, self._site.now())


def polling(site: Site) -> AbstractContextManager[None]:
    if not site.settings.imap_url:
        return nullcontext()
    return repeating("reading the mailbox", site.settings.imap_poll_seconds, Poller(site).step)

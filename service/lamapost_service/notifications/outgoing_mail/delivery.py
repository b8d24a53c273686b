"""Handing a message over: to the SMTP server or, without one, to the Maildir."""

import mailbox
import smtplib
from pathlib import Path

from lamapost_service.common.values import MailFailureCause
from lamapost_service.config import write_access
from lamapost_service.config.settings import Settings
from lamapost_service.notifications.outgoing_mail import refusals, smtp_session
from lamapost_service.notifications.outgoing_mail.reply_addresses import quoted


class Stuck(Exception):
    """The message did not go, for a reason that may pass or that the operator can put right."""


class ServerTrouble(Stuck):
    """Other mail would fail too: certainly, or only probably if it came once we were signed in."""

    def __init__(self, reason: str, signed_in: bool) -> None:
        super().__init__(reason)
        self.signed_in = signed_in


class Refused(Exception):
    """The server will never take this message. `dead` says that the address is unknown."""

    def __init__(self, reason: str, dead: bool) -> None:
        super().__init__(reason)
        self.dead = dead


def cause_of(fault: Stuck | Refused) -> MailFailureCause:
    if isinstance(fault, ServerTrouble):
        return "server"
    if isinstance(fault, Refused) and fault.dead:
        return "dead"
    if refusals.is_closed_mailbox(str(fault)):
        return "full"
    return "deferred" if str(fault).startswith("4") else "refused"


def maildir_obstacle(settings: Settings) -> str | None:
    folders = (maildir(settings) / name for name in ("tmp", "new"))
    return next(filter(None, map(write_access.folder_obstacle, folders)), None)


def maildir(settings: Settings) -> Path:
    return settings.data_dir / "mail"


def deliver(settings: Settings, return_path: str, recipient: str, message: bytes) -> str:
    """Gives the return path that was used, which is the plain address if this one was refused."""
    try:
        if settings.smtp_url:
            return _submit(settings, return_path, recipient, message)
        _keep(maildir(settings), f"Return-Path: <{return_path}>\r\n".encode() + message)
    except smtp_session.NoSession as unopened:
        cause = unopened.__cause__
        assert isinstance(cause, Exception)
        raise ServerTrouble(reply(cause)[1], signed_in=False) from cause
    except (OSError, UnicodeError) as fault:
        raise ServerTrouble(reply(fault)[1], signed_in=False) from fault
    return return_path


def _keep(folder: Path, message: bytes) -> None:
    # Not left to `mailbox`, which fails when two threads make the folder at once.
    # A reader that finds `new` finds the others too.
    for part in ("cur", "tmp", "new"):
        if not (path := folder / part).is_dir():
            path.mkdir(mode=0o700, parents=True, exist_ok=True)
    mailbox.Maildir(folder).add(message.replace(b"\r\n", b"\n"))


def _submit(settings: Settings, return_path: str, recipient: str, message: bytes) -> str:
    try:
        smtp_session.send(settings, return_path, quoted(recipient), message)
        return return_path
    except OSError as fault:
        verdict = _judged(fault, return_path, settings.mail_from)
        if isinstance(verdict, Refused) or reply(fault)[0] < 500:
            raise verdict from fault
    # Some servers take only the account's own address, and say so at any step and in any words.
    # A bounce to that address still holds our token.
    try:
        smtp_session.send(settings, settings.mail_from, quoted(recipient), message)
        return settings.mail_from
    except OSError as fault:
        raise _judged(fault, settings.mail_from) from fault


def _judged(fault: OSError, *senders: str) -> Stuck | Refused:
    """`senders` go from the one that was used to the plain one."""
    code, said = reply(fault)
    at_recipient = isinstance(fault, smtplib.SMTPRecipientsRefused)
    # Looked for in the text, since a server that checks our sender may call it an unknown user.
    about_sender = isinstance(fault, smtplib.SMTPSenderRefused) or _names(said, senders)
    about_us = about_sender or refusals.is_about_us(said)
    # The token of our return path stays out of the log.
    said = said.replace(senders[0], senders[-1])
    if code >= 500 and not about_us:
        if refusals.is_hard(said):
            return Refused(said, dead=True)
        # After DATA, the mailbox that is full may be our own.
        if refusals.is_too_large(said) or (at_recipient and refusals.is_closed_mailbox(said)):
            return Refused(said, dead=False)
    return Stuck(said) if at_recipient and not about_us else ServerTrouble(said, signed_in=True)


def _names(said: str, addresses: tuple[str, ...]) -> bool:
    words = {word.strip("<>()[]'\":;,.") for word in said.lower().split()}
    return any(address.lower() in words for address in addresses)


def reply(fault: Exception) -> tuple[int, str]:
    """The server's code, or 0 if it gave none, and the cause in one line."""
    text: bytes | str
    if isinstance(fault, smtplib.SMTPRecipientsRefused):
        ((code, text),) = fault.recipients.values()
    elif isinstance(fault, smtplib.SMTPResponseException):
        code, text = fault.smtp_code, fault.smtp_error
    else:
        return 0, str(fault) or type(fault).__name__
    words = text.decode(errors="replace") if isinstance(text, bytes) else text
    return code, " ".join(f"{code} {words}".split())

"""What to tell an operator when a mail server fails."""

import smtplib
import socket
import ssl
from imaplib import IMAP4

from lamapost_service.config.settings import Settings
from lamapost_service.notifications.outgoing_mail import delivery
from lamapost_service.notifications.outgoing_mail.credentials import NoToken
from lamapost_workers.mail import inbox

FAULTS = (OSError, UnicodeError, IMAP4.error, inbox.SignInRefused, NoToken)

_PASSWORD = "Check the user name and password. Many providers need an app password."
_TOKEN = "Check the user name, and that LAMAPOST_MAIL_TOKEN_COMMAND's token is fresh and for it."
_OTHER_KIND = "Another kind of server answers there. Are the SMTP and IMAP servers swapped?"
_ADVICE: list[tuple[type[BaseException], str]] = [
    (NoToken, "Run it by hand, as this user, to see why."),
    (ssl.SSLCertVerificationError, "Use the host name that the server's certificate is for."),
    (ssl.SSLError, "The scheme may not suit the port: TLS from the start is on 465 and 993."),
    (socket.gaierror, "Check the spelling of the host."),
    (ConnectionError, "Nothing answers there. Check the host and the port."),
    (smtplib.SMTPAuthenticationError, _PASSWORD),
    (smtplib.SMTPNotSupportedError, "Check the scheme: many servers sign in only over TLS."),
    (smtplib.SMTPSenderRefused, "LAMAPOST_MAIL_FROM must be an address that you may send from."),
    (smtplib.SMTPRecipientsRefused, "Check the address, and that this account may send to it."),
    (smtplib.SMTPDataError, "The server's own words above say why it did not take the message."),
    (inbox.SignInRefused, _PASSWORD),
    (IMAP4.error, "A path after the host must name a folder."),
    (BaseException, "Check the scheme, the host, the port and any firewall."),
]


def explain(settings: Settings, what: str, fault: Exception) -> str:
    is_verdict = isinstance(fault, delivery.Stuck | delivery.Refused)
    cause = (is_verdict and fault.__cause__) or fault
    advice = next(text for kind, text in _ADVICE if isinstance(cause, kind))
    if _is_other_kind(cause):
        advice = _OTHER_KIND
    if advice == _PASSWORD and settings.mail_token_command:
        advice = _TOKEN
    return f"{what}: {delivery.reply(fault)[1].rstrip('.')}. {advice}"


def _is_other_kind(cause: BaseException) -> bool:
    """smtplib gives a greeting with no number the code -1, and imaplib quotes SMTP's."""
    if isinstance(cause, smtplib.SMTPResponseException):
        return cause.smtp_code == -1
    return isinstance(cause, IMAP4.error) and "unexpected response: b'220" in str(cause)

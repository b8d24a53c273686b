"""What the answered mail left open, from its mail token's `pending`."""

from collections.abc import Sequence

from lamapost_service.accounts.mail_tokens import MailToken
from lamapost_service.i18n.command_words import FOR_OPERATOR, QUESTION, TALK
from lamapost_service.incoming_mail.requests import Request
from lamapost_service.jobs.payloads import OfferedTalk


def offers(mail_token: MailToken) -> list[Request]:
    """The commands that `yes` stands for."""
    others = QUESTION, TALK, FOR_OPERATOR
    return [Request(*each) for each in mail_token.pending or () if each[0] not in others]


def talk(mail_token: MailToken) -> OfferedTalk | None:
    """Beside an offered command, the mail has not asked about these words yet."""
    if not (entry := _entry(mail_token, TALK)):
        return None
    talk_id, text, decides = entry
    return {"id": talk_id, "text": text, "decides": bool(decides)}


def question(mail_token: MailToken) -> list[str]:
    """The id of the question ahead and its round's label, or nothing."""
    return list(_entry(mail_token, QUESTION))


def for_operator(mail_token: MailToken) -> list[str] | None:
    """The id and the text of the words that the mail offered to pass on."""
    return list(_entry(mail_token, FOR_OPERATOR)) or None


def _entry(mail_token: MailToken, name: str) -> Sequence[str]:
    return next((each[1:] for each in mail_token.pending or () if each[0] == name), ())

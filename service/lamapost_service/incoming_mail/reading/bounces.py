"""Reports that a mail of ours did not arrive: the standard kind (RFC 3464), and those in prose."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from typing import NamedTuple

from lamapost_service.i18n.folding import fold
from lamapost_service.incoming_mail.reading.automatic import has_null_return_path
from lamapost_service.incoming_mail.reading.headers import Headers
from lamapost_service.incoming_mail.reading.mime import MESSAGES, Part
from lamapost_service.notifications.outgoing_mail.refusals import is_hard

STATUS_TYPES = ("message/delivery-status", "message/global-delivery-status")
RETURNED_TYPES = (*MESSAGES, "text/rfc822-headers", "message/global-headers")
MAX_EXPLANATION = 20_000
DAEMON = re.compile(r"mailer-daemon|mail delivery (?:sub)?system", re.IGNORECASE)
SUBJECT = re.compile(
    "[^:]*(?:undeliver|returned mail|failure notice|delivery (?:status|fail|has fail|delay|notif)"
    "|mail system error|no es pot (?:lliurar|entregar)|no se puede entregar|unzustellbar"
    "|non remis|配信不能|送信エラー|配信エラー)"
)
DELAY = re.compile("delay|warning")
RETURNED_START = re.compile(
    r"^(?:return-path|received|dkim-signature|from|reply-to|message-id):", re.I | re.MULTILINE
)
ADDRESS = re.compile(r"(?<![\w.+=-])[\w.+=-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){0,8}")


@dataclass(frozen=True)
class Bounce:
    """`hard` says that the address is dead. The rest came back with the mail that failed."""

    hard: bool
    address: str | None
    returned_addresses: tuple[str, ...]
    returned_ids: tuple[str, ...]
    reason: str = field(default="", compare=False)
    # Whether the reporting server still tries.
    delayed: bool = field(default=False, compare=False)
    # The host that refused: empty if it was the reporting server itself, and None if unknown.
    refused_by: str | None = field(default=None, compare=False)
    returned_kind: str = field(default="", compare=False)
    sent_at: float | None = field(default=None, compare=False)


class _Verdict(NamedTuple):
    address: str | None
    reason: str
    delayed: bool
    refused_by: str | None


def bounce_of(mail: Part) -> Bounce | None:
    parts = list(mail.walk())
    report = next((part for part in parts if part.type in STATUS_TYPES), None)
    if report is None and not _is_notice(mail):
        return None
    prose = next((part.text() for part in parts if part.type == "text/plain"), "")
    start = RETURNED_START.search(prose)
    cut = start.start() if start else len(prose)
    explanation = prose[: min(cut, MAX_EXPLANATION)]
    verdict = _reported(report, explanation) if report else _explained(mail, explanation)
    if verdict is None:
        return None
    copy = next((part.text() for part in parts if part.type in RETURNED_TYPES), prose[cut:])
    returned = Headers(copy.lstrip().partition("\n\n")[0])
    ids = returned.ids("message-id", "references") + mail.headers.ids("in-reply-to", "references")
    addresses = returned.addresses("reply-to", "return-path", "from", "sender", "to")
    return Bounce(
        hard=not verdict.delayed and is_hard(verdict.reason),
        returned_addresses=addresses,
        returned_ids=tuple(dict.fromkeys(ids)),
        returned_kind=returned.keyword("x-lamapost-kind"),
        sent_at=_date(returned),
        **verdict._asdict(),
    )


def _date(headers: Headers) -> float | None:
    with suppress(ValueError, OverflowError, OSError):
        return parsedate_to_datetime(headers.first("date")[:100]).timestamp()
    return None


def _is_notice(mail: Part) -> bool:
    headers = mail.headers
    if "x-failed-recipients" in headers or SUBJECT.match(fold(headers.decoded("subject"))):
        return True
    # Some servers send out-of-office answers as the daemon too, but those answer to "Re:".
    answers = fold(headers.decoded("subject")).startswith("re:")
    postmaster = "postmaster@" in headers.first("from").lower() and has_null_return_path(mail)
    return not answers and (postmaster or DAEMON.search(headers.first("from")) is not None)


def _reported(report: Part, explanation: str) -> _Verdict | None:
    for block in re.finditer(r"(?:.++\n?)++", report.text()):
        fields = Headers(block[0])
        action = fields.keyword("action")
        if action in ("failed", "delayed"):
            # After a forward, the original recipient is the address that we know.
            named = f"{fields.first('original-recipient')} {fields.first('final-recipient')}"
            reason = f"{fields.first('status')} {fields.first('diagnostic-code') or explanation}"
            host = fields.first("remote-mta").partition(";")[2].lower().split(maxsplit=1)
            refused_by = host[0].rstrip(".") if host else ""
            return _Verdict(_first_address(named), reason, action == "delayed", refused_by)
    return None


def _explained(mail: Part, explanation: str) -> _Verdict:
    ours = mail.headers.addresses("to", "from")
    named = f"{mail.headers.first('x-failed-recipients')} {explanation}"
    delayed = DELAY.search(fold(mail.headers.decoded("subject")).partition("[")[0]) is not None
    return _Verdict(_first_address(named, ours), explanation, delayed, None)


def _first_address(text: str, others: tuple[str, ...] = ()) -> str | None:
    found = (match[0].lower() for match in ADDRESS.finditer(text[:MAX_EXPLANATION]))
    return next((address for address in found if address not in others), None)

"""A finished letter as a MIME message.

It is not built with `EmailMessage`, which takes longer than all the rest of a mail, would decode
a name that looks like an encoded word, and would fold a long link into nonsense.
"""

import base64
import binascii
import re
from datetime import UTC, datetime
from email.header import Header
from email.utils import format_datetime, formataddr
from functools import lru_cache

from markupsafe import Markup

from lamapost_service.config.settings import PRODUCT, Settings
from lamapost_service.notifications.outgoing_mail import OUR_MAIL_MARK, reply_addresses
from lamapost_service.notifications.outgoing_mail.writing.blocks import (
    FAINT,
    INK,
    LINE,
    PAPER,
    Notice,
    tag,
)
from lamapost_service.notifications.outgoing_mail.writing.letter import Letter
from lamapost_service.notifications.outgoing_mail.writing.typed_links import disarm_links

_END = "\r\n"
# Printable ASCII, in which a new line only continues the same header.
_HEADER_VALUE = re.compile(r"(?:[\t -~]++|\r\n[ \t])*+")
_PAGE = Markup(
    '<!DOCTYPE html>\n<html lang="{}"><head><meta charset="utf-8">'
    '<meta name="viewport" content="width=device-width,initial-scale=1">'
    "<title>{}</title></head>{}</html>\n"
)


def as_bytes(letter: Letter) -> bytes:
    if letter.to.is_stranger:
        letter.blocks = list(map(disarm_links, letter.blocks))
    if letter.to.via_guardian:
        _, name = letter.words, letter.to.name
        whose = _("This mail is for %(name)s, and a reply acts for %(name)s.", name=name)
        letter.blocks.insert(0, Notice(whose))
    serial = letter.site.sign("message id", letter.job.id).hex()[:32]
    # Neither transfer encoding can make "=_", so no text can pass for the boundary.
    boundary = f"=_{serial}"
    headers = _headers(letter, serial)
    headers["Content-Type"] = f'multipart/alternative;\r\n boundary="{boundary}"'
    head = "".join(_header(name, str(value)) for name, value in headers.items() if value)
    pieces = head, _part("plain", _plain(letter)), _part("html", str(_html(letter)))
    return f"{f'{_END}--{boundary}{_END}'.join(pieces)}{_END}--{boundary}--{_END}".encode("ascii")


def _header(name: str, value: str) -> str:
    if not _HEADER_VALUE.fullmatch(value):
        raise ValueError(f"{name} holds a character that a header cannot")
    return f"{name}: {value}{_END}"


def _part(subtype: str, text: str) -> str:
    data = b"\n".join(text.encode().splitlines()) + b"\n"
    # Quoted-printable triples each byte that it escapes, and base64 adds a third to all.
    escaped = len(data) - len(text.encode("ascii", "ignore")) + text.count("=")
    if 6 * escaped > len(data):
        encoding, body = "base64", base64.encodebytes(data.replace(b"\n", b"\r\n"))
    else:
        encoding, body = "quoted-printable", binascii.b2a_qp(data)
    head = f'Content-Type: text/{subtype}; charset="utf-8"\nContent-Transfer-Encoding: {encoding}'
    return f"{head}\n\n{body.decode()}".replace("\n", _END)


def _headers(letter: Letter, serial: str) -> dict[str, object]:
    settings, stop = letter.site.settings, letter.unsubscribe_url
    kind, game = letter.job.data["kind"], letter.view and letter.view["id"]
    turns = sorted((letter.turns or {}).items())
    league = letter.league["id"] if letter.league else letter.view and letter.view["league"]
    about = f"game.{game}" if game else league and f"league.{league}"
    # Each child's mail about a game is a thread of its own.
    if child_id := letter.to.player_id if letter.to.via_guardian else None:
        about = about and f"{about}.{child_id}"
    thread = about and f"<{about}@{reply_addresses.domain(settings)}>"
    return {
        "From": _sender(settings),
        "To": reply_addresses.quoted(letter.to.address),
        "Reply-To": letter.reply_to,
        "Subject": _encoded(letter.subject),
        "Date": format_datetime(datetime.fromtimestamp(letter.now, UTC)),
        # With the token, a reply that goes to From is still matched by its In-Reply-To.
        "Message-ID": f"<{letter.reply_token or serial}@{reply_addresses.domain(settings)}>",
        "In-Reply-To": thread,
        "References": thread,
        "Auto-Submitted": "auto-replied" if kind == "answer" else "auto-generated",
        "X-Auto-Response-Suppress": "OOF, AutoReply, RN, NRN",
        "List-Unsubscribe": stop and f"<{stop}>",
        # RFC 8058 allows this only with an https link.
        "List-Unsubscribe-Post": str(stop).startswith("https:") and "List-Unsubscribe=One-Click",
        "X-Lamapost-Kind": kind,
        "X-Lamapost-For": child_id,
        "X-Lamapost-Game": game,
        "X-Lamapost-Turn": letter.turn,
        "X-Lamapost-Match": letter.view and letter.view["match"] and letter.view["match"]["id"],
        "X-Lamapost-Turns": ", ".join(f"{label}={turn}" for label, turn in turns),
        "X-Lamapost-League": league,
        "Content-Language": letter.to.locale,
        "MIME-Version": "1.0",
    }


def _sender(settings: Settings) -> str:
    """The product's name stays, since the reply reader knows a quotation's heading by it."""
    name = PRODUCT if settings.site_name == PRODUCT else f"{settings.site_name} ({PRODUCT})"
    if name.isascii() and "=?" not in name:
        return formataddr((name, settings.mail_from))
    return f"{_encoded(name)} <{settings.mail_from}>"


@lru_cache(maxsize=256)
def _encoded(subject: str) -> str:
    return Header(subject, "utf-8", header_name="Subject").encode(linesep="\r\n")


def _masthead(letter: Letter) -> str:
    """The mark comes first, since the reply reader takes nothing after it for a command."""
    topic = letter.topic or "L.L.A.M.A."
    return f"{OUR_MAIL_MARK} {disarm_links(topic) if letter.to.is_stranger else topic}"


def _plain(letter: Letter) -> str:
    texts = [block.plain() for block in (*letter.blocks, *letter.footer)]
    return "\n\n".join(filter(None, [f"{_masthead(letter)} · {letter.heading}", *texts])) + "\n"


def _html(letter: Letter) -> Markup:
    sheet = tag(
        "div",
        f"padding:18px 16px 6px;border:1px solid {LINE};border-radius:14px;background:{PAPER}",
        tag("div", f"font-size:13px;color:{FAINT}", _masthead(letter)),
        tag("h1", "margin:2px 0 14px;font-size:24px;line-height:1.25", letter.heading),
        *(block.html() for block in letter.blocks),
    )
    footer = tag("div", "padding:12px 16px 0", *(block.html() for block in letter.footer))
    column = (
        f"max-width:520px;margin:0 auto;color:{INK};font-size:16px;line-height:1.45;"
        "font-family:system-ui,-apple-system,Segoe UI,Roboto,sans-serif;overflow-wrap:anywhere"
    )
    body = tag(
        "body", "margin:0;padding:10px;background:#f6efe2", tag("div", column, sheet, footer)
    )
    return _PAGE.format(letter.to.locale, letter.subject, body)

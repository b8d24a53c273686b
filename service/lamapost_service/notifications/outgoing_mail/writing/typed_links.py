"""Keeping links that a player typed, in a name or a title, out of mail to a stranger."""

import re
import unicodedata
from typing import TypeVar, cast

from lamapost_service.notifications.outgoing_mail.writing.blocks import Buttons, Link

T = TypeVar("T")

_WITH_SCHEME = re.compile(r"(?<![a-z])[a-z]+:[/\\]{2}[!-~]*|\b(?:mailto|tel|sms):[!-~]+", re.I)
# A mail program makes a link of anything that looks like a host's name or number.
_DOT_IN_A_HOST = re.compile(r"(?<=\w)[.．․﹒](?=\w\w|\d)|(?<=[a-z0-9])[。｡](?=[a-z0-9]{2})", re.I)


def disarm_links(part: T) -> T:
    """A text or a block with no link but our own. `example.org` becomes `example. org`."""
    if isinstance(part, str):
        seen = "".join(each for each in part if unicodedata.category(each) != "Cf")
        return cast(T, _DOT_IN_A_HOST.sub(". ", _WITH_SCHEME.sub("…", seen)))
    if isinstance(part, list):
        return cast(T, list(map(disarm_links, part)))
    if isinstance(part, tuple) and not isinstance(part, Link | Buttons):
        return cast(T, type(part)(*map(disarm_links, part)) if hasattr(part, "_fields") else part)
    return part

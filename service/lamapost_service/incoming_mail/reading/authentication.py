"""What the receiving server found out about the sender (RFC 8601)."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile, islice, takewhile
from typing import NamedTuple

from lamapost_service.incoming_mail.reading.headers import QUOTED, Headers, split

PAIR = re.compile(rf'([^\s="]++)(?:\s*+=\s*+((?:{QUOTED}|[^\s"]++)*+))?|{QUOTED}')
PROPERTIES = {
    "dmarc": ("header.from",),
    "dkim": ("header.d", "header.i"),
    "spf": ("smtp.mailfrom",),
}
MOST_HEADERS = 12
# Microsoft's header often names no server, so any of these names stands for it.
MICROSOFT = ("microsoft.com", "outlook.com", "office365.com")


class Check(NamedTuple):
    method: str
    outcome: str
    domain: str

    def bears_out(self, domain: str) -> bool:
        # DMARC is about the From domain by definition, so not every server names it.
        if self.method == "dmarc":
            return self.outcome == "pass" and self.domain in (domain, "")
        return self.outcome == "pass" and _aligned(self.domain, domain)


class Results(NamedTuple):
    """One header. `server` is empty if it names none."""

    server: str
    checks: tuple[Check, ...]

    @property
    def methods(self) -> set[str]:
        """Those of its checks that can bear out a sender."""
        return {check.method for check in self.checks} & PROPERTIES.keys()


@dataclass(frozen=True)
class Authentication:
    """The headers that the last server to check the mail may have written, from the top."""

    headers: tuple[Results, ...]

    def vouches(self, authserv_id: str, domain: str) -> bool:
        return any(check.bears_out(domain) for check in self._trusted(authserv_id.lower()))

    def _trusted(self, name: str) -> Iterator[Check]:
        """The sender's own headers may follow ours directly, so stop wherever ours could end."""
        seen: set[str] = set()
        for number, results in enumerate(self._written_by(name)):
            yield from (check for check in results.checks if check.method in results.methods - seen)
            seen |= results.methods
            # A server that puts all in one header leaves out the checks that did not apply.
            has_all = len(results.methods) > 1 or (number == 0 and "spf" in results.methods)
            failed = any(check[:2] == ("dmarc", "fail") for check in results.checks)
            if has_all or failed or not results.checks:
                return

    def _written_by(self, name: str) -> list[Results]:
        top = self.headers[0]
        if top.server in ("", "mx.microsoft.com") and any(_within(name, m) for m in MICROSOFT):
            return [top]
        # Other checks, such as BIMI, may come first and under another name.
        rest = list(
            dropwhile(
                lambda each: each.checks and not each.methods and not _within(each.server, name),
                self.headers,
            )
        )
        # A server removes forged headers that bear its own name, but not a name under that.
        if rest and rest[0].server == name:
            return list(takewhile(lambda each: each.server == name, rest))
        return list(takewhile(lambda each: _within(each.server, name), rest))


def authentication_of(headers: Headers) -> Authentication | None:
    """A Received line among the results begins an earlier hop, which the sender can make up."""
    fields = headers.in_order("authentication-results", "received")
    from_first = dropwhile(lambda field: field[0] == "received", fields)
    one_hop = takewhile(lambda field: field[0] != "received", from_first)
    found = tuple(_results(value.lower()) for _, value in islice(one_hop, MOST_HEADERS))
    return Authentication(found) if found else None


def is_from_own_tenant(headers: Headers, authserv_id: str) -> bool:
    """Microsoft 365 makes no check inside a tenant. It removes this header from outside mail."""
    at_microsoft = any(_within(authserv_id.lower(), name) for name in MICROSOFT)
    marks = [value for _, value in headers.in_order("x-ms-exchange-organization-authas")]
    return at_microsoft and [mark.strip().lower() for mark in marks] == ["internal"]


def _results(value: str) -> Results:
    first, *rest = split(value, ";")
    if "=" in first:
        first, rest = "", [first, *rest]
    server = next(iter(first.split()), "").strip('"')
    return Results(server, tuple(filter(None, map(_check, rest))))


def _check(result: str) -> Check | None:
    pairs = [pair for pair in PAIR.findall(result) if pair[0]]
    if not pairs or not pairs[0][1]:
        return None
    method = pairs[0][0].partition("/")[0]
    named = (value for key in PROPERTIES.get(method, ()) for name, value in pairs if name == key)
    return Check(method, pairs[0][1], next(named, "").rpartition("@")[2].strip('"'))


def _within(name: str, parent: str) -> bool:
    return name == parent or ("." in parent and name.endswith(f".{parent}"))


def _aligned(one: str, other: str) -> bool:
    """Siblings are left out: telling them from strangers takes the public suffix list."""
    return _within(one, other) or _within(other, one)

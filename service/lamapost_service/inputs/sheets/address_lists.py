"""Several people in one field: `Núria <nuria@example.org>, hide@example.org, anna`."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

# Contact apps put direction marks around an address, and web pages put soft breaks into it.
INVISIBLE = dict.fromkeys(map(ord, "\xad\u061c\u200b\u200e\u200f\u2060\ufeff")) | dict.fromkeys(
    [*range(0x202A, 0x202F), *range(0x2066, 0x206A)]
)
# Japanese keyboards give the wide forms. Names keep their other wide characters.
_NARROW = str.maketrans("＜＞＠，；、\xa0", "<>@,;, ") | INVISIBLE
# Outlook writes this after every address that is typed.
_MAILTO = re.compile(r"(@[\w.-]++) ?<mailto:[^<>]*+>")
# No part gives back what it took, and each stops at the next bracket or after 300 characters.
_PIECE = re.compile(
    r"""[<(\[]\s*+(?:mailto:)?+(?P<bracketed>[^<>()\[\]@]*+@[^<>()\[\]]*+)[>)\]]
    | <(?P<mistyped>[^<>]*+)>
    | (?:mailto:)?+(?P<bare>(?:"[^"\s]{0,64}+"|[^\s,;<>()"@]{0,300}+)@[^\s,;<>()]*+)
    | "(?P<quoted>(?:[^"\\]|\\.){0,300}+)"
    | (?P<separator>[,;])
    | (?P<word>[^\s,;<(\["]+|\s+|.)""",
    re.VERBOSE | re.IGNORECASE,
)
# After an address, this joins the next person on and is no part of their name.
_JOINER = re.compile(r"^(?:and|i|y|und|&|\+|と)(?:\s+|$)")
# The number or bullet of a list's item, and the dash between its name and its address.
_LIST_MARKS = re.compile(r"^(?:\d{1,3}[.)]|[-\u2013•*])(?:\s+|$)|\s[-\u2013\u2014]$")


class Entry(NamedTuple):
    """As typed, and not checked yet. With no address, the name is a player's."""

    name: str
    address: str = ""


def read_list(text: str, most: int | None = None) -> list[Entry]:
    """Entries are parted by lines, commas or semicolons, and an address always ends one.

    Reading stops after `most` entries.

    `email.utils.getaddresses` would drop the whole list for one mistake, and takes no bare name.
    """
    lines = _MAILTO.sub(r"\1", text.translate(_NARROW)).splitlines()
    entries = (entry for line in lines for entry in _entries(line) if any(entry))
    return list(islice(entries, most))


def has_address(text: str) -> bool:
    return "@" in text or "＠" in text


def _entries(line: str) -> Iterator[Entry]:
    # Outlook parts people by semicolons, and writes Puig, Núria <address> with no quotes.
    by_semicolons = ";" in line and any(piece[0] == ";" for piece in _PIECE.finditer(line))
    words: list[str] = []
    follows_address = False
    for piece in _PIECE.finditer(line):
        kind = str(piece.lastgroup)
        if kind in ("bracketed", "mistyped", "bare"):
            # Mail programs repeat the address where they know no name.
            name = "" if has_address(_name(words)) else _name(words)
            if '"' not in line:
                name = _LIST_MARKS.sub("", name)
            if follows_address:
                name = _JOINER.sub("", name)
            yield Entry(name, piece[kind].strip().rstrip(".。"))
            words, follows_address = [], True
        elif kind == "quoted":
            words.append(re.sub(r"\\(.)", r"\1", piece[kind]))
        elif kind == "word" or (by_semicolons and piece[0] == ","):
            words.append(piece[0])
        elif words:
            yield _alone(_name(words), follows_address)
            words, follows_address = [], False
    yield _alone(_name(words), follows_address)


def _alone(text: str, follows_address: bool) -> Entry:
    text = _JOINER.sub("", text) if follows_address else text
    return Entry("", text) if has_address(text) else Entry(text)


def _name(words: list[str]) -> str:
    name = "".join(words).strip().strip(",:").strip()
    return name[1:-1] if name[:1] == name[-1:] == "'" else name

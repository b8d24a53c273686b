"""Joining the lines that a mail program broke, so that a sentence's last word is no command."""

import re
import unicodedata

# Programs wrap at 70 to 80 columns.
NARROWEST, WIDEST = 70, 80
FINISHED = re.compile(r"(?:[^\w,'’、]|://\S*|@\S*)$")


def unflowed(text: str, delete_space: bool) -> list[str]:
    """The lines of format=flowed text (RFC 3676)."""
    pieces: list[str] = []
    open_at = None
    for line in text.split("\n"):
        content = line.lstrip(">")
        depth = len(line) - len(content)
        content = content.removeprefix(" ")
        if open_at != depth or content in ("-- ", ""):
            pieces.append("\n" + ">" * depth)
        flows = content.endswith(" ") and content != "-- " and not content.isspace()
        pieces.append(content[:-1] if flows and delete_space else content)
        open_at = depth if flows else None
    return "".join(pieces).split("\n")[1:]


def unwrapped(text: str) -> list[str]:
    """The lines of text that may have been wrapped with nothing to show for it."""
    pieces: list[str] = []
    above = ""
    for line in text.split("\n"):
        if _continues(above.rstrip(), line):
            pieces.append(" " + line if line[0].isascii() else line)
        else:
            pieces.append("\n" + line)
        above = line
    return "".join(pieces).split("\n")[1:]


def _continues(above: str, line: str) -> bool:
    if not NARROWEST // 3 < len(above) <= WIDEST or not line[:1].isalnum() or line[0].isupper():
        return False
    width = _width(above)
    no_room = width + 1 + _width(line.split(maxsplit=1)[0][:12]) >= NARROWEST
    # A line with a colon or an address may be an attribution, which must stay apart.
    apart = "@" in line or ":" in line or FINISHED.search(above)
    return no_room and width <= WIDEST and not apart


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in text)

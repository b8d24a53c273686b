"""The warning that a school's or a company's server puts above mail from outside."""

import re

from lamapost_service.i18n.folding import fold
from lamapost_service.incoming_mail.reading.grammar.patterns import in_any_language

MOST_LINES = 16
LONGEST_LINE = 500
_OUTSIDE, _MAIL = in_any_language("outside"), in_any_language("mail_words")
BANNER = re.compile(
    rf"{_OUTSIDE}.{{0,200}}{_MAIL}|{_MAIL}.{{0,200}}{_OUTSIDE}|^\W*+{_OUTSIDE}\W*+$"
    rf"|^\W*+{in_any_language('cautions')}\W*?(?:[:!】\]]|$)|{in_any_language('first_contact')}"
)
ADVICE = re.compile(in_any_language("banner_advice"))
RULE = re.compile(r"[\W_]*")


def without_banner(lines: list[str]) -> list[str]:
    """Its title and its rules look like the start of a quote, which would hide the move."""
    seen, count = False, 0
    for line in lines[:MOST_LINES]:
        text = fold(line[:LONGEST_LINE])
        seen = seen or (not text.startswith(">") and BANNER.search(text) is not None)
        belongs = BANNER.search(text) or RULE.fullmatch(text) or (seen and ADVICE.search(text))
        if text.startswith(">") or not belongs:
            break
        count += 1
    return lines[count:] if seen else lines

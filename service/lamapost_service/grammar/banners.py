"""The warning that a school's or a company's server puts above mail from outside."""

import re
from functools import cache

from lamapost_service.grammar.vocabulary import (
    EVERY_LANGUAGE,
)
from lamapost_service.i18n.folding import fold

MOST_LINES = 16
LONGEST_LINE = 500
RULE = re.compile(r"[\W_]*")


def without_banner(lines: list[str]) -> list[str]:
    """Its title and its rules look like the start of a quote, which would hide the move."""
    (banner, advice), seen, count = _patterns(), False, 0
    for line in lines[:MOST_LINES]:
        text = fold(line[:LONGEST_LINE])
        seen = seen or (not text.startswith(">") and banner.search(text) is not None)
        belongs = banner.search(text) or RULE.fullmatch(text) or (seen and advice.search(text))
        if text.startswith(">") or not belongs:
            break
        count += 1
    return lines[count:] if seen else lines


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    names = ("outside", "mail_words", "cautions", "first_contact", "banner_advice")
    outside, mail, cautions, first_contact, advice = map(EVERY_LANGUAGE.group, names)
    banner = (
        rf"{outside}.{{0,200}}{mail}|{mail}.{{0,200}}{outside}|^\W*+{outside}\W*+$"
        rf"|^\W*+{cautions}\W*?(?:[:!】\]]|$)|{first_contact}"
    )
    return re.compile(banner), re.compile(advice)

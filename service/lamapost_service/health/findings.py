"""What a check found."""

from datetime import timedelta
from typing import Literal, NamedTuple

from babel.dates import format_timedelta


class Finding(NamedTuple):
    level: Literal["ok", "warning", "error"]
    # In English, for someone who has a shell.
    text: str
    # The key of its plain words in `advice.TROUBLES`, unless it is `ok`.
    trouble: str = ""


def ok(text: str) -> Finding:
    return Finding("ok", text)


def warning(text: str, trouble: str = "other") -> Finding:
    """The site works, but the operator should know."""
    return Finding("warning", text, trouble)


def error(text: str, trouble: str = "other") -> Finding:
    return Finding("error", text, trouble)


def duration(seconds: float) -> str:
    return format_timedelta(timedelta(seconds=seconds), threshold=2, locale="en")

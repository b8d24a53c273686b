"""The three languages, and their Babel catalogues. `make catalogues` keeps those current."""

import io
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from werkzeug.datastructures import LanguageAccept

LOCALES = ("en", "ca", "ja")


def N_(message: str) -> str:
    """Mark a message for the catalogues. Whoever shows it translates it."""
    return message


def best_locale(asked: LanguageAccept) -> str:
    """The first language that is ours, so that `ja-JP, en;q=0.5` is Japanese."""
    named = (tag.partition("-")[0].lower() for tag, quality in asked if quality)
    return next((each for each in named if each in LOCALES), "en")


@cache
def translations(locale: str) -> NullTranslations:
    if locale == "en":
        return NullTranslations()
    # Compiled on first use, so that a checkout needs no build step.
    compiled = io.BytesIO()
    with (files("lamapost_service") / "locales" / locale / "messages.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return GNUTranslations(compiled)

"""The languages, which are the folders of `locales/`, and their Babel catalogues."""

import io
import tomllib
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from werkzeug.datastructures import LanguageAccept

FOLDERS = files("lamapost_service") / "locales"


def read_toml(locale: str, name: str) -> dict[str, Any]:
    return tomllib.loads((FOLDERS / locale / name).read_text(encoding="utf-8"))


_FOUND = {each.name for each in FOLDERS.iterdir() if (each / "language.toml").is_file()}
LOCALES = ("en", *sorted(_FOUND - {"en"}))
_FACTS = {locale: read_toml(locale, "language.toml") for locale in LOCALES}
# What each language calls itself.
NAMES: dict[str, str] = {locale: facts["name"] for locale, facts in _FACTS.items()}


def space(locale: str) -> str:
    """What stands between two words, or two sentences."""
    return " " if _FACTS[locale]["spaced"] else ""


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
    with (FOLDERS / locale / "messages.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return GNUTranslations(compiled)

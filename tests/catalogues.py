"""`make catalogues`: brings each language's catalogue in line with the messages in the source."""

from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from babel.messages.pofile import read_po, write_po

import lamapost_service
from lamapost_service.i18n.languages import LOCALES

PACKAGE = Path(lamapost_service.__file__).parent
TRANSLATED = [locale for locale in LOCALES if locale != "en"]


def path_of(locale):
    return PACKAGE / "locales" / locale / "messages.po"


def read(locale):
    with path_of(locale).open("rb") as source:
        return read_po(source, abort_invalid=True)


def messages():
    found, options = {}, {"silent": "false"}
    for method, pattern in (("python", "*.py"), ("jinja2", "*.html")):
        for path in sorted(PACKAGE.rglob(pattern)):
            for _, message, *_ in extract_from_file(
                method, path, DEFAULT_KEYWORDS, options=options
            ):
                found[message] = None
    return list(found)


def updated(locale, wanted):
    catalogue, template = read(locale), Catalog()
    for message in wanted:
        template.add(message)
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    return catalogue


def write(locale, catalogue):
    with path_of(locale).open("wb") as target:
        write_po(target, catalogue, width=100, sort_output=True, ignore_obsolete=True)


def main():
    wanted = messages()
    for locale in TRANSLATED:
        write(locale, catalogue := updated(locale, wanted))
        for entry in (each for each in catalogue if each.id and not any(each.string or "")):
            print(f"{locale} lacks: {entry.id}")


if __name__ == "__main__":
    main()

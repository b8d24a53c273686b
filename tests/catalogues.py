"""`make catalogues`: brings each catalogue in line with the messages in its sources."""

from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from babel.messages.pofile import read_po, write_po

import lamapost_service
from lamapost_service.languages import LOCALES

PACKAGE = Path(lamapost_service.__file__).parent
TRANSLATED = [locale for locale in LOCALES if locale != "en"]
_ROOMS = (
    "accounts",
    "admin",
    "api",
    "games",
    "inputs",
    "invitations",
    "leagues",
    "lobby",
    "results",
    "store",
)
SOURCES = {
    "pages": ["web/**/*.py", "web/templates/**/*.html"],
    "pages-apps": [
        "web/account/consent.py",
        "web/account/webhook.py",
        "web/templates/apps/*.html",
        "web/templates/settings/webhook*.html",
    ],
    "pages-joining": ["web/lobby/invitation.py", "web/templates/links/invitation*.html"],
    "pages-leagues": [
        "web/leagues/*.py",
        "web/lobby/waiting_table.py",
        "web/templates/leagues/*.html",
        "web/templates/table/invitations.html",
        "web/templates/table/onlooker.html",
    ],
    "mail": ["notifications/mail/**/*.py"],
    "mail-leagues": ["notifications/mail/writing/leagues.py"],
    "events": ["notifications/*.py", "notifications/webhooks/formats.py"],
    "replies": [
        "mail/**/*.py",
        *(
            f"notifications/mail/writing/{name}.py"
            for name in ("account", "answers", "guest_answers", "guide", "notes")
        ),
    ],
    "refusals-sheets": ["inputs/sheets/*.py"],
    "refusals": [
        "*.py",
        *(f"{room}/*.py" for room in _ROOMS),
        "accounts/oauth/*.py",
        *(
            f"notifications/webhooks/{name}.py"
            for name in ("deliveries", "subscriptions", "targets")
        ),
    ],
    "reviews": ["results/reasons.py"],
    "pages-push": [
        "web/account/notifications.py",
        "web/templates/offline.html",
        "web/templates/settings/notifications.html",
    ],
    "events-push": ["notifications/push/messages.py"],
    "refusals-push": ["inputs/push.py", "notifications/push/subscriptions.py"],
}


def path_of(domain, locale):
    return PACKAGE / "locales" / locale / f"{domain}.po"


def read(domain, locale):
    with path_of(domain, locale).open("rb") as source:
        return read_po(source, abort_invalid=True)


def sources(domain):
    """A file that several catalogues name belongs to the last of them."""
    owners = {
        path: each
        for each, patterns in SOURCES.items()
        for pattern in patterns
        for path in sorted(PACKAGE.glob(pattern))
    }
    return [path for path, owner in owners.items() if owner == domain]


def template(domain):
    found = Catalog()
    for path in sources(domain):
        method = "python" if path.suffix == ".py" else "jinja2"
        options = {"silent": "false"}
        for _, message, *_ in extract_from_file(method, path, DEFAULT_KEYWORDS, options=options):
            found.add(message)
    return found


def write(domain, locale, catalogue):
    with path_of(domain, locale).open("wb") as target:
        write_po(target, catalogue, width=100, sort_output=True, ignore_obsolete=True)


def main():
    for domain in SOURCES:
        wanted = template(domain)
        for locale in TRANSLATED:
            catalogue = read(domain, locale)
            catalogue.update(wanted, no_fuzzy_matching=True, update_creation_date=False)
            write(domain, locale, catalogue)
            for entry in (each for each in catalogue if each.id and not any(each.string or "")):
                print(f"{locale}/{domain}.po lacks: {entry.id}")


if __name__ == "__main__":
    main()

"""Why a try failed. It is stored in English, as the API gives it, and translated when shown."""

import re

from lamapost_service.i18n.languages import N_, translations

UNRESOLVED = N_("The name %(host)s does not resolve.")
NOT_PUBLIC = N_("%(host)s is not on the public internet.")
ANSWERED = N_("The receiver answered %(status)s.")
REDIRECTED = N_("The receiver answered %(status)s. Redirects are not followed.")
SILENT = N_("There was no answer within %(seconds)s seconds.")
BAD_CERTIFICATE = N_("The certificate is not valid: %(reason)s")
INSECURE = N_("No secure connection could be made.")
CLOSED = N_("The connection failed: it was closed with no answer.")
REFUSED = N_("The connection failed: Connection refused.")
BROKEN = N_("The connection failed: %(reason)s.")
NOT_HTTP = N_("The answer was not HTTP, or its headers were too large.")

# A sentence stands before any shorter one that it would also fit.
_WITH_FACTS = (UNRESOLVED, NOT_PUBLIC, REDIRECTED, ANSWERED, SILENT, BAD_CERTIFICATE, BROKEN)


def in_language(locale: str, stored: str) -> str:
    translate = translations(locale).gettext
    if (whole := translate(stored)) != stored:
        return whole
    for message in _WITH_FACTS:
        pattern = re.sub(r"%\\\((\w+)\\\)s", r"(?P<\1>.+)", re.escape(message))
        if found := re.fullmatch(pattern, stored):
            return translate(message) % found.groupdict()
    return stored

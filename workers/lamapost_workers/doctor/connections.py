"""The site's own address, and the mail servers. No mail is sent or fetched."""

import ssl
from collections.abc import Iterator
from contextlib import closing
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from urllib.parse import urlsplit

from lamapost_service import monitoring
from lamapost_service.health.findings import Finding, error, ok, warning
from lamapost_service.notifications.outgoing_mail import delivery, smtp_session
from lamapost_service.site import Site
from lamapost_workers.mail import inbox, mail_advice

_HTTP_SECONDS = 10


def base_url(site: Site) -> Iterator[Finding]:
    if not (url := site.settings.base_url):
        yield warning(
            "LAMAPOST_BASE_URL is not set, so links in mail may work on no other machine.",
            "no_address",
        )
        return
    mend = "Check LAMAPOST_BASE_URL, and where the proxy sends it."
    try:
        answer = _ask_health(url)
    except ssl.SSLCertVerificationError as fault:
        yield error(
            f"The certificate of {url} is refused: {fault.verify_message}. Renew or mend it.",
            "certificate",
        )
    except (OSError, HTTPException, UnicodeError) as fault:
        yield error(
            f"{url} cannot be reached: {fault!s:.200}. Is the site started? {mend}", "unreachable"
        )
    else:
        mark = answer.getheader(monitoring.SITE_HEADER)
        if mark == monitoring.site_mark(site):
            yield ok(f"{url} reaches this site.")
        elif mark:
            yield error(
                f"{url} reaches another lamapost, with another secret key. {mend}", "wrong_address"
            )
        elif moved_to := answer.getheader("Location"):
            yield error(f"{url} redirects to {moved_to!r}. {mend}", "wrong_address")
        else:
            yield error(
                f"{url} answers {answer.status}, but not as this site does. {mend}", "wrong_address"
            )


def smtp(site: Site) -> Iterator[Finding]:
    if not (url := site.settings.smtp_url):
        kept = delivery.maildir(site.settings)
        yield warning(
            f"LAMAPOST_SMTP_URL is not set, so mail reaches nobody, and is kept in {kept}.",
            "no_mail",
        )
        return
    try:
        with smtp_session.opened(site.settings):
            pass
    except mail_advice.FAULTS as fault:
        yield error(
            mail_advice.explain(site.settings, "LAMAPOST_SMTP_URL does not work", fault), "mail_out"
        )
    else:
        yield ok("The login works." if urlsplit(url).username else "It answers, with no login.")


def imap(site: Site) -> Iterator[Finding]:
    if not site.settings.imap_url:
        yield ok("None is set. Replies must come by SMTP, or through `lamapost mail receive`.")
        return
    try:
        with inbox.opened(site.settings):
            pass
    except mail_advice.FAULTS as fault:
        yield error(
            mail_advice.explain(site.settings, "LAMAPOST_IMAP_URL does not work", fault), "mail_in"
        )
    else:
        yield ok("The login works, and the folder opens.")


def _ask_health(url: str) -> HTTPResponse:
    """Follows no redirect and uses no proxy, since the settings name neither."""
    parts = urlsplit(url)
    kind = HTTPSConnection if parts.scheme == "https" else HTTPConnection
    with closing(kind(parts.netloc, timeout=_HTTP_SECONDS)) as connection:
        connection.request("GET", f"{parts.path}/healthz", headers={"User-Agent": "lamapost"})
        with connection.getresponse() as answer:
            return answer

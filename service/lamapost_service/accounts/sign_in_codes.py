"""The code in a sign-in mail, for a site installed on an iPhone, which no link can sign in.

A code is the seed of a sign-in token, so it lasts and ends as the mail's link does. An account has
one at a time, and its wrong tries are counted in the database, whatever the rate limits are.
"""

import hmac
import unicodedata
from collections.abc import Collection

import sqlalchemy as sa

from lamapost_service.accounts import mail_tokens, recovery, tokens
from lamapost_service.accounts.mail_tokens import MailToken
from lamapost_service.errors import InvalidField
from lamapost_service.i18n.languages import N_
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.models import MailTokenRow

DIGITS = 9
TRIES = 5
_PURPOSE = "sign-in"


def issue(site: Site, player_id: str, address: str, seed: str, now: float) -> str:
    """Gives the code in groups of three. The same seed gives the same, with no new tries."""
    code = f"{int.from_bytes(site.sign('sign-in code', seed)) % 10**DIGITS:0{DIGITS}}"
    with site.db.write() as connection:
        token = mail_tokens.issue(site, _PURPOSE, MailToken(player_id, address=address), code, now)
        is_this = MailTokenRow.hash == mail_tokens.hashed(token)
        fresh = sa.update(MailTokenRow).where(is_this, MailTokenRow.tries_left.is_(None))
        if connection.execute(fresh.values(tries_left=TRIES)).rowcount:
            older = sa.update(MailTokenRow).where(*_codes_of(player_id), ~is_this)
            connection.execute(older.values(tries_left=0))
    return " ".join(code[start : start + 3] for start in range(0, DIGITS, 3))


def sign_in(
    site: Site,
    login: str,
    code: str,
    client: str,
    now: float,
    browser: bool = False,
    scopes: Collection[str] | None = None,
) -> tokens.MadeToken:
    """Nothing shows whether the login exists, or has a code."""
    site.limits.spend("sign_ins_from_client", client)
    digits = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", code)))
    if not (len(digits) == DIGITS and digits.isascii() and digits.isdigit()):
        raise InvalidField("code", N_("The code has nine digits."))
    player = people.by_login(site.db, login)
    if player and not player.disabled_at and (token := _try(site, player.id, digits, now)):
        return recovery.sign_in(site, token, now, browser, scopes)
    wrong = N_(
        "The name or the code is wrong. Only the newest code works, for an hour and five tries."
    )
    raise InvalidField("code", wrong)


def _try(site: Site, player_id: str, digits: str, now: float) -> str | None:
    """The try is counted before it is judged, so that many at once cannot pass the limit."""
    live = (
        MailTokenRow.tries_left > 0,
        MailTokenRow.expires_at > now,
        MailTokenRow.used_at.is_(None),
    )
    count = sa.update(MailTokenRow).where(*_codes_of(player_id), *live)
    count = count.values(tries_left=MailTokenRow.tries_left - 1)
    with site.db.write() as connection:
        found = connection.execute(count.returning(MailTokenRow.hash, MailTokenRow.address)).first()
    if found is None:
        return None
    token = mail_tokens.derive(site, _PURPOSE, MailToken(player_id, address=found.address), digits)
    return token if hmac.compare_digest(mail_tokens.hashed(token), found.hash) else None


def _codes_of(player_id: str) -> tuple[sa.ColumnElement[bool], ...]:
    return MailTokenRow.player_id == player_id, MailTokenRow.tries_left.is_not(None)

"""The codes of both grants, from a client's request to the one token that each gives."""

import unicodedata
from typing import NamedTuple, TypedDict, Unpack

import sqlalchemy as sa

from lamapost_service.accounts import tokens
from lamapost_service.accounts.oauth import clients
from lamapost_service.common.times import DAY
from lamapost_service.errors import InvalidField
from lamapost_service.i18n.languages import N_
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.models import ClientRow, CodeRow, TokenRow

CODE_SECONDS = 120
# Long enough to wait for a sign-in mail.
DEVICE_SECONDS = 30 * 60
# So that a late use is still known to be late, or to be a second use.
KEPT_AFTER_EXPIRY = DAY


class Consent(NamedTuple):
    """What a player is asked."""

    client_name: str
    scopes: list[str]
    # One of these, by the grant.
    redirect_uri: str | None = None
    user_code: str | None = None


class _Details(TypedDict, total=False):
    player_id: str
    allowed: bool
    redirect_uri: str | None
    challenge: str
    user_code: str


def save(
    site: Site, code: str, client_id: str, scope: str, expires_at: float, **more: Unpack[_Details]
) -> None:
    insert = sa.insert(CodeRow).values(
        hash=tokens.hashed(code), client_id=client_id, scopes=scope.split(), expires_at=expires_at
    )
    site.db.execute(insert.values(**more))


def find(site: Site, code: str) -> CodeRow | None:
    """For use in a transaction, which then holds the lock of the player who has answered."""
    query = sa.select(CodeRow).filter_by(hash=tokens.hashed(code))
    row = site.db.first(query)
    if row is None or row.player_id is None:
        return row
    player = people.get(site.db, row.player_id, lock=True)
    return None if player.disabled_at or player.deleted_at else site.db.first(query)


def redeem(site: Site, code: CodeRow, client: ClientRow, now: float) -> tokens.MadeToken:
    ends = now + clients.TOKEN_SECONDS
    made = tokens.issue(
        site, str(code.player_id), now, client.name, code.scopes, ends, client_id=client.id
    )
    site.db.execute(sa.update(CodeRow).filter_by(hash=code.hash).values(token_id=made["id"]))
    clients.note_link(site, client.id, now)
    return made


def end_token(site: Site, code: CodeRow) -> None:
    tokens.end(site, str(code.player_id), TokenRow.id == code.token_id)


def note_poll(site: Site, code: CodeRow, now: float) -> None:
    site.db.execute(sa.update(CodeRow).filter_by(hash=code.hash).values(polled_at=now))


def by_user_code(site: Site, user_code: str) -> CodeRow | None:
    return site.db.first(sa.select(CodeRow).filter_by(user_code=user_code))


def device_consent(site: Site, player_id: str, typed: str, client: str, now: float) -> Consent:
    code = _entered(site, player_id, typed, client, now)
    asking = clients.find(site, code.client_id)
    if asking is None or code.player_id is not None:
        raise _unknown()
    return Consent(asking.name, code.scopes, user_code=code.user_code)


def answer_device(
    site: Site, caller: tokens.Caller, typed: str, allowed: bool, client: str, now: float
) -> None:
    """The first answer stands. Giving it again, as a second click does, is harmless."""
    code = _entered(site, caller.player_id, typed, client, now)
    answer = {"player_id": caller.player_id, "allowed": allowed}
    same = sa.and_(CodeRow.player_id == caller.player_id, CodeRow.allowed == allowed)
    update = sa.update(CodeRow).where(CodeRow.hash == code.hash, CodeRow.player_id.is_(None) | same)
    if not site.db.execute(update.values(answer)):
        raise _unknown()


def _entered(site: Site, player_id: str, typed: str, client: str, now: float) -> CodeRow:
    """A user code is short, so guesses are limited by account and by network address."""
    site.limits.spend("device_code_entries", player_id)
    site.limits.spend("device_code_entries_from_client", client)
    folded = unicodedata.normalize("NFKC", typed[:100]).upper()
    letters = "".join(each for each in folded if each.isascii() and each.isalnum())
    code = by_user_code(site, f"{letters[:4]}-{letters[4:]}")
    if code is None or code.expires_at <= now:
        raise _unknown()
    return code


def _unknown() -> InvalidField:
    message = N_("That code is wrong, used or expired. Check it, or ask the app for a new one.")
    return InvalidField("user_code", message)

"""Signing in by mail, and changing or resetting the password."""

from collections.abc import Collection
from typing import Literal

import sqlalchemy as sa

from lamapost_service.accounts import addresses, mail_tokens, passwords, tokens
from lamapost_service.jobs import notices
from lamapost_service.jobs.notices import Notice
from lamapost_service.jobs.payloads import MailPayload
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.models import CodeRow, PlayerRow, TokenRow


def ask(
    site: Site,
    kind: Literal["sign_in", "reset"],
    login: str,
    client: str,
    now: float,
    next_page: str | None = None,
) -> None:
    """Mail a link, which leads on to `next_page`. Nothing shows whether the login exists."""
    site.limits.spend("sign_ins_from_client", client)
    player = people.by_login(site.db, login)
    reachable = player and player.mail_to and not player.disabled_at
    if player and reachable and site.limits.allows("account_mail", player.id):
        data: MailPayload = {"kind": kind, "next_page": next_page} if next_page else {"kind": kind}
        notices.store(site, Notice(data, player.id), now)


def sign_in(
    site: Site, token: str, now: float, browser: bool = False, scopes: Collection[str] | None = None
) -> tokens.MadeToken:
    with site.db.write():
        player = _spend(site, "sign-in", token, now)
        return tokens.issue(site, player.id, now, scopes=scopes, browser=browser, by_mail=True)


def reset(site: Site, token: str, password: str, now: float) -> str:
    """Set a new password, and end every token, sign-in and consent. Gives the player's id."""
    mail_tokens.find(site, "reset", token, now)
    return _reset(site, token, passwords.hashed(password), now)


def reset_in_browser(site: Site, token: str, password: str, now: float) -> tokens.MadeToken:
    """As `reset`, and then the browser that asked is the only one signed in."""
    mail_tokens.find(site, "reset", token, now)
    secret = passwords.hashed(password)
    with site.db.write():
        return tokens.issue(site, _reset(site, token, secret, now), now, browser=True)


def change_password(
    site: Site, caller: tokens.Caller, before: PlayerRow, secret: str, now: float
) -> None:
    """End other browsers' sign-ins and every linked app. A player's own API tokens go on."""
    people.update(site.db, before.id, password_hash=secret)
    other_browsers = TokenRow.browser & (TokenRow.id != caller.token_id)
    tokens.end(site, before.id, other_browsers | TokenRow.client_id.is_not(None))
    site.db.execute(sa.delete(CodeRow).filter_by(player_id=before.id))
    mail_tokens.void(site, before.id, "sign-in", "reset")
    announce_password(site, before, now)


def announce_password(site: Site, before: PlayerRow, now: float, by_reset: bool = False) -> None:
    """To the address as it was, since the change that set the password may have removed it."""
    if before.mail_to:
        data: MailPayload = {
            "kind": "password",
            "address": before.mail_to,
            "how": "reset" if by_reset else "changed" if before.password_hash else "set",
        }
        notices.store(site, Notice(data, before.id), now)


def _reset(site: Site, token: str, secret: str, now: float) -> str:
    with site.db.write():
        player = _spend(site, "reset", token, now)
        people.update(site.db, player.id, password_hash=secret)
        for each in people.with_children(site.db, player.id):
            tokens.end(site, each)
            mail_tokens.void(site, each, "sign-in", "reset", "delete", "reply-delete")
            # Whoever had the old password could confirm an address of theirs later, and get in.
            addresses.remove_unconfirmed(site, each)
        site.db.execute(sa.delete(CodeRow).filter_by(player_id=player.id))
        announce_password(site, player, now, by_reset=True)
    return player.id


def _spend(site: Site, purpose: str, token: str, now: float) -> PlayerRow:
    return people.get(site.db, str(mail_tokens.spend(site, purpose, token, now).player_id))

"""The limit on wrong passwords: one allowance an account, however the account is named.

A try is counted before the slow check, so that many at once cannot pass the limit, and is given
back if it was right.
"""

from contextlib import suppress

from lamapost_service.accounts import passwords
from lamapost_service.errors import ServiceError
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.models import PlayerRow

_RATE = "sign_ins_to_account"


def check_login(site: Site, login: str, password: str) -> PlayerRow | None:
    """The player whose login and password these are.

    Only the count for the login as typed refuses openly, and it is the same whether or not that
    login exists. An account at its limit answers as to a wrong password, since a refusal would
    show that this login and another are one account.
    """
    typed = f"login {people.name_key(login)}"
    site.limits.spend(_RATE, typed)
    player = people.by_login(site.db, login)
    account = player.id if player else f"unknown {typed}"
    allowed = site.limits.allows(_RATE, account)
    if not passwords.matches(player.password_hash if player and allowed else None, password):
        return None
    _give_back(site, typed, account)
    return player


def check_own(site: Site, player: PlayerRow, password: str) -> bool:
    """For someone who is signed in, and so may be told that the account is at its limit."""
    # Right passwords take as long to check as wrong ones.
    site.limits.spend("sign_ins_from_client", player.id)
    site.limits.spend(_RATE, player.id)
    if right := passwords.matches(player.password_hash, password):
        _give_back(site, player.id)
    return right


def _give_back(site: Site, *counts: str) -> None:
    for who in counts:
        # Other tries may have passed the limit meanwhile.
        with suppress(ServiceError):
            site.limits.spend(_RATE, who, cost=-1)

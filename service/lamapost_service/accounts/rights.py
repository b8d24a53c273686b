"""What a child, or the guest of a live table, may not do. Both can play wherever they sit.

A use case asks here before it lets a player reach beyond those tables.
"""

from typing import Literal, TypeAlias, get_args

from lamapost_service.errors import ServiceError
from lamapost_service.i18n.languages import N_
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.models import PlayerRow

Right: TypeAlias = Literal[
    # Make a game or a league, which invites people.
    "organise",
    # Take a seat or a place in a league that nobody has given them.
    "join",
    # Ask for a rematch, and take a seat in one or, with its code, at a live table.
    "play_on",
    # See players, the lobby, public games and leagues, and the leaderboard.
    "browse",
    # Have an address, a password and settings, and export or delete the account.
    "account",
    # Make webhooks and link apps.
    "programs",
    # Add a child.
    "children",
]

_CHILD = N_("A child's account cannot do this. Ask the grown-up who looks after it.")
_GUEST = N_("You are a guest at one table. To do more on this site, you need an invitation.")
_OF_GUESTS = ("play_on", "account")


def refusal(site: Site, player: PlayerRow, right: Right) -> str | None:
    """Why this player lacks the right, as a catalogue entry."""
    if player.guardian_id:
        return _CHILD
    if player.guest and site.settings.sign_up != "open" and right not in _OF_GUESTS:
        return _GUEST
    return None


def of(site: Site, player: PlayerRow) -> list[str]:
    return [right for right in get_args(Right) if not refusal(site, player, right)]


def has(site: Site, player_id: str, right: Right) -> bool:
    """Someone who is not signed in has the empty id, and no limit of this kind."""
    return not (player_id and refusal(site, people.get(site.db, player_id), right))


def require(site: Site, player_id: str, right: Right) -> None:
    if player_id and (why := refusal(site, people.get(site.db, player_id), right)):
        raise ServiceError("forbidden", why)


def admit_guest(site: Site, player_id: str) -> None:
    """An invitation to an address would make a new account, so it ends a guest's limits too."""
    people.update(site.db, player_id, guest=False)

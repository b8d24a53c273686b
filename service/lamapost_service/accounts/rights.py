"""What a limited account may not do. It can always play at the tables where it sits.

A use case asks here before it lets a player reach beyond those tables.
"""

from typing import Literal, TypeAlias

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
    # Ask for a rematch, or take a seat in one.
    "rematch",
    # See players, the lobby, public games and leagues, and the leaderboard.
    "browse",
    # Have an address or a password, and export or delete the account.
    "account",
    # Make webhooks and link apps.
    "programs",
    # Add a child.
    "children",
]

_CHILD = N_("A child's seat cannot do this. Ask the grown-up who looks after it.")


def refusal(site: Site, player: PlayerRow, right: Right) -> str | None:
    """Why this player lacks the right, as a catalogue entry."""
    if player.guardian_id:
        return _CHILD
    return None


def has(site: Site, player_id: str, right: Right) -> bool:
    """Someone who is not signed in has the empty id, and no limit of this kind."""
    return not (player_id and refusal(site, people.get(site.db, player_id), right))


def require(site: Site, player_id: str, right: Right) -> None:
    if player_id and (why := refusal(site, people.get(site.db, player_id), right)):
        raise ServiceError("forbidden", why)

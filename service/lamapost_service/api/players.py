"""Other players."""

from lamapost_service.accounts import directory, rights
from lamapost_service.api import queries
from lamapost_service.api.operations import Call, Operation
from lamapost_service.common.paging import Page
from lamapost_service.games import listings
from lamapost_service.games.model.view_types import View
from lamapost_service.results import ratings


@Operation(
    "GET", "/players", {200: Page[directory.PublicPlayer]}, ("read",), query=queries.Search()
)
def search_players(call: Call) -> Page[directory.PublicPlayer]:
    """Search for players by name.

    In order of name. Letter case and width do not matter, and addresses are never searched.
    """
    rights.require(call.site, call.player, "browse")
    return directory.search(call.site, **call.query)


@Operation("GET", "/players/{id}", {200: directory.PublicPlayer}, ("read",))
def get_player(call: Call, id: str) -> directory.PublicPlayer:
    """Read a player's name and rating.

    `rating` is null until they have finished a rated game.
    """
    return visible_card(call, id)


@Operation("GET", "/players/{id}/games", {200: Page[View]}, ("read",), query=queries.Paged())
def list_player_games(call: Call, id: str) -> Page[View]:
    """List a player's games, newest first.

    Those that are public, and those in which you have a seat too.
    """
    visible_card(call, id)
    return listings.games_of_player(call.site, call.player, id, **call.query)


@Operation(
    "GET",
    "/leaderboard",
    {200: Page[ratings.RankedPlayer]},
    ("read",),
    query=queries.Paged(),
    open_to="watchers",
)
def get_leaderboard(call: Call) -> Page[ratings.RankedPlayer]:
    """List rated players, best first.

    A newcomer starts at 1000.
    """
    rights.require(call.site, call.reader, "browse")
    return ratings.leaderboard(call.site, **call.query)


def visible_card(call: Call, id: str) -> directory.PublicPlayer:
    if id != call.player:
        rights.require(call.site, call.player, "browse")
    return directory.card(call.site, id, call.player)

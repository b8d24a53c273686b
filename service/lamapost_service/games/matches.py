"""Looking at a table as a whole. The API shows a match in this way."""

from contextlib import suppress
from typing import TypedDict

from lamapost_engine.deal import commitment
from lamapost_service.common.values import GameStatus
from lamapost_service.errors import ServiceError
from lamapost_service.games import storage, views
from lamapost_service.games.model.table import Table
from lamapost_service.games.model.view_types import View
from lamapost_service.i18n.languages import N_
from lamapost_service.site import Site


class MatchView(TypedDict):
    id: str
    name: str
    status: GameStatus
    commitments: list[str]
    games: list[View]
    points: list[int]
    winners: list[int]


def get(site: Site, player_id: str, match_id: str, invite_code: str | None = None) -> MatchView:
    return seen_by(player_id, table_of(site, player_id, match_id, invite_code))


def table_of(site: Site, player_id: str, match_id: str, invite_code: str | None = None) -> Table:
    with suppress(ServiceError):
        if table := storage.load_match(site, match_id):
            views.admit(table, player_id, invite_code)
            return table
    raise ServiceError("not_found", N_("There is no such match, or it is private."))


def of(site: Site, player_id: str, view: View) -> MatchView | None:
    """The match that a view is a round of."""
    return get(site, player_id, view["match"]["id"]) if view["match"] else None


def seen_by(player_id: str, table: Table) -> MatchView:
    """For a player who is known to be allowed a look."""
    return {
        "id": table.match_id or table.id,
        "name": table.name,
        "status": table.status,
        "commitments": [commitment(bytes.fromhex(secret)) for secret in table.secrets],
        "games": [views.seen_by(player_id, board) for board in table.boards],
        "points": table.points,
        "winners": table.winners,
    }

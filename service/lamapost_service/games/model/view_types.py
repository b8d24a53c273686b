"""The keys of a view: the engine's part, and the table's facts."""

from typing import Literal, TypedDict

from lamapost_engine.json_types import ProgressJson, SeatJson, YouJson
from lamapost_service.common.values import GameStatus, SeatState, Visibility


class SeatView(SeatJson):
    name: str | None
    player_id: str | None
    kind: Literal["player", "bot"]
    level: str | None
    program: bool
    child: bool
    state: SeatState
    declined: bool
    stand_in: bool
    wants_pause: bool
    bank_left: int
    rating_change: int | None
    newcomer: bool
    away_until: str | None


class PlaceInMatch(TypedDict):
    id: str
    label: str
    size: int


class OrganisersPart(TypedDict, total=False):
    invite_code: str


class View(ProgressJson, OrganisersPart):
    id: str
    name: str
    organiser: str
    organiser_name: str
    league: str | None
    visibility: Visibility
    turn_seconds: int
    bank_seconds: int
    stand_in_level: str
    rated: bool
    over_rating_limit: bool
    routine: bool
    live: bool
    daily: str | None
    match: PlaceInMatch | None
    created_at: str
    finished_at: str | None
    status: GameStatus
    paused: bool
    asleep: bool
    all_away: bool
    deadline: str | None
    hand_over_at: str | None
    top_card: str | None
    first_card: str | None
    seats: list[SeatView]
    commitment: str
    rematch: str | None


def you_in(view: View) -> YouJson:
    """For a view that is known to be a seated player's."""
    assert view["you"] is not None
    return view["you"]


def own_seat_in(view: View) -> SeatView:
    return view["seats"][you_in(view)["seat"]]

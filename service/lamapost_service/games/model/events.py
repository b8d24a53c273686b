"""Every kind of event, listed once. Webhooks' filters and the OpenAPI spec are made from this.

A class's name and docstring are its name and description in the spec.
"""

from collections.abc import Mapping
from typing import Literal, NotRequired, TypeAlias, TypedDict, get_args, get_type_hints

from lamapost_engine.json_types import MoveJson, RoundResultJson
from lamapost_service.games.model.view_types import PlaceInMatch


class _Shown(TypedDict, total=False):
    """What an event gains when it is shown to a reader."""

    id: str
    game: str
    at: str
    game_name: str
    match_label: str
    # Of the seat that the event is about or, in a message, of its speaker.
    name: str | None
    player_id: str
    inviter: str
    winner_names: list[str]


class ActionEvent(_Shown):
    """A seat took its turn."""

    type: Literal["action"]
    action: MoveJson


class YourTurnEvent(_Shown):
    """It is your turn. Only you get this."""

    type: Literal["your_turn"]
    turn: int
    deadline: str
    # Added when it is shown.
    match: NotRequired[PlaceInMatch | None]


class ReminderEvent(_Shown):
    """It is still your turn, and most of its time is gone. Only you get this."""

    type: Literal["reminder"]
    turn: int
    deadline: str


class GameCreatedEvent(_Shown):
    """The game was created."""

    type: Literal["game_created"]


class InvitedEvent(_Shown):
    """A seat was offered to someone."""

    type: Literal["invited"]
    seat: int


class JoinedEvent(_Shown):
    """A seat was taken."""

    type: Literal["joined"]
    seat: int


class DeclinedEvent(_Shown):
    """A seat was given up, and is open."""

    type: Literal["declined"]
    seat: int


class GameStartedEvent(_Shown):
    """Everyone is seated."""

    type: Literal["game_started"]


class GameCancelledEvent(_Shown):
    """The game was called off."""

    type: Literal["game_cancelled"]


class RoundStartedEvent(_Shown):
    """Cards were dealt."""

    type: Literal["round_started"]
    round: int
    top_card: str
    to_move: int


class RoundEndedEvent(_Shown):
    """A round was scored."""

    type: Literal["round_ended"]
    result: RoundResultJson


class GameFinishedEvent(_Shown):
    """The game is over."""

    type: Literal["game_finished"]
    winners: list[int]


class MatchFinishedEvent(_Shown):
    """The last round of a match is over. It follows that round's `game_finished`."""

    type: Literal["match_finished"]
    match: str
    points: list[int]
    winners: list[int]


class StandInChangedEvent(_Shown):
    """The stand-in took or gave back a seat."""

    type: Literal["stand_in_changed"]
    seat: int
    active: bool


class LeftEvent(_Shown):
    """A player left for good."""

    type: Literal["left"]
    seat: int


class SeatChangedEvent(_Shown):
    """A player's name, `program` or holiday changed."""

    type: Literal["seat_changed"]
    seat: int


class DeadlineChangedEvent(_Shown):
    """A holiday, a change of quiet hours or our fault moved the deadline."""

    type: Literal["deadline_changed"]
    deadline: str | None


class PauseAskedEvent(_Shown):
    """A player asked for a pause, or withdrew."""

    type: Literal["pause_asked"]
    seat: int
    active: bool


class PausedEvent(_Shown):
    """Everyone agreed to a pause."""

    type: Literal["paused"]


class AsleepEvent(_Shown):
    """Every person has lost their seat by missing turns."""

    type: Literal["asleep"]


class AllAwayEvent(_Shown):
    """Nobody plays their own seat, so the game waits for the first to come back from a holiday."""

    type: Literal["all_away"]


class ResumedEvent(_Shown):
    """A game goes on after `paused`, `asleep` or `all_away`."""

    type: Literal["resumed"]


class MessageEvent(_Shown):
    """Table talk."""

    type: Literal["message"]
    seat: int
    text: str


class MessageDeletedEvent(_Shown):
    """A message was deleted."""

    type: Literal["message_deleted"]
    message: str


class RatedEvent(_Shown):
    """The ratings have changed, and the view's seats say by how much."""

    type: Literal["rated"]


class RematchOfferedEvent(_Shown):
    """A rematch was created."""

    type: Literal["rematch_offered"]
    seat: int
    rematch: str


Event: TypeAlias = (
    ActionEvent
    | YourTurnEvent
    | ReminderEvent
    | GameCreatedEvent
    | InvitedEvent
    | JoinedEvent
    | DeclinedEvent
    | GameStartedEvent
    | GameCancelledEvent
    | RoundStartedEvent
    | RoundEndedEvent
    | GameFinishedEvent
    | MatchFinishedEvent
    | StandInChangedEvent
    | LeftEvent
    | SeatChangedEvent
    | DeadlineChangedEvent
    | PauseAskedEvent
    | PausedEvent
    | AsleepEvent
    | AllAwayEvent
    | ResumedEvent
    | MessageEvent
    | MessageDeletedEvent
    | RatedEvent
    | RematchOfferedEvent
)
TYPES: dict[str, type] = {
    get_args(get_type_hints(kind)["type"])[0]: kind for kind in get_args(Event)
}
SHOWN_FIELDS = frozenset(_Shown.__annotations__)


def seat_in(event: Event) -> int | None:
    """The seat that an event is about."""
    fields: Mapping[str, object] = event["action"] if event["type"] == "action" else event
    seat = fields.get("seat")
    return seat if isinstance(seat, int) else None

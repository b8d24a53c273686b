"""The shapes of the JSON that the engine writes."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from lamapost_engine.cards import Card


class ActionJson(TypedDict):
    type: str
    card: NotRequired[Card]


class MoveJson(TypedDict):
    turn: int
    seat: int
    type: str
    card: NotRequired[Card]
    by: str


class SeatResultJson(TypedDict):
    seat: int
    hand: list[Card]
    change: int
    points: int


class RoundResultJson(TypedDict):
    round: int
    went_out: int | None
    seats: list[SeatResultJson]


class StandingJson(TypedDict):
    size: int
    results: list[RoundResultJson]


class ChipsJson(TypedDict):
    black: int
    white: int


class SeatJson(TypedDict):
    seat: int
    cards: int
    quit: bool
    points: int
    chips: ChipsJson


class YouJson(TypedDict):
    seat: int
    hand: list[Card]
    hand_points: int
    legal_actions: list[ActionJson]


class ProgressJson(TypedDict):
    """The part of a view that a server shows as it is, even before the first deal."""

    ends_at: int | None
    turn: int
    round: int
    to_move: int | None
    draw_pile: int
    history: list[MoveJson]
    rounds: list[RoundResultJson]
    you: YouJson | None
    winners: list[int]


class ViewJson(ProgressJson):
    top_card: Card
    first_card: Card
    seats: list[SeatJson]


class OrdersJson(TypedDict):
    on: dict[Card, ActionJson]
    play: str
    quit_at: int
    stuck: str
    until: str
    draw_above: int | None
    ask_many_at: NotRequired[int]
    ask_last_copy_at: NotRequired[int]


class RecordSeatJson(TypedDict):
    name: str


class FairnessJson(TypedDict):
    commitment: str
    secret: str
    entropy: list[str]


class RecordActionJson(ActionJson):
    seat: int
    by: str


class RecordRoundJson(TypedDict):
    deck: list[Card]
    actions: list[RecordActionJson]
    points: list[int]


class RecordJson(TypedDict):
    format: int
    rules: str
    ends_at: int | None
    seats: list[RecordSeatJson]
    first_seat: int
    fairness: FairnessJson
    rounds: list[RecordRoundJson]
    winners: list[int]


class MatchRecordJson(TypedDict):
    rounds: list[RecordJson]
    points: list[int]
    winners: list[int]


class RemarkJson(TypedDict):
    turn: int
    round: int
    top_card: Card
    hand: list[Card]
    played: ActionJson
    expert: ActionJson
    chance: float
    cost: float


class Snapshot(TypedDict):
    """A `Game` without its dealer and rules. A move or a round's result is a list of its fields."""

    turn: int
    round: int
    to_move: int | None
    hands: Sequence[Sequence[Card]]
    quit: Sequence[bool]
    top_card: Card
    first_card: Card
    draw_pile: Sequence[Card]
    history: Sequence[Sequence[object]]
    points: Sequence[int]
    rounds: Sequence[Sequence[object]]

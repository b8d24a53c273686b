"""A game as the service knows it: the engine's game, its seats, its clock and what is unsaved."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from lamapost_engine import Deal, Game, Move
from lamapost_engine.game import RoundResult
from lamapost_engine.json_types import OrdersJson
from lamapost_engine.match import match_points
from lamapost_engine.rules import CLASSIC, ONE_ROUND, Rules
from lamapost_service.games.clock import Clock
from lamapost_service.games.events import Event
from lamapost_service.jobs.job import AnyJob, Job
from lamapost_service.store.columns import (
    AskedPerson,
    DailyHours,
    GameStatus,
    Guest,
    Hold,
    Holiday,
    MailChoice,
    OrdersStop,
    SeatState,
    StandInReason,
    Visibility,
)

NoticeKind: TypeAlias = Literal[
    "invitation",
    "cancelled",
    "turn",
    "reminder",
    "missed_turn",
    "lost_seat",
    "handed_over",
    "result",
]

OrganiserNoticeKind: TypeAlias = Literal["declined", "expiry", "cancelled"]

# A match has the first of these that any of its rounds has.
_MATCH_STATUSES = ("waiting", "active", "cancelled", "finished")


class Person(NamedTuple):
    """The settings of a seat's player that bear on play."""

    name: str
    timezone: str
    mail: MailChoice
    mail_to: str | None
    hooked: bool
    has_push: bool
    program: bool
    quiet_hours: DailyHours | None
    default_orders: OrdersJson | None
    holiday: Holiday | None
    disabled_at: float | None
    deleted_at: float | None


@dataclass
class Seat:
    seat: int
    state: SeatState = "open"
    # A bot's level. Other seats have none.
    level: str | None = None
    player_id: str | None = None
    # Set while an invitation by address is open.
    address: str | None = None
    guest: Guest | None = None
    # Who answered this seat's invitation. It is kept for the organiser until the game starts.
    invitee: AskedPerson | None = None
    entropy: str = ""
    bank_left: float = 0
    # Of the present absence: how many misses it counts as, the last one's time, and its reminder.
    missed: int = 0
    missed_at: float | None = None
    reminded: bool = False
    stand_in: StandInReason | None = None
    holiday_seen: float | None = None
    # The others have handed the seat over, so this game waits for none of its player's holidays.
    holiday_overruled: bool = False
    wants_pause: bool = False
    orders: OrdersJson | None = None
    lapsed_orders: OrdersJson | None = None
    orders_stopped: OrdersStop | None = None
    mail: MailChoice | None = None
    acted_at: float | None = None
    seen_event: int = 0
    # Set when the game ends, so that a later change of the account does not rewrite it.
    was_program: bool = False
    # Whether the game ever needed the player, and who chose. See `participation`.
    asked: bool = False
    own_choices: int = 0
    stand_in_choices: int = 0
    # At a league's table, the name that its player had when they were removed from the league.
    removed_as: str | None = None
    person: Person | None = None

    @property
    def is_machine(self) -> bool:
        return bool(self.level or self.stand_in)

    @property
    def is_for_anyone(self) -> bool:
        """A seat that was declined is open too, but only to those who have the share link."""
        return self.state == "open" and self.invitee is None

    @property
    def holiday(self) -> Holiday | None:
        return self.person.holiday if self.person else None


class NumberedEvent(NamedTuple):
    seq: int
    at: float
    only_seat: int | None
    event: Event
    # False for a copy of what another round of the match has put in the feeds.
    in_feeds: bool = True


class Notice(NamedTuple):
    """Something that one seat should be told. `notifications` decides how and when."""

    kind: NoticeKind
    seat: Seat
    turn: int | None


class OrganiserNotice(NamedTuple):
    """Something that the organiser should be told, seated or not, and the seat that it is about."""

    kind: OrganiserNoticeKind
    about: int | None


class Stored(NamedTuple):
    """What the database holds of a table, so that a save writes only what differs."""

    row: dict[str, object]
    game: Game | None
    seats: list[dict[str, object]]


@dataclass(eq=False)
class Match:
    """Only round A exists until the match starts."""

    id: str
    secrets: list[str]
    rounds: list["Table"] = field(default_factory=list, repr=False)

    @property
    def status(self) -> GameStatus:
        return min((each.status for each in self.rounds), key=_MATCH_STATUSES.index)

    def round(self, game_id: str) -> "Table":
        return next(each for each in self.rounds if each.id == game_id)

    @property
    def results(self) -> list[RoundResult]:
        return [each.started.rounds[0] for each in self.rounds if each.status == "finished"]

    @property
    def points(self) -> list[int]:
        return list(match_points(self.results, len(self.rounds[0].seats)))


@dataclass(kw_only=True, eq=False)
class Table:
    id: str
    name: str
    organiser_id: str
    organiser: Person
    visibility: Visibility
    turn_seconds: int
    bank_seconds: int
    stand_in_level: str
    rated: bool
    secret: str
    invite_code: str
    created_at: float
    routine: bool = False
    match_id: str | None = None
    match_label: str | None = None
    match_size: int | None = None
    league_id: str | None = None
    # It was made as a rated game, and its players had had their share of those that week.
    over_rating_limit: bool = False
    status: GameStatus = "waiting"
    deadline: float | None = None
    hold: Hold | None = None
    held_at: float | None = None
    warned_at: float | None = None
    finished_at: float | None = None
    tick_at: float | None = None
    last_event: int = 0
    turn_event: int = 0
    rematch: str | None = None
    game: Game | None = None
    clock: Clock | None = None
    seats: list[Seat] = field(default_factory=list)

    # Loaded for every change, and for a look only where it is asked for.
    match: Match | None = None

    # When it was loaded, and how it moved each player's rating once it has been rated.
    as_of: float = 0
    rating_changes: dict[str, int] = field(default_factory=dict)
    newcomers: set[str] = field(default_factory=set)
    # Those who have blocked whoever offered the rematch.
    rematch_hidden_from: set[str] = field(default_factory=set)
    stored: Stored | None = None
    new_moves: list[Move] = field(default_factory=list)
    new_events: list[NumberedEvent] = field(default_factory=list)
    new_notices: list[Notice] = field(default_factory=list)
    new_organiser_notices: list[OrganiserNotice] = field(default_factory=list)
    new_jobs: list[AnyJob] = field(default_factory=list)
    # Players who lose their seat in this change, and should still hear of it.
    unseated: list[str] = field(default_factory=list)

    @property
    def rules(self) -> Rules:
        return ONE_ROUND if self.match_id else CLASSIC

    @property
    def all_rounds(self) -> list["Table"]:
        """The tables of the match, in label order. Any other game stands alone."""
        assert self.match is not None or self.match_id is None
        return self.match.rounds if self.match else [self]

    @property
    def running(self) -> list["Table"]:
        return [each for each in self.all_rounds if each.status == "active"]

    @property
    def is_over(self) -> bool:
        """Whether the game has been played to its end, with all the other rounds of its match."""
        return all(each.status == "finished" for each in self.all_rounds)

    @property
    def deal(self) -> Deal:
        return Deal(bytes.fromhex(self.secret), [seat.entropy for seat in self.seats])

    @property
    def started(self) -> Game:
        assert self.game is not None
        return self.game

    @property
    def mover(self) -> Seat:
        assert self.started.to_move is not None
        return self.seats[self.started.to_move]

    @property
    def people(self) -> list[Seat]:
        """The seats of those who have joined and not left."""
        return [seat for seat in self.seats if seat.player_id and seat.state == "joined"]

    @property
    def followers(self) -> dict[str, Person]:
        """Those whose feeds have this game. A league's organiser has too many to follow."""
        seated = {s.player_id: s.person for s in self.seats if s.player_id and s.person}
        return seated if self.league_id else {self.organiser_id: self.organiser} | seated

    def is_open_to(self, player_id: str) -> bool:
        is_known = player_id == self.organiser_id or self.seat_of(player_id) is not None
        return is_known or self.visibility == "public"

    def seat_of(self, player_id: str) -> Seat | None:
        return next((seat for seat in self.seats if seat.player_id == player_id), None)

    def rematch_for(self, seat: Seat | None) -> str | None:
        return None if seat and seat.player_id in self.rematch_hidden_from else self.rematch

    def same_seats(self, seat: Seat) -> list[Seat]:
        """This seat in each round."""
        return [each.seats[seat.seat] for each in self.all_rounds]

    def emit(
        self, event: Event, now: float, only_seat: int | None = None, in_feeds: bool = True
    ) -> NumberedEvent:
        # Public events are even and private ones odd, so that no gap in the public numbers shows
        # whether a seat was told of its turn or had left orders.
        if only_seat is not None and not self.new_events:
            # A cursor at the end is odd already, and must not pass over this.
            self.last_event |= 1
        self.last_event += 1
        if self.last_event % 2 != (only_seat is not None):
            self.last_event += 1
        self.new_events.append(NumberedEvent(self.last_event, now, only_seat, event, in_feeds))
        return self.new_events[-1]

    def notify(self, kind: NoticeKind, seat: Seat) -> None:
        self.new_notices.append(Notice(kind, seat, self.game.turn if self.game else None))

    def notify_organiser(self, kind: OrganiserNoticeKind, about: int | None = None) -> None:
        self.new_organiser_notices.append(OrganiserNotice(kind, about))

    def report_to_league(self, now: float) -> None:
        """Call this when the game, with all its rounds, has finished or been cancelled."""
        if self.league_id:
            self.new_jobs.append(Job("league", now, data={"league": self.league_id}))

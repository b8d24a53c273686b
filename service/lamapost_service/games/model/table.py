"""A table: the people, settings and result of one game or match, and the boards that it plays.

A classic game has one board. A match has one for each of its rounds.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

import orjson

from lamapost_engine import Deal, Game, Move
from lamapost_engine.game import fewest
from lamapost_engine.match import LABELS, Standing, match_points
from lamapost_engine.rules import Rules
from lamapost_engine.snapshot import thaw
from lamapost_service.common.values import GameStatus, Hold, Visibility
from lamapost_service.games.clocks.clock import Clock
from lamapost_service.games.model.events import Event
from lamapost_service.games.model.seat import BoardSeat, Person, Seat
from lamapost_service.jobs.job import AnyJob, Job
from lamapost_service.store.invitations import Invitation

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
# A row as the database holds it, so that a save writes only what differs.
StoredRow: TypeAlias = dict[str, object]


class NumberedEvent(NamedTuple):
    seq: int
    at: float
    only_seat: int | None
    event: Event
    # False where another board's event has put the same news in the feeds.
    in_feeds: bool = True
    # Of a message: the id under which its text is stored.
    message_id: str | None = None


class Notice(NamedTuple):
    """Something that one seat should be told. `notifications` decides how and when."""

    kind: NoticeKind
    seat: Seat
    board: "Board"
    turn: int | None
    # The id of the invitation that it is about, if any.
    invitation: str | None = None


class OrganiserNotice(NamedTuple):
    """Something that the organiser should be told, seated or not, and the seat that it is about."""

    kind: OrganiserNoticeKind
    about: int | None


@dataclass(kw_only=True, eq=False)
class Board:
    """One position, with its clock and its list of events. The API calls it a game."""

    table: "Table" = field(repr=False)
    id: str
    number: int
    created_at: float
    deadline: float | None = None
    finished_at: float | None = None
    last_event: int = 0
    turn_event: int = 0
    # As it was loaded. `mover` is up to date.
    to_move: int | None = None
    clock: Clock | None = None
    # Set by a tick that cannot judge the deadline yet, and not stored.
    judged_again_at: float = 0

    stored: StoredRow | None = None
    # JSON that is read on first use, since a list shows one board of each table. The seats that
    # it is about come with it, because a waiting table may replace or renumber them.
    stored_state: str | None = None
    unread_seats: tuple[tuple[Seat, ...], str] | None = None
    new_moves: list[Move] = field(default_factory=list)
    new_events: list[NumberedEvent] = field(default_factory=list)

    @cached_property
    def game(self) -> Game | None:
        """None until the table starts."""
        return self.stored_game

    @cached_property
    def stored_game(self) -> Game | None:
        state = self.stored_state
        return thaw(orjson.loads(state), self.deal, self.table.rules) if state else None

    @property
    def status(self) -> GameStatus:
        return "finished" if self.finished_at else self.table.status

    @property
    def hold(self) -> Hold | None:
        return None if self.finished_at else self.table.hold

    @property
    def label(self) -> str:
        """A round's letter in its match. The board of a classic game has none."""
        return LABELS[self.number] if self.table.match_id else ""

    @property
    def secret(self) -> bytes:
        return bytes.fromhex(self.table.secrets[self.number])

    @property
    def deal(self) -> Deal:
        return Deal(self.secret, [seat.entropy for seat in self.table.seats])

    @property
    def started(self) -> Game:
        assert self.game is not None
        return self.game

    @property
    def has_started(self) -> bool:
        return bool(self.stored_state or self.game)

    @property
    def rounds_ended(self) -> int:
        if self.table.rules.one_round:
            return int(bool(self.finished_at))
        return len(self.game.rounds) if self.game else 0

    @property
    def mover(self) -> Seat:
        seat = self.started.to_move if "game" in vars(self) else self.to_move
        assert seat is not None
        return self.table.seats[seat]

    def notice_key(self, kind: str) -> str:
        """Of the turn that waits, as it was last announced."""
        return turn_key(kind, self.id, self.turn_event)

    def of(self, seat: Seat) -> BoardSeat:
        if self.unread_seats and self.stored:
            (seats, text), self.unread_seats = self.unread_seats, None
            self.stored["seats"] = values = orjson.loads(text)
            for each, its in zip(seats, values, strict=False):
                each.boards[self.number] = BoardSeat(**its)
        if self.number not in seat.boards:
            seat.boards[self.number] = BoardSeat()
        return seat.boards[self.number]

    def bank_left(self, seat: Seat) -> float:
        return max(0, self.table.bank_seconds - self.of(seat).bank_used)

    def emit(
        self,
        event: Event,
        now: float,
        only_seat: int | None = None,
        in_feeds: bool = True,
        message_id: str | None = None,
    ) -> NumberedEvent:
        # Public events are even and private ones odd, so that no gap in the public numbers shows
        # whether a seat was told of its turn or had left orders.
        if only_seat is not None and not self.new_events:
            # A cursor at the end is odd already, and must not pass over this.
            self.last_event |= 1
        self.last_event += 1
        if self.last_event % 2 != (only_seat is not None):
            self.last_event += 1
        numbered = NumberedEvent(self.last_event, now, only_seat, event, in_feeds, message_id)
        self.new_events.append(numbered)
        return numbered

    def notify(self, kind: NoticeKind, seat: Seat, invitation: str | None = None) -> None:
        turn = self.game.turn if self.game else None
        self.table.new_notices.append(Notice(kind, seat, self, turn, invitation))


@dataclass(kw_only=True, eq=False)
class Table:
    """Its id is also its first board's. The other boards are made when it starts."""

    id: str
    name: str
    organiser_id: str
    organiser: Person
    visibility: Visibility
    turn_seconds: int
    bank_seconds: int
    stand_in_level: str
    rated: bool
    rules: Rules
    # One a board, so that one round's record tells nothing of another.
    secrets: list[str]
    invite_code: str
    created_at: float
    routine: bool = False
    # Everyone is at the table now, so nothing waits for mail, a holiday or another day.
    live: bool = False
    # The id under which the API and the pages show a match.
    match_id: str | None = None
    league_id: str | None = None
    # The date of the daily deal that this is. Its player makes every move, and gets no mail.
    daily: str | None = None
    # It has finished, and is not in its players' totals yet.
    uncounted: bool = False
    # It was made as a rated game, and its players had had their share of those that week.
    over_rating_limit: bool = False
    status: GameStatus = "waiting"
    hold: Hold | None = None
    held_at: float | None = None
    warned_at: float | None = None
    finished_at: float | None = None
    tick_at: float | None = None
    rematch: str | None = None
    seats: list[Seat] = field(default_factory=list)
    boards: list[Board] = field(default_factory=list)

    # When it was loaded, and how it moved each player's rating once it has been rated.
    as_of: float = 0
    rating_changes: dict[str, int] = field(default_factory=dict)
    newcomers: set[str] = field(default_factory=set)
    # Those who have blocked whoever offered the rematch.
    rematch_hidden_from: set[str] = field(default_factory=set)

    stored: StoredRow | None = None
    stored_seats: list[StoredRow] = field(default_factory=list)
    stored_invitations: list[Invitation] = field(default_factory=list)
    new_notices: list[Notice] = field(default_factory=list)
    new_organiser_notices: list[OrganiserNotice] = field(default_factory=list)
    new_jobs: list[AnyJob] = field(default_factory=list)
    # Players who lose their seat in this change, and should still hear of it.
    unseated: list[str] = field(default_factory=list)

    @property
    def first(self) -> Board:
        return self.boards[0]

    def board(self, game_id: str) -> Board:
        return next(each for each in self.boards if each.id == game_id)

    def add_board(self, board_id: str, now: float) -> None:
        board = Board(table=self, id=board_id, number=len(self.boards), created_at=now)
        board.emit({"type": "game_created"}, now)
        self.boards.append(board)

    @property
    def running(self) -> list[Board]:
        return [b for b in self.boards if not b.finished_at] if self.status == "active" else []

    def waiting_for(self, player_id: str) -> list[Board]:
        return [b for b in self.running if b.deadline and b.mover.player_id == player_id]

    def standing(self, before: float = float("inf")) -> Standing | None:
        """The results of the boards that ended before this moment, if boards are added up."""
        if not self.rules.one_round:
            return None
        over = [each for each in self.boards if each.finished_at and each.finished_at < before]
        return Standing([each.started.rounds[0] for each in over], len(self.secrets))

    @property
    def points(self) -> list[int]:
        if standing := self.standing():
            return list(match_points(standing.results, len(self.seats)))
        return list(self.first.game.points) if self.first.game else [0] * len(self.seats)

    @property
    def winners(self) -> list[int]:
        return list(fewest(self.points)) if self.status == "finished" else []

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

    def seat_naming(self, player_id: str) -> Seat | None:
        """The seat that everyone can see to be this player's."""
        return next((seat for seat in self.seats if seat.shown_player_id == player_id), None)

    @property
    def invitations(self) -> list[Invitation]:
        return [seat.invitation for seat in self.seats if seat.invitation]

    def rematch_for(self, seat: Seat | None) -> str | None:
        return None if seat and seat.player_id in self.rematch_hidden_from else self.rematch

    def emit(self, event: Event, now: float, if_unfinished: bool = False) -> None:
        """For what happens to the whole table. A client may follow any one board's events."""
        for board in self.boards:
            if not (if_unfinished and board.finished_at):
                board.emit(event, now)

    def has_just(self, event_type: str) -> bool:
        """Whether this change has brought such an event."""
        return any(each.event["type"] == event_type for each in self.first.new_events)

    def notify(self, kind: NoticeKind, seat: Seat, invitation: str | None = None) -> None:
        self.first.notify(kind, seat, invitation)

    def notify_organiser(self, kind: OrganiserNoticeKind, about: int | None = None) -> None:
        self.new_organiser_notices.append(OrganiserNotice(kind, about))

    def report_to_league(self, now: float) -> None:
        """Call this when the table has finished or been cancelled."""
        if self.league_id:
            self.new_jobs.append(Job("league", now, data={"league": self.league_id}))


def turn_key(kind: str, board_id: str, turn_event: int) -> str:
    return f"{kind}.{board_id}.{turn_event}"

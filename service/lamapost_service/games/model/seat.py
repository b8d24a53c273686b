"""A seat at a table, its player, and what the seat has on each board."""

from dataclasses import dataclass, field
from typing import NamedTuple

from lamapost_engine.json_types import OrdersJson
from lamapost_service.common.values import (
    AnswerAhead,
    DailyHours,
    Holiday,
    MailChoice,
    OrdersStop,
    SeatState,
    StandInReason,
)
from lamapost_service.store.invitations import Invitation


class Person(NamedTuple):
    """The settings of a seat's player that bear on play."""

    name: str
    timezone: str
    mail: MailChoice
    mail_to: str | None
    channels: list[str]
    program: bool
    quiet_hours: DailyHours | None
    default_orders: OrdersJson | None
    holiday: Holiday | None
    disabled_at: float | None
    deleted_at: float | None
    guardian_id: str | None


@dataclass
class BoardSeat:
    """It is stored as JSON in the board's row. Replace a value, and never change one in place."""

    bank_used: float = 0
    # The event that began the last turn which the player answered in person.
    seen_event: int = 0
    # The last event that the player has said they have seen. See `event_log.mark_seen`.
    seen_until: int = 0
    # The layers of orders, the most specific first. See `order_layers`.
    ahead: AnswerAhead | None = None
    for_now: OrdersJson | None = None
    for_game: OrdersJson | None = None
    lapsed_orders: OrdersJson | None = None
    orders_stopped: OrdersStop | None = None


@dataclass
class Seat:
    seat: int
    state: SeatState = "open"
    # A bot's level. Other seats have none.
    level: str | None = None
    player_id: str | None = None
    # Kept until the game starts. A cancelled game keeps those that were open.
    invitation: Invitation | None = None
    entropy: str = ""
    # Of the present absence: how many misses it counts as, the last one's time, and its reminder.
    missed: int = 0
    missed_at: float | None = None
    reminded: bool = False
    stand_in: StandInReason | None = None
    holiday_seen: float | None = None
    # The others have handed the seat over, so this game waits for none of its player's holidays.
    holiday_overruled: bool = False
    wants_pause: bool = False
    mail: MailChoice | None = None
    acted_at: float | None = None
    # Set when the table finishes, so that a later change of the account does not rewrite it.
    was_program: bool = False
    # Whether the game ever needed the player, and who chose. See `participation`.
    asked: bool = False
    own_choices: int = 0
    stand_in_choices: int = 0
    # At a league's table, the name that its player had when they were removed from the league.
    removed_as: str | None = None
    # Shown in place of a name that the league's organiser has hidden.
    hidden_as: str | None = None
    person: Person | None = None
    # By the board's number. Read it through `Board.of`.
    boards: dict[int, BoardSeat] = field(default_factory=dict)

    @property
    def is_machine(self) -> bool:
        return bool(self.level or self.stand_in)

    @property
    def is_for_anyone(self) -> bool:
        """A seat that was declined is open too, but only to those who have the share link."""
        return self.state == "open" and self.invitation is None

    @property
    def address(self) -> str | None:
        """That of an open invitation by address."""
        return self.invitation.key if self.invitation and self.invitation.is_open else None

    @property
    def shown_player_id(self) -> str | None:
        """While an invitation is open, the seat shows whom it names and not who holds it."""
        if self.invitation and self.invitation.is_open:
            return self.invitation.player_id
        return self.player_id

    @property
    def holiday(self) -> Holiday | None:
        return self.person.holiday if self.person else None

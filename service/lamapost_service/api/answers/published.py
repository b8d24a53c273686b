"""What the spec promises clients that the types do not say: released names and sets of values.

Fields have the same keys as in `prose`.
"""

from collections.abc import Sequence
from typing import Literal, TypedDict

from lamapost_engine import actions, cards, orders
from lamapost_engine.json_types import ActionJson
from lamapost_service.accounts import directory, holidays, profiles, tokens
from lamapost_service.common.paging import Page
from lamapost_service.common.values import DailyHours, TableSettings
from lamapost_service.games import matches
from lamapost_service.games.model import view_types
from lamapost_service.games.model.events import Event, MessageEvent
from lamapost_service.inputs import players
from lamapost_service.inputs.games import LEVELS
from lamapost_service.invitations.organising import OrganisersMember
from lamapost_service.notifications.push.subscriptions import Subscription
from lamapost_service.notifications.webhooks.deliveries import TestEvent
from lamapost_service.notifications.webhooks.subscriptions import FORMATS
from lamapost_service.results import ratings, replays


class PlayAction(TypedDict):
    """Play one card."""

    type: Literal["play"]
    card: str


class DrawAction(TypedDict):
    """Draw one card."""

    type: Literal["draw"]


class QuitAction(TypedDict):
    """Quit the round."""

    type: Literal["quit"]


class Owner(TypedDict):
    """Whose webhook this is. Only in what is sent to one."""

    id: str
    name: str


class OtherEvent(TypedDict):
    """An event of a type that is newer than this spec."""

    type: str


_Action = PlayAction | DrawAction | QuitAction
# The spec describes these types by a union, or by the schema that takes them as input.
SHOWN_AS: dict[object, object] = {
    ActionJson: _Action,
    DailyHours: players.QuietHours,
    holidays.ShownHoliday: players.Holiday,
}
# Any other type keeps its name, less `Json`, and `Page[Thing]` is `ThingList`.
NAMES: dict[object, str] = {
    _Action: "Action",
    Event: "Event",
    Event | TestEvent: "WebhookEvent",
    view_types.SeatView: "Seat",
    matches.MatchView: "Match",
    directory.PublicPlayer: "Player",
    OrganisersMember: "MemberWithAddress",
    TableSettings: "LeagueGame",
    Subscription: "PushSubscription",
    Page[Event]: "RecentEvents",
    Page[MessageEvent]: "MessageList",
    Page[OrganisersMember]: "MemberList",
    Page[ratings.RankedPlayer]: "Leaderboard",
    Page[replays.Position]: "Replay",
}
# The values of fields whose type is `str`. The spec lists a set that has a name only once.
CHOICES: dict[str, tuple[str | None, Sequence[str]]] = {
    **dict.fromkeys(["card", "top_card", "first_card", "hand", "deck"], ("Card", cards.VALUES)),
    **dict.fromkeys(["Move.type", "RecordAction.type"], ("ActionType", actions.TYPES)),
    **dict.fromkeys(["level", "stand_in_level"], ("Level", LEVELS)),
    "by": ("Actor", actions.ACTORS),
    "mail": ("Mail", profiles.MAIL_CHOICES),
    "scopes": ("Scope", tokens.SCOPES),
    "format": ("WebhookFormat", FORMATS),
    "Orders.play": (None, orders.PLAY_CHOICES),
    "Orders.stuck": (None, orders.STUCK_CHOICES),
    "Orders.until": (None, orders.UNTIL_CHOICES),
}
# A new value in an enumeration breaks generated clients. These stay plain strings, and may grow.
OPEN = {
    *("Match.status", "Offer.state", "OwnSeat.orders_stopped", "OwnSeat.stand_in"),
    *("League.status", "League.visibility", "LeagueTable.status", "Member.state"),
    *("MemberWithAddress.state", "LeagueGame.visibility", "LeagueGame.stand_in_level"),
}
# Always in an answer, though the type lets the stored form do without them.
REQUIRED = {
    *("Event.id", "Event.game", "Event.at", "LeagueGame.visibility", "LeagueGame.turn_seconds"),
    *("LeagueGame.routine", "LeagueGame.rounds_at_once"),
}

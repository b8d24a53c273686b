"""What is stored: the words of each status, and the keys of each piece of JSON."""

from typing import Literal, TypeAlias, TypedDict

from lamapost_engine.json_types import ActionJson

GameStatus: TypeAlias = Literal["waiting", "active", "finished", "cancelled"]
Visibility: TypeAlias = Literal["private", "public"]
Hold: TypeAlias = Literal["paused", "asleep", "all_away"]
SeatState: TypeAlias = Literal["open", "invited", "joined", "left"]
# Why the stand-in has a seat. A seat that was `missed` is `abandoned` once the game's sleep ends.
StandInReason: TypeAlias = Literal["missed", "abandoned", "handed", "holiday", "disabled", "left"]
# Why orders left a turn to the player, or at what they lapsed.
OrdersStop: TypeAlias = Literal["choice", "stuck", "draw", "round"]
MailChoice: TypeAlias = Literal["every_turn", "digest", "none"]
MailTalk: TypeAlias = Literal["ask", "send", "never"]
MuteReason: TypeAlias = Literal["bounced", "unsubscribed"]
# Why mail does not reach an address. `blocked` and `server` are our side's fault.
MailFailureCause: TypeAlias = Literal["dead", "full", "deferred", "refused", "blocked", "server"]
HolidayChoice: TypeAlias = Literal["wait", "stand_in"]
DeliveryStatus: TypeAlias = Literal["delivered", "pending", "failed"]
NoticeStatus: TypeAlias = Literal["pending", "delivered", "dropped", "failed"]
JobKind: TypeAlias = Literal[
    "tick", "rating", "mail", "invitation_mail", "review", "fan_out", "webhook", "push", "league"
]
MAIL_JOBS: tuple[JobKind, ...] = ("mail", "invitation_mail")
# An invitation to a `stranger` or to someone `known`, or the request to `confirm` an address.
UnaskedKind: TypeAlias = Literal["stranger", "known", "confirm"]
# Mail that is `held` waits for the operator, and is then `allowed`.
UnaskedState: TypeAlias = Literal["sent", "held", "allowed"]
# A league remembers those that were `withdrawn`, or accepted and then `removed`, so that the same
# sheet does not invite them again. Whether one is unreachable is worked out when it is read.
InvitationState: TypeAlias = Literal["sent", "accepted", "declined", "withdrawn", "removed"]
MemberState: TypeAlias = Literal["invited", "joined", "declined", "left", "removed"]
# A `report` comes from the Report button or the API, and `mail` from a reply.
ReportSource: TypeAlias = Literal["report", "contact", "mail"]
OperatorAction: TypeAlias = Literal[
    "promote",
    "demote",
    "disable",
    "enable",
    "rename",
    "address",
    "sign_in_link",
    "reset_link",
    "allow_mail",
    "resume_mail",
    "remove_message",
    "backup",
]


class DailyHours(TypedDict):
    """Times of day, as HH:MM."""

    start: str
    end: str


class Holiday(TypedDict):
    since: float
    until: float
    games: HolidayChoice


class StoredMailFailure(TypedDict):
    cause: MailFailureCause
    since: float
    # The server's words.
    said: str
    # Whether a bounce reported it and, once a later mail has gone, from when it counts as over.
    late: bool
    over_at: float | None


class EndedPush(TypedDict):
    """A subscription that ended though its player did not turn it off."""

    at: float
    device: str | None
    # The sign-in that may renew it, and a hash of the endpoint that no longer works.
    token_id: str | None
    endpoint: str


class AnswerAhead(TypedDict):
    """A player's answer to the question ahead, and the hand that they held then."""

    top_card: str | None
    action: ActionJson
    hand: list[str]


class TableSettings(TypedDict, total=False):
    """How a league's games are played."""

    name: str
    visibility: Visibility
    turn_seconds: int
    bank_seconds: int
    stand_in_level: str
    rated: bool
    routine: bool
    rounds_at_once: int | None
    ends_at: int | None

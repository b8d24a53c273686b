"""What each kind of job carries: ids and small facts only, never a token or a hand.

Jobs outlive an upgrade, so a key here is never renamed, and a new one may be missing.
"""

from typing import Literal, Required, TypeAlias, TypedDict

MailKind: TypeAlias = Literal[
    "confirm",
    "welcome",
    "sign_in",
    "reset",
    "password",
    "address_removed",
    "deletion",
    "deleted",
    "stranger",
    "webhook_off",
    "report",
    "health",
    "operator_action",
    "push_off",
    "invitation",
    "invitations_held",
    "withdrawn",
    "declined",
    "expiry",
    "cancelled",
    "turn",
    "reminder",
    "stand_in",
    "round",
    "result",
    "talk",
    "digest",
    "league_invitation",
    "league_stage",
    "league_result",
    "league_cancelled",
    "league_drop_out",
    "announcement",
    "answer",
    "done",
    "events",
    "test",
]


class NoPayload(TypedDict):
    """For a tick or a rating, whose game says it all."""


class Note(TypedDict, total=False):
    """One thing that an answer says."""

    # A catalogue entry, and the facts that fill it.
    message: Required[str]
    facts: dict[str, object]
    # The command that it is about: its name, its argument and its round's label.
    command: list[str]
    refused: bool


class OfferedTalk(TypedDict):
    """Words of a reply that wait for their writer's consent."""

    id: str
    text: str
    # Whether the writer's answer also sets their `mail_talk`.
    decides: bool


class HeldMoves(TypedDict):
    made: int
    missed: int


class FeedSpan(TypedDict):
    """The part of a player's feed that their webhooks are owed."""

    after: int
    until: int


class MailPayload(TypedDict, total=False):
    kind: Required[MailKind]
    seat: int
    # Of `events`.
    span: FeedSpan
    # Where the mail goes, or the address that it is about.
    address: str
    locale: str
    # The id of the invitation that it is about.
    invitation: str
    # Added by a notice's job: its channel, the notices that one message tells, and, for a push to
    # one device, the subscription and the job that it is a part of.
    channel: str
    batch: list[str]
    subscription: str
    part_of: str
    # Of `stand_in`: whether the stand-in keeps the seat.
    kept: bool
    # Of `stand_in`: another player handed the seat over, and no turn was missed.
    handed_over: bool
    # Of `sign_in` and `reset`: the page on this site to which the link leads on.
    next_page: str
    # Of `password`, and of `address_removed`.
    how: Literal["set", "changed", "reset", "replaced", "removed"]
    # The mail tells someone that their invitation or their place is gone.
    withdrawn: bool
    # Of `declined`: the seat that is free again.
    freed: int
    # Of mail about a league, and of the answers to it.
    league: str
    stage: int
    # Of `league_drop_out`: who it is.
    player: str
    # Of `report`: its id.
    report: str
    # Of `operator_action`: the id of its entry in the log. Of `announcement`: its id.
    entry: str
    # Of `health`, whose `told` says what is wrong: since when, and whether it is over.
    since: float
    mended: bool
    # Of `answer`: words that their writer may pass to the operators, as an id and the text.
    for_operator: list[str]
    # Of `push_off`: the hash of the endpoint.
    endpoint: str
    # Of `webhook_off`.
    host: str
    # Of `stranger`: whether a move is held, and whether the notice was itself answered amiss.
    held: bool
    again: bool
    # Of `answer` and `done`.
    told: list[Note]
    # What `yes` would take, in the form of a note's command, and the turns that were answered.
    offer: list[str]
    turns: dict[str, int]
    talk: OfferedTalk
    only_talk: bool
    # The id and the round's label of the question ahead that the answered mail asked.
    question: list[str]
    # Show only what waits for the reader, and not how the whole game stands.
    brief: bool
    help: bool
    games: bool
    no_games: bool
    joined: bool
    held_moves: HeldMoves
    # That of the mail token which was answered, if the address is not confirmed.
    purpose: str


class ReviewPayload(TypedDict):
    seat: int


class WebhookPayload(TypedDict):
    webhook: str


class LeaguePayload(TypedDict):
    league: str

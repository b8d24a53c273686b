"""Setting up and joining games."""

from typing import Any

from marshmallow import Schema, ValidationError, fields, post_load, validate, validates_schema

from lamapost_engine.match import MAX_ROUNDS
from lamapost_engine.rules import MAX_ENDS_AT, MIN_ENDS_AT
from lamapost_service.config.settings import MAX_TURN_SECONDS
from lamapost_service.i18n.languages import LOCALES, N_
from lamapost_service.inputs.fields import (
    Address,
    Flag,
    GuestName,
    Line,
    Many,
    Name,
    Text,
    Whole,
    Zone,
    choice,
    described,
)
from lamapost_service.lobby.plans import Plan

LEVELS = ("easy", "steady", "expert")
LIVE_TURN_SECONDS = range(15, 601)
_KINDS = ("player", "player_id", "email", "open", "bot")


class Invitee(Schema):
    """Exactly one of `player`, `player_id` and `email`."""

    error_messages = {"type": 'Give an object, such as {"player": "anna"}.'}  # noqa: RUF012

    player = Name(**described("Invite the player with this name."))
    player_id = Line(1, 64, **described("Invite the player with this id."))
    email = Address(**described("Invite whoever confirms this address. Nobody else sees it."))
    name = GuestName(**described("With `email`: what to call them."))
    locale = choice(LOCALES, "With `email`: their language. By default yours, until they answer.")
    timezone = Zone(**described("With `email`: their time zone. Yours by default."))

    @validates_schema
    def _one_kind(self, data: dict[str, Any], **_: Any) -> None:
        *kinds, last = (each for each in _KINDS if each in self.fields)
        if len(data.keys() & _KINDS) != 1:
            raise ValidationError(f"Give exactly one of {', '.join(kinds)} and {last}.")
        if "email" not in data and len(data) > 1:
            raise ValidationError("Only someone invited by email has a name, locale or timezone.")


class Opponent(Invitee):
    """Exactly one of `player`, `player_id`, `email`, `open` and `bot`."""

    error_messages = {"type": 'An opponent is an object, such as {"player": "anna"}.'}  # noqa: RUF012

    open = Flag(validate=validate.Equal(True), **described("Leave the seat for someone to join."))
    bot = choice(LEVELS, "Seat a bot.")


class GameSettings(Schema):
    name = Line(1, 80, N_("A game's name has 1 to 80 characters."))
    visibility = choice(("private", "public"), "Anyone can join or watch a public game.")
    turn_seconds = Whole(
        1,
        MAX_TURN_SECONDS,
        N_("A turn lasts at most 14 days, and cannot be zero."),
        **described("Time for a turn: a day by default, and on most sites at least a minute."),
    )
    bank_seconds = Whole(
        0,
        4 * MAX_TURN_SECONDS,
        N_("The bank holds 0 to 56 days."),
        **described("Each seat's spare time in a game or a match's round. Two turns by default."),
    )
    stand_in_level = choice(LEVELS, "The bot that plays for absent people. Default `steady`.")
    rated = Flag(**described("Whether the result changes ratings. People only. Default false."))
    routine = Flag(
        **described("Arm routine orders for each person who has no default orders. Default false.")
    )
    rounds_at_once = Whole(
        1,
        MAX_ROUNDS,
        N_("A match has 1 to 6 rounds."),
        allow_none=True,
        **described("Play a match of this many rounds, side by side. Null is a classic game."),
    )
    ends_at = Whole(
        MIN_ENDS_AT,
        MAX_ENDS_AT,
        N_("A classic game ends at 10 to 100 points."),
        allow_none=True,
        **described("The points that end a classic game. Default 40. Not with `rounds_at_once`."),
    )

    @validates_schema
    def _one_length(self, data: dict[str, Any], **_: object) -> None:
        if data.get("ends_at") and data.get("rounds_at_once"):
            wrong = N_("A match ends after its rounds, whatever the points. Choose one length.")
            raise ValidationError(wrong, "ends_at")

    @post_load
    def _loaded(self, data: dict[str, Any], **_: object) -> object:
        """`ends_at` asks for classic games, where a league's tables would play matches."""
        return data | {"rounds_at_once": None} if data.get("ends_at") else data


class NewGame(GameSettings):
    opponents = Many(
        fields.Nested(Opponent),
        1,
        6,
        N_("A game needs 1 to 5 opponents."),
        required=True,
        **described("Seats 1 onwards, 1 to 5 of them. With no seat of your own, 2 to 6 from 0."),
    )
    seated = Flag(**described("With false you organise the game and watch it. Default true."))
    live = Flag(
        **described(
            "Everyone is at the table now. It starts only with `/start`, `turn_seconds` is 15 to "
            "600 (default 45), no mail or push tells of turns, and no holiday stops the clock."
        )
    )

    @validates_schema
    def _short_turns_if_live(self, data: dict[str, Any], **_: object) -> None:
        seconds = data.get("turn_seconds")
        if data.get("live") and seconds and seconds not in LIVE_TURN_SECONDS:
            wrong = N_("A turn at a live table lasts 15 seconds to 10 minutes.")
            raise ValidationError(wrong, "turn_seconds")

    @validates_schema
    def _two_to_six_seats(self, data: dict[str, Any], **_: object) -> None:
        seated = data.get("seated", True)
        if not 2 <= len(data["opponents"]) + seated <= 6:
            unseated = N_("A game in which you have no seat needs 2 to 6 players.")
            wrong = N_("A game needs 1 to 5 opponents.") if seated else unseated
            raise ValidationError(wrong, "opponents")

    @post_load
    def _loaded(self, data: dict[str, Any], **_: object) -> Plan:
        return Plan(**data)


class Rematch(Schema):
    entropy = Text(
        0,
        64,
        validate=[
            validate.Regexp(r"^[A-Za-z0-9_-]*$", error="Use only A-Z, a-z, 0-9, _ and -."),
            validate.ContainsNoneOf("\n", error="Use only A-Z, a-z, 0-9, _ and -."),
        ],
        **described("Your share in the shuffle."),
    )


class NewGuest(Rematch):
    invite_code = Text(required=True, **described("From the organiser's view, or the share link."))
    name = Name(required=True, **described("It gets a number if a player elsewhere has it."))
    locale = choice(LOCALES, "The language of mail and pages.")
    timezone = Zone(**described("An IANA name, such as `Europe/Madrid`, or an offset: `UTC+9`."))


class Starting(Schema):
    bots = Flag(**described("With false, empty seats are dropped and not given to bots."))


class Joining(Rematch):
    invite_code = Text(**described("Needed for an open seat in a private game."))
    player_id = Line(1, 64, **described("Take the seat for this child of yours."))

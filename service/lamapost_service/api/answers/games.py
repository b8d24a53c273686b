"""Views of a game, actions and standing orders."""

from marshmallow import fields
from marshmallow.validate import OneOf

from lamapost_engine.actions import ACTORS, TYPES
from lamapost_engine.cards import VALUES
from lamapost_engine.orders import PLAY_CHOICES, STUCK_CHOICES, UNTIL_CHOICES
from lamapost_service.accounts.profiles import MAIL_CHOICES
from lamapost_service.api.answers.base import (
    Address,
    AnswerSchema,
    Choice,
    Flag,
    Id,
    Name,
    Page,
    PlayerId,
    Time,
    Union,
    WithExample,
    example,
)
from lamapost_service.inputs.games import LEVELS

_STATUSES = ("active", "waiting", "finished", "cancelled")


class SeatNumber(WithExample, fields.Integer):
    usual = example(0, "A seat's number, from 0.")


class Turn(WithExample, fields.Integer):
    usual = example(17, "Actions are counted from 1 across the whole game.")


class Card(Choice):
    options = VALUES


class Actor(Choice):
    options = ACTORS


class Level(Choice):
    options = LEVELS


class Mail(Choice):
    options = MAIL_CHOICES


class ActionType(Choice):
    options = TYPES


class PlayAction(AnswerSchema):
    """Play one card."""

    type = fields.Constant("play")
    card = Card()


class DrawAction(AnswerSchema):
    """Draw one card."""

    type = fields.Constant("draw")


class QuitAction(AnswerSchema):
    """Quit the round."""

    type = fields.Constant("quit")


class Action(Union):
    by_type = {"play": PlayAction, "draw": DrawAction, "quit": QuitAction}  # noqa: RUF012


class Move(AnswerSchema):
    """An action that was taken. Only your own draws have their `card`. Until the game ends,
    another seat's `orders` show as `player`."""

    optional = ("card",)

    turn = Turn()
    seat = SeatNumber()
    type = ActionType()
    card = Card()
    by = Actor()


class SeatResult(AnswerSchema):
    """A hand and its score."""

    seat = SeatNumber()
    hand = fields.List(Card())
    change = fields.Integer(metadata=example(1))
    points = fields.Integer(metadata=example(13, "The total after the round."))


class RoundResult(AnswerSchema):
    """A scored round."""

    round = fields.Integer(metadata=example(1))
    went_out = SeatNumber(allow_none=True)
    seats = fields.List(fields.Nested(SeatResult))


class Chips(AnswerSchema):
    """Black is 10."""

    black = fields.Integer(metadata=example(1))
    white = fields.Integer(metadata=example(3))


class Seat(AnswerSchema):
    """What everyone may know of a seat. `away_until` is the end of the player's holiday."""

    seat = SeatNumber()
    name = Name(allow_none=True)
    player_id = PlayerId(allow_none=True)
    kind = fields.String(validate=OneOf(["player", "bot"]))
    level = Level(allow_none=True)
    program = fields.Boolean(metadata=example(False, "The account says that a program plays it."))
    state = fields.String(validate=OneOf(["joined", "open", "invited", "left"]))
    cards = fields.Integer(metadata=example(7))
    quit = Flag()
    stand_in = fields.Boolean(metadata=example(False, "The stand-in has this seat."))
    wants_pause = Flag()
    bank_left = fields.Integer(
        metadata=example(172800, "Spare seconds, as they stood when this turn began.")
    )
    points = fields.Integer(metadata=example(13))
    chips = fields.Nested(Chips)
    rating_change = fields.Integer(
        allow_none=True, metadata=example(12, "Null until a rated game has been rated.")
    )
    newcomer = fields.Boolean(
        metadata=example(False, "`rating_change` is one of this player's first ten, and so large.")
    )
    away_until = Time(allow_none=True)


class You(AnswerSchema):
    """What only you may know. `legal_actions` is empty unless it is your turn."""

    seat = SeatNumber()
    hand = fields.List(Card())
    hand_points = fields.Integer(metadata=example(1))
    legal_actions = fields.List(Action())


class PlaceInMatch(AnswerSchema):
    """The match that a game is one round of. Rounds are labelled A, B, C and so on."""

    id = Id()
    label = fields.String(metadata=example("A"))
    size = fields.Integer(metadata=example(5, "How many rounds the match has."))


class View(AnswerSchema):
    """A game, as one reader may know it. `you` is null for a spectator. `deadline` is when the
    stand-in acts, and `history` is this round's. `hand_over_at` is when the others may hand the
    seat `to_move` to the stand-in, while a public game waits for its player's holiday."""

    optional = ("invite_code",)
    skips_dump = True

    id = Id()
    name = fields.String(metadata=example("Friday llamas"))
    organiser = fields.String(
        metadata=example("8c41d7e02b6f95a3c1e07d52", "The id of the player who made the game.")
    )
    organiser_name = Name()
    league = Id(allow_none=True)
    visibility = fields.String(validate=OneOf(["private", "public"]))
    turn_seconds = fields.Integer(metadata=example(86400))
    bank_seconds = fields.Integer(metadata=example(172800))
    stand_in_level = Level()
    rated = Flag()
    over_rating_limit = fields.Boolean(
        metadata=example(
            False, "Unrated, because two of its players started five rated games that week."
        )
    )
    routine = fields.Boolean(metadata=example(False, "Routine orders are armed at the start."))
    match = fields.Nested(PlaceInMatch, allow_none=True)
    created_at = Time()
    finished_at = Time(allow_none=True)
    status = fields.String(validate=OneOf(_STATUSES))
    paused = Flag()
    asleep = fields.Boolean(
        metadata=example(False, "Every person has lost their seat by missing turns.")
    )
    all_away = fields.Boolean(
        metadata=example(False, "The game waits for the first person to come back from a holiday.")
    )
    turn = Turn()
    round = fields.Integer(metadata=example(2, "0 before the first deal."))
    to_move = SeatNumber(allow_none=True)
    deadline = Time(allow_none=True)
    hand_over_at = Time(allow_none=True)
    top_card = Card(allow_none=True)
    first_card = Card(allow_none=True)
    draw_pile = fields.Integer(metadata=example(36))
    history = fields.List(fields.Nested(Move))
    seats = fields.List(fields.Nested(Seat))
    rounds = fields.List(fields.Nested(RoundResult))
    you = fields.Nested(You, allow_none=True)
    commitment = fields.String(
        metadata=example("9f86" * 16, "The SHA-256 of the secret behind the deal.")
    )
    winners = fields.List(SeatNumber())
    rematch = Id(allow_none=True)
    invite_code = fields.String(
        metadata=example("c3d1a07be95f42680d1b9e57", "Only in the creator's view.")
    )


class ViewList(Page):
    skips_dump = True

    items = fields.List(fields.Nested(View))


class Invitation(AnswerSchema):
    """The game as a spectator sees it. `seat` is null once it is declined or given away."""

    skips_dump = True

    game = fields.Nested(View)
    seat = SeatNumber(allow_none=True)


class Match(AnswerSchema):
    """Rounds that are played side by side. `games` are your views of them, in label order: only
    round A until the match starts."""

    skips_dump = True

    id = Id()
    name = fields.String(metadata=example("Friday llamas"))
    status = fields.String(metadata=example("active", f"As a game's: {', '.join(_STATUSES)}."))
    commitments = fields.List(
        fields.String(metadata=example("9f86" * 16, "One a round, from when the match is made."))
    )
    games = fields.List(fields.Nested(View))
    points = fields.List(fields.Integer(metadata=example(13, "By seat, from the finished rounds.")))
    winners = fields.List(SeatNumber())


class MatchList(Page):
    skips_dump = True

    items = fields.List(fields.Nested(Match))


class Orders(AnswerSchema):
    """Standing orders."""

    on = fields.Dict(values=Action())
    play = fields.String(validate=OneOf(PLAY_CHOICES))
    quit_at = fields.Integer(metadata=example(4))
    stuck = fields.String(validate=OneOf(STUCK_CHOICES))
    until = fields.String(validate=OneOf(UNTIL_CHOICES))
    draw_above = fields.Integer(allow_none=True, metadata=example(9))


class GameMail(AnswerSchema):
    """How one game mails you."""

    mail = Mail(allow_none=True)


class OwnSeat(AnswerSchema):
    """Why your orders last left a turn to you, and why the stand-in has your seat.
    `lapsed_orders` are those that last ran out, to be set again. `missed_at` is your latest missed
    deadline, until you next move."""

    orders_stopped = fields.String(
        allow_none=True,
        metadata=example(
            "choice", "`choice` or `stuck` if they asked; `draw` or `round` if they lapsed."
        ),
    )
    stand_in = fields.String(
        allow_none=True,
        metadata=example("missed", "Such as `missed`, `handed`, `holiday` or `left`."),
    )
    lapsed_orders = fields.Nested(Orders, allow_none=True)
    missed_at = Time(allow_none=True)
    holiday_overruled = fields.Boolean(
        metadata=example(
            False, "Another player handed your seat over, so no holiday stops its clock."
        )
    )


class Offer(AnswerSchema):
    """A seat of a waiting game, as its organiser sees it. `email` is the address that they gave."""

    seat = SeatNumber()
    state = fields.String(metadata=example("invited", "open, invited, joined, declined or bot."))
    name = Name(allow_none=True)
    email = Address(allow_none=True)


class OfferList(Page):
    items = fields.List(fields.Nested(Offer))

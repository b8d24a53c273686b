"""One's own account and tokens, and other players."""

from marshmallow import fields
from marshmallow.validate import OneOf

from lamapost_service import __version__
from lamapost_service.accounts.tokens import SCOPES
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
    example,
)
from lamapost_service.api.answers.games import Mail, Orders
from lamapost_service.inputs.players import Holiday, QuietHours
from lamapost_service.languages import LOCALES

_SECRET = example("lama_Qm9v3kT0aGlzIGlzIG9ubHkgYW4gZXhhbXBsZQ", "Shown only once.")


class Scope(Choice):
    options = SCOPES


class OwnAddress(AnswerSchema):
    """An address."""

    email = Address()
    main = fields.Boolean(metadata=example(True))
    confirmed = fields.Boolean(metadata=example(True))
    bounced = Flag()


class Me(AnswerSchema):
    """Your account."""

    id = PlayerId()
    name = Name()
    email = Address(allow_none=True)
    email_confirmed = fields.Boolean(metadata=example(True))
    email_bounced = fields.Boolean(
        metadata=example(False, "Mail to it has stopped, until it is confirmed again.")
    )
    addresses = fields.List(fields.Nested(OwnAddress))
    has_password = fields.Boolean(metadata=example(True))
    locale = fields.String(validate=OneOf(LOCALES))
    timezone = fields.String(metadata=example("Europe/Madrid"))
    mail = Mail()
    quiet_hours = fields.Nested(QuietHours, allow_none=True)
    holiday = fields.Nested(Holiday, allow_none=True)
    holiday_seconds_left = fields.Integer(
        metadata=example(2592000, "How much longer games would wait for you.")
    )
    invitations_held = fields.Integer(
        metadata=example(0, "How many of your invitations wait for the operator to allow them.")
    )
    default_orders = fields.Nested(Orders, allow_none=True)
    program = Flag()
    created_at = Time()


class SiteInfo(AnswerSchema):
    """What the operator has chosen for this site."""

    version = fields.String(metadata=example(__version__, "Of lamapost."))
    sign_up = fields.String(
        metadata=example("open", "`open`, or `invitation` if it takes a `welcome_token`.")
    )
    watching = fields.String(
        metadata=example("players", "`players`, or `anyone` if public games need no token.")
    )
    min_turn_seconds = fields.Integer(metadata=example(60, "The least `turn_seconds` of a game."))
    locales = fields.List(fields.String(metadata=example("ca", "A language of mail and pages.")))


class SignedUp(AnswerSchema):
    """A new account and its first token."""

    player = fields.Nested(Me)
    token = fields.String(metadata=_SECRET)


class Confirmed(AnswerSchema):
    """A confirmed address."""

    email = Address()
    email_confirmed = fields.Boolean(metadata=example(True))


class Token(AnswerSchema):
    """A token, without its secret."""

    id = Id()
    label = fields.String(allow_none=True, metadata=example("my client"))
    scopes = fields.List(Scope())
    created_at = Time()
    expires_at = Time(allow_none=True)
    last_used_at = Time(allow_none=True)
    app_id = fields.String(
        allow_none=True, metadata=example(None, "The linked app that holds it, if one does.")
    )


class MadeToken(Token):
    """A new token."""

    token = fields.String(metadata=_SECRET)


class TokenList(Page):
    items = fields.List(fields.Nested(Token))


class App(AnswerSchema):
    """An app that you have linked. Its `id` is its OAuth `client_id`."""

    id = Id()
    name = fields.String(metadata=example("Llama chat", "The app's own claim."))
    scopes = fields.List(Scope())
    created_at = Time()
    last_used_at = Time(allow_none=True)


class AppList(Page):
    items = fields.List(fields.Nested(App))


class Player(AnswerSchema):
    """What anyone may know."""

    id = PlayerId()
    name = Name()
    program = Flag()
    rated_games = fields.Integer(metadata=example(12))
    rating = fields.Integer(allow_none=True, metadata=example(1184))


class PlayerList(Page):
    items = fields.List(fields.Nested(Player))


class RankedPlayer(AnswerSchema):
    """A rated player."""

    rank = fields.Integer(metadata=example(1, "Equal ratings share a rank."))
    id = PlayerId()
    name = Name()
    program = Flag()
    rated_games = fields.Integer(metadata=example(12))
    rating = fields.Integer(metadata=example(1184))


class Leaderboard(Page):
    items = fields.List(fields.Nested(RankedPlayer))

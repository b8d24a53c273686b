"""Signing up, signing in, and settings."""

from typing import Any

from marshmallow import Schema, ValidationError, fields, post_load, validate, validates_schema

from lamapost_service.accounts import holidays
from lamapost_service.accounts.profiles import MAIL_CHOICES, TALK_CHOICES
from lamapost_service.accounts.tokens import SCOPES
from lamapost_service.i18n.languages import LOCALES, N_
from lamapost_service.inputs.fields import (
    Address,
    Flag,
    Line,
    Many,
    Moment,
    Name,
    Password,
    Text,
    Zone,
    choice,
    described,
)
from lamapost_service.inputs.play import OrdersInput

_LONGEST_QUIET_MINUTES = 10 * 60


class _Profile(Schema):
    locale = choice(LOCALES, "The language of mail and pages.")
    timezone = Zone(**described("An IANA name, such as `Europe/Madrid`, or an offset: `UTC+9`."))
    program = Flag(**described("Whether a program plays this account. The table shows it."))


class NewPlayer(_Profile):
    name = Name(required=True, **described("Unique, in any script, with no `@`."))
    password = Password(required=True)
    email = Address(allow_none=True, **described("Gets a confirmation, and until then no more."))
    welcome_token = Text(
        1,
        attribute="welcome",
        **described("The last part of the link in an operator's invitation. In place of `email`."),
    )


def _scopes() -> Many:
    return Many(choice(SCOPES, "A scope."), 1, 10)


class NewToken(Schema):
    login = Line(1, 254, **described("A name or a confirmed address."))
    password = Text(1)
    label = Line(0, 80, N_("A label has at most 80 characters."), allow_none=True)
    scopes = _scopes()
    expires_at = Moment(allow_none=True, **described("By default a token does not expire."))

    @validates_schema
    def _both_or_neither(self, data: dict[str, Any], **_: Any) -> None:
        for given, other in (("login", "password"), ("password", "login")):
            if given in data and other not in data:
                raise ValidationError("Missing data for required field.", other)


def _time_of_day() -> fields.String:
    shape = validate.Regexp(
        r"^([01][0-9]|2[0-3]):[0-5][0-9]$", error=N_("Write a time like 22:30.")
    )
    return Line(required=True, validate=[shape])


class QuietHours(Schema):
    """A daily stretch of at most 10 hours, in the player's zone, in which mail and clocks wait."""

    start = _time_of_day()
    end = _time_of_day()

    @validates_schema
    def _not_too_long(self, data: dict[str, str], **_: Any) -> None:
        start, end = (int(data[key][:2]) * 60 + int(data[key][3:]) for key in ("start", "end"))
        if not 0 < (end - start) % (24 * 60) <= _LONGEST_QUIET_MINUTES:
            raise ValidationError(N_("Quiet hours last from a minute to 10 hours."))


class Holiday(Schema):
    """An absence from all games, starting now."""

    until = Moment(required=True)
    games = choice(
        holidays.CHOICES, "Games `wait` (30 days a year), or the `stand_in` plays.", required=True
    )


class Settings(_Profile):
    name = Name()
    email = Address(allow_none=True, **described("The old one gets mail until this is confirmed."))
    password = Password(**described("A new password."))
    current_password = Text(1, **described("Needed with `email` or `password`."))
    mail = choice(MAIL_CHOICES, "A mail for every turn, a daily digest, or none.")
    mail_talk = choice(TALK_CHOICES, "Whether words beside a mailed move go to the table.")
    quiet_hours = fields.Nested(QuietHours, allow_none=True)
    holiday = fields.Nested(Holiday, allow_none=True)
    default_orders = fields.Nested(OrdersInput, allow_none=True, **described("With no `round`."))

    @post_load
    def _plain_orders(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        if not (given := data.get("default_orders")):
            return data
        if given.round is not None:
            raise ValidationError(
                "Default orders are for every round: leave `round` out.", "default_orders"
            )
        return {**data, "default_orders": given.orders.to_json()}


class NewAddress(Schema):
    email = Address(required=True)
    current_password = Text(1, **described("Needed unless you have just signed in by mail."))


class NewChild(Schema):
    name = Name(required=True, **described("Only the child's tables see it. No other player's."))
    locale = choice(LOCALES, "The language of the child's mail and pages. Yours by default.")


class ChildSettings(Schema):
    name = Name()
    locale = choice(LOCALES, "The language of the child's mail and pages.")
    mail = choice(MAIL_CHOICES, "How you are mailed about the child's games.")


class NewChildToken(Schema):
    label = Line(0, 80, N_("A label has at most 80 characters."), allow_none=True)
    expires_at = Moment(allow_none=True, **described("By default a token does not expire."))


class Login(Schema):
    login = Line(1, 254, required=True, **described("A name or a confirmed address."))


class MailToken(Schema):
    token = Text(1, required=True, **described("The last part of the link in the mail."))


class SignIn(MailToken):
    scopes = _scopes()


class CodeSignIn(Login):
    code = Text(1, 40, required=True, **described("The nine digits in the sign-in mail."))
    scopes = _scopes()


class InvitationAnswer(MailToken):
    accept = Flag(**described("Without it, the invitation is only read."))
    name = Name(**described("For a new account."))
    locale = choice(LOCALES, "For a new account.")
    new_account = Flag(
        **described("Make an account even though another has given this address, unconfirmed.")
    )


class Unsubscription(MailToken):
    only_game = Flag(**described("Stop only the mail of the game that this mail was about."))


class NewPassword(MailToken):
    password = Password(required=True)


class Deletion(Schema):
    password = Text(1, **described("Without it, you are asked by mail."))

"""Fields that take exactly one JSON type, and text that is safe in a header, page or query."""

import re
import unicodedata
from collections.abc import Collection
from datetime import datetime
from typing import Any

import email_validator
from marshmallow import ValidationError, fields, validate

from lamapost_engine import Malformed
from lamapost_engine.cards import NEXT, parse_card
from lamapost_service.accounts import names
from lamapost_service.i18n.languages import N_
from lamapost_service.i18n.zones import read_zone

# A machine at home sends to localhost, and a club's own network has names like these.
email_validator.SPECIAL_USE_DOMAIN_NAMES.clear()

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
# Controls, line breaks, and the marks that reorder the text around them.
_NOT_IN_A_LINE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]")
_CARRIER_ADDRESS = re.compile(
    r'(?=[^@]*\.[."@])("?)(?P<local>[\w+-][\w.+-]*)\1@(?P<domain>[^@]+)', re.ASCII
)
_NOT_AN_ADDRESS = N_("This is not a mail address like name@example.org.")
_NOT_A_ZONE = N_("This is not a time zone like Europe/Madrid or Asia/Tokyo.")
_LONGEST_ADDRESS = 254
# How much white space tidying may take from a text.
_MOST_PADDING = 1000


class Text(fields.String):
    def __init__(self, least: int = 0, most: int = 512, wrong: str | None = None, **more: Any):
        self._length = validate.Length(least or None, most, error=wrong)
        self._most_untidy = most + _MOST_PADDING
        super().__init__(validate=[self._length, *more.pop("validate", [])], **more)

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> str:
        text = super()._deserialize(value, attr, data, **kwargs)
        # Before tidying, since normalising a run of combining marks takes quadratic time.
        if len(text) > self._most_untidy:
            self._length(text)
        if _UNSTORABLE.search(text):
            raise ValidationError(N_("Control characters and line breaks are not allowed here."))
        return self.tidy(text)

    def tidy(self, text: str) -> str:
        return text


class Line(Text):
    def tidy(self, text: str) -> str:
        if _NOT_IN_A_LINE.search(text):
            raise ValidationError(N_("Control characters and line breaks are not allowed here."))
        return text.strip()


class Paragraph(Line):
    def tidy(self, text: str) -> str:
        lines = re.split(r"\r\n|\r|\n", text.replace("\t", " "))
        return "\n".join(Line.tidy(self, line) for line in lines).strip()


class Name(Line):
    def __init__(self, **more: Any):
        super().__init__(1, 32, N_("A name has 1 to 32 characters."), **more)

    def tidy(self, text: str) -> str:
        name = super().tidy(text)
        if "@" in unicodedata.normalize("NFKC", name):
            raise ValidationError(N_("A name cannot contain an @."))
        invisible = all(unicodedata.category(c) in ("Cf", "Zs", "Mn") for c in name)
        return "" if invisible else name


class GuestName(Name):
    """For someone with no account yet. If it is taken by the time they join, it gets a number."""

    def tidy(self, text: str) -> str:
        name = super().tidy(text)
        if why := names.objection(name[:100]):
            raise ValidationError(why)
        return name


class Password(Text):
    def __init__(self, **more: Any):
        super().__init__(8, 128, N_("A password has 8 to 128 characters."), **more)


class Address(Line):
    def __init__(self, **more: Any):
        metadata = {"format": "email", **more.pop("metadata", {})}
        super().__init__(3, _LONGEST_ADDRESS, _NOT_AN_ADDRESS, metadata=metadata, **more)

    def tidy(self, text: str) -> str:
        typed = unicodedata.normalize("NFKC", super().tidy(text))
        wrong = ValidationError(_NOT_AN_ADDRESS)
        # The validator looks at the length last, after work that grows faster than the text.
        if len(typed) > _LONGEST_ADDRESS:
            raise wrong
        # Old Japanese carrier addresses have stray dots, as in a..b@ and a.@, perhaps in quotes.
        carrier = _CARRIER_ADDRESS.fullmatch(typed)
        regular = f"{carrier['local'].replace('.', '_')}@{carrier['domain']}" if carrier else typed
        try:
            checked = email_validator.validate_email(
                regular,
                allow_smtputf8=False,
                check_deliverability=False,
                globally_deliverable=False,
            )
        except email_validator.EmailNotValidError:
            raise wrong from None
        dotless = "." not in checked.ascii_domain and checked.ascii_domain != "localhost"
        # Mail software would decode an encoded word into some other address.
        if dotless or "=?" in typed:
            raise wrong
        return f"{carrier['local']}@{checked.ascii_domain}" if carrier else str(checked.ascii_email)


class Zone(Line):
    def __init__(self, **more: Any):
        super().__init__(wrong=_NOT_A_ZONE, **more)

    def tidy(self, text: str) -> str:
        if not _NOT_IN_A_LINE.search(text) and (zone := read_zone(text.strip())):
            return zone
        raise ValidationError(_NOT_A_ZONE)


class Many(fields.List[Any]):
    """A list that is refused by its length before any of its items is looked at."""

    def __init__(
        self, item: fields.Field[Any], least: int, most: int, wrong: str | None = None, **more: Any
    ):
        self._length = validate.Length(least or None, most, error=wrong)
        super().__init__(item, validate=[self._length, *more.pop("validate", [])], **more)

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> list[Any]:
        if isinstance(value, list):
            self._length(value)
        return super()._deserialize(value, attr, data, **kwargs)


def choice(options: Collection[str], about: str, **more: Any) -> fields.String:
    return fields.String(validate=validate.OneOf(list(options)), **described(about), **more)


def described(about: str, **more: Any) -> dict[str, Any]:
    return {"metadata": {"description": about, **more}}


class Whole(fields.Integer):
    def __init__(self, least: int, most: int, wrong: str | None = None, **more: Any):
        super().__init__(strict=True, validate=validate.Range(least, most, error=wrong), **more)

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> int:
        return super()._deserialize(_exact(value), attr, data, **kwargs)


def _exact(value: Any) -> Any:
    # To JSON, 60.0 and 60 are the same number.
    return int(value) if isinstance(value, float) and value.is_integer() else value


class Flag(fields.Boolean):
    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError("Use true or false.")
        return value


class ByCard(fields.Dict):
    """An object with cards as its keys, refused by its size before any of them is looked at."""

    def __init__(self, value: fields.Field[Any], **more: Any):
        super().__init__(Card(), value, **more)

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        # Twice the cards, since a llama can be spelt in any case.
        if isinstance(value, dict) and len(value) > 2 * len(NEXT):
            raise ValidationError("Give at most one for each card.")
        return super()._deserialize(value, attr, data, **kwargs)  # type: ignore[no-untyped-call]


class Card(fields.Field[str]):
    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> str:
        try:
            return parse_card(_exact(value))
        except Malformed:
            raise ValidationError(N_("A card is 1 to 6 or llama.")) from None


class Moment(fields.Field[float]):
    """An RFC 3339 time, loaded as seconds since the epoch."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> float:
        try:
            moment = datetime.fromisoformat(value.upper())
            if moment.tzinfo and 1970 < moment.year < 9000:
                return moment.timestamp()
        except (ValueError, AttributeError):
            pass
        raise ValidationError(N_("This is not a time like 2027-01-08T19:00:00Z."))

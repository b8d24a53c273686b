"""A browser's push subscription, as its `toJSON` writes it."""

from contextlib import suppress

from marshmallow import Schema, ValidationError, fields, post_load, validate

from lamapost_service.i18n.languages import N_
from lamapost_service.inputs.fields import Line, described
from lamapost_service.notifications.push import encryption


class _Endpoint(Line):
    def tidy(self, text: str) -> str:
        url = super().tidy(text)
        if not url.isascii() or " " in url:
            raise ValidationError(N_("An endpoint is a URL in ASCII, with no spaces."))
        return url


class _Key(Line):
    size: int
    wrong: str

    def tidy(self, text: str) -> str:
        with suppress(ValueError):
            if self.fits(raw := encryption.from_base64url(text.strip())):
                return encryption.base64url(raw)
        raise ValidationError(self.wrong)

    def fits(self, raw: bytes) -> bool:
        return len(raw) == self.size


class _PublicKey(_Key):
    size = 65
    wrong = N_("The key p256dh must be a point on the curve P-256: 65 bytes, in base64url.")

    def fits(self, raw: bytes) -> bool:
        return super().fits(raw) and encryption.is_public_key(raw)


class _Secret(_Key):
    size = 16
    wrong = N_("The key auth must be 16 bytes, in base64url.")


class PushKeys(Schema):
    p256dh = _PublicKey(required=True, **described("The browser's public key, in base64url."))
    auth = _Secret(required=True, **described("The browser's secret, in base64url."))


class NewPushSubscription(Schema):
    endpoint = _Endpoint(
        1,
        2000,
        N_("A URL has 1 to 2000 characters."),
        required=True,
        **described("HTTPS and public, unless the site allows a private network."),
    )
    keys = fields.Nested(PushKeys, required=True)
    expiration_time = fields.Float(
        data_key="expirationTime",
        allow_none=True,
        validate=validate.Range(0),
        **described("Not used: the push service says when a subscription has expired."),
    )

    @post_load
    def _leave_out_expiry(self, given: dict[str, object], **_: object) -> dict[str, object]:
        given.pop("expiration_time", None)
        return given

"""What an OAuth client says of itself when it registers (RFC 7591)."""

from marshmallow import EXCLUDE, Schema, ValidationError, validates_schema

from lamapost_service.accounts.oauth import redirects
from lamapost_service.accounts.oauth.clients import CODE_GRANT, GRANTS, named
from lamapost_service.accounts.tokens import SCOPES
from lamapost_service.inputs.fields import Line, Many, Text


def _check_redirect(uri: str) -> None:
    if not redirects.is_allowed(uri):
        raise ValidationError(
            "Use https, http on loopback or a private network, or a scheme like com.example.app, "
            "with no fragment, space or password."
        )


def _check_scope(scope: str) -> None:
    if not set(named(scope)) <= set(SCOPES):
        raise ValidationError(f"The scopes are {', '.join(SCOPES)}.")


def _check_grants(grants: list[str]) -> None:
    """Others beside these are dropped, as many libraries ask for `refresh_token` by habit."""
    if set(grants).isdisjoint(GRANTS):
        raise ValidationError(f"The grants are {' and '.join(GRANTS)}.")


class NewClient(Schema):
    class Meta:
        # The RFC has a server ignore what it does not understand.
        unknown = EXCLUDE

    client_name = Line(0, 80, load_default=None)
    redirect_uris = Many(Text(1, 1000, validate=[_check_redirect]), 0, 10, load_default=list)
    grant_types = Many(Line(), 0, 20, validate=[_check_grants], load_default=GRANTS)
    scope = Line(0, 100, validate=[_check_scope], load_default=None)

    @validates_schema
    def _code_needs_an_address(self, data: dict[str, list[str]], **_: object) -> None:
        if CODE_GRANT in data["grant_types"] and not data["redirect_uris"]:
            raise ValidationError(
                "Give at least one, or name only the device grant in grant_types.", "redirect_uris"
            )

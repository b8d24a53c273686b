"""Authlib's grants and endpoints, told where lamapost keeps clients, codes and tokens."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

from authlib.oauth2 import rfc6749, rfc7009, rfc7636, rfc8628

from lamapost_service.accounts import tokens
from lamapost_service.accounts.oauth import clients, codes, redirects
from lamapost_service.site import Site
from lamapost_service.store.models import ClientRow, CodeRow, TokenRow

Response = TypeVar("Response")

_PUBLIC = ["none"]
# Timers and networks are not exact, so a poll may come this much too early.
_POLL_SLACK_SECONDS = 1


@dataclass
class Client(rfc6749.ClientMixin):
    row: ClientRow

    def get_client_id(self) -> str:
        return self.row.id

    def get_default_redirect_uri(self) -> str | None:
        return self.row.redirect_uris[0] if len(self.row.redirect_uris) == 1 else None

    def get_allowed_scope(self, scope: str | None) -> str | None:
        allowed = clients.scopes_for(self.row, clients.named(scope))
        return " ".join(allowed) if allowed else None

    def check_redirect_uri(self, redirect_uri: str) -> bool:
        return any(redirects.matches(each, redirect_uri) for each in self.row.redirect_uris)

    def check_endpoint_auth_method(self, method: str, endpoint: str) -> bool:
        return method in _PUBLIC

    def check_response_type(self, response_type: str) -> bool:
        return response_type == "code" and self.check_grant_type(clients.CODE_GRANT)

    def check_grant_type(self, grant_type: str) -> bool:
        return grant_type in self.row.grant_types


# Authlib's user is a player's id.
Request: TypeAlias = rfc6749.OAuth2Request[Client, str]


class BaseServer(rfc6749.AuthorizationServer[Client, str, Response]):
    """What a grant or an endpoint needs of the server that it is registered with."""

    site: Site
    now: float
    issuer: str


@dataclass
class Code(rfc6749.AuthorizationCodeMixin, rfc8628.DeviceCredentialMixin):
    row: CodeRow
    now: float

    def get_client_id(self) -> str:
        return self.row.client_id

    def get_redirect_uri(self) -> str | None:
        return self.row.redirect_uri

    def get_scope(self) -> str:
        return " ".join(self.row.scopes)

    def get_user_code(self) -> str:
        return str(self.row.user_code)

    def is_expired(self) -> bool:
        return self.row.expires_at <= self.now


@dataclass
class Token(rfc6749.TokenMixin):
    row: TokenRow

    def check_client(self, client: Client) -> bool:
        return self.row.client_id == client.row.id


class S256Challenge(rfc7636.CodeChallenge):
    SUPPORTED_CODE_CHALLENGE_METHOD = ["S256"]  # noqa: RUF012

    def get_authorization_code_challenge(self, authorization_code: Code) -> str | None:
        return authorization_code.row.challenge

    def get_authorization_code_challenge_method(self, authorization_code: Code) -> str:
        return "S256"


class CodeGrant(rfc6749.AuthorizationCodeGrant[Client, str, Code]):
    TOKEN_ENDPOINT_AUTH_METHODS = _PUBLIC
    server: BaseServer[Any]

    def save_authorization_code(self, code: str, request: Request) -> None:
        codes.save(
            self.server.site,
            code,
            request.client.row.id,
            str(request.scope),
            self.server.now + codes.CODE_SECONDS,
            player_id=request.user,
            allowed=True,
            redirect_uri=request.payload.redirect_uri,
            challenge=request.payload.data["code_challenge"],
        )

    def query_authorization_code(self, code: str, client: Client) -> Code | None:
        row = self._find(code, client)
        usable = row and row.token_id is None and self.server.now < row.expires_at
        return Code(row, self.server.now) if row and usable else None

    def revoke_authorization_code_tokens(self, code: str, client: Client) -> None:
        """One of the two who have used this code has stolen it (RFC 6749, section 4.1.2)."""
        if (row := self._find(code, client)) and row.token_id:
            codes.end_token(self.server.site, row)

    def delete_authorization_code(self, authorization_code: Code) -> None:
        """The row stays and names its token, so that a second use can be noticed."""

    def authenticate_user(self, authorization_code: Code) -> str | None:
        return authorization_code.row.player_id

    def _find(self, code: str, client: Client) -> CodeRow | None:
        row = codes.find(self.server.site, code)
        return row if row and row.challenge and row.client_id == client.row.id else None


class DeviceEndpoint(rfc8628.DeviceAuthorizationEndpoint[Client, str]):
    CLIENT_AUTH_METHODS = _PUBLIC
    EXPIRES_IN = codes.DEVICE_SECONDS

    def __init__(self, server: BaseServer[Any]) -> None:
        super().__init__(server)
        self._site, self._now, self._issuer = server.site, server.now, server.issuer

    def authenticate_client(self, request: Request) -> Client:
        client = super().authenticate_client(request)
        if not client.check_grant_type(clients.DEVICE_GRANT):
            raise rfc6749.UnauthorizedClientError("The client did not register the device grant.")
        return client

    def generate_user_code(self) -> str:
        user_code = super().generate_user_code()
        taken = codes.by_user_code(self._site, user_code)
        return self.generate_user_code() if taken else user_code

    def get_verification_uri(self) -> str:
        return f"{self._issuer}/device"

    def save_device_credential(
        self, client_id: str, scope: str | None, data: Mapping[str, str]
    ) -> None:
        ends = self._now + self.EXPIRES_IN
        codes.save(
            self._site,
            data["device_code"],
            client_id,
            str(scope),
            ends,
            user_code=data["user_code"],
        )


class DeviceGrant(rfc8628.DeviceCodeGrant[Client, str, Code]):
    TOKEN_ENDPOINT_AUTH_METHODS = _PUBLIC
    server: BaseServer[Any]
    _found: CodeRow

    def query_device_credential(self, device_code: str) -> Code | None:
        row = codes.find(self.server.site, device_code)
        if row is None or row.user_code is None or row.token_id:
            return None
        self._found = row
        return Code(row, self.server.now)

    def query_user_grant(self, user_code: str) -> tuple[str, bool] | None:
        # Not read again: an answer that came since then was not read under the player's lock.
        row = self._found
        return (row.player_id, bool(row.allowed)) if row.player_id else None

    def should_slow_down(self, credential: Code) -> bool:
        now, before = self.server.now, credential.row.polled_at or 0
        # Go's library sends each poll twice: with Basic credentials, and at once without them.
        if "Authorization" not in self.request.headers:
            codes.note_poll(self.server.site, credential.row, now)
        return now - before < DeviceEndpoint.INTERVAL - _POLL_SLACK_SECONDS


class RevocationEndpoint(rfc7009.RevocationEndpoint[Client, str, Token]):
    CLIENT_AUTH_METHODS = _PUBLIC
    SUPPORTED_TOKEN_TYPES = ("access_token",)

    def __init__(self, server: BaseServer[Any]) -> None:
        super().__init__(server)
        self._site = server.site

    def query_token(self, token_string: str, token_type_hint: str) -> Token | None:
        row = tokens.find(self._site, token_string)
        return Token(row) if row else None

    def revoke_token(self, token: Token, request: Request) -> None:
        tokens.end(self._site, token.row.player_id, TokenRow.id == token.row.id)

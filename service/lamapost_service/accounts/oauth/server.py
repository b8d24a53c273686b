"""The authorization server. It takes a request's parameters, and gives the reply."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from authlib.common.urls import add_params_to_uri
from authlib.oauth2 import OAuth2Error, rfc6749
from authlib.oauth2.rfc6749.requests import BasicOAuth2Payload
from werkzeug.datastructures import Authorization, MultiDict

from lamapost_service.accounts import tokens
from lamapost_service.accounts.oauth import clients, codes, grants
from lamapost_service.accounts.oauth.grants import Client
from lamapost_service.site import Site

_PARAMETER = re.compile("[^\0-\x1f\x7f]{1,2000}")


class Reply(NamedTuple):
    status: int
    body: Mapping[str, object]
    headers: Mapping[str, str]


class Rejection(NamedTuple):
    """What is wrong with an authorization request, in the words of RFC 6749."""

    error: str
    description: str
    # Takes the error to the client. None unless the request names an address that it registered.
    location: str | None


class _Request(rfc6749.OAuth2Request[Client, str]):
    def __init__(self, given: MultiDict[str, str], basic: Authorization | None = None) -> None:
        # Authlib refuses plain HTTP by this address. Whether a site has TLS is its operator's
        # choice, here as on every other page, and a site on a home network has none.
        super().__init__("POST", "http://localhost/")
        if any(len(values) > 1 for values in given.listvalues()):
            raise rfc6749.InvalidRequestError("A parameter is given more than once.")
        values = {name: value for name, value in given.items() if value}
        if basic:
            # Many libraries name even a public client this way, with an empty password.
            self.headers = {"Authorization": "Basic"}
            named = {"client_id": basic.username, "client_secret": basic.password}
            values = {name: value for name, value in named.items() if value} | values
        if not all(map(_PARAMETER.fullmatch, values.values())):
            raise rfc6749.InvalidRequestError(
                "A parameter has a control character, or over 2000 characters."
            )
        self.payload = BasicOAuth2Payload(values)

    @property
    def form(self) -> Mapping[str, str]:
        return self.payload.data


class Server(grants.BaseServer[Reply]):
    """Made for one request. `issuer` is the site's address."""

    # The consent page decides who is sent back with an error.
    defer_anonymous_errors = False

    def __init__(self, site: Site, now: float, issuer: str) -> None:
        super().__init__([*tokens.SCOPES, *clients.IGNORED_SCOPES])
        self.site, self.now, self.issuer = site, now, issuer
        self.register_grant(grants.CodeGrant, [grants.S256Challenge()])
        self.register_grant(grants.DeviceGrant)
        self.register_endpoint(grants.DeviceEndpoint(self))
        self.register_endpoint(grants.RevocationEndpoint(self))

    def consent(self, given: MultiDict[str, str]) -> codes.Consent | Rejection:
        try:
            grant = self.get_consent_grant(_Request(given))
        except OAuth2Error as error:
            back = self.handle_error_response(None, error).headers.get("Location")
            return Rejection(str(error.error), error.get_error_description(), back)
        asked = grant.request
        return codes.Consent(asked.client.row.name, str(asked.scope).split(), grant.redirect_uri)

    def answer(self, given: MultiDict[str, str], caller: tokens.Caller, allowed: bool) -> str:
        """For a request that `consent` has passed. Gives where to send the browser."""
        request, player_id = _Request(given), caller.player_id
        with tokens.acting_as(self.site, caller), self.site.db.write():
            grant = self.get_consent_grant(request, player_id)
            reply = self.create_authorization_response(
                request, player_id if allowed else None, grant
            )
        return reply.headers["Location"]

    def post(self, endpoint: str, given: MultiDict[str, str], basic: Authorization | None) -> Reply:
        """`endpoint` is `token`, `device_authorization` or `revocation`."""
        try:
            request = _Request(given, basic)
            if endpoint == "token" and not request.payload.grant_type:
                raise rfc6749.InvalidRequestError("Missing 'grant_type' in the form.")
        except OAuth2Error as error:
            return self.handle_error_response(None, error)
        with self.site.db.write():
            if endpoint == "token":
                return self.create_token_response(request)
            return self.create_endpoint_response(endpoint, request)

    # What follows is what Authlib asks of a server.

    def authenticate_client(
        self, request: grants.Request, methods: Sequence[str], endpoint: str = "token"
    ) -> Client:
        """As Authlib's, but an error names its cause."""
        try:
            return super().authenticate_client(request, methods, endpoint)
        except rfc6749.InvalidClientError as error:
            if not request.payload.client_id:
                error.description = "Missing 'client_id'. Send it in a form, not as JSON."
            elif "client_secret" in request.form:
                error.description = "Clients are public here. Send no secret."
            raise

    def query_client(self, client_id: str) -> Client | None:
        row = clients.find(self.site, client_id)
        return Client(row) if row else None

    def generate_token(
        self,
        grant_type: str,
        client: Client,
        user: str | None = None,
        scope: str | None = None,
        expires_in: int | None = None,
        include_refresh_token: bool = True,
        request: grants.Request | None = None,
    ) -> dict[str, str | int]:
        assert request is not None
        code: grants.Code = request.authorization_code or request.credential
        made = codes.redeem(self.site, code.row, client.row, self.now)
        return {
            "access_token": made["token"],
            "token_type": "Bearer",
            "expires_in": clients.TOKEN_SECONDS,
            "scope": " ".join(made["scopes"]),
        }

    def save_token(self, token: Mapping[str, object], request: grants.Request) -> None:
        """It was stored as it was made."""

    def send_signal(self, name: str, *args: object, **kwargs: object) -> None:
        """Nothing listens."""

    def create_oauth2_request(self, request: _Request) -> _Request:
        return request

    def handle_response(
        self,
        status: int | None,
        body: Mapping[str, object] | str | None,
        headers: list[tuple[str, str]],
    ) -> Reply:
        named = dict(headers)
        if "Location" in named:
            # So that an app on several sites knows which one answers (RFC 9207).
            named["Location"] = add_params_to_uri(named["Location"], [("iss", self.issuer)])
        return Reply(status or 200, body if isinstance(body, Mapping) else {}, named)

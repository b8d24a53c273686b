"""The endpoints that OAuth clients call. Their paths, forms and errors are the RFCs' own."""

from flask import Blueprint, Response, request
from werkzeug.exceptions import BadRequest, MethodNotAllowed

from lamapost_service.accounts.oauth import clients
from lamapost_service.accounts.tokens import SCOPES
from lamapost_service.api.operations import json_object, json_response
from lamapost_service.errors import STATUS
from lamapost_service.inputs.oauth import NewClient
from lamapost_service.site import current_site
from lamapost_service.wsgi.base_path import site_address
from lamapost_service.wsgi.error_handling import as_refusal

blueprint = Blueprint("oauth", __name__)

DISCOVERY = "/.well-known/oauth-authorization-server"
# All are routed here, so that a wrong one gets an OAuth error and not a page.
_METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
_HEADERS = {
    # Any origin may call, because no cookie counts here.
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Headers": "Authorization, Content-Type",
    "Access-Control-Expose-Headers": "Retry-After",
    "Cache-Control": "no-store",
    "Pragma": "no-cache",
}
_ERRORS = {
    "rate_limited": "temporarily_unavailable",
    "unavailable": "temporarily_unavailable",
    "internal_error": "server_error",
}


# Many libraries look only at the second address, which RFC 8414 allows without OpenID Connect.
@blueprint.get(DISCOVERY)
@blueprint.get("/.well-known/openid-configuration")
def discover() -> Response:
    issuer = site_address()
    metadata = {
        "issuer": issuer,
        "authorization_endpoint": f"{issuer}/oauth/authorize",
        "token_endpoint": f"{issuer}/oauth/token",
        "registration_endpoint": f"{issuer}/oauth/register",
        "device_authorization_endpoint": f"{issuer}/oauth/device",
        "revocation_endpoint": f"{issuer}/oauth/revoke",
        "scopes_supported": SCOPES,
        "response_types_supported": ["code"],
        "response_modes_supported": ["query"],
        "grant_types_supported": clients.GRANTS,
        "code_challenge_methods_supported": ["S256"],
        "token_endpoint_auth_methods_supported": ["none"],
        "revocation_endpoint_auth_methods_supported": ["none"],
        "authorization_response_iss_parameter_supported": True,
        "service_documentation": f"{issuer}/docs",
    }
    return json_response(metadata, 200)


@blueprint.route("/oauth/register", methods=_METHODS)
def register() -> Response:
    _admit("client_registrations")
    site, given = current_site(), NewClient().load(json_object(needed=True))
    return json_response(clients.register(site, site.now(), **given), 201)


@blueprint.route("/oauth/device", methods=_METHODS)
def authorize_device() -> Response:
    _admit("device_codes")
    return _ask_server("device_authorization")


@blueprint.route("/oauth/token", methods=_METHODS)
def token() -> Response:
    _admit("requests")
    return _ask_server("token")


@blueprint.route("/oauth/revoke", methods=_METHODS)
def revoke() -> Response:
    _admit("requests")
    return _ask_server("revocation")


@blueprint.errorhandler(Exception)
def _show_fault(fault: Exception) -> Response:
    refusal, error = as_refusal(fault), "invalid_request"
    if request.endpoint == "oauth.register" and request.method == "POST":
        about_address = "redirect_uris" in refusal.facts.get("errors", ())
        error = "invalid_redirect_uri" if about_address else "invalid_client_metadata"
    body = {"error": _ERRORS.get(refusal.code, error), "error_description": str(refusal)}
    status = 400 if refusal.code == "invalid_request" else STATUS[refusal.code]
    response = json_response(body, status)
    if isinstance(fault, MethodNotAllowed):
        response.headers["Allow"] = "OPTIONS, POST"
    if "retry_after" in refusal.facts:
        response.headers["Retry-After"] = str(refusal.facts["retry_after"])
    return response


@blueprint.after_request
def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


def _admit(rate: str) -> None:
    if request.method != "POST":
        raise MethodNotAllowed
    current_site().limits.spend(rate, request.remote_addr or "")


def _ask_server(endpoint: str) -> Response:
    from lamapost_service.accounts.oauth.server import Server

    # Werkzeug's decoder of Basic credentials would raise.
    if not request.headers.get("Authorization", "").isascii():
        raise BadRequest
    site, credentials = current_site(), request.authorization
    basic = credentials if credentials and credentials.type == "basic" else None
    reply = Server(site, site.now(), site_address()).post(endpoint, request.form, basic)
    response = json_response(reply.body, reply.status)
    response.headers.update(reply.headers)
    return response

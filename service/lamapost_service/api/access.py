"""Signing up, signing in, and tokens."""

from typing import TypedDict

from lamapost_service import __version__
from lamapost_service.accounts import (
    addresses,
    mail_tokens,
    profiles,
    recovery,
    sign_in_codes,
    tokens,
)
from lamapost_service.accounts.oauth import apps
from lamapost_service.api import queries
from lamapost_service.api.mail_links import EXAMPLE_TOKEN, token_in_body
from lamapost_service.api.operations import Call, Operation, identify
from lamapost_service.common.paging import Page
from lamapost_service.i18n.languages import LOCALES
from lamapost_service.inputs import players as inputs

_PASSWORD = "a long password"


class SiteInfo(TypedDict):
    """What the operator has chosen for this site."""

    version: str
    sign_up: str
    watching: str
    min_turn_seconds: int
    locales: list[str]


class Confirmed(TypedDict):
    """A confirmed address."""

    email: str
    email_confirmed: bool


@Operation("GET", "/site", {200: SiteInfo})
def get_site(call: Call) -> SiteInfo:
    """Read what this site allows.

    For a client's forms: whether anyone may sign up, and the quickest pace of a game.
    """
    settings = call.site.settings
    return {
        "version": __version__,
        "sign_up": settings.sign_up,
        "watching": settings.watching,
        "min_turn_seconds": settings.min_turn_seconds,
        "locales": list(LOCALES),
    }


@Operation(
    "POST",
    "/players",
    {201: profiles.SignedUp},
    body=inputs.NewPlayer(),
    errors=["forbidden", "name_taken"],
    example={"name": "anna", "password": _PASSWORD, "email": "anna@example.org", "locale": "ca"},
)
def sign_up(call: Call) -> profiles.SignedUp:
    """Make an account.

    The token has every scope. Nothing in the answer shows whether the address is known here.
    A site that takes players by invitation only needs `welcome_token`, which works once and
    confirms the address that was invited.
    """
    with token_in_body("welcome_token"):
        return profiles.sign_up(call.site, call.client, call.now, **call.body)


@Operation(
    "POST",
    "/tokens",
    {201: tokens.MadeToken},
    body=inputs.NewToken(),
    errors=["unauthenticated", "forbidden"],
    example={"login": "anna", "password": _PASSWORD, "label": "my client", "scopes": ["play"]},
)
def create_token(call: Call) -> tokens.MadeToken:
    """Make a token.

    Give `login` and `password`, or neither and a bearer token with the scope `account`. A token
    made with another has no scope that the other lacks, and does not outlive its expiry. One
    made with a linked app's token ends with that token.
    """
    if "login" in call.body:
        return tokens.sign_in(call.site, client=call.client, now=call.now, **call.body)
    identify(call, ("account",))
    return tokens.derive(call.site, call.caller, call.now, **call.body)


@Operation("GET", "/tokens", {200: Page[tokens.Token]}, ("account",), query=queries.Paged())
def list_tokens(call: Call) -> Page[tokens.Token]:
    """List your tokens.

    Newest first. Last use is noted once a minute.
    """
    return tokens.listing(call.site, call.player, **call.query)


@Operation("GET", "/tokens/current", {200: tokens.Token}, tokens.SCOPES)
def get_current_token(call: Call) -> tokens.Token:
    """Read the token that makes this call.

    It shows what the token may do, and until when.
    """
    return tokens.current(call.site, call.caller)


@Operation("DELETE", "/tokens/current", {204: None}, tokens.SCOPES)
def revoke_current_token(call: Call) -> None:
    """Sign out.

    The token that makes this call stops working, and so do the webhooks that end with it.
    """
    tokens.revoke(call.site, call.player, call.caller.token_id)


@Operation("DELETE", "/tokens/{id}", {204: None}, ("account",))
def revoke_token(call: Call, id: str) -> None:
    """Revoke a token.

    It stops working at once.
    """
    tokens.revoke(call.site, call.player, id)


@Operation("GET", "/me/apps", {200: Page[apps.App]}, ("account",), query=queries.Paged())
def list_apps(call: Call) -> Page[apps.App]:
    """List the apps that you have linked.

    These are the OAuth clients that hold a token of yours, the one with the newest token first.
    """
    return apps.listing(call.site, call.player, call.now, **call.query)


@Operation("DELETE", "/me/apps/{id}", {204: None}, ("account",))
def unlink_app(call: Call, id: str) -> None:
    """Unlink an app.

    Its tokens and their webhooks end at once.
    """
    apps.unlink(call.site, call.player, id)


@Operation(
    "POST",
    "/email-confirmations",
    {200: Confirmed},
    body=inputs.MailToken(),
    example=EXAMPLE_TOKEN,
    errors=["email_taken", "forbidden"],
)
def confirm_email(call: Call) -> Confirmed:
    """Confirm an address.

    The token ends the link `/confirm/{token}` in the mail. Confirming twice is harmless.
    """
    with token_in_body():
        mail_token = mail_tokens.find(call.site, "confirm", call.body["token"], call.now)
        return {
            "email": addresses.confirm(call.site, mail_token, call.now),
            "email_confirmed": True,
        }


@Operation("POST", "/sign-in-mails", {202: None}, body=inputs.Login(), example={"login": "anna"})
def request_sign_in_mail(call: Call) -> None:
    """Ask for a sign-in link by mail.

    The answer is the same whether or not the login exists.
    """
    recovery.ask(call.site, "sign_in", call.body["login"], call.client, call.now)


@Operation(
    "POST", "/sign-ins", {201: tokens.MadeToken}, body=inputs.SignIn(), example=EXAMPLE_TOKEN
)
def sign_in_by_mail(call: Call) -> tokens.MadeToken:
    """Turn a sign-in link into a token.

    The link works once. For 30 minutes a token with the scope `account` can change the address
    or the password without the current password.
    """
    with token_in_body():
        return recovery.sign_in(call.site, now=call.now, **call.body)


@Operation(
    "POST",
    "/code-sign-ins",
    {201: tokens.MadeToken},
    body=inputs.CodeSignIn(),
    example={"login": "anna", "code": "123 456 789"},
)
def sign_in_by_code(call: Call) -> tokens.MadeToken:
    """Turn the code in a sign-in mail into a token.

    The token is like one from the mail's link. Only the newest code works: once, for an hour, and
    for five tries.
    """
    return sign_in_codes.sign_in(call.site, client=call.client, now=call.now, **call.body)


@Operation("POST", "/reset-mails", {202: None}, body=inputs.Login(), example={"login": "anna"})
def request_reset_mail(call: Call) -> None:
    """Ask for a link that resets the password.

    The answer is the same whether or not the login exists.
    """
    recovery.ask(call.site, "reset", call.body["login"], call.client, call.now)


@Operation(
    "POST",
    "/password-resets",
    {204: None},
    body=inputs.NewPassword(),
    example={**EXAMPLE_TOKEN, "password": _PASSWORD},
)
def reset_password(call: Call) -> None:
    """Set a new password with a reset link.

    The link works once. Every token and sign-in of the account is revoked, with the webhooks that
    end with them. A mail says so, and names the hosts of the webhooks that remain.
    """
    with token_in_body():
        recovery.reset(call.site, call.body["token"], call.body["password"], call.now)

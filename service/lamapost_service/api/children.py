"""Children who play under one's own account."""

from lamapost_service.accounts import children, tokens
from lamapost_service.accounts.children import Child
from lamapost_service.api.operations import Call, Operation
from lamapost_service.common.paging import Page
from lamapost_service.inputs import players as inputs
from lamapost_service.privacy import deletion

_ACCOUNT = ("account",)


@Operation(
    "POST",
    "/me/children",
    {201: Child},
    _ACCOUNT,
    inputs.NewChild(),
    example={"name": "Mia"},
    errors=["name_taken"],
)
def add_child(call: Call) -> Child:
    """Add a child.

    It counts as a sign-up. Seat them with their id as `player_id`, in a new game or when joining
    one. Nobody else can find or invite them, and their mail comes to you.
    """
    return children.add(call.site, call.player, call.client, call.now, **call.body)


@Operation("GET", "/me/children", {200: Page[Child]}, _ACCOUNT)
def list_children(call: Call) -> Page[Child]:
    """List your children.

    In the order in which you added them, and all on one page.
    """
    return children.listing(call.site, call.player)


@Operation(
    "PATCH",
    "/me/children/{id}",
    {200: Child},
    _ACCOUNT,
    inputs.ChildSettings(),
    example={"locale": "ca"},
    errors=["name_taken"],
)
def update_child(call: Call, id: str) -> Child:
    """Change a child's settings.

    Their time zone, quiet hours and holiday are yours. So is `mail`, whenever you set your own.
    """
    return children.change(call.site, call.player, id, call.now, **call.body)


@Operation("DELETE", "/me/children/{id}", {204: None}, _ACCOUNT)
def delete_child(call: Call, id: str) -> None:
    """Delete a child's account.

    Their games go on under an anonymous name, with the stand-in.
    """
    deletion.delete_child(call.site, call.player, id, call.now)


@Operation(
    "POST",
    "/me/children/{id}/tokens",
    {201: tokens.MadeToken},
    _ACCOUNT,
    inputs.NewChildToken(),
    example={"label": "tablet"},
    body_optional=True,
)
def create_child_token(call: Call, id: str) -> tokens.MadeToken:
    """Make a token for a child.

    It has the scope `play`, and reaches only the games in which the child sits. One made with a
    linked app's token ends with that token.
    """
    return children.make_token(call.site, call.caller, id, call.now, **call.body)


@Operation("DELETE", "/me/children/{id}/tokens", {204: None}, _ACCOUNT)
def revoke_child_tokens(call: Call, id: str) -> None:
    """Sign a child out everywhere.

    Their tokens, browsers and unused sign-in links stop working.
    """
    children.sign_out(call.site, call.player, id)


@Operation("POST", "/me/children/{id}/sign-in-links", {201: children.SignInLink}, _ACCOUNT)
def create_child_sign_in_link(call: Call, id: str) -> children.SignInLink:
    """Make a link for a child's own device.

    It works once, for an hour, and signs that browser in as the child alone.
    """
    return children.sign_in_link(call.site, call.player, id, call.now)


@Operation(
    "PUT",
    "/me/children/{id}/handover",
    {202: None},
    _ACCOUNT,
    inputs.NewAddress(),
    example={"email": "mia@example.org", "current_password": "a long password"},
)
def hand_child_over(call: Call, id: str) -> None:
    """Hand a child their account.

    Only where anyone may sign up. The child's own address gets a mail. Once it is confirmed, the
    account is an ordinary one, and your tokens and links for it stop working.
    """
    children.hand_over(call.site, call.caller, id, call.now, **call.body)


@Operation("DELETE", "/me/children/{id}/handover", {204: None}, _ACCOUNT)
def cancel_handover(call: Call, id: str) -> None:
    """Call a handover off.

    The link in its mail stops working. Harmless if none was under way.
    """
    children.keep(call.site, call.player, id)

"""One's own account."""

from collections.abc import Iterator

from lamapost_service.accounts import addresses, directory, profiles
from lamapost_service.api import queries
from lamapost_service.api.operations import Answer, Call, Operation
from lamapost_service.common.paging import Page
from lamapost_service.inputs import players as inputs
from lamapost_service.moderation import blocking
from lamapost_service.privacy import deletion, export

_ACCOUNT = ("account",)


@Operation("GET", "/me", {200: profiles.Me}, ("read", "account"))
def get_me(call: Call) -> profiles.Me:
    """Read your account.

    Your name, addresses and settings. A linked app without the scope `account` is shown no
    address: `email` is null, and `addresses` is empty.
    """
    me = profiles.me(call.site, call.player, call.now)
    return me if call.caller.sees_addresses else {**me, "email": None, "addresses": []}


@Operation(
    "PATCH",
    "/me",
    {200: profiles.Me},
    _ACCOUNT,
    inputs.Settings(),
    errors=["name_taken"],
    example={"timezone": "Asia/Tokyo", "quiet_hours": {"start": "23:00", "end": "07:00"}},
)
def update_me(call: Call) -> profiles.Me:
    """Change settings.

    Send only what changes; null clears a setting. `default_orders` are armed at every new
    round. Sending your own `email` again asks for a new confirmation, which ends a bounce.
    A new `password` ends linked apps and other browsers' sign-ins, but not your own tokens.
    """
    return profiles.update(call.site, call.caller, call.body, call.now)


@Operation(
    "POST",
    "/me/addresses",
    {201: profiles.Me},
    _ACCOUNT,
    inputs.NewAddress(),
    example={"email": "anna@work.example", "current_password": "a long password"},
)
def add_address(call: Call) -> profiles.Me:
    """Add an address that you may reply from.

    It counts once it is confirmed. Mail still goes to your main address.
    """
    proof = call.body.get("current_password")
    addresses.add(call.site, call.caller, call.body["email"], proof, call.now)
    return profiles.me(call.site, call.player, call.now)


@Operation("DELETE", "/me/addresses/{email}", {204: None}, _ACCOUNT)
def remove_address(call: Call, email: str) -> None:
    """Remove an address.

    A confirmed main address is changed or cleared with `PATCH /me` instead.
    """
    addresses.remove_extra(call.site, call.player, email)


@Operation(
    "GET", "/me/blocks", {200: Page[directory.PublicPlayer]}, _ACCOUNT, query=queries.Paged()
)
def list_blocks(call: Call) -> Page[directory.PublicPlayer]:
    """List the players whom you block.

    In order of name.
    """
    return directory.blocked(call.site, call.player, **call.query)


@Operation("PUT", "/me/blocks/{id}", {204: None}, _ACCOUNT)
def block_player(call: Call, id: str) -> None:
    """Block a player.

    A seat that they offer you, or have offered, stays open as if you had declined. They cannot
    join your waiting games, and their messages are left out of all that you read.
    """
    blocking.block(call.site, call.player, id, call.now)


@Operation("DELETE", "/me/blocks/{id}", {204: None}, _ACCOUNT)
def unblock_player(call: Call, id: str) -> None:
    """Unblock a player.

    Harmless if they were not blocked.
    """
    blocking.unblock(call.site, call.player, id)


@Operation("GET", "/me/export", {200: export.Export}, _ACCOUNT)
def export_me(call: Call) -> Iterator[bytes]:
    """Export your data.

    Your account, and each of your games as you may see it.
    """
    return export.export(call.site, call.player, call.now)


@Operation(
    "POST",
    "/me/deletion",
    {204: None, 202: None},
    _ACCOUNT,
    inputs.Deletion(),
    example={"password": "a long password"},
    body_optional=True,
)
def delete_me(call: Call) -> Answer:
    """Delete your account.

    With your password it is gone at once (204); without, a mail asks you to confirm (202). Your
    games go on under an anonymous name, with the stand-in.
    """
    done = deletion.ask_deletion(call.site, call.caller, call.body.get("password"), call.now)
    return Answer(None, 204 if done else 202)

"""What the links in mail do, for a client that opens them itself."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypedDict

from lamapost_service.accounts import addresses, mail_tokens, profiles
from lamapost_service.api.operations import Call, Operation
from lamapost_service.errors import InvalidField, ServiceError
from lamapost_service.games.model.view_types import View
from lamapost_service.inputs import players as inputs
from lamapost_service.invitations import answers
from lamapost_service.invitations.targets import LeagueTarget, SeatTarget
from lamapost_service.leagues import members
from lamapost_service.leagues import views as league_views
from lamapost_service.leagues.views import League, Member
from lamapost_service.privacy import deletion

EXAMPLE_TOKEN = {"token": "k5xw4zlsmfwgs3tfmqqgk6dbnu"}


class Invitation(TypedDict):
    """The game as a spectator sees it. `seat` is null once it is declined or given away."""

    game: View
    seat: int | None


class LeagueInvitation(TypedDict):
    """A league, and the member whom its invitation went to."""

    league: League
    member: Member


@contextmanager
def token_in_body(field: str = "token") -> Iterator[None]:
    try:
        yield
    except ServiceError as refusal:
        raise (
            InvalidField(field, refusal.message) if refusal.code == "not_found" else refusal
        ) from None


@Operation(
    "POST",
    "/invitation-answers",
    {200: Invitation},
    body=inputs.InvitationAnswer(),
    example={**EXAMPLE_TOKEN, "accept": True, "name": "hide"},
    errors=["no_free_seat", "game_not_active", "name_taken", "email_taken", "forbidden"],
)
def answer_invitation(call: Call) -> Invitation:
    """Read, accept or decline an invitation, with no account.

    The token ends the link `/invitation/{token}`. Accepting makes an account for an address that
    has none. It signs nobody in and shows no hand, because the mail may have been forwarded.
    """
    target = SeatTarget(call.site, _answer(call, SeatTarget.purpose))
    return {"game": target.view, "seat": target.seat.seat if target.seat else None}


@Operation(
    "POST",
    "/league-invitation-answers",
    {200: LeagueInvitation},
    body=inputs.InvitationAnswer(),
    example={**EXAMPLE_TOKEN, "accept": True, "name": "hide"},
    errors=["game_not_active", "name_taken", "email_taken", "forbidden"],
)
def answer_league_invitation(call: Call) -> LeagueInvitation:
    """Read, accept or decline a league's invitation, with no account.

    The token ends the link `/league-invitation/{token}`. Accepting makes an account for an address
    that has none. It signs nobody in, and takes nobody out of a league that has started.
    """
    target = LeagueTarget(call.site, _answer(call, LeagueTarget.purpose))
    league = league_views.render(target.site, target.row, target.player_id or "", invited=True)
    for member in league["members"]:
        if target.member and member["id"] == target.member.id:
            return {"league": league, "member": member}
    raise members.not_invited()


def _answer(call: Call, purpose: str) -> mail_tokens.MailToken:
    site, body, now = call.site, call.body, call.now
    with token_in_body():
        mail_token = mail_tokens.find(site, purpose, body["token"], now)
    if body.get("accept"):
        given = {key: body[key] for key in ("name", "locale", "new_account") if key in body}
        answers.accept(site, mail_token, now, answers.Arrival(**given))
    elif "accept" in body:
        answers.decline(site, mail_token, now)
    return mail_token


@Operation(
    "POST", "/address-additions", {202: None}, body=inputs.MailToken(), example=EXAMPLE_TOKEN
)
def add_address_by_mail(call: Call) -> None:
    """Add the address that a reply came from.

    The token ends the link `/add-address/{token}`, and works once. The address then gets a mail,
    and counts once it is confirmed.
    """
    with token_in_body():
        addresses.add_by_mail_token(call.site, call.body["token"], call.now)


@Operation(
    "POST", "/unsubscriptions", {204: None}, body=inputs.Unsubscription(), example=EXAMPLE_TOKEN
)
def unsubscribe(call: Call) -> None:
    """Stop mail about games.

    The token ends the link `/unsubscribe/{token}`. An address with no account gets no more
    invitations.
    """
    with token_in_body():
        mail_token = mail_tokens.find(call.site, "unsubscribe", call.body["token"], call.now)
    profiles.unsubscribe_by_mail_token(
        call.site, mail_token, call.body.get("only_game", False), call.now
    )


@Operation(
    "POST", "/deletion-confirmations", {204: None}, body=inputs.MailToken(), example=EXAMPLE_TOKEN
)
def confirm_deletion(call: Call) -> None:
    """Delete an account, as its mail asked.

    The token ends the link `/delete/{token}`, which `POST /me/deletion` sends. It works once.
    """
    with token_in_body():
        deletion.confirm_deletion(call.site, call.body["token"], call.now)

"""Setting games up, and looking at them."""

import re
from typing import Any

from lamapost_engine.json_types import RecordJson
from lamapost_service.accounts import rights
from lamapost_service.api import queries
from lamapost_service.api.operations import Answer, Answers, Call, Operation, once
from lamapost_service.common.paging import Page
from lamapost_service.games import listings, matches, tables, views
from lamapost_service.games.model.view_types import View
from lamapost_service.inputs.games import Joining, NewGame, NewGuest, Opponent, Rematch, Starting
from lamapost_service.invitations import organising as invitations
from lamapost_service.invitations.organising import Offer
from lamapost_service.lobby import guests, new_games, organising, seating
from lamapost_service.results import records, replays, reviews

_REVIEW_WAIT_SECONDS = 5


class Review(reviews.Review):
    """A page of a list."""

    next: str | None


def seated(call: Call, id: str, **_: str) -> None:
    tables.own_seat(tables.look_at(call.site, id), call.player)


def at_table(method: str, path: str, answers: Answers, *errors: str, **more: Any) -> Operation:
    """An operation for someone who has a seat in the game."""
    path = f"/games/{{id}}/{path}"
    return Operation(method, path, answers, ("play",), errors=errors, guard=seated, **more)


def _organises(call: Call, id: str, **_: str) -> None:
    organising.require_organiser(tables.look_at(call.site, id), call.player)


def _for_organiser(
    method: str, path: str, answers: Answers, *errors: str, **more: Any
) -> Operation:
    path, errors = f"/games/{{id}}/{path}", ("game_not_active", *errors)
    return Operation(method, path, answers, ("play",), errors=errors, guard=_organises, **more)


def _lister(call: Call) -> str:
    if not (call.query.get("public") or call.query.get("open")):
        return call.player
    rights.require(call.site, call.reader, "browse")
    return call.reader


def seat_number(seat: str) -> int:
    if not re.fullmatch("[0-9]", seat):
        raise organising.no_such_seat()
    return int(seat)


@Operation(
    "POST",
    "/games",
    {201: View},
    ("play",),
    NewGame(),
    headers=["Idempotency-Key", "Idempotent-Replayed"],
    example={"name": "Friday llamas", "opponents": [{"bot": "steady"}, {"bot": "easy"}]},
)
def create_game(call: Call) -> Answer:
    """Create a game.

    It starts when every person has joined, and is cancelled if that takes 14 days. With
    `rounds_at_once` it is a match, and the answer is its round A. A `live` game waits for
    `/start`, for three hours.
    """
    return once(
        *new_games.create(call.site, call.player, call.body, call.now, call.idempotency_key)
    )


@Operation("GET", "/games", {200: Page[View]}, ("read",), query=queries.Games(), open_to="watchers")
def list_games(call: Call) -> Page[View]:
    """List games, newest first unless you ask otherwise.

    Your own, invitations included, unless you ask for `open` or `public` ones.
    """
    reader = _lister(call)
    return listings.games(call.site, reader, **call.query)


@Operation(
    "GET",
    "/games/{id}",
    {200: View},
    ("read",),
    query=queries.OneGame(),
    cacheable=True,
    open_to="watchers",
)
def get_game(call: Call, id: str) -> View:
    """Look at a game.

    Anyone signed in can watch a public game, and sees no hand until it is scored.
    """
    return views.get(call.site, call.reader, id, **call.query)


@Operation(
    "GET",
    "/matches",
    {200: Page[matches.MatchView]},
    ("read",),
    query=queries.Matches(),
    open_to="watchers",
)
def list_matches(call: Call) -> Page[matches.MatchView]:
    """List matches, newest first.

    Your own, invitations included, unless you ask for `public` ones. `GET /games` has their
    rounds one by one.
    """
    reader = _lister(call)
    return listings.match_views(call.site, reader, **call.query)


@Operation(
    "GET",
    "/matches/{id}",
    {200: matches.MatchView},
    ("read",),
    query=queries.OneGame(),
    cacheable=True,
    open_to="watchers",
)
def get_match(call: Call, id: str) -> matches.MatchView:
    """Look at a match.

    Each round is an ordinary game, played with the same calls. Talk, a pause, the stand-in,
    leaving, the mail choice and a rematch belong to the match, whichever round the call names.
    """
    return matches.get(call.site, call.reader, id, **call.query)


@Operation(
    "POST",
    "/games/{id}/join",
    {200: View},
    ("play",),
    Joining(),
    {"entropy": "k3J"},
    errors=["no_free_seat", "game_not_active"],
    body_optional=True,
)
def join_game(call: Call, id: str) -> View:
    """Take your seat, or an open one.

    Joining twice changes nothing. While your games wait for your holiday, you need an invitation
    or the `invite_code`. With `player_id`, your child takes a free seat or else the one that you
    are invited to, and the answer is the child's view.
    """
    if (child_id := call.body.pop("player_id", call.player)) != call.player:
        return seating.join_child(call.site, call.player, child_id, id, call.now, **call.body)
    return seating.join(call.site, call.player, id, call.now, **call.body)


@Operation(
    "POST",
    "/games/{id}/guests",
    {201: guests.SeatedGuest},
    body=NewGuest(),
    example={"invite_code": "c3d1a07be95f42680d1b9e57", "name": "Grandma"},
    errors=["not_found", "forbidden", "name_taken", "no_free_seat", "game_not_active"],
)
def seat_guest(call: Call, id: str) -> guests.SeatedGuest:
    """Sit down at a live table with only a name.

    It makes an account with no password, which `PATCH /me` with an `email` keeps. On a site that
    takes players by invitation, such a guest can do nothing beyond the table and its rematches.
    """
    return guests.seat_guest(call.site, id, call.client, call.now, **call.body)


@at_table("POST", "decline", {200: View}, "game_not_active")
def decline_game(call: Call, id: str) -> View:
    """Decline a seat.

    Before the start you can also give up one that you joined. The seat becomes open.
    """
    return seating.decline(call.site, call.player, id, call.now)


@Operation("GET", "/games/{id}/seats", {200: Page[Offer]}, ("read",), errors=["game_not_active"])
def list_seats(call: Call, id: str) -> Page[Offer]:
    """List whom you invited to a waiting game, and how they answered.

    Only its organiser can. A linked app needs the scope `account` to see the addresses.
    """
    found = invitations.offers(call.site, call.player, id)
    if not call.caller.sees_addresses:
        found = [each | {"email": None} for each in found]
    return {"items": found, "next": None}


@_for_organiser("PUT", "seats/{seat}", {200: View}, body=Opponent(), example={"bot": "steady"})
def replace_seat(call: Call, id: str, seat: str) -> View:
    """Give a seat of a waiting game to another opponent.

    Only its organiser can. A game with a bot is not rated, and one that is then full starts.
    With the address that the seat has, it changes only the name, locale or timezone.
    """
    return organising.replace(call.site, call.player, id, seat_number(seat), call.body, call.now)


@_for_organiser("POST", "seats/{seat}/remind", {202: None}, "no_free_seat", "unreachable")
def remind_seat(call: Call, id: str, seat: str) -> None:
    """Send a seat's invitation again.

    Only the organiser can, once an hour. It is refused, with the cause, if no mail could go.
    """
    invitations.remind_seat(call.site, call.player, id, seat_number(seat), call.now)


@_for_organiser("POST", "cancel", {200: View})
def cancel_game(call: Call, id: str) -> View:
    """Cancel a game that has not started.

    Only its organiser can.
    """
    return organising.cancel(call.site, call.player, id, call.now)


@_for_organiser(
    "POST", "start", {200: View}, body=Starting(), example={"bots": True}, body_optional=True
)
def start_game(call: Call, id: str) -> View:
    """Start now.

    Only the organiser can. `steady` bots take the seats that nobody has joined, and a game with a
    bot is not rated. With `"bots": false` those seats are dropped, and the rest close up.
    """
    return organising.start(call.site, call.player, id, call.now, **call.body)


@at_table(
    "POST",
    "rematch",
    {201: View},
    "game_not_finished",
    "game_not_active",
    "no_free_seat",
    body=Rematch(),
    example={"entropy": "k3J"},
    body_optional=True,
)
def rematch_game(call: Call, id: str) -> View:
    """Play the same table again.

    The first to ask creates the new game and invites the others. Whoever asks later joins it.
    """
    return new_games.rematch(call.site, call.player, id, call.now, **call.body)


@Operation(
    "GET",
    "/games/{id}/record",
    {200: RecordJson},
    ("read",),
    errors=["game_not_finished"],
    open_to="watchers",
)
def get_record(call: Call, id: str) -> RecordJson:
    """Read a finished game's record.

    It has every deck and action, and the secret behind the deal. `lamapost verify` replays it.
    """
    return records.get(call.site, call.reader, id)


@Operation(
    "GET",
    "/games/{id}/review",
    {200: Review, 202: None},
    ("read",),
    errors=["game_not_finished"],
    headers=["Retry-After"],
)
def get_review(call: Call, id: str) -> Answer:
    """Read the expert's review of your decisions in a finished game.

    It lists those where the expert would have chosen otherwise, judged on what you could see
    then. Your orders' moves are listed too, and `by` tells them apart.
    A worker makes it; if that takes over 5 seconds the answer is 202, so ask again.
    """
    review = reviews.get(call.site, call.player, id, call.now, _REVIEW_WAIT_SECONDS)
    if review is None:
        return Answer(None, 202, {"Retry-After": "2"})
    return Answer(Review(**review, next=None))


@Operation(
    "GET",
    "/games/{id}/replay",
    {200: Page[replays.Position]},
    ("read",),
    query=queries.Paged(),
    errors=["game_not_finished"],
    open_to="watchers",
)
def get_replay(call: Call, id: str) -> Page[replays.Position]:
    """Replay a finished game.

    Each turn's position with every hand open, and the action that was then taken.
    """
    return replays.listing(call.site, call.reader, id, **call.query)

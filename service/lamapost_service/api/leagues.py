"""Leagues."""

from lamapost_service.api import queries
from lamapost_service.api.operations import Answer, Call, Operation, once
from lamapost_service.common.paging import Page
from lamapost_service.inputs.games import Invitee
from lamapost_service.inputs.leagues import (
    LeagueChange,
    MemberChange,
    NewAnnouncement,
    NewLeague,
    NewMembers,
    NextSeason,
)
from lamapost_service.invitations import organising as invitations
from lamapost_service.invitations.organising import OrganisersMember
from lamapost_service.leagues import (
    announcements,
    changes,
    inviting,
    members,
    organising,
    standings,
    views,
)

_READ, _PLAY = ("read",), ("play",)
_STATE = ["game_not_active"]
_INVITEES = [{"player": "anna"}, {"email": "hide@example.org", "name": "Hide", "locale": "ja"}]


def _may_read(call: Call, id: str, **_: str) -> None:
    views.get(call.site, call.player, id)


@Operation(
    "POST",
    "/leagues",
    {201: views.League},
    _PLAY,
    NewLeague(),
    {"name": "Winter league", "visibility": "public", "members": _INVITEES[1:]},
    headers=["Idempotency-Key", "Idempotent-Replayed"],
)
def create_league(call: Call) -> Answer:
    """Create a league.

    Its members are invited. You play only if you are among them.
    """
    key = call.idempotency_key
    return once(*organising.create(call.site, call.player, call.body, call.now, key))


@Operation(
    "GET", "/leagues", {200: Page[views.League]}, _READ, query=queries.Leagues(), open_to="watchers"
)
def list_leagues(call: Call) -> Page[views.League]:
    """List your leagues, or the public ones.

    Yours are those that you organise, play in or are invited to. The newest come first.
    """
    reader = call.reader if call.query.get("public") else call.player
    return views.listing(call.site, reader, **call.query)


@Operation("GET", "/leagues/{id}", {200: views.League}, _READ, cacheable=True, open_to="anyone")
def get_league(call: Call, id: str) -> views.League:
    """Look at a league.

    A public one can be read with no token.
    """
    return views.get(call.site, call.reader, id)


@Operation("GET", "/leagues/{id}/standings.csv", {200: None}, _READ, open_to="anyone", csv=True)
def get_standings_csv(call: Call, id: str) -> Answer:
    """Read a league's standings as CSV.

    One row a player, under a header. A public league's can be read with no token.
    """
    return Answer(standings.as_csv(views.get(call.site, call.reader, id)["standings"]))


@Operation("GET", "/leagues/{id}/members", {200: Page[OrganisersMember]}, _READ)
def list_members(call: Call, id: str) -> Page[OrganisersMember]:
    """List a league's members, with the addresses that you invited.

    Only its organiser can. A linked app needs the scope `account` to see the addresses.
    """
    found = invitations.members_of(call.site, call.player, id)
    if not call.caller.sees_addresses:
        found = [each | {"email": None, "invited_as": None} for each in found]
    return {"items": found, "next": None}


@Operation(
    "POST",
    "/leagues/{id}/members",
    {200: views.League},
    _PLAY,
    NewMembers(),
    {"members": _INVITEES},
    errors=_STATE,
    guard=_may_read,
)
def add_members(call: Call, id: str) -> views.League:
    """Invite more members.

    Only the organiser can. Whoever joins after the start plays from the next stage.
    """
    return inviting.add(call.site, call.player, id, call.body["members"], call.now)


@Operation(
    "PUT",
    "/leagues/{id}/members/{member_id}",
    {200: views.League},
    _PLAY,
    Invitee(),
    {"email": "hide@example.org", "name": "Hide"},
    errors=[*_STATE, "no_free_seat"],
    guard=_may_read,
)
def correct_member(call: Call, id: str, member_id: str) -> views.League:
    """Correct the invitation of someone who has not joined.

    Only the organiser can. With the same address, it changes only the name, locale or timezone.
    Anyone else takes the member's place on the list, under a new id.
    """
    return inviting.correct(call.site, call.player, id, member_id, call.body, call.now)


@Operation(
    "POST",
    "/leagues/{id}/members/{member_id}/remind",
    {202: None},
    _PLAY,
    errors=[*_STATE, "no_free_seat", "unreachable"],
)
def remind_member(call: Call, id: str, member_id: str) -> None:
    """Send a member's invitation again.

    Only the organiser can, once an hour. It is refused, with the cause, if no mail could go.
    """
    invitations.remind_member(call.site, call.player, id, member_id, call.now)


@Operation("DELETE", "/leagues/{id}/members/{member_id}", {204: None}, _PLAY, errors=_STATE)
def remove_member(call: Call, id: str, member_id: str) -> None:
    """Remove a member, or leave.

    The stand-in finishes their table, and they keep their row in the standings.
    """
    members.remove(call.site, call.player, id, member_id, call.now)


@Operation("POST", "/leagues/{id}/join", {200: views.League}, _PLAY, errors=_STATE)
def join_league(call: Call, id: str) -> views.League:
    """Join a league that you are invited to.

    Each stage then seats you without asking. Joining twice changes nothing.
    """
    return members.join(call.site, call.player, id, call.now)


@Operation("POST", "/leagues/{id}/decline", {200: views.League}, _PLAY, errors=_STATE)
def decline_league(call: Call, id: str) -> views.League:
    """Decline a league, or leave it.

    You can still join while it runs.
    """
    return members.decline(call.site, call.player, id, call.now)


@Operation("POST", "/leagues/{id}/start", {200: views.League}, _PLAY, errors=_STATE)
def start_league(call: Call, id: str) -> views.League:
    """Start a league.

    Only the organiser can, once two members have joined. It then runs by itself.
    """
    return organising.start(call.site, call.player, id, call.now)


@Operation("POST", "/leagues/{id}/cancel", {200: views.League}, _PLAY, errors=_STATE)
def cancel_league(call: Call, id: str) -> views.League:
    """Cancel a league.

    Only the organiser can. Tables that are under way are cancelled with it.
    """
    return organising.cancel(call.site, call.player, id, call.now)


@Operation(
    "PATCH",
    "/leagues/{id}",
    {200: views.League},
    _PLAY,
    LeagueChange(),
    {"name": "Spring league", "stages": 6},
    errors=_STATE,
    guard=_may_read,
)
def change_league(call: Call, id: str) -> views.League:
    """Change a league's name and settings.

    Only the organiser can. What you leave out stays, also within `game`, and a stage that has
    begun is not touched. Of a league that is over, only `name` and `visibility` can change.
    """
    return changes.correct(call.site, call.player, id, call.body)


@Operation("DELETE", "/leagues/{id}", {204: None}, _PLAY, errors=_STATE)
def delete_league(call: Call, id: str) -> None:
    """Delete a league that is over.

    Only the organiser can. Its tables stay, as their players' private games.
    """
    changes.delete(call.site, call.player, id)


@Operation(
    "POST",
    "/leagues/{id}/next-season",
    {201: views.League},
    _PLAY,
    NextSeason(),
    {"name": "Spring league"},
    body_optional=True,
    guard=_may_read,
)
def start_next_season(call: Call, id: str) -> views.League:
    """Make a league with the same settings, and invite the members who have joined.

    Only the organiser can. By default the name's number goes up by one. Asking again gives the
    same league.
    """
    return changes.next_season(call.site, call.player, id, call.now, **call.body)


@Operation(
    "POST",
    "/leagues/{id}/announcements",
    {201: announcements.Announcement},
    _PLAY,
    NewAnnouncement(),
    {"text": "The prizes are handed out on Friday."},
    headers=["Idempotency-Key", "Idempotent-Replayed"],
    guard=_may_read,
)
def announce(call: Call, id: str) -> Answer:
    """Write to the members who have joined.

    Only the organiser can, five times a day.
    """
    text, key = call.body["text"], call.idempotency_key
    return once(*announcements.announce(call.site, call.player, id, text, call.now, key))


@Operation(
    "GET",
    "/leagues/{id}/announcements",
    {200: Page[announcements.Announcement]},
    _READ,
    query=queries.Paged(),
    guard=_may_read,
)
def list_announcements(call: Call, id: str) -> Page[announcements.Announcement]:
    """List what the organiser has written, newest first.

    It is empty unless you organise the league or have joined it.
    """
    return announcements.listing(call.site, call.player, id, **call.query)


@Operation(
    "PATCH",
    "/leagues/{id}/members/{member_id}",
    {204: None},
    _PLAY,
    MemberChange(),
    {"hidden": True},
    guard=_may_read,
)
def hide_member_name(call: Call, id: str, member_id: str) -> None:
    """Hide a member's name in the league and at its tables, or show it again.

    Only the organiser can, and their list of members still has the name.
    """
    members.hide_name(call.site, call.player, id, member_id, call.body["hidden"])

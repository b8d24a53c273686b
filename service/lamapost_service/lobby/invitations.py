"""Making, correcting and withdrawing an invitation, for a seat or for a league."""

from lamapost_service.errors import InvalidField
from lamapost_service.i18n.languages import N_
from lamapost_service.jobs import notices
from lamapost_service.jobs.notices import Notice
from lamapost_service.jobs.payloads import MailKind, MailPayload
from lamapost_service.lobby.plans import Opponent
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.database import new_id
from lamapost_service.store.invitations import Invitation
from lamapost_service.store.models import PlayerRow

NOT_FOR_CHILDREN = N_("A child plays only in private games that are not rated, and in no league.")


def new(
    site: Site, inviter: PlayerRow, person: Opponent, field: str, own_child: bool = False
) -> Invitation:
    """It has no target yet. `field` is the part of the input to blame for an unknown player."""
    invitation = Invitation(new_id(), inviter.id)
    if "email" not in person:
        player = _find_player(site, inviter.id, person, field)
        if player.guardian_id and not own_child:
            raise InvalidField(field, NOT_FOR_CHILDREN)
        return invitation._replace(player_id=player.id)
    return invitation._replace(
        email=person["email"],
        key=person["email"].lower(),
        name=person.get("name"),
        locale=person.get("locale"),
        timezone=person.get("timezone"),
    )


def corrected(old: Invitation, person: Opponent, wanted: Invitation) -> Invitation | None:
    """`old` with the details that are given now, or None if `wanted` is for someone else."""
    if (old.key or old.player_id) != (wanted.key or wanted.player_id):
        return None
    return old._replace(
        name=person.get("name", old.name),
        locale=person.get("locale", old.locale),
        timezone=person.get("timezone", old.timezone),
    )


def details(invitation: Invitation) -> dict[str, object]:
    """What was given with its address. For a player who was named, that is nothing."""
    given = {key: getattr(invitation, key) for key in ("email", "name", "locale", "timezone")}
    return {key: value for key, value in given.items() if value}


def tell_of_end(site: Site, invitation: Invitation, kind: MailKind, now: float) -> None:
    """Say that a place is gone, to someone who took it or was mailed about it."""
    if not (invitation.state == "accepted" or (invitation.is_open and invitation.mailed)):
        return
    data: MailPayload = {"kind": kind, "withdrawn": True}
    if invitation.league_id:
        data["league"] = invitation.league_id
    if invitation.player_id is None:
        locale = invitation.locale or people.get(site.db, str(invitation.inviter_id)).locale
        data["address"], data["locale"] = str(invitation.email), locale
    notices.store(site, Notice(data, invitation.player_id, invitation.game_id), now)


def _find_player(site: Site, inviter_id: str, person: Opponent, field: str) -> PlayerRow:
    if "player" in person:
        own_child = people.named(site.db, person["player"], inviter_id)
        if named := own_child or people.named(site.db, person["player"]):
            return named
        raise InvalidField(field, N_("Nobody here is called %(name)s."), name=person["player"])
    if player := people.seen_by(site.db, person["player_id"], inviter_id):
        return player
    raise InvalidField(field, N_("Nobody here has the id %(id)s."), id=person["player_id"])

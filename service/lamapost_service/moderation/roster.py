"""Everyone on the site, as an operator sees them."""

import re
import unicodedata
from functools import cache
from typing import Any, Literal, NamedTuple, TypeAlias

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from lamapost_service.accounts import mail_allowances
from lamapost_service.common import paging
from lamapost_service.common.times import rfc3339
from lamapost_service.errors import ServiceError
from lamapost_service.i18n.languages import N_
from lamapost_service.invitations import site as site_invitations
from lamapost_service.notifications.outgoing_mail import health
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.models import AddressRow, InvitationRow, LeagueRow, MuteRow, PlayerRow

Role: TypeAlias = Literal["operator", "child", "guest", "program", "player"]
MailState: TypeAlias = Literal["ok", "unconfirmed", "bounced"]
Group: TypeAlias = Literal["all", "failing", "held", "operators", "disabled"]
_LONGEST_SEARCH = 300


class Named(NamedTuple):
    id: str
    name: str


class Person(NamedTuple):
    id: str
    name: str
    role: Role
    disabled: bool
    joined: str
    last_seen: str
    # The main address, and a new one that awaits confirmation. A child has neither.
    address: str | None
    new_address: str | None
    mail: MailState | None
    failure: health.Failure | None
    held_mail: int
    inviter: Named | None
    guardian: Named | None


class Invited(NamedTuple):
    address: str
    name: str | None
    bounced: bool


def search(
    site: Site,
    now: float,
    text: str = "",
    group: Group = "all",
    after: str | None = None,
    limit: int = paging.DEFAULT,
) -> paging.Page[Person]:
    """By name: those in the group whose name holds these words, or any address this text."""
    has_it = AddressRow.key.contains(text.strip().lower(), autoescape=True)
    wanted = sa.and_(sa.true(), *map(PlayerRow.name_key.regexp_match, _patterns(text)))
    wanted |= PlayerRow.id.in_(sa.select(AddressRow.player_id).where(has_it))
    return _page(site, now, wanted & _in_group(site, group, now), after, limit)


def person(site: Site, player_id: str, now: float) -> Person:
    for found in _page(site, now, PlayerRow.id == player_id, None, 1)["items"]:
        return found
    raise ServiceError("not_found", N_("There is no such player."))


def brought_by(site: Site, player_id: str, now: float) -> list[Person]:
    """Their children, and those whose accounts came from their invitations."""
    theirs = (PlayerRow.invited_by == player_id) | (PlayerRow.guardian_id == player_id)
    return _page(site, now, theirs, None, paging.MOST)["items"]


def invited(site: Site, text: str, now: float) -> list[Invited]:
    """Outstanding invitations to the site whose name or address holds this text."""
    bounced = set(site.db.all(sa.select(MuteRow.key).filter_by(reason="bounced")))
    patterns = _patterns(text)
    return [
        Invited(str(each.email), each.name, each.key in bounced)
        for each in site_invitations.outstanding(site, now)
        if all(re.search(p, people.name_key(f"{each.email} {each.name or ''}")) for p in patterns)
    ]


def league_bounces(site: Site) -> list[tuple[Named, int]]:
    """Each organiser's open invitations that came back. Only they may see the addresses."""
    query = (
        sa.select(PlayerRow.id, PlayerRow.name, sa.func.count())
        .select_from(InvitationRow)
        .join(MuteRow, MuteRow.key == InvitationRow.key)
        .join(LeagueRow, LeagueRow.id == InvitationRow.league_id)
        .join(PlayerRow, PlayerRow.id == LeagueRow.organiser_id)
        .where(MuteRow.reason == "bounced", InvitationRow.state == "sent")
        .where(LeagueRow.status.in_(["waiting", "active"]))
        .group_by(PlayerRow.id, PlayerRow.name)
        .order_by(PlayerRow.name)
    )
    with site.db.read() as connection:
        return [(Named(id, name), count) for id, name, count in connection.execute(query)]


def needing_help(site: Site, now: float) -> dict[Group, int]:
    """How many players are in each group that an operator should look at."""
    return {
        "failing": len(health.failing(site, now)),
        "held": len(mail_allowances.held_by_sender(site)),
    }


def _patterns(text: str) -> list[str]:
    """One for each word, in which a plain letter stands for its accented forms too."""
    words = people.name_key(text[:_LONGEST_SEARCH]).split()
    return ["".join(map(_with_accents, word)) for word in words]


def _with_accents(letter: str) -> str:
    return f"[{letter}{forms}]" if (forms := _accented().get(letter)) else re.escape(letter)


@cache
def _accented() -> dict[str, str]:
    forms: dict[str, str] = {}
    for letter in map(chr, range(0xC0, 0x250)):
        plain = unicodedata.normalize("NFD", letter)[0]
        if plain.isascii():
            forms[plain] = forms.get(plain, "") + letter
    return forms


def _in_group(site: Site, group: Group, now: float) -> sa.ColumnElement[bool]:
    if group == "failing":
        return PlayerRow.id.in_(list(health.failing(site, now)))
    if group == "held":
        return PlayerRow.id.in_(list(mail_allowances.held_by_sender(site)))
    if group == "operators":
        return PlayerRow.operator.is_(True)
    return PlayerRow.disabled_at.is_not(None) if group == "disabled" else sa.true()


def _page(
    site: Site, now: float, where: sa.ColumnElement[bool], after: str | None, limit: int
) -> paging.Page[Person]:
    start, inviter, guardian = paging.position(after), aliased(PlayerRow), aliased(PlayerRow)
    query = (
        sa.select(PlayerRow, inviter.name.label("inviter"), guardian.name.label("guardian"))
        .outerjoin_from(PlayerRow, inviter, inviter.id == PlayerRow.invited_by)
        .outerjoin(guardian, guardian.id == PlayerRow.guardian_id)
        .where(where, PlayerRow.deleted_at.is_(None))
        .order_by(PlayerRow.name_key)
    )
    with site.db.read() as connection:
        rows = connection.execute(query.offset(start).limit(limit + 1)).all()
    ids = [row.id for row in rows]
    mains, failures = _main_addresses(site, ids), health.failing(site, now, ids)
    held = mail_allowances.held_by_sender(site)
    found = [_person(row, mains[row.id], failures.get(row.id), held[row.id]) for row in rows]
    return paging.counted(found, start, limit)


def _main_addresses(site: Site, ids: list[str]) -> dict[str, list[tuple[str, MailState]]]:
    """Someone who is changing their address has two, of which the confirmed one comes first."""
    query = (
        sa.select(AddressRow.player_id, AddressRow.address, AddressRow.confirmed_at, MuteRow.reason)
        .outerjoin(MuteRow, MuteRow.key == AddressRow.key)
        .where(AddressRow.player_id.in_(ids), AddressRow.main)
        .order_by(AddressRow.confirmed_at.is_(None))
    )
    found: dict[str, list[tuple[str, MailState]]] = {each: [] for each in ids}
    with site.db.read() as connection:
        for player_id, address, confirmed, muted in connection.execute(query):
            found[player_id].append(
                (address, "bounced" if muted == "bounced" else "ok" if confirmed else "unconfirmed")
            )
    return found


def _person(
    row: Any, mains: list[tuple[str, MailState]], failure: health.Failure | None, held: int
) -> Person:
    return Person(
        id=row.id,
        name=row.name,
        role=_role(row),
        disabled=bool(row.disabled_at),
        joined=rfc3339(row.created_at),
        last_seen=rfc3339(float(row.seen_at or row.created_at)),
        address=mains[0][0] if mains else None,
        new_address=mains[1][0] if mains[1:] else None,
        mail=mains[0][1] if mains else None,
        failure=failure,
        held_mail=held,
        inviter=Named(row.invited_by, row.inviter) if row.inviter and not row.guardian else None,
        guardian=Named(row.guardian_id, row.guardian) if row.guardian else None,
    )


def _role(row: Any) -> Role:
    if row.guardian_id:
        return "child"
    if row.guest and not row.operator:
        return "guest"
    return "operator" if row.operator else "program" if row.program else "player"

"""What an operator does to players and games. A player is named by name, address or id."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from lamapost_service.accounts import addresses, mail_allowances, mail_tokens, profiles
from lamapost_service.common.times import rfc3339
from lamapost_service.errors import ServiceError
from lamapost_service.games import absence, player_changes, tables
from lamapost_service.invitations import site as site_invitations
from lamapost_service.leagues import members, shown_names
from lamapost_service.lobby import seating
from lamapost_service.moderation import messages
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.models import (
    AddressRow,
    GameRow,
    MuteRow,
    PlayerRow,
    SeatRow,
)


def list_invited(site: Site, text: str, now: float) -> list[dict[str, object]]:
    """Outstanding invitations whose name or address holds this text, shown as players are."""
    bounced = set(site.db.all(sa.select(MuteRow.key).filter_by(reason="bounced")))
    return [
        {
            "id": None,
            "state": "invited",
            "last_seen": None,
            "mail": "bounced" if each.key in bounced else "unconfirmed",
            "held_mail": 0,
            "invited_by": None,
            "address": each.email,
            "name": each.name,
        }
        for each in site_invitations.outstanding(site, now)
        if people.name_key(text) in people.name_key(f"{each.email} {each.name or ''}")
    ]


def list_players(site: Site, text: str = "") -> list[dict[str, object]]:
    """Those whose name or main address holds this text."""
    main, inviter = AddressRow, aliased(PlayerRow)
    query = (
        sa.select(PlayerRow, main.address, main.confirmed_at, MuteRow.reason)
        .outerjoin_from(PlayerRow, AddressRow, (main.player_id == PlayerRow.id) & main.main)
        .outerjoin(MuteRow, MuteRow.key == main.key)
        .outerjoin(inviter, inviter.id == PlayerRow.invited_by)
        .add_columns(inviter.name.label("inviter"))
        .where(PlayerRow.deleted_at.is_(None))
        .where(
            PlayerRow.name_key.contains(people.name_key(text), autoescape=True)
            | main.key.contains(text.strip().lower(), autoescape=True)
        )
        # Someone who is changing their address has two, and the confirmed one comes last to stay.
        .order_by(PlayerRow.name_key, main.confirmed_at.is_not(None))
    )
    with site.db.read() as connection:
        rows = connection.execute(query).all()
    held = mail_allowances.held_by_sender(site)
    return list({row.id: _show_player(row, held[row.id]) for row in rows}.values())


def invited_by(site: Site, who: str) -> list[str]:
    """The ids of the players whose accounts came from this one's invitations, or from theirs."""
    found: list[str] = []
    inviters = [find(site, who).id]
    while inviters := site.db.all(
        sa.select(PlayerRow.id).where(PlayerRow.invited_by.in_(inviters))
    ):
        found += inviters
    living = sa.select(PlayerRow.id).where(PlayerRow.id.in_(found), PlayerRow.deleted_at.is_(None))
    return site.db.all(living.order_by(PlayerRow.name_key))


def allow_mail(site: Site, who: str, now: float) -> int:
    """Send the player's invitations that are held. Gives how many."""
    player = find(site, who)
    if not (count := mail_allowances.allow(site, player.id, now)):
        raise ServiceError("not_found", f"No invitation of {player.name} is held.")
    return count


def set_disabled(site: Site, who: str, disabled: bool, now: float) -> str:
    player = find(site, who)
    with site.db.write():
        people.lock_living(site.db, player.id)
        people.update(site.db, player.id, disabled_at=now if disabled else None)
        if disabled:
            messages.stop_deliveries(site, player.id)
            members.tell_of_disabling(site, player.id, now)
        player_changes.queue_ticks(site, player.id, now, visible=True)
    # The ticks would do this too, but a worker may be busy.
    for game_id in player_changes.games_of(site, player.id, "active"):
        with tables.change(site, game_id, now) as table:
            if table.status == "active":
                absence.follow_disabling(table, now)
    return player.name


def rename(site: Site, who: str, name: str, now: float) -> str:
    """Gives the name that they had."""
    player = find(site, who)
    with site.db.write():
        profiles.set_plain(site, player.id, now, name=name)
        shown_names.follow_rename(site, player.id)
    return player.name


def resume_mail(site: Site, who: str, now: float) -> list[str]:
    """Write again to a player's addresses that bounced, or to one address. Gives those."""
    wanted = [who.lower()]
    if "@" not in who:
        wanted = [each["email"].lower() for each in addresses.listing(site, find(site, who).id)]
    bounced = sa.delete(MuteRow).where(MuteRow.key.in_(wanted), MuteRow.reason == "bounced")
    with site.db.write() as connection:
        resumed = sorted(connection.scalars(bounced.returning(MuteRow.key)))
        for address in resumed:
            if owner := addresses.owner(site, address):
                spellings = (each["email"] for each in addresses.listing(site, owner))
                own = next(each for each in spellings if each.lower() == address)
                addresses.adopt(site, owner, own, now)
    if not resumed:
        raise ServiceError("not_found", f"No mail to {who!r} has been stopped by a bounce.")
    return resumed


def reset_link(site: Site, who: str, now: float) -> str:
    player = find(site, who)
    if player.disabled_at:
        raise ServiceError("forbidden", f"{player.name} is disabled, so no link would work.")
    token = mail_tokens.issue(site, "reset", mail_tokens.MailToken(player.id), repr(now), now)
    return f"{mail_tokens.base_url(site)}/reset/{token}"


def list_games(site: Site, who: str) -> list[dict[str, object]]:
    query = sa.select(GameRow.id, GameRow.status, GameRow.created_at, GameRow.name).join(SeatRow)
    query = query.where(SeatRow.player_id == find(site, who).id).order_by(GameRow.created_at)
    with site.db.read() as connection:
        rows = connection.execute(query).all()
    return [row._asdict() | {"created_at": rfc3339(row.created_at)} for row in rows]


def cancel_game(site: Site, game_id: str, now: float) -> str:
    with tables.change(site, game_id, now) as table:
        tables.require_status(table, "waiting", "active")
        seating.call_off(site, table, now, tell_organiser=True)
    return table.name


def find(site: Site, who: str) -> PlayerRow:
    # The id goes first, so that nobody can stand in for a player by taking it as a name.
    by_id = sa.select(PlayerRow).where(PlayerRow.id == who, PlayerRow.deleted_at.is_(None))
    player = site.db.first(by_id) or people.by_login(site.db, who)
    if player is None:
        raise ServiceError("not_found", f"No player has the name, confirmed address or id {who!r}.")
    return player


def _show_player(row: Any, held: int) -> dict[str, object]:
    mail = "bounced" if row.reason == "bounced" else "ok" if row.confirmed_at else "unconfirmed"
    return {
        "id": row.id,
        "state": "disabled" if row.disabled_at else "enabled",
        "last_seen": rfc3339(row.seen_at or row.created_at),
        "mail": row.address and mail,
        "held_mail": held,
        "invited_by": row.inviter,
        "address": row.address,
        "name": row.name,
    }

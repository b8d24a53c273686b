"""What an operator does to players and games. A player is named by name, address or id.

`by` is the operator's id, for the log. A command has none.
"""

import sqlalchemy as sa

from lamapost_service.accounts import addresses, mail_allowances, mail_tokens, profiles
from lamapost_service.common.times import rfc3339
from lamapost_service.errors import InvalidField, ServiceError
from lamapost_service.games import absence, player_changes, tables
from lamapost_service.i18n.languages import N_
from lamapost_service.jobs import notices
from lamapost_service.jobs.notices import Notice
from lamapost_service.leagues import members, shown_names
from lamapost_service.lobby import seating
from lamapost_service.moderation import messages, operator_log, operators
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.models import GameRow, MuteRow, PlayerRow, SeatRow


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


def allow_mail(site: Site, who: str, now: float, by: str | None = None) -> int:
    """Send the player's invitations that are held. Gives how many."""
    player = find(site, who)
    with site.db.write():
        if not (count := mail_allowances.allow(site, player.id, now)):
            message = N_("No invitation of %(name)s is held.")
            raise ServiceError("not_found", message, name=player.name)
        operator_log.record(site, by, "allow_mail", player, now, str(count))
    return count


def set_disabled(site: Site, who: str, disabled: bool, now: float, by: str | None = None) -> str:
    with site.db.write():
        player = _locked(site, who)
        if player.id == by:
            raise operators.not_to_oneself()
        if bool(player.disabled_at) != disabled:
            operator_log.record(site, by, "disable" if disabled else "enable", player, now)
        _store_disabled(site, player.id, disabled, now)
    _follow_at_tables(site, player.id, now)
    return player.name


def keep_disabled(site: Site, player_id: str, now: float) -> None:
    """For a restore, which repeats what its player has been told already."""
    _store_disabled(site, player_id, True, now)
    _follow_at_tables(site, player_id, now)


def rename(site: Site, who: str, name: str, now: float, by: str | None = None) -> str:
    """Gives the name that they had."""
    with site.db.write():
        player = _locked(site, who)
        profiles.set_plain(site, player.id, now, name=name)
        shown_names.follow_rename(site, player.id)
        if name != player.name:
            operator_log.record(site, by, "rename", player, now, player.name)
    return player.name


def set_address(site: Site, who: str, address: str, now: float, by: str | None = None) -> None:
    """It becomes the main address once it is confirmed, so a second slip takes nothing away."""
    with site.db.write():
        player = _enabled(_locked(site, who))
        if player.guardian_id:
            raise _of_a_child()
        if addresses.owner(site, address) not in (None, player.id):
            raise InvalidField("email", N_("Another player has already confirmed this address."))
        if address == player.mail_to:
            raise InvalidField("email", N_("That is their address already."))
        own = addresses.listing(site, player.id)
        # Even one that has bounced, since it may work again.
        old = [each["email"] for each in own if each["main"] and each["confirmed"]]
        addresses.claim(site, player.id, address, True, now)
        operator_log.record(site, by, "address", player, now, address, also_at=[*old, address])


def send_sign_in_link(site: Site, who: str, now: float, by: str | None = None) -> str:
    """Only the player sees it. Gives the address that it goes to."""
    with site.db.write():
        player = _enabled(_locked(site, who))
        if player.guardian_id:
            raise _of_a_child()
        if not player.mail_to:
            message = N_("%(name)s has no confirmed address that works. Correct it first.")
            raise ServiceError("unreachable", message, name=player.name)
        site.limits.spend("account_mail", player.id)
        operator_log.record(site, by, "sign_in_link", player, now)
        notices.store(site, Notice({"kind": "sign_in"}, player.id), now)
    return player.mail_to


def resume_mail(site: Site, who: str, now: float, by: str | None = None) -> list[str]:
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
                operator_log.record(site, by, "resume_mail", people.get(site.db, owner), now)
    if not resumed:
        message = N_("No mail to “%(who)s” has been stopped by a bounce.")
        raise ServiceError("not_found", message, who=who)
    return resumed


def reset_link(site: Site, who: str, now: float) -> str:
    """No page offers this, since whoever holds the link can see the player's hands."""
    with site.db.write():
        player = _enabled(_locked(site, who))
        token = mail_tokens.issue(site, "reset", mail_tokens.MailToken(player.id), repr(now), now)
        operator_log.record(site, None, "reset_link", player, now)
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
        message = N_("No player has the name, confirmed address or id “%(who)s”.")
        raise ServiceError("not_found", message, who=who)
    return player


def _locked(site: Site, who: str) -> PlayerRow:
    return people.lock_living(site.db, find(site, who).id)


def _enabled(player: PlayerRow) -> PlayerRow:
    if player.disabled_at:
        raise ServiceError("forbidden", N_("%(name)s is disabled."), name=player.name)
    return player


def _of_a_child() -> ServiceError:
    return ServiceError("forbidden", N_("A child's mail goes to the grown-up. Do this for them."))


def _store_disabled(site: Site, player_id: str, disabled: bool, now: float) -> None:
    people.update(site.db, player_id, disabled_at=now if disabled else None)
    if disabled:
        messages.stop_deliveries(site, player_id)
        members.tell_of_disabling(site, player_id, now)
    player_changes.queue_ticks(site, player_id, now, visible=True)


def _follow_at_tables(site: Site, player_id: str, now: float) -> None:
    """The ticks would do this too, but a worker may be busy."""
    for game_id in player_changes.games_of(site, player_id, "active"):
        with tables.change(site, game_id, now) as table:
            if table.status == "active":
                absence.follow_disabling(table, now)

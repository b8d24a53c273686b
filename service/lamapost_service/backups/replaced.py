"""What is kept of the database that a restore or a rollback replaces.

It waits in temporary tables, so memory does not grow with the site. It speaks only for the players
that it has, and a player's row is never deleted. So another site, or one that has lost its players,
takes nothing away.
"""

from collections.abc import Collection

import sqlalchemy as sa

from lamapost_service.site import Site
from lamapost_service.store import facts
from lamapost_service.store.models import (
    AddressRow,
    Base,
    BlockRow,
    EventRow,
    FactRow,
    InvitationRow,
    LeagueRow,
    MailTokenRow,
    MemberRow,
    MuteRow,
    PlayerRow,
    PushSubscriptionRow,
    SeatRow,
    TokenRow,
    WebhookRow,
)

# The first of each finds a row.
COLUMNS: dict[type[Base], tuple[str, ...]] = {
    PlayerRow: (
        "id",
        "name",
        "name_key",
        "name_skeleton",
        "password_hash",
        "mail",
        "mail_to",
        "created_at",
        "seen_at",
        "disabled_at",
        "deleted_at",
        "operator",
    ),
    AddressRow: ("player_id", "key", "address", "main", "confirmed_at"),
    TokenRow: ("hash",),
    MailTokenRow: ("hash", "used_at"),
    WebhookRow: ("id", "url"),
    PushSubscriptionRow: ("id",),
    FactRow: ("name", "value"),
    BlockRow: ("player_id", "blocked_id"),
    MuteRow: ("key", "reason", "at"),
    EventRow: ("game_id", "data"),
    SeatRow: ("player_id", "game_id", "mail"),
    LeagueRow: ("id", "visibility"),
    MemberRow: ("id", "state", "removed_as", "hidden_as"),
    InvitationRow: ("id",),
}
# An earlier release's database lacks these, and then they are null.
_ADDED_LATER = {"name_skeleton", "operator", "removed_as", "hidden_as"}
_ONLY: dict[type[Base], str] = {
    MuteRow: "reason = 'unsubscribed'",
    EventRow: "type = 'message_deleted'",
    SeatRow: "mail IS NOT NULL",
    InvitationRow: "state IN ('withdrawn', 'removed')",
}
OLD = {
    model: sa.table(
        f"replaced_{model.__table__.name}",
        *(sa.column(c.name, c.type) for c in model.columns(names)),
    )
    for model, names in COLUMNS.items()
}
PLAYERS, ADDRESSES = OLD[PlayerRow], OLD[AddressRow]
SAME = PLAYERS.c.id == PlayerRow.id, PlayerRow.deleted_at.is_(None)
DELETED = PLAYERS.c.deleted_at.is_not(None)
DISABLED = PLAYERS.c.disabled_at.is_not(None), PlayerRow.disabled_at.is_(None)


def set_aside(connection: sa.Connection) -> list[type[Base]]:
    """Call this before the database is emptied. Gives the models whose tables could be read."""
    readable = []
    for model, names in COLUMNS.items():
        old, table = OLD[model].name, model.__table__.name
        connection.exec_driver_sql("SAVEPOINT reading")
        try:
            absent = _ADDED_LATER - columns_of(connection, model)
            columns = ", ".join(
                f"CAST(NULL AS {each.type}) AS {each.name}" if each.name in absent else each.name
                for each in OLD[model].c
            )
            query = f"SELECT {columns} FROM {table} WHERE {_ONLY.get(model, '1 = 1')}"
            connection.exec_driver_sql(f"CREATE TEMPORARY TABLE {old} AS {query}")
            connection.exec_driver_sql(f"CREATE INDEX ix_{old} ON {old} ({names[0]})")
            readable.append(model)
        except sa.exc.DBAPIError:
            connection.exec_driver_sql("ROLLBACK TO reading")
        connection.exec_driver_sql("RELEASE reading")
    return readable


def drop(connection: sa.Connection, readable: Collection[type[Base]]) -> None:
    for model in readable:
        connection.exec_driver_sql(f"DROP TABLE {OLD[model].name}")


def columns_of(connection: sa.Connection, model: type[Base]) -> set[str]:
    """Those that its table has now, whichever release made it."""
    with connection.exec_driver_sql(f"SELECT * FROM {model.__table__.name} LIMIT 0") as result:
        return set(result.keys())


def why_nothing(
    site: Site, connection: sa.Connection, readable: Collection[type[Base]]
) -> str | None:
    if PlayerRow not in readable:
        return "there was no database here whose players could be read"
    if not site.db.first(sa.select(PlayerRow.id).where(is_known(PlayerRow.id))):
        return "the database that was here had none of the backup's players"
    # A standby that takes each new backup must not have its older passwords put back.
    saved = facts.get(site.db, "backed_up_at") or 0
    old_saved = saved
    if FactRow in readable and (old := connection.execute(OLD[FactRow].select()).all()):
        old_saved = next((fact.value for fact in old if fact.name == "backed_up_at"), 0)
    here = old_saved, _last_active(connection, PLAYERS)
    if here < (saved, _last_active(connection, PlayerRow.__table__)):
        return "the database that was here was older than the backup"
    if old_saved:
        # So that what is carried over now also counts against a later backup than this one.
        facts.put(site.db, "backed_up_at", old_saved)
    return None


def _last_active(connection: sa.Connection, players: sa.FromClause) -> float:
    latest = (sa.func.max(players.c[name]) for name in ("created_at", "seen_at", "deleted_at"))
    return max(moment or 0.0 for moment in connection.execute(sa.select(*latest)).one())


def has_lost_addresses(site: Site) -> bool:
    """A player's row repeats their or their guardian's address, so a lost one shows."""
    mail_to = PLAYERS.c.mail_to
    lost = mail_to.is_not(None), mail_to.not_in(sa.select(ADDRESSES.c.address))
    return site.db.first(sa.select(PLAYERS.c.id).where(*lost)) is not None


def copy_addresses(site: Site, player_id: str) -> None:
    last = ADDRESSES.select().filter_by(player_id=player_id)
    insert = site.db.upsert(AddressRow).from_select(
        COLUMNS[AddressRow], last, include_defaults=False
    )
    site.db.execute(insert.on_conflict_do_nothing())


def is_message(event_id: str) -> sa.ColumnElement[bool]:
    game_id, _, seq = event_id.rpartition("-")
    return sa.and_(
        EventRow.game_id == game_id, EventRow.seq == int(seq), EventRow.type == "message"
    )


def is_removed_address() -> sa.ColumnElement[bool]:
    old = ADDRESSES.c
    stays = sa.exists().where(old.player_id == AddressRow.player_id, old.key == AddressRow.key)
    return is_known(AddressRow.player_id) & ~stays


def is_removed_member(sound: Collection[type[Base]]) -> sa.ColumnElement[bool]:
    """Only on evidence of the removal, since a row that is missing may have been lost to damage."""
    old = OLD[MemberRow].c
    removed: sa.ColumnElement[bool] = MemberRow.id.in_(
        sa.select(old.id).where(old.state == "removed")
    )
    if InvitationRow in sound:
        # Of someone who never had a table, only the invitation stays.
        removed |= MemberRow.id.in_(OLD[InvitationRow].select())
    return removed & (MemberRow.state != "removed")


def is_withdrawn_member() -> sa.ColumnElement[bool]:
    old = OLD[MemberRow].c
    gone = sa.select(old.id).where(old.state.in_(["left", "declined"]))
    return MemberRow.id.in_(gone) & MemberRow.state.in_(["invited", "joined"])


def is_known(player_id: sa.SQLColumnExpression[str | None]) -> sa.ColumnElement[bool]:
    return sa.exists().where(PLAYERS.c.id == player_id)

"""Keeping a restore from giving back access, mail or talk that was ended after the backup.

What the replaced database knows waits in temporary tables, so memory does not grow with the site.
It speaks only for the players that it has, and a player's row is never deleted. So another site,
or one that has lost its players, takes nothing away.
"""

from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from lamapost_service.accounts import addresses, profiles
from lamapost_service.backups import older_deletion
from lamapost_service.jobs import notices
from lamapost_service.moderation import messages, operator_actions, operators
from lamapost_service.privacy import deletion
from lamapost_service.site import Site
from lamapost_service.store import copies, facts, migrations
from lamapost_service.store.models import (
    AddressRow,
    Base,
    BlockRow,
    CodeRow,
    EventRow,
    FactRow,
    GameRow,
    JobRow,
    MailTokenRow,
    MuteRow,
    PlayerRow,
    PushSubscriptionRow,
    SeatRow,
    TokenRow,
    WebhookRow,
)

# Every revision that has one of these tables has these columns, but for `operator`. The first finds
# a row.
_COLUMNS: dict[type[Base], tuple[str, ...]] = {
    PlayerRow: (
        "id",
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
}
_ONLY: dict[type[Base], str] = {
    MuteRow: "reason = 'unsubscribed'",
    EventRow: "type = 'message_deleted'",
    SeatRow: "mail IS NOT NULL",
}
_OLD = {
    model: sa.table(
        f"replaced_{model.__table__.name}",
        *(sa.column(c.name, c.type) for c in model.columns(names)),
    )
    for model, names in _COLUMNS.items()
}
_PLAYERS, _ADDRESSES = _OLD[PlayerRow], _OLD[AddressRow]
_SAME = _PLAYERS.c.id == PlayerRow.id, PlayerRow.deleted_at.is_(None)
_DELETED = _PLAYERS.c.deleted_at.is_not(None)
_DISABLED = _PLAYERS.c.disabled_at.is_not(None), PlayerRow.disabled_at.is_(None)
# Not invitations: a seat that was taken after the backup is free again, and needs its link.
_ONE_TIME_LINKS = ("sign-in", "reset", "delete", "reply-delete", "add-address")
_MAIL_WITH_ONE = ("sign_in", "reset", "deletion")


class Carried(NamedTuple):
    # By what was counted, in words for the operator.
    counts: dict[str, int]
    # Tables that had something to say, and could not be read or had lost rows.
    damaged: list[str]
    why_nothing: str | None = None


def set_aside(connection: sa.Connection) -> list[type[Base]]:
    """Call this before the database is emptied. Gives the models whose tables could be read."""
    readable = []
    for model, names in _COLUMNS.items():
        old, table = _OLD[model].name, model.__table__.name
        connection.exec_driver_sql("SAVEPOINT reading")
        try:
            columns = ", ".join(names)
            if model is PlayerRow and not _has_operators(connection):
                columns = columns.replace("operator", "CAST(NULL AS BOOLEAN) AS operator")
            query = f"SELECT {columns} FROM {table} WHERE {_ONLY.get(model, '1 = 1')}"
            connection.exec_driver_sql(f"CREATE TEMPORARY TABLE {old} AS {query}")
            connection.exec_driver_sql(f"CREATE INDEX ix_{old} ON {old} ({names[0]})")
            readable.append(model)
        except sa.exc.DBAPIError:
            connection.exec_driver_sql("ROLLBACK TO reading")
        connection.exec_driver_sql("RELEASE reading")
    return readable


def _has_operators(connection: sa.Connection) -> bool:
    with connection.exec_driver_sql("SELECT * FROM players LIMIT 0") as result:
        return "operator" in list(result.keys())


def apply(site: Site, readable: Collection[type[Base]], now: float) -> Carried:
    """Call this in the same transaction, once the backup is in.

    After a rollback the tables are an older version's, on which our own deleting and disabling
    cannot run. `older_deletion` deletes there, and the rest changes only what every version has.
    """
    with site.db.write() as connection:
        if why_nothing := _why_nothing(site, connection, readable):
            carried = Carried({}, [], why_nothing)
        else:
            carried = _carry(site, connection, set(readable), now)
        for model in readable:
            connection.exec_driver_sql(f"DROP TABLE {_OLD[model].name}")
    return carried


def _why_nothing(
    site: Site, connection: sa.Connection, readable: Collection[type[Base]]
) -> str | None:
    if PlayerRow not in readable:
        return "there was no database here whose players could be read"
    if not site.db.first(sa.select(PlayerRow.id).where(_is_known(PlayerRow.id))):
        return "the database that was here had none of the backup's players"
    # A standby that takes each new backup must not have its older passwords put back.
    saved = facts.get(site.db, "backed_up_at") or 0
    old_saved = saved
    if FactRow in readable and (old := connection.execute(_OLD[FactRow].select()).all()):
        old_saved = next((fact.value for fact in old if fact.name == "backed_up_at"), 0)
    here = old_saved, _last_active(connection, _PLAYERS)
    if here < (saved, _last_active(connection, PlayerRow.__table__)):
        return "the database that was here was older than the backup"
    if old_saved:
        # So that what is carried over now also counts against a later backup than this one.
        facts.put(site.db, "backed_up_at", old_saved)
    return None


def _last_active(connection: sa.Connection, players: sa.FromClause) -> float:
    latest = (sa.func.max(players.c[name]) for name in ("created_at", "seen_at", "deleted_at"))
    return max(moment or 0.0 for moment in connection.execute(sa.select(*latest)).one())


def _carry(site: Site, connection: sa.Connection, sound: set[type[Base]], now: float) -> Carried:
    tables, is_current = sa.inspect(connection).get_table_names(), migrations.is_current(site.db)
    models: list[type[Base]] = [*_COLUMNS, CodeRow]
    present = [model for model in models if model.__table__.name in tables]
    sound.intersection_update(present)
    if AddressRow in sound and _has_lost_addresses(site):
        sound.remove(AddressRow)
    # First, or deleting their guardian would delete them too.
    grown = _hand_over(site, now) if is_current and AddressRow in sound else []
    counts = _accounts(site, now) if is_current else _older_accounts(site, connection, now)
    counts["accounts handed over to a child"] = len(grown)
    counts["new passwords"] = _passwords(site)
    if _has_operators(connection):
        counts["demoted operators"] = _follow_operators(site, False)
    if is_current:
        # Or a site that has changed hands would be left with none.
        counts["new operators"] = _follow_operators(site, True, PlayerRow.guardian_id.is_(None))
        _drop_unsent_links(site)
    if AddressRow in sound:
        changed = _addresses(site, connection, grown, now) if is_current else _older_addresses(site)
        counts["accounts with an address removed"] = changed
    if TokenRow in sound:
        counts["ended tokens and sign-ins"] = _delete_gone(site, TokenRow)
    if WebhookRow in sound:
        counts["deleted webhooks"] = _delete_gone(site, WebhookRow)
        old = _OLD[WebhookRow].c
        moved = sa.update(WebhookRow).where(old.id == WebhookRow.id, old.url != WebhookRow.url)
        counts["moved webhooks"] = site.db.execute(moved.values(url=old.url))
    if PushSubscriptionRow in sound:
        counts["ended push subscriptions"] = _delete_gone(site, PushSubscriptionRow)
    if MailTokenRow in sound:
        counts["used or voided links"] = _links(site, now)
    counts["unsubscriptions"] = _unsubscriptions(site, is_current, now)
    if MuteRow in sound:
        counts["unsubscriptions"] += _add_missing(site, MuteRow, sa.true())
    if SeatRow in sound:
        counts["unsubscriptions"] += _game_unsubscriptions(site, connection, is_current)
    if BlockRow in sound:
        living = sa.select(PlayerRow.id).where(PlayerRow.deleted_at.is_(None))
        counts["blocks"] = _add_missing(site, BlockRow, *(c.in_(living) for c in _OLD[BlockRow].c))
    if EventRow in sound:
        counts["removed messages"] = _removed_talk(site, connection, is_current, now)
    if CodeRow in present:
        # A consent lasts minutes, and may have been used or withdrawn.
        site.db.execute(
            sa.delete(CodeRow).where(_is_known(CodeRow.player_id), CodeRow.token_id.is_(None))
        )
    copies.cascade(connection)
    unread = (model.__table__ for model in present if model not in (*sound, FactRow, CodeRow))
    damaged = [
        table.name
        for table in unread
        if connection.scalar(sa.select(sa.exists().select_from(table)))
    ]
    return Carried({what: count for what, count in counts.items() if count}, damaged)


def _hand_over(site: Site, now: float) -> list[str]:
    """A child has a confirmed address only once the account is their own."""
    confirmed = sa.select(_ADDRESSES.c.player_id).where(_ADDRESSES.c.confirmed_at.is_not(None))
    children = sa.select(PlayerRow).where(PlayerRow.guardian_id.is_not(None))
    for child in (grown := site.db.all(children.where(PlayerRow.id.in_(confirmed)))):
        addresses.take_over(site, child, now)
    return [child.id for child in grown]


def _accounts(site: Site, now: float) -> dict[str, int]:
    living = sa.select(PlayerRow.id).where(*_SAME).order_by(PlayerRow.id)
    for player_id in (deleted := site.db.all(living.where(_DELETED))):
        deletion.delete(site, player_id, now)
    for player_id in (disabled := site.db.all(living.where(*_DISABLED))):
        operator_actions.keep_disabled(site, player_id, now)
    return {"deleted accounts": len(deleted), "disabled accounts": len(disabled)}


def _older_accounts(site: Site, connection: sa.Connection, now: float) -> dict[str, int]:
    deleted = site.db.all(sa.select(PlayerRow.id).where(*_SAME, _DELETED))
    older_deletion.delete(connection, deleted, now)
    disable = sa.update(PlayerRow).where(*_SAME, *_DISABLED)
    disabled = site.db.execute(disable.values(disabled_at=_PLAYERS.c.disabled_at))
    return {"deleted accounts": len(deleted), "disabled accounts": disabled}


def _passwords(site: Site) -> int:
    newest = _PLAYERS.c.password_hash
    changed = newest != sa.func.coalesce(PlayerRow.password_hash, "")
    return site.db.execute(sa.update(PlayerRow).where(*_SAME, changed).values(password_hash=newest))


def _follow_operators(site: Site, is_one: bool, *where: sa.ColumnElement[bool]) -> int:
    changed = _PLAYERS.c.operator == is_one, PlayerRow.operator != is_one
    return site.db.execute(
        sa.update(PlayerRow).where(*_SAME, *changed, *where).values(operator=is_one)
    )


def _has_lost_addresses(site: Site) -> bool:
    """A player's row repeats their or their guardian's address, so a lost one shows."""
    mail_to = _PLAYERS.c.mail_to
    lost = mail_to.is_not(None), mail_to.not_in(sa.select(_ADDRESSES.c.address))
    return site.db.first(sa.select(_PLAYERS.c.id).where(*lost)) is not None


def _addresses(site: Site, connection: sa.Connection, grown: list[str], now: float) -> int:
    """Whoever has removed one gets those that they had last, or they might have no way in."""
    removed = site.db.all(sa.select(AddressRow).where(_is_removed()))
    # All of these first, since an address may have gone from one account to another.
    for row in removed:
        addresses.remove(site, row.player_id, row.address)
    owners = {row.player_id for row in removed}
    for player_id in sorted({*owners, *grown}):
        site.db.execute(sa.delete(AddressRow).filter_by(player_id=player_id))
        for last in connection.execute(_ADDRESSES.select().filter_by(player_id=player_id)).all():
            site.db.execute(
                site.db.upsert(AddressRow).values(last._asdict()).on_conflict_do_nothing()
            )
        addresses.follow_main(site, player_id, now)
    return len(owners)


def _older_addresses(site: Site) -> int:
    owners = site.db.all(sa.select(AddressRow.player_id).where(_is_removed()).distinct())
    for player_id in owners:
        site.db.execute(sa.delete(AddressRow).filter_by(player_id=player_id))
    for player_id in owners:
        last = _ADDRESSES.select().filter_by(player_id=player_id)
        insert = site.db.upsert(AddressRow).from_select(
            _COLUMNS[AddressRow], last, include_defaults=False
        )
        site.db.execute(insert.on_conflict_do_nothing())
        player = sa.update(PlayerRow).where(*_SAME, PlayerRow.id == player_id)
        site.db.execute(player.values(mail_to=_PLAYERS.c.mail_to))
    return len(owners)


def _is_removed() -> sa.ColumnElement[bool]:
    old = _ADDRESSES.c
    stays = sa.exists().where(old.player_id == AddressRow.player_id, old.key == AddressRow.key)
    return _is_known(AddressRow.player_id) & ~stays


def _drop_unsent_links(site: Site) -> None:
    unsent = sa.select(JobRow).filter_by(kind="mail").where(_is_known(JobRow.player_id))
    for job in site.db.all(unsent):
        # It would make the very link that it made the first time.
        if (notices.data_of(site, job.notice_id) or job.data)["kind"] in _MAIL_WITH_ONE:
            site.db.execute(sa.delete(JobRow).filter_by(id=job.id))


def _links(site: Site, now: float) -> int:
    old = _OLD[MailTokenRow].c
    unused = sa.exists().where(old.hash == MailTokenRow.hash, old.used_at.is_(None))
    valid = MailTokenRow.used_at.is_(None), MailTokenRow.expires_at > now
    one_time = MailTokenRow.purpose.in_(_ONE_TIME_LINKS) & _is_known(MailTokenRow.player_id)
    one_time |= MailTokenRow.purpose == operators.LINK
    return site.db.execute(sa.delete(MailTokenRow).where(one_time, *valid, ~unused))


def _unsubscriptions(site: Site, is_current: bool, now: float) -> int:
    stopped = *_SAME, _PLAYERS.c.mail == "none", PlayerRow.mail != "none"
    if not is_current:
        return site.db.execute(sa.update(PlayerRow).where(*stopped).values(mail="none"))
    for player_id in (found := site.db.all(sa.select(PlayerRow.id).where(*stopped))):
        profiles.unsubscribe(site, player_id, now)
    return len(found)


def _game_unsubscriptions(site: Site, connection: sa.Connection, is_current: bool) -> int:
    old = _OLD[SeatRow].c
    same_game: sa.ColumnElement[bool] = old.game_id == SeatRow.game_id
    if not is_current and sa.inspect(connection).has_table("matches"):
        # In 1.1.0 each round of a match is a game, with seats of its own.
        first, other = (GameRow.__table__.alias() for _ in range(2))
        rounds = sa.select(first.c.id, other.c.id).join(other, first.c.match_id == other.c.match_id)
        same_game |= sa.tuple_(old.game_id, SeatRow.game_id).in_(rounds)
    chosen = sa.exists().where(same_game, old.player_id == SeatRow.player_id)
    seats = sa.update(SeatRow).where(SeatRow.mail.is_distinct_from("none"))
    stopped = seats.where(chosen.where(old.mail == "none")).values(mail="none")
    # Unsubscribing from all mail also ended the exceptions that single games had.
    silent = SeatRow.player_id.in_(sa.select(_PLAYERS.c.id).filter_by(mail="none"))
    ended = seats.where(SeatRow.mail.is_not(None), silent, ~chosen).values(mail=None)
    return site.db.execute(stopped) + site.db.execute(ended)


def _removed_talk(site: Site, connection: sa.Connection, is_current: bool, now: float) -> int:
    """Each removal left an event. A message that is only missing may have been lost to damage."""
    count, removed = 0, [data["message"] for data in site.db.all(sa.select(_OLD[EventRow].c.data))]
    if not is_current:
        older_deletion.remove_deliveries(connection, set(removed))
    for event_id in removed:
        game_id, _, seq = event_id.rpartition("-")
        it = EventRow.game_id == game_id, EventRow.seq == int(seq), EventRow.type == "message"
        if not is_current:
            count += site.db.execute(sa.delete(EventRow).where(*it))
        elif site.db.first(sa.select(EventRow.seq).where(*it)):
            messages.remove(site, None, game_id, event_id, now)
            count += 1
    return count


def _add_missing(
    site: Site, model: type[BlockRow | MuteRow], *where: sa.ColumnElement[bool]
) -> int:
    old = _OLD[model]
    same = (key == old.c[key.name] for key in model.__table__.primary_key)
    missing = old.select().where(*where, ~sa.exists().where(*same))
    insert = sa.insert(model).from_select(_COLUMNS[model], missing)
    return site.db.execute(insert.execution_options(preserve_rowcount=True))


def _delete_gone(site: Site, model: type[TokenRow | WebhookRow | PushSubscriptionRow]) -> int:
    key = _COLUMNS[model][0]
    stays = sa.exists().where(_OLD[model].c[key] == model.__table__.c[key])
    return site.db.execute(sa.delete(model).where(_is_known(model.player_id), ~stays))


def _is_known(player_id: sa.SQLColumnExpression[str | None]) -> sa.ColumnElement[bool]:
    return sa.exists().where(_PLAYERS.c.id == player_id)

"""Keeping a restore from giving back access, mail, names or talk that ended after the backup."""

from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from lamapost_service.backups import after_restore, after_rollback, replaced
from lamapost_service.backups.replaced import (
    COLUMNS,
    OLD,
    PLAYERS,
    SAME,
    is_known,
)
from lamapost_service.moderation import operators
from lamapost_service.site import Site
from lamapost_service.store import copies, migrations
from lamapost_service.store.models import (
    AddressRow,
    Base,
    BlockRow,
    CodeRow,
    EventRow,
    FactRow,
    GameRow,
    InvitationRow,
    LeagueRow,
    LeagueTableRow,
    MailTokenRow,
    MemberRow,
    MuteRow,
    PlayerRow,
    PushSubscriptionRow,
    SeatRow,
    TokenRow,
    WebhookRow,
)

# Not invitations: a seat that was taken after the backup is free again, and needs its link.
_ONE_TIME_LINKS = ("sign-in", "reset", "delete", "reply-delete", "add-address")
# Never named as damaged: they hold no access, or an earlier release's database lacks them.
_NEVER_MISSED = FactRow, CodeRow, InvitationRow


class Carried(NamedTuple):
    # By what was counted, in words for the operator.
    counts: dict[str, int]
    # Tables that had something to say, and could not be read or had lost rows.
    damaged: list[str]
    why_nothing: str | None = None


def apply(site: Site, readable: Collection[type[Base]], now: float) -> Carried:
    """Call this in the same transaction as `replaced.set_aside`, once the backup is in."""
    with site.db.write() as connection:
        if why_nothing := replaced.why_nothing(site, connection, readable):
            carried = Carried({}, [], why_nothing)
        else:
            carried = _carry(site, connection, set(readable), now)
        replaced.drop(connection, readable)
    return carried


def _carry(site: Site, connection: sa.Connection, sound: set[type[Base]], now: float) -> Carried:
    tables, is_current = sa.inspect(connection).get_table_names(), migrations.is_current(site.db)
    steps = after_restore if is_current else after_rollback
    models: list[type[Base]] = [*COLUMNS, CodeRow]
    present = [model for model in models if model.__table__.name in tables]
    rounds_are_games = "matches" in tables
    # Before `sound` is narrowed: the invitations count even if a rollback has no table for them.
    removed_members, withdrawn = replaced.is_removed_member(sound), replaced.is_withdrawn_member()
    sound.intersection_update(present)
    if AddressRow in sound and replaced.has_lost_addresses(site):
        sound.remove(AddressRow)
    # First, or deleting their guardian would delete them too.
    grown = after_restore.hand_over(site, now) if is_current and AddressRow in sound else []
    counts: dict[str, int] = steps.accounts(site, now)
    counts["accounts handed over to a child"] = len(grown)
    counts["new passwords"] = _passwords(site)
    counts["new names"] = _names(site, connection)
    if "operator" in replaced.columns_of(connection, PlayerRow):
        counts["demoted operators"] = _follow_operators(site, False)
    if is_current:
        # Or a site that has changed hands would be left with none.
        counts["new operators"] = _follow_operators(site, True, PlayerRow.guardian_id.is_(None))
        after_restore.drop_unsent_links(site)
    if AddressRow in sound:
        counts["accounts with an address removed"] = steps.addresses_as_last(site, grown, now)
    if TokenRow in sound:
        counts["ended tokens and sign-ins"] = _delete_gone(site, TokenRow)
    if WebhookRow in sound:
        counts["deleted webhooks"] = _delete_gone(site, WebhookRow)
        old = OLD[WebhookRow].c
        moved = sa.update(WebhookRow).where(old.id == WebhookRow.id, old.url != WebhookRow.url)
        counts["moved webhooks"] = site.db.execute(moved.values(url=old.url))
    if PushSubscriptionRow in sound:
        counts["ended push subscriptions"] = _delete_gone(site, PushSubscriptionRow)
    if MailTokenRow in sound:
        counts["used or voided links"] = _links(site, now)
    stopped = sa.and_(*SAME, PLAYERS.c.mail == "none", PlayerRow.mail != "none")
    counts["unsubscriptions"] = steps.unsubscribe(site, stopped, now)
    if MuteRow in sound:
        counts["unsubscriptions"] += _add_missing(site, MuteRow, sa.true())
    if SeatRow in sound:
        counts["unsubscriptions"] += _game_unsubscriptions(site, rounds_are_games)
    if BlockRow in sound:
        living = sa.select(PlayerRow.id).where(PlayerRow.deleted_at.is_(None))
        counts["blocks"] = _add_missing(site, BlockRow, *(c.in_(living) for c in OLD[BlockRow].c))
    if EventRow in sound:
        # Each removal left an event. A message that is only missing may have been lost to damage.
        removed = [data["message"] for data in site.db.all(sa.select(OLD[EventRow].c.data))]
        counts["removed messages"] = steps.remove_talk(site, removed, now)
    if MemberRow in sound:
        counts["removed members"] = steps.remove_members(site, removed_members, now)
        counts["members who left"] = steps.withdraw_members(site, withdrawn, now)
        counts["hidden names"] = after_restore.shown_names_as_last(site) if is_current else 0
    if LeagueRow in sound:
        counts["private or deleted leagues kept from the public"] = _private_leagues(
            site, connection, rounds_are_games
        )
    if CodeRow in present:
        # A consent lasts minutes, and may have been used or withdrawn.
        site.db.execute(
            sa.delete(CodeRow).where(is_known(CodeRow.player_id), CodeRow.token_id.is_(None))
        )
    copies.cascade(connection)
    unread = (model.__table__ for model in present if model not in (*sound, *_NEVER_MISSED))
    damaged = [
        table.name
        for table in unread
        if connection.scalar(sa.select(sa.exists().select_from(table)))
    ]
    return Carried({what: count for what, count in counts.items() if count}, damaged)


def _passwords(site: Site) -> int:
    newest = PLAYERS.c.password_hash
    changed = newest != sa.func.coalesce(PlayerRow.password_hash, "")
    return site.db.execute(sa.update(PlayerRow).where(*SAME, changed).values(password_hash=newest))


def _names(site: Site, connection: sa.Connection) -> int:
    """An old name may have been an insult, or may have said too much about its player."""
    if site.db.first(sa.select(PlayerRow.id).where(~is_known(PlayerRow.id))):
        # The new names are sure to be free only if no player has been lost.
        return 0
    keys = {"name_key", "name_skeleton"} & replaced.columns_of(connection, PlayerRow)
    changed = *SAME, PLAYERS.c.name != PlayerRow.name
    # The keys are unique, and a name may have gone from one player to another.
    site.db.execute(sa.update(PlayerRow).where(*changed).values(name_key=PlayerRow.id))
    if "name_skeleton" in keys:
        wanted = sa.select(PLAYERS.c.name_skeleton).where(*changed).correlate(None)
        holders = sa.update(PlayerRow).where(PlayerRow.name_skeleton.in_(wanted))
        site.db.execute(holders.values(name_skeleton=None))
    last = {name: PLAYERS.c[name] for name in ("name", *sorted(keys))}
    return site.db.execute(sa.update(PlayerRow).where(*changed).values(last))


def _follow_operators(site: Site, is_one: bool, *where: sa.ColumnElement[bool]) -> int:
    changed = PLAYERS.c.operator == is_one, PlayerRow.operator != is_one
    return site.db.execute(
        sa.update(PlayerRow).where(*SAME, *changed, *where).values(operator=is_one)
    )


def _links(site: Site, now: float) -> int:
    old = OLD[MailTokenRow].c
    unused = sa.exists().where(old.hash == MailTokenRow.hash, old.used_at.is_(None))
    valid = MailTokenRow.used_at.is_(None), MailTokenRow.expires_at > now
    one_time = MailTokenRow.purpose.in_(_ONE_TIME_LINKS) & is_known(MailTokenRow.player_id)
    one_time |= MailTokenRow.purpose == operators.LINK
    return site.db.execute(sa.delete(MailTokenRow).where(one_time, *valid, ~unused))


def _game_unsubscriptions(site: Site, rounds_are_games: bool) -> int:
    old = OLD[SeatRow].c
    same_game: sa.ColumnElement[bool] = old.game_id == SeatRow.game_id
    if rounds_are_games:
        same_game |= sa.tuple_(old.game_id, SeatRow.game_id).in_(after_rollback.rounds_of_matches())
    chosen = sa.exists().where(same_game, old.player_id == SeatRow.player_id)
    seats = sa.update(SeatRow).where(SeatRow.mail.is_distinct_from("none"))
    stopped = seats.where(chosen.where(old.mail == "none")).values(mail="none")
    # Unsubscribing from all mail also ended the exceptions that single games had.
    silent = SeatRow.player_id.in_(sa.select(PLAYERS.c.id).filter_by(mail="none"))
    ended = seats.where(SeatRow.mail.is_not(None), silent, ~chosen).values(mail=None)
    return site.db.execute(stopped) + site.db.execute(ended)


def _private_leagues(site: Site, connection: sa.Connection, rounds_are_games: bool) -> int:
    """A league that was deleted is back, but only for its members."""
    old, count = OLD[LeagueRow].c, 0
    leagues = sa.select(LeagueRow.id, LeagueRow.visibility, LeagueRow.game, old.visibility)
    leagues = leagues.outerjoin(OLD[LeagueRow], old.id == LeagueRow.id)
    leagues = leagues.where(is_known(LeagueRow.organiser_id))
    for league_id, then, game, last in connection.execute(leagues).all():
        if last in (then, "public") or "public" not in (then, game["visibility"]):
            continue
        private = {"visibility": "private"}
        league = sa.update(LeagueRow).filter_by(id=league_id)
        site.db.execute(league.values(game=game | private, **private))
        its = sa.select(LeagueTableRow.game_id).filter_by(league_id=league_id)
        games: sa.ColumnElement[bool] = GameRow.id.in_(its)
        if rounds_are_games:
            games |= GameRow.match_id.in_(its.with_only_columns(LeagueTableRow.match_id))
        site.db.execute(sa.update(GameRow).where(games).values(private))
        count += 1
    return count


def _add_missing(
    site: Site, model: type[BlockRow | MuteRow], *where: sa.ColumnElement[bool]
) -> int:
    old = OLD[model]
    same = (key == old.c[key.name] for key in model.__table__.primary_key)
    missing = old.select().where(*where, ~sa.exists().where(*same))
    insert = sa.insert(model).from_select(COLUMNS[model], missing)
    return site.db.execute(insert.execution_options(preserve_rowcount=True))


def _delete_gone(site: Site, model: type[TokenRow | WebhookRow | PushSubscriptionRow]) -> int:
    key = COLUMNS[model][0]
    stays = sa.exists().where(OLD[model].c[key] == model.__table__.c[key])
    return site.db.execute(sa.delete(model).where(is_known(model.player_id), ~stays))

"""Deleting an account after a rollback, as the release whose tables these are would have.

`privacy.deletion` runs only on the newest tables.
"""

import json
from collections.abc import Collection, Mapping

import sqlalchemy as sa

from lamapost_service.privacy import deletion

_Tables = Mapping[str, sa.Table]
_OWNED = ("addresses", "oauth_codes", "webhooks", "tokens", "tickets", "blocks", "ratings")


def delete(connection: sa.Connection, player_ids: Collection[str], now: float) -> None:
    (found := sa.MetaData()).reflect(connection)
    tables = found.tables
    players, addresses = tables["players"], tables["addresses"]
    for player_id in player_ids:
        own = sa.select(addresses.c.key).filter_by(player_id=player_id)
        keys = set(connection.scalars(own.where(addresses.c.confirmed_at.is_not(None))))
        _remove_talk(connection, tables, player_id)
        _drop_invitations(connection, tables, player_id, keys)
        if "leagues" in tables:
            _leave_leagues(connection, tables, player_id, keys)
        _forget_addresses(connection, tables, player_id, keys)
        for name in filter(tables.__contains__, _OWNED):
            connection.execute(tables[name].delete().filter_by(player_id=player_id))
        emptied = deletion.emptied_row(player_id, now)
        emptied |= {"holidays_waited": "[]", "hooked": False, "has_push": False}
        known = {name: value for name, value in emptied.items() if name in players.c}
        connection.execute(players.update().filter_by(id=player_id).values(known))
    if player_ids:
        # A tick gives their seat to the stand-in, or cancels a waiting game that they organise.
        ticks = tables["jobs"].update().filter_by(kind="tick")
        connection.execute(ticks.values(due_at=now, wake_at=now))


def remove_deliveries(connection: sa.Connection, event_ids: Collection[str]) -> None:
    """A webhook's delivery has its own copy of a message."""
    deliveries = sa.table("deliveries", sa.column("id"), sa.column("event", sa.Text))
    talk = deliveries.select().where(deliveries.c.event.contains('"message"'))
    for delivery_id, event in connection.execute(talk).all():
        if json.loads(event)["id"] in event_ids:
            connection.execute(deliveries.delete().filter_by(id=delivery_id))


def _remove_talk(connection: sa.Connection, tables: _Tables, player_id: str) -> None:
    events, feed = tables["events"], tables["feed_entries"]
    if "player_id" in events.c:
        said = connection.execute(events.select().filter_by(player_id=player_id)).all()
    else:
        # In 1.0.0 a message names only a seat, and a feed has the seat that its reader then held.
        same = (feed.c.game_id == events.c.game_id) & (feed.c.seq == events.c.seq)
        heard = sa.select(events, feed.c.seat).join(feed, same)
        heard = heard.where(feed.c.player_id == player_id, events.c.type == "message")
        said = [
            row for row in connection.execute(heard) if json.loads(row.data)["seat"] == row.seat
        ]
    for row in said:
        connection.execute(events.delete().filter_by(game_id=row.game_id, seq=row.seq))
    remove_deliveries(connection, {f"{row.game_id}-{row.seq}" for row in said})


def _drop_invitations(
    connection: sa.Connection, tables: _Tables, player_id: str, keys: set[str]
) -> None:
    seats = tables["seats"]
    theirs = (seats.c.player_id == player_id) | seats.c.address.in_(keys)
    invited = seats.update().where(theirs, seats.c.address.is_not(None))
    connection.execute(invited.values(state="open", player_id=None, address=None, guest=None))
    for each in (player_id, *keys) if "invitee" in seats.c else ():
        remembers = seats.c.invitee.icontains(f'"{each}"', autoescape=True)
        connection.execute(seats.update().where(remembers).values(invitee=None))


def _leave_leagues(
    connection: sa.Connection, tables: _Tables, player_id: str, keys: set[str]
) -> None:
    leagues, members, played = (tables[n] for n in ("leagues", "league_members", "league_tables"))
    theirs = (members.c.player_id == player_id) | members.c.address.in_(keys)
    seated = sa.select(played.c.league_id).where(played.c.players.contains(f'"{player_id}"'))
    connection.execute(members.delete().where(theirs, members.c.league_id.not_in(seated)))
    connection.execute(
        members.update().where(theirs).values(state="left", address=None, guest=None)
    )
    unstarted = leagues.update().filter_by(organiser_id=player_id, status="waiting")
    connection.execute(unstarted.values(status="cancelled"))


def _forget_addresses(
    connection: sa.Connection, tables: _Tables, player_id: str, keys: set[str]
) -> None:
    for name, column in (("mutes", "key"), ("site_invitations", "key"), ("tickets", "address")):
        if name in tables:
            theirs = sa.func.lower(tables[name].c[column]).in_(keys)
            connection.execute(tables[name].delete().where(theirs))
    games, jobs = tables["games"], tables["jobs"]
    for key in keys:
        # A turn's clock has the address that it was mailed to.
        mailed = sa.select(games.c.id, games.c.clock)
        mailed = mailed.where(games.c.clock.icontains(f'"{key}"', autoescape=True))
        for game_id, clock in connection.execute(mailed).all():
            unaddressed = json.dumps(json.loads(clock) | {"mailed_to": None})
            connection.execute(games.update().filter_by(id=game_id).values(clock=unaddressed))
    for job in connection.execute(jobs.select().filter_by(kind="mail")).all():
        if job.player_id == player_id or str(json.loads(job.data).get("address")).lower() in keys:
            connection.execute(jobs.delete().filter_by(id=job.id))

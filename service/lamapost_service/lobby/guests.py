"""Sitting down at a live table with only a name, which makes an account."""

from typing import TypedDict

from lamapost_service.accounts import names, profiles, rights, tokens
from lamapost_service.errors import ServiceError
from lamapost_service.games import tables, views
from lamapost_service.games.model.table import Table
from lamapost_service.games.model.view_types import View
from lamapost_service.i18n.languages import N_
from lamapost_service.lobby import seating
from lamapost_service.site import Site
from lamapost_service.store import people


class SeatedGuest(TypedDict):
    """A new account with no password, its token, and its view of the table."""

    player: profiles.Me
    token: str
    game: View


def seat_guest(
    site: Site,
    game_id: str,
    client: str,
    now: float,
    invite_code: str,
    name: str,
    locale: str = "en",
    timezone: str = "UTC",
    entropy: str | None = None,
    browser: bool = False,
) -> SeatedGuest:
    """Whoever gets no seat gets no account."""
    table = tables.look_at(site, game_id)
    if not views.has_code(table, invite_code):
        raise tables.no_such_game()
    if not takes_guests(site, table):
        raise ServiceError("forbidden", N_("You need an account to join this game."))
    tables.require_status(table, "waiting")
    if names.objection(name):
        names.require_available(site, name)
    if any(
        s.person and people.name_key(s.person.name) == people.name_key(name) for s in table.seats
    ):
        raise ServiceError("name_taken", N_("Someone at this table has that name. Choose another."))
    site.limits.spend("guests", client)
    with site.db.write():
        player_id = _make_account(site, name, locale, timezone, now, table.organiser_id)
        token = tokens.issue(site, player_id, now, browser=browser)["token"]
        view = seating.join(site, player_id, game_id, now, invite_code, entropy)
    return {"player": profiles.me(site, player_id, now), "token": token, "game": view}


def takes_guests(site: Site, table: Table) -> bool:
    """A guest can come to host a rematch, and must not let further people in by it."""
    return table.live and rights.has(site, table.organiser_id, "organise")


def _make_account(
    site: Site, name: str, locale: str, timezone: str, now: float, host_id: str
) -> str:
    """Many families have a Grandma, so a name that is taken elsewhere gets a number."""
    wanted = iter([name, *(f"{name[:29]} {number}" for number in range(2, 20))])
    while True:
        tried = next(wanted, None) or names.numbered(name)
        if player_id := profiles.make_table_guest(site, tried, locale, timezone, now, host_id):
            return player_id

"""The daily deal: one match a UTC day, with the same cards and the same bots for everyone."""

import secrets
from datetime import date

import sqlalchemy as sa

from lamapost_engine import Deal, act, new_game, view
from lamapost_engine.bots import BOTS
from lamapost_engine.deal import SECRET_BYTES
from lamapost_engine.game import RoundResult
from lamapost_engine.match import Standing, match_points
from lamapost_engine.rules import ONE_ROUND
from lamapost_service.accounts import rights
from lamapost_service.games import due_times, seats, tables, timekeeping, views
from lamapost_service.games.model.seat import Seat
from lamapost_service.games.model.table import Table
from lamapost_service.games.model.view_types import View
from lamapost_service.i18n.languages import translations
from lamapost_service.lobby import new_games, seating, starting
from lamapost_service.lobby.plans import Plan
from lamapost_service.results import daily_results
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.database import new_id
from lamapost_service.store.models import DailyDealRow, DailyEntryRow

_ROUNDS = 3
_OPPONENTS = ("steady", "steady")


def start(site: Site, player_id: str, now: float) -> View:
    """The view of round A. Asking again on the same day gives the same match."""
    rights.require(site, player_id, "organise")
    day, game_id = daily_results.today(now), new_id()
    deal, key = _deal_of(site, day), {"player_id": player_id, "date": str(day)}
    entering = site.db.upsert(DailyEntryRow).values(**key, game_id=game_id)
    with site.db.write():
        site.db.execute(entering.on_conflict_do_nothing())
        (entered,) = site.db.all(sa.select(DailyEntryRow.game_id).filter_by(**key))
        if entered == game_id:
            tables.save(site, _table(site, game_id, player_id, deal, now), now)
    return views.get(site, player_id, entered)


def drop_if_overdue(site: Site, table: Table, now: float) -> None:
    """No stand-in finishes it. A turn lasts a day, so by then its date has passed."""
    for board in table.running:
        timekeeping.catch_up(site, board, now)
    if any(now >= each for each in filter(None, map(due_times.deadline, table.running))):
        seating.call_off(site, table, now)


def expert_points(round_secrets: list[str]) -> int:
    """The expert plays the player's seat, one round after another, and sees only its own view."""
    bots = [BOTS[level] for level in ("expert", *_OPPONENTS)]
    results: list[RoundResult] = []
    for secret in round_secrets:
        game = new_game(Deal(bytes.fromhex(secret), [""] * len(bots)), ONE_ROUND)
        while (seat := game.to_move) is not None:
            game = act(game, bots[seat](view(game, seat, Standing(results, len(round_secrets)))))
        results += game.rounds
    return match_points(results, len(bots))[0]


def _deal_of(site: Site, day: date) -> DailyDealRow:
    """It is drawn when the day's first player asks, so no key or record tells tomorrow's."""
    stored = sa.select(DailyDealRow).filter_by(date=str(day))
    while (deal := site.db.first(stored)) is None:
        drawn = [secrets.token_hex(SECRET_BYTES) for _ in range(_ROUNDS)]
        row = {"date": str(day), "secrets": drawn, "expert": expert_points(drawn)}
        site.db.execute(site.db.upsert(DailyDealRow).values(row).on_conflict_do_nothing())
    return deal


def _table(site: Site, game_id: str, player_id: str, deal: DailyDealRow, now: float) -> Table:
    words = translations(people.get(site.db, player_id).locale)
    name = words.gettext("Daily deal %(date)s") % {"date": deal.date}
    plan = Plan([], name, bank_seconds=0, rounds_at_once=_ROUNDS)
    table = new_games.empty_table(site, game_id, player_id, plan, now)
    table.daily, table.secrets = deal.date, deal.secrets
    table.seats = [Seat(n, "joined", level) for n, level in enumerate((None, *_OPPONENTS))]
    seats.assign(site, table.seats[0], player_id)
    starting.start(table, now)
    return table

"""A player's statistics after few games and after many."""

import time
from functools import partial
from statistics import median

from lamapost_engine import QUIT
from lamapost_service.games import moves
from lamapost_service.lobby import new_games, seating
from lamapost_service.results import totals
from tests.benchmarks.parts.report import alternating
from tests.benchmarks.parts.stage import Stage, databases

_FEW, _FRIENDS = 20, 5


def run(report):
    """Statistics after 2,000 games, against those after 20."""
    many = report.size(2000, 40)
    for name, postgres in databases():
        with Stage(postgres) as stage:
            sides = [partial(_read, stage, _veteran(stage, n), n) for n in (_FEW, many)]
            few, more = map(median, alternating(sides, report.size(200, 3)))
        label = f"{name}: {1000 * more:.1f} ms after {many} games, {1000 * few:.1f} ms after {_FEW}"
        report.figure(label, more / few, "times", most=1.5)


def _veteran(stage, games):
    """A player who has finished this many matches of one round, in which both quit."""
    site, (player, *friends) = stage.site, stage.players(1 + _FRIENDS)
    for number in range(games):
        seated, now = (player, friends[number % _FRIENDS]), time.time()
        plan = new_games.Plan([{"player": seated[1]}], rounds_at_once=1)
        with site.db.write():
            game = new_games.create(site, player, plan, now)[0]["id"]
            view = seating.join(site, seated[1], game, now)
            while view["status"] == "active":
                view = moves.act(site, seated[view["to_move"]], game, view["turn"], QUIT, now).view
            totals.count(site, game)
    return player


def _read(stage, player, games):
    bearer, began = {"Authorization": f"Bearer {stage.token(player)}"}, time.perf_counter()
    answer = stage.world.http.get(f"/api/v1/players/{player}/statistics", headers=bearer)
    taken = time.perf_counter() - began
    assert answer.json()["games"] == games
    return taken

"""Games over months, with people who are prompt, slow, on holiday or gone, and outages.

For a longer run: SIMULATED_GAMES=200 pytest tests/service/games/test_simulation.py
"""

import os
import random
import secrets
from collections import Counter
from heapq import heappop, heappush
from itertools import pairwise

import pytest
import sqlalchemy as sa

from lamapost_engine import parse_action, replay
from lamapost_engine.orders import auto
from lamapost_service.accounts import holidays
from lamapost_service.games import absence, listings, moves, orders
from lamapost_service.lobby import new_games, seating
from lamapost_service.results import records
from lamapost_service.store.models import EventRow, GameRow
from lamapost_workers.background.handlers import HANDLERS
from tests.service.rigging import DAY, HOUR, seconds

GAMES = int(os.environ.get("SIMULATED_GAMES", 12))
OF_EACH_HABIT = max(2, GAMES // 30)
# Days between two looks, at most.
HABITS = {"prompt": 1, "slow": 6, "holiday": 2, "gone": 2}


@pytest.mark.slow
def test_real_life_neither_stalls_nor_spoils_a_game(world, monkeypatch):
    chance, site = random.Random(2), world.site
    monkeypatch.setattr(secrets, "token_hex", lambda size: chance.randbytes(size).hex())
    reminders = Counter()

    def count_reminders(site, job, now):
        reminders[job.game_id, job.turn] += str(job.notice_id).startswith("reminder")

    monkeypatch.setitem(HANDLERS, "mail", count_reminders)
    people = {
        world.player(f"{habit}{n}", mail=True): habit
        for habit in HABITS
        for n in range(OF_EACH_HABIT)
    }
    for player in list(people)[::3]:
        player.patch(
            "/me", {"quiet_hours": {"start": "22:00", "end": "07:00"}, "timezone": "Europe/Madrid"}
        )
    games = dict(new_game(world, people, chance) for _ in range(GAMES))
    start, stopped, away = world.now, [], {}
    looks = [(start + number, number, player) for number, player in enumerate(people)]
    running = sa.select(GameRow.id).where(GameRow.status == "active").limit(1)
    while (is_running := world.rows(running)) or world.now <= start + 60 * DAY:
        if not is_running:
            games.update([new_game(world, people, chance)])
        assert world.now < start + 365 * DAY, "a game has stalled"
        when, number, player = heappop(looks)
        world.wait(max(0, when - world.now))
        if chance.random() < 0.01:
            stopped.append((world.now, world.now + chance.uniform(HOUR, 3 * DAY)))
            world.outage(stopped[-1][1] - world.now)
        habit, gap = people[player], chance.uniform(0.2, 1) * HABITS[people[player]] * DAY
        if habit != "gone" or world.now < start + number * DAY / 4:
            look_in(world, player, chance)
        if habit == "holiday" and player not in away and chance.random() < 0.3:
            gap, mode = chance.uniform(5, 25) * DAY, holidays.CHOICES[number % 2]
            holidays.take(site, player.id, {"until": world.now + gap, "games": mode}, world.now)
            away[player] = (world.now, world.now + gap) if mode == "wait" else (0, 0)
        heappush(looks, (world.now + gap, number, player))

    missed = 0
    for game, seated in games.items():
        assert replay(records.get(site, seated[0].id, game))[-1].finished
        for began, ended, seat in missed_turns(world, game):
            missed += 1
            still = [*stopped, away.get(seated[seat], (0, 0))]
            assert time_outside(still, began, ended) >= DAY - 0.001
    assert max(reminders.values()) == 1
    assert missed > GAMES / 2 and stopped and away


def new_game(world, people, chance):
    seated = chance.sample(list(people), chance.choice([2, 2, 3, 4]))
    plan = new_games.Plan(
        [{"player": each.name} for each in seated[1:]],
        turn_seconds=chance.choice([DAY, 3 * DAY]),
        bank_seconds=chance.choice([0, DAY]),
    )
    game = new_games.create(world.site, seated[0].id, plan, world.now)[0]["id"]
    for each in seated[1:]:
        seating.join(world.site, each.id, game, world.now)
    return game, seated


def look_in(world, player, chance):
    site, now = world.site, world.now
    for view in listings.games(site, player.id, status="active", limit=200)["items"]:
        game, you = view["id"], view["you"]
        if view["seats"][you["seat"]]["stand_in"]:
            absence.set_stand_in(site, player.id, game, False, now)
        elif you["legal_actions"]:
            assert seconds(view["deadline"]) >= now - 1
            if chance.random() < 0.15:
                moves.act(
                    site, player.id, game, view["turn"], parse_action(you["legal_actions"][0]), now
                )
            else:
                orders.put(site, player.id, game, auto(), now)


def missed_turns(world, game):
    """When each turn began that the stand-in took from a seat that it did not have."""
    query = sa.select(EventRow).filter_by(game_id=game).order_by(EventRow.seq)
    began, handed = None, {}
    for event in world.rows(query):
        if event.type == "your_turn":
            began = began or event.at
        elif event.type == "stand_in_changed":
            handed[event.data["seat"]] = event.data["active"]
        elif event.type == "action":
            move = event.data["action"]
            if move["by"] == "stand_in" and not handed.get(move["seat"]):
                yield began, event.at, move["seat"]
            began = None


def time_outside(spans, start, end):
    edges = sorted({start, end, *(edge for span in spans for edge in span if start < edge < end)})
    return sum(b - a for a, b in pairwise(edges) if not any(x <= a < y for x, y in spans))

"""A longer list, page or export takes no more statements."""

from collections import Counter
from functools import partial

import sqlalchemy as sa

from lamapost_service.moderation import operators
from lamapost_service.store import prepared
from tests.service.web.surfing import Surfer

LISTS = """/players /tokens /me/apps /me/blocks /me/export /me/children /players/{me}/games
/players/{me}/statistics /leaderboard /events /games /games?turn=mine /games?open=true /matches
/leagues /leagues?public=true /leagues/{league} /leagues/{league}/members
/leagues/{league}/announcements /leagues/{league}/standings.csv /games/{game}/events
/games/{game}/messages /webhooks"""
PAGES = """/ /players /players/{me} /leagues /leagues/public /leagues/{league} /games/{game}
/leagues/{league}/members /games/new /settings/children /settings/programs /settings/account
/admin/people /admin/inbox /admin/log"""


def one_more_of_everything(world, anna, league, game, n):
    friend, foe = world.player(f"friend{n}", mail=True), world.player(f"foe{n}")
    organiser = world.player(f"organiser{n}")
    anna.put(f"/me/blocks/{foe.id}")
    anna.post("/tokens", {})
    anna.post(f"/games/{game}/messages", {"text": "hello"})
    anna.post(f"/leagues/{league}/members", {"members": [{"player_id": friend.id}]})
    friend.post(f"/leagues/{league}/join")
    anna.post(f"/leagues/{league}/announcements", {"text": "hello"})
    anna.post("/leagues", {"name": f"league{n}", "visibility": "public"})
    friend.post("/reports", {"text": "hello", "player_id": foe.id})
    friend.create(anna)
    organised = [{"player_id": each.id} for each in (anna, friend)]
    other = organiser.post("/leagues", {"name": "Spring", "members": organised})["id"]
    for each in (anna, friend):
        each.post(f"/leagues/{other}/join")
    organiser.post(f"/leagues/{other}/start")
    friend.create({"open": True}, visibility="public")
    anna.create(friend, {"email": f"guest{n}@example.org"})
    world.game(anna, friend, rounds_at_once=2)
    world.finish(world.game(anna, friend, rounds_at_once=1), anna, friend)
    world.work()


def statements(anna, browser, seen, **ids):
    counts = Counter()
    for path in (*(f"/api/v1{each}" for each in LISTS.split()), *PAGES.split()):
        headers = {"Authorization": f"Bearer {anna.token}"} if "/api/" in path else {}
        seen.clear()
        browser.get(path.format(**ids), headers=headers).raise_for_status()
        counts[path] = len(seen)
    return counts


def test_no_list_page_or_export_asks_once_for_each_item(world, anna, monkeypatch):
    seen, run = [], prepared._execute
    monkeypatch.setattr(prepared, "_execute", lambda *call: seen.append(call) or run(*call))
    sa.event.listen(world.site.db.engine, "before_cursor_execute", lambda *call: seen.append(call))
    operators.set_operator(world.site, anna.id, True, world.now)
    browser = Surfer(world).sign_in(anna).http
    ids = {"league": anna.post("/leagues", {"name": "Winter"})["id"]}
    ids["game"] = world.game(anna, world.player("ben"))
    anna.post("/me/children", {"name": "Mia"})
    count = partial(statements, anna, browser, seen, **ids, me=anna.id)
    one_more_of_everything(world, anna, **ids, n=0)
    few = count()
    assert all(few.values())
    for n in (1, 2):
        one_more_of_everything(world, anna, **ids, n=n)
    assert dict(count() - few) == {}
    # Each child is an account with an export of its own.
    anna.post("/me/children", {"name": "Leo"})
    assert list(count() - few) == ["/api/v1/me/export"]

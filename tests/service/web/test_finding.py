"""Finding a game among many, from home and from another game."""

from lamapost_service.common import paging
from lamapost_service.common.times import DAY
from tests.service.web.test_coming_back import DRAW, turn_to
from tests.service.web.tour import match_of, quit_to_the_end


def games_on(page):
    ids = [link.split("/")[2] for link in page.links if link.startswith(("/games/", "/matches/"))]
    return [each for each in ids if not each.startswith("new")]


def test_home_leaves_out_only_the_least_urgent_and_counts_them(world, anna, surfer, monkeypatch):
    monkeypatch.setattr(paging, "MOST", 2)
    games = []
    for hours in (1, 2, 3, 4, 5):
        games.append(world.game(anna, "easy", turn_seconds=hours * 3600))
        world.now += 1
    page = surfer.open("/")
    assert games_on(page) == games[:2]
    assert page.text.startswith("(5) Your turn") and "3 more games wait for you" in page.text


def test_every_game_under_way_can_be_reached(world, anna, hide, surfer, monkeypatch):
    monkeypatch.setattr(paging, "MOST", 2)
    games = []
    for _ in range(3):
        games.append(turn_to(hide, world.game(anna, hide), anna))
        world.now += 1
    due = world.game(anna, "easy")
    page = surfer.open("/")
    assert games_on(page) == [due, games[2], games[1]]
    older = surfer.open(next(link for link in page.links if "begun_before=" in link))
    assert games_on(older) == [due, games[0]] and "More games under way" not in older.text


def test_next_game_visits_each_once_by_urgency_and_then_says_so(world, anna, hide, surfer):
    slow = [turn_to(anna, world.game(anna, hide, turn_seconds=n * DAY), hide) for n in (3, 2)]
    match = match_of(anna, world.game(anna, "easy", rounds_at_once=2))["id"]
    quick = [world.game(anna, "easy", turn_seconds=hours * 3600) for hours in (1, 2)]
    page, visited = surfer.open(f"/games/{quick[0]}"), []
    for _ in range(5):
        visited.append(here := page.path.split("/")[2])
        if here in quick:
            anna.move(here, DRAW)
            world.wait(1)
        page = surfer.open(surfer.open(page.path).find("a", **{"class": "next"})[0]["href"])
    assert visited == [*quick, match, *reversed(slow)]
    assert page.path == "/" and "You have been round" in page.text
    assert surfer.open(f"/next?after={slow[0]}").path == f"/games/{quick[0]}"


def test_a_cancelled_game_stays_on_home_among_the_finished(world, anna, hide, surfer):
    game = hide.create(anna, {"open": True}, rounds_at_once=2)
    anna.post(f"/games/{game}/join")
    hide.post(f"/games/{game}/cancel")
    page = surfer.open("/")
    assert games_on(page) == [match_of(anna, game)["id"]] and "was cancelled" in page.text


def test_finished_games_go_by_their_end_and_a_match_by_its_last_round(world, anna, hide, surfer):
    match = match_of(anna, world.game(anna, hide, rounds_at_once=2))
    games = []
    for _ in range(11):
        world.now += 1
        games.append(world.game(anna, hide, rounds_at_once=1))
    first, last = (view["id"] for view in match["games"])
    for game in (first, *reversed(games), last):
        world.now += 1
        quit_to_the_end(world, game, anna, hide)
    page = surfer.open("/")
    older = surfer.open(next(link for link in page.links if "after=" in link))
    expected = [match["id"], *(anna.view(game)["match"]["id"] for game in games)]
    assert (games_on(page), games_on(older)) == (expected[:10], expected[10:])

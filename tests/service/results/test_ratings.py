"""Which games count, and what a result says of them."""

import random
from itertools import permutations

import pytest
import sqlalchemy as sa

from lamapost_service.common.times import DAY
from lamapost_service.results import ratings
from lamapost_service.store.models import JobRow, RatingRow
from tests.service.incoming_mail import post
from tests.service.results.test_afterwards import won_by_seat_0
from tests.service.rigging import AUTO, play, rig
from tests.service.web.surfing import Surfer

LIMIT, WHY = "at most five a week", "moves in large steps"


def starts_rated(world, creator, *opponents, **settings):
    return creator.view(world.game(creator, *opponents, rated=True, **settings))["rated"]


def page_text(world, player, game):
    match = player.view(game)["match"]
    path = f"/matches/{match['id']}" if match else f"/games/{game}"
    return Surfer(world).sign_in(player).open(path).text


@pytest.mark.parametrize("settings", [{}, {"rounds_at_once": 2}])
def test_the_sixth_game_of_a_week_is_played_unrated_and_says_so(world, anna, hide, settings):
    assert all(starts_rated(world, anna, hide, **settings) for _ in range(5))
    game = world.game(hide, anna, rated=True, **settings)
    assert (anna.view(game)["rated"], anna.view(game)["over_rating_limit"]) == (False, True)
    assert LIMIT in page_text(world, anna, game)
    for player in (anna, hide):
        player.put(f"/games/{game}/stand-in", {"active": True})
    world.work()
    assert not anna.get("/leaderboard")["items"]
    assert LIMIT in page_text(world, anna, game)
    assert LIMIT in post.text(world.mails("result", anna)[0])
    assert anna.post(f"/games/{game}/rematch")["rated"]


def test_the_limit_is_between_any_two_people_and_lasts_seven_days(world, anna, hide):
    third = world.player("third")
    won_by_seat_0(world, anna, hide)
    for _ in range(5):
        won_by_seat_0(world, anna, hide, rated=True)
    world.work()
    assert [each["rated_games"] for each in anna.get("/leaderboard")["items"]] == [5, 5]
    assert starts_rated(world, anna, third)
    world.now += 7 * DAY - 1
    assert not starts_rated(world, third, hide, anna)
    world.now += 1
    assert starts_rated(world, anna, hide)


def test_games_count_from_their_start_however_long_they_waited(world, anna, hide):
    games = [anna.create(hide, rated=True) for _ in range(6)]
    world.now += 8 * DAY
    assert [hide.post(f"/games/{game}/join")["rated"] for game in games] == [True] * 5 + [False]


def test_equal_ratings_share_a_rank_across_pages(world, anna):
    for number, rating in enumerate((1200, 1100, 1100, 1000)):
        row = {"player_id": world.player(f"player{number}").id, "rating": rating, "games": 1}
        world.site.db.execute(sa.insert(RatingRow).values(mu=25, sigma=8, **row))
    first = anna.get("/leaderboard", limit=2)
    second = anna.get("/leaderboard", after=first["next"])
    assert [each["rank"] for each in first["items"] + second["items"]] == [1, 2, 2, 4]


@pytest.mark.parametrize("settings", [{}, {"rounds_at_once": 2}])
def test_a_result_shows_each_change_though_its_mail_is_written_first(world, anna, hide, settings):
    game = world.game(anna, hide, rated=True, **settings)
    rounds = [each["id"] for each in anna.get("/games")["items"]]
    while any(player.move(each) for player in (anna, hide) for each in rounds):
        pass
    later = {"due_at": world.now + 1, "wake_at": world.now + 1}
    assert world.site.db.execute(sa.update(JobRow).filter_by(kind="rating").values(later))
    mail = post.text(world.mails("result", anna)[0])
    world.wait(1)
    page = page_text(world, anna, game)
    for player in anna.get("/leaderboard")["items"]:
        change = f"{player['rating'] - 1000:+d}"
        assert player["rated_games"] == 1
        assert f"{player['name']}: {change}, newcomer" in mail and f"Rating {change}" in page
    assert WHY in mail and WHY in page


def test_only_a_players_first_ten_changes_are_a_newcomers(world, anna, hide):
    won_by_seat_0(world, anna, hide, rated=True)
    world.work()
    world.site.db.execute(sa.update(RatingRow).values(games=ratings.NEWCOMER_GAMES - 1))
    for is_new in (True, False):
        game = won_by_seat_0(world, anna, hide, rated=True)
        assert (WHY in post.text(world.mails("result", anna)[-1])) == is_new
        assert (WHY in page_text(world, anna, game)) == is_new


def test_among_equals_a_better_place_never_gains_less_and_equal_places_gain_the_same():
    draw = random.Random(1)
    for _ in range(1000):
        known = ratings.Skill(draw.uniform(0, 50), draw.uniform(0.3, 8.4))
        skill = draw.choice([ratings.Skill(), known])
        points = [draw.randint(0, 6) for _ in range(draw.randint(2, 6))]
        after = [each.rating for each in ratings.skills_after([skill] * len(points), points)]
        for (own, rating), (other, theirs) in permutations(zip(points, after, strict=True), 2):
            assert own > other or rating >= theirs, (skill, points)


def change(player, game):
    return player.view(game)["seats"][0]["rating_change"]


def test_a_win_by_routine_alone_gains_nothing(world, anna, hide):
    game = rig(world, world.game(anna, hide, rated=True, routine=True), "3", "L", points=(0, 39))
    world.work()
    assert (anna.view(game)["winners"], change(anna, game)) == ([0], 0)


@pytest.mark.parametrize("way", ["move", "orders", "default orders"])
def test_one_choice_of_ones_own_counts_however_much_routine_played(world, anna, hide, way):
    if way == "default orders":
        anna.patch("/me", {"default_orders": AUTO})
    game = world.game(anna, hide, rated=True, routine=True)
    rig(world, game, "3456", "L", points=(0, 39), quit=(False, True))
    if way == "move":
        anna.move(game, play(3))
    elif way == "orders":
        anna.put(f"/games/{game}/orders", {"on": {"3": play(3)}, "play": "if_only"})
    world.work()
    assert anna.view(game)["winners"] == [0] and change(anna, game) > 0


def test_nobody_gains_from_a_match_in_which_they_never_moved(world, anna, hide):
    game = world.game(anna, hide, rated=True, routine=True, rounds_at_once=5)
    world.wait(90 * DAY)
    assert max(seat["rating_change"] for seat in anna.view(game)["seats"]) == 0

import pytest
import sqlalchemy as sa

from lamapost_service.backups import save_and_restore
from lamapost_service.privacy import deletion
from lamapost_service.results import totals
from lamapost_service.store import migrations
from lamapost_service.store.migrations import batches
from lamapost_service.store.models import GameRow, RatingChangeRow, RatingRow, TotalRow
from tests.fixtures import stored
from tests.service.games.test_actions import at_once
from tests.service.rigging import play, rig

NONE = {"games": 0, "wins": 0, "their_wins": 0}
TOTALS = sa.select(TotalRow.__table__).order_by(TotalRow.player_id, TotalRow.against)


def won_by_going_out(world, winner, *others, **more):
    """A match of one round, in which each of the others is left with 12 points."""
    game = world.game(winner, *others, rounds_at_once=1, **more)
    winner.move(rig(world, game, "3", *["2L"] * len(others), top="3"), play("3"))
    return game


def of(player, reader=None):
    return (reader or player).get(f"/players/{player.id}/statistics")


def test_a_game_counts_as_soon_as_it_ends_and_bots_of_one_level_count_once(world, anna, hide):
    assert of(anna).items() >= {"games": 0, "points_a_round": None, "ratings": []}.items()
    won_by_going_out(world, anna, "easy", "easy")
    won_by_going_out(world, hide, anna, "easy")
    assert of(anna) == {
        **{"games": 2, "wins": 1, "rounds": 2, "went_out": 1, "points_a_round": 6, "ratings": []},
        "against_bots": {"easy": {**NONE, "games": 2, "wins": 1}, "steady": NONE, "expert": NONE},
        "against_friends": [
            {"player_id": hide.id, "name": "hide", "games": 1, "wins": 0, "their_wins": 1}
        ],
    }


def test_a_game_counts_once_however_many_count_it(world, anna, hide):
    game = won_by_going_out(world, anna, hide)
    at_once(*[lambda: totals.count(world.site, game)] * 4)
    anna.post(f"/games/{game}/messages", {"text": "Good game"})
    world.work()
    assert {row.games for row in world.rows(TOTALS)} == {1}


def test_a_stranger_sees_no_friend_and_a_child_is_known_only_to_their_guardian(world, anna, hide):
    child, stranger = anna.post("/me/children", {"name": "Mia"})["id"], world.player("marta")
    won_by_going_out(world, anna, hide, {"player_id": child})

    def friends(*whose_and_reader):
        return [each["name"] for each in of(*whose_and_reader)["against_friends"]]

    assert (friends(anna), friends(hide)) == (["hide", "Mia"], ["anna"])
    assert (friends(anna, hide), friends(anna, stranger)) == (["hide"], [])
    assert anna.get(f"/players/{child}/statistics")["games"] == 1
    unknown = hide.get("/players/nobody/statistics", 404)
    assert hide.get(f"/players/{child}/statistics", 404) == unknown


def test_a_private_game_or_a_daily_deal_shows_only_to_those_who_played_it(world, anna, hide):
    stranger = world.player("marta")
    before = of(anna, stranger)
    for each in anna.get(f"/matches/{anna.post('/daily')['match']['id']}")["games"]:
        world.finish(each["id"], anna)
    won_by_going_out(world, hide, anna, "easy")
    assert of(anna, stranger) == before
    won_by_going_out(world, anna, hide, "easy", visibility="public")
    won_by_going_out(world, anna, "easy", visibility="public")
    figures = [of(anna, reader) for reader in (stranger, hide)]
    assert [(e["games"], e["wins"], e["points_a_round"]) for e in figures] == [(2, 2, 0), (3, 2, 4)]
    assert [each["against_bots"]["easy"]["games"] for each in figures] == [2, 2]
    assert (of(anna)["games"], of(anna)["against_bots"]["easy"]["games"]) == (4, 3)


def test_a_deleted_player_leaves_no_total_even_from_a_game_that_is_counted_later(world, anna, hide):
    won_by_going_out(world, anna, hide, visibility="public")
    world.work()
    won_by_going_out(world, anna, hide)
    deletion.delete(world.site, hide.id, world.now)
    world.work()
    assert [row[:3] for row in world.rows(TOTALS)] == [(anna.id, "", 2), (anna.id, "public:", 1)]


def test_the_page_has_the_figures_and_the_ratings_course(world, anna, hide, surfer):
    course = [1000]
    for _ in range(2):
        won_by_going_out(world, anna, hide, rated=True)
        world.work()
        course.append(anna.get(f"/players/{anna.id}")["rating"])
    assert of(anna, hide)["ratings"] == course
    assert f"/players/{anna.id}" in surfer.open("/").links
    page = surfer.open(f"/players/{anna.id}")
    assert "2Games 2Wins 2Times gone out" in page.text and "hide220" in page.text
    assert len(page.find("polyline")[0]["points"].split()) == 3


@pytest.mark.slow
def test_an_upgrade_gives_the_totals_that_counting_each_game_gives(world, tmp_path, monkeypatch):
    monkeypatch.setattr(batches, "_SIZE", 2)
    stored.install("1.1.0.sqlite3.gz", world.site, tmp_path)
    world.site.db.execute(sa.update(GameRow).filter_by(match_id=None).values(visibility="public"))
    migrations.migrate(world.site.db)
    migrated = world.rows(TOTALS)
    world.site.db.execute(sa.delete(TotalRow))
    world.site.db.execute(sa.update(GameRow).filter_by(status="finished").values(uncounted=True))
    finished = world.rows(sa.select(GameRow.id, GameRow.match_id).filter_by(uncounted=True))
    for game in finished:
        totals.count(world.site, game.id)
    assert migrated == world.rows(TOTALS) and max(row.games for row in migrated) > 2
    assert {bool(game.match_id) for game in finished} == {True, False}
    rated = world.site.db.all(sa.select(RatingRow))
    assert rated and world.rows(sa.select(RatingChangeRow.change))
    for row in rated:
        assert (row.history[0], row.history[-1], len(row.history)) == (
            1000,
            row.rating,
            row.games + 1,
        )


@pytest.mark.slow
def test_a_backup_keeps_the_totals_and_the_days_deal(world, anna, hide, tmp_path):
    won_by_going_out(world, anna, "easy")
    first = anna.post("/daily")
    world.work()
    won_by_going_out(world, anna, "easy")
    save_and_restore.back_up(world.site, tmp_path / "backup")
    world.work()
    save_and_restore.restore(world.site, tmp_path / "backup", replace=True)
    world.work()
    assert of(anna)["wins"] == 2 and anna.post("/daily")["id"] == first["id"]
    assert hide.post("/daily")["commitment"] == first["commitment"]

import pytest
import sqlalchemy as sa

from lamapost_engine import view
from lamapost_engine.bots import BOTS
from lamapost_service.games import moves, player_changes, tables
from lamapost_service.privacy import deletion
from lamapost_service.store.models import DailyEntryRow, GameRow
from tests.service.games.test_actions import at_once
from tests.service.rigging import AUTO, DAY, HOUR

TODAY = "2027-01-04"
HIDDEN = {"median": None, "expert": None, "you": None, "spread": [], "share": None}


def begin(world, player):
    match = player.post("/daily", status=200)["match"]["id"]
    world.work()
    return player.get(f"/matches/{match}")


def finish(world, player, choose=lambda seen: seen.legal_actions[-1]):
    """By default the player quits each round. Gives their points."""
    for game in (each["id"] for each in begin(world, player)["games"]):
        while (board := tables.look_at_board(world.site, game)).status == "active":
            action = choose(view(board.game, 0, board.table.standing()))
            moves.act(world.site, player.id, game, board.game.turn, action, world.now)
            world.work()
    return board.table.points[0]


def cards(match):
    return [(g["you"]["hand"], g["first_card"], g["history"], g["to_move"]) for g in match["games"]]


def test_everyone_gets_the_same_unrated_match_once_a_day(world, anna, hide):
    hide.patch("/me", {"default_orders": AUTO})
    hers, his = begin(world, anna), begin(world, hide)
    assert cards(hers) == cards(his) and hers["id"] != his["id"] and len(hers["games"]) == 3
    first = anna.post("/daily")
    assert first == hers["games"][0] and [s["level"] for s in first["seats"][1:]] == ["steady"] * 2
    assert (first["daily"], first["rated"], first["routine"]) == (TODAY, False, False)
    world.wait(12 * HOUR - 1)
    assert anna.post("/daily")["id"] == first["id"]
    world.wait(1)
    assert not set(begin(world, anna)["commitments"]) & set(hers["commitments"])


def test_requests_at_once_make_one_deal_and_one_match_each(world, anna, hide):
    views = at_once(*(lambda p=p: p.post("/daily") for p in (anna, anna, hide, hide)))
    assert len({each["id"] for each in views}) == len(world.rows(sa.select(GameRow.id))) == 2
    assert len({each["commitment"] for each in views}) == 1


def test_nothing_of_the_deal_shows_to_someone_who_has_not_finished(world, anna, hide):
    finish(world, anna)
    hers, his = anna.post("/daily"), hide.post("/daily")["id"]
    for part in ("", "/record", "/replay", "/review", "/events", "/hint"):
        hide.get(f"/games/{hers['id']}{part}", 404)
    for part in ("record", "replay", "review"):
        hide.get(f"/games/{his}/{part}", 409)
    assert hide.get(f"/players/{anna.id}/games")["items"] == []
    secret = anna.get(f"/games/{hers['id']}/record")["fairness"]["secret"]
    assert secret not in str(hide.get("/me/export"))
    assert hide.get("/daily").items() >= {**HIDDEN, "players": 1, "playing": True}.items()
    again = anna.post(f"/games/{hers['id']}/rematch")
    assert again["daily"] is None and again["commitment"] != hers["commitment"]


def test_nobody_and_nothing_else_plays_it(world, anna):
    anna.patch("/me", {"holiday": {"until": "2027-01-06T00:00:00Z", "games": "stand_in"}})
    game = f"/games/{begin(world, anna)['games'][0]['id']}"
    before = world.dump()
    anna.get(f"{game}/hint", 403)
    anna.put(f"{game}/orders", AUTO, 403)
    anna.put(f"{game}/stand-in", {"active": True}, 403)
    anna.post(f"{game}/cancel", status=409)
    assert world.dump() == before and anna.get(game)["you"]["legal_actions"]


def test_leaving_uses_the_day_up_and_gives_no_result(world, anna):
    game = anna.post("/daily")["id"]
    anna.post(f"/games/{game}/leave")
    world.work()
    assert anna.post("/daily")["id"] == game
    assert anna.get("/daily").items() >= {"players": 0, "you": None, "streak": 0}.items()


@pytest.mark.parametrize("mail", ["every_turn", "digest"])
def test_one_that_is_left_lying_sends_no_mail_and_ends_after_a_day(world, anna, mail):
    anna.patch("/me", {"mail": mail})
    match, before = begin(world, anna), len(world.mails())
    player_changes.mail_waiting_turns(world.site, anna.id, world.now, anew=True)
    world.wait(DAY - 1)
    assert anna.get(f"/matches/{match['id']}")["status"] == "active"
    world.wait(DAY)
    assert anna.get(f"/matches/{match['id']}")["status"] == "cancelled"
    assert len(world.mails()) == before and anna.get("/games", turn="mine")["items"] == []


def test_the_expert_has_what_its_moves_give_in_that_seat(world, anna, hide):
    hers, his = finish(world, anna, BOTS["expert"]), finish(world, hide)
    found = anna.get("/daily")
    assert found["expert"] == found["you"] == hers != his
    assert (found["players"], found["median"]) == (2, (hers + his) / 2)
    assert found["spread"] == [{"points": each, "players": 1} for each in sorted((hers, his))]
    line = f"🦙 Daily deal {TODAY} · {his} points · http://lamapost.test/daily"
    assert hide.get("/daily")["share"] == line


def test_a_day_opens_when_it_is_over_and_a_streak_lasts_until_one_is_missed(world, anna, hide):
    points = finish(world, anna)
    world.wait(DAY)
    assert anna.get("/daily")["streak"] == 1
    over = hide.get("/daily", date=TODAY)
    assert (over["median"], over["you"]) == (points, None) and over["expert"] is not None
    finish(world, anna)
    assert "2 days in a row" in anna.get("/daily")["share"]
    world.wait(2 * DAY)
    assert anna.get("/daily")["streak"] == 0


def test_a_child_cannot_start_it(world, anna):
    child = anna.post("/me/children", {"name": "Mia"})["id"]
    world.client(anna.post(f"/me/children/{child}/tokens")["token"]).post("/daily", status=403)


def test_any_date_can_be_asked_for_and_none_makes_a_deal(world, anna):
    anna.get("/me")
    before = world.dump()
    for date in ("2027-01-05", "0001-01-01", "9999-12-31"):
        assert anna.get("/daily", date=date).items() >= {**HIDDEN, "players": 0}.items()
    for date in ("", "today", "2027-02-30"):
        assert list(anna.get("/daily", 422, date=date)["errors"]) == ["date"]
    assert world.dump() == before


def test_it_is_exported_and_deleted_with_the_account(world, anna):
    points, game = finish(world, anna), anna.post("/daily")["id"]
    export = anna.get("/me/export")
    assert export["daily_deals"] == [{"date": TODAY, "game": game, "points": points}]
    assert export["statistics"]["against_bots"]["steady"]["games"] == 1
    deletion.delete(world.site, anna.id, world.now)
    assert world.rows(sa.select(DailyEntryRow.date)) == []


@pytest.mark.slow
def test_the_home_page_leads_to_it_and_then_to_the_result(world, anna, surfer):
    surfer.open("/")
    table = surfer.press("Play today's deal")
    assert not any(each in table.text for each in ("Routine", "Hint", "stand-in"))
    surfer.open("/")
    assert surfer.press("Go on with today's deal").path == table.path
    points = finish(world, anna)
    assert f"You: {points} points. The expert:" in surfer.open("/").text
    for address in (table.path, "/daily", "/daily?date=nonsense"):
        page = surfer.open(address)
        assert page.find("textarea", id="daily-line") and anna.get("/daily")["share"] in page.text
    assert "Nobody played" in surfer.open("/daily?date=0001-01-01").text
    world.wait(DAY)
    assert "1 day in a row" in surfer.open("/").text and surfer.press("Play today's deal")

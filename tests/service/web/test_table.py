import json
import re

import pytest
import sqlalchemy as sa

from lamapost_engine import replay
from lamapost_service.results import reviews
from lamapost_service.store.models import RatingChangeRow
from lamapost_service.web.wording import duration
from tests.service.web.surfing import Surfer
from tests.service.web.tour import quit_to_the_end


@pytest.fixture
def table(surfer, game):
    return surfer.open(f"/games/{game}")


def test_each_legal_action_is_one_button(anna, game, table):
    legal = [" ".join(action.values()) for action in anna.view(game)["you"]["legal_actions"]]
    assert sorted(table.actions) == sorted(legal)


def test_quitting_says_what_it_will_cost(anna, game, table):
    assert f"costs {anna.view(game)['you']['hand_points']} point" in table.text


def test_the_title_and_the_buttons_follow_the_turn(surfer, table):
    assert table.text.startswith("● Your turn")
    after = surfer.press("draw")
    assert not after.actions and "Your turn" not in after.text
    assert "Waiting for hide" in after.text and "You drew a" in after.text


@pytest.mark.parametrize(("again", "note"), [("draw", "already made"), ("quit", "already passed")])
def test_an_old_tab_gets_the_position_and_a_note(anna, hide, game, surfer, table, again, note):
    surfer.open(table.path)
    surfer.press("draw")
    hide.move(game, {"type": "draw"})
    turn = anna.view(game)["turn"]
    page = surfer.press(again, on=table)
    assert note in page.text and page.find("input", name="turn", value=str(turn))
    assert anna.view(game)["turn"] == turn


def test_a_card_that_is_not_legal_is_refused_with_the_reason(anna, game, surfer, table):
    card = next(each for each in "123456" if f"play {each}" not in table.actions)
    page = surfer.press("draw", 422, action=f"play {card}")
    assert "does not fit" in page.text or "do not hold" in page.text


def test_a_rounds_end_stays_until_one_moves_in_the_next(anna, hide, game, surfer):
    anna.move(game, {"type": "quit"})
    while not anna.view(game)["rounds"]:
        hide.move(game, {"type": "quit"})
    hide.move(game, {"type": "draw"})
    assert surfer.open(f"/games/{game}").find("div", id="ending-1")
    assert not surfer.press("draw").find("div", id="ending-1")


def test_orders_are_set_from_the_sentence_and_cleared(anna, game, surfer, table):
    surfer.press("draw")
    surfer.press("Set this routine", play="if_only", quit_at="８", on_6="play llama")
    on = {"6": {"type": "play", "card": "llama"}}
    wanted = {"on": on, "play": "if_only", "quit_at": 8, "stuck": "draw", "until": "round"}
    wanted["draw_above"] = None
    assert anna.get(f"/games/{game}/orders") == wanted
    surfer.press("Set this routine")
    assert anna.get(f"/games/{game}/orders") == wanted
    assert "0 to 31 points" in surfer.press("Set this routine", 422, quit_at="99").text
    surfer.press("Switch routine off")
    anna.get(f"/games/{game}/orders", 404)


@pytest.mark.parametrize(
    ("play", "stuck", "quit_at", "outlook"),
    [
        ("ask", "ask", "0", "leaves every choice to you"),
        ("ask", "ask", "4", "takes some turns"),
        ("if_only", "draw", "0", "takes some turns"),
        ("same_first", "draw", "0", "nobody has to wait"),
    ],
)
def test_orders_promise_only_what_they_do(surfer, table, play, stuck, quit_at, outlook):
    surfer.press("draw")
    assert outlook in surfer.press("Set this routine", play=play, stuck=stuck, quit_at=quit_at).text


def test_orders_left_in_a_pause_say_that_they_wait(anna, hide, game, surfer):
    for player in (anna, hide):
        player.put(f"/games/{game}/pause", {"active": True})
    surfer.open(f"/games/{game}")
    assert "waits until the game goes on" in surfer.press("Let routine play this round").text


def test_no_form_inherits_the_fragment_that_talk_leaves(surfer, table):
    forms = surfer.press("Say", text="Hello").find("form")
    assert {form.get("action") for form in forms} == {table.path, "/logout"}


@pytest.mark.parametrize(
    ("seconds", "shown"),
    [(259_195, "3 days"), (216_000, "60 hours"), (86_395, "1 day"), (3595, "1 hour"),
     (5400, "90 minutes"), (1_160_000, "13 days"), (0, "0 seconds")],
)  # fmt: skip
def test_a_time_is_rounded_to_the_largest_unit_that_is_near(world, seconds, shown):
    with world.app.test_request_context():
        assert duration(seconds) == shown


def test_auto_takes_the_turn(anna, game, surfer, table):
    told = surfer.press("Let routine play this round").text
    assert re.search("Routine (played|drew|quit)", told)


def test_a_pause_is_asked_agreed_and_ended(world, hide, game, surfer, table):
    surfer.press("Ask for a pause")
    other = Surfer(world).sign_in(hide)
    other.open(table.path)
    other.press("Agree to a pause")
    assert hide.view(game)["paused"]
    other.press("Resume the game")
    assert not hide.view(game)["paused"]


def test_a_seat_is_handed_over_taken_back_and_left(anna, game, surfer, table):
    surfer.press("Hand my seat to the stand-in")
    assert anna.view(game)["seats"][0]["stand_in"]
    assert surfer.press("Take my seat back").actions
    assert not surfer.press("Leave for good").actions
    assert anna.view(game)["seats"][0]["state"] == "left"


def test_one_games_mail_is_chosen_at_its_table(anna, game, surfer, table):
    surfer.press("Save", mail="digest")
    assert anna.get(f"/games/{game}/mail") == {"mail": "digest"}


def test_a_table_with_long_talk_stays_under_100_kb(anna, hide, game, surfer, table):
    for number in range(30):
        hide.post(f"/games/{game}/messages", {"text": f"[{number}]" + '"' * 490})
    page = surfer.press("Say", text="Hello")
    assert anna.events(game, "message")[-1]["text"] == "Hello"
    files = [has.get("href") or has["src"] for tag, has in page.tags if tag in ("link", "script")]
    sizes = [len(surfer.open(address).response.content) for address in (page.path, *files)]
    assert all(re.match(r"/\w", each) for each in files) and sum(sizes) < 100_000
    assert "[0]" not in page.text and "[0]" in surfer.open(f"{page.path}?talk=all").text


def test_the_table_leads_to_the_next_game_that_waits(world, anna, game, surfer):
    other = world.game(anna, "easy")
    (link,) = surfer.open(f"/games/{game}").find("a", **{"class": "next"})
    assert surfer.open(link["href"]).path == f"/games/{other}"


def test_a_table_shows_only_what_applies_to_it(world, anna, hide, game, surfer):
    among_people = surfer.open(f"/games/{game}").text
    assert all(each in among_people for each in ("Move by", "days spare", "Check the deal"))
    assert among_people.index("Table talk") < among_people.index("Obvious turns")
    against_bots = surfer.open(f"/games/{world.game(anna, 'easy')}").text
    assert "Move by" not in against_bots and "days spare" not in against_bots
    assert surfer.open("/").text.count("Move by") == 1
    invited = surfer.open(f"/games/{hide.create(anna)}").text
    assert "Check the deal" not in invited and "Table talk" not in invited


def test_the_replay_steps_through_each_rounds_last_position(world, anna, hide, game, surfer):
    view = quit_to_the_end(world, game, anna, hide)
    pages = [surfer.open(f"/games/{game}/replay")]
    while ahead := pages[-1].find("a", rel="next"):
        pages.append(surfer.open(pages[0].path + ahead[0]["href"]))
    endings = [page for page in pages if " ended" in page.text]
    assert len(endings) == len(view["rounds"]) > 1
    for page, scored in zip(endings, view["rounds"], strict=True):
        cards = [card["aria-label"] for card in page.find("svg", role="img")]
        left = [card for seat in scored["seats"] for card in seat["hand"]]
        assert cards[1 : len(left) + 1] == left and page.text.count("has quit") == 2


def test_a_rating_that_did_not_move_has_its_reason(world, anna, hide, surfer):
    game = world.game(anna, hide, rated=True, rounds_at_once=1)
    quit_to_the_end(world, game, anna, hide)
    page = f"/matches/{anna.view(game)['match']['id']}"
    assert "does not move" not in surfer.open(page).text
    world.site.db.execute(sa.update(RatingChangeRow).values(change=0))
    assert "A rating does not move" in surfer.open(page).text


def test_a_private_table_is_hidden_and_a_public_one_shows_no_hand(world, anna, hide, game):
    watcher = Surfer(world).sign_in(world.player("marta"))
    watcher.open(f"/games/{game}", 404)
    page = watcher.open(f"/games/{world.game(anna, hide, visibility='public')}")
    assert "Top card" in page.text and "Your hand" not in page.html
    assert page.find("main", **{"data-follow": ""})


def test_the_live_route_tells_of_news_since_the_page_was_made(anna, game, surfer, table):
    cursor = table.find("main")[0]["data-follow"]
    assert surfer.http.get(f"/live?after={cursor}").json() == {"news": False}
    anna.move(game)
    assert surfer.http.get(f"/live?after={cursor}&wait").json() == {"news": True}


def test_a_finished_game_has_its_chart_record_deal_and_replay(world, anna, hide, game, surfer):
    surfer.open(f"/games/{game}/replay", 409)
    assert "when the game is over" in surfer.open(f"/games/{game}/deal").text
    view = quit_to_the_end(world, game, anna, hide)
    lines = surfer.open(f"/games/{game}").find("polyline")
    assert [len(line["points"].split()) for line in lines] == [len(view["rounds"]) + 1] * 2
    record = json.loads(surfer.open(f"/games/{game}/record").html)
    assert record == anna.get(f"/games/{game}/record")
    assert record["fairness"]["secret"] in surfer.open(f"/games/{game}/deal").text
    first = replay(record)[0]
    shown = [
        card["aria-label"] for card in surfer.open(f"/games/{game}/replay").find("svg", role="img")
    ]
    assert shown == [first.top_card, *first.hands[0], *first.hands[1]]
    assert "win" in surfer.open(f"/games/{game}/replay?turn=99999").text


def test_the_review_lists_the_experts_disagreements(world, anna, hide, game, surfer):
    quit_to_the_end(world, game, anna, hide)
    decisions = reviews.make(world.site, game, 0)
    links = surfer.open(f"/games/{game}/review").links
    shown = {link.partition("replay?turn=")[2] for link in links} - {""}
    lessons = reviews.lessons(anna.get(f"/games/{game}/review")["items"])
    assert shown == {str(each["turn"]) for each in lessons} <= {str(d["turn"]) for d in decisions}


@pytest.mark.parametrize("more", [{}, {"rounds_at_once": 2}, {"live": True}])
def test_bots_get_no_talk_and_a_pause_only_where_a_clock_is_shown(world, anna, surfer, more):
    game = world.game(anna, "easy", **more)
    if anna.view(game)["status"] == "waiting":
        anna.post(f"/games/{game}/start")
    text = surfer.open(f"/games/{game}").text
    assert "Table talk" not in text and "Leave for good" in text
    assert ("pause" in text.lower()) == ("live" in more)
    anna.post(f"/games/{game}/messages", {"text": "Said by mail"})
    assert "Said by mail" in surfer.open(f"/games/{game}").text


def test_routine_is_folded_while_it_is_off(surfer, table):
    assert "open" not in table.find("details", id="all-orders")[0]
    assert "open" in surfer.press("Switch routine on").find("details", id="all-orders")[0]

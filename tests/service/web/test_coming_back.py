"""What a table tells someone who has been away, and what it warns of."""

import re

import pytest

from lamapost_engine import QUIT as QUITTING
from lamapost_engine import legal_actions, replay
from lamapost_service.common.times import DAY, rfc3339
from tests.clients import PASSWORD
from tests.service.web.surfing import Surfer
from tests.service.web.tour import quit_to_the_end

DRAW, QUIT = {"type": "draw"}, {"type": "quit"}
AUTO = {"play": "same_first", "stuck": "draw"}


def turn_to(player, game, *others):
    """The others draw until it is this player's turn."""
    while not player.view(game)["you"]["legal_actions"]:
        next(each for each in others if each.view(game)["you"]["legal_actions"]).move(game, DRAW)
    return game


def story_of(page):
    log = re.search('<ol class="log.*?</ol>', page.html, re.DOTALL)[0]
    return re.findall(r">([^<]+)</li>", log)


def test_the_story_starts_at_ones_last_own_turn_and_outlasts_talk_and_orders(
    anna, hide, game, surfer
):
    for player in (anna, hide, anna, hide):
        player.move(game, DRAW)
    for _ in range(45):
        hide.post(f"/games/{game}/messages", {"text": "Well?"})
    surfer.open(f"/games/{game}")
    page = surfer.press("Set this routine", play="ask", stuck="ask", quit_at="0")
    theirs, own = story_of(page)
    assert theirs == "hide drew a card." and own.startswith("You drew a")
    assert "Since your last turn" in page.text and "Routine asks you" in page.text


def test_a_long_story_counts_what_it_leaves_out_and_history_has_it_all(world, anna, surfer):
    game = world.game(anna, "steady", "steady")
    anna.put(f"/games/{game}/stand-in", {"active": True})
    world.work()
    moves = [event["action"] for event in anna.events(game, "action")]
    rounds, page = anna.view(game)["rounds"], surfer.open(f"/games/{game}")
    assert f"{len(moves) - 60} earlier moves are left out." in page.text
    told = 0
    for number in range(1, len(rounds) + 1):
        assert re.search(rf"(went out in|quit) round {number}\.", page.text)
        address = f"/games/{game}/history?round={number}"
        assert address in page.links
        text = surfer.open(address).text
        assert f"How round {number} ended" in text
        told += len(re.findall(" played a | drew a | quit the round", text))
    assert told == len(moves)


def test_history_shows_a_spectator_no_drawn_card_and_a_stranger_nothing(world, anna, hide, game):
    public = turn_to(anna, world.game(anna, hide, visibility="public"), hide)
    anna.move(public, DRAW)
    marta = Surfer(world).sign_in(world.player("marta"))
    assert "anna drew a card." in marta.open(f"/games/{public}/history?round=-4").text
    marta.open(f"/games/{game}/history", 404)


def test_lapsed_orders_say_why_and_can_be_set_again(anna, hide, game, surfer):
    surfer.open(f"/games/{game}")
    exceptions = {f"on_{top}": "draw" for top in (*"123456", "llama")}
    page = surfer.press("Set this routine", until="draw", quit_at="7", **exceptions)
    assert "has already ended" in page.text and "routine is set" not in page.text
    assert "to last until your next draw" in page.text
    assert page.find("input", name="quit_at", value="7")
    surfer.press("Set the same routine again")
    assert anna.get(f"/games/{game}/orders")["quit_at"] == 7
    assert "same routine again" not in surfer.press("Switch routine off").text


def test_orders_that_ended_with_the_round_say_so_until_one_moves(world, anna, hide, game, surfer):
    for player in (anna, hide):
        player.put(f"/games/{game}/orders", AUTO)
    turn_to(anna, game, hide)
    text = surfer.open(f"/games/{game}").text
    assert "to last for one round" in text and re.search("Routine (played|drew).* for you", text)
    assert "routine has ended:" not in surfer.press("draw").text


def test_a_missed_deadline_is_named_with_what_the_next_costs(world, anna, hide, game, surfer):
    world.wait(3 * DAY + 1)
    text = surfer.open(f"/games/{game}").text
    assert "You missed the deadline of Thu, Jan 7 12:00 UTC" in text and "Miss the next" in text
    assert "no spare time left" in text and "0 seconds" not in text
    hide.move(game, DRAW)
    world.wait(DAY + 1)
    assert "two deadlines in a row, the second on Fri, Jan 8" in surfer.open(f"/games/{game}").text
    assert "You missed" not in surfer.press("Take my seat back").text


def test_a_game_that_ended_without_you_says_why(world, anna, hide, game, surfer):
    world.wait(3 * DAY + 1)
    hide.move(game, DRAW)
    world.wait(DAY + 1)
    hide.put(f"/games/{game}/pause", {"active": True})
    assert "The game is paused. The stand-in is playing for you." in surfer.open("/").text
    hide.put(f"/games/{game}/pause", {"active": False})
    hide.put(f"/games/{game}/stand-in", {"active": True})
    world.work()
    text = surfer.open(f"/games/{game}").text
    assert "two deadlines in a row" in text and "The stand-in played for you to the end" in text


def test_the_last_player_is_told_why_draw_is_gone_and_of_a_forced_quit(world, anna, hide, surfer):
    game, seen = world.game(anna, hide), set()
    while (view := anna.view(game))["status"] == "active":
        if not view["you"]["legal_actions"]:
            hide.move(game, QUIT)
        elif DRAW in view["you"]["legal_actions"]:
            anna.move(game, DRAW)
        else:
            seen.add("cannot draw" in surfer.open(f"/games/{game}").text)
            anna.move(game)
    assert seen == {True}
    positions = replay(anna.get(f"/games/{game}/record"))[:-1]
    forced = [each for each in positions if legal_actions(each) == (QUITTING,)]
    pages = [surfer.open(f"/games/{game}/history?round={n + 1}") for n in range(view["round"])]
    assert sum(page.text.count("You had to quit") for page in pages) == len(forced) > 0
    after = surfer.open(f"/games/{game}/replay?turn={forced[0].turn + 1}&end")
    assert "You had to quit" in after.text


def test_a_quit_that_orders_chose_is_not_called_forced(anna, game, surfer):
    anna.put(f"/games/{game}/orders", {"on": dict.fromkeys([*"123456", "llama"], QUIT)})
    text = surfer.open(f"/games/{game}").text
    assert "Routine quit the round for you" in text and "had to quit" not in text


def test_a_holiday_and_its_end_are_seen_by_all(world, anna, hide, game, surfer):
    anna.patch("/me", {"holiday": {"until": rfc3339(world.now + 20 * DAY), "games": "wait"}})
    world.work()
    text = Surfer(world).sign_in(hide).open(f"/games/{game}").text
    assert "anna is on holiday until Sun, Jan 24" in text and "days left" not in text
    assert "You are on holiday until Sun, Jan 24" in surfer.open(f"/games/{game}").text


def test_a_time_has_its_zone_and_another_years_has_its_year(world, anna, game, surfer):
    anna.post(f"/games/{game}/messages", {"text": "Happy new year"})
    anna.patch("/me", {"timezone": "Asia/Tokyo"})
    assert "Mon, Jan 4 21:00 JST" in surfer.open(f"/games/{game}").text
    world.now -= 10 * DAY
    assert "Mon, Jan 4, 2027 21:00 JST" in surfer.open(f"/games/{game}").text


def test_the_replays_caption_is_the_move_that_led_to_its_picture(world, anna, hide, surfer):
    game = world.game(anna, hide)
    first = world.mover(game, anna, hide)
    first.move(game, DRAW)
    quit_to_the_end(world, game, anna, hide)
    start, after = (surfer.open(f"/games/{game}/replay?turn={turn}").text for turn in (1, 2))
    assert "Round 1 began with" in start and "drew" not in start and "drew a" in after


def test_a_move_in_a_pause_says_that_it_ends_it(anna, hide, game, surfer):
    assert "ends the pause" not in surfer.open(f"/games/{game}").text
    for player in (anna, hide):
        player.put(f"/games/{game}/pause", {"active": True})
    assert "A move ends the pause for everyone." in surfer.open(f"/games/{game}").text


def test_handing_over_warns_of_the_end_only_when_nobody_else_plays(hide, game, surfer):
    assert "within seconds" not in surfer.open(f"/games/{game}").text
    hide.put(f"/games/{game}/stand-in", {"active": True})
    assert "within seconds" in surfer.open(f"/games/{game}").text


def test_a_rematch_says_that_it_takes_a_seat_and_takes_entropy(world, anna, hide, game, surfer):
    quit_to_the_end(world, game, anna, hide)
    surfer.open(f"/games/{game}")
    offered = surfer.press("Rematch", entropy="from-anna").path
    assert offered in surfer.open(f"/games/{game}").links
    other = Surfer(world).sign_in(hide)
    other.open(f"/games/{game}")
    other.press("Take a seat in the rematch", entropy="from-hide")
    quit_to_the_end(world, offered.removeprefix("/games/"), anna, hide)
    assert anna.get(f"{offered}/record")["fairness"]["entropy"] == ["from-anna", "from-hide"]


def test_a_deleted_players_name_is_no_link(hide, game, surfer):
    assert f"/players/{hide.id}" in surfer.open(f"/games/{game}").links
    hide.post("/me/deletion", {"password": PASSWORD})
    assert f"/players/{hide.id}" not in surfer.open(f"/games/{game}").links


@pytest.mark.parametrize(("joined", "note"), [(True, "given up your seat"), (False, "declined")])
def test_giving_up_a_seat_is_not_called_declining(anna, hide, surfer, joined, note):
    game = hide.create(anna, {"open": True})
    if joined:
        anna.post(f"/games/{game}/join")
    surfer.open(f"/games/{game}")
    assert note in surfer.press("Give up my seat" if joined else "No, thank you").text


@pytest.mark.parametrize("visibility", ["private", "public"])
def test_letting_a_seat_go_is_warned_of_where_there_is_no_way_back(anna, hide, surfer, visibility):
    page = surfer.open(f"/games/{hide.create(anna, visibility=visibility)}")
    assert ("only a new invitation" in page.text) == (visibility == "private")


def test_the_organiser_is_told_that_bots_would_drop_the_rating(anna, surfer):
    for rated in (True, False):
        page = surfer.open(f"/games/{anna.create({'open': True}, rated=rated)}")
        assert ("will not be rated" in page.text) == rated

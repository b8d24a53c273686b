import re

import pytest

from lamapost_engine.orders import routine
from tests.service.web.surfing import Surfer, link
from tests.service.web.tour import match_of, quit_to_the_end

DRAW = {"type": "draw"}


class Match:
    """A match of anna and hide in which A and C wait for anna, and B for hide."""

    def __init__(self, world, anna, hide, **settings):
        match = match_of(anna, world.game(anna, hide, rounds_at_once=3, name="Cup", **settings))
        self.path = f"/matches/{match['id']}"
        self.rounds = self.a, self.b, self.c = [view["id"] for view in match["games"]]
        for game, wanted in zip(self.rounds, (0, 1, 0), strict=True):
            if anna.view(game)["to_move"] != wanted:
                (hide, anna)[wanted].move(game, DRAW)


@pytest.fixture
def match(world, anna, hide):
    return Match(world, anna, hide, visibility="public", rated=True)


def order_of(page):
    return "".join(re.findall(r'<section id="round-(\w)"', page.html))


def orders_in(player, game):
    return player.get(f"/games/{game}/orders")


def test_the_rounds_that_wait_come_first_and_are_answered_on_the_page(anna, match, surfer):
    page = surfer.open(match.path)
    assert order_of(page) == "ACB" and "2 rounds wait for you" in page.text
    legal = [
        each for game in (match.a, match.c) for each in anna.view(game)["you"]["legal_actions"]
    ]
    assert sorted(page.actions) == sorted(" ".join(each.values()) for each in legal)
    page = surfer.press("draw")
    assert (page.path, order_of(page)) == (match.path, "CAB")
    assert "Round A: You drew a" in page.text
    assert [anna.view(game)["to_move"] for game in match.rounds] == [1, 1, 0]


def test_a_round_that_starts_to_wait_queues_behind_the_others(world, hide, match, surfer):
    world.now += 60
    hide.move(match.b, DRAW)
    assert order_of(surfer.open(match.path)) == "ACB"


def test_a_form_cannot_name_a_game_outside_the_match(anna, game, match, surfer):
    turn = anna.view(game)["turn"]
    surfer.open(match.path)
    surfer.press("draw", 404, game=game, turn=turn)
    assert anna.view(game)["turn"] == turn


def test_a_spectator_sees_no_hand_and_a_stranger_no_private_match(world, anna, hide, match):
    marta = Surfer(world).sign_in(world.player("Marta"))
    page = marta.open(match.path)
    assert order_of(page) == "ABC" and not page.find("ul", **{"aria-label": "Your hand"})
    assert len(page.find("svg", role="img")) == len(match.rounds)
    assert marta.open("/").links.count(match.path) == 1
    marta.open(Match(world, anna, hide).path, 404)


def test_talk_and_the_stand_in_are_there_once_and_outlast_round_a(world, anna, hide, match, surfer):
    quit_to_the_end(world, match.a, anna, hide)
    page = surfer.open(match.path)
    for name in ("say", "pause", "stand_in", "leave", "mail"):
        assert len(page.find("input", name="form", value=name)) == 1
    assert surfer.press("Say", text="Good luck").text.count("Good luck") == 1
    assert "The stand-in is playing" in surfer.press("Hand my seat to the stand-in").text
    surfer.open(link(world, "back", anna, game_id=match.a))
    surfer.press("Take my seat back")
    assert not anna.view(match.c)["seats"][0]["stand_in"]


def test_a_finished_round_claims_no_win_and_leads_to_the_match(world, anna, hide, match, surfer):
    quit_to_the_end(world, match.a, anna, hide)
    for address in (f"/games/{match.a}", f"/games/{match.a}/replay?turn=999"):
        page = surfer.open(address)
        assert "Fewest points in round A" in page.text and match.path in page.links
        assert not re.search("win|Rematch", page.text)
    assert "After 1 of 3 rounds" in surfer.open(match.path).text


def test_a_rounds_own_table_and_its_mailed_link_say_which_it_is(world, anna, match, surfer):
    mailed = link(world, "turn", anna, game_id=match.c, turn=anna.view(match.c)["turn"])
    for address in (f"/games/{match.c}", mailed):
        page = surfer.open(address)
        assert "Round C" in page.text and match.path in page.links and "draw" in page.actions
    surfer.press("draw")
    assert anna.view(match.c)["to_move"] == 1


def test_the_result_has_the_points_one_rating_change_and_each_rounds_pages(
    world, anna, hide, match, surfer
):
    for game in match.rounds:
        for player in (anna, hide):
            player.put(f"/games/{game}/orders", {"play": "same_first", "stuck": "draw"})
    world.work()
    result, page = match_of(anna, match.a), surfer.open(match.path)
    hands = [view["seats"][0]["points"] for view in result["games"]]
    row = re.findall(
        r'<td class="number">(?:<strong>)?([^<]+)', page.html.partition("Chips back")[2]
    )
    back = sum(hands) - result["points"][0]
    wanted = [*(hand or "★" for hand in hands), f"−{back}" if back else 0, result["points"][0]]
    assert row[:5] == list(map(str, wanted))
    assert page.text.count("winner") == len(result["winners"]) and page.text.count("Rating") == 2
    assert [each for each in page.links if "review" in each] == [f"{match.path}/review"]
    for game in match.rounds:
        assert f"/games/{game}/history" in page.links
    moves = surfer.open(f"/games/{match.b}/history")
    assert f"/games/{match.b}/replay" in moves.links
    assert f"/games/{match.a}/deal" in page.links
    assert surfer.open("/").links.count(match.path) == 1
    again = surfer.press("Rematch", on=page)
    assert again.path.startswith("/matches/") and again.path != match.path


def test_the_deal_page_has_every_commitment_before_the_start(anna, surfer):
    game = anna.create({"open": True}, rounds_at_once=3)
    text = surfer.open(f"/games/{game}/deal").text
    assert all(each in text for each in match_of(anna, game)["commitments"])


def test_home_and_next_game_count_a_match_once(world, anna, hide, game, match, surfer):
    home = surfer.open("/")
    assert home.links.count(match.path) == 1 and "2 rounds wait for you" in home.text
    assert not any(f"/games/{each}" in home.links for each in match.rounds)
    table = surfer.open(f"/games/{game}")
    assert "Next game (1)" in table.text
    assert surfer.open(f"/next?after={game}").path == match.path
    for each in (match.a, match.c):
        quit_to_the_end(world, each, anna, hide)
    home = surfer.open("/")
    assert home.links.count(match.path) == 1 and "Rounds finished: 2 of 3" in home.text


def test_new_game_makes_a_match_whose_share_link_says_so_and_leads_to_it(world, hide, surfer):
    assert "about 4 days" in surfer.open("/games/new").text
    made = surfer.press("Create the game", seat1="open")
    kind = "A match of 5 rounds at once, with routine turns."
    assert made.path.startswith("/matches/") and kind in made.text
    shared = made.find("input", id="share")[0]["value"]
    assert kind in Surfer(world).open(shared).text
    friend = Surfer(world).sign_in(hide)
    assert kind in friend.open(shared).text
    joined = friend.press("Join the game")
    assert joined.path == made.path and len(order_of(joined)) == 5


def test_the_form_of_the_first_release_makes_a_classic_game(anna, surfer):
    form = surfer.open("/games/new").buttons[0].form["fields"]
    del form["kind"]
    surfer.http.post("/games/new", data=form | {"seat1": "open"})
    (view,) = anna.get("/games")["items"]
    assert (view["match"], view["routine"]) == (None, False)


def test_an_invitation_says_that_it_is_to_a_match(world, anna, stranger):
    game = anna.create({"email": "guest@example.org"}, rounds_at_once=2)
    text = stranger.open(link(world, "invitation", game_id=game, address="guest@example.org")).text
    assert "invites you to a match" in text and "without routine turns" in text


def test_routine_is_armed_changed_and_cleared_in_all_rounds_at_once(anna, hide, match, surfer):
    for player in (anna, hide):
        player.put(f"/games/{match.a}/pause", {"active": True})
    surfer.open(match.path)
    surfer.press("Switch routine on in every round")
    assert all(orders_in(anna, game) == routine().to_json() for game in match.rounds)
    assert "0 to 31" in surfer.press("Change it in every round", 422, draw_above="40").text
    surfer.press("Change it in every round", draw_above="１２")
    assert all(orders_in(anna, game) == routine(12).to_json() for game in match.rounds)
    surfer.press("Switch routine off in every round")
    for game in match.rounds:
        anna.get(f"/games/{game}/orders", 404)


def test_routine_is_armed_for_one_round_and_the_full_form_keeps_it(anna, match, surfer):
    surfer.open(f"/games/{match.b}")
    surfer.press("Switch routine on", draw_above="0")
    surfer.press("Set this routine")
    assert orders_in(anna, match.b) == routine(0).to_json()
    anna.get(f"/games/{match.a}/orders", 404)


def test_routine_can_be_the_default(anna, surfer):
    surfer.open("/settings/away")
    surfer.press("Make routine my default", draw_above="12")
    surfer.press("Set this routine")
    assert anna.get("/me")["default_orders"] == routine(12).to_json()


@pytest.mark.parametrize(
    "button", ["Switch routine on", "Let routine play this round", "Set this routine"]
)
def test_an_old_page_sets_no_orders_in_a_later_round(anna, hide, game, surfer, button):
    surfer.open(f"/games/{game}")
    for player in (anna, hide):
        player.move(game, {"type": "quit"})
    assert "for another round" in surfer.press(button, 409).text
    anna.get(f"/games/{game}/orders", 404)


def test_routine_says_why_it_asks_and_what_it_played(world, anna, surfer):
    seen = set()
    while len(seen) < 2:
        match = match_of(anna, world.game(anna, "easy", rounds_at_once=6, routine=True))
        parts = surfer.open(f"/matches/{match['id']}").html.split('<section id="round-')[1:]
        told = {part[0]: part for part in parts}
        for view in match["games"]:
            if legal := view["you"]["legal_actions"]:
                why = (
                    "Routine asks you because" if legal[0]["type"] == "play" else "worth 9 or less"
                )
                part, played = told[view["match"]["label"]], view["history"][-2:-1]
                assert why in part and (not played or "for you." in part)
                seen.add(why)

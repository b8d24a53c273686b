from lamapost_engine.orders import routine
from tests.service.rigging import AUTO, DRAW, play, rig


def waiting_round(world, anna, hide, **settings):
    game = world.game(anna, hide, **settings)
    rig(world, game, "34444", "235L", top="2", to_move=1)
    anna.put(f"/games/{game}/orders", routine(12).to_json())
    return game


def test_a_waiting_round_asks_one_question_and_marks_the_answer(world, anna, hide, surfer):
    game = waiting_round(world, anna, hide, rounds_at_once=1)
    page = surfer.open(f"/matches/{anna.view(game)['match']['id']}")
    assert "If a 3 comes up, what do you do?" in page.text
    assert len(page.find("button", name="answer")) == 4
    page = surfer.press("Play a 4")
    (marked,) = page.find("button", **{"name": "answer", "aria-pressed": "true"})
    assert marked["value"] == "play 4"
    assert anna.get(f"/games/{game}/question")["question"]["answer"] == play("4")


def test_an_old_page_keeps_no_answer_for_a_new_hand(world, anna, hide, surfer):
    game = waiting_round(world, anna, hide)
    surfer.open(f"/games/{game}")
    hide.move(game, play("2"))
    assert "Your hand has changed" in surfer.press("Play a 4", 409).text


def test_an_answer_is_shown_while_it_holds_and_routine_can_be_resumed(world, anna, hide, surfer):
    game = waiting_round(world, anna, hide)
    surfer.open(f"/games/{game}")
    surfer.press("Play a 4")
    anna.put(f"/games/{game}/orders", AUTO)
    assert "what do you do?” Play a 4." in surfer.open(f"/games/{game}").text
    surfer.press("Go back to my usual routine")
    assert anna.get(f"/games/{game}/orders") == routine(12).to_json()


def test_a_dear_hand_is_asked_about_the_cheap_one_that_it_may_become(world, anna, hide, surfer):
    game = rig(world, world.game(anna, hide), "5L", "235L", top="6", to_move=1)
    anna.put(f"/games/{game}/orders", routine().to_json())
    assert "If nothing fits and your hand is worth 5 to 9" in surfer.open(f"/games/{game}").text
    surfer.press("Quit the round")
    for action in (play("llama"), DRAW):
        hide.move(game, action)
    assert anna.view(game)["rounds"][0]["seats"][0]["hand"] == ["5"]


def test_routine_says_why_it_asks(world, anna, hide, surfer):
    game = waiting_round(world, anna, hide)
    hide.move(game, play("3"))
    assert "because this is your last 3" in surfer.open(f"/games/{game}").text

import pytest

from lamapost_engine import DRAW, QUIT, legal_actions, play, view
from lamapost_engine.orders import auto, routine
from lamapost_engine.questions import Answer, Question, likeliest
from tests.engine.positions import cards, position, random_game


def waiting(hand, top="3", **more):
    return view(position(hand, "126L", top=top, **{"to_move": 1} | more), 0)


@pytest.mark.parametrize(
    ("hand", "question"),
    [
        ("34444", Question("3", (play(3), play(4), DRAW, QUIT))),
        ("366LL", Question("3", (play(3), DRAW, QUIT))),
        ("11", Question(None, (DRAW, QUIT))),
    ],
)
def test_the_question_is_about_what_routine_would_ask_of_this_hand(hand, question):
    assert likeliest(routine(), waiting(hand)) == question


@pytest.mark.parametrize(("top", "likelier"), [("1", "2"), ("4", "5")])
def test_of_two_questions_the_one_nearer_the_top_card_is_asked(top, likelier):
    assert likeliest(routine(), waiting("25LLL", top)).top_card == likelier


def test_nothing_is_asked_of_someone_who_will_not_be_waited_for():
    assert likeliest(auto(), waiting("34444")) is None
    assert likeliest(routine(), waiting("34444", to_move=0)) is None
    assert likeliest(routine(), waiting("34444", quit=(True, False))) is None


@pytest.mark.parametrize("seats", [2, 4, 6])
def test_each_choice_would_be_legal_and_its_answer_would_apply(seats):
    games = [game for game in random_game(seats, 1)[:120:3] if game.to_move]
    asked = [(game, likeliest(routine(), view(game, 0))) for game in games]
    assert any(question for _, question in asked)
    for game, question in asked:
        if question and question.top_card:
            top, hand = question.top_card, game.hands[0]
            legal = legal_actions(game._replace(to_move=0, top_card=top))
            assert question.choices == legal
            assert all(Answer(top, each, hand).applies(hand, top, legal) for each in legal)


@pytest.mark.parametrize(
    ("about", "action", "then", "now", "top", "applies"),
    [
        ("3", play(4), "3456L", "3456L", "3", True),
        ("3", play(4), "3456L", "345", "3", True),
        ("3", play(4), "3456L", "356L", "3", False),
        ("3", play(4), "3456L", "3456L", "4", False),
        ("3", DRAW, "356LL", "356LL", "3", True),
        ("3", DRAW, "356LL", "3", "3", False),
        ("3", DRAW, "356LL", "1356LL", "3", False),
        ("3", QUIT, "11123", "3", "3", False),
        (None, QUIT, "12", "1", "4", True),
        (None, QUIT, "12", "12L", "4", False),
        (None, QUIT, "12", "12", "2", False),
        (None, DRAW, "16", "126", "3", True),
        (None, DRAW, "16", "1", "3", False),
        (None, QUIT, "5L", "5L", "1", False),
        (None, QUIT, "5L", "5", "1", True),
        (None, DRAW, "45L", "5", "1", True),
        (None, DRAW, "45L", "4", "1", False),
    ],
)
def test_an_answer_applies_only_as_it_was_meant(about, action, then, now, top, applies):
    seen = view(position(now, "1", top=top), 0)
    answer = Answer(about, action, cards(then))
    assert answer.applies(seen.hand, top, seen.legal_actions) == applies

"""A number and the llama take different articles in German and Spanish."""

import pytest

from lamapost_engine.view import view
from lamapost_service.notifications.narration import card_names
from lamapost_service.results.reasons import why
from tests.engine.positions import position
from tests.service.rigging import QUIT, play


@pytest.mark.parametrize(
    ("locale", "named"), [("de", "ein Lama und eine 4"), ("es", "una llama y un 4")]
)
def test_each_card_of_a_hand_has_its_own_article(locale, named):
    assert card_names(locale, ["llama", "4"]) == named


@pytest.mark.parametrize(
    ("locale", "number", "llama"), [("de", "Die 6 ", "Das Lama "), ("es", "El 6 ", "La llama ")]
)
def test_the_coach_names_a_card_with_its_own_article(locale, number, llama):
    def reason(hand, card):
        return why(locale, view(position(hand, "12", top="6"), 0), QUIT, play(card))

    assert reason("6", "6").startswith(number)
    assert reason("L", "llama").startswith(llama)

from typing import get_type_hints

import pytest

from lamapost_service.games.model.events import TYPES
from lamapost_service.i18n.languages import LOCALES
from lamapost_service.notifications.narration import Narrator

FIELDS = {
    "action": {"turn": 3, "seat": 1, "type": "play", "card": "llama", "by": "bot"},
    "result": {"round": 1, "went_out": 0, "seats": [{"seat": 1, "hand": ["llama"], "change": 10}]},
    "winners": [1],
    "points": [12, 3],
    "top_card": "llama",
    "active": True,
    "text": "4!",
    "name": "anna",
}


@pytest.mark.parametrize("locale", LOCALES[1:])
def test_every_type_of_event_is_told_with_no_english_left(world, anna, locale):
    view = anna.view(world.game(anna, "steady"))
    for name, kind in TYPES.items():
        event = {key: FIELDS.get(key, 1) for key in get_type_hints(kind)} | {"type": name}
        english, told = (Narrator(each, view).event(event) for each in ("en", locale))
        assert told and told != english, name
        # The Spanish for llama is the same word.
        assert "Steady" not in told and ("llama" not in told or locale == "es"), told


def test_words_that_others_may_read_show_neither_orders_nor_a_drawn_card(world, anna):
    view = anna.view(world.game(anna, "steady"))
    draw = {"turn": 3, "seat": 0, "type": "draw", "card": "5", "by": "orders"}
    assert Narrator("en", view).move(draw) == "Routine drew a 5 for you."
    assert Narrator("en", view, personal=False).move(draw) == "anna drew a card."


def test_a_player_is_told_of_their_own_return_as_you(world, anna, hide):
    game, back = world.game(anna, hide), {"type": "stand_in_changed", "seat": 0, "active": False}
    assert Narrator("en", anna.view(game)).event(back) == "You are back."
    assert Narrator("en", hide.view(game)).event(back) == "anna is back."

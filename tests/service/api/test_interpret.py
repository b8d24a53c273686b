import pytest

from tests.service.incoming_mail.post import unchanged_by

DRAW, FOUR = {"type": "draw"}, {"type": "play", "card": "4"}


def interpret(player, game, text, status=200):
    return player.post(f"/games/{game}/interpret", {"text": text}, status)


def test_words_are_read_as_a_reply_is_and_change_nothing(world, anna, hide):
    game = world.game(anna, hide)
    expected = {
        "Nothing fits, so I draw.": (DRAW, True),
        "Ich lege die 4. LG anna": (FOUR, True),
        "a 4": (FOUR, True),
        "I'll draw a card. " + ", ".join(["the garden is lovely"] * 12) + ".": (DRAW, True),
        "I'll draw a card. " + ", ".join(["the garden is lovely"] * 13) + ".": (DRAW, False),
        "/play 4": (FOUR, True),
        "/draw@llama_bot": (DRAW, True),
        "/draw?": (None, False),
        "/help": (None, False),
        "darw": (DRAW, False),
        "draw\nNo wait, I'll play the 4": (FOUR, False),
        "draw\nquit": (None, False),
        "Should I draw?": (None, False),
        "> draw": (None, False),
        "pause": (None, False),
    }
    got = unchanged_by(world, lambda: {text: interpret(anna, game, text) for text in expected})
    assert {text: (each["action"], each["sure"]) for text, each in got.items()} == expected


def test_in_a_match_only_this_rounds_line_counts(world, anna, hide):
    first = anna.view(world.game(anna, hide, rounds_at_once=3))
    rounds = anna.get(f"/matches/{first['match']['id']}")["games"]
    actions = [interpret(anna, each["id"], "A: 4\nB: robo")["action"] for each in rounds]
    assert actions == [FOUR, DRAW, None]


@pytest.mark.parametrize("text", ["play 4 in round B", "/play 4 in round B"])
def test_a_move_for_another_round_leads_to_that_round(world, anna, hide, text):
    first = anna.view(world.game(anna, hide, rounds_at_once=3))
    second = anna.get(f"/matches/{first['match']['id']}")["games"][1]["id"]
    elsewhere = {"action": None, "sure": False, "other_games": [second]}
    assert interpret(anna, first["id"], text) == elsewhere
    assert interpret(anna, second, text) == {"action": FOUR, "sure": True, "other_games": []}
    assert interpret(anna, first["id"], "play 4 in round F")["other_games"] == []


@pytest.mark.parametrize("text", ["", "x" * 2001, 4])
def test_a_text_has_a_length(world, anna, hide, text):
    assert interpret(anna, world.game(anna, hide), text, 422)["code"] == "invalid_request"


def test_a_private_game_is_not_found_by_a_stranger(world, anna, hide):
    assert interpret(hide, world.game(anna, "easy"), "draw", 404)["code"] == "not_found"

"""“The first” and “the second” are rounds of the mail that is answered."""

import pytest

from lamapost_service.incoming_mail.reading import read
from tests.service.incoming_mail.reading.mails import mail, outcome


@pytest.mark.parametrize(
    ("shown", "wording", "expected"),
    [
        ("DB", "A la primera tiro el 1 i a la segona el 2", "B:play 1+D:play 2"),
        ("BD", "In the first I'll play the 4, and in the second a 5.", "B:play 4+D:play 5"),
        ("BD", "Hi! The 4 in the first one and draw in the second. Gran", "B:play 4+D:draw"),
        ("BD", "First: 4\nSecond: quit", "B:play 4+D:quit"),
        ("BD", "First round 4\nD: draw", "B:play 4+D:draw"),
        ("BD", "In the second:\nllama", "D:play llama"),
        ("BD", "最初は4を出します。2つ目は引きます。", "B:play 4+D:draw"),
        ("ACE", "1番目は4、三つ目はラマ", "A:play 4+E:play llama"),
        ("ACE", "Robo a l'última", "E:draw"),
        ("ACE", "For the third, draw", "E:draw"),
        ("ACE", "最後のラウンドは降ります", "E:quit"),
        ("ACE", "Draw in all of them", "A:draw+C:draw+E:draw"),
        ("BD", "Draw in both please", "B:draw+D:draw"),
        ("BD", "A totes dues em planto", "B:quit+D:quit"),
        ("BD", "両方とも引きます", "B:draw+D:draw"),
        ("BD", "In the third, draw", "?:draw"),
        ("ACE", "Both: draw", "?:draw"),
        ("C", "最後のラマを出します", "play llama"),
        ("C", "At last, the 4", "play 4"),
        ("C", "I'll play my last card, the 4", "play 4"),
    ],
)
def test_a_place_names_a_round_in_label_order(shown, wording, expected):
    assert outcome(read(mail(wording)).to_rounds(shown)) == expected


@pytest.mark.parametrize(
    "wording",
    [
        "Should I draw in the first?",
        "Draw in the first, if Pol has gone",
        "In the first I played the 4",
        "First: 4\nSecond: 2\nThose are the ages",
        "Pol says draw in both",
        "A la primera tiro el 1. Espera, no",
    ],
)
def test_a_place_makes_no_move_of_what_is_none(wording):
    assert not read(mail(wording)).to_rounds("BD").by_round

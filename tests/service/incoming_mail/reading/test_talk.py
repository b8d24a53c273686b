"""What a reply says to people, beside its commands."""

import pytest

from lamapost_service.incoming_mail.reading import read
from tests.service.incoming_mail.reading.mails import mail

LEGAL = (
    "This email and any attachments are confidential and intended solely for the addressee.\n"
    "Northfield takes no view on what its staff get up to."
)


@pytest.mark.parametrize(
    ("body", "talk"),
    [
        ("I'll play the 4.\nPol, you are going DOWN! 😈", "Pol, you are going DOWN! 😈"),
        (
            "Hi all,\nBad hand. I'll draw.\nIt rains.\nLove,\nGran",
            "Bad hand.\nIt rains.",
        ),
        ("Nice one, Pol! 4. Thanks, Gran", "Nice one, Pol!"),
        ("A: 4, well played Pol :D B: draw", "well played Pol :D"),
        ("I play the 4, you lucky thing, love, Gran", "you lucky thing"),
        ("Pol,\nyou owe me a coffee.\nI'll draw", "you owe me a coffee."),
        ("Tiro el 4.\nAdrià, això és trampa! Un petó", "Adrià, això és trampa!"),
        ("４を出します。太郎くん、ｶﾞﾝﾊﾞﾚ！（笑）\n花子より", "太郎くん、ｶﾞﾝﾊﾞﾚ！（笑）"),
        (
            "I'll draw. See https://example.org/?p now!",
            "See https://example.org/?p now!",
        ),
        ("“Slow and steady”, as <b>Ken</b> says", "“Slow and steady”, as <b>Ken</b> says"),
        ("draw\n-- \nBe kind to each other\nPS Who has my ladder?", "PS Who has my ladder?"),
        ("draw\nLove, Gran\n\nWho has my ladder?", "Who has my ladder?"),
        ("Sent from my iPhone\nI'll draw. Lovely weather here!", "Lovely weather here!"),
        ("> Your turn, and a long story.\ndraw\nGood luck, Pol", "Good luck, Pol"),
        (f"I'll draw. Good luck!\n\n{LEGAL}", "Good luck!"),
    ],
)
def test_talk_is_given_as_it_was_typed(body, talk):
    assert read(mail(body)).talk == talk


@pytest.mark.parametrize(
    "body",
    [
        "Hi all, I'll play the 4. Love, Gran",
        "Hello Pol!\nHope you're well.\ndraw please\nMany thanks,\nZofka",
        "Nothing fits, so I draw.",
        "Sorry I'm late, draw",
        "Hola! Jugo el 4. Un petó",
        "こんにちは。4を出します。よろしくお願いします。\n田中",
        "draw\n\nSent from my iPhone",
        "draw\n-- \nBe kind to each other",
        "draw\n\nRegards,\nZofka Novak\nKeeper of the bees",
        "draw\n\nZofka Novak, keeper of the bees\n+44 7700 900123",
        "draw\n\nSusan Whitfield\nDepartment of Chemistry\n\nWe are hiring!",
        f"draw\n\n{LEGAL}",
        "say good luck",
        "darw",
        "play 7",
        "draw\nHang on",
        "A: 4\nB: whatever",
    ],
)
def test_commands_formalities_signatures_and_footers_are_no_talk(body):
    assert read(mail(body)).talk == ""

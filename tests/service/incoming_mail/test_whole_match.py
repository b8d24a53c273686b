"""Three people with no account play a match from their inboxes, each in another language."""

import re
from itertools import count

from lamapost_service.common.times import HOUR
from tests.service.incoming_mail.post import answer, kinds, text, turns_in

JOIN = {"en": "join", "ca": "M'hi apunto", "ja": "参加"}
CHOICES = re.compile(
    "^(?:Your choices|Opcions|選択肢|Reply with one|Respon amb una sola|次のどれ).*", re.M
)


def moves(mail, patient):
    """A line for each round: its first choice or, to end the match soon, its last."""
    rounds = [re.findall("[“«「](.+?)[”»」]", line) for line in CHOICES.findall(text(mail))]
    labelled = zip(turns_in(mail), rounds, strict=True)
    return "\n".join(f"{label}: {choices[0 if patient else -1]}" for label, choices in labelled)


def test_a_match_with_routine_turns_is_played_by_mail_alone_in_three_languages(world):
    anna = world.player("anna")
    guests = [{"email": f"{locale}@example.org", "locale": locale} for locale in JOIN]
    game = anna.create(*guests, rounds_at_once=3, routine=True)
    match = anna.view(game)["match"]["id"]

    for number in count():
        if len(world.mails()) == number:
            world.wait(HOUR)
        mail, read = world.mails()[number], kinds(world.mails()[: number + 1])
        assert (mail["X-Lamapost-Match"], mail["X-Lamapost-Game"]) == (match, game)
        assert mail["To"] == f"{mail['Content-Language']}@example.org"
        if read[-1] == "invitation":
            answer(world, mail, JOIN[mail["Content-Language"]])
            if read.count("invitation") == len(guests):
                assert anna.view(game)["status"] == "active"
                anna.put(f"/games/{game}/stand-in", {"active": True})
        elif read[-1] == "turn":
            answer(world, mail, moves(mail, patient=read.count("turn") <= 6))
        elif read.count("result") == len(guests):
            break

    whole = anna.get(f"/matches/{match}")
    actions = [e["action"] for view in whole["games"] for e in anna.events(view["id"], "action")]
    assert whole["status"] == "finished"
    for seat, guest in enumerate(guests, 1):
        mails = world.mails(to=guest["email"])
        turn_mails = [mail for mail in mails if mail["X-Lamapost-Kind"] == "turn"]
        asked = {pair for mail in turn_mails for pair in turns_in(mail).items()}
        by = [action["by"] for action in actions if action["seat"] == seat]
        assert by.count("player") == len(asked) and "stand_in" not in by
        assert kinds(mails).count("result") == 1

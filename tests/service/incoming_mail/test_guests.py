"""An address that is only invited, or asked to confirm, hears back too."""

import pytest

from lamapost_service.jobs import notices
from lamapost_service.jobs.notices import Notice
from tests.service.incoming_mail.post import answer, kinds, text, unchanged_by


def invite(world, host, address="guest@example.org"):
    game = host.create({"email": address})
    return game, world.mails("invitation")[-1]


def state(host, game):
    return host.view(game)["seats"][1]["state"]


def test_a_guest_who_is_not_understood_is_asked_again_and_can_join_from_that_mail(world, anna):
    game, mail = invite(world, anna)
    (sent,) = unchanged_by(world, lambda: answer(world, mail, "Who is this?"))
    assert sent["To"] == "guest@example.org" and "“join”" in text(sent)
    answer(world, sent, "join")
    assert state(anna, game) == "joined"


@pytest.mark.parametrize("by_name", [True, False])
def test_yes_takes_an_invitation(world, anna, hide, by_name):
    game = anna.create(hide if by_name else {"email": "guest@example.org"})
    answer(world, world.mails("invitation")[0], "Sí")
    assert state(anna, game) == "joined"


@pytest.mark.parametrize(
    ("body", "then"),
    [
        ("I tant que m'hi apunto!", "joined"),
        ("参加します！よろしくお願いします。", "joined"),
        ("ゲームに参加する", "joined"),
        ("No, gràcies", "open"),
    ],
)
def test_a_guest_answers_in_their_own_words_and_hears_back(world, anna, body, then):
    game, mail = invite(world, anna)
    answer(world, mail, body)
    assert state(anna, game) == then and world.mails("done", "guest@example.org")


@pytest.mark.parametrize("by_name", [True, False])
def test_confirm_in_answer_to_an_invitation_brings_the_offer_to_join(world, anna, hide, by_name):
    game = anna.create(hide if by_name else {"email": "guest@example.org"})
    (sent,) = answer(world, world.mails("invitation")[0], "confirm")
    assert "Did you mean “join”?" in text(sent) and state(anna, game) == "invited"
    answer(world, sent, "yes")
    assert state(anna, game) == "joined"


def test_a_guest_is_told_how_to_change_a_name_with_no_browser(world, anna):
    game, mail = invite(world, anna)
    answer(world, mail, "join")
    (greeting,) = world.mails("done")
    assert "“rename …”" in text(greeting)
    answer(world, greeting, "rename Montse")
    assert anna.view(game)["seats"][1]["name"] == "Montse"


def test_a_guest_chooses_a_language_before_joining(world, anna):
    game, mail = invite(world, anna)
    (sent,) = answer(world, mail, "言語 ja")
    assert (
        sent["Content-Language"] == "ja"
        and "「参加」" in text(sent)
        and state(anna, game) == "invited"
    )
    answer(world, mail, "join")
    assert world.mails("done")[-1]["Content-Language"] == "ja"


def test_a_guest_joins_from_another_spelling_and_goes_on_from_it(world, anna):
    game, mail = invite(world, anna, "gu.est+llama@gmail.com")
    answer(world, mail, "join", "guest@gmail.com")
    answer(world, mail, "rename Montse", "guest@gmail.com")
    assert anna.view(game)["seats"][1]["name"] == "Montse"


@pytest.mark.parametrize(("word", "seated"), [("join", True), ("decline", False)])
def test_a_player_invited_under_a_tag_answers_as_themselves(world, anna, hide, word, seated):
    game, mail = invite(world, anna, "hide+club@example.org")
    (asked,) = answer(world, mail, "What is this?", hide.email)
    answer(world, asked, word, hide.email)
    seat = anna.view(game)["seats"][1]
    assert (seat["state"], seat["player_id"]) == (("joined", hide.id) if seated else ("open", None))
    assert len(hide.get("/me")["addresses"]) == 1


def test_a_host_does_not_answer_for_a_guest_who_differs_by_a_tag(world, anna):
    _, mail = invite(world, anna, "anna+kid@example.org")
    (sent,) = unchanged_by(world, lambda: answer(world, mail, "join", anna.email))
    assert "sent to someone else" in text(sent)


def test_an_address_is_confirmed_from_another_spelling(world):
    anna = world.player("anna", email="anna+llama@example.org")
    (done,) = answer(world, world.mails("confirm")[0], "confirm", "anna@example.org")
    assert anna.get("/me")["email_confirmed"] and done["To"] == "anna+llama@example.org"


def test_an_unconfirmed_address_sees_and_changes_nothing_of_the_account(world):
    anna = world.player("anna", email="typo@example.org")
    world.game(anna, "easy", name="Secret table")
    body = "status\ngames\nrename Mine\nlanguage ja\nnew game easy\ndelete my account"
    (sent,) = unchanged_by(world, lambda: answer(world, world.mails("confirm")[0], body))
    assert "Secret" not in text(sent) and "「確認」" in text(sent)


def test_the_operators_welcome_is_asked_again(world):
    data = {"kind": "welcome", "address": "new@example.org", "locale": "ca"}
    notices.store(world.site, Notice(data), world.now)
    (asked,) = answer(world, world.mails("welcome")[0], "Qui sou?")
    assert asked["Content-Language"] == "ca"
    assert "compte a punt" in text(answer(world, asked, "sí")[0])


def test_answers_to_a_guest_are_rationed(make_world):
    world = make_world(rate_limits="on")
    _, mail = invite(world, world.player("anna"))
    sent = [each for _ in range(12) for each in answer(world, mail, "I am a robot")]
    assert kinds(sent) == ["answer"] * 10

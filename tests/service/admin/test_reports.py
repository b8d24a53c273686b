import json
import re

import pytest

from lamapost_service.common.times import DAY
from lamapost_service.maintenance import pruning, setup
from lamapost_service.moderation import inbox, reports
from tests.clients import PASSWORD
from tests.service.admin.conftest import make_operator
from tests.service.incoming_mail.post import answer, hand_in, kinds, links, text
from tests.service.web.surfing import Surfer
from tests.workers.running import lamapost

RUDE = "<b>You</b> are a donkey"
OTHER_WORDS = ("Administració", "管理者", "Betreiber", "administración")
PLEA = "Dear secretary,\nI cannot get in. What do I do?"


@pytest.fixture
def said(world, anna, hide):
    game = world.game(anna, hide)
    anna.post(f"/games/{game}/messages", {"text": "Good luck"})
    return hide.post(f"/games/{game}/messages", {"text": RUDE}) | {"game": game}


def waiting(world):
    return inbox.listing(world.site)["items"]


def test_a_report_reaches_the_operators_with_its_talk(world, anna, hide, rosa, desk, said):
    made = anna.post("/reports", {"text": "Not nice", "event": said["id"]}, 201)
    assert (made["game"], made["player_id"]) == (said["game"], hide.id)
    (mail,) = world.mails("report")
    assert mail["To"].addresses[0].addr_spec == rosa.email
    assert "Not nice" in text(mail) and RUDE in text(mail)
    world.now += 1
    anna.post(f"/games/{said['game']}/messages", {"text": "Said later"})
    assert RUDE in desk.open("/admin/inbox").text
    page = desk.open(f"/admin/inbox/{made['id']}")
    assert "Good luck" in page.text and "Said later" not in page.text
    assert "<b>You" not in page.html and not any("/games/" in each for each in page.links)

    desk.press("Remove it for everyone", event=said["id"])
    assert RUDE not in [each["text"] for each in anna.events(said["game"], "message")]
    assert RUDE in desk.page.text and "has removed" in text(world.mails("operator_action", hide)[0])
    assert "Not nice" not in desk.press("Mark as done").text
    assert "Not nice" in desk.open("/admin/inbox?closed=1").text
    world.wait(0)
    world.now += 91 * DAY
    world.wait(0)
    pruning.prune(world.site, world.now)
    assert world.dump()["reports"] == []


def test_what_its_sender_cannot_see_is_refused(world, anna, rosa, said):
    pol, child = world.player("pol"), anna.post("/me/children", {"name": "Pip"})
    before = world.dump()["reports"]
    for sender, wrong, status in (
        (pol, {"game": said["game"]}, 404),
        (pol, {"event": said["id"]}, 404),
        (pol, {"player_id": child["id"]}, 404),
        (anna, {"game": said["game"], "event": "nothing"}, 404),
        (anna, {"event": said["id"], "player_id": pol.id}, 422),
        (anna, {"text": " "}, 422),
        (anna, {"text": "x" * 2001}, 422),
        (world.anyone, {}, 401),
    ):
        sender.post("/reports", {"text": "Look"} | wrong, status)
    assert world.dump()["reports"] == before and not world.mails("report")


@pytest.mark.slow
def test_the_report_buttons_lead_to_a_form(world, hide, rosa, surfer, said):
    (button,) = [each for each in surfer.open(f"/games/{said['game']}").links if "event=" in each]
    form = surfer.open(button)
    assert RUDE in form.text
    for _ in range(2):
        page = surfer.press("Send to the operator", on=form, text="Not nice")
    assert page.path == f"/games/{said['game']}"
    assert [(each.quote, each.player.name) for each in waiting(world)] == [(RUDE, "hide")]
    assert f"/contact?player_id={hide.id}" in surfer.open(f"/players/{hide.id}").links


def test_someone_who_cannot_sign_in_can_write_and_no_link_of_theirs_shows(world, turn, desk):
    stranger = Surfer(world)
    stranger.open("/contact")
    pasted = " ".join([*links(turn.mail), turn.mail["Reply-To"], turn.mover.token])
    stranger.press("Send to the operator", 422, text="Help", email="nobody")
    stranger.press(
        "Send to the operator", text=f"These fail: {pasted}"[:2000], email="g@example.org"
    )
    page = desk.open("/admin/inbox")
    assert "These fail" in page.text and "mailto:g@example.org" in page.links
    secrets = {turn.mover.token, *re.findall(r"\b[a-z2-7]{26}\b", pasted)}
    shown = page.html + text(world.mails("report")[0])
    assert len(secrets) > 2 and not any(each in shown for each in secrets)
    assert not world.mails(to="g@example.org")


def test_a_long_word_is_no_secret():
    word = "Donaudampfschifffahrtsweg" + "e"
    assert len(word) == 26 and reports.without_secrets(word) == word


@pytest.mark.slow
def test_reports_and_their_mail_are_limited(make_world):
    world = make_world(rate_limits="on")
    make_operator(world)
    anna = world.player("anna")
    for number in range(10):
        anna.post("/reports", {"text": f"Again {number}"}, 201)
    anna.post("/reports", {"text": "Again"}, 429)
    for client in range(35):
        reports.send_as_stranger(
            world.site, "contact", "a@example.org", f"Buy {client}", str(client), world.now
        )
    assert (len(waiting(world)), len(world.mails("report"))) == (45, 40)


def test_reports_are_exported_and_deleted_with_their_people(world, anna, hide, said):
    anna.post("/reports", {"text": "Not nice", "event": said["id"]})
    assert [each["text"] for each in anna.get("/me/export")["reports"]] == ["Not nice"]
    hide.post("/me/deletion", {"password": PASSWORD})
    assert [each.quote for each in waiting(world)] == [None]
    anna.post("/me/deletion", {"password": PASSWORD})
    assert waiting(world) == []


@pytest.mark.slow
def test_the_inbox_has_commands(world, anna, said):
    setup.require_same_key(world.site)
    made = anna.post("/reports", {"text": "Not\nnice", "event": said["id"]})["id"]
    assert json.loads(lamapost(world, "reports", "list", "--json").stdout)["about"] == "hide"
    lamapost(world, "reports", "remove-message", made)
    talk = lamapost(world, "reports", "talk", made).stdout
    assert "Good luck" in talk and RUDE not in talk
    lamapost(world, "reports", "close", made)
    assert lamapost(world, "reports", "list").stdout == "No reports.\n"
    assert "no such report" in lamapost(world, "reports", "close", "x", status=1).stderr


@pytest.mark.parametrize(
    "word", ["operator", *(pytest.param(each, marks=pytest.mark.slow) for each in OTHER_WORDS)]
)
def test_a_reply_with_no_command_is_passed_on_by_its_own_word_once(world, rosa, turn, word):
    (sent,) = answer(world, turn.mail, f"{PLEA}\n\nSent from my iPad")
    assert "reply “operator”" in text(sent) and waiting(world) == []
    assert sorted(kinds(answer(world, sent, word))) == ["done", "report"]
    assert kinds(answer(world, sent, word)) == ["done"]
    (item,) = waiting(world)
    assert (item.text, item.sender.id, item.game_id) == (PLEA, turn.mover.id, None)
    assert not turn.other.events(turn.game, "message")


@pytest.mark.parametrize("word", ["yes", "no", "draw"])
def test_no_other_word_passes_it_on(world, rosa, turn, word):
    (sent,) = answer(world, turn.mail, PLEA)
    assert text(sent).count("Reply “yes”") == 1
    answer(world, sent, word)
    assert waiting(world) == []


@pytest.mark.slow
def test_words_beside_the_command_are_only_offered(world, rosa, turn):
    (sent,) = answer(world, turn.mail, "My screen is blank.\nOperator")
    assert waiting(world) == []
    answer(world, sent, "operator")
    assert [each.text for each in waiting(world)] == ["My screen is blank."]


@pytest.mark.parametrize("body", ["Thanks!", "darw", "operator"])
@pytest.mark.slow
def test_nothing_is_offered_where_nothing_was_said(world, rosa, turn, body):
    (sent,) = answer(world, turn.mail, body)
    assert "To pass that" not in text(sent) and waiting(world) == []


@pytest.mark.slow
def test_someone_who_is_only_invited_can_pass_words_on(world, anna, rosa):
    anna.create({"email": "gran@example.org"})
    (sent,) = answer(world, world.mails("invitation")[0], PLEA)
    answer(world, sent, "operator")
    assert [(e.sender, e.address, e.text) for e in waiting(world)] == [
        (None, "gran@example.org", PLEA)
    ]


@pytest.mark.slow
def test_a_players_own_mail_is_offered_too_and_a_strangers_gets_nothing(world, anna, rosa):
    def write(sender):
        head = f"From: {sender}\nTo: {world.site.settings.mail_from}\nSubject: Hello"
        return hand_in(world, f"{head}\n\n{PLEA}\n".encode())

    assert write("stranger@example.org") == []
    (sent,) = write(anna.email)
    answer(world, sent, "operator")
    assert [each.text for each in waiting(world)] == [PLEA]

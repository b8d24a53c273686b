import json

import pytest

from lamapost_service.accounts import mail_allowances, recovery
from lamapost_service.jobs import queue
from lamapost_service.moderation import operator_actions
from tests.service.incoming_mail.post import answer, html, text
from tests.service.rigging import DAY
from tests.service.web.surfing import Surfer
from tests.workers.running import lamapost


@pytest.fixture
def world(make_world):
    return make_world(rate_limits="on")


def league_of(organiser, addresses, name="Club"):
    members = [{"email": each} for each in addresses]
    return organiser.post("/leagues", {"name": name, "members": members}, 201)["id"]


def guests(count):
    return [f"guest{number}@example.org" for number in range(count)]


def test_with_no_address_ten_mails_go_and_the_rest_wait_for_the_operator(world):
    newcomer = world.player("newcomer")
    newcomer.create(*({"email": f"friend{number}@example.org"} for number in range(5)))
    league_of(newcomer, guests(8))
    world.wait(3 * DAY)
    assert len(world.mails()) == 10
    assert newcomer.get("/me")["invitations_held"] == 3
    assert "3 of your invitations" in Surfer(world).sign_in(newcomer).http.get("/").text
    assert json.loads(lamapost(world, "players", "list", "--json").output)["held_mail"] == 3
    assert operator_actions.allow_mail(world.site, "newcomer", world.now) == 3
    assert len(world.mails()) == 13
    assert newcomer.get("/me")["invitations_held"] == 0
    refused = lamapost(world, "players", "allow-mail", "newcomer", status=1)
    assert "No invitation of newcomer is held" in refused.output


def test_confirming_an_address_lets_held_invitations_go(world):
    newcomer = world.player("newcomer", email="newcomer@example.org")
    league_of(newcomer, guests(12))
    assert len(world.mails("league_invitation")) == 10
    answer(world, world.mails("confirm")[0], "confirm")
    assert len(world.mails("league_invitation")) == 12


def test_an_organiser_with_an_address_is_told_once_of_what_is_held(world, anna, monkeypatch):
    assert mail_allowances.TO_STRANGERS == 100
    monkeypatch.setattr(mail_allowances, "TO_STRANGERS", 12)
    league_of(anna, guests(15))
    world.wait(2 * DAY)
    assert len(world.mails("league_invitation")) == 12
    (told,) = world.mails("invitations_held", anna)
    assert "3 of your invitations have not been mailed" in text(told)


def test_spellings_share_a_mailbox_whose_limit_one_sender_cannot_use_up(world, anna, hide):
    league_of(anna, [f"G.ran+{number}@googlemail.com" for number in range(20)])
    assert len(world.mails()) == 5
    world.player("gran", email="gran@gmail.com")
    hide.create({"email": "gran@gmail.com"})
    assert len(world.mails("confirm")) == len(world.mails("invitation")) == 1
    league_of(world.player("third"), [f"gran+{number}@gmail.com" for number in range(5)])
    for number in range(4):
        world.player(f"friend{number}").create({"email": "gran@gmail.com"})
    assert (len(world.mails("league_invitation")), len(world.mails("invitation"))) == (6, 4)
    world.wait(DAY)
    assert len(world.mails("invitation")) == 5


def test_inviting_and_removing_a_player_again_and_again_stops_mailing_them(world, anna, hide):
    game = anna.create({"open": True})
    for _ in range(8):
        anna.put(f"/games/{game}/seats/1", {"player": "hide"})
        world.work()
        anna.put(f"/games/{game}/seats/1", {"open": True})
    assert len(world.mails("invitation", hide)) == 5


def test_friends_do_not_count_as_strangers_and_get_the_games_subject(world, hide):
    newcomer = world.player("newcomer")
    world.game(newcomer, hide)
    league_of(newcomer, guests(10))
    newcomer.create(hide, name="Sunday")
    assert world.mails("invitation", hide)[-1]["Subject"] == "[lamapost]: “Sunday”"
    assert newcomer.get("/me")["invitations_held"] == 0


@pytest.mark.parametrize("link", ["https://evil.example/x", "evil.example", "ev\u200bil.example"])
def test_mail_to_a_stranger_has_our_subject_and_no_typed_link(world, link):
    newcomer = world.player("evil.example", email="one@example.org")
    newcomer.create({"email": "two@example.org", "name": "www.evil.example"}, name=f"Win {link}")
    league_of(newcomer, ["three@example.org"], f"Win {link}")
    answer(world, world.mails("invitation")[0], "Who are you?")
    assert len(world.mails()) == 4
    for mail in world.mails():
        assert "Win" not in mail["Subject"]
        assert "il.example" not in text(mail) + html(mail)
        assert "http://lamapost.test/" in text(mail)


def test_a_sign_in_link_is_handed_to_workers_whatever_invitations_wait(world, anna, monkeypatch):
    monkeypatch.setattr(queue, "WINDOW", 3)
    world.work()
    league_of(anna, guests(10))
    world.now += 1
    recovery.ask(world.site, "sign_in", "anna", "client", world.now)
    sent = []
    queue.resend(world.site, lambda kind, ids: sent.extend([kind] * len(ids)), world.now)
    assert sent == ["mail"] + ["invitation_mail"] * 3


def test_an_operator_sees_who_invited_whom_and_disables_them_together(world, anna, hide):
    anna.create({"email": "second@example.org", "name": "second"}, {"email": "late@example.org"})
    answer(world, world.mails("invitation", "second@example.org")[0], "join")
    answer(world, world.mails(to="second@example.org")[-1], "new game Third <third@example.org>")
    answer(world, world.mails("invitation", "third@example.org")[0], "join")

    def players(column):
        lines = lamapost(world, "players", "list", "--json").output.splitlines()
        return {row["name"]: row[column] for row in map(json.loads, lines)}

    inviters = {"anna": None, "hide": None, "second": "anna", "Third": "second"}
    assert players("invited_by") == inviters
    assert "--with-invited" in lamapost(world, "players", "disable", "anna").output
    answer(world, world.mails("invitation", "late@example.org")[0], "join")
    lamapost(world, "players", "disable", "anna", "--with-invited")
    assert players("state") == dict.fromkeys(inviters, "disabled") | {"hide": "enabled"}
    lamapost(world, "players", "enable", "anna", "--with-invited")
    assert set(players("state").values()) == {"enabled"}

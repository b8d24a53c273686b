"""What an organiser sees of their invitations, and can do about them."""

import pytest

from lamapost_service.accounts import addresses
from tests.service.incoming_mail.post import answer, text
from tests.service.invitations.places import MARTA, Place
from tests.service.web.surfing import Surfer
from tests.smtp_servers import Picky


def test_who_cannot_be_mailed_is_shown_and_not_reminded(world, hide, place):
    world.player("offline")
    hide.patch("/me", {"mail": "none"})
    made = place(
        {"email": MARTA}, {"player": "offline"}, {"player": "hide"}, {"email": "b@example.org"}
    )
    world.work()
    addresses.mute(world.site, MARTA, "bounced", world.now)
    assert made.column("unreachable") == [True, True, True, False]
    assert made.page(world).page.text.count("not reached by mail") == 3
    assert "came back" in made.remind(0, 409)["detail"]
    assert made.remind(1, 409)["code"] == made.remind(2, 409)["code"] == "unreachable"
    made.page(world).press("Remind")
    assert [mail["To"] for mail in world.mails(made.kind)][2:] == ["b@example.org"]


@pytest.mark.parametrize("to_league", [False, True])
@pytest.mark.parametrize("reply", ["552 5.2.2 The recipient is over quota", "550 No such user"])
def test_an_invitation_that_the_mail_server_refuses_is_unreachable(make_world, to_league, reply):
    with Picky(RCPT=reply) as server:
        world = make_world(smtp_url=server.url)
        made = Place(world.player("anna"), to_league, {"email": MARTA})
        assert made.column("unreachable") == [False]
        world.work()
    assert made.column("unreachable") == [True] and "address" in made.remind(0, 409)["detail"]


def test_the_page_promises_no_mail_that_cannot_go(world, anna):
    addresses.mute(world.site, MARTA, "unsubscribed", world.now)
    surfer = Place(anna, True).page(world)
    for address, is_sent in (("b@example.org", True), (MARTA, False)):
        surfer.press("Read the list", pasted=address)
        assert ("on their way" in surfer.press("Send the invitations").text) == is_sent
    assert "Marta <marta@example.org>" in surfer.page.text


@pytest.mark.parametrize("block_first", [True, False])
def test_a_block_looks_like_an_unanswered_invitation(world, anna, hide, place, block_first):
    unanswered = place({"player": "hide"})
    if block_first:
        hide.put(f"/me/blocks/{anna.id}")
    made, mails = place({"player": "hide"}), len(world.mails())
    seen = anna.get(unanswered.path).get("seats")
    hide.put(f"/me/blocks/{anna.id}")
    made.remind(0)
    assert len(world.mails()) == mails
    assert [(e["name"], e["state"], e["unreachable"]) for e in made.entries()] == [
        ("hide", "invited", False)
    ]
    assert anna.get(made.path).get("seats") == seen
    assert made.is_league or seen[1]["player_id"] == hide.id
    assert hide.get("/games")["items"] == hide.get("/leagues")["items"] == []


def test_someone_invited_both_ways_is_mailed_once_and_keeps_both_rows(world, hide, place):
    made = place({"player": "hide"}, {"email": hide.email})
    assert len(world.mails(made.kind)) == 1 and made.column("unreachable") == [False, False]
    hide.post(f"{made.path}/decline")
    assert made.column("state") == ["declined", "invited"]


def test_a_second_seat_that_is_freed_is_not_called_given_up(world, hide):
    marta = world.player("marta", mail=True)
    hide.post(f"/games/{marta.create(hide, {'email': hide.email})}/join")
    assert "no longer held" in text(world.mails("declined")[0])


@pytest.mark.parametrize("second", ["hide@example.org", "nobody@example.org"])
@pytest.mark.parametrize("to_league", [False, True])
def test_the_count_of_held_mail_ties_no_address_to_a_name(make_world, second, to_league):
    world = make_world(rate_limits="on")
    newcomer, _ = world.player("newcomer"), world.player("hide", mail=True)
    Place(newcomer, True, *({"email": f"g{n}@example.org"} for n in range(8)))
    world.work()
    Place(newcomer, to_league, {"player": "hide"}, {"email": second})
    world.work()
    last = Place(newcomer, to_league, {"email": MARTA})
    world.work()
    assert last.column("held") == [True] and "runs this site" in last.remind(0, 409)["detail"]


def test_a_name_or_language_is_corrected_and_the_link_still_works(world, anna, place):
    made = place({"email": MARTA, "name": "Mrata"})
    (mail,) = world.mails(made.kind)
    button = "Correct the invitation" if made.is_league else "Change the seat"
    made.page(world).press(button, friend1=f"Marta <{MARTA}>", locale1="ca")
    (done,) = answer(world, mail, "join")
    assert made.column("name") == ["Marta"] and done["Content-Language"] == "ca"


def test_a_correction_keeps_what_is_left_out_and_replaces_only_when_told(world, hide, place):
    made = place({"email": MARTA, "name": "Puig, M", "locale": "ca"})
    button = "Correct the invitation" if made.is_league else "Change the seat"
    surfer = made.page(world)
    assert surfer.page.find("input", value=f'"Puig, M" <{MARTA}>')
    for typed, name, email in [
        ({}, "Puig, M", MARTA),
        ({"friend1": "Hide"}, "Hide", MARTA),
        ({"friend1": "b@example.org"}, "Hide", "b@example.org"),
        ({"friend1": "Hide", "someone_else": "on"}, "hide", None),
    ]:
        surfer.press(button, **typed)
        assert (made.column("name"), made.column("email")) == ([name], [email])
        world.work()
    assert world.mails(made.kind, "b@example.org")[0]["Content-Language"] == "ca"
    assert "tick the box" in surfer.press(button, 422, friend1="anna").text


@pytest.mark.parametrize("to_league", [False, True])
def test_reminding_both_rows_of_one_person_mails_them_once(make_world, to_league):
    world = make_world(rate_limits="on")
    anna, hide = (world.player(name, mail=True) for name in ("anna", "hide"))
    made = Place(anna, to_league, {"player": "hide"}, {"email": hide.email})
    world.work()
    made.remind(1)
    made.remind(0)
    assert len(world.mails(made.kind)) == 2


def test_a_claim_to_someone_elses_address_can_be_dropped_at_home(world):
    surfer = Surfer(world).sign_in(world.player("M", email=MARTA))
    addresses.adopt(world.site, world.player("other").id, MARTA, world.now)
    surfer.open("/")
    assert "another account" not in surfer.press("Mail the link again").text
    mail = world.mails("confirm", MARTA)[-1]
    for each in (mail, *answer(world, mail, "confirm")):
        assert "sign in as “M”" in text(each) and "If that is you" not in text(each)
    surfer.open("/")
    surfer.press("Remove this address")
    assert "awaits confirmation" not in surfer.open("/").text


def test_a_second_reminder_is_refused_in_round_words(make_world):
    world = make_world(rate_limits="on")
    surfer = Place(world.player("berta", mail=True), True, {"email": MARTA}).page(world)
    surfer.press("Remind")
    assert "Try again in 1 hour." in surfer.press("Remind", 429).text


def test_whoever_is_replaced_is_told_and_the_new_address_is_invited(world, anna, hide, place):
    made = place({"email": MARTA, "locale": "ca"}, {"player": "hide"})
    world.work()
    for index in (0, 1):
        anna.put(made.entry(index), {"email": f"new{index}@example.org"})
    told = {mail["To"]: mail["Content-Language"] for mail in world.mails("withdrawn")}
    assert told == {MARTA: "ca", hide.email: "en"}
    assert made.column("email") == ["new0@example.org", "new1@example.org"]
    assert len(world.mails(made.kind)) == 4


def test_a_correction_is_refused_if_its_friend_has_joined_meanwhile(world, hide, place):
    made = place({"player": "hide"}, {"email": MARTA})
    surfer = made.page(world)
    hide.post(f"{made.path}/join")
    button = "Correct the invitation" if made.is_league else "Change the seat"
    assert "meantime" in surfer.press(button, 409, friend1="b@example.org").text
    assert made.column("state") == ["joined", "invited"]


def test_those_still_invited_hear_once_that_it_is_cancelled(world, anna, hide, place):
    made = place({"email": MARTA}, {"player": "hide"}, {"email": hide.email})
    before = len(world.mails())
    anna.post(f"{made.path}/cancel")
    told = world.mails()[before:]
    assert sorted(mail["To"] for mail in told) == [hide.email, MARTA]
    assert all("called off" in text(mail) for mail in told)


@pytest.mark.parametrize("has_joined", [False, True])
def test_a_removed_member_is_told_and_the_same_sheet_leaves_them_out(world, anna, has_joined):
    league = Place(anna, True, {"email": MARTA})
    (mail,) = world.mails("league_invitation")
    if has_joined:
        answer(world, mail, "join")
    anna.delete(league.entry(0))
    assert len(world.mails("withdrawn", MARTA)) == 1
    surfer = league.page(world)
    preview = surfer.press("Read the list", pasted=f"{MARTA}\nb@example.org")
    surfer.press("Send the invitations")
    assert league.column("email") == ["b@example.org"]
    surfer.press("Send the invitations", on=preview, on0="on")
    assert league.column("state") == ["invited", "invited"]

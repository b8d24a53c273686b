"""What an organiser cannot learn of an address, what a block stops, and a guest's time zone."""

import pytest

from lamapost_service.accounts import addresses
from lamapost_service.store import people
from tests.service.incoming_mail.post import answer
from tests.service.web.surfing import Surfer


def seen_by_organiser(organiser, game):
    view = organiser.view(game)
    return view["seats"], organiser.get(f"/games/{game}/seats"), len(organiser.events(game))


def test_naming_the_owner_of_an_invited_address_is_not_refused(world, anna, hide):
    game = anna.create({"email": hide.email}, {"open": True})
    first = anna.view(game)["seats"][1]
    assert anna.put(f"/games/{game}/seats/2", {"player": "hide"})["seats"][1] == first
    assert hide.post(f"/games/{game}/join")["you"]["seat"] == 2


@pytest.mark.parametrize("blocker", ["organiser", "owner"])
def test_a_block_changes_nothing_that_the_organiser_sees_of_an_address(world, anna, hide, blocker):
    invited = {"email": hide.email}
    game = anna.create(invited)
    league = anna.post("/leagues", {"name": "Club", "members": [invited]})["id"]
    world.work()
    before, mails = seen_by_organiser(anna, game), len(world.mails())
    one, other = (anna, hide) if blocker == "organiser" else (hide, anna)
    one.put(f"/me/blocks/{other.id}")
    later = anna.create(invited)
    later_league = anna.post("/leagues", {"name": "Club", "members": [invited]})["id"]
    assert len(world.mails()) == mails
    assert seen_by_organiser(anna, game) == seen_by_organiser(anna, later) == before
    for each in (league, later_league):
        assert [member["state"] for member in anna.get(f"/leagues/{each}")["members"]] == [
            "invited"
        ]
    assert hide.get("/games")["items"] == []
    answer(world, world.mails("invitation")[0], "join")
    assert anna.view(game)["status"] == "waiting"


def test_a_blocked_player_reaches_neither_the_home_page_nor_the_mailbox(world, anna, hide):
    anna.put(f"/me/blocks/{hide.id}")
    hide.create({"open": True}, name="Rude", visibility="public")
    hide.create("easy", name="Rude", visibility="public")
    for invited in ({"email": "anna+x@example.org"}, {"email": anna.email}, {"player": "anna"}):
        hide.create(invited, name="Rude")
        hide.post("/leagues", {"name": "Rude", "members": [invited]})
    world.player("other").create({"open": True}, name="Polite", visibility="public")
    addresses.claim(world.site, hide.id, "anna+y@example.org", False, world.now)
    assert [mail for mail in world.mails() if "anna" in mail["To"]] == []
    home = Surfer(world).sign_in(anna).http.get("/").text
    assert "Polite" in home and "Rude" not in home


def test_a_blocked_players_rematch_is_offered_only_to_the_others(world, anna, hide):
    third = world.player("third")
    game = world.game(anna, hide, third)
    for player in (anna, hide, third):
        player.put(f"/games/{game}/stand-in", {"active": True})
    world.work()
    anna.put(f"/me/blocks/{hide.id}")
    rematch = hide.post(f"/games/{game}/rematch")["id"]
    assert third.view(game)["rematch"] == rematch and third.events(game, "rematch_offered")
    assert anna.view(game)["rematch"] is None and not anna.events(game, "rematch_offered")
    assert anna.post(f"/games/{game}/rematch")["id"] != rematch


@pytest.mark.parametrize("to_league", [False, True])
@pytest.mark.parametrize(
    ("named", "offset", "zone"),
    [
        ({}, "+0900", "Etc/GMT-9"),
        ({}, "+0530", "Asia/Kolkata"),
        ({}, "+0100", "Europe/Madrid"),
        ({}, "+0000", "Europe/Madrid"),
        ({}, "-0000", "Europe/Madrid"),
        ({"timezone": "Europe/Madrid"}, "+0900", "Europe/Madrid"),
    ],
)
def test_a_guest_who_joins_by_reply_gets_their_mails_offset(world, named, offset, zone, to_league):
    host = world.player("host", timezone="Europe/Madrid")
    guest = {"email": "guest@example.org", "name": "guest", **named}
    if to_league:
        host.post("/leagues", {"name": "Club", "members": [guest]})
    else:
        host.create(guest)
    answer(world, world.mails()[0], "join", Date=f"Mon, 04 Jan 2027 21:00:00 {offset}")
    assert people.named(world.site.db, "guest").timezone == zone

"""Blocking, disabling and deleting: what each takes away from whom."""

import pytest
import sqlalchemy as sa

from lamapost_service.accounts import addresses
from lamapost_service.common.times import DAY, HOUR
from lamapost_service.invitations.site import Newcomer, invite
from lamapost_service.moderation import operator_actions
from lamapost_service.store.models import RatingRow
from tests.clients import PASSWORD
from tests.receivers import LOOPBACK, Receiver
from tests.service.incoming_mail import post
from tests.service.web.surfing import Surfer

OPEN = {"open": True}
RUDE = "an unkind word"


@pytest.fixture
def world(make_world):
    return make_world(webhook_allow=LOOPBACK)


@pytest.fixture
def pest(world):
    return world.player("pest", mail=True)


def say(player, game, text=RUDE):
    return player.post(f"/games/{game}/messages", {"text": text})


def states(player, game):
    return [seat["state"] for seat in player.view(game)["seats"]]


def where_heard(world, player, game):
    places = {
        "events": player.events(game),
        "messages": player.get(f"/games/{game}/messages"),
        "feed": player.get("/events"),
        "export": player.get("/me/export"),
        "page": Surfer(world).sign_in(player).open(f"/games/{game}").text,
    }
    return {name for name, shown in places.items() if RUDE in str(shown)}


def tables_with(world, text):
    return {name for name, rows in world.dump().items() if text.lower() in str(rows).lower()}


def delete(player):
    player.post("/me/deletion", {"password": PASSWORD}, 204)


def test_blocking_hides_their_invitations_and_nobody_elses(world, anna, hide, pest):
    by_name, by_address = pest.create(anna), pest.create({"email": anna.email})
    joined, wanted = pest.create(anna, OPEN), hide.create(anna)
    anna.post(f"/games/{joined}/join")
    anna.put(f"/me/blocks/{pest.id}")
    assert (states(pest, by_name)[1], states(pest, by_address)[1]) == ("invited", "invited")
    assert {view["id"] for view in anna.get("/games")["items"]} == {joined, wanted}
    assert len(world.mails("invitation", anna)) == 1


def test_an_invitation_to_an_address_confirmed_after_the_block_is_hidden(world, anna, pest):
    anna.put(f"/me/blocks/{pest.id}")
    game = pest.create({"email": "second@example.org"})
    addresses.adopt(world.site, anna.id, "second@example.org", world.now)
    world.work()
    assert states(pest, game) == ["joined", "invited"]
    assert anna.get("/games")["items"] == []


def test_a_blocked_player_loses_their_seat_at_your_table_and_cannot_return(world, anna, pest):
    game = anna.create(OPEN, OPEN, visibility="public")
    pest.post(f"/games/{game}/join")
    anna.put(f"/me/blocks/{pest.id}")
    assert states(anna, game) == ["joined", "open", "open"]
    assert not world.mails("declined")
    assert not pest.get("/games", open="true")["items"]
    for body in (None, {"invite_code": anna.view(game)["invite_code"]}):
        pest.post(f"/games/{game}/join", body, 403)
    anna.delete(f"/me/blocks/{pest.id}")
    assert len(pest.get("/games", open="true")["items"]) == 1
    pest.post(f"/games/{game}/join")


def test_a_guests_block_keeps_out_a_passer_by_but_not_the_organisers_guest(anna, hide, pest):
    game, other = (hide.create(OPEN, OPEN, visibility="public") for _ in range(2))
    anna.post(f"/games/{game}/join")
    anna.put(f"/me/blocks/{pest.id}")
    assert [view["id"] for view in pest.get("/games", open="true")["items"]] == [other]
    pest.post(f"/games/{game}/join", status=403)
    pest.post(f"/games/{game}/join", {"invite_code": hide.view(game)["invite_code"]})


def test_your_rematch_does_not_invite_someone_you_block(world, anna, pest):
    world.finish(game := world.game(anna, pest), anna, pest)
    anna.put(f"/me/blocks/{pest.id}")
    rematch = anna.post(f"/games/{game}/rematch")["id"]
    pest.post(f"/games/{game}/rematch", status=403)
    assert states(anna, rematch) == ["joined", "open"]


def test_blocking_yourself_is_refused(world, anna):
    say(anna, game := anna.create(OPEN))
    assert "yourself" in anna.put(f"/me/blocks/{anna.id}", status=403)["detail"]
    assert states(anna, game) == ["joined", "open"] and anna.events(game, "message")


def test_a_block_hides_talk_from_the_blocker_alone_until_it_is_lifted(world, anna, hide, pest):
    say(pest, game := world.game(hide, anna, pest))
    everywhere = where_heard(world, anna, game)
    assert len(everywhere) == 5
    anna.put(f"/me/blocks/{pest.id}")
    assert where_heard(world, anna, game) == set()
    assert where_heard(world, hide, game) == everywhere
    anna.delete(f"/me/blocks/{pest.id}")
    assert where_heard(world, anna, game) == everywhere


def test_a_blocked_players_talk_is_in_no_mail_during_or_after_the_game(world, anna, hide, pest):
    game = hide.create(anna, pest)
    anna.put(f"/me/blocks/{pest.id}")
    pest.post(f"/games/{game}/join")
    say(pest, game)
    anna.post(f"/games/{game}/join")
    for _ in range(3):
        world.wait(HOUR)
        world.mover(game, anna, hide, pest).move(game, {"type": "draw"})
    assert world.mails("turn", anna)
    world.finish(game, anna, hide, pest)
    say(pest, game)
    world.wait(HOUR)
    assert any(RUDE in post.text(mail) for mail in world.mails("turn", hide))
    assert world.mails("talk", hide) and not world.mails("talk", anna)
    assert not any(RUDE in post.text(mail) for mail in world.mails(to=anna))


@pytest.mark.parametrize("step", ["block", "disable"])
def test_a_webhook_neither_gets_nor_lists_hidden_talk(world, anna, hide, pest, step):
    game = world.game(anna, hide, pest)
    with Receiver() as receiver:
        hook = anna.post("/webhooks", {"url": receiver.url, "events": ["message"]})["id"]
        say(pest, game, "heard")
        world.work()
        say(pest, game)
        if step == "block":
            anna.put(f"/me/blocks/{pest.id}")
        else:
            operator_actions.set_disabled(world.site, "pest", True, world.now)
        say(hide, game, "hello")
        world.work()
    assert [each.json["text"] for each in receiver.got] == ["heard", "hello"]
    listed = anna.get(f"/webhooks/{hook}/deliveries")["items"]
    assert [each["event"]["text"] for each in listed] == ["hello"]


def test_a_message_stays_its_speakers_when_the_seat_goes_to_another(world, anna, hide, pest):
    game = anna.create(OPEN, OPEN, visibility="public")
    pest.post(f"/games/{game}/join")
    said = say(pest, game)
    pest.post(f"/games/{game}/decline")
    hide.post(f"/games/{game}/join")
    assert anna.events(game, "message") == [said]
    assert (said["name"], said["player_id"]) == ("pest", pest.id)
    hide.delete(f"/games/{game}/messages/{said['id']}", 403)
    anna.post(f"/games/{game}/start")
    world.wait(HOUR)
    assert f"pest: “{RUDE}”" in post.text(world.mails("turn")[0])
    pest.delete(f"/games/{game}/messages/{said['id']}", 204)


@pytest.mark.parametrize("settings", [{}, {"rounds_at_once": 2}])
def test_disabling_hides_talk_and_hands_over_seats_until_enabled(world, anna, pest, settings):
    say(pest, game := world.game(pest, anna, **settings))
    operator_actions.set_disabled(world.site, "pest", True, world.now)
    assert anna.view(game)["seats"][0]["stand_in"]
    world.work()
    assert anna.view(game)["to_move"] == 1
    assert where_heard(world, anna, game) == set()
    operator_actions.set_disabled(world.site, "pest", False, world.now)
    assert not anna.view(game)["seats"][0]["stand_in"]
    assert len(where_heard(world, anna, game)) == 5


def test_a_game_that_starts_later_does_not_wait_for_a_disabled_player(world, anna, hide, pest):
    game = hide.create(pest, anna)
    pest.post(f"/games/{game}/join")
    operator_actions.set_disabled(world.site, "pest", True, world.now)
    world.work()
    assert anna.post(f"/games/{game}/join")["seats"][1]["stand_in"]


@pytest.mark.parametrize("listing", ["open", "public"])
def test_a_disabled_organisers_waiting_table_is_unlisted(world, anna, hide, pest, listing):
    theirs, other = (each.create(OPEN, visibility="public") for each in (pest, hide))
    for disabled, listed in (True, {other}), (False, {theirs, other}):
        operator_actions.set_disabled(world.site, "pest", disabled, world.now)
        assert {each["id"] for each in anna.get(f"/games?{listing}=true")["items"]} == listed


def test_a_game_still_sleeps_when_the_only_other_person_is_disabled(world, anna, pest):
    game = world.game(anna, pest, turn_seconds=HOUR, bank_seconds=0)
    operator_actions.set_disabled(world.site, "pest", True, world.now)
    world.wait(DAY)
    assert anna.view(game)["asleep"]


def test_deleting_an_account_takes_its_talk_from_every_table(world, anna, pest):
    with Receiver() as receiver:
        anna.post("/webhooks", {"url": receiver.url, "events": ["message"]})
        game = world.game(anna, pest, rounds_at_once=2)
        say(pest, game)
        say(anna, game, "mine stays")
        world.work()
    assert tables_with(world, RUDE) == {"messages", "deliveries"}
    delete(pest)
    assert tables_with(world, RUDE) == set()
    assert tables_with(world, "mine stays") == {"messages", "deliveries"}


@pytest.mark.parametrize("by_reply", [False, True])
def test_deleting_an_account_takes_its_addresses_from_every_table(world, anna, by_reply):
    main, second = "Leaver@gone.example", "other@gone.example"
    anna.post(f"/games/{anna.create({'email': main})}/cancel")
    waiting = anna.create({"email": main}, {"email": second})
    world.work()
    leaver = world.player("leaver", mail=main)
    addresses.adopt(world.site, leaver.id, second, world.now)
    called_off = anna.create({"email": second})
    leaver.post("/me/addresses", {"email": "typo@gone.example", "current_password": PASSWORD})
    leaver.post("/me/deletion", status=202)
    world.work()
    anna.post(f"/games/{called_off}/cancel")
    addresses.mute(world.site, second, "unsubscribed", world.now)
    addresses.mute(world.site, "typo@gone.example", "bounced", world.now)
    leaver.post("/me/addresses", {"email": "late@gone.example", "current_password": PASSWORD})
    assert tables_with(world, "gone.example") >= {
        "invitations",
        "tickets",
        "mutes",
        "notices",
        "players",
    }
    if by_reply:
        post.answer(world, world.mails("deletion")[0], "delete my account")
    else:
        delete(leaver)
    assert tables_with(world, "gone.example") == set()
    world.wait(HOUR)
    assert tables_with(world, "gone.example") == set()
    assert states(anna, waiting) == ["joined", "open", "open"]


@pytest.mark.parametrize("settings", [{}, {"rounds_at_once": 3}])
def test_a_paused_turn_does_not_keep_a_deleted_players_address(world, anna, pest, settings):
    game = world.game(pest, anna, **settings)
    for player in (pest, anna):
        player.put(f"/games/{game}/pause", {"active": True})
    assert tables_with(world, pest.email)
    delete(pest)
    world.work()
    assert tables_with(world, pest.email) == set()


def test_deleting_an_account_does_nothing_to_an_address_that_it_only_typed(world, anna):
    address = "stranger@example.org"
    game = anna.create({"email": address})
    invite(world.site, [Newcomer(address, "en")], False, world.now)
    addresses.mute(world.site, address, "unsubscribed", world.now)
    delete(world.player("pest", email=address))
    assert states(anna, game) == ["joined", "invited"]
    assert tables_with(world, address) >= {"mutes", "invitations"}


def test_a_deleted_players_rating_does_not_come_back(world, anna, pest):
    game = world.game(anna, pest, rated=True)
    delete(pest)
    world.work()
    changes = [seat["rating_change"] for seat in world.finish(game, anna)["seats"]]
    assert changes[0] is not None and changes[1] is None
    assert world.rows(sa.select(RatingRow.player_id)) == [(anna.id,)]


@pytest.mark.parametrize("settings", [{}, {"rounds_at_once": 2}])
def test_the_page_lets_the_author_and_the_organiser_remove_a_message(
    world, anna, hide, pest, settings
):
    game = world.game(anna, hide, pest, **settings)
    match = anna.view(game)["match"]
    path = f"/matches/{match['id']}" if match else f"/games/{game}"
    for remover in (pest, anna):
        say(pest, game)
        bystanders = Surfer(world).sign_in(hide).open(path)
        assert RUDE in bystanders.text and not bystanders.find("button", name="event")
        surfer = Surfer(world).sign_in(remover)
        surfer.open(path)
        assert RUDE not in surfer.press("Remove it for everyone").text
        assert where_heard(world, hide, game) == set()


@pytest.mark.parametrize("settings", [{}, {"rounds_at_once": 2}])
def test_an_organiser_with_no_seat_removes_a_message_on_the_page(world, anna, hide, pest, settings):
    game = anna.create(hide, pest, seated=False, **settings)
    for player in (hide, pest):
        player.post(f"/games/{game}/join")
    say(pest, game)
    match = anna.view(game)["match"]
    surfer = Surfer(world).sign_in(anna)
    assert RUDE in surfer.open(f"/matches/{match['id']}" if match else f"/games/{game}").text
    assert RUDE not in surfer.press("Remove it for everyone").text
    assert where_heard(world, hide, game) == set()

"""No table keeps the name of a player who is deleted, and no webhook is sent it again."""

import pytest
import sqlalchemy as sa

from lamapost_service.invitations.site import Newcomer, invite
from lamapost_service.maintenance import setup
from lamapost_service.store.models import DeliveryRow
from tests.fixtures import make, stored
from tests.receivers import LOOPBACK, Receiver
from tests.service.incoming_mail.post import answer
from tests.service.moderation.test_blocking_and_deleting import OPEN, delete, tables_with

NAME, ADDRESS = "Zebedee", "z@example.org"


@pytest.fixture
def world(make_world):
    return make_world(webhook_allow=LOOPBACK, secret_key=make.KEY)


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver


@pytest.mark.parametrize("format", ["json", "slack"])
def test_deliveries_are_listed_and_sent_again_without_the_name(world, anna, receiver, format):
    hook = anna.post("/webhooks", {"url": receiver.url, "format": format})["id"]
    leaver, path = world.player(NAME), f"/webhooks/{hook}/deliveries"
    game = world.game(leaver, anna, rounds_at_once=1)
    anna.post(f"/games/{game}/messages", {"text": "hello"})
    world.finish(game, anna, leaver)
    listed = anna.get(path, limit=100)["items"]
    assert NAME in str(listed) and NAME in str(receiver.got)
    feed = {event["id"]: event for event in anna.get("/events")["items"]}
    assert all(each["event"] == feed[each["event"]["id"]] for each in listed)
    delete(leaver)
    receiver.got.clear()
    again = [anna.post(f"{path}/{each['id']}/resend") for each in listed]
    world.work()
    for shown in (again, anna.get(path, limit=100), receiver.got):
        assert NAME not in str(shown) and "Former player" in str(shown)


@pytest.mark.slow
def test_no_table_keeps_the_name(world, anna, hide, receiver):
    anna.post("/webhooks", {"url": receiver.url})
    guest = {"email": ADDRESS, "name": NAME}
    invite(world.site, [Newcomer(ADDRESS, "en", NAME)], False, world.now)
    invited, declined, joined, cancelled = (anna.create(guest, OPEN) for _ in range(4))
    body = {"name": "Club", "stages": 2, "members": [{"player": "anna"}, guest]}
    leagues = [anna.post("/leagues", body)["id"] for _ in range(4)]
    world.work()
    leaver = world.player(NAME, mail=ADDRESS)
    leaver.post(f"/games/{declined}/decline")
    leaver.post(f"/games/{joined}/join")
    anna.post(f"/games/{cancelled}/cancel")
    leaver.post(f"/leagues/{leagues[0]}/join")
    anna.post(f"/leagues/{leagues[0]}/start")
    members = anna.get(f"/leagues/{leagues[0]}")["members"]
    (removed,) = (each["id"] for each in members if each["name"] == NAME)
    anna.delete(f"/leagues/{leagues[0]}/members/{removed}")
    leaver.post(f"/leagues/{leagues[1]}/decline")
    anna.post(f"/leagues/{leagues[2]}/cancel")
    world.finish(world.game(leaver, anna, rounds_at_once=1, rated=True), anna, leaver)
    answer(world, world.mails(to=leaver)[-1], f"name {NAME} II")
    running = world.game(hide, leaver)
    leaver.post(f"/games/{running}/messages", {"text": f"I am {NAME}"})
    leaver.post("/tokens", {"label": f"{NAME}'s phone"})
    leaver.create(anna)
    assert tables_with(world, NAME) >= {"players", "seats", "league_members", "messages", "tokens"}
    delete(leaver)
    assert tables_with(world, NAME) == set()
    world.wait(3600)
    assert tables_with(world, NAME) == set() and anna.view(invited)["status"] == "waiting"


def test_an_upgrade_takes_the_names_out_of_stored_deliveries(world, tmp_path):
    stored.install("1.1.0.backup.gz", world.site, tmp_path)
    events = sa.select(DeliveryRow.event).order_by(DeliveryRow.id)
    names = {"name": NAME, "inviter": NAME, "winner_names": [NAME]}
    kept = {"type": "invited", "seat": 1, "game_name": "Sunday"}
    assert world.site.db.execute(sa.update(DeliveryRow).values(event=kept | names))
    setup.open_database(world.site, migrate=True)
    assert all(event == kept for (event,) in world.rows(events))

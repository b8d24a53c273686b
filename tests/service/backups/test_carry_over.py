"""A restore gives back no access that was taken away after the backup."""

import time
from itertools import count

import pytest
import sqlalchemy as sa

from lamapost_service.accounts import addresses, mail_tokens, profiles
from lamapost_service.backups import carry_over
from lamapost_service.maintenance import game_checks, setup
from lamapost_service.moderation import operator_actions, operators
from lamapost_service.store.models import metadata
from tests.clients import PASSWORD
from tests.fixtures import make, stored
from tests.oauth_apps import App
from tests.receivers import LOOPBACK, Receiver
from tests.service.leagues import test_leagues as leagues
from tests.service.moderation.test_blocking_and_deleting import delete, tables_with
from tests.service.web.surfing import Surfer
from tests.workers.running import lamapost

NEW = "a newer password"


@pytest.fixture
def world(make_world):
    return make_world(webhook_allow=LOOPBACK, secret_key=make.KEY)


@pytest.fixture
def save(world, tmp_path):
    numbers = count()

    def save():
        lamapost(world, "backup", path := tmp_path / f"{next(numbers)}.backup")
        return path

    return save


def restore(world, path):
    return lamapost(world, "restore", "--replace", path).stdout


def signs_in(world, login, password):
    return world.anyone.send("POST", "/tokens", {"login": login, "password": password}).is_success


def change_password(player):
    player.patch("/me", {"password": NEW, "current_password": PASSWORD})


def run(world, *statements):
    with world.site.db.write(foreign_keys=False) as connection:
        for statement in statements:
            connection.exec_driver_sql(statement)


def test_revoked_tokens_stay_ended_with_all_that_they_made(world, anna, save):
    app = App(world.http)
    linked = app.link(Surfer(world).sign_in(anna), "play account")
    derived = world.client(linked.post("/tokens", {})["token"])
    own = world.client(anna.post("/tokens", {"scopes": ["play"]})["token"])
    with Receiver() as receiver:
        hooks = [
            each.post("/webhooks", {"url": receiver.url}) for each in (linked, own, anna, anna)
        ]
        anna.create("easy")
        world.work()
    backup = save()
    anna.delete(f"/me/apps/{app.id}")
    own.delete("/tokens/current")
    anna.delete(f"/webhooks/{hooks[2]['id']}")
    anna.patch(f"/webhooks/{hooks[3]['id']}", {"url": receiver.url + "/new"})
    assert "ended tokens and sign-ins: 3" in restore(world, backup)
    for ended in (linked, derived, own):
        ended.get("/me", 401)
    assert [each["url"] for each in anna.get("/webhooks")["items"]] == [receiver.url + "/new"]
    assert tables_with(world, hooks[0]["id"]) <= {"jobs"}


def test_deleted_and_disabled_accounts_stay_so_and_their_games_go_on(world, anna, hide, save):
    leaver = world.player("Zebedee", mail=True)
    game = world.game(anna, leaver, hide)
    leaver.post(f"/games/{game}/messages", {"text": "Zebedee was here"})
    with Receiver() as receiver:
        leaver.post("/webhooks", {"url": receiver.url})
        leaver.create({"open": True})
        world.work()
    backup = save()
    delete(leaver)
    operator_actions.set_disabled(world.site, "hide", True, world.now)
    assert "deleted accounts: 1, disabled accounts: 1" in restore(world, backup)
    assert tables_with(world, "Zebedee") == set() and world.dump()["deliveries"] == []
    leaver.get("/me", 401)
    hide.get("/me", 401)
    world.now = max(world.rows(sa.text("SELECT max(created_at) FROM jobs"))[0][0], world.now)
    world.work()
    assert world.finish(game, anna)["status"] == "finished"
    assert list(game_checks.faults(world.site, None)) == []


def test_a_new_password_and_a_new_main_address_stay(world, anna, hide, save):
    browser = Surfer(world).sign_in(anna)
    backup = save()
    anna.patch("/me", {"email": "new@example.org", "current_password": PASSWORD})
    addresses.adopt(world.site, anna.id, "new@example.org", world.now)
    hide.patch("/me", {"email": anna.email, "current_password": PASSWORD})
    addresses.adopt(world.site, hide.id, anna.email, world.now)
    change_password(anna)
    assert "new passwords: 1, accounts with an address removed: 2" in restore(world, backup)
    assert signs_in(world, "new@example.org", NEW) and not signs_in(world, "anna", PASSWORD)
    assert [each["email"] for each in hide.get("/me")["addresses"]] == [anna.email]
    assert tables_with(world, "hide@example.org") == set()
    assert "Download my data" not in browser.open("/settings/account").text


def test_a_link_that_was_used_or_voided_stays_so(world, anna, hide, save):
    site, now = world.site, world.site.now()
    # The command goes by the system's clock, so these must not have expired by that.
    later = max(now, time.time())
    used, voided, good = (
        mail_tokens.issue(site, "reset", mail_tokens.MailToken(player.id), seed, later)
        for player, seed in ((anna, "1"), (anna, "2"), (hide, "3"))
    )
    world.anyone.post("/reset-mails", {"login": "anna"})
    backup = save()
    world.anyone.post("/password-resets", {"token": used, "password": NEW})
    assert "used or voided links: 2" in restore(world, backup)
    assert world.mails("reset") == []
    for token, status in ((used, 422), (voided, 422), (good, 204)):
        world.anyone.post("/password-resets", {"token": token, "password": PASSWORD}, status)


def test_a_second_restore_of_a_later_backup_still_carries_over(world, anna, save):
    first, _, last = save(), save(), save()
    change_password(anna)
    for backup in (first, first, last):
        restore(world, backup)
        assert signs_in(world, "anna", NEW)


def test_a_standby_takes_a_newer_backup_as_it_is(world, make_world, anna, save):
    standby = make_world(secret_key=make.KEY)
    assert "Nothing was carried over" in restore(standby, save())
    change_password(anna)
    token = anna.post("/tokens", {})["token"]
    assert "older than the backup" in restore(standby, save())
    assert signs_in(standby, "anna", NEW) and standby.client(token).get("/me")


def test_another_site_takes_nothing_away(make_world, anna, save):
    other = make_world(secret_key=make.KEY)
    delete(other.player("anna"))
    assert "none of the backup's players" in restore(other, save())
    assert other.client(anna.token).get("/me")["email"] == anna.email


def test_an_emptied_database_is_recovered_whole(world, anna, save):
    backup = save()
    run(world, *(f"DELETE FROM {table.name}" for table in reversed(metadata.sorted_tables)))
    assert "work again" in restore(world, backup)
    assert anna.get("/me")["email"] == anna.email


def test_blocks_unsubscriptions_and_removed_talk_stay(world, anna, hide, save):
    game = world.game(anna, hide, rounds_at_once=2)
    rude, _ = (hide.post(f"/games/{game}/messages", {"text": each}) for each in ("Donkey", "Hi"))
    backup = save()
    anna.delete(f"/games/{game}/messages/{rude['id']}")
    anna.put(f"/me/blocks/{hide.id}")
    anna.put(f"/me/blocks/{world.player('newcomer').id}")
    hide.patch("/me", {"mail": "none"})
    addresses.mute(world.site, "stranger@example.org", "unsubscribed", world.now)
    assert "unsubscriptions: 2, blocks: 1, removed messages: 1" in restore(world, backup)
    assert [each["id"] for each in anna.get("/me/blocks")["items"]] == [hide.id]
    assert hide.get("/me")["mail"] == "none"
    assert addresses.is_muted(world.site, "stranger@example.org")
    assert [each["text"] for each in hide.events(game, "message")] == ["Hi"]
    assert tables_with(world, "Donkey") == set()


def test_an_unsubscription_from_one_game_stays(world, anna, hide, save):
    stopped, ended, kept = (world.game(anna, hide, rounds_at_once=2) for _ in range(3))
    hide.patch("/me", {"mail": "none"})
    for game in (ended, kept):
        profiles.set_game_mail(world.site, hide.id, game, "digest", world.now)
    backup = save()
    profiles.set_game_mail(world.site, anna.id, stopped, "none", world.now)
    profiles.unsubscribe(world.site, hide.id, world.now)
    profiles.set_game_mail(world.site, hide.id, kept, "digest", world.now)
    assert "(unsubscriptions: 2)" in restore(world, backup)
    chosen = sa.text("SELECT game_id, player_id, mail FROM seats WHERE mail IS NOT NULL")
    assert set(world.rows(chosen)) == {(stopped, anna.id, "none"), (kept, hide.id, "digest")}


def test_new_names_stay_even_if_they_were_swapped(world, anna, hide, save):
    rude = world.player("Donkey")
    backup = save()
    operator_actions.rename(world.site, "Donkey", "Dora", world.now)
    for player, name in ((anna, "between"), (hide, "anna"), (anna, "hide")):
        player.patch("/me", {"name": name})
    assert "(new names: 3)" in restore(world, backup)
    assert [each.get("/me")["name"] for each in (anna, hide, rude)] == ["hide", "anna", "Dora"]
    assert signs_in(world, "dora", PASSWORD) and tables_with(world, "onkey") == set()
    world.anyone.post("/players", {"name": "D0ra", "password": PASSWORD}, 409)


def test_a_player_whose_row_was_lost_keeps_a_name_that_another_has_taken(world, anna, hide, save):
    backup = save()
    owned = (table.name for table in reversed(metadata.sorted_tables) if "player_id" in table.c)
    run(world, *(f"DELETE FROM {name} WHERE player_id = '{hide.id}'" for name in owned))
    run(world, f"DELETE FROM players WHERE id = '{hide.id}'")
    anna.patch("/me", {"name": "hide"})
    restore(world, backup)
    assert [each.get("/me")["name"] for each in (anna, hide)] == ["anna", "hide"]


def test_members_stay_removed_and_their_names_hidden(world, anna, hide, save):
    berta, invited = world.player("berta"), world.player("carles", mail=True)
    path = leagues.make(anna, [hide, berta])
    anna.post(f"{path}/members", {"members": [{"player": "carles"}]})
    world.work()
    backup = save()
    entries = [leagues.member(anna.get(path), each)["id"] for each in (hide, invited, berta)]
    for entry in entries[:2]:
        anna.delete(f"{path}/members/{entry}")
    anna.patch(f"{path}/members/{entries[2]}", {"hidden": True})
    hide.patch("/me", {"name": "Rude"})
    last, told = anna.get(path)["members"], len(world.mails("withdrawn"))
    assert "removed members: 2, hidden names: 1" in restore(world, backup)
    assert anna.get(path)["members"] == last and len(world.mails("withdrawn")) == told == 2
    invited.post(f"{path}/join", status=404)
    game = anna.get(path)["tables"][0]["game"]
    assert {each["name"] for each in berta.view(game)["seats"]} & {"hide", "Rude"} == {"hide"}
    hide.post(f"/games/{game}/messages", {"text": "Boo"}, 403)


def test_members_who_left_or_declined_stay_out_and_get_no_turn_mail(world, anna, hide, save):
    berta, invited = world.player("berta"), world.player("carles")
    path = leagues.make(anna, [anna, hide, berta], table_size=3, game={"routine": False})
    anna.post(f"{path}/members", {"members": [{"player": "carles"}]})
    world.work()
    backup = save()
    for each in (hide, invited):
        each.post(f"{path}/decline")
    last, mailed = anna.get(path)["members"], len(world.mails(to=hide))
    assert "(members who left: 2)" in restore(world, backup)
    world.now = max(world.now, time.time())
    world.wait(600)
    assert anna.get(path)["members"] == last and len(world.mails(to=hide)) == mailed


def test_members_that_were_lost_to_damage_are_recovered(world, anna, hide, save):
    path = leagues.make(anna, [anna, hide])
    backup, before = save(), anna.get(path)["members"]
    run(world, "DELETE FROM league_members", "DELETE FROM invitations")
    restore(world, backup)
    assert anna.get(path)["members"] == before


def test_a_league_that_was_closed_or_deleted_is_not_published_again(world, anna, hide, save):
    public = {"visibility": "public", "game": {"visibility": "public"}}
    closed, deleted, still = (leagues.make(anna, [anna, hide], **public) for _ in range(3))
    games = [anna.get(path)["tables"][0]["game"] for path in (closed, deleted, still)]
    backup = save()
    anna.patch(closed, {"visibility": "private"})
    anna.post(f"{deleted}/cancel")
    anna.delete(deleted)
    assert "(private or deleted leagues kept from the public: 2)" in restore(world, backup)
    stranger = world.player("stranger")
    for path, game, status in zip((closed, deleted, still), games, (404, 404, 200), strict=True):
        stranger.get(path, status)
        stranger.get(f"/games/{game}", status)
        assert (anna.get(path)["game"]["visibility"] == "public") == (status == 200)


def test_a_removed_address_stays_removed_on_a_site_with_a_child(world, anna, save):
    anna.post("/me/children", {"name": "Mia"})
    backup = save()
    anna.patch("/me", {"email": "new@example.org", "current_password": PASSWORD})
    addresses.adopt(world.site, anna.id, "new@example.org", world.now)
    assert "damaged" not in restore(world, backup)
    assert [each["email"] for each in anna.get("/me")["addresses"]] == ["new@example.org"]
    assert world.rows(sa.text("SELECT DISTINCT mail_to FROM players")) == [("new@example.org",)]


@pytest.mark.parametrize("guardian_leaves", [False, True])
def test_an_account_that_was_handed_over_stays_the_childs(world, anna, save, guardian_leaves):
    mia = anna.post("/me/children", {"name": "Mia"})["id"]
    guardians = world.client(anna.post(f"/me/children/{mia}/tokens")["token"])
    backup = save()
    addresses.adopt(world.site, mia, "mia@example.org", world.now)
    if guardian_leaves:
        delete(anna)
    assert "accounts handed over to a child: 1" in restore(world, backup)
    guardians.get("/me", 401)
    living = "SELECT guardian_id, mail_to FROM players WHERE name = 'Mia' AND deleted_at IS NULL"
    assert world.rows(sa.text(living)) == [(None, "mia@example.org")]


@pytest.mark.parametrize("damage", ["DROP TABLE addresses", "DELETE FROM addresses"])
def test_a_damaged_table_is_named_and_recovered_and_the_rest_is_carried(world, anna, save, damage):
    backup = save()
    change_password(anna)
    run(world, damage)
    assert "damaged: addresses." in restore(world, backup)
    assert signs_in(world, anna.email, NEW)


def test_a_fault_while_carrying_over_changes_nothing(world, anna, hide, save, monkeypatch):
    backup = save()
    delete(hide)
    world.player("newcomer")
    before = world.dump()
    monkeypatch.setattr(carry_over, "_links", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        restore(world, backup)
    assert world.dump() == before


@pytest.mark.parametrize("version", stored.RELEASES)
def test_a_database_of_any_release_is_read(world, tmp_path, version):
    (backup := tmp_path / "old.backup").write_bytes(stored.read(f"{version}.backup.gz"))
    stored.install(f"{version}.backup.gz", world.site, tmp_path)
    run(world, "UPDATE players SET password_hash = 'changed' WHERE name = 'anna'")
    said = restore(world, backup)
    assert "(new passwords: 1)" in said and "damaged" not in said
    setup.open_database(world.site, migrate=False)


def test_the_operators_are_those_that_the_site_had_last(world, anna, hide, save):
    operators.set_operator(world.site, anna.id, True, world.now)
    backup = save()
    operators.set_operator(world.site, hide.id, True, world.now)
    operators.set_operator(world.site, anna.id, False, world.now)
    said = restore(world, backup)
    assert "demoted operators: 1, new operators: 1" in said and "no operator" not in said
    assert [each.get("/me")["operator"] for each in (anna, hide)] == [False, True]


def test_the_first_operators_link_stays_used(world, anna, save):
    token = operators.first_link(world.site, time.time()).rpartition("/")[2]
    backup = save()
    operators.become_first(world.site, token, world.player("rosa").id, world.now)
    said = restore(world, backup)
    assert "used or voided links: 1" in said and "The site has no operator" in said

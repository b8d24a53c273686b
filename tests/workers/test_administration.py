import json
import time

import pytest

from lamapost_service.accounts import addresses
from lamapost_service.maintenance import setup
from tests.clients import PASSWORD
from tests.workers.running import lamapost


@pytest.fixture
def world(make_world):
    """At the real time, which is what the commands use."""
    made = make_world()
    made.now = time.time() + 600
    setup.require_same_key(made.site)
    return made


def listed(world, *arguments):
    return list(map(json.loads, lamapost(world, *arguments, "--json").stdout.splitlines()))


def test_invite_mails_each_new_address_once_in_the_chosen_language(world, anna):
    addresses.mute(world.site, "gone@example.org", "bounced", world.now)
    wanted = ["new@example.org", " new@EXAMPLE.org", "Anna@example.org", "gone@example.org"]
    assert lamapost(world, "invite", "--locale", "ca", *wanted).stdout.splitlines() == [
        "new@example.org: invited",
        "Anna@example.org: not invited: it is a player's already",
        "gone@example.org: not invited: it has bounced or unsubscribed",
    ]
    assert [(mail["To"], mail["Content-Language"]) for mail in world.mails("welcome")] == [
        ("new@example.org", "ca")
    ]


def test_closed_sign_up_takes_nobody_unasked(make_world):
    body = {"name": "anna", "password": PASSWORD}
    assert make_world(sign_up="invitation").anyone.post("/players", body, 403)


def test_players_are_listed_with_last_seen_and_bounces(world, anna, hide):
    world.player("Núria", email="nuria@example.org")
    world.player("gone").post("/me/deletion", {"password": PASSWORD})
    addresses.mute(world.site, hide.email, "bounced", world.now)
    world.now += 86400
    anna.patch("/me", {"email": "new@example.org", "current_password": PASSWORD})
    rows = listed(world, "players", "list")
    assert [(row["name"], row["address"], row["mail"]) for row in rows] == [
        ("anna", "anna@example.org", "ok"),
        ("hide", "hide@example.org", "bounced"),
        ("Núria", "nuria@example.org", "unconfirmed"),
    ]
    assert rows[0]["last_seen"] > rows[1]["last_seen"]
    heading, row = lamapost(world, "players", "list", "NÚ").stdout.splitlines()
    assert row.index("Núria") == heading.index("NAME")
    assert lamapost(world, "players", "list", "%").stdout == "No players.\n"


def test_resume_mail_undoes_a_bounce_and_mails_the_waiting_turn(world, anna):
    world.game(anna, "easy")
    for address in (anna.email, "guest@example.org"):
        addresses.mute(world.site, address, "bounced", world.now)
    addresses.mute(world.site, "left@example.org", "unsubscribed", world.now)
    world.work()
    for who, address in (("ANNA", anna.email), ("Guest@example.org", "guest@example.org")):
        assert lamapost(world, "players", "resume-mail", who).stdout.startswith(address)
        assert not addresses.is_muted(world.site, address)
    world.work()
    assert len(world.mails("turn", anna.email)) == 2
    for who in ("anna", "left@example.org"):
        assert "by a bounce" in lamapost(world, "players", "resume-mail", who, status=1).stderr


def test_a_disabled_player_is_locked_out_until_enabled(world, anna):
    lamapost(world, "players", "disable", "ANNA")
    anna.get("/me", 401)
    world.anyone.post("/tokens", {"login": "anna", "password": PASSWORD}, 403)
    assert "disabled" in lamapost(world, "players", "reset-link", "anna", status=1).stderr
    assert listed(world, "players", "list")[0]["state"] == "disabled"
    lamapost(world, "players", "enable", anna.email)
    anna.get("/me", 200)


def test_a_new_name_shows_in_running_games(world, anna, hide):
    game = world.game(anna, hide)
    assert lamapost(world, "players", "rename", anna.id, "Aina").stdout == "anna is now Aina.\n"
    world.work()
    assert hide.view(game)["seats"][0]["name"] == "Aina"
    assert hide.events(game, "seat_changed")


def test_a_reset_link_sets_a_password_once_even_with_no_address(world):
    world.player("anna")
    base, _, token = lamapost(world, "players", "reset-link", "anna").stdout.strip().rpartition("/")
    assert base == "http://lamapost.test/reset"
    body = {"token": token, "password": "a new password"}
    world.anyone.post("/password-resets", body, 204)
    world.anyone.post("/password-resets", body, 422)
    world.anyone.post("/tokens", {"login": "anna", "password": "a new password"}, 201)


@pytest.mark.parametrize("started", [False, True])
def test_a_cancelled_game_is_over_for_everyone(world, anna, hide, started):
    game = world.game(anna, hide) if started else anna.create(hide)
    assert [row["id"] for row in listed(world, "games", "list", "anna")] == [game]
    lamapost(world, "games", "cancel", f"http://lamapost.test/games/{game}")
    world.wait(30 * 86400)
    for player in (anna, hide):
        view = player.view(game)
        assert (view["status"], view["to_move"], view["deadline"]) == ("cancelled", None, None)
        assert view["you"]["legal_actions"] == []
        assert player.get("/games", turn="mine")["items"] == []
        assert player.events(game)[-1]["type"] == "game_cancelled"
    assert anna.move(game, {"type": "quit"}, 409)["code"] == "game_not_active"
    assert "was cancelled" in lamapost(world, "games", "cancel", game, status=1).stderr


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["invite", "new@example.org", "not an address"], 2, "not a mail address"),
        (["invite", "a@example.org\nBcc: b@example.org"], 2, "line breaks"),
        (["players", "disable", "nobody"], 1, "No player has"),
        (["players", "disable", "\udcff"], 2, "not allowed"),
        (["players", "rename", "anna", "ＨＩＤＥ"], 1, "already has that name"),
        (["players", "rename", "anna", "a@b"], 2, "cannot contain an @"),
        (["players", "rename", "anna", "x" * 33], 2, "1 to 32"),
        (["players", "list", "--data-dir", "no such folder"], 2, "does not exist"),
        (["games", "cancel", "nothing"], 1, "no such game"),
        (["jobs", "retry"], 2, "or --all"),
        (["jobs", "retry", "nothing"], 1, "No job 'nothing'"),
    ],
)
def test_a_bad_command_names_the_cause_and_changes_nothing(
    world, anna, hide, arguments, status, cause
):
    before = world.dump()
    assert cause in lamapost(world, *arguments, status=status).stderr
    assert world.dump() == before

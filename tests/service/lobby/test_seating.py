import hashlib

import pytest

from lamapost_service.accounts import addresses
from tests.service.rigging import DAY
from tests.service.web.surfing import Surfer

OPEN = {"open": True}


def states(view):
    return [seat["state"] for seat in view["seats"]]


def listed(player, **filters):
    return [view["id"] for view in player.call("GET", "/games", params=filters)["items"]]


def test_a_new_game_seats_its_creator_first_and_has_the_defaults(anna, hide):
    view = anna.view(anna.create(hide, {"email": "guest@example.org"}, OPEN, "easy"))
    assert states(view) == ["joined", "invited", "invited", "open", "joined"]
    assert [seat["name"] for seat in view["seats"]] == ["anna", "hide", None, None, "Easy bot"]
    assert (view["visibility"], view["turn_seconds"], view["bank_seconds"]) == (
        "private",
        DAY,
        2 * DAY,
    )
    assert (view["status"], view["to_move"], view["top_card"]) == ("waiting", None, None)


def test_the_game_starts_when_every_person_has_joined(anna, hide):
    game = anna.create(hide)
    assert listed(hide, invited="true") == [game]
    joined = hide.post(f"/games/{game}/join")
    assert (joined["status"], joined["you"]["seat"], len(joined["you"]["hand"])) == ("active", 1, 6)
    assert hide.post(f"/games/{game}/join", {"entropy": "late"}) == joined
    assert listed(hide, invited="true") == []


def test_a_private_game_does_not_exist_for_others(world, anna, hide):
    game = anna.create(OPEN)
    for path in ("", "/events", "/record", "/orders", "/review", "/recent", "?invite_code=wrong"):
        hide.get(f"/games/{game}{path}", 404)
    for path in ("join", "decline", "cancel", "start", "actions", "messages", "leave", "rematch"):
        hide.post(f"/games/{game}/{path}", status=404)
    assert listed(hide, open="true") == listed(hide, public="true") == []


def test_an_open_seat_in_a_private_game_needs_the_creators_code(world, anna, hide):
    game = anna.create(OPEN)
    code = {"invite_code": anna.view(game)["invite_code"]}
    hide.post(f"/games/{game}/join", {"invite_code": "wrong"}, 404)
    assert hide.get(f"/games/{game}", **code)["commitment"] == anna.view(game)["commitment"]
    assert "invite_code" not in hide.post(f"/games/{game}/join", code)
    assert world.player("late").post(f"/games/{game}/join", code, 409)["code"] == "no_free_seat"


def test_the_lobby_lists_public_games_while_they_have_an_open_seat(anna, hide):
    game = anna.create(OPEN, visibility="public")
    assert listed(hide, open="true") == [game]
    hide.post(f"/games/{game}/join")
    assert (listed(hide, open="true"), listed(hide, public="true")) == ([], [game])


def test_an_invitation_by_address_is_for_whoever_confirms_it(world, anna):
    game = anna.create({"email": "Guest@example.org"})
    pretender = world.player("pretender", email="guest@example.org")
    pretender.post(f"/games/{game}/join", status=404)
    owner = world.player("owner")
    addresses.adopt(world.site, owner.id, "guest@example.org", world.now)
    assert listed(owner, invited="true") == [game]
    assert [event["type"] for event in owner.get("/events")["items"]] == ["invited"]
    assert owner.post(f"/games/{game}/join")["seats"][1]["name"] == "owner"


def test_inviting_an_address_shows_neither_it_nor_whether_it_has_an_account(world, anna, hide):
    known, unknown = (anna.create({"email": each}) for each in (hide.email, "new@example.org"))
    world.work()
    assert anna.view(known)["seats"] == anna.view(unknown)["seats"]
    assert [e["type"] for e in anna.events(known)] == [e["type"] for e in anna.events(unknown)]
    assert "example.org" not in str([anna.view(known), anna.events(known)])
    assert listed(hide, invited="true") == [known]


def test_a_declined_seat_becomes_open(anna, hide):
    game = anna.create(hide)
    anna.post(f"/games/{game}/decline", status=403)
    assert hide.post(f"/games/{game}/decline")["you"] is None
    assert states(anna.view(game)) == ["joined", "open"]
    assert hide.get("/events")["items"][-1]["type"] == "declined"
    hide.get(f"/games/{game}", 404)


@pytest.mark.parametrize(("path", "status"), [("cancel", "cancelled"), ("start", "active")])
def test_only_the_creator_cancels_or_starts_and_only_once(anna, hide, path, status):
    game = anna.create(hide, OPEN)
    hide.post(f"/games/{game}/join")
    hide.post(f"/games/{game}/{path}", status=403)
    assert anna.post(f"/games/{game}/{path}")["status"] == status
    assert anna.post(f"/games/{game}/{path}", status=409)["code"] == "game_not_active"


def test_starting_fills_the_free_seats_with_bots(anna, hide):
    game = anna.create(hide, OPEN, rated=True)
    view = anna.post(f"/games/{game}/start")
    assert [seat["name"] for seat in view["seats"]] == ["anna", "Steady bot 1", "Steady bot 2"]
    assert not view["rated"]
    hide.get(f"/games/{game}", 404)


def test_a_game_that_has_not_started_in_14_days_is_cancelled_after_a_warning(world, anna):
    game = anna.create(OPEN)
    world.wait(14 * DAY - 1)
    assert (anna.view(game)["status"], len(world.mails("expiry", anna))) == ("waiting", 1)
    world.wait(1)
    assert anna.view(game)["status"] == "cancelled"


def test_a_blocked_players_invitation_never_arrives(world, anna, hide):
    hide.put(f"/me/blocks/{anna.id}")
    assert [each["name"] for each in hide.get("/me/blocks")["items"]] == ["anna"]
    for opponent in (hide, {"email": hide.email}):
        assert states(anna.view(anna.create(opponent))) == ["joined", "invited"]
    assert listed(hide) == world.mails(to=hide) == []
    hide.delete(f"/me/blocks/{anna.id}")
    assert anna.create(hide) in listed(hide)


def test_games_are_listed_newest_first_a_page_at_a_time(world, anna):
    games = []
    for _ in range(5):
        world.now += 0.1
        games.insert(0, anna.create(OPEN))
    first = anna.get("/games", limit=3)
    last = anna.get("/games", limit=10**9, after=first["next"])
    assert ([view["id"] for view in first["items"] + last["items"]], last["next"]) == (games, None)


def test_games_are_filtered_by_turn_and_status(world, anna, hide):
    waiting, running = anna.create(OPEN), world.game(anna, hide)
    mover = world.mover(running, anna, hide)
    assert listed(mover, turn="mine") == [running]
    assert listed(hide if mover is anna else anna, turn="mine") == []
    assert listed(anna, status="waiting") == [waiting]


def test_an_idempotency_key_makes_one_game(anna, hide):
    body, key = {"opponents": [OPEN]}, {"Idempotency-Key": "k"}
    first, again = (anna.send("POST", "/games", body, key) for _ in range(2))
    assert (again.status_code, again.headers["Idempotent-Replayed"]) == (201, "true")
    assert listed(anna) == [first.json()["id"]] == [again.json()["id"]]
    anna.post("/games", {**body, "name": "other"}, 422, headers=key)
    assert hide.post("/games", body, headers=key)["id"] != first.json()["id"]


def test_the_record_has_the_committed_secret_and_each_seats_entropy(world, anna, hide):
    game = anna.create(hide, "easy")
    committed = hide.view(game)["commitment"]
    hide.post(f"/games/{game}/join", {"entropy": "k3J"})
    assert anna.get(f"/games/{game}/record", 409)["code"] == "game_not_finished"
    world.finish(game, anna, hide)
    fairness = anna.get(f"/games/{game}/record")["fairness"]
    assert fairness["entropy"] == ["", "k3J", ""]
    assert hashlib.sha256(bytes.fromhex(fairness["secret"])).hexdigest() == committed


@pytest.mark.parametrize("rounds", [None, 2])
def test_a_public_table_does_not_name_a_guest_to_outsiders(world, anna, hide, rounds):
    guest, outsider = {"email": "olga@example.org", "name": "Olga"}, world.player("berta")
    game = anna.create(guest, hide, {"open": True}, visibility="public", rounds_at_once=rounds)
    paths = [f"/games/{game}", f"/games/{game}/events", "/games?open=true", "/matches?public=true"]
    if match := anna.view(game)["match"]:
        paths.append(f"/matches/{match['id']}")
    seen = [str(outsider.get(path)) for path in paths]
    surfer = Surfer(world).sign_in(outsider)
    seen += [surfer.open(path).text for path in ("/", f"/games/{game}")]
    assert "anna" in seen[0] and "anna" in seen[-1] and "Olga" not in str(seen)
    assert [each.view(game)["seats"][1]["name"] for each in (anna, hide)] == ["Olga"] * 2

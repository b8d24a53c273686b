"""A stranger cannot reach a child, and a child or a guest reaches only their own tables."""

import pytest

from lamapost_service.accounts import addresses, profiles, tokens
from lamapost_service.invitations import site as site_invitations
from tests.clients import PASSWORD

NOBODY = "0" * 24


def ways_out(world, host):
    """Calls that reach beyond one's own tables."""
    public = host.create({"open": True}, visibility="public")
    shared = host.post("/games", {"opponents": [{"open": True}]})
    return [
        ("POST", "/games", {"opponents": [{"bot": "easy"}]}),
        ("POST", "/games", {"opponents": [{"email": "x@example.org"}]}),
        ("POST", f"/games/{public}/join", None),
        ("POST", f"/games/{shared['id']}/join", {"invite_code": shared["invite_code"]}),
        ("POST", "/leagues", {"name": "Club"}),
        ("POST", "/webhooks", {"url": "https://example.org/hook"}),
        ("POST", "/me/children", {"name": "Doll"}),
        *(
            ("GET", path, None)
            for path in (
                *("/players", f"/players/{host.id}", f"/players/{host.id}/games", "/leaderboard"),
                *("/games?open=true", "/games?public=true", "/matches?public=true"),
                "/leagues?public=true",
            )
        ),
    ]


def test_to_a_stranger_a_child_is_a_player_who_does_not_exist(world, anna, hide, mia):
    world.game(anna, mia.seat, hide)
    waiting = hide.create({"open": True})
    league = hide.post("/leagues", {"name": "Club"})["id"]

    def answers(id, name):
        calls = [
            *(("GET", path, None) for path in (f"/players/{id}", f"/players/{id}/games")),
            ("GET", f"/players?q={name}", None),
            *((method, f"/me/blocks/{id}", None) for method in ("PUT", "DELETE")),
            ("POST", f"/games/{waiting}/join", {"player_id": id}),
            ("POST", "/tokens", {"login": name, "password": PASSWORD}),
            *(("POST", path, {"login": name}) for path in ("/sign-in-mails", "/reset-mails")),
            ("PATCH", f"/me/children/{id}", {"name": "Mine"}),
            ("DELETE", f"/me/children/{id}", None),
            ("DELETE", f"/me/children/{id}/tokens", None),
            *(("POST", f"/me/children/{id}/{what}", None) for what in ("tokens", "sign-in-links")),
        ]
        for who in ({"player_id": id}, {"player": name}):
            calls.append(("POST", "/games", {"opponents": [who]}))
            calls.append(("PUT", f"/games/{waiting}/seats/1", who))
            calls.append(("POST", f"/leagues/{league}/members", {"members": [who]}))
        sent = (hide.send(*call) for call in calls)
        return [(r.status_code, r.text.replace(id, "").replace(name, "")) for r in sent]

    before = world.dump()
    assert answers(mia.id, "Mia") == answers(NOBODY, "Zoe")
    assert world.dump() == before
    assert [each["name"] for each in hide.get("/players")["items"]] == ["anna", "hide"]
    hide.post("/me/children", {"name": "Mia"}, 201)
    world.player("Mia")


def test_a_childs_token_only_plays(world, anna, hide, mia):
    game = world.game(anna, mia.seat, rounds_at_once=1)
    world.finish(game, anna, mia)
    calls = [
        *ways_out(world, hide),
        ("POST", f"/games/{game}/rematch", None),
        ("POST", "/tokens", {}),
        ("PATCH", "/me", {"name": "Mine"}),
        ("POST", "/me/deletion", None),
        ("GET", "/me/export", None),
        ("POST", f"{mia.path}/tokens", None),
    ]
    before = world.dump()
    assert [call for call in calls if mia.send(*call).status_code != 403] == []
    assert world.dump() == before
    link = anna.post(f"{mia.path}/sign-in-links")["url"].rpartition("/")[2]
    assert world.anyone.post("/sign-ins", {"token": link})["scopes"] == ["play"]
    anna.delete(f"{mia.path}/tokens", 204)
    mia.get("/me", 401)


@pytest.mark.parametrize("kind", [{"visibility": "public"}, {"rated": True}])
def test_a_child_is_in_no_public_or_rated_game_or_league(world, anna, hide, mia, kind):
    own = anna.create({"open": True}, **kind)
    theirs = hide.post("/games", {"opponents": [{"open": True}], **kind})
    code, before = {"invite_code": theirs["invite_code"]}, world.dump()
    for refusal in (
        anna.post("/games", {"opponents": [mia.seat], **kind}, 422),
        anna.put(f"/games/{own}/seats/1", mia.seat, 422),
        anna.post(f"/games/{theirs['id']}/join", mia.seat | code, 422),
        anna.post("/leagues", {"name": "Club", "members": [mia.seat]}, 422),
    ):
        assert "only in private games" in str(refusal)
    assert world.dump() == before


def test_a_guardian_seats_a_child_by_id_or_name_who_has_then_joined(world, anna, mia):
    assert anna.view(anna.create({"player": "mia"}))["status"] == "active"
    anna.post("/games", {"opponents": [mia.seat, mia.seat]}, 422)
    view = anna.put(f"/games/{anna.create({'open': True})}/seats/1", mia.seat)
    assert (view["status"], [seat["child"] for seat in view["seats"]]) == ("active", [False, True])
    assert not world.mails("invitation")


def test_a_child_takes_a_free_seat_before_the_guardians_own(anna, hide, mia, adopt):
    made = hide.post("/games", {"opponents": [{"player": "anna"}, {"open": True}]})
    join, code = f"/games/{made['id']}/join", {"invite_code": made["invite_code"]}
    for _ in range(2):
        assert anna.post(join, mia.seat | code)["you"]["seat"] == 2
    view = anna.post(join, adopt(anna, "Leo").seat)
    assert [seat["name"] for seat in view["seats"]] == ["hide", "Leo", "Mia"]
    assert view["status"] == "active"


def test_a_child_sits_only_where_the_guardian_could(anna, hide, mia):
    made = hide.post("/games", {"opponents": [{"open": True}]})
    anna.post(f"/games/{made['id']}/join", mia.seat, 404)
    hide.put(f"/me/blocks/{anna.id}")
    anna.post(f"/games/{made['id']}/join", mia.seat | {"invite_code": made["invite_code"]}, 403)


@pytest.mark.parametrize("guardian_first", [True, False])
@pytest.mark.slow
def test_only_the_guardian_brings_a_child_to_a_rematch(world, anna, hide, mia, guardian_first):
    game = world.game(anna, mia.seat, hide, rounds_at_once=1)
    world.finish(game, anna, hide, mia, turns=0)
    first, second = (anna, hide) if guardian_first else (hide, anna)
    again = first.post(f"/games/{game}/rematch")
    assert (mia.id in [seat["player_id"] for seat in again["seats"]]) == guardian_first
    assert second.post(f"/games/{game}/rematch")["status"] == "active"
    assert mia.view(again["id"])["you"]


def test_a_guest_does_not_seat_the_hosts_child_at_a_live_rematch(world, anna, hide, mia):
    game = anna.create(mia.seat, {"player_id": hide.id}, live=True, ends_at=10)
    hide.post(f"/games/{game}/join")
    anna.post(f"/games/{game}/start")
    world.finish(game, anna, hide, mia, turns=0)
    again = hide.post(f"/games/{game}/rematch")
    assert mia.id not in [seat["player_id"] for seat in again["seats"]]
    seats = anna.post(f"/games/{game}/rematch")["seats"]
    assert [seat["state"] for seat in seats] == ["joined"] * 3 and mia.view(again["id"])["you"]


def test_blocks_hold_for_children_on_both_sides(world, anna, hide, mia):
    game = world.game(anna, mia.seat, hide)
    for each in (mia, hide):
        each.post(f"/games/{game}/messages", {"text": each.name})
    anna.put(f"/me/blocks/{hide.id}")
    assert [each["text"] for each in mia.events(game, "message")] == ["Mia"]
    assert len(hide.events(game, "message")) == 2
    hide.put(f"/me/blocks/{anna.id}")
    assert [each["text"] for each in hide.events(game, "message")] == ["hide"]


@pytest.fixture
def guest(world, anna):
    player_id = profiles.make_table_guest(world.site, "Oma", "en", "UTC", world.now, anna.id)
    guest = world.client(tokens.issue(world.site, player_id, world.now)["token"])
    guest.id = player_id
    return guest


def test_a_guest_is_limited_only_on_a_closed_site_and_an_address_does_not_lift_that(
    world, anna, guest, close_site
):
    guest.create("easy")
    close_site()
    guest.patch("/me", {"email": "oma@example.org"})
    addresses.adopt(world.site, guest.id, "oma@example.org", world.now)
    guest.patch("/me", {"password": PASSWORD}, 422)
    assert [call for call in ways_out(world, anna) if guest.send(*call).status_code != 403] == []


@pytest.mark.parametrize("by_operator", [False, True])
def test_an_invitation_to_their_address_admits_a_guest(world, anna, guest, close_site, by_operator):
    close_site()
    addresses.adopt(world.site, guest.id, "oma@example.org", world.now)
    if by_operator:
        wanted = [site_invitations.Newcomer("oma@example.org")]
        site_invitations.invite(world.site, wanted, False, world.now)
    else:
        guest.post(f"/games/{anna.create({'email': 'oma@example.org'})}/join")
    guest.create("easy")

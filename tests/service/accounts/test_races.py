"""A change to an account comes wholly before a reset, a disabling or a deletion, or is refused."""

import pytest
import sqlalchemy as sa

from lamapost_service.accounts import addresses, mail_tokens, names, passwords, profiles, recovery
from lamapost_service.errors import ServiceError
from lamapost_service.games import seats
from lamapost_service.incoming_mail import receiving
from lamapost_service.leagues import inviting
from lamapost_service.lobby import starting
from lamapost_service.moderation import operator_actions
from lamapost_service.privacy import address_traces, deletion
from lamapost_service.store import people
from lamapost_service.store.models import MailTokenRow, MemberRow
from tests.clients import PASSWORD
from tests.oauth_apps import App, answer
from tests.push_devices import Device
from tests.receivers import LOOPBACK, Network
from tests.service.accounts.racing import in_the_middle, just_before, locks_out_of_order
from tests.service.incoming_mail.post import reply_to
from tests.service.web.surfing import Surfer, link

PROOF = {"current_password": PASSWORD}
BOTS = {"opponents": [{"bot": "easy"}]}


@pytest.fixture
def world(make_world, monkeypatch):
    Network(monkeypatch)
    return make_world(webhook_allow=LOOPBACK)


def token(world, purpose, player):
    return link(world, purpose, player).rpartition("/")[2]


def reset(world, player):
    recovery.reset(world.site, token(world, "reset", player), "another password", world.now)


def disable(world, player):
    operator_actions.set_disabled(world.site, player.id, True, world.now)


def delete(world, player):
    deletion.confirm_deletion(world.site, token(world, "delete", player), world.now)


@pytest.fixture
def overtaken(world, monkeypatch):
    """Does `act`, with `other` before the first call of a function. `act` must change nothing."""

    def rows():
        # These two note only that a mail came in.
        return world.dump() | {"receipts": [], "facts": []}

    def run(act, other, module=world.site.db, name="write"):
        then = []
        just_before(monkeypatch, module, name, lambda: (other(), then.append(rows())))
        result = act()
        assert [rows()] == then
        return result

    return run


@pytest.mark.parametrize("end", [reset, disable, delete])
def test_a_call_whose_token_ends_while_it_is_under_way_changes_nothing(world, hide, overtaken, end):
    public = hide.create({"open": True}, visibility="public")
    league = hide.post("/leagues", {"name": "Club", "visibility": "public"})["id"]
    with Device() as device:
        calls = [
            ("POST", "/tokens", {}),
            ("POST", "/webhooks", {"url": device.url}),
            ("POST", "/push-subscriptions", device.subscription),
            ("POST", "/me/addresses", {"email": "more@example.org", **PROOF}),
            ("PATCH", "/me", {"name": "another"}),
            ("PATCH", "/me", {"password": "a third password", **PROOF}),
            ("PUT", f"/me/blocks/{hide.id}", None),
            ("POST", "/games", BOTS),
            ("POST", "/games", BOTS | {"rounds_at_once": 2}),
            ("POST", f"/games/{public}/join", None),
            ("POST", "/leagues", {"name": "Mine"}),
            ("POST", f"/leagues/{league}/join", None),
            ("POST", "/me/deletion", {"password": PASSWORD}),
        ]
        for number, call in enumerate(calls):
            anna = world.player(f"anna{number}")
            hide.post(f"/leagues/{league}/members", {"members": [{"player": anna.name}]})
            # The token's first use is noted in a transaction of its own.
            anna.get("/me")
            overtaken(lambda: anna.call(*call, 401), lambda: end(world, anna))  # noqa: B023


@pytest.mark.parametrize("end", [reset, disable, delete])
def test_a_sign_in_that_is_under_way_gives_no_token(world, overtaken, end):
    anna, hide, jo = (world.player(name, mail=True) for name in ("anna", "hide", "jo"))
    body = {"login": "anna", "password": PASSWORD}
    by_password = lambda: world.anyone.send("POST", "/tokens", body)  # noqa: E731
    assert overtaken(by_password, lambda: end(world, anna)).status_code in (401, 403)
    mailed = {"token": token(world, "sign-in", hide)}
    overtaken(lambda: world.anyone.post("/sign-ins", mailed, 422), lambda: end(world, hide))
    surfer = Surfer(world)
    surfer.open(link(world, "sign-in", jo))
    overtaken(lambda: surfer.press("Sign in", 404), lambda: end(world, jo), recovery, "sign_in")


@pytest.mark.parametrize("end", [reset, disable, delete])
def test_a_form_whose_sign_in_ends_while_it_is_under_way_changes_nothing(
    world, anna, surfer, overtaken, end
):
    page = surfer.open("/settings/programs")
    fields = next(
        b.form["fields"] for b in page.buttons if "make_token" in b.form["fields"].values()
    )
    send = lambda: surfer.http.post("/settings/programs", data=fields)  # noqa: E731
    assert overtaken(send, lambda: end(world, anna), recovery.tokens, "issue").status_code == 403


@pytest.mark.parametrize("end", [reset, disable, delete])
def test_an_oauth_code_that_is_being_exchanged_gives_no_token(world, anna, surfer, overtaken, end):
    app = App(world.http)
    code = app.code_in(answer(surfer, app.consent_url()))
    with pytest.raises(Exception, match="invalid_grant"):
        overtaken(lambda: app.exchange(code), lambda: end(world, anna))


@pytest.mark.parametrize(
    "call",
    [
        ("PATCH", "/me", {"password": "a third password", **PROOF}),
        ("PATCH", "/me", {"email": "more@example.org", **PROOF}),
        ("POST", "/me/addresses", {"email": "more@example.org", **PROOF}),
        ("POST", "/me/deletion", {"password": PASSWORD}),
    ],
)
def test_a_password_that_is_changed_after_its_check_proves_nothing(anna, overtaken, call):
    anna.get("/me")
    change = {"password": "another password", **PROOF}
    overtaken(lambda: anna.call(*call, 403), lambda: anna.patch("/me", change))


def test_no_password_is_hashed_with_a_lock_held(world, anna, monkeypatch):
    held = []
    for name in ("hashed", "matches"):
        real = getattr(passwords, name)
        noted = lambda *given, real=real: held.append(world.site.db._open.get()) or real(*given)  # noqa: E731
        monkeypatch.setattr(passwords, name, noted)
    anna.patch("/me", {"password": "a third password", **PROOF})
    anna.post("/me/deletion", {"password": "a third password"})
    assert len(held) >= 3 and not any(held)


@pytest.mark.parametrize("end", [disable, delete])
def test_a_reply_that_is_being_read_does_nothing(world, turn, overtaken, end):
    raw = reply_to(turn.mail, "rename another\nsay hello")
    overtaken(lambda: receiving.receive(world.site, raw, world.now), lambda: end(world, turn.mover))


def test_an_operators_rename_does_not_undo_the_anonymous_name(world, anna, overtaken):
    with pytest.raises(ServiceError, match="No player has the name"):
        overtaken(
            lambda: operator_actions.rename(world.site, "anna", "another", world.now),
            lambda: delete(world, anna),
        )
    assert people.get(world.site.db, anna.id).name.startswith("Former player")


def test_a_mail_that_is_being_written_leaves_no_token_of_a_deleted_player(world, anna, monkeypatch):
    world.anyone.post("/reset-mails", {"login": "anna"})
    just_before(monkeypatch, mail_tokens, "store", lambda: delete(world, anna))
    world.work()
    assert world.rows(sa.select(MailTokenRow)) == []


def test_a_deletion_waits_for_a_rename_and_then_undoes_it(world, anna, monkeypatch):
    mailed = token(world, "delete", anna)
    deleting = lambda: deletion.confirm_deletion(world.site, mailed, world.now)  # noqa: E731
    with in_the_middle(world, monkeypatch, names, "require_available", deleting):
        anna.patch("/me", {"name": "another"})
    assert people.get(world.site.db, anna.id).name.startswith("Former player")


def test_a_deletion_waits_for_a_new_game_and_then_calls_it_off(world, anna, hide, monkeypatch):
    with in_the_middle(world, monkeypatch, seats, "assign", lambda: delete(world, anna)):
        game = anna.create(hide)
    world.work()
    assert hide.view(game)["status"] == "cancelled"


def test_a_reset_waits_for_a_new_token_and_then_ends_it(world, anna, monkeypatch):
    anna.get("/me")
    with in_the_middle(world, monkeypatch, recovery.tokens, "_show", lambda: reset(world, anna)):
        made = anna.post("/tokens", {})["token"]
    world.client(made).get("/me", 401)


def test_a_player_who_is_deleted_while_being_invited_holds_no_seat(
    make_world, postgres, monkeypatch
):
    # On SQLite the deletion would have to wait.
    world = make_world(database_url=postgres.new_database())
    anna, hide = world.player("anna"), world.player("hide")
    just_before(monkeypatch, starting, "start_if_full", lambda: delete(world, hide))
    game = anna.create(hide)
    world.work()
    assert anna.view(game)["seats"][1]["state"] == "open"


@pytest.mark.parametrize("deletion_is_first", [True, False])
def test_a_player_who_is_deleted_while_being_asked_to_a_league_is_no_member(
    make_world, postgres, monkeypatch, deletion_is_first
):
    world = make_world(database_url=postgres.new_database())
    anna, hide = world.player("anna"), world.player("hide")
    league = anna.post("/leagues", {"name": "Club"})["id"]
    asking = f"/leagues/{league}/members", {"members": [{"player": "hide"}]}
    if deletion_is_first:
        just_before(monkeypatch, inviting._Roster, "add", lambda: delete(world, hide))
        anna.post(*asking, 422)
    else:
        just_before(monkeypatch, address_traces, "erase", lambda: anna.post(*asking))
        delete(world, hide)
    assert world.rows(sa.select(MemberRow).filter_by(player_id=hide.id)) == []


def test_an_address_that_was_added_before_a_reset_cannot_be_confirmed_after_it(world, anna):
    anna.post("/me/addresses", {"email": "more@example.org", **PROOF})
    mail_token = mail_tokens.MailToken(anna.id, address="more@example.org")
    reset(world, anna)
    with pytest.raises(ServiceError):
        addresses.confirm(world.site, mail_token, world.now)
    assert [each["email"] for each in addresses.listing(world.site, anna.id)] == [anna.email]


def test_locks_are_taken_in_one_order(world, anna, hide, monkeypatch):
    faults, jo = locks_out_of_order(world, monkeypatch), world.player("jo")
    world.finish(world.game(anna, hide, rated=True, rounds_at_once=2), anna, hide)
    quick = {"rounds_at_once": 2, "stand_in_level": "easy"}
    for other in (hide, jo, hide):
        members = [{"player": "anna"}, {"player": other.name}]
        league = anna.post("/leagues", {"name": "Club", "members": members, "game": quick})["id"]
        other.post(f"/leagues/{league}/join")
        anna.post(f"/leagues/{league}/start")
        other.create({"email": anna.email})
    addresses.adopt(world.site, anna.id, "more@example.org", world.now)
    jo.create({"email": "more@example.org"})
    jo.create(hide)
    jo.create(hide)
    jo.put(f"/me/blocks/{hide.id}")
    profiles.unsubscribe(world.site, anna.id, world.now)
    anna.post(f"/leagues/{league}/cancel")
    anna.post("/me/deletion", {"password": PASSWORD})
    world.work()
    assert faults == []

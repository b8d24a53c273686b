import pytest
import sqlalchemy as sa

from lamapost_service.games.model.events import TYPES
from lamapost_service.store.models import JobRow, PlayerRow
from tests.clients import PASSWORD
from tests.receivers import LOOPBACK


def hooked(world, player):
    return "webhook" in world.rows(sa.select(PlayerRow).filter_by(id=player.id))[0].channels


def test_secret_is_shown_once_and_stored_nowhere(world, anna, receiver):
    made = anna.post("/webhooks", {"url": receiver.url, "events": ["message", "message"]}, 201)
    secret = made.pop("secret")
    assert made["events"] == ["message"]
    assert anna.get("/webhooks")["items"] == [made] == [anna.get(f"/webhooks/{made['id']}")]
    assert secret.removeprefix("whsec_") not in str(world.dump())
    assert anna.post("/webhooks", {"url": receiver.url})["secret"] != secret


def test_player_is_hooked_exactly_while_a_webhook_is_on(world, anna, hide, hook, receiver):
    other = "/webhooks/" + anna.post("/webhooks", {"url": receiver.url})["id"]
    anna.delete(other, 204)
    assert (hooked(world, anna), hooked(world, hide)) == (True, False)
    for active in (False, False, True):
        assert anna.patch(hook, {"active": active})["active"] == hooked(world, anna) == active
    anna.delete(hook)
    assert not hooked(world, anna)


def test_another_players_webhook_is_not_found(world, anna, hide, hook, receiver):
    delivery = anna.post(f"{hook}/test", status=202)["id"]
    own = "/webhooks/" + hide.post("/webhooks", {"url": receiver.url})["id"]
    before = world.dump()
    hide.get(hook, 404)
    hide.get(f"{hook}/deliveries", 404)
    hide.patch(hook, {"active": False}, 404)
    hide.delete(hook, 404)
    hide.post(f"{hook}/test", status=404)
    hide.post(f"{hook}/deliveries/{delivery}/resend", status=404)
    hide.post(f"{own}/deliveries/{delivery}/resend", status=404)
    assert world.dump() == before


def test_a_read_token_has_no_webhooks(world, anna, hook, receiver):
    reader = world.client(anna.post("/tokens", {"scopes": ["read"]})["token"])
    reader.post("/webhooks", {"url": receiver.url}, 403)
    reader.get(f"{hook}/deliveries", 403)


def test_a_play_token_has_only_its_own_webhooks_and_they_end_with_it(world, anna, hook, receiver):
    player, other = (
        world.client(anna.post("/tokens", {"scopes": ["play"]})["token"]) for _ in range(2)
    )
    made = player.post("/webhooks", {"url": receiver.url + "/own"}, 201)
    own = f"/webhooks/{made['id']}"
    assert player.get("/webhooks")["items"] == [player.get(own)] == [anna.get(own)]
    for caller, path in ((player, hook), (other, own)):
        caller.get(f"{path}/deliveries", 404)
        caller.patch(path, {"url": receiver.url + "/elsewhere"}, 404)
        caller.post(f"{path}/test", status=404)
        caller.delete(path, 404)
    player.post(f"{own}/test", status=202)
    player.delete("/tokens/current", 204)
    anna.get(own, 404)
    anna.create({"open": True})
    world.work()
    assert {each.path for each in receiver.got} == {"/hook"}


def test_a_webhook_falls_silent_when_its_token_expires(world, anna, receiver):
    brief = {"scopes": ["play"], "expires_at": "2027-01-04T13:00:00Z"}
    world.client(anna.post("/tokens", brief)["token"]).post("/webhooks", {"url": receiver.url})
    world.wait(3600)
    anna.create({"open": True})
    world.work()
    assert receiver.got == []


def test_a_webhook_made_with_account_outlives_its_token(world, anna, hook, receiver):
    other = world.client(anna.post("/tokens", {})["token"])
    anna.delete("/tokens/current")
    other.create({"open": True})
    world.work()
    assert len(receiver.got) == 1


def test_a_changed_webhook_keeps_its_secret_and_what_it_is_owed(world, anna, hook, receiver):
    receiver.answer = 500
    anna.post(f"{hook}/test")
    world.work()
    receiver.answer = 204
    assert anna.patch(hook, {"url": receiver.url + "/new"})["failing_since"] is None
    world.work()
    old, new = receiver.got
    assert (new.path, new.headers) == ("/hook/new", old.headers)


def test_a_change_touches_only_what_it_names(anna, hook):
    before = anna.get(hook)
    assert anna.patch(hook, {"events": ["message"]}) == before | {"events": ["message"]}
    assert anna.patch(hook, {"format": "ntfy"})["events"] == ["message"]
    assert anna.patch(hook, {"format": "json", "events": None}) == before


def test_a_changed_url_passes_the_guard_or_nothing_changes(anna, hook):
    before = anna.get(hook)
    problem = anna.patch(hook, {"url": "ftp://127.0.0.1/", "active": False}, 422)
    assert problem["errors"].keys() == {"url"} and anna.get(hook) == before


@pytest.mark.parametrize(
    "wrong",
    [{"events": []}, {"events": ["yourturn"]}, {"events": "action"}, {"format": "xml"}, {"url": 4}],
)
def test_wrong_field_is_named(anna, receiver, wrong):
    problem = anna.post("/webhooks", {"url": receiver.url, **wrong}, 422)
    assert problem["errors"].keys() == wrong.keys()
    assert anna.get("/webhooks")["items"] == []


def test_player_has_at_most_ten_webhooks(anna, receiver):
    for _ in range(10):
        anna.post("/webhooks", {"url": receiver.url}, 201)
    assert "Delete one" in anna.post("/webhooks", {"url": receiver.url}, 422)["detail"]


def test_tests_are_rate_limited(make_world, receiver):
    anna = make_world(webhook_allow=LOOPBACK, rate_limits="on").player("anna")
    hook = anna.post("/webhooks", {"url": receiver.url})["id"]
    statuses = [anna.send("POST", f"/webhooks/{hook}/test").status_code for _ in range(21)]
    assert statuses == [202] * 20 + [429]


def test_deliveries_are_paged_newest_first(world, anna, hide, hook):
    world.game(anna, hide)
    listed, after = [], {}
    while after is not None:
        page = anna.get(f"{hook}/deliveries", limit=2, **after)
        listed += [each["event"] for each in page["items"]]
        after = page["next"] and {"after": page["next"]}
    assert listed == anna.get("/events")["items"][::-1]


@pytest.mark.parametrize("ending", ["webhook", "switch", "account"])
def test_nothing_pending_is_sent_once_a_webhook_is_gone(world, anna, hook, receiver, ending):
    anna.post(f"{hook}/test")
    anna.create("steady")
    {
        "webhook": lambda: anna.delete(hook),
        "switch": lambda: anna.patch(hook, {"active": False}),
        "account": lambda: anna.post("/me/deletion", {"password": PASSWORD}),
    }[ending]()
    world.wait(60)
    assert receiver.got == []
    assert world.rows(sa.select(JobRow).filter_by(kind="webhook")) == []


def test_every_type_of_event_can_be_chosen(anna, receiver):
    assert anna.post("/webhooks", {"url": receiver.url, "events": [*TYPES]})["events"] == [*TYPES]

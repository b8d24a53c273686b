import base64
import subprocess
import sys

import pytest

from lamapost_service.notifications.push import subscriptions
from tests.clients import PASSWORD
from tests.push_devices import decode, encode
from tests.service.web.surfing import Surfer, link

PATH = "/push-subscriptions"


def listed(player):
    return [each["id"] for each in player.get(PATH)["items"]]


def stored(world):
    return world.dump()["push_subscriptions"]


def turn_on(surfer, device):
    surfer.open("/settings/notifications")
    given = {"endpoint": device.url, **device.subscription["keys"]}
    return surfer.press("Turn on for this device", **given)


def test_the_site_key_follows_from_the_secret_key(make_world):
    def key(secret):
        return make_world(secret_key=secret).player("anna").get("/push-key")["public_key"]

    first = key("a" * 64)
    assert first == key("a" * 64) != key("b" * 64)
    assert len(decode(first)) == 65


@pytest.mark.slow
def test_starting_loads_none_of_the_push_libraries():
    script = "import sys, lamapost_service.app, lamapost_workers.background.handlers\n"
    script += "print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "lamapost_service.notifications.push.encryption" in loaded
    assert not {"http_ece", "joserfc", "cryptography"} & set(loaded)


def test_every_call_needs_the_scope_play(world, anna, phone):
    reader = world.client(anna.post("/tokens", {"scopes": ["read"]})["token"])
    reader.get("/push-key", 403)
    reader.get(PATH, 403)
    reader.post(PATH, phone.subscription, 403)
    reader.post(f"{PATH}/{phone.id}/test", status=403)
    reader.delete(f"{PATH}/{phone.id}", 403)


def test_only_its_owner_sees_tests_or_ends_a_subscription(anna, hide, phone):
    hide.post(f"{PATH}/{phone.id}/test", status=404)
    hide.delete(f"{PATH}/{phone.id}", 404)
    assert (listed(anna), listed(hide)) == ([phone.id], [])
    anna.delete(f"{PATH}/{phone.id}", 204)
    assert listed(anna) == []


def test_bad_input_names_its_cause_and_changes_nothing(world, anna, device, network):
    good = device.subscription
    point = decode(good["keys"]["p256dh"])
    network.names["push.example.org"] = ["127.0.0.2"]
    keys = {
        "p256dh": [
            "",
            "é",
            "a*b",
            7,
            encode(point[:-1]),
            encode(point[:33] + bytes(32)),
            "A" * 600,
        ],
        "auth": ["", "A", encode(bytes(15)), encode(bytes(17)), None],
    }
    others = {
        "endpoint": ["", "push", "ftp://127.0.0.1/", f"{device.url}/é", f"{device.url}\r\nA: b"],
        "keys": [None, "key", {}],
        "expirationTime": ["soon", -1, True],
    }
    others["endpoint"] += ["https://push.example.org/", "http://a:b@127.0.0.1/"]
    bad = [
        (k, good | {"keys": good["keys"] | {k: v}}) for k, values in keys.items() for v in values
    ]
    bad += [(k, good | {k: v}) for k, values in others.items() for v in values]
    anna.get("/me")
    before = world.dump()
    for cause, body in bad:
        assert cause in anna.post(PATH, body, 422)["detail"], body
    assert world.dump() == before and network.dialled == []


def test_keys_in_padded_plain_base64_and_an_expiry_are_ordinary(world, anna, device):
    keys = device.subscription["keys"]
    keys |= {name: base64.b64encode(decode(key)).decode() for name, key in keys.items()}
    device.subscription["expirationTime"] = 1893456000000
    anna.post(f"{PATH}/{device.subscribe(anna).id}/test", status=202)
    world.work()
    assert device.bodies == ["Notifications work on this device."]


def test_an_endpoint_posted_again_keeps_its_id_and_takes_the_new_keys(world, anna, phone, device):
    assert anna.post(PATH, phone.subscription | {"keys": device.subscription["keys"]}, 201) == {
        "id": phone.id
    }
    assert listed(anna) == [phone.id]
    assert device.subscription["keys"]["auth"] in stored(world)[0]


def test_an_endpoint_moves_to_whoever_posts_it_and_gets_nothing_more_of_the_other(
    world, anna, hide, phone
):
    anna.post(f"{PATH}/{phone.id}/test", status=202)
    phone.subscribe(hide)
    world.game(anna, "steady")
    assert (listed(anna), listed(hide), phone.got) == ([], [phone.id], [])


def test_a_player_has_at_most_ten_devices(anna, phone):
    for number in range(1, subscriptions.MOST):
        anna.post(PATH, phone.subscription | {"endpoint": f"{phone.url}/{number}"}, 201)
    refused = anna.post(PATH, phone.subscription | {"endpoint": f"{phone.url}/more"}, 422)
    assert "10 devices" in refused["detail"]
    phone.subscribe(anna)


def test_signing_out_ends_that_browsers_subscription_alone(world, anna, phone, device):
    surfer = Surfer(world).sign_in(anna)
    assert "Notifications are on." in turn_on(surfer, device).text
    assert len(listed(anna)) == 2
    surfer.press("Sign out")
    assert listed(anna) == [phone.id]


@pytest.mark.parametrize("ending", ["reset", "deletion"])
def test_a_password_reset_or_deleting_the_account_ends_them_all(world, anna, phone, ending):
    assert stored(world)
    if ending == "reset":
        Surfer(world).http.post(link(world, "reset", anna), data={"password": "another password"})
    else:
        anna.post("/me/deletion", {"password": PASSWORD}, 204)
    assert stored(world) == []


def test_the_export_has_the_devices_without_their_keys(anna, phone):
    export = anna.get("/me/export")
    assert [each["endpoint"] for each in export["push_subscriptions"]] == [phone.url]
    assert phone.subscription["keys"]["auth"] not in str(export)


def test_the_page_names_a_device_and_shows_why_its_test_failed(world, anna, device):
    surfer = Surfer(world).sign_in(anna)
    surfer.http.headers["User-Agent"] = "Mozilla/5.0 (Linux; Android 16) Chrome/150 Safari/537.36"
    assert "Chrome, Android" in turn_on(surfer, device).text
    device.answer = 500
    surfer.press("Send a test")
    world.wait(3600)
    assert len(device.got) == 1
    assert "The receiver answered 500." in surfer.open("/settings/notifications").text
    surfer.press("Turn off")
    assert listed(anna) == []


def test_fetching_the_service_worker_leaves_a_note_for_the_next_page(world, anna, phone):
    surfer = Surfer(world).sign_in(anna)
    (button,) = (b for b in surfer.open("/settings/notifications").buttons if b.text == "Turn off")
    surfer.http.post(button.form["action"], data=button.form["fields"], follow_redirects=False)
    surfer.http.get("/service-worker.js").raise_for_status()
    assert "Notifications are off" in surfer.open("/settings/notifications").text

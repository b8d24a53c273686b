"""The pages for developers say what the code does."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from lamapost_service.common.limits import RATES
from lamapost_service.errors import STATUS
from tests import spec_check

DOCS = Path(__file__).parents[3] / "docs"
LIMITS = {
    "Requests": "requests",
    "Sign-ups": "sign_ups",
    "Sign-ins": "sign_ins_from_client",
    "Password checks": "sign_ins_to_account",
    "New games": "games",
    "Invitations": "invitations",
    "Mail about an account": "account_mail",
    "Messages": "messages",
    "Webhook tests and resends": "webhook_tests",
    "Test notifications": "push_tests",
    "Guests of live tables": "guests",
    "Invitations to leagues": "league_invitations",
    "OAuth registrations": "client_registrations",
    "Device codes": "device_codes",
}
SPANS = {60: "a minute", 300: "in 5 minutes", 3600: "an hour", 86400: "a day"}


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def block(name, language, index=0):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)[index]


@pytest.fixture
def finished(world):
    """The commitment that was shown before anyone joined, and the game's record."""
    anna, hide = world.player("anna"), world.player("hide")
    game = anna.create(hide)
    commitment = hide.view(game)["commitment"]
    hide.post(f"/games/{game}/join", {"entropy": "k3J"})
    while anna.view(game)["status"] == "active":
        world.mover(game, anna, hide).move(game, {"type": "quit"})
    return commitment, anna.get(f"/games/{game}/record")


def test_deal_check_passes_a_real_record_and_no_altered_one(finished, tmp_path):
    commitment, record = finished
    script = block("engine.md", "python", 1)

    def check(promised=commitment, **changes):
        (tmp_path / "record.json").write_text(json.dumps(record | changes))
        # -S leaves only the standard library.
        command = [sys.executable, "-S", "-c", script, "record.json", promised]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
        return done.stdout + done.stderr

    *earlier, last = record["rounds"]
    assert check() == "The deal holds. Entropy by seat: ['', 'k3J']\n"
    assert "AssertionError: another secret" in check(promised="0" * 64)
    assert "AssertionError: wrong starter" in check(first_seat=1 - record["first_seat"])
    assert "AssertionError: round" in check(rounds=[*earlier, {"deck": sorted(last["deck"])}])
    assert "AssertionError" in check(fairness=record["fairness"] | {"entropy": ["", "other"]})


def test_api_page_has_every_error_under_its_status():
    rows = re.findall(r"^\| (\d{3}) \| (.*?) \|", page("api.md"), re.MULTILINE)
    listed = {code: int(status) for status, codes in rows for code in re.findall(r"\w+", codes)}
    assert listed == STATUS


@pytest.mark.parametrize(("words", "name"), LIMITS.items())
def test_api_page_has_the_rate_limit(words, name):
    rate = RATES[name]
    assert f"| {words} | {rate.amount} {SPANS[rate.get_expiry()]} |" in page("api.md")


def test_api_page_shows_a_league_that_can_be_made(world):
    world.player("anna")
    league = world.player("montse").post("/leagues", json.loads(block("api.md", "json")), 201)
    assert [member["state"] for member in league["members"]] == ["invited", "invited"]


def test_webhooks_page_shows_a_delivery_that_fits_the_spec():
    delivery = json.loads(block("webhooks.md", "json"))
    spec_check.validator("#/components/schemas/WebhookEvent").validate(delivery)

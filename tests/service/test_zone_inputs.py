"""An offset means the same, and is shown the right way round, wherever it is typed."""

import pytest

from lamapost_service.incoming_mail.receiving import receive
from tests.service.incoming_mail.post import reply_to, text
from tests.service.web.surfing import Surfer


@pytest.fixture
def aya(world):
    return world.player("aya", mail=True)


def test_an_offset_given_to_the_api_is_shown_as_such_in_mail_and_on_pages(world, aya):
    assert aya.patch("/me", {"timezone": "UTC +09:00"})["timezone"] == "Etc/GMT-9"
    world.game(aya, "easy")
    surfer = Surfer(world).sign_in(aya)
    league = aya.post("/leagues", {"name": "Winter"}, 201)["id"]
    pages = [surfer.open(path).text for path in ("/settings", "/settings/away")]
    surfer.open(f"/leagues/{league}/members")
    pages.append(surfer.press("Read the list", pasted="pere@example.org").text)
    for shown in (*pages, text(world.mails("turn")[-1])):
        assert "UTC+9" in shown and "GMT" not in shown


@pytest.mark.parametrize(
    ("said", "stored", "shown"),
    [
        ("timezone GMT+9", "Etc/GMT-9", "UTC+9"),
        ("timezone UTC +09:00.", "Etc/GMT-9", "UTC+9"),
        ("timezone: +0900", "Etc/GMT-9", "UTC+9"),
        ("タイムゾーン ＧＭＴ＋９", "Etc/GMT-9", "UTC+9"),
        ("zona horària UTC−3", "Etc/GMT+3", "UTC-3"),
        ("timezone gmt-5", "Etc/GMT+5", "UTC-5"),
        ("timezone -05:00", "Etc/GMT+5", "UTC-5"),
        ("timezone UTC+5:30", "Asia/Kolkata", "Asia/Kolkata"),
        ("timezone Etc/GMT+9", "Etc/GMT+9", "UTC-9"),
        ("timezone New York", "America/New_York", "America/New_York"),
    ],
)
def test_an_offset_by_mail(world, aya, said, stored, shown):
    world.game(aya, "easy")
    receive(world.site, reply_to(world.mails("turn")[-1], said), world.now)
    world.work()
    assert aya.get("/me")["timezone"] == stored
    assert f"Your time zone is now {shown}." in text(world.mails()[-1])

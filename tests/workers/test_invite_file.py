import json
import re
import time

import pytest

from lamapost_service.accounts import addresses, profiles
from lamapost_service.common.times import DAY
from lamapost_service.maintenance import pruning, setup
from tests.clients import PASSWORD
from tests.service.incoming_mail.post import answer, text
from tests.service.web.surfing import Surfer, link
from tests.workers.running import lamapost

SHEET = """Club
Correu;Nom;Idioma;Fus horari
nuria@example.org;Núria Puig;català;Europe/Madrid
hide@example.org;山田 秀;ja;Asia/Tokyo
sam@example.org
"""


@pytest.fixture
def world(make_world):
    made = make_world(sign_up="invitation", rate_limits="on")
    made.now = time.time() + 600
    setup.require_same_key(made.site)
    return made


def invite(world, sheet, *more, status=0):
    return lamapost(world, "invite", "--file", "-", *more, stdin=sheet.encode(), status=status)


def listed(world):
    return list(map(json.loads, lamapost(world, "players", "list", "--json").stdout.splitlines()))


def open_welcome(world, mail):
    (surfer := Surfer(world)).open(re.search(r"/welcome/\w+", text(mail))[0])
    return surfer


def profile(world, address):
    me = profiles.me(world.site, addresses.owner(world.site, address), world.now)
    return me["name"], me["locale"], me["timezone"]


def test_people_keep_their_name_language_and_zone_by_link_and_by_reply(world):
    shown = invite(world, SHEET).stdout
    assert re.search("^3 +nuria@example.org +ca +Europe/Madrid +Núria Puig$", shown, re.M)
    (to_nuria,), (to_hide,) = (world.mails(to=f"{who}@example.org") for who in ("nuria", "hide"))
    assert "m'hi apunto" in text(to_nuria) and "参加" in text(to_hide)
    surfer = open_welcome(world, to_nuria)
    surfer.press(surfer.page.buttons[0].text.strip(), password=PASSWORD, timezone="UTC")
    answer(world, to_hide, "参加")
    assert profile(world, "nuria@example.org") == ("Núria Puig", "ca", "Europe/Madrid")
    assert profile(world, "hide@example.org") == ("山田 秀", "ja", "Asia/Tokyo")
    assert [(row["address"], row["state"]) for row in listed(world)] == [
        ("nuria@example.org", "enabled"),
        ("hide@example.org", "enabled"),
        ("sam@example.org", "invited"),
    ]


def test_a_second_run_mails_only_the_new_rows(world):
    invite(world, SHEET)
    assert invite(world, SHEET.upper()).stdout.count("not invited again") == 3
    assert len(world.mails()) == 3
    invite(world, SHEET + "new@example.org")
    assert [mail["To"] for mail in world.mails()[3:]] == ["new@example.org"]


def test_an_address_that_is_named_is_mailed_again(world):
    invite(world, SHEET)
    lamapost(world, "invite", "sam@example.org")
    assert len(world.mails(to="sam@example.org")) == 2


def test_an_expired_invitation_is_forgotten(world):
    invite(world, SHEET)
    world.work()
    pruning.prune(world.site, world.now + 22 * DAY)
    assert listed(world) == []


def test_a_bad_row_is_named_and_does_not_stop_the_others(world):
    done = invite(world, SHEET + "jordi@example\x1b[2J")
    assert done.stderr.startswith("Row 6, “jordi@example\ufffd[2J”: Left out. Control")
    assert len(world.mails()) == 3


def test_a_sheet_of_bad_rows_or_a_dry_run_sends_nothing(world):
    before = world.dump()
    assert "Row 1, “jordi@example”" in invite(world, "jordi@example", status=1).stderr
    assert "山田 秀" in invite(world, SHEET, "--dry-run").stdout
    assert world.dump() == before


def test_an_invited_club_signs_up_from_one_network_address(world):
    invite(world, "".join(f"Member {n} <m{n}@example.org>\n" for n in range(22)))
    for mail in world.mails():
        open_welcome(world, mail).press("Start playing", password=PASSWORD)
    assert [row["state"] for row in listed(world)] == ["enabled"] * 22


def test_a_reply_and_a_mailed_button_count_as_being_seen(world):
    invite(world, "sam@example.org")
    (welcome,) = world.mails()
    answer(world, welcome, "join")
    seen = [listed(world)[0]["last_seen"]]
    world.now += DAY
    answer(world, world.mails()[-1], "help")
    seen.append(listed(world)[0]["last_seen"])
    world.now += DAY
    sam = world.client()
    sam.id = addresses.owner(world.site, "sam@example.org")
    page = link(world, "unsubscribe", sam)
    world.http.get(page)
    assert listed(world)[0]["last_seen"] == seen[1]
    world.http.post(page, data={"List-Unsubscribe": "One-Click"})
    assert seen[0] < seen[1] < listed(world)[0]["last_seen"]

"""Mail that our server took, and that comes back later."""

import dataclasses
from datetime import datetime
from email.utils import make_msgid

import pytest

from lamapost_service.common.times import DAY, HOUR
from lamapost_service.games import participation, tables
from lamapost_service.incoming_mail import bounce_origin
from lamapost_service.incoming_mail.reading import read
from lamapost_service.incoming_mail.receiving import receive
from lamapost_service.maintenance import statistics
from lamapost_service.notifications.outgoing_mail import health, refusals
from tests.service.incoming_mail.post import answer, moves_of
from tests.service.web.surfing import Surfer
from tests.smtp_servers import Picky

UNTRUSTED = "550 5.7.26 This mail has been blocked because the sender is unauthenticated."
LOCAL = "Return-Path: <>\nReceived: by mail.example.net (Postfix) id 4Xy\n"
OUTSIDE = "Return-Path: <>\nReceived: from x (x.example [203.0.113.9]) by mail.example.net\n"
GOOGLE = "gmail-smtp-in.l.google.com"


def report(mail, said=UNTRUSTED, top=LOCAL, sender=None, by=GOOGLE, action="failed"):
    returned = "".join(f"{name}: {value}\n" for name, value in mail.raw_items())
    return (
        f"{top}From: {sender or 'MAILER-DAEMON@example.net'}\nTo: {mail['Return-Path']}\n"
        f"Message-ID: {make_msgid(domain='example.net')}\n"
        "Content-Type: multipart/report; report-type=delivery-status; boundary=b\n\n"
        "--b\nContent-Type: message/delivery-status\n\n"
        f"Final-Recipient: rfc822; {mail['To']}\nAction: {action}\nStatus: {said.split()[1]}\n"
        f"Remote-MTA: dns; {by}\nDiagnostic-Code: smtp; {said}\n"
        f"--b\nContent-Type: text/rfc822-headers\n\n{returned}\n--b--\n"
    ).encode()


class Table:
    def __init__(self, world, player, **settings):
        self.world, self.player, self.began = world, player, world.now
        settings = {"turn_seconds": DAY, "bank_seconds": 0} | settings
        self.game = world.game(player, "easy", **settings)

    def bounce(self, mail=None, **how):
        receive(self.world.site, report(mail or self.world.mails()[-1], **how), self.world.now)

    @property
    def gained(self):
        deadline = datetime.fromisoformat(self.player.view(self.game)["deadline"])
        return deadline.timestamp() - self.began - DAY

    @property
    def cause(self):
        return (self.player.get("/me")["mail_failure"] or {}).get("cause")


@pytest.fixture
def table(world, anna):
    return Table(world, anna)


def test_a_bounce_that_blames_us_holds_the_clock_until_the_turn_is_mailed_again(
    world, anna, table, caplog
):
    world.wait(HOUR)
    table.bounce()
    assert (table.gained, table.cause) == (2 * HOUR, "blocked")
    assert "The fault is ours" in Surfer(world).sign_in(anna).open("/").text
    assert "5.7.26" in health.failing(world.site, world.now, [anna.id])[anna.id].said
    assert health.overall(world.site, world.now).out.cause == "blocked"
    figures = statistics.read(world.site, world.now)
    assert (figures.bounces, figures.unreached_players) == (1, 1)
    assert [each.levelname for each in caplog.records if "5.7.26" in each.message][-1] == "ERROR"
    world.wait(HOUR)
    assert len(world.mails("turn")) == 2 and table.cause == "blocked"
    world.wait(HOUR)
    assert (table.gained, table.cause) == (2 * HOUR, None)
    assert health.overall(world.site, world.now) == (
        world.now - HOUR,
        table.began + HOUR,
        *[None] * 3,
    )
    answer(world, world.mails("turn")[-1], "draw")
    assert len(moves_of(anna, table.game)) == 1


@pytest.mark.parametrize(("by", "longest"), [(GOOGLE, 5 * DAY), ("mx.her-own.example", DAY)])
def test_a_mail_that_always_comes_back_holds_the_clock_only_so_long(world, table, by, longest):
    bounced = 0
    while world.now < table.began + longest + HOUR:
        for mail in world.mails("turn")[bounced:]:
            table.bounce(mail, by=by)
            bounced += 1
        world.wait(6 * HOUR)
    assert table.gained == longest and bounced == {DAY: 4, 5 * DAY: 12}[longest]


def test_a_bounce_after_the_deadline_gives_the_seat_back(world, anna, hide):
    game = world.game(anna, hide, "easy", turn_seconds=HOUR, bank_seconds=0)
    while not anna.view(game)["seats"][0]["stand_in"]:
        hide.move(game)
        world.wait(HOUR)
    receive(world.site, report(world.mails("turn", anna)[-1]), world.now)
    assert not anna.view(game)["seats"][0]["stand_in"]
    assert anna.get(f"/games/{game}/seat")["missed_at"] is None


@pytest.mark.parametrize(("by", "is_excused"), [(GOOGLE, True), ("mx.her-own.example", False)])
def test_a_turn_that_we_failed_to_tell_of_costs_no_spare_time_and_no_score(
    world, anna, hide, by, is_excused
):
    game = world.game(anna, hide, turn_seconds=HOUR, bank_seconds=HOUR / 4)
    if world.mover(game, anna, hide) is hide:
        hide.move(game)
    world.wait(1.5 * HOUR)
    receive(world.site, report(world.mails("turn", anna)[-1], by=by), world.now)
    table = tables.look_at(world.site, game)
    seat = table.seat_of(anna.id)
    assert participation.of(seat) == ((False, 0, 0) if is_excused else (True, 0, 1))
    assert table.first.bank_left(seat) == (HOUR / 4 if is_excused else 0)


def test_a_bounce_excuses_only_its_own_turn_and_only_once(world, anna):
    game = world.game(anna, "easy", turn_seconds=HOUR, bank_seconds=0)
    world.wait(1.5 * HOUR)
    anna.move(game)
    world.wait(HOUR / 2)
    bounce = report(world.mails("turn")[-1])
    world.wait(HOUR * 3 / 4)
    assert tables.look_at(world.site, game).seat_of(anna.id).stand_in_choices == 2
    for raw in (bounce, bounce.replace(b"Message-ID: <", b"Message-ID: <again", 1)):
        receive(world.site, raw, world.now)
    assert participation.of(tables.look_at(world.site, game).seat_of(anna.id)) == (True, 1, 1)


def test_a_bounce_holds_every_round_of_a_match_that_the_mail_showed(world, anna):
    table = Table(world, anna, rounds_at_once=2, routine=False)
    world.wait(HOUR)
    match = f"/matches/{anna.view(table.game)['match']['id']}"
    before = [view["deadline"] for view in anna.get(match)["games"]]
    table.bounce()
    after = [view["deadline"] for view in anna.get(match)["games"]]
    assert all(new > old for old, new in zip(before, after, strict=True))
    world.wait(2 * HOUR)
    assert len(world.mails("turn")) == 2


def test_a_digest_that_comes_back_holds_the_clock_until_the_next(world, anna):
    anna.patch("/me", {"mail": "digest"})
    table = Table(world, anna)
    world.wait(21 * HOUR)
    table.bounce(world.mails("digest")[0])
    assert table.gained == 44 * HOUR


def test_a_delay_that_blames_us_holds_the_clock_and_sends_no_second_mail(world, table):
    world.wait(4 * HOUR)
    table.bounce(said="421 4.7.28 Unusual rate of unsolicited mail", action="delayed")
    world.wait(13 * HOUR)
    assert table.gained == 4 * HOUR and len(world.mails("turn")) == 1


def test_a_reminder_or_an_old_turns_mail_that_comes_back_gains_nothing(world, anna, table):
    (first,) = world.mails("turn")
    answer(world, first, "draw")
    world.wait(20 * HOUR)
    for mail in (first, world.mails("reminder")[0]):
        table.bounce(mail)
    assert (table.gained, table.cause) == (0, "blocked")


@pytest.mark.parametrize(
    "forged",
    [
        {"top": OUTSIDE},
        {"top": OUTSIDE + LOCAL},
        {"top": "Return-Path: <anna@example.org>\n" + LOCAL},
        {"top": "Received: by mail.example.net\n"},
        {"sender": "anna@example.org"},
    ],
)
def test_a_forged_bounce_buys_no_time_and_raises_no_alarm(world, table, forged):
    world.wait(HOUR)
    table.bounce(**forged)
    assert (table.gained, table.cause) == (0, "refused")
    assert health.overall(world.site, world.now).out is None


@pytest.mark.parametrize(
    ("host", "more", "sender", "is_ours"),
    [
        ("smtp.gmail.com", "mx.google.com; dkim=pass header.d=googlemail.com", "googlemail.com", 1),
        ("smtp.gmail.com", "mx.google.com; dkim=fail header.d=googlemail.com", "googlemail.com", 0),
        ("smtp.gmail.com", "mx.google.com; dkim=pass header.d=her.example", "her.example", 0),
        (
            "mail.example.net",
            "mx.google.com; dkim=pass header.d=googlemail.com",
            "googlemail.com",
            0,
        ),
        ("smtp.office365.com", "x\nX-MS-Exchange-Organization-AuthAs: Internal", "club.example", 1),
        ("mail.example.net", "x\nX-MS-Exchange-Organization-AuthAs: Internal", "club.example", 0),
    ],
)
def test_a_providers_own_bounce_is_known_by_its_checks(world, host, more, sender, is_ours):
    settings = dataclasses.replace(world.site.settings, smtp_url=f"smtps://{host}")
    raw = f"{OUTSIDE}Authentication-Results: {more}\nFrom: mailer-daemon@{sender}\n\n"
    assert bounce_origin.is_our_own(settings, read(raw.encode()), None) == is_ours
    assert not bounce_origin.is_our_own(settings, read(raw.encode()), "anna@example.org")


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ("552 5.2.2 Over quota", "full"),
        ("550 5.7.133 The group takes only its members' mail", "refused"),
        ("550 5.1.351 Remote server returned unknown recipient or mailbox unavailable", "dead"),
    ],
)
def test_the_recipients_own_trouble_shows_and_holds_no_clock(world, anna, table, said, cause):
    world.wait(HOUR)
    table.bounce(said=said)
    assert (table.gained, table.cause) == (0, cause)
    assert health.failing(world.site, world.now)[anna.id][:3] == (anna.email, cause, world.now)


@pytest.mark.parametrize(
    ("said", "dead", "ours"),
    [
        ("5.7.509 Access denied, sending domain does not pass DMARC verification", False, True),
        ("5.7.606 Access denied, banned sending IP [192.0.2.1]", False, True),
        ("5.7.1 Service unavailable; client host blocked using Spamhaus", False, True),
        ("4.0.0 DNS type 'mx' lookup of x.example responded with code NXDOMAIN", True, False),
        ("4.0.0 DNS type 'a' lookup of mx.x.example responded with code NXDOMAIN", False, False),
        ("5.1.351 Unknown recipient -> 550 Reject due to policy restrictions", False, False),
        ("5.2.2 Mailbox full of spam", False, False),
    ],
)
def test_whose_fault_a_bounce_is(said, dead, ours):
    assert (refusals.is_hard(said), refusals.distrusts_us(said)) == (dead, ours)


def test_an_invitation_that_comes_back_shows_to_the_organiser(world, anna):
    game = anna.create({"email": "guest@example.org"})
    receive(world.site, report(world.mails("invitation")[0]), world.now)
    assert anna.post(f"/games/{game}/seats/1/remind", status=409)["code"] == "unreachable"


@pytest.mark.parametrize(
    ("refusal", "cause"),
    [({"RCPT": "450 4.2.0 Greylisted"}, "deferred"), ({"MAIL": "451 Not now"}, "server")],
)
def test_a_refusal_at_once_shows_until_a_mail_goes(make_world, refusal, cause):
    with Picky(**refusal) as server:
        world = make_world(smtp_url=server.url)
        table = Table(world, world.player("anna", mail=True))
        assert table.cause == cause
        server.refusals = {}
        world.wait(60)
        assert table.cause is None and len(server.mails) == 1

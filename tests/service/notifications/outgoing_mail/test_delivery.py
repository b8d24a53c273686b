"""Real SMTP servers that are down, refuse, or need TLS; and bounces."""

import asyncio
import logging
import ssl

import pytest
import trustme
from aiosmtpd.smtp import AuthResult

from lamapost_service.common.times import DAY, HOUR
from lamapost_service.invitations.site import Newcomer, invite
from lamapost_service.notifications.outgoing_mail import delivery, reply_addresses, smtp_session
from tests.clients import PASSWORD
from tests.servers import Smtp
from tests.service.incoming_mail.post import answer, hand_in, kinds, unchanged_by
from tests.service.incoming_mail.reading.mails import multipart
from tests.smtp_servers import NoPlus, Picky


def one_turn(make_world, url, **more):
    world = make_world(smtp_url=url)
    anna = world.player("anna", mail=True)
    return world, anna, world.game(anna, "easy", **more)


@pytest.mark.parametrize(
    ("command", "reply", "outcome"),
    [
        ("MAIL", "530 5.7.0 Authentication required", "retried"),
        ("MAIL", "550 Go away", "retried"),
        ("RCPT", "450 4.2.0 Greylisted", "retried"),
        ("RCPT", "554 5.7.1 <anna@example.org>: Relay access denied", "retried"),
        ("RCPT", "553 5.7.1 Sender address rejected: not owned by user", "retried"),
        ("RCPT", "550 5.4.5 Daily user sending quota exceeded", "retried"),
        ("DATA", "550 5.4.5 Daily user sending limit exceeded", "retried"),
        ("DATA", "451 4.3.0 Try later", "retried"),
        ("DATA", "554 5.7.1 Message looks like spam", "retried"),
        ("DATA", "554 Message rejected: Sending paused for this account", "retried"),
        ("DATA", "554 5.2.2 mailbox full; Submission.Exception:QuotaExceeded", "retried"),
        ("RCPT", "550 5.1.1 <lamapost@localhost>: User unknown", "retried"),
        ("RCPT", "550 Not today", "retried"),
        ("DATA", "552 5.3.4 Message too big", "dropped"),
        ("RCPT", "550 5.2.1 The account is disabled", "dropped"),
        ("RCPT", "552 5.2.2 The recipient is over quota", "dropped"),
        ("RCPT", "550 5.1.1 User unknown in relay recipient table", "stopped"),
        ("RCPT", "550 No such user", "stopped"),
    ],
)
def test_only_a_refusal_of_the_recipient_or_message_is_final(make_world, command, reply, outcome):
    with Picky(**{command: reply}) as server:
        world, anna, _ = one_turn(make_world, server.url)
        server.refusals, server.mails = {}, []
        world.wait(HOUR)
    assert len(server.mails) == (outcome == "retried")
    assert anna.get("/me")["email_bounced"] == (outcome == "stopped")


def test_retries_back_off_under_one_message_id_and_one_token(make_world):
    with Picky(DATA="451 4.3.0 Try later") as server:
        world, _, _ = one_turn(make_world, server.url)
        world.wait(60)
    moments = [mail["Date"].datetime.timestamp() for mail in server.mails]
    assert [moment - moments[0] for moment in moments] == [0, 2, 6, 14, 30]
    assert len({(mail["Message-ID"], mail["Reply-To"]) for mail in server.mails}) == 1


def test_turn_mail_that_was_stuck_gives_the_time_back(make_world):
    server = Smtp()
    world, anna, game = one_turn(make_world, server.url)
    assert anna.view(game)["deadline"].startswith("2027-01-07T12:00")
    world.wait(2 * HOUR)
    with server:
        world.wait(HOUR)
    assert kinds(server.mails) == ["turn"]
    assert anna.view(game)["deadline"].startswith("2027-01-07T14:")


@pytest.mark.parametrize(
    "refusal",
    [
        {"MAIL": "553 5.7.1 Not your address"},
        {"MAIL": "550 No such user"},
        {"RCPT": "553 5.7.1 <{}>: Sender address rejected: not owned by user"},
        {"RCPT": "550 5.1.1 <{}>: User unknown"},
        {"DATA": "554 5.2.252 SendAsDenied; not allowed to send as {}"},
        {"DATA": "550 No", "hang_up": True},
    ],
)
def test_a_provider_that_refuses_our_return_address_is_given_the_plain_one(make_world, refusal):
    with NoPlus(**refusal) as server:
        one_turn(make_world, server.url)
    assert server.taken == [("lamapost@localhost", "anna@example.org")]


def test_a_server_that_is_slow_to_answer_the_final_dot_gets_one_copy(make_world, monkeypatch):
    class Slow(Smtp):
        async def handle_DATA(self, *arguments):
            taken = await super().handle_DATA(*arguments)
            await asyncio.sleep(1.2)
            return taken

    monkeypatch.setattr(smtp_session, "TIMEOUT_SECONDS", 1)
    with Slow() as server:
        one_turn(make_world, server.url)[0].wait(10)
    assert kinds(server.mails) == ["turn"]


@pytest.mark.parametrize(
    ("address", "written"),
    [
        ("a..b@example.jp", '"a..b"@example.jp'),
        ("a.@example.jp", '"a."@example.jp'),
        ('"a."@example.jp', '"a."@example.jp'),
        ("a.b+c@example.jp", "a.b+c@example.jp"),
    ],
)
def test_an_address_is_quoted_only_for_a_stray_dot(address, written):
    assert reply_addresses.quoted(address) == written


# aiosmtpd does not see that a connection which began with TLS has it.
@pytest.mark.filterwarnings("ignore:Requiring AUTH", "ignore:Session.login_data")
@pytest.mark.parametrize("scheme", ["smtps", "smtp+starttls"])
@pytest.mark.parametrize(
    ("trusted", "name", "password", "fault"),
    [
        (True, "127.0.0.1", "p%40ss", None),
        (True, "127.0.0.1", "wrong", "535"),
        (True, "mail.example.org", "p%40ss", "mismatch"),
        (False, "127.0.0.1", "p%40ss", "certificate verify failed"),
    ],
)
def test_tls_verifies_the_server(
    make_world, tmp_path, monkeypatch, scheme, trusted, name, password, fault
):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert(name).configure_cert(context)
    (authority if trusted else trustme.CA()).cert_pem.write_to_path(tmp_path / "roots")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "roots"))
    options = {
        "ssl_context" if scheme == "smtps" else "tls_context": context,
        "authenticator": lambda *a: AuthResult(success=a[-1].password == b"p@ss", handled=False),
        "auth_required": True,
        "auth_require_tls": scheme != "smtps",
    }
    with Smtp(**options) as server:
        settings = make_world(
            smtp_url=f"{scheme}://me:{password}@127.0.0.1:{server.port}"
        ).site.settings
        mail = ("a@example.org", "b@example.org", b"Subject: Hello\r\n\r\n")
        if fault:
            with pytest.raises(delivery.Stuck, match=fault):
                delivery.deliver(settings, *mail)
        else:
            delivery.deliver(settings, *mail)
    assert len(server.mails) == (not fault)


def test_starttls_never_falls_back_to_plain_text(make_world, smtp):
    one_turn(make_world, smtp.url.replace("smtp", "smtp+starttls"))
    assert smtp.mails == []


def bounce(status, to, returned="", about="someone@example.org"):
    report = f"Final-Recipient: rfc822; {about}\nAction: failed\nStatus: {status}"
    parts = ("message/delivery-status", report), ("text/rfc822-headers", returned)
    return multipart("report", *parts, headers=f"Delivered-To: {to}\n")


@pytest.mark.parametrize("status", ["5.1.1", "5.2.2", "4.4.1"])
@pytest.mark.parametrize("known_by", ["return address", "returned headers"])
def test_only_a_hard_bounce_stops_mail(world, turn, status, known_by):
    if known_by == "return address":
        raw = bounce(status, turn.mail["Return-Path"])
    else:
        raw = bounce(status, "lamapost@localhost", f"Reply-To: {turn.mail['Reply-To']}")
    assert hand_in(world, raw) == []
    world.wait(DAY)
    assert turn.mover.get("/me")["email_bounced"] == (status == "5.1.1")
    assert len(world.mails("reminder")) == (status != "5.1.1")


def test_a_bounce_without_our_token_stops_nothing(world, turn):
    forged = bounce(
        "5.1.1", "lamapost+guess@localhost", f"To: {turn.mover.email}", turn.mover.email
    )
    assert unchanged_by(world, lambda: hand_in(world, forged)) == []


def test_an_address_that_bounced_comes_back_by_replying_confirm(world, turn):
    hand_in(world, bounce("5.1.1", turn.mail["Return-Path"]))
    assert kinds(answer(world, turn.mail, "status")) == ["answer"]
    assert "done" in kinds(answer(world, turn.mail, "confirm"))
    assert not turn.mover.get("/me")["email_bounced"]
    world.wait(HOUR)
    assert len(world.mails("turn", turn.mover.email)) == 2


def test_an_address_that_bounced_comes_back_by_confirming_it_again(world, turn):
    hand_in(world, bounce("5.1.1", turn.mail["Return-Path"]))
    turn.mover.patch("/me", {"email": turn.mover.email, "current_password": PASSWORD})
    world.work()
    answer(world, world.mails("confirm", turn.mover.email)[-1], "confirm")
    assert not turn.mover.get("/me")["email_bounced"]
    world.wait(HOUR)
    assert len(world.mails("turn", turn.mover.email)) == 2


def test_an_old_carrier_address_is_quoted_in_the_envelope_and_the_header(make_world, caplog):
    caplog.set_level(logging.INFO, "mail.log")
    with Smtp() as server:
        world = make_world(smtp_url=server.url)
        invite(world.site, [Newcomer("a..b.@example.jp", "ja")], False, world.now)
        world.work()
    assert dict(server.mails[0].raw_items())["To"] == '"a..b."@example.jp'
    # The server's own log has each command as it came.
    assert 'to:<"a..b."@example.jp>' in caplog.text.lower()

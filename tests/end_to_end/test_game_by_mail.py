"""Someone with no account is invited, and plays a whole game from their inbox."""

import smtplib
from itertools import count
from urllib.parse import parse_qs, urlsplit

from tests.dovecot import USER, Dovecot, Provider
from tests.servers import eventually, free_port
from tests.service.incoming_mail.post import kinds, links, offered, reply_to

GUEST = "guest@example.org"


def play(host, inbox, send, locale, join, offers=offered, patience=0):
    """The host hands their seat to the stand-in, and the guest answers each mail as it comes.

    The guest takes the first offer of `patience` mails. Then the last, to quit, ends the game soon.
    """
    anna = host.player("anna")
    game = anna.create({"email": GUEST, "name": "Guest", "locale": locale})
    for number in count():
        eventually(lambda n=number: len(inbox()) > n, about=f"mail {number}")
        match (mail := inbox()[number])["X-Lamapost-Kind"]:
            case "invitation":
                send(mail, reply_to(mail, join))
                eventually(lambda: anna.view(game)["status"] == "active")
                anna.put(f"/games/{game}/stand-in", {"active": True})
            case "turn":
                send(mail, reply_to(mail, offers(mail)[0 if number <= patience else -1]))
            case "result":
                break
    actions = [event["action"] for event in anna.events(game, "action")]
    by_guest = [action["by"] for action in actions if action["seat"] == 1]
    assert anna.view(game)["status"] == "finished"
    assert by_guest.count("player") == kinds(inbox()).count("turn") > 0
    assert "stand_in" not in by_guest and "answer" not in kinds(inbox())
    assert "Traceback" not in host.log()


def over_smtp(port):
    def send(mail, raw):
        with smtplib.SMTP("127.0.0.1", port, "localhost") as client:
            client.sendmail(GUEST, [str(mail["Reply-To"])], raw.replace(b"\n", b"\r\n"))

    return send


def test_through_the_listener_of_serve_in_catalan(quick_host):
    """The one real server in `make test`."""
    quick_host.serve("--smtp-port", port := free_port())
    play(quick_host, quick_host.mails, over_smtp(port), "ca", "M'hi apunto", patience=4)


def test_through_a_plain_mailbox_with_links_off_in_japanese(make_host):
    def buttons(mail):
        moves = [urlsplit(link) for link in links(mail)[: len(offered(mail))]]
        assert {(each.scheme, each.path) for each in moves} == {
            ("mailto", mail["Reply-To"].replace("+", "%2B"))
        }
        return [parse_qs(each.query)["body"][0] for each in moves]

    with Dovecot() as dovecot, Provider(dovecot) as provider:
        host = make_host(
            smtp_url=provider.url, imap_url=dovecot.url(), imap_poll_seconds=0.05, mail_from=USER,
            mail_links="off",
        )  # fmt: skip
        host.serve()
        send = over_smtp(provider.port)
        play(host, lambda: provider.mails, send, "ja", "参加", buttons, patience=4)

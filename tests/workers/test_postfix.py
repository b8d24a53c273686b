"""The recipes in docs/mail-setup.md, as they are printed there, against a real Postfix."""

import re
import smtplib
import socket
import tempfile
from pathlib import Path

import pytest

from lamapost_service.incoming_mail.receiving import receive
from lamapost_service.notifications.outgoing_mail import delivery
from lamapost_workers.mail import smtp_listener
from tests.postfix import Postfix
from tests.servers import eventually
from tests.service.incoming_mail.post import reply_to
from tests.smtp_servers import NoPlus

pytestmark = pytest.mark.slow

GUIDE = (Path(__file__).parents[2] / "docs" / "mail-setup.md").read_text()
LISTENER, PIPE = re.findall(r"^# main\.cf\n(.*?)^```", GUIDE, re.DOTALL | re.MULTILINE)
DOMAIN = "llama.example.org"


def send_from_outside(postfix, recipient, raw=b"Subject: Hello\r\n\r\n"):
    """From an address that is not among Postfix's own networks."""
    with smtplib.SMTP("127.0.0.1", postfix.port, "example.org", 60, ("127.0.0.2", 0)) as client:
        client.sendmail("anna@example.org", [recipient], raw)


class Played:
    """A game whose first turn mail has gone out through Postfix."""

    def __init__(self, make_world, postfix, outside):
        url = f"smtp://127.0.0.1:{postfix.port}"
        self.world = make_world(smtp_url=url, mail_from=f"play@{DOMAIN}")
        self.anna = self.world.player("anna", mail=True)
        self.game = self.world.game(self.anna, "easy")
        (self.mail,) = eventually(lambda: outside.mails, about="the turn mail")
        self.reply_address = self.mail["Reply-To"].addresses[0].addr_spec

    def said(self):
        return [event["text"] for event in self.anna.events(self.game, "message")]


def test_mail_goes_out_and_replies_come_in_when_the_host_has_the_domains_name(make_world):
    listener = socket.create_server(("127.0.0.1", 0))
    recipe = LISTENER.replace("2525", str(listener.getsockname()[1]))
    with listener, NoPlus() as outside, Postfix(DOMAIN, outside.port, recipe) as postfix:
        played = Played(make_world, postfix, outside)
        with smtp_listener.listening(played.world.site, listener):
            send_from_outside(postfix, played.reply_address, reply_to(played.mail, "say hello"))
            assert eventually(played.said, about="the reply") == ["hello"]

        send_from_outside(postfix, f"postmaster@{DOMAIN}")
        eventually(lambda: ("anna@example.org", "owner@example.org") in outside.taken)
        for refused in (f"stranger@{DOMAIN}", "hide@example.org"):
            with pytest.raises(smtplib.SMTPRecipientsRefused):
                send_from_outside(postfix, refused)
        with pytest.raises(delivery.Refused) as unknown:
            delivery.deliver(played.world.site.settings, f"play+a@{DOMAIN}", f"b@{DOMAIN}", b"")
        assert unknown.value.dead


def test_the_pipe_gets_replies_and_a_refused_sender_falls_back(make_world):
    main, master = PIPE.split("# master.cf")
    main += "smtpd_sender_restrictions = check_sender_access regexp:{ {/[+]/ REJECT} }\n"
    with tempfile.TemporaryDirectory() as name, NoPlus() as outside:
        # The pipe may not run as root, so it leaves the message here for the test to hand over.
        (folder := Path(name)).chmod(0o777)
        (folder / "keep").write_text(f'cd {folder}; cat > raw; echo "$1" > new; mv new option')
        master = master.replace("user=lamapost", "user=nobody")
        master = master.replace("/usr/local/bin/lamapost-receive", f"/bin/sh {folder}/keep")
        with Postfix("host.example.net", outside.port, LISTENER + main, master) as postfix:
            played = Played(make_world, postfix, outside)
            send_from_outside(postfix, played.reply_address, reply_to(played.mail, "say hello"))
            eventually((folder / "option").exists, about="the reply")
        assert (folder / "option").read_text() == f"--recipient={played.reply_address}\n"
        receive(played.world.site, (folder / "raw").read_bytes(), played.world.now)
    assert played.said() == ["hello"]
    assert outside.taken == [(f"play@{DOMAIN}", "anna@example.org")]

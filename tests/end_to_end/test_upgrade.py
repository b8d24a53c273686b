"""A site of each release is started with this version, and its mail is answered."""

import re
import smtplib
import sys
import time
from contextlib import closing
from email import message_from_string, policy
from pathlib import Path

import pytest

from tests.clients import PASSWORD, Client
from tests.fixtures import make, stored
from tests.fixtures.under_way import BY_MAIL
from tests.receivers import LOOPBACK, Receiver
from tests.servers import eventually, free_port
from tests.service.incoming_mail.post import kinds, offered, reply_to, text, turns_in
from tests.service.incoming_mail.test_whole_match import JOIN, moves
from tests.world import World

# A fixture's mail and deadlines are of its own day, so the command runs an hour after that.
_AN_HOUR_LATER = """
import time
real = time.time
time.time = lambda: real() + {ahead}
from lamapost_workers.cli import main
main()
"""


@pytest.fixture
def receiver():
    with Receiver() as server:
        yield server


@pytest.mark.parametrize("release", stored.RELEASES)
def test_games_that_waited_are_finished_by_replies_to_the_old_mail(
    make_host, each_database, receiver, release
):
    then = stored.read_json(f"{release}.mail.json.gz")
    host = make_host(secret_key=make.KEY, webhook_allow=LOOPBACK, database_url=each_database)
    _install(f"{release}.sqlite3.gz", host, receiver)
    ahead = then["now"] + 3600 - time.time()
    host.command = [sys.executable, "-c", _AN_HOUR_LATER.format(ahead=ahead)]

    host.serve("--smtp-port", port := free_port())

    signed_in = Client(host.http).post("/tokens", {"login": BY_MAIL, "password": PASSWORD})
    ona = Client(host.http, signed_in["token"])
    old = [message_from_string(each, policy=policy.default) for each in then["mails"]]
    assert {"turn", "invitation"} <= set(kinds(old))
    players, answered = {str(mail["To"]) for mail in old}, set()
    played = {(mail["To"], mail["X-Lamapost-Game"]) for mail in old}

    def inbox():
        return [mail for mail in host.mails() if mail["To"] in players]

    def answer_all():
        """Says whether all is over. A turn that is mailed again is answered by its first mail."""
        for mail in old + inbox():
            about = (mail[f"X-Lamapost-{name}"] for name in ("Kind", "Game", "Turn", "Turns"))
            if (key := (mail["To"], *about)) not in answered and (
                body := _reply(mail, old, release)
            ):
                answered.add(key)
                raw = reply_to(mail, body).replace(b"\n", b"\r\n")
                with smtplib.SMTP("127.0.0.1", port, "localhost") as client:
                    client.sendmail(str(mail["To"]), [str(mail["Reply-To"])], raw)
        if not played <= {(mail["To"], mail["X-Lamapost-Game"]) for mail in host.mails("result")}:
            return False
        everything = ona.get("/leagues")["items"] + ona.get("/games")["items"]
        return {each["status"] for each in everything} == {"finished"}

    eventually(answer_all, 600, "the end of every game")

    for view in ona.get("/games")["items"]:
        by = {event["action"]["by"] for event in ona.events(view["id"], "action")}
        assert "stand_in" not in by
    # A move that is taken gets no answer, except in a match.
    assert [m for m in host.mails("answer") if not m["X-Lamapost-Match"]] == []
    eventually(lambda: {got.path.rpartition("/")[2] for got in receiver.got} >= set(then["unsent"]))
    checked = host.call("check")
    assert checked.returncode == 0, checked.stdout
    assert "Traceback" not in host.log()


def _install(fixture, host, receiver):
    """SQLite gets the very file. Nothing here migrates it."""
    url = host.settings["database_url"]
    with closing(World(host.folder / "installing", database_url=url)) as world:
        if world.site.db.is_sqlite:
            world.site.db.engine.dispose()
            Path(world.site.db.engine.url.database).write_bytes(stored.read(fixture))
        else:
            stored.install(fixture, world.site, host.folder)
        stored.redirect(world.site, receiver)


def _reply(mail, old, release):
    """To quit ends a game soon."""
    match mail["X-Lamapost-Kind"]:
        case "invitation":
            return JOIN[mail["Content-Language"]]
        # Mail of 1.1.0 gives each choice with its round's letter.
        case "turn" if mail["X-Lamapost-Turns"] and mail in old and release == "1.1.0":
            last = dict(re.findall("[“«「]([A-F]): ([^…]+?)[”»」]", text(mail)))
            return "\n".join(f"{label}: {last[label]}" for label in turns_in(mail))
        case "turn":
            return moves(mail, patient=False) if mail["X-Lamapost-Turns"] else offered(mail)[-1]

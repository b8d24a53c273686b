"""Reading our mail and answering it, as a person's mail program would."""

import re
from email.message import EmailMessage
from email.utils import make_msgid
from html import unescape

from lamapost_service.incoming_mail.receiving import receive


def text(mail):
    return mail.get_body("plain").get_content().replace("\r\n", "\n")


def html(mail):
    return mail.get_body("html").get_content()


def links(mail):
    return [unescape(url) for url in re.findall(r'href="([^"]+)"', html(mail))]


def offered(mail):
    """The moves that a mail tells its reader to reply with, in its own language."""
    # The last is how 1.0.0 put it in Japanese.
    (line,) = re.findall(
        "^(?:Reply with one|Respon amb una sola|次のどれか1つ|返信には1行だけ).*", text(mail), re.M
    )
    return re.findall("[“«「](.+?)[”»」]", line)


def turns_in(mail):
    """The rounds of a match that a mail asks about, with their turns."""
    pairs = (each.split("=") for each in mail["X-Lamapost-Turns"].split(", "))
    return {label: int(turn) for label, turn in pairs}


def reply_to(mail, body, sender=None, **headers):
    """The bytes of a reply, with the mail quoted below it."""
    reply = EmailMessage()
    fields = {
        "From": sender or mail["To"],
        "To": mail["Reply-To"],
        "Subject": f"Re: {mail['Subject']}",
        "Message-ID": make_msgid(domain="example.org"),
        "In-Reply-To": mail["Message-ID"],
    }
    for name, value in (fields | {k.replace("_", "-"): v for k, v in headers.items()}).items():
        reply[name] = value
    quoted = "".join(f"> {line}\n" for line in text(mail).splitlines())
    reply.set_content(f"{body}\n\nOn 4 Jan 2027 at 12:00, {mail['From']} wrote:\n{quoted}")
    return reply.as_bytes()


def hand_in(world, raw, *recipients):
    """Gives the mail that is sent as a result."""
    before = len(world.mails())
    receive(world.site, raw, world.now, recipients)
    return world.mails()[before:]


def answer(world, mail, body, sender=None, **headers):
    return hand_in(world, reply_to(mail, body, sender, **headers))


def kinds(mails):
    return [mail["X-Lamapost-Kind"] for mail in mails]


def unchanged_by(world, step):
    """Do it, and give its result if no game or player was changed."""

    def state():
        world.work()
        rows = world.dump()
        return [
            rows[name] for name in ("games", "seats", "events", "players", "addresses", "mutes")
        ]

    before, result = state(), step()
    assert state() == before
    return result


def moves_of(player, game):
    """The turns on which a person chose the move themselves."""
    actions = [event["action"] for event in player.events(game, "action")]
    mine = (player.view(game)["you"]["seat"], "player")
    return [action["turn"] for action in actions if (action["seat"], action["by"]) == mine]

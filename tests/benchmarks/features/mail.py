"""What people do from their inbox. Reading our mail and typing the reply are not timed."""

import re
from email.message import EmailMessage
from email.utils import make_msgid
from html import escape, unescape
from urllib.parse import parse_qs, urlsplit

from lamapost_engine import orders
from tests.service.web.surfing import Surfer

from . import feature

try:
    from lamapost_service.incoming_mail.receiving import receive
except ModuleNotFoundError:
    from lamapost_service.mail.receiving import receive

# Each round times this many, since one alone is too short to time.
AT_ONCE = 5
# Longer than any mail is held back for others to join it.
_HELD_SECONDS = 600


def _four(world):
    return [world.player(name, mail=True) for name in ("anna", "bernat", "chiyo", "dirk")]


def _matches(world, players, count):
    games = [world.game(*players, rounds_at_once=4, routine=False) for _ in range(count)]
    _let_mail_go(world)
    return games


def _let_mail_go(world):
    world.wait(_HELD_SECONDS)


def _asking(world, players, game):
    """The latest mail to someone whose turn it is, with their views of the rounds that wait."""
    match = players[0].view(game)["match"]["id"]
    for mail in reversed(world.mails("turn")):
        if mail["X-Lamapost-Match"] == match:
            (player,) = (each for each in players if each.email == mail["To"])
            rounds = player.get(f"/matches/{match}")["games"]
            if waiting := [view for view in rounds if view["you"]["legal_actions"]]:
                return mail, waiting
    raise AssertionError("no mail asks for a move")


def _move(view):
    return " ".join(view["you"]["legal_actions"][0].values())


def _reply(mail, words, depth=1):
    """In text and HTML, above a thread of `depth` of our mails."""
    reply = EmailMessage()
    reply["From"], reply["To"] = mail["To"], mail["Reply-To"]
    reply["Subject"], reply["In-Reply-To"] = f"Re: {mail['Subject']}", mail["Message-ID"]
    reply["Message-ID"] = make_msgid(domain="example.org")
    heading = f"On 4 Jan 2027 at 12:00, {mail['From']} wrote:"
    lines = [heading, *mail.get_body("plain").get_content().splitlines()]
    quoted = (f"{'>' * (level + 1)} {line}" for level in range(depth) for line in lines)
    reply.set_content("\n".join([words, "", heading, *list(quoted)[1:]]))
    ours = re.search("<body.*?>(.*)</body>", mail.get_body("html").get_content(), re.S)[1]
    thread = (
        f'<div>{escape(heading)}</div><blockquote type="cite">{ours}' * depth
        + "</blockquote>" * depth
    )
    reply.add_alternative(f"<div>{words.replace(chr(10), '<br>')}</div>{thread}", "html")
    return reply.as_bytes()


def _sending(world, replies):
    def send():
        for raw in replies:
            receive(world.site, raw, world.now)
        _let_mail_go(world)

    return send


def _checked(world, work, kind, count=AT_ONCE):
    """Yields the work, and then makes sure that it brought at least so many mails of a kind."""
    before = len(world.mails(kind))
    yield work
    assert len(world.mails(kind)) >= before + count


def _replying(world, matches, depth=1, lines=1):
    players = _four(world)
    games = _matches(world, players, matches)[-AT_ONCE:]
    while True:
        replies = []
        for mail, waiting in (_asking(world, players, game) for game in games):
            moves = [f"{view['match']['label']}: {_move(view)}" for view in waiting[:lines]]
            replies.append(_reply(mail, "\n".join(moves), depth))
        yield from _checked(world, _sending(world, replies), "turn", len(games))


@feature("5 moves by mail and their turn mails, by players in {} matches", 5, 0.25, growth=1.5)
def move(world, size):
    return _replying(world, size)


@feature("5 replies for all four rounds and their turn mails, in {} matches", 5, growth=1.5)
def every_round(world, size):
    return _replying(world, size, lines=4)


@feature("5 moves by mail and their turn mails, above {} quoted mails", 10, growth=10)
def long_thread(world, size):
    return _replying(world, AT_ONCE, depth=size)


@feature("5 moves by a mail's link and their turn mails, in {} matches", 5, growth=1.5)
def link(world, size):
    players = _four(world)
    games = _matches(world, players, size)[-AT_ONCE:]

    def follow(links):
        for each in links:
            surfer = Surfer(world)
            surfer.open(each)
            surfer.press(parse_qs(urlsplit(each).query)["action"][0])
        _let_mail_go(world)

    while True:
        pages = (_asking(world, players, game)[0].get_body("html").get_content() for game in games)
        links = [unescape(re.search('href="([^"]+/turn/[^"]+)"', page)[1]) for page in pages]
        yield from _checked(world, lambda links=links: follow(links), "turn", len(games))


@feature("5 guests join by mail, while {} invitations are open", 5, growth=1.5)
def joining(world, size):
    hosts, serial = _four(world), 0
    while True:
        for number in range(serial, serial := serial + size):
            guest = {"email": f"guest{number}@example.org"}
            hosts[number % 4].create(guest, {"open": True}, rounds_at_once=4)
        replies = [_reply(mail, "join") for mail in world.mails("invitation")[-size:][:AT_ONCE]]
        yield from _checked(world, _sending(world, replies), "done", len(replies))


@feature("a match's four result mails, after {} earlier matches", 2, growth=1.5)
def result(world, size):
    players = _four(world)

    def play():
        (game,) = _matches(world, players, 1)
        match = players[0].view(game)["match"]["id"]
        for each in players:
            for view in each.get(f"/matches/{match}")["games"]:
                each.put(f"/games/{view['id']}/orders", orders.auto().to_json())
        assert players[0].get(f"/matches/{match}")["status"] == "finished"

    for _ in range(size):
        play()
    while True:
        _let_mail_go(world)
        before = len(world.mails("result"))
        play()
        yield lambda: _let_mail_go(world)
        assert len(world.mails("result")) == before + 4


@feature("four digests of {} matches", 3, growth=10)
def digest(world, size):
    players = _four(world)
    for each in players:
        each.patch("/me", {"mail": "digest"})
    for _ in range(size):
        world.game(*players, rounds_at_once=4, routine=False, turn_seconds=14 * 24 * 3600)

    def morning():
        world.now += 24 * 3600
        world.work()

    while True:
        world.wait(_HELD_SECONDS)
        yield from _checked(world, morning, "digest", 4)

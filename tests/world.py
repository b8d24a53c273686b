"""A whole site inside the test's process, with a clock that the test moves."""

import mailbox
import re
from email import message_from_bytes, policy

import httpx
import sqlalchemy as sa

from lamapost_service import app as application
from lamapost_service.accounts import addresses
from lamapost_service.config.settings import read_settings
from lamapost_service.games.clocks import uptime
from lamapost_service.jobs import queue
from lamapost_service.maintenance import setup
from lamapost_service.store import facts, models
from lamapost_service.store.models import JobRow
from lamapost_service.store.prepared import Prepared
from lamapost_workers.background.handlers import HANDLERS
from tests.clients import Client

BASE_URL = "http://lamapost.test"
# Monday 2027-01-04 at 12:00 UTC.
START = 1799064000.0
_DUE = Prepared(
    sa.select(JobRow.id).where(JobRow.wake_at <= sa.bindparam("now")).order_by(JobRow.wake_at)
)
_SOONEST = Prepared(sa.select(sa.func.min(JobRow.wake_at)))
_EVERY_ROW = {name: table.select() for name, table in models.metadata.tables.items()}


class World:
    """Settings are named as in the environment, without LAMAPOST_ and in lower case."""

    def __init__(self, folder, **settings):
        given = {"data_dir": folder, "base_url": BASE_URL, "rate_limits": "off", **settings}
        environ = {f"LAMAPOST_{name.upper()}": str(value) for name, value in given.items()}
        self.app, self.site = application.create(read_settings(environ))
        if self.site.db.is_sqlite:
            # Nothing here is killed, and waiting for the disk is most of a simulated month.
            sa.event.listen(self.site.db.engine, "connect", _skip_syncing)
        self.now = START
        self.site.now = lambda: self.now
        setup.open_database(self.site, migrate=True)
        self.http = httpx.Client(transport=httpx.WSGITransport(self.app), base_url=BASE_URL)
        self.anyone = Client(self.http)
        self._mails = {}

    def close(self):
        self.site.feed_watcher.close()
        self.site.db.engine.dispose()

    def client(self, token=None):
        return Client(self.http, token)

    def player(self, name, mail=False, **more):
        """With `mail`, the player has the confirmed address {name}@example.org."""
        player = self.client().sign_up(name, **more)
        if mail:
            player.email = f"{name}@example.org" if mail is True else mail
            addresses.adopt(self.site, player.id, player.email, self.now)
        return player

    def game(self, creator, *opponents, **more):
        """A started game, in which it is a person's turn. Gives its id."""
        game = creator.create(*opponents, **more)
        for opponent in opponents:
            if isinstance(opponent, Client):
                opponent.post(f"/games/{game}/join")
        self.work()
        return game

    def mover(self, game, *players):
        """The one of these players whose turn it is."""
        return next(each for each in players if each.view(game)["you"]["legal_actions"])

    def finish(self, game, *players, turns=3):
        """Play until the game is over, and give the first player's view.

        These players take the first legal action for `turns` turns each, and then quit whenever
        they can, which ends a game in a few rounds.
        """
        while players[0].view(game)["status"] == "active":
            moved = [each.move(game, quitting=turns <= 0) for each in players]
            assert self.work() or any(moved), "the game has stalled"
            turns -= any(moved)
        self.work()
        return players[0].view(game)

    def work(self):
        """Run every job that is due, as a worker would. Gives how many there were."""
        count, faults = 0, []

        def handle(site, job, now):
            try:
                return HANDLERS[job.kind](site, job, now)
            except (queue.Later, queue.Retry):
                raise
            except Exception as fault:
                faults.append(fault)

        while ids := self._values(_DUE, now=self.now):
            for job_id in ids:
                queue.run(self.site, job_id, dict.fromkeys(HANDLERS, handle), self.now)
            if faults:
                raise faults[0]
            count += len(ids)
            assert count < 20_000, "the jobs never end"
        return count

    def wait(self, seconds):
        """Let time pass with lamapost running: each job is done at the moment it falls due."""
        end = self.now + seconds
        while True:
            facts.put(self.site.db, "swept_at", self.now)
            self.work()
            if self.now >= end:
                return
            self.now = min(end, self._values(_SOONEST)[0] or end)

    def outage(self, seconds):
        """Let time pass with lamapost down, and then start it again."""
        self.wait(0)
        self.now += seconds
        uptime.note_sweep(self.site, self.now)
        self.work()

    def rows(self, query, **values):
        with self.site.db.read() as connection:
            return connection.execute(query, values).all()

    def _values(self, query, **given):
        with self.site.db.read() as connection:
            return [value for (value,) in query.run(connection, given)]

    def dump(self):
        """Every row, to show that something changed nothing. A row's own repr cuts long values."""
        with self.site.db.read() as connection:
            return {
                name: sorted(repr(tuple(row)) for row in connection.execute(query))
                for name, query in _EVERY_ROW.items()
            }

    def mails(self, kind=None, to=None):
        """What has been sent, oldest first. `to` is an address or a player."""
        self.work()
        folder = self.site.settings.data_dir / "mail"
        return read_maildir(folder, self._mails, kind, getattr(to, "email", to))


def _skip_syncing(connection, _record):
    connection.execute("PRAGMA synchronous = OFF")


def read_maildir(folder, known, kind=None, to=None):
    if (folder / "new").is_dir():
        box = mailbox.Maildir(folder, create=False)
        # A key is seconds.M{microseconds}P{process}Q{count}.host
        for key in sorted(set(box.keys()) - set(known), key=_maildir_order):
            with box.get_file(key) as source:
                known[key] = message_from_bytes(source.read(), policy=policy.default)
    return [
        mail
        for mail in known.values()
        if kind in (None, mail["X-Lamapost-Kind"])
        and to in (None, mail["To"].addresses[0].addr_spec)
    ]


def _maildir_order(key):
    return [int(number) for number in re.findall(r"\d+", key)[:4]]

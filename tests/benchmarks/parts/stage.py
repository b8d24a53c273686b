"""A site to measure: real processes, and a way in from the side to set it up and count."""

import time
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import sqlalchemy as sa

from lamapost_engine import QUIT, act, legal_actions, view
from lamapost_engine.bots.steady import steady
from lamapost_service.accounts import tokens
from lamapost_service.games import tables
from lamapost_service.lobby import new_games, seating
from lamapost_service.store import facts
from lamapost_service.store.database import new_id
from lamapost_service.store.models import PlayerRow
from tests.benchmarks.parts.wire import Connection, request
from tests.processes import Host
from tests.servers import Postgres, free_port
from tests.world import World

# The tests' own short times are unset, so that a process runs with its defaults.
DEFAULTS = dict.fromkeys(("sweep_seconds", "mail_delay_seconds", "min_turn_seconds"), "")


def databases():
    """Each database's name, and its server if it has one."""
    yield "SQLite", None
    with Postgres(durable=True) as postgres:
        yield "PostgreSQL", postgres


def megabytes(process):
    return psutil.Process(process.pid).memory_info().rss / 1e6


class Stage(ExitStack):
    def __init__(self, postgres=None):
        super().__init__()
        folder = Path(self.enter_context(TemporaryDirectory(prefix="lamapost-bench-")))
        where = {"database_url": postgres.new_database()} if postgres else {}
        self.world = self.enter_context(closing(World(folder / "data", **where)))
        self.site = self.world.site
        self.site.now = time.time
        self.host = self.enter_context(Host(folder, **DEFAULTS, **where))
        self._tokens = {}

    def serve(self):
        """Start one more `serve`. Gives the process and its port."""
        port = free_port()
        # Or the time spent making the site would be an outage, after which every game is woken.
        facts.put(self.site.db, "swept_at", time.time())
        return self.host.serve(port=port), port

    def connect(self, port):
        return self.enter_context(Connection(port))

    def players(self, count):
        """Players with no address, and no password, since hashing one is slow on purpose."""
        ids = [new_id() for _ in range(count)]
        plain = {"locale": "en", "timezone": "UTC", "created_at": time.time()}
        rows = [{"id": each, "name": each, "name_key": each, **plain} for each in ids]
        with self.site.db.write() as connection:
            connection.execute(sa.insert(PlayerRow), rows)
        return ids

    def token(self, player):
        if player not in self._tokens:
            self._tokens[player] = tokens.issue(self.site, player, time.time())["token"]
        return self._tokens[player]

    def game(self, players):
        """A started game among these players. Gives its board."""
        plan = new_games.Plan([{"player": each} for each in players[1:]])
        with self.site.db.write():
            made, _ = new_games.create(self.site, players[0], plan, time.time())
            for each in players[1:]:
                seating.join(self.site, each, made["id"], time.time())
        return tables.look_at_board(self.site, made["id"])

    def games(self, players, moves):
        """Enough new games among these players to last for this many moves."""
        while moves > 0:
            yield (board := self.game(players))
            moves -= len(list(script(board)))

    def requests(self, board):
        """The requests that play a game to its end."""
        for turn, seat, action in script(board):
            token, body = self.token(board.table.seats[seat].player_id), action.to_json()
            yield request("POST", f"/games/{board.id}/actions", token, {"turn": turn, **body})

    def moves(self, players, count):
        """At least this many requests, which play new games one after another."""
        return [each for board in self.games(players, count) for each in self.requests(board)]

    def count(self, source, *conditions):
        query = sa.select(sa.func.count()).select_from(source).where(*conditions)
        return self.world.rows(query)[0][0]


def script(board):
    """Each (turn, seat, action) that people will send. The server takes forced quits itself.

    It is worked out beforehand from the game's secret, so that no client has to read a view.
    """
    game = board.game
    while not game.finished:
        action = steady(view(game, game.to_move))
        if legal_actions(game) != (QUIT,):
            yield game.turn, game.to_move, action
        game = act(game, action)

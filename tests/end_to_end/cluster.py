"""Several lamapost processes on one PostgreSQL and one Redis, and clients that outlast faults."""

import signal
import sqlite3
import time
from contextlib import closing
from itertools import cycle

import httpx
import psycopg

from tests.processes import end
from tests.servers import eventually, free_port


class Cluster:
    """`parts` are commands, each run once for every time that it is named."""

    def __init__(self, host, *parts):
        self.host, self.parts, self._starts = host, parts, 0
        self.ports = {n: free_port() for n, part in enumerate(parts) if part == "web"}
        migrated = host.call("migrate")
        assert migrated.returncode == 0, migrated.stderr
        self.processes = [self._start(number) for number in range(len(parts))]
        self.wait_for_all()

    def _start(self, number):
        self._starts += 1
        port = ["--port", self.ports[number]] if number in self.ports else []
        return self.host.start(self.parts[number], *port)

    def kill_and_start(self, number):
        assert end(self.processes[number]) == -signal.SIGKILL, f"it had died:\n{self.host.log()}"
        self.processes[number] = self._start(number)

    def wait_for_all(self):
        """Until every process that was started has said that it runs."""

        def running():
            assert all(each.poll() is None for each in self.processes), self.host.log()
            return self.host.log().count(" is running") >= self._starts

        eventually(running, 120, "the start of every process")

    def http(self):
        return Persistent(self.ports.values())


def play_against_a_bot(player, level="steady"):
    game = player.create(level)

    def over():
        if (view := player.view(game))["you"]["legal_actions"]:
            player.post(f"/games/{game}/actions", {"turn": view["turn"], "type": "quit"})
        return view["status"] == "finished"

    eventually(over, 120, "the end of the game")


def scalar(host, query):
    url, file = host.settings.get("database_url"), host.settings["data_dir"] / "lamapost.sqlite3"
    with closing(psycopg.connect(url) if url else sqlite3.connect(file)) as connection:
        return connection.execute(query).fetchone()[0]


class Persistent:
    """Sends a request again, to the next web process, after a broken connection or a 503."""

    _shared = httpx.Client(timeout=70, trust_env=False)

    def __init__(self, ports):
        self._ports = cycle(ports)

    def request(self, method, url, **options):
        give_up = time.monotonic() + 120
        while True:
            try:
                address = f"http://127.0.0.1:{next(self._ports)}{url}"
                response = self._shared.request(method, address, **options)
                if response.status_code != 503:
                    return response
            except httpx.TransportError:
                pass
            assert time.monotonic() < give_up, f"no web process answered {method} {url}"
            time.sleep(0.1)

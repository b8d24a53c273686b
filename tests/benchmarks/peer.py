"""The same games, move for move, on lamapost and on boardgame.io."""

import subprocess
from functools import partial
from pathlib import Path

import pytest
import sqlalchemy as sa

from tests.benchmarks import throughput
from tests.benchmarks.parts.stage import Stage, script
from tests.benchmarks.parts.wire import Connection, SocketIo
from tests.servers import Postgres, program

_FOLDER = Path(__file__).with_name("boardgameio")
_STORED = sa.text("""SELECT sum(CAST(state ->> '_stateID' AS integer)) FROM "Games" """)


def run(report):
    """`serve` on PostgreSQL, against boardgame.io with its PostgreSQL store. The aim is twice."""
    node = program("node")
    with Postgres(durable=True) as postgres:
        _install()
        for processes, each in ((1, "one process"), (2, "two processes")):
            print(f"  with {each} a side:")
            with Stage(postgres) as stage, Stage(postgres) as other:
                games = throughput.deal(report, stage)
                other.host.command = [node, _FOLDER / "server.js"]
                ports = [other.serve()[1] for _ in range(processes)]
                clients = [
                    iter([step for board in own for step in _match(other, port, board)])
                    for own, port in zip(games, ports * (len(games) // processes), strict=True)
                ]
                ours = throughput.lamapost(stage, games, processes)
                theirs = clients, partial(_stored, other)
                throughput.race(report, ours, theirs, "boardgame.io", least=2)


def _install():
    run_npm = partial(subprocess.run, cwd=_FOLDER, capture_output=True, text=True, timeout=300)
    npm = program("npm")
    if run_npm([npm, "ls"]).returncode:
        print("  installing boardgame.io with npm", flush=True)
        quietly = ["--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund"]
        if (done := run_npm([npm, "install", *quietly])).returncode:
            pytest.skip(f"npm could not install boardgame.io: {done.stderr.strip()[:200]}")


def _match(stage, port, board):
    """Set up a match with this board's deal. Gives the (connection, message) pairs that play it."""
    with Connection(port) as lobby:
        post = partial(lobby.call, "POST", prefix="/games/llama")
        setup = {"numPlayers": len(board.table.seats), "setupData": {"secret": board.secret.hex()}}
        match = post("/create", body=setup)["matchID"]
        keys = [
            post(f"/{match}/join", body={"playerID": str(seat.seat), "playerName": seat.player_id})
            for seat in board.table.seats
        ]
    keys = [joined["playerCredentials"] for joined in keys]
    # One socket sends every seat's moves, so a move costs one view, as it does on lamapost.
    link = stage.enter_context(SocketIo(port, "llama"))
    link.time(link.event("sync", match, "0", keys[0]))
    for number, (_, seat, action) in enumerate(script(board)):
        move = {"type": action.type, "args": [action.card], "playerID": str(seat)}
        message = {"type": "MAKE_MOVE", "payload": {**move, "credentials": keys[seat]}}
        yield link, link.event("update", message, number, match, str(seat))


def _stored(stage):
    return stage.world.rows(_STORED)[0][0]

"""One side of a comparison. Each line of input asks for a round, and gets a line of JSON."""

import gc
import json
import random
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import sqlalchemy as sa

from lamapost_service.accounts import passwords
from lamapost_service.lobby import new_games
from tests.world import World

from . import every


def main(name, size, seed):
    rng = random.Random(seed)
    # Both sides get the same deals. Hashing is slow on purpose, and only makes the players.
    new_games.secrets = SimpleNamespace(token_hex=lambda length: rng.randbytes(length).hex())
    new_games.secrets.token_urlsafe = new_games.secrets.token_hex
    passwords._HASHER = type(passwords._HASHER)(time_cost=1, memory_cost=8, parallelism=1)
    with TemporaryDirectory() as folder, closing(World(Path(folder) / "data")) as world:
        connections = []
        world.site.db.engine.dispose()
        sa.event.listen(world.site.db.engine, "connect", lambda new, _: connections.append(new))
        rounds = every()[name].rounds(world, int(size))
        for line in sys.stdin:
            work, statements = next(rounds), []
            # Tracing takes time, so only the round that warms up is counted.
            for each in connections:
                each.set_trace_callback(statements.append if line == "count\n" else None)
            gc.collect()
            began = time.process_time()
            work()
            seconds = time.process_time() - began
            print(json.dumps([seconds, len(statements)]), flush=True)


main(*sys.argv[1:])

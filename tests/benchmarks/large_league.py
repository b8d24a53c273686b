"""What a league of 400 costs everyone else on the site."""

import gc
import time
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from argon2 import PasswordHasher

from lamapost_service.accounts import passwords
from lamapost_service.common.times import DAY
from tests.service.web.surfing import Surfer
from tests.world import World


def run(report):
    """The longest hold of SQLite's write lock while a large league runs, and its page's size."""
    size, held = report.size(400, 20), []
    cheap = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1)
    with (
        TemporaryDirectory() as folder,
        closing(World(Path(folder) / "data")) as world,
        patch.object(passwords, "_HASHER", cheap),
    ):
        organiser = world.player("organiser", mail=True)
        club = [world.player(f"member{n}") for n in range(size)]
        # As `serve` does once it has started, or a collection would walk through every benchmark.
        gc.collect()
        gc.freeze()
        write = world.site.db.write

        @contextmanager
        def timed(*given, **options):
            began = time.perf_counter()
            with write(*given, **options) as connection:
                yield connection
            held.append(time.perf_counter() - began)

        def longest(step):
            report.figure(
                f"{size} members: the longest lock {step}", 1000 * max(held), "ms", most=200
            )
            held.clear()

        with patch.object(world.site.db, "write", timed):
            members = [{"player_id": each.id} for each in club]
            body = {"name": "Winter", "visibility": "public", "members": members}
            body |= {"stage_days": 1, "game": {"rounds_at_once": 1}}
            path = f"/leagues/{organiser.post('/leagues', body)['id']}"
            world.work()
            longest("as they are invited")
            for each in club:
                each.post(f"{path}/join")
            organiser.post(f"{path}/start")
            world.work()
            longest("as they join and it starts")
            world.wait(2.5 * DAY)
            longest("as two stages end")
            for name, reader in (("a member", club[0]), ("the organiser", organiser)):
                page = Surfer(world).sign_in(reader).http.get(path).raise_for_status()
                report.figure(f"its page for {name}", len(page.content) / 1000, "kB", most=100)
            organiser.post(f"{path}/cancel")
            world.work()
            longest("as it is cancelled")

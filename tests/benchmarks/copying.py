import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import sqlalchemy as sa

from lamapost_service.store.models import SeatRow
from tests.benchmarks.parts import cloning
from tests.benchmarks.parts.stage import Stage, databases, megabytes


def run(report):
    """The most memory that backup, restore, check and export take, on two sizes of site."""
    few, many = report.size((1000, 20_000), (200, 1000))
    for name, postgres in databases():
        small, large = (_peaks(postgres, games) for games in (few, many))
        for task, peak in large.items():
            label = (
                f"{name}, {task}: {peak:.0f} MB for {many:,} games, {small[task]:.0f} for {few:,}"
            )
            report.figure(label, peak / small[task], "times", most=1.2)


def _peaks(postgres, games):
    with Stage(postgres) as stage:
        cloning.fill(stage, games)
        elsewhere = {"database_url": postgres.new_database()} if postgres else {"data_dir": "other"}
        return {
            "backup": _of_command(stage, "backup", "site.backup"),
            "restore": _of_command(stage, "restore", "site.backup", **elsewhere),
            "check": _of_command(stage, "check"),
            "export": _of_export(stage, games),
        }


def _of_command(stage, *arguments, **settings):
    process = stage.host.start(*arguments, **settings)
    peak = peak_until(process, lambda: process.poll() is not None)
    assert process.returncode == 0, stage.host.log()
    return peak


def _of_export(stage, games):
    """Of `serve`, while a player who sits in every game takes their export."""
    (player,) = stage.players(1)
    stage.site.db.execute(sa.update(SeatRow).filter_by(seat=1).values(player_id=player))
    (process, port), headers = stage.serve(), {"Authorization": f"Bearer {stage.token(player)}"}
    with ThreadPoolExecutor() as threads:
        url = f"http://127.0.0.1:{port}/api/v1/me/export"
        fetching = threads.submit(stage.host.http.get, url, headers=headers)
        peak = peak_until(process, fetching.done)
    assert len(fetching.result().json()["games"]) == games
    return peak


def peak_until(process, is_done):
    peak = 0
    while not is_done():
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, megabytes(process))
        time.sleep(0.01)
    return peak

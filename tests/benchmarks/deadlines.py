"""Many deadlines at once, today and in 1.1.0. Each side runs this file with its own source."""

import json
import os
import subprocess
import sys
from contextlib import nullcontext, redirect_stdout
from functools import partial
from types import SimpleNamespace

import psutil

from tests.benchmarks import scale
from tests.servers import Postgres


def run(report):
    """The time to clear 10,000 deadlines that end at one moment, against 1.1.0's."""
    # Not at the top, since the source of 1.1.0 lacks it.
    from tests.benchmarks.parts import released

    count = report.size(10_000, 300)
    for name in ("SQLite", "PostgreSQL"):
        clear = partial(_in_a_process, name, count)
        ours, theirs = (
            clear(released.search_path(each)) for each in (released.ROOT, released.tree())
        )
        for what, most in (("time", 1 / 3), ("processor time", None)):
            label = f"{name}, {count:,} deadlines: {what}, {ours[what]:.1f} s"
            label += f" against {theirs[what]:.1f}"
            report.figure(label, ours[what] / theirs[what], "times", most=most)


def _in_a_process(name, count, path):
    command = [sys.executable, "-P", __file__, name, str(count)]
    return json.loads(subprocess.check_output(command, env=os.environ | {"PYTHONPATH": path}))


def _clear(name, count):
    """As in `scale`, but on a site that has only these games."""
    figures, used = [], []
    report = SimpleNamespace(
        figure=lambda label, value, *_, **__: figures.append(value), delays=lambda *_: None
    )
    server = Postgres(durable=True) if name == "PostgreSQL" else nullcontext()
    with server as postgres, scale.Stage(postgres) as stage:
        scale.cloning.fill(stage, count)
        process, port = stage.serve()
        times = psutil.Process(process.pid).cpu_times
        used.append(sum(times()[:2]))
        scale._deadlines(report, stage, process, port, count)
        used.append(sum(times()[:2]))
    seconds, played, _ = figures
    assert played >= count, f"only {played} of {count} turns were played"
    return {"time": seconds, "processor time": used[1] - used[0]}


if __name__ == "__main__":
    with redirect_stdout(sys.stderr):
        found = _clear(sys.argv[1], int(sys.argv[2]))
    print(json.dumps(found))

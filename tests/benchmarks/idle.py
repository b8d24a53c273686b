import time
from statistics import median
from tempfile import TemporaryDirectory

import psutil

from tests.benchmarks.parts.stage import DEFAULTS, megabytes
from tests.processes import Host

_STARTS = 3


def run(report):
    """`lamapost serve` on an empty folder, with nothing to do."""
    starts = []
    for number in range(1, _STARTS + 1):
        with TemporaryDirectory() as folder, Host(folder, **DEFAULTS, rate_limits="") as host:
            began = time.perf_counter()
            process = host.serve()
            starts.append(time.perf_counter() - began)
            if number == _STARTS:
                report.figure("time to ready, migrations included", median(starts), "s", most=3)
                report.figure("share of a core", _busy(process, report.size(10, 2)), "%", most=2)
                report.figure("resident memory", megabytes(process), "MB", most=120)


def _busy(process, seconds):
    # The worker's thread is still starting when the first request is answered.
    time.sleep(1)
    return psutil.Process(process.pid).cpu_percent(seconds)

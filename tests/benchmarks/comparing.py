"""Each feature at its usual size and at ten times that, beside 1.1.0."""

import json
import os
import secrets
import subprocess
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.benchmarks import features
from tests.benchmarks.parts import released
from tests.benchmarks.parts.report import alternating

# `python -m tests.benchmarks features` takes only those whose names hold this.
_ONLY = os.environ.get("FEATURES", "")


def run(report):
    """Processor time and statements of each feature, at two sizes and against 1.1.0."""
    seed = os.environ.get("SEED") or secrets.token_hex(4)
    print(f"  SEED={seed}")
    for name, feature in features.every().items():
        if _ONLY in name:
            _compare(report, name, feature, seed)


def _compare(report, name, feature, seed):
    trees = [released.ROOT] if feature.is_new else [released.ROOT, released.tree()]
    found = []
    for size in feature.sizes:
        size = report.size(size, max(2, size // 10))
        with ExitStack() as stack:
            # Each side has a `tests` of its own, so today's features get a place beside it.
            folder = Path(stack.enter_context(TemporaryDirectory()))
            (folder / "features").symlink_to(Path(features.__file__).parent)
            sides = [stack.enter_context(_start(each, name, size, seed, folder)) for each in trees]
            # The first round fills caches, and the second is counted.
            counts = [[_round(side, ask) for ask in ("", "count")][1][1] for side in sides]
            timed = alternating([partial(_round, side) for side in sides], report.size(5, 1))
        seconds = [median(each for each, _ in rounds) for rounds in timed]
        # A command opens connections of its own, whose statements are not seen.
        counted = [f", {each:,} statements" if each else "" for each in counts]
        report.figure(feature.label.format(size) + counted[0], 1000 * seconds[0], "ms")
        if not feature.is_new:
            label = f"  against 1.1.0's {1000 * seconds[1]:,.1f} ms{counted[1]}"
            most = None if found else feature.share
            report.figure(label, seconds[0] / seconds[1], "times", most=most)
        found.append((seconds[0], counts[0]))
    (usual, few), (large, many) = found
    report.figure("  at ten times the size", large / usual, "times", most=feature.growth)
    if feature.same_statements:
        report.figure("  more statements at ten times the size", many - few, most=0)


def _start(tree, name, size, seed, folder):
    path = f"{released.search_path(tree)}:{folder}"
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "features", name, str(size), seed],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": path},
        text=True,
    )


def _round(side, ask=""):
    print(ask, file=side.stdin, flush=True)
    return json.loads(side.stdout.readline())

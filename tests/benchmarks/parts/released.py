"""The source of 1.1.0, which benchmarks run beside today's."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[3]
_COMMIT = "a5a195e"
# What it needs beyond today's libraries. Both sides share the rest, so only our own code differs.
_LIBRARIES = ("flask-wtf", "wtforms", "py-vapid")


def search_path(tree):
    """The PYTHONPATH with which a process runs that tree's product and its tests' helpers."""
    return ":".join(str(tree / each) for each in (".", "engine", "service", "workers", "libraries"))


def tree():
    """Unpacks it on first use, which needs the repository's history."""
    folder = Path(sys.prefix) / "lamapost-1.1.0"
    if not (folder / "libraries").is_dir():
        folder.mkdir(exist_ok=True)
        archive = subprocess.check_output(["git", "archive", _COMMIT], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target"]
        pinned = ["-c", folder / "constraints.txt", *_LIBRARIES]
        subprocess.run([*install, folder / "libraries", *pinned], check=True)
    return folder

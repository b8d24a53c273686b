"""Real `lamapost` processes."""

import os
import signal
import subprocess
import sys
from contextlib import chdir
from pathlib import Path

import httpx
from click.testing import CliRunner

from lamapost_workers.cli import main
from tests.clients import Client
from tests.servers import eventually, free_port
from tests.world import read_maildir

LAMAPOST = str(Path(sys.executable).with_name("lamapost"))


class Host:
    """A folder and settings, and the processes run with them. Settings are named as for World."""

    def __init__(self, folder, **settings):
        self.folder, self.port = Path(folder), free_port()
        self.folder.mkdir(parents=True, exist_ok=True)
        self.url = f"http://127.0.0.1:{self.port}"
        self.settings = {
            "data_dir": self.folder / "data",
            "rate_limits": "off",
            "min_turn_seconds": 1,
            "sweep_seconds": 0.1,
            "mail_delay_seconds": 0,
            **settings,
        }
        self.http = httpx.Client(base_url=self.url, timeout=70, trust_env=False)
        self.command = [LAMAPOST]
        self._started, self._mails = [], {}

    def environment(self, **settings):
        kept = {name: value for name, value in os.environ.items() if "LAMAPOST_" not in name}
        ours = (self.settings | settings).items()
        return kept | {f"LAMAPOST_{name.upper()}": str(value) for name, value in ours}

    def run(self, *arguments, stdin=b"", **settings):
        """Run a command to its end. Its output is text."""
        done = subprocess.run(
            [*self.command, *map(str, arguments)],
            input=stdin,
            capture_output=True,
            cwd=self.folder,
            env=self.environment(**settings),
            timeout=120,
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        return done

    def call(self, *arguments, stdin=b"", **settings):
        """As `run`, but in the test's own process, which saves a second or two."""
        given = list(map(str, arguments))
        with chdir(self.folder):
            done = CliRunner().invoke(
                main, given, stdin, self.environment(**settings), catch_exceptions=False
            )
        return subprocess.CompletedProcess(given, done.exit_code, done.stdout, done.stderr)

    def start(self, *arguments, **settings):
        with (self.folder / "log").open("ab") as log:
            process = subprocess.Popen(
                [*self.command, *map(str, arguments)],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=self.folder,
                env=self.environment(**settings),
            )
        self._started.append(process)
        return process

    def serve(self, *arguments, part="serve", port=None, **settings):
        """Start `serve` or `web`, and wait until it answers."""
        port = port or self.port
        process = self.start(part, "--port", port, *arguments, **settings)

        def ready():
            assert process.poll() is None, self.log()
            try:
                return self.http.get(f"http://127.0.0.1:{port}/healthz").is_success
            except httpx.TransportError:
                return False

        eventually(ready, about=f"the start of {part}")
        return process

    def player(self, name, **more):
        return Client(self.http).sign_up(name, **more)

    def mails(self, kind=None, to=None):
        return read_maildir(self.folder / "data" / "mail", self._mails, kind, to)

    def log(self):
        return (self.folder / "log").read_text()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.http.close()
        for process in self._started:
            end(process)


def end(process, how=signal.SIGKILL):
    """Gives the exit status."""
    process.send_signal(how)
    return process.wait(60)

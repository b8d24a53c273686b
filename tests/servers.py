"""Real servers on loopback, started for a test and stopped after it."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
import uuid
from email import message_from_bytes, policy
from pathlib import Path

import psycopg
import pytest
from aiosmtpd.controller import Controller

in_quick_test = False


def program(name, *other_folders):
    """Where a program is. Without it the test is skipped or, in CI, fails."""
    assert not in_quick_test, f"`make test` needs only Python: mark a test that uses {name} as slow"
    folders = os.pathsep.join([os.environ["PATH"], "/usr/sbin", *map(str, other_folders)])
    if found := shutil.which(name, path=folders):
        return found
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")


def free_port():
    """A port for a server that is about to start.

    A connection that this side has closed lingers on the port for a minute. So the system gives
    it to no other test meanwhile, though a server can ask for it by number.
    """
    with socket.create_server(("127.0.0.1", 0)) as probe:
        with socket.create_connection(probe.getsockname()):
            probe.accept()[0].close()
        return probe.getsockname()[1]


def eventually(check, seconds=60, about="it"):
    """The first true value that `check` gives. The limit only keeps a broken test from hanging."""
    start = time.monotonic()
    while not (result := check()):
        waited = time.monotonic() - start
        assert waited < seconds, f"{about} did not happen"
        # Asking often during a long wait would take the processor from other tests.
        time.sleep(min(0.1, 0.02 + waited / 20))
    return result


def accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Postgres:
    def __init__(self, durable=False):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self._bin = Path(program("initdb", *debian)).resolve().parent
        self._folder = tempfile.mkdtemp(prefix="lamapost-postgres-")
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)
        self.port = free_port()
        self._options = f"-p {self.port} -h 127.0.0.1 -k {self._folder} -c fsync={durable}"
        self._run("initdb", "-U", "lamapost", "-A", "trust", "-E", "UTF8", "--no-sync")

    def _run(self, name, *arguments):
        command = [self._bin / name, "-D", self._folder, *arguments]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True, capture_output=True)

    def start(self):
        self._run("pg_ctl", "start", "-o", self._options, "-l", f"{self._folder}/log")

    def stop(self):
        self._run("pg_ctl", "stop", "-m", "immediate")

    def url(self, name):
        return f"postgresql://lamapost@127.0.0.1:{self.port}/{name}"

    def new_database(self, like=None, options=""):
        """Gives its URL. It is empty, or a copy of the database at the URL `like`."""
        name, template = f"test_{uuid.uuid4().hex}", (like or "template1").rpartition("/")[2]
        self._execute(f"CREATE DATABASE {name} TEMPLATE {template} {options}")
        return self.url(name)

    def drop_database(self, url):
        self._execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def _execute(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)


class Redis:
    """With a `certificate`, a PEM file that also holds its key, it speaks only TLS."""

    def __init__(self, certificate=None):
        self.port = free_port()
        self.url = f"{'rediss' if certificate else 'redis'}://127.0.0.1:{self.port}/0"
        self._ports = ["--port", str(self.port)]
        if certificate:
            self._ports = ["--port", "0", "--tls-port", str(self.port), "--tls-auth-clients", "no"]
            self._ports += ["--tls-cert-file", certificate, "--tls-key-file", certificate]

    def start(self):
        options = [*self._ports, "--bind", "127.0.0.1", "--save", ""]
        self._process = subprocess.Popen(
            [program("redis-server"), *options], stdout=subprocess.DEVNULL
        )
        eventually(lambda: accepts(self.port), about="Redis's start")

    def stop(self):
        self._process.kill()
        self._process.wait()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()


class Smtp:
    """An aiosmtpd server that keeps what it is sent. Options go to its controller."""

    def __init__(self, **options):
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.mails = []
        self._options = options

    async def handle_DATA(self, server, session, envelope):
        self.mails.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def start(self):
        self._controller = Controller(self, "127.0.0.1", self.port, **self._options)
        self._controller.start()

    def stop(self):
        self._controller.stop()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

"""Celery's own commands, and any WSGI server, on the settings that `lamapost` reads."""

import json
import signal
import sys
from contextlib import closing

import pytest
from celery import Celery

from lamapost_workers.background.handlers import HANDLERS
from tests.dovecot import Dovecot
from tests.end_to_end.cluster import play_against_a_bot, scalar
from tests.processes import end
from tests.receivers import LOOPBACK, Receiver, hang
from tests.servers import accepts, eventually, free_port

CELERY = [sys.executable, "-m", "celery", "-A", "lamapost_workers"]


@pytest.fixture
def site(make_host, redis):
    """A migrated site on Redis, whose commands are given whole."""
    host = make_host(broker_url=redis.url, webhook_allow=LOOPBACK)
    assert host.call("migrate").returncode == 0
    host.command = []
    return host


def start_gunicorn(host):
    bind = f"127.0.0.1:{host.port}"
    options = ["--bind", bind, "--threads", 8, "--preload", "--no-control-socket"]
    process = host.start(sys.executable, "-m", "gunicorn", *options, "lamapost_workers.wsgi:app")
    eventually(lambda: accepts(host.port), about="gunicorn's start")
    return process


def inspect(host, what):
    done = host.run(*CELERY, "inspect", what, "--json", "--timeout", 2)
    assert done.returncode == 0, done.stderr + host.log()
    (answer,) = json.loads(done.stdout).values()
    return answer


def test_celerys_commands_and_plain_gunicorn_run_a_site(site, redis, request):
    worker, beat = site.start(*CELERY, "worker"), site.start(*CELERY, "beat")
    web = start_gunicorn(site)
    # Killed, its worker process would outlive it.
    request.addfinalizer(lambda: end(web, signal.SIGINT))
    with closing(Celery(broker=redis.url, set_as_current=False)) as outside:
        control = outside.control.inspect(timeout=0.5, limit=1)
        (registered,) = eventually(control.registered, about="the worker's start").values()
        assert {f"lamapost.{name}" for name in (*HANDLERS, "sweep", "prune")} <= set(registered)

        anna = site.player("anna", email="anna@example.org")
        with Receiver(hang) as receiver:
            anna.post(f"/webhooks/{anna.post('/webhooks', {'url': receiver.url})['id']}/test")
            eventually(lambda: receiver.got, about="the delivery")
            # Asked from here: on a busy machine the delivery gives up before a command has started.
            (active,) = eventually(control.active).values()
            assert "lamapost.webhook" in [task["name"] for task in active]
        assert inspect(site, "registered") == registered
        play_against_a_bot(anna)
        eventually(site.mails, about="the confirmation mail")

        (stats,) = eventually(control.stats).values()
    assert stats["pool"]["implementation"] == "celery.concurrency.thread:TaskPool"
    assert {"lamapost.tick", "lamapost.sweep", "lamapost.prune"} <= stats["total"].keys()
    assert site.http.get("/readyz").is_success
    assert [end(each, signal.SIGTERM) for each in (beat, worker)] == [0, 0]
    assert "ERROR" not in site.log()
    assert {each.name for each in site.folder.iterdir()} == {"data", "log"}


@pytest.mark.parametrize(
    ("command", "settings", "cause"),
    [
        (["worker"], {"broker_url": ""}, "LAMAPOST_BROKER_URL"),
        (["worker"], {}, "lamapost migrate"),
        (["beat"], {}, "lamapost migrate"),
    ],
)
def test_celerys_commands_name_what_stops_them(make_host, command, settings, cause):
    host = make_host(broker_url=f"redis://127.0.0.1:{free_port()}")
    host.command = CELERY
    done = host.run(*command, **settings)
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert cause in done.stderr.splitlines()[-1]


def test_gunicorn_stops_and_says_why_when_the_database_is_not_ready(host):
    host.command = [sys.executable, "-m", "gunicorn", "--no-control-socket"]
    done = host.run("--bind", f"127.0.0.1:{host.port}", "lamapost_workers.wsgi:app")
    assert done.returncode != 0 and "lamapost migrate" in done.stderr


def test_celerys_beat_reads_the_mailbox(site):
    with Dovecot() as dovecot:
        site.start(*CELERY, "beat", imap_url=dovecot.url())
        read = "SELECT count(*) FROM facts WHERE name = 'mailbox_read_at'"
        eventually(lambda: scalar(site, read), about="reading the mailbox")


@pytest.mark.parametrize("command", [["--help"], ["bot", "easy"], ["mail", "receive"]])
def test_a_small_command_does_not_import_celery(host, command):
    host.command = [sys.executable, "-X", "importtime", "-m", "lamapost_workers"]
    imported = {line.split("|")[-1].strip() for line in host.run(*command).stderr.splitlines()}
    assert "click" in imported and not {"celery", "kombu", "gunicorn"} & imported

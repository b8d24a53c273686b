"""The commands that run a site: all in one process, or one part a process.

Each imports Celery and the servers itself, because `lamapost --help` imports this module.
"""

import signal
import socket
import sys
import threading
from contextlib import ExitStack, suppress

import click
from flask import Flask

from lamapost_service.backups import upgrades
from lamapost_service.maintenance import setup
from lamapost_service.site import Site
from lamapost_workers.background.concurrency import QUEUES
from lamapost_workers.mail import inbox
from lamapost_workers.process import startup, stop_signals

_HOST = click.option("--host", default="127.0.0.1", show_default=True, help="Where to listen.")
_PORT = click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535))


@click.command()
@_HOST
@_PORT
@click.option("--data-dir", help="The folder for the database, the key and mail.  [default: data]")
@click.option("--smtp-port", type=click.IntRange(1, 65535), help="Take replies over SMTP here.")
def serve(host: str, port: int, data_dir: str | None, smtp_port: int | None) -> None:
    """Migrate, then run the whole site in this process."""
    from lamapost_workers.background import beat, tasks, worker
    from lamapost_workers.http import server
    from lamapost_workers.mail import smtp_listener

    listener = server.listen(host, port)
    mail_listener = server.listen(host, smtp_port, "--smtp-port") if smtp_port else None
    app, site = startup.load(data_dir)
    startup.require_maildir(site)
    celery = tasks.create_app(startup.connect(site, migrate=True))
    setup.note_address(site, server.address_of(listener))
    with ExitStack() as parts:
        parts.enter_context(worker.in_background(celery))
        parts.enter_context(beat.in_background(celery))
        parts.enter_context(inbox.polling(site))
        if mail_listener:
            parts.enter_context(smtp_listener.listening(site, mail_listener))
        _answer_requests(app, site, listener)


@click.command()
@_HOST
@_PORT
def web(host: str, port: int) -> None:
    """Run the API and the pages."""
    from lamapost_workers.background import broker
    from lamapost_workers.http import server

    listener = server.listen(host, port)
    app, site = _one_part()
    broker.connect(site)
    setup.note_address(site, server.address_of(listener))
    _answer_requests(app, site, listener)


@click.command()
@click.option(
    "--queue",
    "queues",
    multiple=True,
    type=click.Choice(QUEUES),
    help="Take only this queue's jobs. May be repeated.",
)
def worker(queues: tuple[str, ...]) -> None:
    """Run a Celery worker: bots, deadlines, mail, webhooks and reviews."""
    from lamapost_workers.background import tasks, worker

    _, site = _one_part()
    if not queues or "mail" in queues:
        startup.require_maildir(site)
    controller = worker.create(tasks.create_app(site), queues or QUEUES)
    stop_signals.handle(lambda *_: worker.stop())
    click.echo("lamapost worker is running")
    controller.start()
    sys.exit(controller.exitcode)


@click.command()
def beat() -> None:
    """Run Celery's beat, which has the workers sweep for due jobs, and read the IMAP mailbox."""
    from lamapost_workers.background import beat, tasks

    _, site = _one_part()
    celery = tasks.create_app(site)
    stop_signals.handle(signal.default_int_handler)
    with suppress(KeyboardInterrupt), inbox.polling(site):
        click.echo("lamapost beat is running")
        beat.run(celery)


@click.command()
@click.option("--new-key", is_flag=True, help="Use the database with this secret key from now on.")
@click.option("--data-dir", help="As for `serve`.")
def migrate(new_key: bool, data_dir: str | None) -> None:
    """Bring the database up to this version."""
    _, site = startup.load(data_dir)
    upgrades.upgrade(site)
    if new_key:
        setup.adopt_key(site)
        click.echo("The database now goes with this secret key.")
    setup.refuse_other_key(site)
    click.echo("The database is up to date.")


def _one_part() -> tuple[Flask, Site]:
    app, site = startup.load()
    startup.require_broker(site)
    return app, startup.connect(site)


def on_signal() -> threading.Event:
    stop = threading.Event()
    stop_signals.handle(lambda *_: stop.set())
    return stop


def _answer_requests(app: Flask, site: Site, listener: socket.socket) -> None:
    from lamapost_workers.http import server

    address = server.address_of(listener)
    lines = [
        f"lamapost is running at {address}",
        f"  Play:  {address}{site.settings.base_path}/",
        f"  API:   {address}{site.settings.base_path}/docs",
    ]
    if not site.settings.smtp_url:
        folder = site.settings.data_dir / "mail"
        lines.append(f"  Mail:  kept in {folder}; `lamapost mail show` prints the newest")
    server.serve(app, site, listener, lambda: click.echo("\n".join(lines)))

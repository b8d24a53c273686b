"""`lamapost mail`."""

import os
import sys
from email import message_from_bytes, policy
from email.message import EmailMessage

import click

from lamapost_service.incoming_mail import receiving
from lamapost_service.incoming_mail.reading import Unreadable
from lamapost_service.incoming_mail.reading.trimming import Trimmer
from lamapost_service.notifications.outgoing_mail import delivery
from lamapost_workers.commands.administration import DATA_DIR
from lamapost_workers.commands.mail_test import test
from lamapost_workers.process import startup

_SHOWN_HEADERS = ("To", "Reply-To", "Date", "Subject")


@click.group()
def mail() -> None:
    """Send, receive and look at mail."""


mail.add_command(test)


@mail.command()
@click.option("--to", "address", help="Only mail to this address.")
@DATA_DIR
def show(address: str | None, data_dir: str | None) -> None:
    """Print the newest mail in the Maildir."""
    settings = startup.load(data_dir)[1].settings
    folder = delivery.maildir(settings)
    files = [*folder.glob("new/*"), *folder.glob("cur/*")]
    for path in sorted(files, key=lambda each: each.stat().st_mtime_ns, reverse=True):
        message = message_from_bytes(path.read_bytes(), policy=policy.default)
        # An old Japanese carrier address is in quotes there.
        if address is None or _bare(str(message["To"])) == _bare(address):
            return click.echo(_as_text(message), nl=False)
    why = ", since LAMAPOST_SMTP_URL is set and mail goes there" if settings.smtp_url else " yet"
    click.echo(f"There is no {'such ' if address else ''}mail in {folder}{why}.")
    return None


@mail.command()
@click.option("--recipient", "recipients", multiple=True, help="The envelope's recipient.")
@click.option("--data-dir", help="As for `serve`.")
def receive(recipients: tuple[str, ...], data_dir: str | None) -> None:
    """Take one message from standard input. Exits 75 if it should be brought again later."""
    trimmer = Trimmer()
    # It is read to its end however large, or the mail server would see a broken pipe.
    while piece := sys.stdin.buffer.read(2**20):
        trimmer.add(piece)
    try:
        raw = trimmer.result()
    except Unreadable as why:
        click.echo(f"It is not read: {why}.", err=True)
        return
    try:
        with startup.opened(data_dir) as site:
            receiving.receive(site, raw, site.now(), recipients)
    # Any other status would bounce the player's move for a fault of ours.
    except Exception as fault:
        click.echo(f"Error: {fault}".partition("\n")[0], err=True)
        sys.exit(os.EX_TEMPFAIL)


@mail.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="Where to listen.")
@click.option("--port", default=2525, show_default=True, type=click.IntRange(0, 65535))
@DATA_DIR
def listen(host: str, port: int, data_dir: str | None) -> None:
    """Take replies over SMTP."""
    # Imported here, since `receive` starts once for every message and needs none of this.
    from lamapost_workers.background import broker
    from lamapost_workers.commands.processes import on_signal
    from lamapost_workers.http import server
    from lamapost_workers.mail import smtp_listener

    listener, stop = server.listen(host, port), on_signal()
    site = startup.connect(startup.load(data_dir)[1])
    if site.settings.broker_url:
        broker.connect(site)
    with smtp_listener.listening(site, listener):
        click.echo(f"lamapost takes mail on {host} port {listener.getsockname()[1]}")
        stop.wait()


def _bare(address: str) -> str:
    return address.replace('"', "").lower()


def _as_text(message: EmailMessage) -> str:
    head = "".join(f"{name}: {message[name]}\n" for name in _SHOWN_HEADERS if name in message)
    body = message.get_body(("plain",))
    return f"{head}\n{body.get_content() if body else ''}"

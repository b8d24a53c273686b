"""`lamapost mail test`: one mail out, the way back where it can be seen, and why either failed."""

import secrets
import time
from contextlib import suppress

import click
from marshmallow import ValidationError

from lamapost_service.config.settings import Settings
from lamapost_service.inputs.fields import Address
from lamapost_service.jobs.job import Job
from lamapost_service.notifications.outgoing_mail import delivery, reply_addresses
from lamapost_service.notifications.outgoing_mail.recipients import Addressee
from lamapost_service.notifications.outgoing_mail.writing import message
from lamapost_service.notifications.outgoing_mail.writing.blocks import Text
from lamapost_service.notifications.outgoing_mail.writing.letter import Letter
from lamapost_service.site import Site
from lamapost_workers.commands.administration import DATA_DIR
from lamapost_workers.mail import inbox, mail_advice
from lamapost_workers.process import startup

# As long as a real token, since a server may refuse a long address.
_TEST_TOKEN_BYTES = 11


@click.command()
@click.argument("address")
@click.option(
    "--wait",
    default=60,
    show_default=True,
    type=click.IntRange(0, 3600),
    help="Seconds to wait for a mail to come back to the IMAP mailbox.",
)
@DATA_DIR
def test(address: str, wait: int, data_dir: str | None) -> None:
    """Send a mail to ADDRESS, and check the way back."""
    try:
        address = Address().deserialize(address)
    except ValidationError as fault:
        raise click.BadParameter(str(fault.messages[0]), param_hint="ADDRESS") from None
    site = startup.load(data_dir)[1]
    startup.require_maildir(site)
    settings = site.settings
    return_path = _send(site, address)
    if settings.smtp_url:
        click.echo(f"Out:  the SMTP server took a mail for {address}. Look in its spam folder too.")
    else:
        click.echo(f"Out:  LAMAPOST_SMTP_URL is not set, so it is in {delivery.maildir(settings)}.")
    if return_path == settings.mail_from:
        click.echo(f"      It refuses a sender with a +, so bounces go to {return_path}.")
    if not settings.imap_url:
        way = reply_addresses.address_for(settings, "anything")
        click.echo(f"Back: not checked without LAMAPOST_IMAP_URL. Mail to {way} must reach us.")
        return
    try:
        click.echo(f"Back: {_check_way_back(site, wait)}")
    except mail_advice.FAULTS as fault:
        what = "cannot read the mailbox of LAMAPOST_IMAP_URL"
        raise click.ClickException(mail_advice.explain(settings, what, fault)) from None


def _plus_address(settings: Settings) -> str:
    return reply_addresses.address_for(settings, f"test{secrets.token_hex(_TEST_TOKEN_BYTES)}")


def _send(site: Site, address: str) -> str:
    """With a + in its sender and its Reply-To, as real mail has. Gives the sender that was used."""
    settings, now = site.settings, site.now()
    letter = Letter(site, Job("mail", now, data={"kind": "test"}), Addressee(address), now)
    letter.heading, letter.reply_to = "A test", _plus_address(settings)
    letter.add(Text("This came from `lamapost mail test`. If you can read it, mail goes out."))
    try:
        return delivery.deliver(settings, letter.reply_to, address, message.as_bytes(letter))
    except (delivery.Stuck, delivery.Refused) as fault:
        way = "LAMAPOST_SMTP_URL" if settings.smtp_url else "the Maildir"
        said = mail_advice.explain(settings, f"cannot send through {way}", fault)
        raise click.ClickException(said) from None


def _check_way_back(site: Site, wait: int) -> str:
    with inbox.opened(site.settings) as box:
        last = max(box.after(None), default=None)
    if not site.settings.smtp_url:
        return "the mailbox can be read."
    probe = _plus_address(site.settings)
    _send(site, probe)
    give_up = time.monotonic() + wait
    while True:
        with suppress(inbox.NotFetched), inbox.opened(site.settings) as box:
            for uid in box.after(last):
                last = uid
                if f"\nTo: {probe}".encode() in _head(box.message(uid)):
                    return f"a mail to {probe} reached the mailbox, so replies will."
        if time.monotonic() >= give_up:
            raise click.ClickException(
                f"a mail to {probe} did not reach the mailbox in {wait} seconds. It must be "
                "LAMAPOST_MAIL_FROM's own, take addresses with a +, and not file them as spam."
            )
        time.sleep(1)


def _head(raw: bytes) -> bytes:
    """A bounce holds the address too, but further down."""
    return raw.partition(b"\r\n\r\n")[0]

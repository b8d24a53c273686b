"""`lamapost mail test`: one mail out, the way back where it can be seen, and why either failed."""

import click
from marshmallow import ValidationError

from lamapost_service.inputs.fields import Address
from lamapost_service.notifications.outgoing_mail import delivery, reply_addresses
from lamapost_service.site import Site
from lamapost_workers.commands.administration import DATA_DIR
from lamapost_workers.mail import inbox, mail_advice
from lamapost_workers.process import startup
from lamapost_workers.setup import round_trip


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
    try:
        _send(site, address)
        click.echo(f"Back: {_check_way_back(site, wait)}")
    except (delivery.Stuck, delivery.Refused) as fault:
        way = "LAMAPOST_SMTP_URL" if settings.smtp_url else "the Maildir"
        said = mail_advice.explain(settings, f"cannot send through {way}", fault)
        raise click.ClickException(said) from None
    except mail_advice.FAULTS as fault:
        what = "cannot read the mailbox of LAMAPOST_IMAP_URL"
        raise click.ClickException(mail_advice.explain(settings, what, fault)) from None


def _send(site: Site, address: str) -> None:
    settings, return_path = site.settings, round_trip.send(site, address)
    if settings.smtp_url:
        click.echo(f"Out:  the SMTP server took a mail for {address}. Look in its spam folder too.")
    else:
        click.echo(f"Out:  LAMAPOST_SMTP_URL is not set, so it is in {delivery.maildir(settings)}.")
    if return_path == settings.mail_from:
        click.echo(f"      It refuses a sender with a +, so bounces go to {return_path}.")


def _check_way_back(site: Site, wait: int) -> str:
    settings = site.settings
    if not settings.imap_url:
        way = reply_addresses.address_for(settings, "anything")
        return f"not checked without LAMAPOST_IMAP_URL. Mail to {way} must reach us."
    if not settings.smtp_url:
        with inbox.opened(settings):
            return "the mailbox can be read."
    probe = round_trip.plus_address(settings)
    if not round_trip.comes_back(site, probe, wait):
        raise click.ClickException(
            f"a mail to {probe} did not reach the mailbox in {wait} seconds. It must be "
            "LAMAPOST_MAIL_FROM's own, and take addresses with a +."
        )
    return f"a mail to {probe} reached the mailbox, so replies will."

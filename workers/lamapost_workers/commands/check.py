"""`lamapost check`."""

import sys

import click

from lamapost_service.maintenance import game_checks, setup
from lamapost_workers.commands.administration import DATA_DIR
from lamapost_workers.process import startup


@click.command()
@DATA_DIR
def check(data_dir: str | None) -> None:
    """Replay every game against its stored state, and look for stalled games."""
    found = []
    with startup.opened(data_dir) as site:
        setup.require_undamaged(site)
        games = game_checks.count(site)
        for fault in game_checks.faults(site, site.now()):
            found.append(fault)
            click.echo(fault)
        faulty = game_checks.count_among(site, found)
    click.echo(f"Checked (games: {games}, with a fault: {faulty}).")
    if found:
        click.echo("A game can be ended with `lamapost games cancel`, or a backup restored.")
    sys.exit(1 if found else 0)

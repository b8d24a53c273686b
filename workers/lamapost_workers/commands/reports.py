"""`lamapost reports`: the operators' inbox."""

from functools import partial

import click

from lamapost_service.common import paging
from lamapost_service.moderation import inbox
from lamapost_workers.commands.administration import DATA_DIR, JSON, LINE, print_rows
from lamapost_workers.process.startup import opened

_REPORT = click.argument("report", type=LINE)


@click.group()
def reports() -> None:
    """Read what people have sent to the operators. REPORT is an id from the list."""


@reports.command("list")
@click.option("--closed", is_flag=True, help="Those that have been dealt with.")
@JSON
@DATA_DIR
def list_reports(closed: bool, as_json: bool, data_dir: str | None) -> None:
    """List them, newest first."""
    with opened(data_dir) as site:
        items = paging.everything(partial(inbox.listing, site, closed))
    rows = [
        {
            "id": item.id,
            "at": item.at,
            "from": item.sender and item.sender.name,
            "address": item.address,
            "about": item.player and item.player.name,
            "game": item.game_id,
            "quote": item.quote,
            "text": item.text,
        }
        for item in items
    ]
    print_rows(rows, as_json, "No reports.")


@reports.command()
@_REPORT
@JSON
@DATA_DIR
def talk(report: str, as_json: bool, data_dir: str | None) -> None:
    """List what was said at its table before it was made."""
    with opened(data_dir) as site:
        said = inbox.talk_before(site, inbox.get(site, report))
    rows = [
        {"event": event, "at": at, "name": speaker and speaker.name, "text": text}
        for event, at, speaker, text in said
    ]
    print_rows(rows, as_json, "No talk.")


@reports.command("remove-message")
@_REPORT
@click.argument("event", required=False, type=LINE)
@DATA_DIR
def remove_message(report: str, event: str | None, data_dir: str | None) -> None:
    """Remove the reported message, or the EVENT of its talk, and tell its author."""
    with opened(data_dir) as site:
        inbox.remove_message(site, report, event, site.now())
    click.echo("The message is removed.")


@reports.command()
@_REPORT
@click.option("--undo", is_flag=True, help="Open it again.")
@DATA_DIR
def close(report: str, undo: bool, data_dir: str | None) -> None:
    """Mark one as dealt with."""
    with opened(data_dir) as site:
        inbox.set_closed(site, report, not undo, site.now())
    click.echo("It is open again." if undo else "It is closed.")

"""The operator's commands for invitations, games and jobs, and the parts that all share."""

import json
from collections.abc import Mapping, Sequence
from typing import BinaryIO

import click
from marshmallow import ValidationError

from lamapost_service.common.times import rfc3339
from lamapost_service.errors import ServiceError
from lamapost_service.i18n.languages import LOCALES
from lamapost_service.i18n.zones import zone_label
from lamapost_service.inputs import fields
from lamapost_service.inputs.sheets import members
from lamapost_service.inputs.sheets.files import MOST_BYTES
from lamapost_service.inputs.sheets.tables import read_sheet
from lamapost_service.invitations import site as site_invitations
from lamapost_service.invitations.site import Newcomer
from lamapost_service.jobs import set_aside
from lamapost_service.moderation import operator_actions
from lamapost_workers.process.startup import opened


class Checked(click.ParamType[str]):
    """An argument that is held to the same rules as the API's field."""

    name = "text"

    def __init__(self, field: fields.Text) -> None:
        self._field = field

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        try:
            return str(self._field.deserialize(value))
        except ValidationError as fault:
            self.fail(f"{value!r}: {fault.messages[0]}", param, ctx)


DATA_DIR = click.option(
    "--data-dir", type=click.Path(exists=True, readable=False), help="As for `serve`."
)
LINE = Checked(fields.Line())
PLAYER = click.argument("player", type=LINE)
JSON = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
_IDS = click.argument("ids", nargs=-1, type=LINE, metavar="[ID]...")
_ALL = click.option("--all", "every", is_flag=True, help="Every job that is set aside.")


@click.command()
@click.argument("addresses", nargs=-1, type=Checked(fields.Address()), metavar="[ADDRESS]...")
@click.option(
    "--file",
    "sheet",
    type=click.File("rb"),
    help="A CSV or XLSX file with an address a row, and perhaps a name, language and time zone.",
)
@click.option("--dry-run", is_flag=True, help="With --file: show what is read, and send nothing.")
@click.option(
    "--locale",
    type=click.Choice(LOCALES, case_sensitive=False),
    help="The language of those who are given no other. Without it, the invitation is in English, "
    "and they get the language that they answer in.",
)
@DATA_DIR
def invite(
    addresses: tuple[str, ...],
    sheet: BinaryIO | None,
    dry_run: bool,
    locale: str | None,
    data_dir: str | None,
) -> None:
    """Mail people an invitation to the site. It works even where sign-up is closed."""
    if bool(addresses) == bool(sheet) or (dry_run and addresses):
        raise click.UsageError("Give either ADDRESS..., or --file with or without --dry-run.")
    locale = locale or ""
    wanted = _read_sheet(sheet, locale) if sheet else [Newcomer(each, locale) for each in addresses]
    if dry_run:
        return
    with opened(data_dir) as site:
        outcomes = site_invitations.invite(site, wanted, again=not sheet, now=site.now())
    for address, outcome in outcomes.items():
        click.echo(f"{address}: {outcome}")


def _read_sheet(file: BinaryIO, locale: str) -> list[Newcomer]:
    """Prints who was read, and on standard error what was left out or changed."""
    try:
        sheet = read_sheet(file.read(MOST_BYTES + 1))
        everyone = members.checked(members.as_typed(sheet), players=False)
    except ServiceError as refusal:
        raise click.ClickException(str(refusal)) from None
    for note, values in sheet.notes:
        click.echo(note % {key: repr(text)[1:-1] for key, text in values.items()}, err=True)
    for each in everyone:
        if told := f"Left out. {each.left_out}" if each.left_out else " ".join(each.notes):
            click.echo(f"Row {each.row}, “{each.quoted}”: {told}", err=True)
    if not (people := [each for each in everyone if not each.left_out]):
        raise click.ClickException("Nobody in this list can be invited.")
    rows = [
        {
            "row": each.row,
            "address": each.address,
            "language": each.locale or locale or "en",
            "zone": zone_label(each.timezone) or None,
            "name": each.name or None,
        }
        for each in people
    ]
    print_rows(rows, False, "")
    return [
        Newcomer(each.address, each.locale or locale, each.name or None, each.timezone or None)
        for each in people
    ]


@click.group()
def games() -> None:
    """Find and cancel games."""


@games.command("list")
@PLAYER
@JSON
@DATA_DIR
def list_games(player: str, as_json: bool, data_dir: str | None) -> None:
    """List a player's games."""
    with opened(data_dir) as site:
        print_rows(operator_actions.list_games(site, player), as_json, "No games.")


@games.command()
@click.argument("game", type=LINE)
@DATA_DIR
def cancel(game: str, data_dir: str | None) -> None:
    """Cancel a waiting or running game, by its id or its page's address, and tell its players."""
    game_id = game.partition("?")[0].rstrip("/").rpartition("/")[2]
    with opened(data_dir) as site:
        click.echo(f"{operator_actions.cancel_game(site, game_id, site.now())} is cancelled.")


@click.group()
def jobs() -> None:
    """Deal with jobs that failed too often and were set aside."""


@jobs.command("list")
@JSON
@DATA_DIR
def list_jobs(as_json: bool, data_dir: str | None) -> None:
    """List them, each with its last error."""
    with opened(data_dir) as site:
        rows = [
            {
                "id": job.id,
                "kind": job.kind,
                "game": job.game_id,
                "queued": rfc3339(job.created_at),
                "tries": job.attempts,
                "error": job.error,
            }
            for job in set_aside.listing(site)
        ]
    print_rows(rows, as_json, "No job is set aside.")


@jobs.command()
@_IDS
@_ALL
@DATA_DIR
def retry(ids: tuple[str, ...], every: bool, data_dir: str | None) -> None:
    """Try them again, once the cause is mended."""
    chosen = _chosen(ids, every)
    with opened(data_dir) as site:
        click.echo(f"Queued again: {set_aside.retry(site, chosen, site.now())}.")


@jobs.command()
@_IDS
@_ALL
@DATA_DIR
def drop(ids: tuple[str, ...], every: bool, data_dir: str | None) -> None:
    """Give them up. A game's tick is kept, because the game would stall without it."""
    chosen = _chosen(ids, every)
    with opened(data_dir) as site:
        click.echo(f"Dropped: {set_aside.drop(site, chosen)}.")


def _chosen(ids: tuple[str, ...], every: bool) -> tuple[str, ...] | None:
    if bool(ids) == every:
        raise click.UsageError("Give either the ids from `lamapost jobs list`, or --all.")
    return ids or None


def print_rows(rows: Sequence[Mapping[str, object]], as_json: bool, if_none: str) -> None:
    if as_json:
        lines = [json.dumps(row, ensure_ascii=False) for row in rows]
    elif rows:
        cells = [[name.upper() for name in rows[0]]]
        cells += [[str(value or "-").replace("\n", " ") for value in row.values()] for row in rows]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]
    else:
        lines = [if_none]
    for line in lines:
        click.echo(line)

"""`lamapost players`."""

from functools import partial

import click

from lamapost_service.common import paging
from lamapost_service.inputs import fields
from lamapost_service.moderation import operator_actions, operator_log, operators, roster
from lamapost_workers.commands.administration import (
    DATA_DIR,
    JSON,
    LINE,
    PLAYER,
    Checked,
    print_rows,
)
from lamapost_workers.process.startup import opened

_WITH_INVITED = click.option(
    "--with-invited",
    is_flag=True,
    help="Also every account that came from their invitations, or from those accounts' own.",
)


@click.group()
def players() -> None:
    """List and look after players. PLAYER is a name, a confirmed address or an id."""


@players.command("list")
@click.argument("text", default="", type=LINE)
@JSON
@DATA_DIR
def list_players(text: str, as_json: bool, data_dir: str | None) -> None:
    """List all players and outstanding invitations, or those whose name or address holds TEXT."""
    with opened(data_dir) as site:
        now = site.now()
        rows = [*map(_player_row, paging.walk(partial(roster.search, site, now, text)))]
        rows += map(_invited_row, roster.invited(site, text, now))
    print_rows(rows, as_json, "No players.")


def _player_row(person: roster.Person) -> dict[str, object]:
    brought_by = person.inviter or person.guardian
    return {
        "id": person.id,
        "state": "disabled" if person.disabled else "enabled",
        "role": person.role,
        "last_seen": person.last_seen,
        "mail": person.mail,
        "mail_failure": person.failure and person.failure.cause,
        "held_mail": person.held_mail,
        "invited_by": brought_by and brought_by.name,
        "address": person.address,
        "name": person.name,
    }


def _invited_row(invited: roster.Invited) -> dict[str, object]:
    return {
        "id": None,
        "state": "invited",
        "role": None,
        "last_seen": None,
        "mail": "bounced" if invited.bounced else "unconfirmed",
        "mail_failure": None,
        "held_mail": 0,
        "invited_by": None,
        "address": invited.address,
        "name": invited.name,
    }


@players.command()
@PLAYER
@_WITH_INVITED
@DATA_DIR
def disable(player: str, with_invited: bool, data_dir: str | None) -> None:
    """Stop a player's sign-ins, tokens, links and invitations. The stand-in takes their seats."""
    with opened(data_dir) as site:
        invited = operator_actions.invited_by(site, player)
        for each in [player, *invited] if with_invited else [player]:
            click.echo(
                f"{operator_actions.set_disabled(site, each, True, site.now())} is disabled."
            )
    if invited and not with_invited:
        hint = "Accounts that came from their invitations: %d. --with-invited disables those too."
        click.echo(hint % len(invited))


@players.command()
@PLAYER
@_WITH_INVITED
@DATA_DIR
def enable(player: str, with_invited: bool, data_dir: str | None) -> None:
    """Let a disabled player back in."""
    with opened(data_dir) as site:
        for each in (
            [player, *operator_actions.invited_by(site, player)] if with_invited else [player]
        ):
            click.echo(
                f"{operator_actions.set_disabled(site, each, False, site.now())} is enabled."
            )


@players.command()
@PLAYER
@DATA_DIR
def promote(player: str, data_dir: str | None) -> None:
    """Make a player an operator, who can use the pages at /admin."""
    with opened(data_dir) as site:
        found = operator_actions.find(site, player)
        operators.set_operator(site, found.id, True, site.now())
    click.echo(f"{found.name} is an operator.")


@players.command()
@PLAYER
@DATA_DIR
def demote(player: str, data_dir: str | None) -> None:
    """Make an operator an ordinary player again."""
    with opened(data_dir) as site:
        found = operator_actions.find(site, player)
        operators.set_operator(site, found.id, False, site.now())
    click.echo(f"{found.name} is not an operator.")


@players.command("allow-mail")
@PLAYER
@DATA_DIR
def allow_mail(player: str, data_dir: str | None) -> None:
    """Send the invitations that are held because a player has invited many people in a day."""
    with opened(data_dir) as site:
        click.echo(
            f"Invitations that now go out: {operator_actions.allow_mail(site, player, site.now())}."
        )


@players.command()
@PLAYER
@click.argument("name", type=Checked(fields.Name()))
@DATA_DIR
def rename(player: str, name: str, data_dir: str | None) -> None:
    """Give a player another name, in all their games."""
    with opened(data_dir) as site:
        click.echo(f"{operator_actions.rename(site, player, name, site.now())} is now {name}.")


@players.command("set-address")
@PLAYER
@click.argument("address", type=Checked(fields.Address()))
@DATA_DIR
def set_address(player: str, address: str, data_dir: str | None) -> None:
    """Correct a player's address. It takes over once they confirm it, and the old one is told."""
    with opened(data_dir) as site:
        operator_actions.set_address(site, player, address, site.now())
    click.echo(f"{address} is asked to confirm.")


@players.command("sign-in-link")
@PLAYER
@DATA_DIR
def sign_in_link(player: str, data_dir: str | None) -> None:
    """Mail a player a link that signs them in. It works once, for an hour."""
    with opened(data_dir) as site:
        address = operator_actions.send_sign_in_link(site, player, site.now())
    click.echo(f"A link goes to {address}.")


@players.command()
@click.argument("player", required=False, type=LINE)
@JSON
@DATA_DIR
def log(player: str | None, as_json: bool, data_dir: str | None) -> None:
    """List what operators have done, newest first: all, or to one player."""
    with opened(data_dir) as site:
        player_id = player and operator_actions.find(site, player).id
        entries = paging.everything(partial(operator_log.listing, site, player_id))
    print_rows([each._asdict() for each in entries], as_json, "Nothing is logged.")


@players.command("resume-mail")
@PLAYER
@DATA_DIR
def resume_mail(player: str, data_dir: str | None) -> None:
    """Write again to a player, or to any address, whose mail bounced."""
    with opened(data_dir) as site:
        for address in operator_actions.resume_mail(site, player, site.now()):
            click.echo(f"{address} gets mail again.")


@players.command("reset-link")
@PLAYER
@DATA_DIR
def reset_link(player: str, data_dir: str | None) -> None:
    """Print a link that sets a new password. It works once, for an hour."""
    with opened(data_dir) as site:
        click.echo(operator_actions.reset_link(site, player, site.now()))

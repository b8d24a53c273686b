"""The `lamapost` command. Each subcommand is imported when used, so that small ones start fast."""

import gc
import os
from importlib import import_module
from typing import Any

import click

from lamapost_service import __version__
from lamapost_service.config.settings import SetupError
from lamapost_workers.process import env_file

_MODULES = {
    "setup": "setup",
    "serve": "processes",
    "web": "processes",
    "worker": "processes",
    "beat": "processes",
    "migrate": "processes",
    "backup": "backups",
    "restore": "backups",
    "rollback": "backups",
    "check": "check",
    "doctor": "doctor",
    "invite": "administration",
    "players": "players",
    "reports": "reports",
    "games": "administration",
    "jobs": "administration",
    "mail": "mail",
    "verify": "verify",
    "bot": "bot",
    "arena": "arena",
    "connect": "connect",
}

# The others read the env file as they open the site, and have their own ways to report a fault.
_WITHOUT_A_SITE = ("verify", "bot", "arena", "connect")


def _name_env_file(ctx: click.Context, _: click.Parameter, path: str | None) -> None:
    if path:
        os.environ[env_file.VARIABLE] = path
    if ctx.command.name in _WITHOUT_A_SITE:
        env_file.load()


_ENV_FILE = click.Option(
    ["--env-file"],
    metavar="FILE",
    expose_value=False,
    callback=_name_env_file,
    help="Read settings from this file. The environment wins.",
)


def _taking_env_file(command: click.Command) -> click.Command:
    if _ENV_FILE not in command.params:
        command.params.append(_ENV_FILE)
    if isinstance(command, click.Group):
        for each in command.commands.values():
            _taking_env_file(each)
    return command


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        # What is imported stays. Looking for garbage in it, now and at exit, only takes time.
        gc.disable()
        module = import_module(f"lamapost_workers.commands.{_MODULES[cmd_name]}")
        gc.freeze()
        gc.enable()
        return _taking_env_file(getattr(module, cmd_name))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except SetupError as fault:
            raise click.ClickException(str(fault)) from None


@click.group(cls=_Commands, params=[_ENV_FILE])
@click.version_option(__version__)
def main() -> None:
    """The card game L.L.A.M.A., played over days. Settings are LAMAPOST_ variables."""

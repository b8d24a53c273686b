"""`lamapost connect`: a bot on any lamapost site."""

import os
import re
import signal
from contextlib import closing, suppress
from pathlib import Path

import click
import httpx

from lamapost_workers.arena.entrants import check
from lamapost_workers.arena.program import Fault
from lamapost_workers.commands.arena import move_timeout
from lamapost_workers.connect.chooser import Chooser
from lamapost_workers.connect.playing import Player
from lamapost_workers.connect.remote import API, Remote, tell
from lamapost_workers.connect.sign_in import sign_in
from lamapost_workers.process import stop_signals


def _site_address(_: click.Context, __: click.Parameter, given: str) -> str:
    with suppress(httpx.InvalidURL, UnicodeError):
        url = httpx.URL(given.strip())
        if url.scheme in ("http", "https") and url.host and (url.port or 0) < 65536:
            return str(url.copy_with(query=None, fragment=None)).rstrip("/").removesuffix(API)
    raise click.BadParameter(f"{given!r} is not an address like https://llama.example.org")


@click.command(context_settings={"show_default": True})
@click.argument("bot")
@click.option("--url", required=True, callback=_site_address, help="The site's address.")
@click.option("--accept", is_flag=True, help="Join every game to which the account is invited.")
@click.option(
    "--token-file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Keeps the token from one run to the next.",
)
@move_timeout
def connect(bot: str, url: str, accept: bool, token_file: Path | None, timeout: float) -> None:
    """Play all the games of an account with a bot, until stopped.

    BOT is easy, steady, expert, steady:N, or a quoted command that speaks the protocol of
    `lamapost bot`. The account is that of the token in LAMAPOST_TOKEN. Without one, you are given
    an address at which to sign in.

    \b
      lamapost connect --url https://llama.example.org expert
      lamapost connect --url https://llama.example.org --accept "python my_bot.py"
    """
    try:
        check(bot)
    except Fault as fault:
        raise click.ClickException(str(fault)) from None
    # Each signal unwinds the stack, so that a program that hangs is not left behind.
    stop_signals.handle(signal.default_int_handler)
    with (
        suppress(KeyboardInterrupt),
        closing(Remote(url)) as remote,
        closing(Chooser(bot, timeout)) as choose,
    ):
        remote.token = _token(remote, token_file)
        if "play" not in remote.call("GET", "/tokens/current")["scopes"]:
            raise click.ClickException("the token lacks the scope play")
        tell(f"Playing as {remote.call('GET', '/me')['name']} on {url}. Stop with Ctrl-C.")
        Player(remote, choose, accept).run()


def _token(remote: Remote, file: Path | None) -> str:
    # Taken out of the environment, since a program needs only its views.
    if token := os.environ.pop("LAMAPOST_TOKEN", "").strip():
        return _well_formed(token, "LAMAPOST_TOKEN")
    if file is None:
        return sign_in(remote)
    try:
        # First, so that nobody signs in for a token that cannot be kept.
        with suppress(FileExistsError):
            file.touch(0o600, exist_ok=False)
        if not (token := file.read_text("utf-8-sig", "replace").strip()):
            token = sign_in(remote)
            file.write_text(f"{token}\n")
    except OSError as fault:
        raise click.ClickException(f"cannot use {file}: {fault.strerror}") from None
    return _well_formed(token, str(file))


def _well_formed(token: str, source: str) -> str:
    if not re.fullmatch(r"[!-~]+", token):
        raise click.ClickException(f"{source} must hold a token and nothing else")
    return token

"""`lamapost arena`: which bot is stronger, and how sure that is."""

import json
import math
import sys
from pathlib import Path

import click

from lamapost_engine.game import MAX_SEATS, MIN_SEATS
from lamapost_engine.match import MAX_ROUNDS
from lamapost_engine.rules import CLASSIC, MAX_ENDS_AT, MIN_ENDS_AT, ONE_ROUND, classic
from lamapost_workers.arena.cores import play_deals, usable_cores
from lamapost_workers.arena.deals import Contest, share_of
from lamapost_workers.arena.entrants import check
from lamapost_workers.arena.program import Fault

move_timeout = click.option(
    "--timeout",
    type=click.FloatRange(0, 86400, min_open=True),
    default=5,
    help="Seconds that a program has for a move.",
)


@click.command(context_settings={"show_default": True})
@click.argument("bots", nargs=-1, required=True)
@click.option("--games", type=click.IntRange(1), default=1000, help="Rounded up to whole deals.")
@click.option(
    "--rounds-at-once",
    type=click.IntRange(1, MAX_ROUNDS),
    help="Play matches of this many rounds.  [default: classic games]",
)
@click.option(
    "--ends-at",
    type=click.IntRange(MIN_ENDS_AT, MAX_ENDS_AT),
    help=f"The points that end a classic game.  [default: {CLASSIC.ends_at}]",
)
@click.option(
    "--records",
    type=click.Path(file_okay=False, path_type=Path),
    help="Save the record of each game or match in this folder.",
)
@click.option("--seed", type=int, default=0, help="Chooses the deals.")
@click.option("--jobs", type=click.IntRange(1), help="Processes.  [default: one a core]")
@move_timeout
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def arena(
    bots: tuple[str, ...],
    games: int,
    rounds_at_once: int | None,
    ends_at: int | None,
    records: Path | None,
    seed: int,
    jobs: int | None,
    timeout: float,
    as_json: bool,
) -> None:
    """Play 2 to 6 bots against each other, with the same deals from every seat.

    Each of BOTS is easy, steady, expert, steady:N (which quits at N points or fewer), or a quoted
    command that speaks the protocol of `lamapost bot`. With routine: before it, routine turns are
    played for the bot; routine:N: draws above N points.

    \b
      lamapost arena expert steady:8 "python my_bot.py"
      lamapost arena routine:expert steady --rounds-at-once 5
    """
    if not MIN_SEATS <= len(bots) <= MAX_SEATS:
        raise click.ClickException(f"name {MIN_SEATS} to {MAX_SEATS} bots, not {len(bots)}")
    if rounds_at_once and ends_at:
        raise click.ClickException("--ends-at is for classic games, so not with --rounds-at-once")
    rules = ONE_ROUND if rounds_at_once else classic(ends_at or CLASSIC.ends_at)
    deals = math.ceil(games / len(bots))
    contest = Contest(bots, seed, timeout, rules, rounds_at_once or 1, records)
    try:
        for name in bots:
            check(name)
        if records:
            _make_folder(records, seed)
        played = play_deals(contest, deals, jobs or usable_cores())
        with click.progressbar(played, deals, label="Playing", file=sys.stderr) as progress:
            outcomes = list(progress)
    except Fault as fault:
        raise click.ClickException(str(fault)) from None
    shares = list(zip(bots, map(share_of, zip(*outcomes, strict=True)), strict=True))
    games = deals * len(bots)
    if as_json:
        listed = [{"bot": name, **share._asdict()} for name, share in shares]
        result = {"games": games, "deals": deals, "seed": seed, "bots": listed}
        length = {"rounds_at_once": rounds_at_once, "ends_at": rules.shown_ends_at}
        click.echo(json.dumps(result | length))
        return
    width = max(map(len, bots))
    click.echo(f"{'bot':{width}}    wins  95% interval")
    for name, (share, low, high) in shares:
        click.echo(f"{name:{width}}  {share:6.1%}  {low:.1%} to {high:.1%}")
    kind = f"matches of {rounds_at_once}" if rounds_at_once else "games"
    kind += f" to {ends_at} points" if ends_at else ""
    click.echo(f"{games} {kind}: {deals} deal{'s' * (deals > 1)}, each played from every seat")


def _make_folder(folder: Path, seed: int) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as fault:
        raise Fault(f"{folder} cannot be made: {fault.strerror}") from None
    # A record's name holds only its seed, deal and seating, so a second run would replace it.
    if any(folder.glob(f"{seed}-*-*.json")):
        raise Fault(f"{folder} already has records of seed {seed}: name another folder or --seed")

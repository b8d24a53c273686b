"""Scores a table of replies: `python -m tests.benchmarks.wordings FILE`. See docs/mail.md."""

import sys
from collections import Counter
from pathlib import Path

import click

from lamapost_service.i18n.command_words import MOVES
from lamapost_service.i18n.languages import LOCALES
from lamapost_service.incoming_mail.reading import read
from tests.service.incoming_mail.reading.mails import mail, outcome, wordings_in

LEAST_PLAYED = 0.85


def moves_made(reply):
    """As `outcome` spells them. Two moves for one round make none."""
    rounds = {"": reply.moves} | {f"{label}:": said for label, said in reply.by_round.items()}
    made = set()
    for label, said in rounds.items():
        moves = [each for each in said if getattr(each, "type", None) in MOVES]
        if len(moves) == 1:
            made.add(f"{label}{moves[0]}")
    return made


def verdict(expected, wording, locale="en"):
    """A result that names a round is judged as a reply to a match, and `none` as one to either."""
    reply = read(mail(wording)).expected_in(locale)
    if expected == "none" and moves_made(reply):
        return "wrong move", outcome(reply)
    reply = reply if ":" in expected else reply.without_labels
    meant, got = set(expected.split("+")), outcome(reply)
    if moves_made(reply) - meant:
        return "wrong move", got
    if expected == "none" or expected.startswith("?"):
        return "left alone", got
    if meant == set(got.split("+")) or meant == moves_made(reply):
        return "played", got
    return "offered" if got == f"?{expected}" else "missed", got


@click.command()
@click.argument("table", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--locale", type=click.Choice(LOCALES), default="en", help="The senders' language.")
def main(table, locale):
    """Score TABLE, whose columns are `result` and `reply`. Exits 1 if a target is missed."""
    try:
        rows = list(wordings_in(table))
    except ValueError as fault:
        raise click.ClickException(str(fault)) from fault
    counts = Counter()
    for expected, wording in rows:
        kind, got = verdict(expected, wording, locale)
        counts[kind] += 1
        counts["clear"] += expected != "none" and not expected.startswith("?")
        if kind not in ("played", "left alone"):
            click.echo(f"{kind}\t{expected}\t{got or 'nothing'}\t{wording!r}")
    if not counts["clear"]:
        raise click.ClickException("The table has no clear wording.")
    share = counts["played"] / counts["clear"]
    click.echo(f"Clear wordings played: {counts['played']} of {counts['clear']} ({share:.1%})")
    click.echo(f"Clear wordings offered instead: {counts['offered']}")
    click.echo(f"Wrong moves: {counts['wrong move']} in {len(rows)} wordings")
    sys.exit(share < LEAST_PLAYED or counts["wrong move"] > 0)


if __name__ == "__main__":
    main(prog_name="python -m tests.benchmarks.wordings")

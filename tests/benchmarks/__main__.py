"""Runs benchmarks: `python -m tests.benchmarks [--quick] [NAME...]`. See docs/speed.md."""

import sys
import time
import traceback

import click
import pytest

from tests.benchmarks import (
    answers,
    comparing,
    copying,
    deadlines,
    engine,
    feed,
    idle,
    large_league,
    lengths,
    limits,
    live_table,
    mailing,
    pace,
    pairing,
    peer,
    reading,
    scale,
    statistics,
    throughput,
    upgrading,
)
from tests.benchmarks.parts.report import Report

BENCHMARKS = {
    "engine": engine.run,
    "reading": reading.run,
    "pairing": pairing.run,
    "idle": idle.run,
    "bots": answers.of_bots,
    "orders": answers.of_orders,
    "pace": pace.run,
    "lengths": lengths.run,
    "live": live_table.run,
    "feed": feed.run,
    "features": comparing.run,
    "league": large_league.run,
    "mail": mailing.run,
    "sqlite": throughput.run,
    "postgresql": peer.run,
    "scale": scale.run,
    "deadlines": deadlines.run,
    "statistics": statistics.run,
    "limits": limits.run,
    "copying": copying.run,
    "upgrading": upgrading.run,
}


@click.command()
@click.option("--quick", is_flag=True, help="Small sizes, which show only that a benchmark runs.")
@click.argument("names", nargs=-1, type=click.Choice(list(BENCHMARKS)))
def main(quick, names):
    """Run the named benchmarks, or all. Exits 1 if one misses a target or breaks."""
    verdicts, failed = {}, False
    for name in names or BENCHMARKS:
        click.echo(f"\n{name}: {BENCHMARKS[name].__doc__}")
        report, began, remarks = Report(quick), time.monotonic(), []
        try:
            BENCHMARKS[name](report)
        except pytest.skip.Exception as missing:
            remarks.append(f"skipped in part or whole: {missing}")
        except (Exception, pytest.fail.Exception):
            traceback.print_exc()
            remarks.append("BROKE")
        failed |= bool(report.missed) or "BROKE" in remarks
        counts = f"{report.met} met, {report.missed} missed in {time.monotonic() - began:.0f} s"
        verdicts[name] = "; ".join([counts, *remarks])
        click.echo(f"  {verdicts[name]}")
    click.echo("\nTargets, at sizes too small to judge by" if quick else "\nTargets")
    for name, verdict in verdicts.items():
        click.echo(f"  {name:12}{verdict}")
    sys.exit(failed)


main(prog_name="python -m tests.benchmarks")

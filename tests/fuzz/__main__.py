"""`python -m tests.fuzz [TARGET]...` exits 1 if a reader crashes, or its cost grows too fast."""

import secrets
import time
from random import Random

import click

from tests.fuzz.cases import random_case
from tests.fuzz.growth import finding
from tests.fuzz.targets import targets

# One case in this many is taken to the largest size, and has its memory measured.
THOROUGH_EVERY = 300
MOST_FINDINGS = 3


@click.command(help=__doc__)
@click.argument("names", nargs=-1)
@click.option("--seconds", default=120.0, help="How long to run, shared among the targets.")
@click.option("--seed", type=int, help="Gives the same cases in the same order. Random by default.")
def main(names, seconds, seed):
    seed = secrets.randbelow(10**6) if seed is None else seed
    with targets() as known:
        if unknown := set(names) - set(known):
            raise click.UsageError(f"{min(unknown)} is not one of {', '.join(known)}.")
        print(f"seed {seed}", flush=True)
        names = names or list(known)
        found = [_fuzz(name, known[name], seed, seconds / len(names)) for name in names]
    raise SystemExit(1 if any(found) else 0)


def _fuzz(name, target, seed, seconds):
    random, end = Random(f"{seed} {name}"), time.monotonic() + seconds
    cases = findings = 0
    while time.monotonic() < end and findings < MOST_FINDINGS:
        case, cases = random_case(target, random), cases + 1
        if found := finding(target, case, thorough=cases % THOROUGH_EVERY == 100):
            findings += 1
            print(f"  {name}: {found}: {case!a}", flush=True)
    print(f"{name}: {cases:,} cases, {findings} findings", flush=True)
    return findings


if __name__ == "__main__":
    main()

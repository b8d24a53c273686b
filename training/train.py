"""`python -m training.train NETWORK CHECKOUT` trains one of the shipped networks further."""

import argparse
from pathlib import Path

import numpy as np
import torch

from lamapost_engine.bots import learned
from lamapost_engine.bots.learned.network import shipped
from training.league import PLANS, League
from training.refit import with_fitted_chances
from training.released import released_expert

SHIPPED = Path(learned.__file__).with_name("weights.npz")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=PLANS, help="for two players, or for more")
    parser.add_argument("checkout", type=Path, help="of version 1.1.0, whose expert is a rival")
    parser.add_argument("--iterations", type=int, default=1500)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--work", type=Path, default=Path("data/training"), help="for checkpoints")
    parser.add_argument("--resume", action="store_true", help="go on from the last checkpoint")
    given = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    plan, checkpoint = PLANS[given.network], given.work / given.network
    rival = released_expert(given.checkout, plan.sizes[0])
    given.work.mkdir(parents=True, exist_ok=True)

    if given.resume:
        league = League.load(checkpoint)
    else:
        league = League(plan, given.seed)
        league.learner.start_from(shipped(plan.sizes[0]))
    while league.done < given.iterations:
        league.play(rival, heat=1 - league.done / given.iterations)
        if league.done % 20 == 0 or league.done == given.iterations:
            league.save(checkpoint)
            print(f"{league.done} iterations, {league.learner.decisions:,} decisions", flush=True)

    layers = with_fitted_chances(league.learner.layers(), plan.sizes)
    with np.load(SHIPPED) as stored:
        weights = dict(stored)
    for depth, layer in enumerate(layers):
        weights[f"{given.network}.{depth}"] = layer
    np.savez(SHIPPED, **weights)


if __name__ == "__main__":
    main()

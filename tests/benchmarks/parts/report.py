"""Prints figures beside their targets, and counts those that are met."""

from dataclasses import dataclass
from statistics import median, quantiles


@dataclass
class Report:
    quick: bool
    met: int = 0
    missed: int = 0

    def size(self, full, quick):
        return quick if self.quick else full

    def figure(self, label, value, unit="", least=None, most=None):
        line = f"  {label:72}{_rounded(value):>9} {unit:7}"
        if least is not None or most is not None:
            met = value >= least if most is None else value <= most
            self.met, self.missed = self.met + met, self.missed + (not met)
            target = f"at least {_rounded(least)}" if most is None else f"at most {_rounded(most)}"
            line += f"{target:18}{'met' if met else 'MISSED'}"
        print(line.rstrip(), flush=True)

    def delays(self, label, seconds, most_ms=None):
        """The target is held against the 95th percentile."""
        p95 = quantiles(seconds, n=20, method="inclusive")[-1]
        label = f"{label}, p95 (median {1000 * median(seconds):.1f})"
        self.figure(label, 1000 * p95, "ms", most=most_ms)


def alternating(sides, rounds):
    """Call each side once a round, in an order that reverses. Gives each side's results."""
    results = [[] for _ in sides]
    order = list(zip(sides, results, strict=True))
    for _ in range(rounds):
        for side, found in order:
            found.append(side())
        order.reverse()
    return results


def _rounded(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"

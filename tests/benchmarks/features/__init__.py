"""Each feature, timed inside one process through the interface that its users call.

These modules also run against the source of 1.1.0, so they use only the public interfaces, and
those helpers of the tests that 1.1.0 has too. They import each other with a leading dot.
"""

from collections.abc import Callable
from importlib import import_module
from pkgutil import iter_modules
from typing import NamedTuple


class Feature(NamedTuple):
    label: str
    # Given a World and a size, it sets up and then yields a function for each round to time.
    rounds: Callable
    sizes: tuple[int, int]
    # The most processor time at the usual size, as a share of 1.1.0's.
    share: float | None
    # The most processor time at ten times the size, against that at the usual size.
    growth: float | None
    same_statements: bool
    is_new: bool


_KNOWN = {}


def feature(label, usual, share=None, growth=None, same_statements=False, is_new=False):
    """`label` has {} where the size goes. One that `is_new` is not in 1.1.0."""

    def register(rounds):
        name = f"{rounds.__module__.rpartition('.')[2]}.{rounds.__name__}"
        sizes = usual, 10 * usual
        _KNOWN[name] = Feature(label, rounds, sizes, share, growth, same_statements, is_new)
        return rounds

    return register


def every():
    for module in iter_modules(__path__):
        if module.name != "__main__":
            import_module(f".{module.name}", __name__)
    return _KNOWN


def fetching(http, address, token=None):
    """A function that gets a page or an API answer, without the tests' own checks of it."""
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return lambda: http.get(address, headers=headers).raise_for_status()

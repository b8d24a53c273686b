"""The trained perceptrons: one for two players, and one for more."""

from functools import cache
from importlib.resources import files
from typing import TypeAlias

import numpy as np

from lamapost_engine.bots.learned.position import Array

# A layer is a matrix with one row an output, and the bias as its last column.
Layers: TypeAlias = list[Array]
# The outputs: for each choice the expert's liking, for each the chance of winning that it gains,
# and the log-odds of winning with the expert's.
LIKING, GAINS, LOG_ODDS = slice(0, 4), slice(4, 8), 8


def size_name(seats: int) -> str:
    return "duel" if seats == 2 else "table"


@cache
def shipped(seats: int) -> Layers:
    prefix = f"{size_name(seats)}."
    with (
        files(__package__).joinpath("weights.npz").open("rb") as file,
        np.load(file, allow_pickle=False) as stored,
    ):
        return [stored[key].astype(np.float32) for key in sorted(stored) if key.startswith(prefix)]


def run(layers: Layers, inputs: Array) -> Array:
    """Inputs have one column a table, and outputs one row."""
    for layer in layers[:-1]:
        inputs = np.maximum(layer[:, :-1] @ inputs + layer[:, -1:], 0)
    outputs: Array = (layers[-1][:, :-1] @ inputs + layers[-1][:, -1:]).T
    return outputs

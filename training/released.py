"""The expert of version 1.1.0, run from a checkout of it, to train and measure against."""

import sys
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np

from lamapost_engine.bots.learned.position import Array
from training.lineup import Player, favourites
from training.rounds import Rounds

_PACKAGE = "lamapost_engine"


def released_expert(checkout: Path, seats: int) -> Player:
    if not (checkout / "engine" / _PACKAGE / "bots/learned/match_position.py").is_file():
        raise SystemExit(f"{checkout} is not a checkout of version 1.1.0")
    # Its modules have the names of ours, which are put aside while it is imported.
    with patch.dict(sys.modules), patch.object(sys, "path", [str(checkout / "engine"), *sys.path]):
        for name in [name for name in sys.modules if name.startswith(_PACKAGE)]:
            del sys.modules[name]
        network, features, matches = (
            import_module(f"{_PACKAGE}.bots.learned.{name}")
            for name in ("network", "features", "match_position")
        )
        layers = network.shipped("policy", seats)

    def choose(rounds: Rounds, at: Array, legal: Array) -> Array:
        position, seated = rounds.position(at), rounds.seated[at]
        points, outs, ends_at, rounds_left = position.score
        # A seat that the table lacks copies seat 0, and so changes no gap.
        points, outs = (np.where(seated, each, each[:, :1]) for each in (points, outs))
        in_match = matches.classic_points(points, outs, rounds_left.astype(int) - 1)
        # It knows only the game to 40, so it is shown one as near its end.
        moved = points + np.maximum(40 - ends_at, -points.min(1))[:, None]
        shown = np.where(ends_at[:, None], np.minimum(moved, 39), in_match) * seated
        seen = SimpleNamespace(**position._asdict(), points=shown.astype(np.float32))
        return favourites(network.run(layers, features.features(seen)), legal)

    return choose

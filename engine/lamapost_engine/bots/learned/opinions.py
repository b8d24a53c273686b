"""What the networks make of one view."""

import math
from typing import NamedTuple

import numpy as np

from lamapost_engine.actions import Action
from lamapost_engine.bots.learned.features import features
from lamapost_engine.bots.learned.match_position import opening_chance, points_shown
from lamapost_engine.bots.learned.network import run, shipped
from lamapost_engine.bots.learned.position import choice_of, position_of
from lamapost_engine.game import LOSING_POINTS
from lamapost_engine.view import View


class Verdict(NamedTuple):
    """The chance of winning with the expert's action, and what another action loses of it."""

    chance: float
    cost: float


def favourite(view: View) -> Action:
    liking = _ask("policy", view)
    return max(view.legal_actions, key=lambda action: liking[choice_of(action, view.top_card)])


def verdict(view: View, best: Action, other: Action) -> Verdict:
    *gains, log_odds = _ask("judge", view)
    chance = (1 + math.tanh(log_odds / 2)) / 2
    cost = gains[choice_of(best, view.top_card)] - gains[choice_of(other, view.top_card)]
    cost = min(cost, chance)
    if view.standing and view.standing.size > 1 and not view.standing.results:
        both = np.array([chance, min(chance - cost, 1)])
        chance, after = opening_chance(both, len(view.seats)).tolist()
        cost = chance - after
    return Verdict(chance, cost)


def _ask(role: str, view: View) -> list[float]:
    position, seats = position_of(view), len(view.seats)
    if view.standing:
        position.points[:, :seats] = points_shown(view.standing, seats)
    elif view.ends_at:
        position.points[:, :seats] += LOSING_POINTS - view.ends_at
        position.points[:] -= min(position.points[:, :seats].min(), 0)
        position.points[:, seats:] = 0
    outputs: list[float] = run(shipped(role, seats), features(position))[0].tolist()
    return outputs

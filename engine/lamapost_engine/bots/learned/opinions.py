"""What the networks make of one view."""

import math
from typing import NamedTuple

from lamapost_engine.actions import Action
from lamapost_engine.bots.learned.features import features
from lamapost_engine.bots.learned.network import GAINS, LIKING, LOG_ODDS, run, shipped
from lamapost_engine.bots.learned.position import choice_of, position_of
from lamapost_engine.view import View


class Verdict(NamedTuple):
    """The chance of winning with the expert's action, and what another action loses of it."""

    chance: float
    cost: float


def favourite(view: View) -> Action:
    liking = _ask(view)[LIKING]
    return max(view.legal_actions, key=lambda action: liking[choice_of(action, view.top_card)])


def verdict(view: View, best: Action, other: Action) -> Verdict:
    outputs = _ask(view)
    gains, chance = outputs[GAINS], (1 + math.tanh(outputs[LOG_ODDS] / 2)) / 2
    cost = gains[choice_of(best, view.top_card)] - gains[choice_of(other, view.top_card)]
    return Verdict(chance, min(cost, chance))


def _ask(view: View) -> list[float]:
    outputs: list[float] = run(shipped(len(view.seats)), features(position_of(view)))[0].tolist()
    return outputs

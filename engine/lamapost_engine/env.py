"""The classic game as a PettingZoo environment. It needs the extra `env`."""

import random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lamapost_engine.actions import DRAW, QUIT, Action, play
from lamapost_engine.cards import COPIES, DECK, NEXT, VALUES, hand_points
from lamapost_engine.deal import Deal
from lamapost_engine.errors import IllegalAction
from lamapost_engine.game import act, new_game
from lamapost_engine.rules import CLASSIC, MAX_ENDS_AT, classic
from lamapost_engine.view import View, view

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils import OrderEnforcingWrapper
except ModuleNotFoundError as missing:
    missing.add_note("The environment needs the extra `env`: install lamapost[env].")
    raise

_MOST_POINTS = MAX_ENDS_AT + hand_points(VALUES)


def env(players: int = 2, ends_at: int = CLASSIC.ends_at) -> AECEnv:
    return OrderEnforcingWrapper(LlamaEnv(players, ends_at))


def actions_of(seen: View) -> tuple[Action, ...]:
    """What the numbers 0 to 3 stand for: the same value, the next value, draw and quit."""
    return play(seen.top_card), play(NEXT[seen.top_card]), DRAW, QUIT


def observation_of(seen: View) -> dict[str, NDArray[Any]]:
    """Values are listed from the top card's, and seats from the reader's."""
    assert seen.seat is not None
    top = VALUES.index(seen.top_card)
    values = VALUES[top:] + VALUES[:top]
    shown = [seen.first_card, *(move.card for move in seen.history if move.type == "play")]
    numbers = [
        *map(seen.hand.count, values),
        *map(shown.count, values),
        *(value == seen.top_card for value in VALUES),
        hand_points(seen.hand),
        seen.draw_pile,
        seen.ends_at or 0,
    ]
    for seat in seen.seats[seen.seat :] + seen.seats[: seen.seat]:
        numbers += seat.cards, seat.quit, seat.points
    mask = [action in seen.legal_actions for action in actions_of(seen)]
    return {"observation": np.array(numbers, np.float32), "action_mask": np.array(mask, np.int8)}


def _observation_space(players: int) -> spaces.Dict:
    of_values = [COPIES] * 2 * len(VALUES) + [1] * len(VALUES)
    of_seats = [len(DECK), 1, _MOST_POINTS] * players
    most = [*of_values, hand_points(VALUES), len(DECK), MAX_ENDS_AT, *of_seats]
    numbers = spaces.Box(0, np.array(most, np.float32))
    return spaces.Dict(observation=numbers, action_mask=spaces.Box(0, 1, (4,), np.int8))


class LlamaEnv(AECEnv):  # type: ignore[misc]
    """An episode is a game. Its winners share a reward of 1 at the end."""

    def __init__(self, players: int, ends_at: int) -> None:
        super().__init__()
        self.metadata = {"name": "llama_v0", "render_modes": [], "is_parallelizable": False}
        self.render_mode = None
        self._rules, self._random = classic(ends_at), random.Random()
        self._game = new_game(Deal(bytes(32), [""] * players), self._rules)
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self._observations = {agent: _observation_space(players) for agent in self.possible_agents}
        self._actions = {agent: spaces.Discrete(4) for agent in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self._observations[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self._actions[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        if seed is not None:
            self._random.seed(int(seed))
        self.agents = list(self.possible_agents)
        deal = Deal(self._random.randbytes(32), [""] * len(self.agents))
        self._game = new_game(deal, self._rules)
        self.agent_selection = self.agents[deal.first_seat]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict(self.rewards)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict(self.terminations)
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in self.agents}

    def view(self, agent: str) -> View:
        """All that the agent may know, as the built-in bots take it."""
        return view(self._game, self.possible_agents.index(agent))

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        return observation_of(self.view(agent))

    def step(self, action: int | None) -> None:
        """An action that the mask rules out raises IllegalAction, and changes nothing."""
        if self._game.finished:
            self._was_dead_step(action)
            return
        if action is None or action not in range(4):
            raise IllegalAction(f"{action!r} is not an action: use 0 to 3")
        self._game = act(self._game, actions_of(self.view(self.agent_selection))[int(action)])
        if self._game.to_move is not None:
            self.agent_selection = self.agents[self._game.to_move]
            return
        for seat in self._game.winners:
            self.rewards[self.agents[seat]] = 1 / len(self._game.winners)
        self.terminations = dict.fromkeys(self.agents, True)
        self._accumulate_rewards()

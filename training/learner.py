"""Learns from search. A critic that sees every hand prices each choice, and the expert's network
learns which is best on average, from the view alone."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor

from lamapost_engine.bots.learned.features import features
from lamapost_engine.bots.learned.network import GAINS, LIKING, LOG_ODDS, Layers
from lamapost_engine.bots.learned.position import DRAW, Array, Position
from training.lineup import LEARNER, STEADY, Lineup, Player, favourites, play_round, traits
from training.lookahead import Step, look_ahead, returns
from training.perceptron import Optimiser, Perceptron, rows_from
from training.rounds import Rounds, after_round, rows_of
from training.standings import Break, Standings

HIDDEN = (256, 128, 64)
BATCH = 2048
TRACE = 0.5
# Added to the odds of every legal choice, so that the critic sees where each leads.
TRIALS = 0.02
# Values are the chance of winning gained since the deal, in this unit.
UNIT = 0.15


class Learner:
    def __init__(self, rounds: Rounds, lineup: Lineup, rng: np.random.Generator) -> None:
        self.rng, self.standings, self.decisions = rng, Standings(), 0
        at = rounds.live
        position = rounds.position(at)
        hidden, _, _ = _Round(self, rounds, lineup).outlook(
            at, position, at, np.full_like(at, DRAW)
        )
        self.policy = Optimiser(Perceptron([len(features(position)), *HIDDEN, LOG_ODDS + 1]))
        self.critic = Optimiser(Perceptron([hidden.shape[1], *HIDDEN, 1]))

    def start_from(self, layers: Layers) -> None:
        layers = [layer.copy() for layer in layers]
        layers[-1][GAINS] /= UNIT
        self.policy.network.take(layers)
        self.policy.average.take(layers)

    def layers(self) -> Layers:
        layers = self.policy.average.layers()
        layers[-1][GAINS] *= UNIT
        return layers

    def improve(
        self,
        rounds: Rounds,
        lineup: Lineup,
        rival: Player,
        rates: tuple[float, float],
        entropy: float,
    ) -> None:
        """Play the round out, and learn from it at the critic's rate and the policy's."""
        played = _Round(self, rounds, lineup)
        play_round(rounds, lineup, played.choose, rival, ask_alone=True)
        end = played.start._replace(score=rounds.scored(), starter=rounds.seat)
        after = self.standings.chances(end)
        self.standings.learn(played.start, after, 2 * rates[0])
        target = returns(played.steps, (after - played.before) / UNIT, TRACE)
        self.decisions += len(target)

        inputs, undecided = map(torch.cat, zip(*played.for_critic, strict=True))
        for hidden, wanted in self._batches([inputs, torch.from_numpy(target)[undecided]]):
            loss = (self.critic.network.forward(hidden)[:, 0] - wanted).square().mean()
            self.critic.step(loss, rates[0])
        if rates[1]:
            lessons = list(map(torch.cat, zip(*played.for_policy, strict=True)))
            for batch in self._batches(lessons):
                self.policy.step(self._policy_loss(batch, entropy), rates[1])

    def _batches(self, columns: Sequence[Tensor]) -> Iterator[list[Tensor]]:
        count = len(columns[0])
        for part in torch.randperm(count)[count % BATCH :].split(BATCH):
            yield [column.index_select(0, part) for column in columns]

    def _policy_loss(self, batch: list[Tensor], entropy: float) -> Tensor:
        seen, legal, gains, chance, no_steady, self_play = batch
        outputs = self.policy.network.forward(seen)
        logs = outputs[:, LIKING].masked_fill(~legal, -1e4).log_softmax(1)
        regret = (logs.exp() * (entropy / UNIT * logs - gains)).sum(1)
        # The coach's figures are those of a table of experts.
        error = ((outputs[:, GAINS] - gains).square() * legal).sum(1) * no_steady
        surprise = torch.nn.functional.binary_cross_entropy_with_logits(
            outputs[:, LOG_ODDS], chance, self_play
        )
        return (regret + 0.1 * error).mean() + surprise


class _Round:
    """Plays the learner's seats for one round at every table, and keeps what it found."""

    def __init__(self, learner: Learner, rounds: Rounds, lineup: Lineup) -> None:
        self.learner, self.rounds = learner, rounds
        self.start = Break(rounds.score, rounds.seat.copy(), rounds.seated, traits(lineup))
        self.before = learner.standings.chances(self.start)
        self.no_steady = (lineup.player != STEADY).all(1)
        self.self_play = (lineup.player == LEARNER).all(1).astype(np.float32)
        self.steps: list[Step] = []
        self.for_critic: list[tuple[Tensor, ...]] = []
        self.for_policy: list[tuple[Tensor, ...]] = []

    def choose(self, rounds: Rounds, at: Array, legal: Array) -> Array:
        rng, position, rows = self.learner.rng, rounds.position(at), np.arange(len(at))
        seen = rows_from(features(position))
        outputs = self.learner.policy.average.run(seen)
        alone = rounds.playing[at] == 1
        best = np.where(alone, legal.argmax(1), favourites(outputs, legal))
        odds = np.exp(np.minimum(outputs[:, LIKING] - outputs[rows, best, None], 0)) * legal
        # A choice that is nearly certain has little to teach, so few of those are searched.
        doubt = (odds.sum(1) - 1) * ~alone
        searched = rng.random(len(at)) < 0.15 + 12 * doubt
        bounds = (odds + TRIALS * legal).cumsum(1)
        trial = (bounds[:, :-1] <= (rng.random(len(at)) * bounds[:, -1])[:, None]).sum(1)
        taken = np.where(searched & ~alone, trial, best)

        wanted = legal & searched[:, None]
        wanted[rows, best] = True
        row, choice = wanted.nonzero()
        hidden, decided, exact = self.outlook(at, position, row, choice)
        values = np.zeros(legal.shape, np.float32)
        values[row[decided], choice[decided]] = exact
        row, choice = row[~decided], choice[~decided]
        values[row, choice] = self.learner.critic.average.run(hidden)[:, 0]
        followed = np.flatnonzero(choice == taken[row])
        undecided = np.zeros(len(at), bool)
        undecided[row[followed]] = True
        self.for_critic.append((hidden[followed], torch.from_numpy(undecided)))

        value = values[rows, best]
        self.steps.append(Step(at, position.seat, value, taken == best))
        chance = np.clip(self.before[at, position.seat] + UNIT * value, 0, 1)
        lesson = (legal, values - value[:, None], chance, self.no_steady[at], self.self_play[at])
        kept = np.flatnonzero(searched)
        self.for_policy.append((seen[kept], *(torch.from_numpy(each[kept]) for each in lesson)))
        return taken

    def outlook(
        self, at: Array, position: Position, row: Array, choice: Array
    ) -> tuple[Tensor, Array, Array]:
        """The critic's inputs where the round goes on, where it does not, and the values there."""
        inputs, decided, worth, last = look_ahead(self.rounds, at, position, row, choice)
        table, seat = at[row], position.seat[row]
        chance = self.before[table, seat]
        more = [self.start.traits[table, 1].T, [chance * 4 - 2, chance * (1 - chance) * 4]]
        hidden = rows_from(np.concatenate([inputs, *more]))[np.flatnonzero(~decided)]
        table, seated = table[decided], self.rounds.seated[table[decided]]
        score = after_round(rows_of(self.rounds.score, table), worth, seated)
        after = self.learner.standings.chances(Break(score, last, seated, self.start.traits[table]))
        gained = after[np.arange(len(table)), seat[decided]] - chance[decided]
        return hidden, decided, gained / UNIT

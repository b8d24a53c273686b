"""The training code's faster rules, held to the engine."""

import random

import numpy as np
import pytest

from lamapost_engine import ONE_ROUND, Standing, act, classic, match_points, new_game, view
from lamapost_engine.bots.expert import expert
from lamapost_engine.bots.learned.features import features
from lamapost_engine.bots.learned.position import Score, choice_of, less_chips, position_of
from lamapost_engine.bots.steady import steady
from lamapost_engine.cards import VALUES, hand_points
from lamapost_engine.game import legal_actions
from lamapost_engine.orders import routine
from lamapost_workers.arena.deals import play, winners_of
from tests.engine.positions import result
from tests.engine.test_bots import careless, deal
from training import games as faster_games
from training.lineup import LEARNER, RIVAL, STEADY, against, choices
from training.lookahead import Step, look_ahead, returns
from training.rounds import Rounds, after_round, finished, opening_score, win_shares
from training.strength import shipped_expert, under_routine


def decks_of(games):
    return np.array([list(map(VALUES.index, game.dealer.deck(game.round))) for game in games])


def rounds_of(games):
    scores = (position_of(view(game, 0)).score for game in games)
    return Rounds(
        decks_of(games),
        np.array([len(game.hands) for game in games]),
        np.array([game.to_move for game in games]),
        Score(*map(np.concatenate, zip(*scores, strict=True))),
    )


def side_by_side(sizes, bot):
    """Yields the rounds and the engine's view at each live table, and checks every scoring."""
    rules = [classic(40), classic(15), ONE_ROUND]
    games = [new_game(deal(seats, n), rules[n % 3]) for n, seats in enumerate(sizes)]
    while games:
        rounds = rounds_of(games)
        while len(rounds.live):
            views = [view(games[at], games[at].to_move) for at in rounds.live]
            actions = list(map(bot, views))
            taken = [choice_of(a, v.top_card) for a, v in zip(actions, views, strict=True)]
            yield rounds, views, taken, games
            going = []
            for at, action in zip(rounds.live, actions, strict=True):
                before, games[at] = games[at], act(games[at], action)
                going += [at] * (games[at].rounds == before.rounds)
            rounds.act(np.array(taken))
            assert list(rounds.live) == going
        score = rounds.scored()
        shares = win_shares(score, rounds.seated)
        for at, game in enumerate(games):
            assert tuple(score.points[at, : len(game.hands)]) == game.points
            assert finished(score)[at] == game.finished
            if game.finished:
                assert tuple(shares[at].nonzero()[0]) == game.winners
                assert shares[at].sum() == pytest.approx(1)
            else:
                assert rounds.seat[at] == game.to_move
        games = [game for game in games if not game.finished]


@pytest.mark.parametrize("sizes", [[2] * 10, [3, 4, 5, 6] * 3])
def test_faster_rules_allow_and_show_what_the_engine_does(sizes):
    rng, piles = random.Random(1), set()
    for rounds, views, *_ in side_by_side(sizes, lambda seen: careless(seen, rng)):
        legal, columns = rounds.legal(rounds.live), features(rounds.position(rounds.live))
        for row, seen in enumerate(views):
            allowed = [choice_of(action, seen.top_card) for action in seen.legal_actions]
            assert list(legal[row].nonzero()[0]) == allowed
            assert abs(columns[:, row] - features(position_of(seen))[:, 0]).max() < 1e-4
            piles.add(seen.draw_pile)
    assert 0 in piles


@pytest.mark.parametrize(("seats", "threshold"), [(2, 8), (3, 0), (4, 15), (6, 2)])
def test_faster_players_choose_as_the_expert_and_steady_do(seats, threshold):
    def bot(seen):
        return steady(seen, threshold) if seen.seat else expert(seen)

    lineup, player = against(STEADY, 6, seats, threshold), shipped_expert(seats)
    for rounds, _, taken, _ in side_by_side([seats] * 6, bot):
        assert list(choices(rounds, lineup, player, player)) == taken


def test_the_faster_routine_plays_what_the_preset_does():
    lineup, player = against(STEADY, 6, 3), under_routine(shipped_expert(3))
    lineup.player[:] = LEARNER
    for rounds, _, taken, _ in side_by_side([3] * 2, lambda it: routine().decide(it) or expert(it)):
        assert list(choices(rounds, lineup, player, player)) == taken


@pytest.mark.parametrize(("hand", "worth"), [("1", 1), ("45", 9), ("L", 10), ("56L", 21)])
def test_faster_matches_are_scored_as_the_engine_scores_them(hand, worth):
    results = [[result(hand, "1"), *[result("", "1")] * outs] for outs in range(4)]
    scored = [match_points(each, 2)[0] for each in results]
    assert list(less_chips(np.full(4, worth), np.arange(4))) == scored


def test_training_and_play_see_the_same_standing_of_a_match():
    results = [result("", "45L"), result("12", "")]
    score = opening_score(np.zeros(1), np.array([5]), 2)
    for each in results:
        score = after_round(score, np.array([each.points]), np.ones((1, 2), bool))
    seen = view(new_game(deal(2, 0), ONE_ROUND), 0, Standing(results, 5))
    np.testing.assert_equal(position_of(seen).score, score)
    assert [each.tolist() for each in score] == [[[3, 19]], [[1, 1]], [0], [3]]


def test_faster_matches_have_the_winners_that_the_arena_finds(monkeypatch):
    deals = [deal(3, number) for number in range(12)]
    games = [new_game(each, ONE_ROUND) for each in deals]
    rounds = rounds_of(games)
    monkeypatch.setattr(
        faster_games, "Rounds", lambda *given: setattr(rounds, "score", given[-1]) or rounds
    )
    player = lambda _rounds, _at, legal: legal.argmax(1)  # noqa: E731
    lineup, kind = against(RIVAL, 4, 3), faster_games.Kind(size=3)
    bots = [lambda seen: seen.legal_actions[0]] * 3
    winners = [winners_of(play(bots, deals[at : at + 3], ONE_ROUND)) for at in range(0, 12, 3)]
    shares = faster_games.first_seat_shares(lineup, kind, player, player, 0)
    assert list(shares) == pytest.approx([(0 in each) / len(each) for each in winners])


@pytest.mark.parametrize("sizes", [[2] * 4, [3, 5]])
def test_a_round_that_search_finds_decided_ends_so_on_the_engine(sizes):
    checked = 0
    for rounds, views, _, games in side_by_side(sizes, steady):
        at = rounds.live
        row, choice = rounds.legal(at).nonzero()
        outlook = look_ahead(rounds, at, rounds.position(at), row, choice)
        tried = [
            (games[at[n]], each) for n, seen in enumerate(views) for each in seen.legal_actions
        ]
        ends = zip(outlook.decided.nonzero()[0], outlook.worth, outlook.last, strict=True)
        for number, worth, last in ends:
            game, action = tried[number]
            while (after := act(game, action)).rounds == game.rounds:
                assert after.quit.count(False) == 1
                game, action = after, legal_actions(after)[0]
            assert game.to_move == last
            assert list(map(hand_points, after.rounds[-1].hands)) == list(worth[: len(game.hands)])
            checked += 1
    assert checked > 10


def test_a_return_follows_its_own_seat_and_stops_at_a_trial():
    def step(seat, value, on_policy=True):
        return Step(*(np.array([each]) for each in (0, seat, value, on_policy)))

    steps = [step(0, 0.0), step(1, 0.0), step(0, 2.0), step(1, 5.0, on_policy=False)]
    assert list(returns(steps, np.array([[4.0, -4.0]]), trace=0.5)) == [3, 5, 4, -4]
